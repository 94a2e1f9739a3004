/* An index of the objects that mean something in play: those that react, have a role or have a name. Scenery
 * is not in it. It holds for the map as it was when it was made.
 *
 * Its objects have the class and properties that they inherit from their elements. A tile whose element is
 * interactive is listed as an object with the id 0. */
#pragma once

#include "model/roles.h"
#include "play/walk/walk-grid.h"

typedef struct _PienaLogic PienaLogic;

/* Indexes @map, which it references. */
PienaLogic *piena_logic_new (PienaMap *map);

/* Frees the index and its objects. */
void piena_logic_free (PienaLogic *self);

/* The map that was indexed. Unowned. */
PienaMap *piena_logic_get_map (const PienaLogic *self);

/* The walk grid of the indexed map. Unowned. */
PienaWalkGrid *piena_logic_get_walk (const PienaLogic *self);

/* The object with the id @id, with what it inherits from its element. Unowned; NULL if there is none. */
PienaObject *piena_logic_get_object (const PienaLogic *self, guint id);

/* The PienaObjects that have @role, in the order of the file; for PIENA_ROLE_NONE, all that are interactive.
 * Unowned. */
const GPtrArray *piena_logic_list (const PienaLogic *self, PienaRole role);

/* The PienaObjects called @name, in the order of the file. Unowned; NULL if there are none. */
const GPtrArray *piena_logic_list_named (const PienaLogic *self, const char *name);

/* The PienaObjects that shared the id @id in a merged file. Unowned; NULL if there are none. */
const GPtrArray *piena_logic_list_former_holders (const PienaLogic *self, guint id);

/* Adds to @found, unowned, the interactive objects that are on @cell. */
void piena_logic_find_at (const PienaLogic *self, PienaCell cell, GPtrArray *found);

/* The object of this map that the property @key of @object names, or NULL. Of several with one name, it is
 * the first. */
PienaObject *piena_logic_resolve (const PienaLogic *self, const PienaObject *object, const char *key);

/* Where one who starts at @object, or arrives at it, stands. That place may be blocked. */
PienaPlace piena_logic_get_place (const PienaLogic *self, const PienaObject *object);

/* Lists the PienaPlaces from which one uses @object. These are its doors, the interactive hotspots among its
 * children; else where one can stand within it; else, unless it must be entered, the cells beside it. Free
 * the array. */
GArray *piena_logic_list_entrances (const PienaLogic *self, const PienaObject *object);

/* Sets @place to where @teleport, which may belong to another map, leads in this one. Returns FALSE if its
 * target is not here. */
gboolean piena_logic_find_arrival (const PienaLogic *self, const PienaObject *teleport, PienaPlace *place);

/* Reads the map that a teleport leads to. */
typedef PienaMap *(*PienaMapLoader) (GFile *file, gpointer data, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaLogic, piena_logic_free)
