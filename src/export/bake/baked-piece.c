#include "export/bake/baked-piece.h"

static void
clear_frame (gpointer frame)
{
  cairo_surface_destroy (((PienaBakedFrame *) frame)->surface);
}

GArray *
piena_baked_frames_new (void)
{
  GArray *frames = g_array_new (FALSE, FALSE, sizeof (PienaBakedFrame));

  g_array_set_clear_func (frames, clear_frame);
  return frames;
}

static void
clear_piece (gpointer data)
{
  PienaBakedPiece *piece = data;

  cairo_surface_destroy (piece->surface);
  g_clear_pointer (&piece->frames, g_array_unref);
}

GArray *
piena_baked_pieces_new (void)
{
  GArray *pieces = g_array_new (FALSE, FALSE, sizeof (PienaBakedPiece));

  g_array_set_clear_func (pieces, clear_piece);
  return pieces;
}

void
piena_baked_pieces_add (GArray *pieces, PienaBakedFrame picture, PienaBakedPiece piece)
{
  /* One clear pixel stands for a piece that is blank at first and shows later. */
  for (guint i = 0; !picture.surface && piece.frames && i < piece.frames->len; i++)
    {
      const PienaBakedFrame *frame = &g_array_index (piece.frames, PienaBakedFrame, i);

      if (frame->surface)
        picture = (PienaBakedFrame){ cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 1, 1),
                                     PIENA_RECT (frame->rect.x, frame->rect.y, 1, 1), 0 };
    }
  piece.surface = picture.surface;
  piece.rect = picture.rect;
  if (piece.surface)
    g_array_append_val (pieces, piece);
  else
    clear_piece (&piece);
}

static guint
surface_hash (gconstpointer surface)
{
  PienaPixels pixels = piena_pixels_of_surface ((cairo_surface_t *) surface);
  guint hash = pixels.width;

  for (int y = 0; y < pixels.height; y++)
    for (int x = y % 4; x < pixels.width; x += 4)
      hash = hash * 31 + piena_pixels_row (&pixels, y)[x];
  return hash;
}

static gboolean
surface_equal (gconstpointer first, gconstpointer second)
{
  PienaPixels a = piena_pixels_of_surface ((cairo_surface_t *) first),
              b = piena_pixels_of_surface ((cairo_surface_t *) second);

  return a.width == b.width && a.height == b.height && memcmp (a.data, b.data, a.stride * a.height * 4) == 0;
}

GHashTable *
piena_surface_set_new (void)
{
  return g_hash_table_new_full (surface_hash, surface_equal, (GDestroyNotify) cairo_surface_destroy, NULL);
}

PienaRaster
piena_blank_raster_new (PienaRect rect)
{
  PienaRaster raster = piena_raster_of_rect (rect);

  raster.pixels = piena_pixels_alloc (rect.width, rect.height);
  piena_pixels_fill (&raster.pixels, 0);
  return raster;
}

PienaBakedFrame
piena_baked_frame_trim (const PienaRaster *raster, GHashTable *surfaces)
{
  PienaRect ink = piena_pixels_get_ink (&raster->pixels);

  if (piena_rect_is_empty (ink))
    return (PienaBakedFrame){ 0 };

  g_autoptr (cairo_surface_t) surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, ink.width, ink.height);
  PienaPixels to = piena_pixels_of_surface (surface), from = piena_pixels_crop (&raster->pixels, ink);

  piena_pixels_copy (&to, &from);
  cairo_surface_mark_dirty (surface);

  cairo_surface_t *known = surfaces ? g_hash_table_lookup (surfaces, surface) : NULL;
  if (surfaces && !known)
    g_hash_table_add (surfaces, cairo_surface_reference (surface));
  return (PienaBakedFrame){ cairo_surface_reference (known ?: surface),
                            PIENA_RECT (raster->left + ink.x, raster->top + ink.y, ink.width, ink.height),
                            0 };
}
