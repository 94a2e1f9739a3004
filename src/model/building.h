/* What makes an object a room, a corridor or a wall. Its walls, floor and roof are derived from it
 * (derived.h), with the pieces of wall sets and roof sets (element.h).
 *
 * Doors, windows and stairs are ordinary objects. No wall is derived where one of the user's own pieces
 * stands, and no floor above stairs. */
#pragma once

#include "model/types.h"

#define PIENA_MAX_BUILDING_SIZE 200 /* cells a side, of one room, corridor or wall */
#define PIENA_MAX_CORRIDOR_WIDTH 9  /* cells */

typedef enum
{
  PIENA_BUILDING_NONE,
  PIENA_BUILDING_ROOM,     /* the cells whose centres lie in its area or polygon, but those of later rooms */
  PIENA_BUILDING_CORRIDOR, /* the cells along its polyline that are in no room; it opens the walls it crosses
                            */
  PIENA_BUILDING_WALL,     /* its polyline runs along edges, or through the centres of cells */
} PienaBuildingType;

typedef enum
{
  PIENA_ROOF_HIPPED,
  PIENA_ROOF_GABLED,
  PIENA_ROOF_FLAT,
} PienaRoofShape;

/* A set is named by any of its pieces. Each tile may be 0, for none. */
typedef struct
{
  PienaBuildingType type;
  PienaTile walls; /* a wall without is a gap in the walls that it lies on */
  PienaTile floor;
  PienaTile roof;
  PienaRoofShape roof_shape;
  int width; /* of a corridor, in cells; 0 counts as 1 */
} PienaBuilding;
