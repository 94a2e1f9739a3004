/* The settings are shared by all targets. */
#pragma once

#include "export/output/settings.h"
