#include "render/paint/order-patches.h"

#include "render/paint/painter.h"

/* The scene is searched in blocks of this many map pixels a side. */
#define BLOCK_SIZE 512

static void
collect_piece (const PienaPiece *piece, gpointer pieces)
{
  g_array_append_vals (pieces, piece, 1);
}

static double
get_front_row (const PienaPiece *piece)
{
  return piece->object->at.pie + piece->object->at.na + piece->tile_art->footprint.pie
         + piece->tile_art->footprint.na;
}

/* Whether the layers draw @thing before @other. */
static gboolean
layers_put_first (const PienaPiece *thing, const PienaPiece *other)
{
  int rows = other->cell.pie + other->cell.na - thing->cell.pie - thing->cell.na;

  if (thing->scene_layer != other->scene_layer)
    return thing->scene_layer->position < other->scene_layer->position;
  if (!thing->object)
    return rows > 0 || (rows == 0 && thing->cell.pie < other->cell.pie);
  if (thing->scene_layer->sort != PIENA_SORT_FILE && get_front_row (thing) != get_front_row (other))
    return get_front_row (thing) < get_front_row (other);
  return thing->object->order < other->object->order;
}

/* Around all places where two of @pieces, which are in depth order, may overlap the other way round than in
 * the layers. */
static PienaRect
find_swaps (const GArray *pieces)
{
  const PienaPiece *all = (const PienaPiece *) pieces->data;
  g_autofree PienaRect *inks = g_new (PienaRect, pieces->len);
  PienaRect swaps = { 0 };

  for (guint i = 0; i < pieces->len; i++)
    {
      inks[i] = piena_blit_get_ink (&all[i].blit);
      for (guint j = 0; all[i].part == PIENA_PART_THINGS && j < i; j++)
        if (piena_rect_overlaps (inks[i], inks[j]) && layers_put_first (&all[i], &all[j]))
          swaps = piena_rect_union (swaps, piena_rect_intersect (inks[i], inks[j]));
    }
  return swaps;
}

/* A pixel that gives @wanted when it is blended over @below. It is as faint as is easily had, so that the
 * patch for a shadow does not hide a character. */
static guint32
find_correction (guint32 wanted, guint32 below)
{
  for (int alpha = 31; alpha < 255; alpha += 32)
    {
      guint32 rest = piena_pixel_scale (below, 255 - alpha), pixel = (guint32) alpha << 24;
      gboolean fits = (rest >> 24) + alpha == wanted >> 24;

      for (int shift = 0; fits && shift < 24; shift += 8)
        {
          int channel = (int) (wanted >> shift & 0xff) - (int) (rest >> shift & 0xff);

          fits = channel >= 0 && channel <= alpha;
          pixel |= (guint32) (channel & 0xff) << shift;
        }
      if (fits)
        return pixel;
    }
  return wanted;
}

/* Turns the pixels of @sorted into those that correct it. Where the layers give a translucent pixel, as
 * beyond the ground, nothing that is drawn over it could. FALSE if there is none. */
static gboolean
subtract (const PienaPixels *sorted, const PienaPixels *layered)
{
  gboolean any = FALSE;

  for (gsize i = 0; i < sorted->stride * sorted->height; i++)
    {
      gboolean differs = sorted->data[i] != layered->data[i] && layered->data[i] >> 24 == 255;

      sorted->data[i] = differs ? find_correction (layered->data[i], sorted->data[i]) : 0;
      any |= differs;
    }
  return any;
}

/* Moves into one patch the @corrections that lie on pixels of @thing. */
static void
emit_patch (const PienaRaster *corrections, const PienaPiece *thing, PienaOrderPatchFunc func, gpointer data)
{
  PienaRect reach = piena_blit_get_reach (&thing->blit, corrections);
  guint32 any = 0;

  if (piena_rect_is_empty (reach))
    return;

  PienaRaster patch = piena_raster_make_scratch (corrections, reach);
  piena_blit_draw (&thing->blit, &patch);
  for (int y = 0; y < reach.height; y++)
    {
      guint32 *from = piena_pixels_row (&corrections->pixels, reach.y + y) + reach.x,
              *to = piena_pixels_row (&patch.pixels, y);

      for (int x = 0; x < reach.width; x++)
        if (to[x])
          {
            any |= to[x] = from[x];
            from[x] = 0;
          }
    }
  if (any)
    func (&patch, thing->depth, data);
  g_free (patch.pixels.data);
}

static void
patch_block (const PienaSceneState *state, PienaRect block, PienaOrderPatchFunc func, gpointer data)
{
  g_autoptr (GArray) pieces = g_array_new (FALSE, FALSE, sizeof (PienaPiece));
  PienaRaster raster = piena_raster_of_rect (block);

  piena_draw_list_walk (
      state, &(PienaDrawQuery){ .raster = &raster, .parts = PIENA_PART_ALL, .for_characters = TRUE },
      collect_piece, pieces);
  PienaRect rect = piena_rect_intersect (find_swaps (pieces), block);
  if (piena_rect_is_empty (rect))
    return;

  PienaView view = { rect.x, rect.y, rect.width, rect.height, 1 };
  PienaPixels layered = piena_pixels_alloc (rect.width, rect.height);
  raster = piena_raster_of_rect (rect);
  raster.pixels = piena_pixels_alloc (rect.width, rect.height);
  piena_paint_in_parallel (state, &layered, &view, &(PienaPaintOptions){ .parts = PIENA_PART_ALL }, NULL);
  piena_paint_in_parallel (state, &raster.pixels, &view,
                           &(PienaPaintOptions){ .parts = PIENA_PART_ALL, .for_characters = TRUE }, NULL);

  /* From the front, so that each pixel is corrected after the last thing that is drawn on it. */
  if (subtract (&raster.pixels, &layered))
    for (guint i = pieces->len; i > 0 && g_array_index (pieces, PienaPiece, i - 1).part == PIENA_PART_THINGS;
         i--)
      emit_patch (&raster, &g_array_index (pieces, PienaPiece, i - 1), func, data);
  g_free (layered.data);
  g_free (raster.pixels.data);
}

gboolean
piena_order_patches_foreach (const PienaSceneState *state, PienaRect bounds, PienaOrderPatchFunc func,
                             gpointer data, PienaProgress *progress, GError **error)
{
  for (int y = 0; !piena_scene_state_has_depth_layer (state) && y < bounds.height; y += BLOCK_SIZE)
    {
      if (!piena_progress_step (progress, (double) y / bounds.height, error))
        return FALSE;
      for (int x = 0; x < bounds.width; x += BLOCK_SIZE)
        patch_block (state, PIENA_RECT (bounds.x + x, bounds.y + y, BLOCK_SIZE, BLOCK_SIZE), func, data);
    }
  return TRUE;
}
