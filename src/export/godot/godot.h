/* The target that writes a Godot 4 project: a scene for each map, the scripts of data/godot, and an example
 * game if the folder holds no project yet. docs/godot.md describes the result. */
#pragma once

#include "export/output/target.h"

extern const PienaExportTarget piena_godot_target;
