/* What a project says about its data: classes with typed fields, enums, and lookup tables. Forms, tables,
 * checks and exports are made from these. All are values (see types.h), and their arrays are never NULL.
 *
 * A field's value is an ordinary property of that name, stored only where it differs from what is inherited.
 */
#pragma once

#include "model/roles.h"

typedef enum
{
  PIENA_VALUE_TEXT,
  PIENA_VALUE_INT,
  PIENA_VALUE_FLOAT,
  PIENA_VALUE_BOOL,
  PIENA_VALUE_COLOR,
  PIENA_VALUE_FILE,
  PIENA_VALUE_ENUM,   /* a string property: one value of the enum `of` */
  PIENA_VALUE_FLAGS,  /* a string property: any values of the enum `of`, joined by commas, as in Tiled */
  PIENA_VALUE_CELL,   /* of this map or another */
  PIENA_VALUE_OBJECT, /* of this map or another; if there is an `of`, of that class */
  PIENA_VALUE_ROW,    /* a string property: the id of a row of the lookup table `of` */
  PIENA_VALUE_CLASS,  /* a class property with the fields of the class `of` */
} PienaValueType;

typedef struct
{
  char *name;
  PienaValueType type;
  char *of;                 /* see PienaValueType; or NULL */
  gboolean is_list;         /* a list property of such values */
  gboolean has_mixed_items; /* a list of text that takes items of any type too, as Tiled's lists do */
  double min, max;          /* of numbers; infinite if unbounded */
  PienaProperty *initial;   /* its default, or NULL for the type's empty value */
  char *help;               /* or NULL */
  gboolean is_required;     /* it has no default: each object or its element must give a value */
  GVariant *extra;
} PienaClassField;

typedef struct
{
  char *name;
  char *extends;     /* the class whose fields it inherits, or NULL */
  guint32 colour;    /* 0 for that of the class it extends */
  char *help;        /* or NULL */
  GPtrArray *fields; /* PienaClassField; one with the name of an inherited field takes its place */
  PienaRole role;    /* only a built-in class has one; its texts are marked for translation */
  GVariant *extra;
} PienaClass;

typedef struct
{
  char *name;
  GStrv values;            /* never NULL */
  gboolean stores_numbers; /* as Tiled can: properties hold a value's position, or for flags a bit for each */
  GVariant *extra;
} PienaEnum;

/* A designer's CSV file, from which fields pick a row. */
typedef struct
{
  char *name;
  GFile *file;
  char *encoding;                 /* as iconv names it; NULL for UTF-8 */
  char *id_column, *label_column; /* NULL for "id" or else the first, and "name" or else the second */
  GVariant *extra;

  /* What the file held when it was last read. This is not stored. */
  GStrv columns;   /* or NULL */
  GPtrArray *rows; /* GStrv, with a text for each column; shared between copies, and NULL until it is read */
  char *fault;     /* why it could not be read, or NULL */
} PienaLookupTable;

/* NULL stands for none everywhere: only the built-in classes and enums exist then. */
typedef struct
{
  GPtrArray *classes; /* PienaClass */
  GPtrArray *enums;   /* PienaEnum */
  GPtrArray *tables;  /* PienaLookupTable */
  GVariant *extra;
} PienaDefinitions;

/* Makes a field without bounds or default. */
PienaClassField *piena_class_field_new (const char *name, PienaValueType type);

/* Makes a copy that may be changed until it is shared. */
PienaClassField *piena_class_field_copy (const PienaClassField *field);

/* Drops a reference to @field. g_atomic_rc_box_acquire() adds one, to all types of this header. */
void piena_class_field_unref (PienaClassField *field);

/* Makes a class without fields. */
PienaClass *piena_class_new (const char *name);

/* Makes a copy that shares the fields, and may be changed until it is shared. */
PienaClass *piena_class_copy (const PienaClass *class);

/* Drops a reference to @class. */
void piena_class_unref (PienaClass *class);

/* Makes an enum with a copy of @values, which may be NULL. */
PienaEnum *piena_enum_new (const char *name, const char *const *values);

/* Makes a copy that may be changed until it is shared. */
PienaEnum *piena_enum_copy (const PienaEnum *type);

/* Drops a reference to @type. */
void piena_enum_unref (PienaEnum *type);

/* Makes a lookup table that references @file and has not read it. */
PienaLookupTable *piena_lookup_table_new (const char *name, GFile *file);

/* Makes a copy that may be changed until it is shared. */
PienaLookupTable *piena_lookup_table_copy (const PienaLookupTable *table);

/* Drops a reference to @table. */
void piena_lookup_table_unref (PienaLookupTable *table);

/* Makes a copy that shares the classes, enums and tables, and may be changed until it is shared. A copy of
 * NULL is empty. */
PienaDefinitions *piena_definitions_copy (const PienaDefinitions *definitions);

/* Adds a reference to @definitions, which may be NULL. */
PienaDefinitions *piena_definitions_ref (PienaDefinitions *definitions);

/* Drops a reference to @definitions, which may be NULL. */
void piena_definitions_unref (PienaDefinitions *definitions);

/* "text", "int" and so on, as files spell the types; it ends with NULL. */
extern const char *const piena_value_type_names[];

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaClassField, piena_class_field_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaClass, piena_class_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaEnum, piena_enum_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaLookupTable, piena_lookup_table_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaDefinitions, piena_definitions_unref)
