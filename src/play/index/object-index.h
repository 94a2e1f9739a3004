/* An index of the objects that mean something in play: those that react, have a role or have a name. Scenery
 * is not in it. It holds for the map as it was when it was made.
 *
 * Its objects have the class and properties that they inherit from their elements and classes. A tile whose
 * element is interactive or a door is listed as an object with the id 0. */
#pragma once

#include "model/roles.h"
#include "play/walk/walk-grid.h"

typedef struct _PienaObjectIndex PienaObjectIndex;

/* Indexes @map, which it references. */
PienaObjectIndex *piena_object_index_new (PienaMap *map);

/* Frees the index and its objects. */
void piena_object_index_free (PienaObjectIndex *self);

/* The map that was indexed. Unowned. */
PienaMap *piena_object_index_get_map (const PienaObjectIndex *self);

/* The walk grid of the indexed map. Unowned. */
PienaWalkGrid *piena_object_index_get_walk (const PienaObjectIndex *self);

/* A new reference to a walk grid of the indexed map in which no door is locked. */
PienaWalkGrid *piena_object_index_dup_unlocked_walk (const PienaObjectIndex *self);

/* The object with the id @id, with what it inherits from its element. Unowned; NULL if there is none. */
PienaObject *piena_object_index_get_object (const PienaObjectIndex *self, guint id);

/* The PienaObjects that have @role, in the order of the file; for PIENA_ROLE_NONE, all that are interactive.
 * Unowned. */
const GPtrArray *piena_object_index_list (const PienaObjectIndex *self, PienaRole role);

/* The PienaObjects called @name, in the order of the file. Unowned; NULL if there are none. */
const GPtrArray *piena_object_index_list_named (const PienaObjectIndex *self, const char *name);

/* The PienaObjects that shared the id @id in a merged file. Unowned; NULL if there are none. */
const GPtrArray *piena_object_index_list_former_holders (const PienaObjectIndex *self, guint id);

/* Adds to @found, unowned, the interactive objects that are on @cell. */
void piena_object_index_find_at (const PienaObjectIndex *self, PienaCell cell, GPtrArray *found);

/* The object of this map that the property @key of @object names, or NULL. Of several with one name, it is
 * the first. */
PienaObject *piena_object_index_resolve (const PienaObjectIndex *self, const PienaObject *object,
                                         const char *key);

/* The door objects that @opener unlocks when it gives @event: those that wait for that event's name and, when
 * a lever is clicked, those that it names. Free the array. */
GPtrArray *piena_object_index_list_opened (const PienaObjectIndex *self, const PienaObject *opener,
                                           PienaEvent event);

/* Whether @door is locked when play begins: it says so, waits for an event, or is named by a lever. The
 * index's walk grid begins with those doors locked. */
gboolean piena_object_index_is_locked (const PienaObjectIndex *self, const PienaObject *door);

/* Sets @place to the floor of @cell that @object is on. Returns FALSE if it is on a storey that has no floor
 * there. */
gboolean piena_object_index_find_floor (const PienaObjectIndex *self, const PienaObject *object,
                                        PienaCell cell, PienaPlace *place);

/* Where one who starts at @object, or arrives at it, stands. That place may be blocked. */
PienaPlace piena_object_index_get_place (const PienaObjectIndex *self, const PienaObject *object);

/* Lists the PienaPlaces from which one uses @object. These are the interactive hotspots among its
 * children; else where one can stand within it; else, unless it must be entered, the cells beside it. Free
 * the array. */
GArray *piena_object_index_list_entrances (const PienaObjectIndex *self, const PienaObject *object);

/* Sets @place to where @teleport, which may belong to another map, leads in this one. Returns FALSE if its
 * target is not here. */
gboolean piena_object_index_find_arrival (const PienaObjectIndex *self, const PienaObject *teleport,
                                          PienaPlace *place);

/* Reads the map that a teleport leads to. */
typedef PienaMap *(*PienaMapLoader) (GFile *file, gpointer data, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaObjectIndex, piena_object_index_free)
