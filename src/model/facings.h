/* Which picture shows a tile after a turn.
 *
 * An element's `turns` names its next facing, and facings form a *ring* of one, two or four. Without one, a
 * terrain's tile or a piece of a wall set gives way to the one with the turned pattern. Anything else is
 * mirrored, which makes an a×b footprint b×a, but for trees, plants, rocks and characters. */
#pragma once

#include "model/map.h"

#define PIENA_MAX_FACINGS 4

/* Fills @ring with @element of @palette and its next facings, and returns how many those are. That is 0 if
 * they do not lead back to it in one, two or four turns. */
guint piena_palette_get_ring (PienaPalette *palette, const PienaElement *element,
                              const PienaElement *ring[PIENA_MAX_FACINGS]);

/* The facing that stands for the ring of @element in lists: the one with the lowest id. @element itself if it
 * is in no ring. Unowned. */
const PienaElement *piena_palette_get_first_facing (PienaPalette *palette, const PienaElement *element);

/* What shows @tile of @map after that many @quarters of a turn clockwise, from 0 to 3. */
PienaTile piena_map_turn_tile (PienaMap *map, PienaTile tile, int quarters);

/* How far @turned, which is @tile after that many @quarters, has to move. A wall whose art lacks the side of
 * the cell that it has turned to stands on the same edge, as a wall of the neighbour. */
PienaCell piena_map_get_turned_step (PienaMap *map, PienaTile tile, PienaTile turned, int quarters);

/* Whether the turned @tile blocks, carries and joins as @tile would if it were really turned. */
gboolean piena_map_turns_exactly (PienaMap *map, PienaTile tile, int quarters);
