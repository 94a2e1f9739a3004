/* An index of the objects that mean something in play: those that react, have a role or have a name. Scenery
 * is not in it. It holds for the map as it was when it was made.
 *
 * A tile whose element is interactive is listed as an object with the id 0. */
#pragma once

#include "model/roles.h"
#include "play/walk.h"

typedef struct _PienaLogic PienaLogic;

/* References @map. */
PienaLogic *piena_logic_new (PienaMap *map);
void piena_logic_free (PienaLogic *self);

PienaMap *piena_logic_get_map (const PienaLogic *self);
PienaWalkGrid *piena_logic_get_walk (const PienaLogic *self);

/* PienaObjects in the order of the file, unowned. PIENA_ROLE_NONE lists all that are interactive. */
const GPtrArray *piena_logic_list (const PienaLogic *self, PienaRole role);

/* Adds to @found, unowned, the interactive objects whose footprint or figure holds the centre of @cell. */
void piena_logic_find_at (const PienaLogic *self, PienaCell cell, GPtrArray *found);

/* The object of this map that the property @key of @object names, or NULL. Of several, the first. */
PienaObject *piena_logic_resolve (const PienaLogic *self, const PienaObject *object, const char *key);

/* Where one who starts at @object, or arrives at it, stands. It may be blocked. */
PienaPlace piena_logic_get_place (const PienaLogic *self, const PienaObject *object);

/* The PienaPlaces from which one uses @object: its doors, which are the interactive hotspots among its
 * children; else where one can stand within it; else, unless it must be entered, beside it. Free the array.
 */
GArray *piena_logic_list_entrances (const PienaLogic *self, const PienaObject *object);

/* Where @teleport, of any map, leads in this one. FALSE if its target is not here. */
gboolean piena_logic_find_arrival (const PienaLogic *self, const PienaObject *teleport, PienaPlace *place);

/* Reads the map that a teleport leads to. */
typedef PienaMap *(*PienaMapLoader) (GFile *file, gpointer data, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaLogic, piena_logic_free)
