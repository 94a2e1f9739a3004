/* Derived content: the cells and objects that follow from what the user said, such as a prefab's instance
 * or a room (building/construction.h). Rule layers (rules/results.h) are derived last, from all of that.
 *
 * An *owner* is an object that says what to derive. Its *parts* are ordinary objects, and its cells lie in
 * ordinary layers (covered.h), so drawing, walking, checks and exports need not know. Any edit may change a
 * part. Deriving compares it with the base that it was made from, and carries the difference over to the new
 * base as its overrides (overrides.h). It gives the same result every time, and changes nothing the second
 * time. The history derives at the end of every step, and readers once they have the prefabs.
 *
 * An instance whose prefab cannot be used keeps what it has. */
#pragma once

#include "model/setters.h"

/* What has changed since a map was last derived. */
typedef struct
{
  gboolean everything;
  GHashTable *owners;  /* the set of the ids of those that changed, or whose parts did; or NULL */
  GPtrArray *removed;  /* the parts, as PienaObjects, that the user has removed; or NULL */
  PienaArea buildings; /* around the changes that walls, floors and roofs depend on */
} PienaDerivedChanges;

/* Brings the content of instances and buildings up to date with @changes. */
void piena_map_update_derived (const PienaMapChanger *changer, const PienaDerivedChanges *changes);

/* Derives all content of a map that has no history yet, in place. */
void piena_map_derive (PienaMap *map);

/* The parts of the object @owner, unowned and in file order. Free the array. */
GPtrArray *piena_map_list_parts (PienaMap *map, guint owner);

/* A new reference to a map with only what the user said, for a file: the covered cells are back, rule layers
 * have no results, and each instance has overrides in place of its parts. It is @map itself if nothing in
 * that is derived. */
PienaMap *piena_map_dup_underived (PienaMap *map);
