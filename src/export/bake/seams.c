#include "export/bake/seams.h"

#include "render/index/heights.h"

/* Pieces between two looks at the progress. */
#define PROGRESS_STEP 4096

/* A pixel that is not opaque, next to one that is. It counts from the corner of its picture. */
typedef struct
{
  int x, y;
  guint32 colour; /* the opaque neighbour's */
} BorderPixel;

/* The pixels around what is opaque in one picture. */
typedef struct
{
  GArray *pixels;      /* BorderPixel */
  GHashTable *widened; /* GBytes, 1 for each of them that is filled → PienaBakedFrame, from the old corner */
} Border;

/* A picture of a later piece. */
typedef struct
{
  PienaPixels pixels;
  PienaRect rect;
  gboolean is_last; /* of the frames of its piece */
} Cover;

typedef struct
{
  GArray *pieces;
  GHashTable *surfaces;
  GHashTable *borders; /* cairo_surface_t → Border */
  PienaCells *last;    /* for each cell, 1 + the index of the last piece whose thing begins there */
  guint *previous;     /* for each piece, 1 + the index of the one before it on its cell */
  GArray *covers;      /* of the piece in hand */
  GByteArray *filled;
} Closer;

static inline guint32
get_opaque (const PienaPixels *pixels, int x, int y)
{
  guint32 pixel =
      x >= 0 && y >= 0 && x < pixels->width && y < pixels->height ? piena_pixels_row (pixels, y)[x] : 0;

  return pixel >> 24 == 255 ? pixel : 0;
}

/* Borders */

static void
free_frame (gpointer frame)
{
  cairo_surface_destroy (((PienaBakedFrame *) frame)->surface);
  g_free (frame);
}

static void
free_border (gpointer data)
{
  Border *border = data;

  g_array_unref (border->pixels);
  g_hash_table_unref (border->widened);
  g_free (border);
}

static Border *
get_border (Closer *self, cairo_surface_t *surface)
{
  static const int neighbours[][2] = { { 0, -1 },  { -1, 0 }, { 1, 0 },  { 0, 1 },
                                       { -1, -1 }, { 1, -1 }, { -1, 1 }, { 1, 1 } };
  Border *border = g_hash_table_lookup (self->borders, surface);
  PienaPixels pixels = piena_pixels_of_surface (surface);

  if (border)
    return border;
  border = g_new (Border, 1);
  border->pixels = g_array_new (FALSE, FALSE, sizeof (BorderPixel));
  border->widened =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, free_frame);
  for (int y = -1; y <= pixels.height; y++)
    for (int x = -1; x <= pixels.width; x++)
      {
        BorderPixel pixel = { x, y, 0 };

        if (get_opaque (&pixels, x, y))
          continue;
        for (guint i = 0; !pixel.colour && i < G_N_ELEMENTS (neighbours); i++)
          pixel.colour = get_opaque (&pixels, x + neighbours[i][0], y + neighbours[i][1]);
        if (pixel.colour)
          g_array_append_val (border->pixels, pixel);
      }
  g_hash_table_insert (self->borders, cairo_surface_reference (surface), border);
  return border;
}

static PienaBakedFrame
fill_border (const Closer *self, cairo_surface_t *surface, const Border *border)
{
  PienaPixels from = piena_pixels_of_surface (surface);
  PienaRaster raster = piena_blank_raster_new (PIENA_RECT (-1, -1, from.width + 2, from.height + 2));
  PienaPixels inner = piena_pixels_crop (&raster.pixels, PIENA_RECT (1, 1, from.width, from.height));
  G_GNUC_UNUSED g_autofree guint32 *owned = raster.pixels.data;

  piena_pixels_copy (&inner, &from);
  for (guint i = 0; i < border->pixels->len; i++)
    {
      const BorderPixel *pixel = &g_array_index (border->pixels, BorderPixel, i);

      if (self->filled->data[i])
        piena_pixels_row (&raster.pixels, pixel->y + 1)[pixel->x + 1] = pixel->colour;
    }
  return piena_baked_frame_trim (&raster, self->surfaces);
}

/* Covers */

/* Whether @later always shows when @piece does, so that it can be trusted to hide what is put under it. */
static gboolean
stays_with (const PienaBakedPiece *piece, const PienaBakedPiece *later)
{
  return later->of.layer == piece->of.layer && later->part == piece->part
         && ((piece->is_surface && later->is_surface
              && (later->level == piece->level || (piece->of.object && later->of.object)))
             || (later->of.object == piece->of.object && piena_cell_equal (later->of.cell, piece->of.cell)));
}

static void
add_cover (Closer *self, const PienaBakedPiece *later)
{
  Cover cover = { piena_pixels_of_surface (later->surface), later->rect, !later->frames };

  g_array_append_val (self->covers, cover);
  for (guint i = 0; later->frames && i < later->frames->len; i++)
    {
      const PienaBakedFrame *frame = &g_array_index (later->frames, PienaBakedFrame, i);

      cover = (Cover){ frame->surface ? piena_pixels_of_surface (frame->surface) : (PienaPixels){ 0 },
                       frame->rect, i + 1 == later->frames->len };
      g_array_append_val (self->covers, cover);
    }
}

static void
find_covers (Closer *self, guint index, int reach)
{
  const PienaBakedPiece *all = (const PienaBakedPiece *) self->pieces->data, *piece = &all[index];
  PienaCellCursor cursor = piena_cell_cursor_make (self->last);
  PienaArea near = piena_area_grow (PIENA_AREA (piece->of.cell.pie, piece->of.cell.na, 1, 1),
                                    piece->is_surface ? reach : 0);

  g_array_set_size (self->covers, 0);
  PIENA_FOR_CELLS (cell, near)
    for (guint at = piena_cell_cursor_get (&cursor, cell); at > index + 1; at = self->previous[at - 1])
      if (stays_with (piece, &all[at - 1])
          && (piece->frames || piena_rect_overlaps (piena_rect_grow (piece->rect, 1), all[at - 1].rect)))
        add_cover (self, &all[at - 1]);
}

/* Whether some later piece is opaque at a map pixel in all its frames. */
static gboolean
is_covered (const Closer *self, int x, int y)
{
  gboolean so_far = TRUE;

  for (guint i = 0; i < self->covers->len; i++)
    {
      const Cover *cover = &g_array_index (self->covers, Cover, i);

      so_far = so_far && get_opaque (&cover->pixels, x - cover->rect.x, y - cover->rect.y);
      if (cover->is_last && so_far)
        return TRUE;
      so_far |= cover->is_last;
    }
  return FALSE;
}

/* Widening */

static void
widen (Closer *self, cairo_surface_t **surface, PienaRect *rect)
{
  if (!*surface)
    return;

  const Border *border = get_border (self, *surface);
  guint8 any = 0;

  g_byte_array_set_size (self->filled, border->pixels->len);
  for (guint i = 0; i < border->pixels->len; i++)
    {
      const BorderPixel *pixel = &g_array_index (border->pixels, BorderPixel, i);

      any |= self->filled->data[i] = is_covered (self, rect->x + pixel->x, rect->y + pixel->y);
    }
  if (!any)
    return;

  g_autoptr (GBytes) key = g_bytes_new (self->filled->data, self->filled->len);
  PienaBakedFrame *widened = g_hash_table_lookup (border->widened, key);
  if (!widened)
    {
      widened = g_new (PienaBakedFrame, 1);
      *widened = fill_border (self, *surface, border);
      g_hash_table_insert (border->widened, g_steal_pointer (&key), widened);
    }
  cairo_surface_destroy (*surface);
  *surface = cairo_surface_reference (widened->surface);
  *rect = PIENA_RECT (rect->x + widened->rect.x, rect->y + widened->rect.y, widened->rect.width,
                      widened->rect.height);
}

static gboolean
is_drawn_plainly (const PienaBakedPiece *piece)
{
  return piece->surface && piece->of.layer && !piena_layer_get_info (piece->of.layer)->blend;
}

gboolean
piena_close_seams (GArray *pieces, GHashTable *surfaces, PienaProgress *progress, GError **error)
{
  g_autoptr (GHashTable) borders =
      g_hash_table_new_full (NULL, NULL, (GDestroyNotify) cairo_surface_destroy, free_border);
  g_autoptr (PienaCells) last = piena_cells_new ();
  g_autofree guint *previous = g_new (guint, pieces->len);
  g_autoptr (GArray) covers = g_array_new (FALSE, FALSE, sizeof (Cover));
  g_autoptr (GByteArray) filled = g_byte_array_new ();
  Closer self = { pieces, surfaces, borders, last, previous, covers, filled };
  int reach = 1;

  for (guint i = 0; i < pieces->len; i++)
    {
      const PienaBakedPiece *piece = &g_array_index (pieces, PienaBakedPiece, i);

      if (!is_drawn_plainly (piece))
        continue;
      previous[i] = piena_cells_get (last, piece->of.cell);
      piena_cells_set (last, piece->of.cell, i + 1);
      if (piece->is_surface)
        reach = MAX (reach, MAX (piece->cells.n_pie, piece->cells.n_na));
    }
  for (guint i = 0; i < pieces->len; i++)
    {
      PienaBakedPiece *piece = &g_array_index (pieces, PienaBakedPiece, i);

      if (i % PROGRESS_STEP == 0 && !piena_progress_step (progress, (double) i / pieces->len, error))
        return FALSE;
      if (!is_drawn_plainly (piece))
        continue;
      find_covers (&self, i, reach);
      if (covers->len == 0)
        continue;
      widen (&self, &piece->surface, &piece->rect);
      for (guint j = 0; piece->frames && j < piece->frames->len; j++)
        {
          PienaBakedFrame *frame = &g_array_index (piece->frames, PienaBakedFrame, j);

          widen (&self, &frame->surface, &frame->rect);
        }
    }
  return TRUE;
}
