#include "render/crowd/actors.h"

#include "render/crowd/occlusion-cache.h"

/* Where occlusion cache do not serve, the pixels around actors are drawn again in patches of this size,
 * joined along each row. */
#define PATCH_WIDTH 64
#define PATCH_HEIGHT 128

#define MIN_CROWD 48 /* around fewer actors, patches cost less than occlusion cache */

/* The PienaPlacedActors that show in @view. */
static GArray *
place_actors (const PienaSceneState *scene_state, const PienaView *view, const PienaCast *cast)
{
  GArray *placed = g_array_sized_new (FALSE, FALSE, sizeof (PienaPlacedActor), cast->n_actors);
  PienaRect visible = piena_rect_grow (piena_view_get_rect (view, PIENA_SPREAD), 1);

  for (const PienaActor *actor = cast->actors; actor < cast->actors + cast->n_actors; actor++)
    {
      PienaPoint vertex = piena_grid_project (
          scene_state->grid, PIENA_SPOT (actor->feet.pie - 0.5, actor->feet.na - 0.5), actor->level);
      PienaPlacedActor one = {
        actor,
        piena_tile_arts_get_posed (scene_state->tile_arts, actor->element, actor->frame, actor->palette,
                                   actor->flips),
        piena_to_fine (vertex.x),
        piena_to_fine (vertex.y),
        { 0 },
      };
      PienaBlit blit;

      blit.flags = 0;
      piena_tile_art_place (one.tile_art, one.x, one.y, &blit);
      one.ink = piena_blit_get_ink (&blit);
      if (piena_rect_overlaps (one.ink, visible) && (actor->level <= scene_state->heights->ceiling))
        g_array_append_val (placed, one);
    }
  return placed;
}

static GArray *
list_patches (const PienaView *view, const GArray *placed, gboolean only_silhouettes)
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

typedef enum
{
  DRAW_AFRESH,
  DRAW_AROUND_ACTORS,
  DRAW_THROUGH_OCCLUSION_CACHE,
} Way;

static gboolean
draw (PienaScene *scene, cairo_surface_t *target, const PienaView *view, const PienaCast *cast, Way way)
{
  g_return_val_if_fail (cairo_image_surface_get_width (target) == view->width
                            && cairo_image_surface_get_height (target) == view->height,
                        FALSE);

  const PienaSceneState *scene_state = piena_scene_prepare (scene);
  g_autoptr (GArray) placed = place_actors (scene_state, view, cast);
  PienaPixels pixels = piena_pixels_of_surface (target);
  PienaPaintOptions options = { PIENA_PART_ALL, cast->background, FALSE,
                                (const PienaPlacedActor *) placed->data, placed->len };

  cairo_surface_flush (target);
  if (way == DRAW_THROUGH_OCCLUSION_CACHE && !piena_occlusion_cache_paint (scene, &pixels, view, &options))
    return FALSE;

  g_autoptr (GArray) patches =
      way == DRAW_AFRESH ? NULL : list_patches (view, placed, way == DRAW_THROUGH_OCCLUSION_CACHE);
  piena_paint_in_parallel (scene_state, &pixels, view, &options, patches);
  cairo_surface_mark_dirty (target);
  return TRUE;
}

void
piena_scene_draw_cast (PienaScene *self, cairo_surface_t *target, const PienaView *view,
                       const PienaCast *cast)
{
  draw (self, target, view, cast, DRAW_AFRESH);
}

void
piena_scene_add_cast (PienaScene *self, cairo_surface_t *target, const PienaView *view, const PienaCast *cast)
{
  draw (self, target, view, cast, DRAW_AROUND_ACTORS);
}

gboolean
piena_scene_paint_crowd (PienaScene *self, cairo_surface_t *target, const PienaView *view,
                         const PienaCast *cast)
{
  return cast->n_actors >= MIN_CROWD && draw (self, target, view, cast, DRAW_THROUGH_OCCLUSION_CACHE);
}
