#include "render/crowd/actors.h"

#include "render/paint/painter.h"

/* The pixels around actors are painted again in patches of this size, joined along each row. */
#define PATCH_WIDTH 64
#define PATCH_HEIGHT 128

/* Whoever is on a hidden floor goes with it. One with a silhouette is the player, whom the view follows. */
static gboolean
is_hidden (const PienaSceneState *state, const PienaActor *actor)
{
  const PienaInterior *interior = state->display.interior;

  if (!interior || actor->silhouette)
    return actor->level > state->heights->ceiling;

  PienaCell cell = piena_spot_cell (actor->feet);
  double level = actor->level - piena_map_get_level (state->map, cell);
  return (interior->floor < 0 && level >= MIN (interior->ceiling, 0))
         || piena_interior_hides (interior, PIENA_AREA (cell.pie, cell.na, 1, 1), level);
}

GArray *
piena_actors_place (const PienaActorList *actors, const PienaSceneState *state, const PienaView *view)
{
  GArray *placed = g_array_sized_new (FALSE, FALSE, sizeof (PienaPlacedActor), actors->n_actors);
  PienaRect visible = piena_rect_grow (piena_view_get_rect (view, PIENA_SPREAD), 1);

  for (const PienaActor *actor = actors->actors; actor < actors->actors + actors->n_actors; actor++)
    {
      PienaPoint vertex = piena_grid_project (
          state->grid, PIENA_SPOT (actor->feet.pie - 0.5, actor->feet.na - 0.5), actor->level);
      PienaPlacedActor one = {
        actor,
        piena_tile_art_table_get_for_actor (state->tile_arts, actor->element, actor->frame, actor->palette,
                                            actor->flips),
        piena_to_fine (vertex.x),
        piena_to_fine (vertex.y),
        { 0 },
        actor->level > state->heights->all.low
            && actor->level > piena_map_get_level (state->map, piena_spot_cell (actor->feet)),
      };
      PienaBlit blit;

      blit.flags = 0;
      piena_tile_art_place (one.tile_art, one.x, one.y, &blit);
      one.ink = piena_blit_get_ink (&blit);
      if (piena_rect_overlaps (one.ink, visible) && !is_hidden (state, actor))
        g_array_append_val (placed, one);
    }
  return placed;
}

GArray *
piena_actors_list_areas (const GArray *placed, const PienaView *view, gboolean only_silhouettes)
{
  int columns = (view->width + PATCH_WIDTH - 1) / PATCH_WIDTH,
      rows = (view->height + PATCH_HEIGHT - 1) / PATCH_HEIGHT;
  g_autofree PienaRect *patches = g_new0 (PienaRect, (gsize) columns * rows);
  GArray *rects = g_array_new (FALSE, FALSE, sizeof (PienaRect));

  for (guint i = 0; i < placed->len; i++)
    {
      const PienaPlacedActor *one = &g_array_index (placed, PienaPlacedActor, i);

      if (only_silhouettes && !one->actor->silhouette)
        continue;

      PienaRect rect = piena_view_get_damage (view, one->ink);
      for (int row = rect.y / PATCH_HEIGHT; row * PATCH_HEIGHT < rect.y + rect.height; row++)
        for (int column = rect.x / PATCH_WIDTH; column * PATCH_WIDTH < rect.x + rect.width; column++)
          {
            PienaRect whole = { column * PATCH_WIDTH, row * PATCH_HEIGHT, PATCH_WIDTH, PATCH_HEIGHT };
            PienaRect *patch = &patches[row * columns + column];

            *patch = piena_rect_union (*patch, piena_rect_intersect (whole, rect));
          }
    }
  for (int row = 0; row < rows; row++)
    for (int column = 0; column < columns; column++)
      {
        PienaRect run = { 0 };

        for (; column < columns && !piena_rect_is_empty (patches[row * columns + column]); column++)
          run = piena_rect_union (run, patches[row * columns + column]);
        if (!piena_rect_is_empty (run))
          g_array_append_val (rects, run);
      }
  return rects;
}

void
piena_scene_add_actors (PienaScene *self, cairo_surface_t *target, const PienaView *view,
                        const PienaActorList *actors)
{
  const PienaSceneState *state = piena_scene_prepare (self);
  g_autoptr (GArray) placed = piena_actors_place (actors, state, view);
  g_autoptr (GArray) areas = piena_actors_list_areas (placed, view, FALSE);
  PienaPaintOptions options = { .parts = PIENA_PART_ALL,
                                .background = actors->background,
                                .actors = (const PienaPlacedActor *) placed->data,
                                .n_actors = placed->len };
  PienaPixels pixels = piena_pixels_of_surface (target);

  g_return_if_fail (pixels.width == view->width && pixels.height == view->height);
  cairo_surface_flush (target);
  piena_paint_in_parallel (state, &pixels, view, &options, areas);
  cairo_surface_mark_dirty (target);
}
