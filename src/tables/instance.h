/* One row of a table of instances: an object, with the map that it is in and the values that it inherits. It
 * stays the same row while the object is edited. Only its table changes it. */
#pragma once

#include "tables/columns.h"
#include "tables/value-text.h"

/* A map that a table has rows from. It is counted with g_rc_box_acquire(). */
typedef struct
{
  GFile *file; /* NULL for an untitled map */
  char *path;  /* to show */
  PienaMap *snapshot;
  GFile *base; /* as in PienaValueContext */
  PienaDefinitions *definitions;
} PienaTableMap;

/* Makes a map without a snapshot, which references the arguments. Any may be NULL. */
PienaTableMap *piena_table_map_new (GFile *file, GFile *base, PienaDefinitions *definitions);

/* Drops a reference to @map. */
void piena_table_map_unref (PienaTableMap *map);

/* What the objects of one class and element have in common, for each column. It is counted with
 * g_rc_box_acquire(). */
typedef struct
{
  char *class_name;
  PienaElement *element; /* or NULL */
  GPtrArray *fields;     /* PienaClassField, unowned; NULL where the class has none */
  GPtrArray *values;     /* the PienaProperty that they inherit, or NULL */
} PienaInheritance;

/* Works out what objects of the class @name inherit in @columns, when they show @element, which may be NULL.
 */
PienaInheritance *piena_inheritance_new (const PienaDefinitions *definitions, const GPtrArray *columns,
                                         const char *name, PienaElement *element);

/* Drops a reference to @inheritance. */
void piena_inheritance_unref (PienaInheritance *inheritance);

#define PIENA_TYPE_INSTANCE (piena_instance_get_type ())
G_DECLARE_FINAL_TYPE (PienaInstance, piena_instance, PIENA, INSTANCE, GObject)

/* The first three are references. */
struct _PienaInstance
{
  GObject parent_instance;
  PienaTableMap *map;
  PienaObject *object;
  PienaInheritance *inheritance;

  /* The table's notes for filtering and sorting, which are NULL until it needs them. */
  GStrv labels; /* in lower case */
  char *sort_text;
  double sort_number;
};

/* Makes a row for a map, which it references. Give it an object before anything else. */
PienaInstance *piena_instance_new (PienaTableMap *map);

/* Makes the row show @object with @inheritance, and references both. */
void piena_instance_set (PienaInstance *self, PienaObject *object, PienaInheritance *inheritance);

/* Copies @rows, which are PienaInstances, for a worker to read while their table changes. Free the array in
 * the thread that made it. */
GPtrArray *piena_instances_snapshot (const GPtrArray *rows);

/* The field that the object's class has in @column, or NULL. Unowned. */
const PienaClassField *piena_instance_get_field (PienaInstance *self, const PienaColumn *column);

/* The value that the object itself stores in @column, or NULL. Unowned. */
PienaProperty *piena_instance_get_own (PienaInstance *self, const PienaColumn *column);

/* The value that the object would have in @column if it stored none, or NULL. Unowned. */
PienaProperty *piena_instance_get_inherited (PienaInstance *self, const PienaColumn *column);

/* The object's own value in @column, or else the inherited one, or NULL. Unowned. */
PienaProperty *piena_instance_get_value (PienaInstance *self, const PienaColumn *column);

/* Whether the user can change the cell in @column. */
gboolean piena_instance_is_editable (PienaInstance *self, const PienaColumn *column);

/* Where the object's values stand, for spelling and reading them with @mark. */
PienaValueContext piena_instance_get_context (PienaInstance *self, PienaDecimalMark mark);

/* The cell in @column as it is typed and exported. Free it. */
char *piena_instance_dup_text (PienaInstance *self, const PienaColumn *column, PienaDecimalMark mark);

/* The cell in @column as it is shown. Free it. */
char *piena_instance_dup_label (PienaInstance *self, const PienaColumn *column, PienaDecimalMark mark);

/* Gives the cell in @column as a number. FALSE if it holds none. */
gboolean piena_instance_get_number (PienaInstance *self, const PienaColumn *column, double *number);

/* Whether the value in @column is bad. This is quicker than asking why. */
gboolean piena_instance_is_bad (PienaInstance *self, const PienaColumn *column);

/* A sentence that says why the value in @column is bad, or NULL if it is good. Free it. */
char *piena_instance_dup_fault (PienaInstance *self, const PienaColumn *column);
