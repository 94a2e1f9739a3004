/* The objects of one class, and of those that extend it, in one map or many. It is a GListModel of the
 * PienaInstances that pass its filter, in their sorted order. It looks only at the snapshots that it is
 * given.
 *
 * The setters take effect at piena_instance_table_update(), which then emits:
 *
 *   void changed (PienaInstanceTable *table)    any cell may show something else */
#pragma once

#include "tables/instance.h"

#define PIENA_TYPE_INSTANCE_TABLE (piena_instance_table_get_type ())
G_DECLARE_FINAL_TYPE (PienaInstanceTable, piena_instance_table, PIENA, INSTANCE_TABLE, GObject)

/* Makes a table without maps for the class @name. It references @definitions and @base, which may be NULL;
 * paths start from the folder of @base. */
PienaInstanceTable *piena_instance_table_new (PienaDefinitions *definitions, const char *name, GFile *base,
                                              gboolean with_map_column);

/* The name of the table's class. */
const char *piena_instance_table_get_class (PienaInstanceTable *self);

/* The table's PienaColumns, which never change. Unowned. */
const GPtrArray *piena_instance_table_get_columns (PienaInstanceTable *self);

/* The file from whose folder the table's paths start, or NULL. Unowned. */
GFile *piena_instance_table_get_base (PienaInstanceTable *self);

/* Takes the rows of the map in @file, which is NULL if it is untitled, from @snapshot. That is referenced,
 * and must not change. A NULL @snapshot removes the map's rows. */
void piena_instance_table_set_map (PienaInstanceTable *self, GFile *file, PienaMap *snapshot);

/* Shows only the rows that match @text (filter.h). */
void piena_instance_table_set_filter (PienaInstanceTable *self, const char *text);

/* Sorts by @column; NULL is the order of the maps' paths and files. */
void piena_instance_table_set_order (PienaInstanceTable *self, const PienaColumn *column,
                                     gboolean descending);

/* Makes the list show what the setters said. Rows that keep their places are not reported as changed items.
 */
void piena_instance_table_update (PienaInstanceTable *self);

/* The PienaInstances that the list shows. Unowned. */
const GPtrArray *piena_instance_table_get_rows (PienaInstanceTable *self);

/* All PienaInstances, whatever the filter says, unowned. Free the array. */
GPtrArray *piena_instance_table_list_all (PienaInstanceTable *self);
