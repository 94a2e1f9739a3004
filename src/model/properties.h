/* Typed custom properties, in the user's order. Values (see types.h); NULL is the empty list everywhere. */
#pragma once

#include "model/types.h"

typedef enum
{
  PIENA_PROPERTY_STRING, /* text */
  PIENA_PROPERTY_INT,    /* integer */
  PIENA_PROPERTY_FLOAT,  /* number */
  PIENA_PROPERTY_BOOL,   /* integer, 0 or 1 */
  PIENA_PROPERTY_COLOR,  /* integer, a colour; -1 if unset */
  PIENA_PROPERTY_FILE,   /* file, NULL if unset */
  PIENA_PROPERTY_OBJECT, /* integer, an object's id or 0; file, its map if that is another */
  PIENA_PROPERTY_CLASS,  /* members, by name */
  PIENA_PROPERTY_LIST,   /* members, whose names are "" */
  PIENA_PROPERTY_CELL,   /* cell; integer is 1 if it is set, else 0; file, as for an object */
} PienaPropertyType;

/* Of PienaProperty, which it owns. */
typedef GPtrArray PienaProperties;

typedef struct
{
  char *name;
  PienaPropertyType type;
  char *type_name; /* the user's own enum or class, or NULL */
  char *text;      /* never NULL for a string */
  gint64 integer;
  double number;
  PienaCell cell;
  GFile *file;
  PienaProperties *members;
  GVariant *extra;
} PienaProperty;

/* Makes a property with its type's empty value. */
PienaProperty *piena_property_new (const char *name, PienaPropertyType type);

/* Makes a string property with a copy of @text. */
PienaProperty *piena_property_new_string (const char *name, const char *text);

/* Makes a copy that may be changed until it is shared. */
PienaProperty *piena_property_copy (const PienaProperty *property);

/* Adds a reference to @property. */
PienaProperty *piena_property_ref (PienaProperty *property);

/* Drops a reference to @property. */
void piena_property_unref (PienaProperty *property);

/* "string", "int", "float", "bool", "color", "file", "object", "class", "list" or "cell", as files spell it.
 */
const char *piena_property_type_name (PienaPropertyType type);

/* Gives the type that files spell @name, in any letter case. FALSE if there is none. */
gboolean piena_property_type_parse (const char *name, PienaPropertyType *type);

/* Whether both have the same name, type and value, at any depth. */
gboolean piena_property_equal (const PienaProperty *a, const PienaProperty *b);

/* A list to fill with g_ptr_array_add() before it is shared. */
PienaProperties *piena_properties_new (void);

/* Adds a reference to @properties, which may be NULL. */
PienaProperties *piena_properties_ref (PienaProperties *properties);

/* Drops a reference to @properties, which may be NULL. */
void piena_properties_unref (PienaProperties *properties);

/* How many properties the list has. */
static inline guint
piena_properties_count (const PienaProperties *properties)
{
  return properties ? properties->len : 0;
}

/* The property called @name. Unowned; NULL if there is none. */
PienaProperty *piena_properties_find (const PienaProperties *properties, const char *name);

/* The text of a string property, or NULL. */
const char *piena_properties_get_string (const PienaProperties *properties, const char *name);

/* Replaces *@properties by a new list with @property, which it takes, in place of the one called @name or at
 * the end. A NULL @property removes it. */
void piena_properties_set (PienaProperties **properties, const char *name, PienaProperty *property);

/* Replaces *@properties by a list with the changes that lead from @before
 * to @after. A new property does not replace one of its name. */
void piena_properties_follow (PienaProperties **properties, const PienaProperties *before,
                              const PienaProperties *after);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaProperty, piena_property_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaProperties, piena_properties_unref)
