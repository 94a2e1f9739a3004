/* The properties of several things, seen and changed as one list. */
#pragma once

#include "model/classes.h"

/* The properties of one thing. Each list overrides those below it, by name. */
typedef struct
{
  PienaProperties *own;
  PienaProperties *inherited; /* from its element */
  PienaProperties *defaults;  /* from its class; piena_property_sets_apply_classes() completes them */
  const char *class_name;     /* whose fields it has, or NULL; copied */
  gboolean has_no_role;       /* it lacks the fields of built-in classes, as layers and maps do */
  guint object;               /* its id, if it is an object of the map that targets are picked on */

  gboolean is_part;          /* it is one of a prefab's objects, in an instance */
  PienaProperties *original; /* what `own` then is while it overrides nothing */

  /* Set by piena_property_sets_apply_classes(). */
  GPtrArray *fields; /* PienaClassField */
  PienaRole role;
} PienaPropertySet;

/* One line of the joint list. The members of a list have no names, and go by their position. */
typedef struct
{
  const char *name; /* NULL in a list */
  guint position;
} PienaPropertyKey;

/* Makes an empty array of PienaPropertySets that owns their members. */
GArray *piena_property_sets_new (void);

/* Adds @set to @sets, and references its members. */
void piena_property_sets_add (GArray *sets, PienaPropertySet set);

/* Gives each set the fields, defaults and role of its class; @extra, which may be NULL, counts as a field of
 * all. Returns the PienaClassFields that all sets have, with the range that suits them all. Free the array.
 */
GPtrArray *piena_property_sets_apply_classes (GArray *sets, const PienaDefinitions *definitions,
                                              const PienaClassField *extra);

/* Returns the PienaPropertyKeys of all that any set has beside its fields, inherited ones first. With
 * @is_list the members go by position. The names last as long as the sets' lists; free the array. */
GArray *piena_property_sets_list_keys (const GArray *sets, gboolean is_list);

/* Whether any set has a property or a field called @name. */
gboolean piena_property_sets_use_name (const GArray *sets, const char *name);

/* Returns the set's own property under @key. Unowned; NULL if there is none. */
PienaProperty *piena_property_set_find_own (const PienaPropertySet *set, PienaPropertyKey key);

/* Returns the property that @set gets under @key from its element or class. Unowned; NULL if there is none.
 */
PienaProperty *piena_property_set_find_inherited (const PienaPropertySet *set, PienaPropertyKey key);

/* Returns the property that @set has under @key, its own or inherited. Unowned; NULL if there is none. */
PienaProperty *piena_property_set_find (const PienaPropertySet *set, PienaPropertyKey key);

/* Takes @property as the set's own under @key, in the place of the old one or at the end. NULL removes it. */
void piena_property_set_put (PienaPropertySet *set, PienaPropertyKey key, PienaProperty *property);

/* Takes @value, which is not shared yet, names it after @key and gives it to @set. The set stores nothing if
 * it inherits the same. */
void piena_property_set_assign (PienaPropertySet *set, PienaPropertyKey key, PienaProperty *value);

/* Whether what @set stores under @key is its own doing: it has a value, or for a prefab's object one that
 * differs from the prefab's. */
gboolean piena_property_set_overrides (const PienaPropertySet *set, PienaPropertyKey key);

/* Drops what @set stores under @key, or gives a prefab's object the prefab's value again. */
void piena_property_set_reset (PienaPropertySet *set, PienaPropertyKey key);

/* Whether @field is one of a built-in class. */
gboolean piena_class_field_is_part_of_role (const PienaClassField *field);
