/* The maps of the Cocos Creator 2.5D family: NAME.json, with a folder of slices. They are only read here;
 * export/cocos writes them. docs/cocos.md describes both. */
#pragma once

#include "formats/format.h"

extern const PienaFormat piena_cocos_format;
