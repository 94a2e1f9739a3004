#include "render/list/draw-list.h"

#include "render/list/depth.h"
#include "render/list/hill-clip.h"
#include "render/list/objects.h"
#include "render/list/tiles.h"

static void
walk_image (PienaTraversal *traversal, const PienaSceneLayer *scene_layer)
{
  PienaPiece piece = {
    .blit.tint = scene_layer->tint, .scene_layer = scene_layer, .part = traversal->part, .under_grid = TRUE
  };

  if (traversal->query->parts & piece.part && piena_scene_layer_place_image (scene_layer, &piece.blit))
    traversal->func (&piece, traversal->data);
}

static void
walk_scene_layer (PienaTraversal *traversal, const PienaSceneLayer *scene_layer)
{
  if (scene_layer->type == PIENA_LAYER_IMAGE)
    walk_image (traversal, scene_layer);
  else if (scene_layer->type == PIENA_LAYER_TILES)
    piena_traversal_walk_tiles (traversal, scene_layer);
  else
    piena_traversal_walk_objects (traversal, scene_layer);
}

/* One plain scene layer, or neighbours sorted by depth: their flat things layer by layer, then all the rest.
 */
static void
walk_run (PienaTraversal *traversal, guint start, guint end)
{
  const PienaSceneState *state = traversal->state;
  gboolean has_actors = traversal->sorts_all || start == state->actors_start;

  traversal->start = start;
  traversal->end = end;
  traversal->part = has_actors || start < state->actors_end ? PIENA_PART_GROUND : PIENA_PART_OVERHEAD;
  if (!(traversal->query->parts & (traversal->part | (has_actors ? PIENA_PART_THINGS : 0))))
    return;

  for (guint i = start; i < end; i++)
    walk_scene_layer (traversal, state->layers->pdata[i]);
  for (guint i = 0; has_actors && i < traversal->query->n_actors; i++)
    piena_traversal_pass_actor (traversal, traversal->query->actors[i], piena_traversal_queue_by_depth);
  if (has_actors)
    traversal->part = PIENA_PART_THINGS;
  piena_traversal_emit_queue (traversal, PIENA_QUEUE_DEPTH);
}

static guint
find_run_end (const PienaSceneState *state, guint start)
{
  guint end = start;

  while (end < state->layers->len && piena_scene_state_get_layer (state, end)->sort == PIENA_SORT_DEPTH)
    end++;
  return MAX (end, start + 1);
}

void
piena_draw_list_walk (const PienaSceneState *state, const PienaDrawQuery *query, PienaPieceFunc func,
                      gpointer data)
{
  PienaTraversal traversal = { .func = func, .data = data };

  if (query->raster->pixels.width <= 0 || query->raster->pixels.height <= 0)
    return;

  piena_traversal_init (&traversal, state, query);
  if (traversal.sorts_all)
    walk_run (&traversal, 0, state->layers->len);
  else
    for (guint start = 0; start < state->layers->len; start = traversal.end)
      walk_run (&traversal, start, find_run_end (state, start));
  piena_traversal_free_queues (&traversal);
}

void
piena_draw_list_walk_actor (const PienaSceneState *state, const PienaRaster *raster,
                            const PienaPlacedActor *placed, PienaPieceFunc func, gpointer data)
{
  PienaDrawQuery query = { .raster = raster, .parts = PIENA_PART_THINGS };
  PienaTraversal traversal = { .func = func, .data = data, .levels = state->heights->all };

  piena_traversal_init (&traversal, state, &query);
  piena_traversal_pass_actor (&traversal, placed, piena_traversal_emit);
}
