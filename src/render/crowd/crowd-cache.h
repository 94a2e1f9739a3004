/* Draws a crowd without drawing any scenery again. It keeps occlusion tiles for the squares of the map that
 * were lately in view, and follows the scene's "damaged" signal. */
#pragma once

#include "render/crowd/actors.h"

typedef struct _PienaCrowdCache PienaCrowdCache;

/* An empty cache for @scene, which it references. */
PienaCrowdCache *piena_crowd_cache_new (PienaScene *scene);

/* Frees the cache and its tiles. */
void piena_crowd_cache_free (PienaCrowdCache *self);

/* Replaces all pixels of @target with the scene and @actors, exactly as piena_scene_add_actors() shows them.
 * FALSE, with nothing drawn, where the cache does not serve: for a few actors, far out, and with a grid,
 * shapes or blend modes. */
gboolean piena_crowd_cache_paint (PienaCrowdCache *self, cairo_surface_t *target, const PienaView *view,
                                  const PienaActorList *actors);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaCrowdCache, piena_crowd_cache_free)
