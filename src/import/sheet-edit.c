#include "import/sheet-edit.h"

#include "edit/palette/elements.h"
#include "edit/palette/palettes.h"
#include "import/file-names.h"
#include "import/sheet-elements.h"
#include "model/placement.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

gboolean
piena_element_is_sheet_piece (const PienaElement *element)
{
  for (int direction = 0; direction < PIENA_N_DIRECTIONS; direction++)
    if (element->directions[direction])
      return FALSE;
  return element->image && !piena_image_has_window (element->image) && !element->frames;
}

static PienaRect
get_part (const PienaElement *element, PienaPoint sheet_size)
{
  return piena_rect_is_empty (element->rect) ? PIENA_RECT (0, 0, (int) sheet_size.x, (int) sheet_size.y)
                                             : element->rect;
}

GArray *
piena_palette_list_sheet_pieces (PienaPalette *palette, const PienaImage *sheet, PienaPoint size)
{
  GArray *pieces = g_array_new (FALSE, FALSE, sizeof (PienaSheetPiece));

  for (guint i = 0; i < piena_palette_count (palette); i++)
    {
      const PienaElement *element = piena_palette_get_nth (palette, i);

      if (piena_element_is_sheet_piece (element) && piena_image_equal (element->image, sheet))
        g_array_append_vals (pieces, &(PienaSheetPiece){ get_part (element, size), (int) element->id }, 1);
    }
  return pieces;
}

GArray *
piena_palette_list_lost_pieces (PienaPalette *palette, const GArray *before, const GArray *after)
{
  g_autoptr (GHashTable) kept = g_hash_table_new (NULL, NULL);
  GArray *tiles = g_array_new (FALSE, FALSE, sizeof (PienaTile));

  for (guint i = 0; i < after->len; i++)
    g_hash_table_add (kept, GINT_TO_POINTER (g_array_index (after, PienaSheetPiece, i).element));
  for (guint i = 0; i < before->len; i++)
    {
      int id = g_array_index (before, PienaSheetPiece, i).element;
      PienaTile tile = piena_tile_make (piena_palette_get_slot (palette), id);

      if (!g_hash_table_contains (kept, GINT_TO_POINTER (id)) && piena_palette_lookup (palette, id))
        g_array_append_val (tiles, tile);
    }
  return tiles;
}

PienaRect
piena_split_piece (const PienaPixels *pixels, PienaRect *rect, gboolean side_by_side)
{
  PienaPixels part = piena_pixels_crop (pixels, *rect);
  int length = side_by_side ? part.width : part.height, breadth = side_by_side ? part.height : part.width;
  int best = (side_by_side ? rect->width : rect->height) / 2;
  guint64 least = G_MAXUINT64;

  for (int at = MAX (length / 4, 1); at < length - length / 4; at++)
    {
      guint64 ink = 0;

      /* A line costs only where art lies on both sides of it. */
      for (int i = 0; i < breadth; i++)
        ink += side_by_side
                   ? MIN (piena_pixels_row (&part, i)[at - 1] >> 24, piena_pixels_row (&part, i)[at] >> 24)
                   : MIN (piena_pixels_row (&part, at - 1)[i] >> 24, piena_pixels_row (&part, at)[i] >> 24);
      if (ink < least || (ink == least && abs (2 * at - length) < abs (2 * best - length)))
        {
          least = ink;
          best = at;
        }
    }

  PienaRect second = side_by_side ? PIENA_RECT (rect->x + best, rect->y, rect->width - best, rect->height)
                                  : PIENA_RECT (rect->x, rect->y + best, rect->width, rect->height - best);
  *(side_by_side ? &rect->width : &rect->height) = best;
  return second;
}

static double
get_scale (const PienaElement *element, PienaRect part)
{
  return piena_element_get_size (element, PIENA_POINT (part.width, part.height)).x / part.width;
}

/* A part of an atlas's frame goes with the frame when the atlas is packed anew. Any other part cannot. */
static PienaImage *
dup_image_for (PienaImage *image, PienaRect rect)
{
  PienaRect inside = piena_rect_intersect (image->frame.rect, rect);

  return memcmp (&inside, &rect, sizeof rect) ? piena_image_dup_sheet (image) : piena_image_ref (image);
}

static PienaElement *
propose (const PienaElement *model, const PienaPixels *pixels, PienaRect rect, const char *name,
         const PienaGrid *grid)
{
  double scale = get_scale (model, get_part (model, PIENA_POINT (pixels->width, pixels->height)));
  int cell_width = MAX ((int) lround (grid->cell_width / scale), 2);
  PienaGrid art_grid = piena_pack_art_grid (grid, cell_width);
  g_autoptr (PienaImage) image = dup_image_for (model->image, rect);
  PienaPackPicture piece = {
    .name = name, .image = image, .rect = rect, .pixels = piena_pixels_crop (pixels, rect)
  };
  g_autoptr (GPtrArray) elements = piena_sheet_make_elements (&piece, 1, name, FALSE, &art_grid, NULL, NULL);

  if (cell_width != grid->cell_width)
    piena_element_scale (elements->pdata[0], PIENA_POINT (rect.width, rect.height), scale);
  return g_object_ref (elements->pdata[0]);
}

/* A rectangle that only moves shows other pixels in the same place. One that changes its size crops them. */
static PienaElement *
change (const PienaElement *old, const PienaSheetPiece *piece, const PienaPixels *pixels,
        const PienaGrid *grid)
{
  PienaRect from = get_part (old, PIENA_POINT (pixels->width, pixels->height)), to = piece->rect;
  PienaPoint part = PIENA_POINT (from.width, from.height), size = piena_element_get_size (old, part);
  PienaPoint scale = { size.x / part.x, size.y / part.y },
             anchor = piena_element_get_anchor (old, grid, part);

  if (!memcmp (&from, &to, sizeof from))
    return NULL;

  PienaElement *element = piena_element_copy (old);
  piena_image_unref (element->image);
  element->image = dup_image_for (old->image, to);
  element->rect = to;
  if (from.width == to.width && from.height == to.height)
    return element;
  element->has_anchor = TRUE;
  element->anchor = PIENA_POINT (anchor.x + (from.x - to.x) * scale.x, anchor.y + (from.y - to.y) * scale.y);
  if (old->size.x > 0)
    element->size = PIENA_POINT (to.width * scale.x, to.height * scale.y);
  if (piece->is_split)
    {
      g_autoptr (PienaElement) guess = propose (old, pixels, to, old->name ?: "", grid);

      piena_element_resize (element, guess->footprint);
      element->has_anchor = guess->has_anchor;
      element->anchor = guess->anchor;
      element->height = guess->height;
    }
  return element;
}

gboolean
piena_edit_recut_sheet (PienaHistory *history, PienaPalette *palette, const PienaElement *model,
                        const PienaPixels *pixels, const GArray *before, const GArray *after, GError **error)
{
  const PienaGrid *grid = piena_map_get_grid (piena_history_get_map (history));
  g_autoptr (GArray) lost = piena_palette_list_lost_pieces (palette, before, after);
  g_autoptr (GPtrArray) added = g_ptr_array_new_with_free_func (g_object_unref);
  g_autofree char *title =
      model->image->file ? piena_file_dup_title (model->image->file) : piena_element_dup_label (model);

  for (guint i = 0; i < after->len; i++)
    {
      const PienaSheetPiece *piece = &g_array_index (after, PienaSheetPiece, i);
      const PienaElement *old = piece->element >= 0 ? piena_palette_lookup (palette, piece->element) : NULL;
      PienaElement *changed = old ? change (old, piece, pixels, grid) : NULL;

      if (changed)
        piena_edit_set_element (history, palette, changed);
      if (piece->element < 0)
        {
          g_autofree char *name = g_strdup_printf ("%s %u", title, before->len + added->len + 1);

          g_ptr_array_add (added, propose (model, pixels, piece->rect, name, grid));
        }
    }
  if (lost->len)
    piena_edit_delete_elements (history, lost);

  g_autoptr (GArray) tiles = piena_edit_add_elements (history, palette, added, error);
  return tiles != NULL;
}
