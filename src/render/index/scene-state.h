/* All that is known of a scene before it is drawn. It stays valid until the map, the art, the display options
 * or the clock change, and any number of threads may draw from it meanwhile. */
#pragma once

#include "render/index/display-options.h"
#include "render/index/scene-layer.h"

typedef struct _PienaSceneState
{
  PienaMap *map;
  const PienaGrid *grid;
  PienaDisplayOptions display;
  PienaTileArtTable *tile_arts; /* NULL until it is first updated */
  PienaHeights *heights;
  GHashTable *indexed; /* layer id → PienaSceneLayer, for the layers that have been visible */
  GPtrArray *layers;   /* the visible PienaSceneLayers, bottom first; empty while they need listing */
  guint first_tiles;   /* the position of the lowest tile layer on the ground */
  int deepest;         /* the level, rounded down, of the lowest visible layer; at most 0 */

  /* The topmost run of layers sorted by depth, which actors join. If there is none, both are the number of
   * layers. */
  guint actors_start, actors_end;
} PienaSceneState;

/* The visible layer at @position, counted from the bottom. */
static inline PienaSceneLayer *
piena_scene_state_get_layer (const PienaSceneState *state, guint position)
{
  return state->layers->pdata[position];
}

/* Whether any visible layer is sorted by depth. A map from Tiled usually has none. */
static inline gboolean
piena_scene_state_has_depth_layer (const PienaSceneState *state)
{
  return state->actors_start < state->actors_end;
}

/* Sets up @state for @map, which it references, without indexing anything yet. */
void piena_scene_state_init (PienaSceneState *state, PienaMap *map);

/* Frees all that @state holds. */
void piena_scene_state_clear (PienaSceneState *state);

/* Builds whatever is missing or stale, with pictures from @art. New animations start at @time. */
void piena_scene_state_update (PienaSceneState *state, PienaArt *art, gint64 time);

/* Drops all that was built, so that the next update starts afresh. */
void piena_scene_state_forget (PienaSceneState *state);

/* The map pixels around all that may be drawn for the things that touch @area. */
PienaRect piena_scene_state_get_reach (const PienaSceneState *state, PienaArea area);

/* Whether the display options hide @object of @scene_layer. */
gboolean piena_scene_state_hides_object (const PienaSceneState *state, const PienaSceneLayer *scene_layer,
                                         const PienaObject *object);

/* The lowest visible layer on the ground with a tile on @cell, which gives it a cliff and lets it hide
 * things; or NULL. */
const PienaSceneLayer *piena_scene_state_find_ground (const PienaSceneState *state, PienaCell cell);

/* The PienaObjects of @scene_layer that have no picture and whose shapes show in @rect, in file order. Free
 * the array. */
GPtrArray *piena_scene_state_find_shapes (const PienaSceneState *state, const PienaSceneLayer *scene_layer,
                                          PienaRect rect);
