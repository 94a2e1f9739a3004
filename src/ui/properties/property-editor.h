/* The editor lives in ui/forms. */
#pragma once

#include "ui/forms/property-editor.h"
