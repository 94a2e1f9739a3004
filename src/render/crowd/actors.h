/* Characters that move through a scene without being part of its map. They join its draw list, so they pass
 * in front of and behind things, and hills hide them. */
#pragma once

#include "model/actor.h"
#include "render/list/depth-key.h"
#include "render/scene.h"

/* Actors stand among the things of the topmost layers sorted by depth. If there are none, they go among all
 * that stands, and the scenery still looks as its layers draw it. Of two at one spot the later is in front.
 */
typedef struct
{
  const PienaActor *actors;
  guint n_actors;     /* those outside the view cost next to nothing */
  guint32 background; /* as for piena_cache_set_background() */
} PienaActorList;

/* Adds @actors to @target, which already shows @view of the scene, as piena_cache_paint() leaves it. Only the
 * pixels around actors are painted again. For many actors, crowd-cache.h is quicker. */
void piena_scene_add_actors (PienaScene *self, cairo_surface_t *target, const PienaView *view,
                             const PienaActorList *actors);

/* The PienaPlacedActors for those of @actors that show in @view. Free the array. */
GArray *piena_actors_place (const PienaActorList *actors, const struct _PienaSceneState *state,
                            const PienaView *view);

/* PienaRects of the pixels of @view that do not overlap and cover the PienaPlacedActors @placed, or only
 * those that have a silhouette. Free the array. */
GArray *piena_actors_list_areas (const GArray *placed, const PienaView *view, gboolean only_silhouettes);
