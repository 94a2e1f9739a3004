/* What Tiled calls the types of fields. A value in Tiled names its own enum or class. Whether an enum holds
 * flags is said by the enum there, and by the field here; a table's rows are an enum of their ids. */
#pragma once

#include "formats/io.h"
#include "model/classes.h"

/* An enum of a project for Tiled. */
typedef struct
{
  char *name;
  PienaEnum *type;
  gboolean is_flags;
  gboolean is_derived; /* from a table, a built-in enum, or an enum that is used both as flags and not */
} PienaTiledEnum;

typedef struct _PienaTiledTypes PienaTiledTypes;

/* Makes the names for @definitions, which must outlive them. */
PienaTiledTypes *piena_tiled_types_new (const PienaDefinitions *definitions);

/* Frees the names. */
void piena_tiled_types_free (PienaTiledTypes *self);

/* All PienaTiledEnums. Unowned. */
const GArray *piena_tiled_types_list_enums (PienaTiledTypes *self);

/* What Tiled calls the enum or class of one value of @field. Unowned; NULL if it has none. */
const char *piena_tiled_types_get_name (PienaTiledTypes *self, const PienaClassField *field);

/* Returns a copy of @value in which all that suits @field has the `type_name` that Tiled needs. */
PienaProperty *piena_tiled_types_name_value (PienaTiledTypes *self, const PienaClassField *field,
                                             const PienaProperty *value);

/* Returns a copy of @value without the `type_name`s that piena_tiled_types_name_value() would give back. */
PienaProperty *piena_tiled_types_unname_value (PienaTiledTypes *self, const PienaClassField *field,
                                               const PienaProperty *value);

/* Sets the `type` and `of` of @field, which has no `of` yet, for the enum that Tiled calls @name. */
void piena_tiled_set_field_type (PienaClassField *field, const PienaDefinitions *definitions,
                                 const char *name);

/* What Tiled calls the type of @property, such as "int". A cell is a "string". */
const char *piena_tiled_get_property_type (const PienaProperty *property);

/* The text that Tiled has for a string, colour, file, cell, or object of another map. Free it. */
char *piena_tiled_dup_property_text (const PienaProperty *property, const PienaIo *io);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaTiledTypes, piena_tiled_types_free)
