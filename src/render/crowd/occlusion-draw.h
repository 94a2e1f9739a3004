/* Draws characters into an occlusion tile's picture. This is where a crowd's frame goes, so the loops work on
 * whole runs. */
#pragma once

#include "render/crowd/occlusion-tile.h"

/* An actor, with what orders it among others. */
typedef struct
{
  double depth, column;
  PienaRect ink; /* this and the next two repeat what `placed` leads to, which is far away in memory */
  float level;
  gboolean is_raised;
  const PienaPackedSprite *packed; /* NULL if its picture must be scaled or faded */
  const PienaPlacedActor *placed;
} PienaOcclusionActor;

/* Adds @actors, which it sorts, to @pixels, which show the `picture` of @self. It leaves out silhouettes.
 * FALSE, with nothing drawn, if depth alone does not settle the order. */
gboolean piena_occlusion_tile_add_actors (const PienaOcclusionTile *self, const PienaSceneState *state,
                                          const PienaPixels *pixels, const PienaOcclusionActor **actors,
                                          guint n_actors);
