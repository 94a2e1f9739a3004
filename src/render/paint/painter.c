#include "render/paint/painter.h"

#include "base/parallel.h"
#include "model/storeys.h"
#include "render/paint/grid-lines.h"
#include "render/paint/shapes.h"
#include "render/raster/resample.h"

/* A view is painted in blocks whose samples stay in the processor's cache. */
#define BLOCK_WIDTH 512
#define BLOCK_HEIGHT 128

/* A reduced view has at most this many pixels a sample, so that crisp edges come out smooth. */
#define MAX_RATIO 0.71

typedef struct
{
  PienaRaster raster;
  PienaRaster cover; /* for the grid: how much stands on the ground; it has no pixels until something does */
  gboolean wants_cover;
  double storey; /* the level of the grid */
} Canvas;

/* Pieces */

static void
draw_blended (const PienaPiece *piece, const PienaRaster *raster)
{
  PienaRect reach = piena_blit_get_reach (&piece->blit, raster);

  if (piena_rect_is_empty (reach))
    return;

  PienaRaster scratch = piena_raster_make_scratch (raster, reach);
  PienaPixels under = piena_pixels_crop (&raster->pixels, reach);
  G_GNUC_UNUSED g_autofree guint32 *owned = scratch.pixels.data;

  piena_blit_draw (&piece->blit, &scratch);
  g_autoptr (cairo_surface_t) source = piena_pixels_wrap (&scratch.pixels);
  g_autoptr (cairo_surface_t) target = piena_pixels_wrap (&under);
  g_autoptr (cairo_t) cr = cairo_create (target);
  cairo_set_operator (cr, piece->scene_layer->blend);
  cairo_set_source_surface (cr, source, 0, 0);
  cairo_paint (cr);
}

static void
erase (const PienaBlit *blit, const PienaRaster *raster)
{
  PienaBlit eraser = *blit;

  eraser.flags |= PIENA_BLIT_ERASE;
  piena_blit_draw (&eraser, raster);
}

static void
draw_piece (const PienaPiece *piece, gpointer data)
{
  Canvas *canvas = data;

  if (G_UNLIKELY (piece->scene_layer && piece->scene_layer->blend != CAIRO_OPERATOR_OVER))
    draw_blended (piece, &canvas->raster);
  else
    piena_blit_draw (&piece->blit, &canvas->raster);

  if (!canvas->wants_cover)
    return;

  /* The grid lies on the current storey, over all that is below it. */
  double level = piece->scene_layer ? piece->scene_layer->level : canvas->storey;
  gboolean under_grid =
      piena_levels_equal (level, canvas->storey) ? piece->under_grid : level < canvas->storey;
  if (!under_grid && !canvas->cover.pixels.data)
    canvas->cover =
        piena_raster_make_scratch (&canvas->raster, piena_pixels_get_rect (&canvas->raster.pixels));
  if (!under_grid)
    piena_blit_draw (&piece->blit, &canvas->cover);
  else if (canvas->cover.pixels.data)
    erase (&piece->blit, &canvas->cover);
}

/* Actors in a scene with no layer sorted by depth. The scenery is painted first, in its layers' order. Then
 * the actors go over it by depth, and each standing thing in front of one brings the scenery back where it
 * has pixels. */

typedef struct
{
  Canvas *canvas;
  PienaPixels scenery;
  PienaRect touched; /* by the actors so far */
} Overlay;

static void
restore_scenery (const Overlay *overlay, const PienaBlit *blit, PienaRect reach)
{
  PienaRaster shape = piena_raster_make_scratch (&overlay->canvas->raster, reach);

  piena_blit_draw (blit, &shape);
  for (int y = 0; y < reach.height; y++)
    {
      guint32 *to = piena_pixels_row (&overlay->canvas->raster.pixels, reach.y + y) + reach.x;
      const guint32 *scenery = piena_pixels_row (&overlay->scenery, reach.y + y) + reach.x;
      const guint32 *thing = piena_pixels_row (&shape.pixels, y);

      for (int x = 0; x < reach.width; x++)
        if (thing[x])
          to[x] = piena_pixel_scale (scenery[x], thing[x] >> 24) + piena_pixel_scale (to[x], ~thing[x] >> 24);
    }
  g_free (shape.pixels.data);
}

static void
overlay_piece (const PienaPiece *piece, gpointer data)
{
  Overlay *overlay = data;
  PienaRect reach = piena_blit_get_reach (&piece->blit, &overlay->canvas->raster);

  if (piece->actor)
    {
      draw_piece (piece, overlay->canvas);
      overlay->touched = piena_rect_union (overlay->touched, reach);
    }
  else if (piena_rect_overlaps (reach, overlay->touched))
    restore_scenery (overlay, &piece->blit, piena_rect_intersect (reach, overlay->touched));
}

static void
overlay_actors (const PienaSceneState *state, Canvas *canvas, PienaDrawQuery query)
{
  const PienaPixels *pixels = &canvas->raster.pixels;
  Overlay overlay = { canvas, piena_pixels_alloc (pixels->width, pixels->height), { 0 } };

  piena_pixels_copy (&overlay.scenery, pixels);
  query.parts = PIENA_PART_THINGS;
  query.for_characters = TRUE;
  piena_draw_list_walk (state, &query, overlay_piece, &overlay);
  g_free (overlay.scenery.data);
}

/* Silhouettes */

static void
draw_visible_part (const PienaPiece *piece, gpointer raster)
{
  PienaBlit blit = piece->blit;

  blit.tint = PIENA_WHITE;
  if (piece->actor)
    piena_blit_draw (&blit, raster);
  else
    erase (&piece->blit, raster);
}

static void
draw_silhouette (const PienaSceneState *state, const PienaRaster *raster, const PienaPlacedActor *placed)
{
  PienaBlit blit = { .tint = PIENA_WHITE };

  piena_tile_art_place (placed->tile_art, placed->x, placed->y, &blit);
  PienaRect reach = piena_blit_get_reach (&blit, raster);
  if (piena_rect_is_empty (reach))
    return;

  PienaRaster whole = piena_raster_make_scratch (raster, reach),
              visible = piena_raster_make_scratch (raster, reach);
  guint32 colour = piena_pixel_premultiply (placed->actor->silhouette);

  piena_blit_draw (&blit, &whole);
  if (placed->actor->opacity > 0)
    piena_draw_list_walk (state,
                          &(PienaDrawQuery){ &visible, PIENA_PART_THINGS | PIENA_PART_OVERHEAD, &placed, 1,
                                             .for_characters = TRUE },
                          draw_visible_part, &visible);
  for (int y = 0; y < reach.height; y++)
    {
      guint32 *to = piena_pixels_row (&raster->pixels, reach.y + y) + reach.x;
      const guint32 *all = piena_pixels_row (&whole.pixels, y), *seen = piena_pixels_row (&visible.pixels, y);

      for (int x = 0; x < reach.width; x++)
        to[x] = piena_pixel_over (piena_pixel_scale (colour, (all[x] >> 24) - (seen[x] >> 24)), to[x]);
    }
  g_free (whole.pixels.data);
  g_free (visible.pixels.data);
}

/* Blocks */

/* Far out, samples stay close enough for every cell to get some for as long as that is affordable. */
static int
choose_reduction (const PienaGrid *grid, double scale, gboolean draft)
{
  int reduction = 0;

  while (reduction < PIENA_MAX_REDUCTION && ldexp (scale, reduction + 1) <= (draft ? 1 : MAX_RATIO))
    reduction++;
  if (!draft && reduction > 0 && 2 << reduction > grid->cell_height
      && ldexp (scale, reduction - 1) >= PIENA_MIN_RATIO)
    reduction--;
  return reduction;
}

static void
compose (const PienaSceneState *state, Canvas *canvas, const PienaView *view,
         const PienaPaintOptions *options)
{
  g_autoptr (GPtrArray) actors = g_ptr_array_new ();
  PienaRect around = piena_rect_grow (piena_view_get_rect (view, view->scale == 1 ? 0 : PIENA_SPREAD), 1);

  for (guint i = 0; i < options->n_actors; i++)
    if (piena_rect_overlaps (options->actors[i].ink, around))
      g_ptr_array_add (actors, (gpointer) &options->actors[i]);

  PienaDrawQuery query = { &canvas->raster,
                           options->parts,
                           (const PienaPlacedActor *const *) actors->pdata,
                           actors->len,
                           options->draft,
                           !canvas->wants_cover,
                           options->for_characters };
  piena_pixels_fill (&canvas->raster.pixels, options->background);
  piena_draw_list_walk (state, &query, draw_piece, canvas);
  if (query.n_actors > 0 && !piena_scene_state_has_depth_layer (state))
    overlay_actors (state, canvas, query);
  for (guint i = 0; i < query.n_actors; i++)
    if (query.actors[i]->actor->silhouette)
      draw_silhouette (state, &canvas->raster, query.actors[i]);
}

static gboolean
is_in_range (const PienaAxis *axis, int reduction)
{
  return axis->first >= -(PIENA_MAX_EXTENT >> reduction)
         && axis->first + axis->count <= PIENA_MAX_EXTENT >> reduction;
}

static void
paint_block (const PienaSceneState *state, const PienaPixels *pixels, const PienaView *view,
             const PienaPaintOptions *options)
{
  int reduction = choose_reduction (state->grid, view->scale, options->draft);
  double ratio = fmax (ldexp (view->scale, reduction), PIENA_MIN_RATIO);
  g_auto (PienaAxis) across = { view->left, view->width, TRUE, NULL };
  g_auto (PienaAxis) down = { view->top, view->height, TRUE, NULL };

  if (ratio != 1)
    {
      piena_axis_init (&across, view->left, view->width, ratio, state->display.smooth);
      piena_axis_init (&down, view->top, view->height, ratio, state->display.smooth);
    }
  if (!is_in_range (&across, reduction) || !is_in_range (&down, reduction))
    {
      piena_pixels_fill (pixels, options->background);
      return;
    }

  /* Samples a whole number of cells apart would all fall on every other row of cells. */
  int stagger = 1 << reduction >= state->grid->cell_height ? state->grid->cell_height / 2 : 0;
  int nudge = 1 << reduction >= state->grid->cell_width ? state->grid->cell_width / 4 : 0;
  Canvas canvas = {
    .raster = { ratio == 1 ? *pixels : piena_pixels_alloc (across.count, down.count), (int) across.first,
                (int) down.first, reduction, stagger, nudge },
    .wants_cover = !options->draft && piena_grid_lines_show (state, view->scale),
    .storey = state->display.storey,
  };
  compose (state, &canvas, view, options);

  PienaPixels cover = canvas.cover.pixels;
  if (ratio != 1)
    {
      piena_resample (pixels, &canvas.raster.pixels, &across, &down);
      g_free (canvas.raster.pixels.data);
    }
  if (ratio != 1 && cover.data)
    {
      cover = piena_pixels_alloc (view->width, view->height);
      piena_resample (&cover, &canvas.cover.pixels, &across, &down);
      g_free (canvas.cover.pixels.data);
    }
  if (canvas.wants_cover)
    piena_grid_lines_draw (state, pixels, view, cover.data ? &cover : NULL);
  g_free (cover.data);
  if (state->display.shapes && !options->draft)
    piena_shapes_draw (state, pixels, view);
}

static void
list_blocks (GArray *blocks, PienaRect rect, const PienaView *view, const PienaPaintOptions *options)
{
  int width = view->scale < 1 && !options->draft ? BLOCK_WIDTH / 2 : BLOCK_WIDTH;
  int height = options->draft ? BLOCK_HEIGHT / 8 : BLOCK_HEIGHT;

  for (int y = 0; y < rect.height; y += height)
    for (int x = 0; x < rect.width; x += width)
      {
        PienaRect block = { rect.x + x, rect.y + y, MIN (width, rect.width - x),
                            MIN (height, rect.height - y) };
        g_array_append_val (blocks, block);
      }
}

typedef struct
{
  const PienaSceneState *state;
  const PienaPixels *pixels;
  const PienaView *view;
  const PienaPaintOptions *options;
  GArray *blocks;
} Painting;

static void
paint_nth_block (guint index, gpointer data)
{
  const Painting *painting = data;
  PienaRect block = g_array_index (painting->blocks, PienaRect, index);
  PienaPixels pixels = piena_pixels_crop (painting->pixels, block);
  PienaView view = piena_view_crop (painting->view, block);

  paint_block (painting->state, &pixels, &view, painting->options);
}

void
piena_paint (const PienaSceneState *state, const PienaPixels *pixels, const PienaView *view,
             const PienaPaintOptions *options)
{
  g_autoptr (GArray) blocks = g_array_new (FALSE, FALSE, sizeof (PienaRect));
  Painting painting = { state, pixels, view, options, blocks };

  list_blocks (blocks, piena_pixels_get_rect (pixels), view, options);
  for (guint i = 0; i < blocks->len; i++)
    paint_nth_block (i, &painting);
}

void
piena_paint_in_parallel (const PienaSceneState *state, const PienaPixels *pixels, const PienaView *view,
                         const PienaPaintOptions *options, const GArray *rects)
{
  g_autoptr (GArray) blocks = g_array_new (FALSE, FALSE, sizeof (PienaRect));
  Painting painting = { state, pixels, view, options, blocks };

  if (!rects)
    list_blocks (blocks, piena_pixels_get_rect (pixels), view, options);
  for (guint i = 0; rects && i < rects->len; i++)
    list_blocks (blocks, g_array_index (rects, PienaRect, i), view, options);
  piena_parallel_for (blocks->len, paint_nth_block, &painting);
}
