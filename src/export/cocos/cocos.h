/* The target "cocos": what the loader of the Cocos Creator 2.5D family reads. docs/cocos.md describes it. */
#pragma once

#include "export/output/target.h"

extern const PienaExportTarget piena_cocos_target;
