/* The objects of a map as Cocos has them: a birthplace, teleports, and items for all else that carries data.
 */
#pragma once

#include "export/cocos/members.h"

/* Writes the member "birthPlace". */
void piena_cocos_put_spawn (const PienaCocosExport *self, PienaJsonWriter *json);

/* Writes the member "transportData". */
void piena_cocos_put_teleports (const PienaCocosExport *self, PienaJsonWriter *json);

/* Writes the member "mapItem". */
void piena_cocos_put_items (const PienaCocosExport *self, PienaJsonWriter *json);

/* The cell in the middle of @node. */
PienaCell piena_cocos_find_cell (const PienaCocosExport *self, PienaIndex node);

/* What one can do on @node: what the ground floor of the cell at its middle allows. */
PienaWalk piena_cocos_get_walk (const PienaCocosExport *self, PienaIndex node);

/* The map pixel at which @object of @map is exported on @nodes: its middle, or the very pixel that a Cocos
 * map gave it, for as long as it stays on that cell. *@is_unmoved, if given, says which. */
PienaPoint piena_cocos_locate_object (PienaMap *map, const PienaNodeGrid *nodes, const PienaObject *object,
                                      gboolean *is_unmoved);
