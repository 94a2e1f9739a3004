/* The rooms of a map, and the buildings around them, which open up for a player who is inside. A room is a
 * room or corridor object, or else floor under a ceiling as far as its walls and doors. A building is all the
 * floor of one storey that hangs together under ceilings. Both are found when they are first asked for. */
#pragma once

#include "play/walk/walk-grid.h"

#define PIENA_NO_BUILDING (-1)

typedef struct
{
  guint number;  /* its position in the index */
  guint object;  /* the id of its room or corridor, or 0 */
  double storey; /* the level of its floor above the ground */
  PienaCells *cells;
  int building; /* its number, or PIENA_NO_BUILDING under the open sky */
} PienaIndexedRoom;

typedef struct _PienaRoomIndex PienaRoomIndex;

/* Indexes the map of @walk, which it references and whose map must not change. */
PienaRoomIndex *piena_room_index_new (PienaWalkGrid *walk);

/* Frees the index and its rooms. */
void piena_room_index_free (PienaRoomIndex *self);

/* The room that holds @place. Unowned; NULL outside. */
const PienaIndexedRoom *piena_room_index_find (PienaRoomIndex *self, PienaPlace place);

/* The PienaIndexedRooms of all objects, and the others that have been found so far. Unowned. */
const GPtrArray *piena_room_index_list (PienaRoomIndex *self);

/* The cells of the building with the number @building; none for PIENA_NO_BUILDING. Unowned. */
const PienaCells *piena_room_index_get_building (PienaRoomIndex *self, int building);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaRoomIndex, piena_room_index_free)
