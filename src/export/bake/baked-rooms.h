/* What a game needs to show the inside of buildings: the rooms, which pieces go away or fade in each of them,
 * the pictures of open doors, and those of cellars. */
#pragma once

#include "export/bake/baked-map.h"
#include "export/bake/baked-piece.h"
#include "play/index/room-index.h"

typedef struct
{
  PienaRoomIndex *index; /* with all rooms found */
  GPtrArray *interiors;  /* a PienaInterior for each room */
  GArray *cellars;       /* double: the storeys below the ground that have rooms */
} PienaBakedRooms;

/* Finds all rooms of @baked. It fails only by being cancelled. */
PienaBakedRooms *piena_baked_rooms_new (const PienaBakedMap *baked, PienaProgress *progress, GError **error);

/* Frees @self. */
void piena_baked_rooms_free (PienaBakedRooms *self);

/* Fills @buildings with the numbers, as ints, of the buildings inside which @piece is hidden, and @rooms with
 * those of the rooms that it is a wall in front of. */
void piena_baked_rooms_judge (const PienaBakedRooms *self, const PienaBakedPiece *piece, GArray *buildings,
                              GArray *rooms);

/* Bakes all PienaBakedPieces that are seen from the cellar at the level @storey, with the ground taken away.
 * It fails only by being cancelled. Free the array. */
GArray *piena_bake_cellar (const PienaBakedMap *baked, double storey, PienaProgress *progress,
                           GError **error);

/* Bakes the PienaBakedPieces of the open doors and pulled levers, as they are seen from the cellar at the
 * level
 * @storey, or with 0 from above the ground. It fails only by being cancelled. Free the array. */
GArray *piena_bake_open_pieces (const PienaBakedMap *baked, double storey, PienaProgress *progress,
                                GError **error);

/* Makes the interior that a player in @room of @index sees. */
PienaInterior *piena_interior_new_for_room (PienaRoomIndex *index, const PienaIndexedRoom *room);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaBakedRooms, piena_baked_rooms_free)
