#include "export/bake/animated-ground.h"

#include "export/bake/baked-scene.h"
#include "export/bake/timeline.h"

#define BUCKET_SHIFT 7 /* pieces are kept by squares of 128 map pixels */

typedef struct
{
  PienaAnimatedGround *ground;
  PienaScene *scene;
  GHashTable *surfaces;
  GHashTable *buckets; /* bucket_key() to a GPtrArray of the tiles' PienaBakedPieces that touch the square */
} Baker;

static PienaRect
get_extent (const PienaBakedPiece *piece)
{
  PienaRect extent = { 0 };

  for (guint i = 0; i < piece->frames->len; i++)
    extent = piena_rect_union (extent, g_array_index (piece->frames, PienaBakedFrame, i).rect);
  return extent;
}

/* Makes a raster over @rect that is not 0 where any frame of @piece shows something. */
static PienaRaster
draw_mask (const PienaBakedPiece *piece, PienaRect rect)
{
  PienaRaster mask = piena_blank_raster_new (rect);

  for (guint i = 0; i < piece->frames->len; i++)
    {
      const PienaBakedFrame *frame = &g_array_index (piece->frames, PienaBakedFrame, i);
      PienaRect common = piena_rect_intersect (rect, frame->rect);

      if (piena_rect_is_empty (common))
        continue;

      PienaPixels from = piena_pixels_of_surface (frame->surface);
      for (int y = common.y; y < common.y + common.height; y++)
        for (int x = common.x; x < common.x + common.width; x++)
          piena_pixels_row (&mask.pixels, y - rect.y)[x - rect.x] |=
              piena_pixels_row (&from, y - frame->rect.y)[x - frame->rect.x];
    }
  return mask;
}

static gboolean
overlaps (const PienaBakedPiece *piece, const PienaRaster *mask, PienaRect rect)
{
  if (!piena_rect_overlaps (get_extent (piece), rect))
    return FALSE;

  g_autofree guint32 *other = draw_mask (piece, rect).pixels.data;
  for (gsize i = 0; i < (gsize) rect.width * rect.height; i++)
    if (other[i] && mask->pixels.data[i])
      return TRUE;
  return FALSE;
}

static PienaArea
get_squares (PienaRect rect)
{
  return piena_area_between (
      PIENA_CELL (rect.x >> BUCKET_SHIFT, rect.y >> BUCKET_SHIFT),
      PIENA_CELL ((rect.x + rect.width - 1) >> BUCKET_SHIFT, (rect.y + rect.height - 1) >> BUCKET_SHIFT));
}

static gpointer
bucket_key (PienaCell square)
{
  return GUINT_TO_POINTER ((guint) square.na << 16 ^ (guint16) square.pie);
}

static void
add_to_buckets (Baker *baker, PienaBakedPiece *piece)
{
  PienaArea squares = get_squares (get_extent (piece));

  PIENA_FOR_CELLS (square, squares)
    {
      GPtrArray *bucket = g_hash_table_lookup (baker->buckets, bucket_key (square));

      if (!bucket)
        g_hash_table_insert (baker->buckets, bucket_key (square), bucket = g_ptr_array_new ());
      g_ptr_array_add (bucket, piece);
    }
}

/* The durations of frames that show every change within @mask: of @piece, and of what overlaps it. */
static GArray *
make_timeline (Baker *baker, const PienaBakedPiece *piece, const PienaRaster *mask, PienaRect rect)
{
  GArray *timeline = piena_timeline_new (piece->frames);
  PienaArea squares = get_squares (rect);

  PIENA_FOR_CELLS (square, squares)
    {
      const GPtrArray *bucket = g_hash_table_lookup (baker->buckets, bucket_key (square));

      for (guint i = 0; i < bucket->len; i++)
        {
          const PienaBakedPiece *other = bucket->pdata[i];

          if (!piena_timeline_matches (timeline, other->frames) && overlaps (other, mask, rect))
            piena_timeline_merge (timeline, other->frames);
        }
    }
  return timeline;
}

/* TRUE if no other piece had that map pixel yet. */
static gboolean
claim_hole (PienaCells *holes, int x, int y)
{
  guint32 bits = piena_cells_get (holes, PIENA_CELL (x >> 5, y)), bit = 1u << (x & 31);

  piena_cells_set (holes, PIENA_CELL (x >> 5, y), bits | bit);
  return !(bits & bit);
}

/* Leaves in @pictures only the pixels that the piece draws. An opaque pixel simply covers the still ground.
 * Any other is drawn by one piece alone, into a hole. FALSE if none of them ever changes. */
static gboolean
keep_own_pixels (PienaCells *holes, const PienaRaster *mask, PienaRect rect, const PienaPixels *pictures,
                 guint count)
{
  gboolean any_changes = FALSE;

  for (int y = 0; y < rect.height; y++)
    for (int x = 0; x < rect.width; x++)
      {
        guint32 first = piena_pixels_row (pictures, y)[x];
        gboolean opaque = TRUE, changes = FALSE;

        for (guint i = 0; i < count; i++)
          {
            opaque &= piena_pixels_row (&pictures[i], y)[x] >> 24 == 0xff;
            changes |= piena_pixels_row (&pictures[i], y)[x] != first;
          }
        if (piena_pixels_row (&mask->pixels, y)[x]
            && (opaque || (changes && claim_hole (holes, rect.x + x, rect.y + y))))
          any_changes |= changes;
        else
          for (guint i = 0; i < count; i++)
            piena_pixels_row (&pictures[i], y)[x] = 0;
      }
  return any_changes;
}

static void
add_piece (Baker *baker, const PienaBakedPiece *tile)
{
  PienaRect rect = get_extent (tile);
  PienaView view = { rect.x, rect.y, rect.width, rect.height, 1 };
  PienaRaster mask = draw_mask (tile, rect), raster = mask;
  g_autoptr (GArray) timeline = make_timeline (baker, tile, &mask, rect);
  g_autofree PienaPixels *pictures = g_new (PienaPixels, timeline->len);
  g_autoptr (GArray) frames = piena_baked_frames_new ();
  gint64 start = 0;

  for (guint i = 0; i < timeline->len; start += g_array_index (timeline, int, i++))
    {
      pictures[i] = piena_blank_raster_new (rect).pixels;

      g_autoptr (cairo_surface_t) surface = piena_pixels_wrap (&pictures[i]);
      piena_scene_set_time (baker->scene, start + 1, (PienaRect){ 0 });
      piena_scene_draw_parts (baker->scene, surface, &view, PIENA_PART_GROUND);
    }

  gboolean moves = keep_own_pixels (baker->ground->holes, &mask, rect, pictures, timeline->len);
  for (guint i = 0; moves && i < timeline->len; i++)
    {
      raster.pixels = pictures[i];

      PienaBakedFrame frame = piena_baked_frame_trim (&raster, baker->surfaces);
      frame.duration = g_array_index (timeline, int, i);
      g_array_append_val (frames, frame);
    }
  if (moves)
    {
      PienaBakedFrame first = g_array_index (frames, PienaBakedFrame, 0);

      cairo_surface_reference (first.surface);
      piena_baked_pieces_add (
          baker->ground->pieces, first,
          (PienaBakedPiece){ .part = PIENA_PART_GROUND, .frames = g_steal_pointer (&frames) });
    }
  for (guint i = 0; i < timeline->len; i++)
    g_free (pictures[i].data);
  g_free (mask.pixels.data);
}

PienaAnimatedGround *
piena_animated_ground_new (PienaScene *scene, PienaProgress *progress, GError **error)
{
  g_autoptr (PienaAnimatedGround) self = g_new (PienaAnimatedGround, 1);
  g_autoptr (PienaProgress) finding = piena_progress_new_part (progress, 0, 0.3);
  g_autoptr (GArray) tiles = piena_bake_animated_ground_pieces (scene, finding, error);
  g_autoptr (GHashTable) surfaces = piena_surface_set_new ();
  g_autoptr (GHashTable) buckets =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  Baker baker = { self, scene, surfaces, buckets };
  gboolean wanted = tiles != NULL;

  *self = (PienaAnimatedGround){ piena_baked_pieces_new (), piena_cells_new () };
  for (guint i = 0; wanted && i < tiles->len; i++)
    add_to_buckets (&baker, &g_array_index (tiles, PienaBakedPiece, i));
  for (guint i = 0; wanted && i < tiles->len; i++)
    {
      add_piece (&baker, &g_array_index (tiles, PienaBakedPiece, i));
      wanted = piena_progress_step (progress, 0.3 + 0.7 * i / tiles->len, error);
    }
  piena_scene_set_time (scene, 0, (PienaRect){ 0 });
  return wanted ? g_steal_pointer (&self) : NULL;
}

void
piena_animated_ground_free (PienaAnimatedGround *self)
{
  g_array_unref (self->pieces);
  piena_cells_free (self->holes);
  g_free (self);
}

void
piena_animated_ground_clear_holes (const PienaAnimatedGround *self, cairo_surface_t *still, PienaRect rect)
{
  if (piena_cells_is_empty (self->holes))
    return;

  PienaPixels pixels = piena_pixels_of_surface (still);
  guint32 bits = 0;
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++)
      {
        if (x == rect.x || (x & 31) == 0)
          bits = piena_cells_get (self->holes, PIENA_CELL (x >> 5, y));
        if (bits >> (x & 31) & 1)
          piena_pixels_row (&pixels, y - rect.y)[x - rect.x] = 0;
      }
  cairo_surface_mark_dirty (still);
}
