/* A scene's state as drawing sees it. It stays valid until the map, the art, the look or the clock changes,
 * and any number of threads may draw from it meanwhile. */
#pragma once

#include "render/crowd/actors.h"
#include "render/index/scene-layer.h"

typedef struct
{
  PienaMap *map;
  const PienaGrid *grid;
  PienaLook look;
  PienaTileArts *tile_arts; /* NULL until it is first prepared */
  PienaHeights *heights;
  GHashTable *indexed;     /* layer id → PienaSceneLayer, for the layers that have been visible */
  GPtrArray *scene_layers; /* the visible ones, bottom first; empty while they need listing */
  guint first_tiles;       /* the position of the lowest tile layer */
  guint cast_start,
      cast_end; /* the run of scene layers that actors join; empty and on top if none is by depth */
} PienaSceneState;

static inline PienaSceneLayer *
piena_scene_state_get_scene_layer (const PienaSceneState *scene_state, guint position)
{
  return scene_state->scene_layers->pdata[position];
}

/* Brings the scene state up to date, on the thread that owns the scene. */
const PienaSceneState *piena_scene_prepare (PienaScene *self);

void piena_scene_state_init (PienaSceneState *scene_state, PienaMap *map);
void piena_scene_state_clear (PienaSceneState *scene_state);

/* Builds whatever is missing or stale; and drops all that was built. */
void piena_scene_state_update (PienaSceneState *scene_state, PienaArt *art, gint64 time);
void piena_scene_state_forget (PienaSceneState *scene_state);

/* Takes in a change of the map, and adds to @damage the PienaRects that look different. FALSE if anything
 * may. */
gboolean piena_scene_state_follow (PienaSceneState *scene_state, const PienaChange *change, GArray *damage);

/* The lowest visible layer with a tile on @cell, which gives it a cliff and lets it hide things; or NULL. */
const PienaSceneLayer *piena_scene_state_find_ground (const PienaSceneState *scene_state, PienaCell cell);

/* Whether the cutaway removes it. */
gboolean piena_scene_state_cuts_away (const PienaSceneState *scene_state, const PienaObject *object);
