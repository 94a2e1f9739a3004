/* The inside of a building, as a player who stands in it sees it: the roof and the storeys above are gone,
 * and the walls in front of the room are lowered. Its levels count from the ground, as those of layers do. */
#pragma once

#include "model/cells.h"
#include "model/element.h"

/* It never changes once it is made. */
typedef struct
{
  PienaCells *building; /* not 0 on the cells of the building */
  PienaCells *room;     /* not 0 on the cells that no wall may hide */
  PienaArea area;       /* around both, and around all that stands on their borders */
  double floor;         /* the level on which the player stands */
  double ceiling;       /* the level from which on things are hidden */
} PienaInterior;

/* Makes an interior from copies of @building and @room. If @floor is below the ground, the ground and all on
 * it are hidden everywhere, since they would cover the cellar. */
PienaInterior *piena_interior_new (const PienaCells *building, const PienaCells *room, double floor,
                                   double ceiling);

/* Adds a reference to @self, which may be NULL. */
PienaInterior *piena_interior_ref (PienaInterior *self);

/* Drops a reference to @self, which may be NULL. */
void piena_interior_unref (PienaInterior *self);

/* Whether a thing on @cells whose base is @level above the ground is hidden. Things next to the building go
 * with it, as its eaves and outer walls do. */
gboolean piena_interior_hides (const PienaInterior *self, PienaArea cells, double level);

/* Whether the wall on the one @edge of @cell, with its base @level above the ground, stands in front of the
 * room. An @edge of 0 stands for a wall that fills the cell. */
gboolean piena_interior_lowers (const PienaInterior *self, PienaCell cell, PienaEdges edge, double level);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaInterior, piena_interior_unref)
