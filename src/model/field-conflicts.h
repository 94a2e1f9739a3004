/* What both sides of a merge changed, other than cells (PienaConflict). The file holds ours, and lists both
 * values in its member `field_conflicts`. That is in the `extra` of a map, a palette or a project's
 * definitions, so every format carries it. merge/settle.h settles them. */
#pragma once

#include "model/map.h"

#define PIENA_FIELD_CONFLICTS "field_conflicts"

typedef struct
{
  GVariant *record; /* its entry in the file, an a{sv} */
  guint palette;    /* the slot of the shared palette whose file has it, or 0 */
  gboolean is_in_project;
  guint object, layer; /* the id of the one that it is about, or 0 */
  gboolean has_cell;
  PienaCell cell; /* of the object, even if ours has removed that */
} PienaFieldConflict;

/* Lists the PienaFieldConflicts of @map, of its palettes and of its project. Free the array. */
GArray *piena_map_list_field_conflicts (PienaMap *map);

/* Makes an empty array that owns the records of its PienaFieldConflicts. */
GArray *piena_field_conflicts_new (void);

/* Adds a copy of @conflict to such an array. */
void piena_field_conflicts_add (GArray *conflicts, const PienaFieldConflict *conflict);

/* Returns a translated sentence that says what both sides did in @map. Free it. */
char *piena_field_conflict_describe (const PienaFieldConflict *conflict, PienaMap *map);

/* Replaces *@extra by one that no longer lists @record. */
void piena_extra_remove_conflict (GVariant **extra, GVariant *record);
