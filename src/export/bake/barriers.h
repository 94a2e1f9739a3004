/* What a body collides with on a plane, for engines with physics: few long lines in place of a box for each
 * blocked cell, so that nothing catches on the joints. */
#pragma once

#include "export/bake/planes.h"

typedef enum
{
  PIENA_BARRIER_BORDER, /* where the plane ends; seen from above, one stands on its right */
  PIENA_BARRIER_WALL,   /* a thin wall or a cliff, with the plane on both sides */
  PIENA_BARRIER_DOOR,   /* one edge that a door bars while it is locked */
  PIENA_BARRIER_SHAPE,  /* a solid collision shape; the cells that only it blocks have no border */
} PienaBarrierType;

typedef struct
{
  PienaBarrierType type;
  int plane;       /* its position in the list of planes */
  GArray *corners; /* PienaSpot */
  gboolean
      is_closed; /* the last corner is joined to the first; a border is open where a step leaves the plane */
  guint object;  /* the id of the door, or of the object that has the shape; or 0 */
} PienaBarrier;

/* Lists the PienaBarriers of all @planes, plane by plane. It fails only by being cancelled. Free the array.
 */
GArray *piena_bake_barriers (const PienaPlanes *planes, PienaProgress *progress, GError **error);
