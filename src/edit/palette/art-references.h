/* The pictures and shared palettes that a map names. */
#pragma once

#include "edit/history/edit.h"

/* A map with just the palettes and image layers of @map: all that names such files, and quick to make. */
PienaMap *piena_map_copy_references (PienaMap *map);

/* Their GFiles, each once, those in stamps too. Free the array. */
GPtrArray *piena_map_list_files (PienaMap *map);

/* Makes the map name, for each GFile among the keys of @places, the one that is its value, in file properties
 * too. Needs an open transaction. */
void piena_edit_move_files (PienaHistory *history, GHashTable *places);
