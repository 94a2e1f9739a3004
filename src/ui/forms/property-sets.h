/* The custom properties of several things, seen and changed as one list. */
#pragma once

#include "model/classes.h"

/* The properties of one thing. */
typedef struct
{
  PienaProperties *own;
  PienaProperties *inherited; /* from its element; `own` overrides them by name */
  const char *class_name;     /* whose fields it has, or NULL; copied */
  gboolean has_no_role;       /* it lacks the fields of built-in classes, as layers and maps do */
  GFile *target_map;          /* of a teleport to another map, where its target lies; else NULL */
} PienaPropertySet;

/* One line of the joint list. The members of a list have no names, and go by their position. */
typedef struct
{
  const char *name; /* NULL in a list */
  guint position;
} PienaPropertyKey;

/* What the sets have on one line. */
typedef struct
{
  PienaProperty *first; /* unowned: that of the first set that has any */
  gboolean is_owned;    /* some set has it as its own */
  gboolean is_inherited;
  gboolean is_alike; /* all sets have it, with one type */
  gboolean is_equal; /* and with one value */
} PienaPropertySummary;

/* Makes an empty array of PienaPropertySets that owns their members. */
GArray *piena_property_sets_new (void);

/* Adds @set to @sets, and references its members. */
void piena_property_sets_add (GArray *sets, PienaPropertySet set);

/* Returns the PienaPropertyKeys of all that any set has, inherited ones first. With @is_list the members go
 * by position. The names last as long as the sets' lists; free the array. */
GArray *piena_property_sets_list_keys (const GArray *sets, gboolean is_list);

/* Compares what the sets have under @key. */
PienaPropertySummary piena_property_sets_summarize (const GArray *sets, PienaPropertyKey key);

/* Returns the property that @set has under @key, its own or inherited. Unowned; NULL if there is none. */
PienaProperty *piena_property_set_find (const PienaPropertySet *set, PienaPropertyKey key);

/* Takes @property as the set's own under @key, in the place of the old one or at the end. NULL removes it. */
void piena_property_set_put (PienaPropertySet *set, PienaPropertyKey key, PienaProperty *property);
