/* Characters that move through a scene without being part of its map. They join its draw list, so they pass
 * in front of and behind things, and hills hide them. */
#pragma once

#include "model/actor.h"
#include "render/scene.h"

/* Actors stand among the things of the topmost layers sorted by depth, or over all if there are none. Of two
 * at one spot the later is in front. */
typedef struct
{
  const PienaActor *actors;
  guint n_actors;     /* those outside the view cost next to nothing */
  guint32 background; /* as for piena_cache_set_background() */
} PienaCast;

/* Replaces all pixels of @target with the scene and the actors. */
void piena_scene_draw_cast (PienaScene *self, cairo_surface_t *target, const PienaView *view,
                            const PienaCast *cast);

/* The same picture, if @target already shows the scene without actors, as piena_cache_paint() leaves it.
 * Only the pixels around actors are drawn again. */
void piena_scene_add_cast (PienaScene *self, cairo_surface_t *target, const PienaView *view,
                           const PienaCast *cast);

/* The same picture again, all of it, from a cache that the scene keeps for crowds: no scenery is drawn again.
 * FALSE, with nothing drawn, for a few actors, far out, and with a grid, figures or blend modes. */
gboolean piena_scene_paint_crowd (PienaScene *self, cairo_surface_t *target, const PienaView *view,
                                  const PienaCast *cast);

/* The number that places an actor among the pieces of a scene; larger is in front. With d = pie + na of the
 * feet and row = ceil(d) - 1, it is 1024 * row + ceil(level) + (d - row) / 16. */
double piena_actor_depth (PienaSpot feet, double level);
