/* Changes of a table's cells, worked out first and made later. They name objects by map and id, so they can
 * be made in an open map or in a worker's copy. An object stores only what differs from what it inherits. */
#pragma once

#include "edit/history/edit.h"
#include "formats/io.h"
#include "tables/instance.h"

typedef struct
{
  GFile *file;        /* of the map; NULL if that is untitled */
  PienaMap *snapshot; /* of the map, as the edit found it */
  guint id;
  GStrv path;           /* of the field, or NULL for the object's name */
  PienaProperty *value; /* NULL to inherit; for the name, a string */

  /* To show to people. */
  char *object, *column, *before, *after;
} PienaCellEdit;

/* Makes an empty array of PienaCellEdit, which owns their members. */
GArray *piena_cell_edits_new (void);

/* Adds the edit, if one is needed, that gives @row a copy of @value in a field's @column; NULL makes it
 * inherit. It fails, with a sentence for the user, if the cell cannot be changed. */
gboolean piena_cell_edits_add_value (GArray *edits, PienaInstance *row, const PienaColumn *column,
                                     const PienaProperty *value, GError **error);

/* Does the same for a cell that is given as @text, and also fails for a bad value. The text that the cell has
 * already changes nothing. An empty one gives the type's empty value, or the inherited one where it has none.
 */
gboolean piena_cell_edits_add_text (GArray *edits, PienaInstance *row, const PienaColumn *column,
                                    const char *text, PienaDecimalMark mark, GError **error);

/* The files of the maps that @edits change, each once and unowned. An untitled map is NULL. Free the array.
 */
GPtrArray *piena_cell_edits_list_files (const GArray *edits);

/* Makes those of @edits that are for the map in @file, in the open transaction of its @history. Objects that
 * it lacks are skipped. */
void piena_cell_edits_apply (const GArray *edits, PienaHistory *history, GFile *file);
