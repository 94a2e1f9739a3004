#include "formats/tiled/write/sheet-finder.h"

#include "formats/tiled/mapping/tilesets.h"

#define MAX_GAP 64 /* the widest margin and spacing that are looked for in a sheet */

static guint
hash_sheet (gconstpointer data)
{
  const PienaTiledSheet *sheet = data;

  return piena_image_hash (sheet->image) + sheet->cut.tile_width * 31 + sheet->cut.tile_height;
}

static gboolean
equal_sheets (gconstpointer first, gconstpointer second)
{
  const PienaTiledSheet *a = first, *b = second;

  return a->cut.tile_width == b->cut.tile_width && a->cut.tile_height == b->cut.tile_height
         && piena_image_equal (a->image, b->image);
}

GHashTable *
piena_tiled_sheets_new (void)
{
  return g_hash_table_new_full (hash_sheet, equal_sheets, g_free, NULL);
}

guint
piena_tiled_count_frames (const PienaElement *element)
{
  return element->frames ? element->frames->len : 0;
}

PienaFrame
piena_tiled_get_frame (PienaPalette *palette, const PienaElement *element, guint number)
{
  PienaFrame frame = { .element = element->id };

  if (number > 0)
    frame = g_array_index (element->frames, PienaFrame, number - 1);

  const PienaElement *shown = frame.element >= 0 ? piena_palette_lookup (palette, frame.element) : NULL;
  if (frame.element >= 0)
    frame.rect = (shown ?: element)->rect;
  frame.image = shown ? shown->image : frame.image ?: element->image;
  return frame;
}

int
piena_tiled_find_in_sheet (const PienaImage *sheet, const PienaSheetCut *cut, PienaFrame picture)
{
  return piena_image_equal (picture.image, sheet) ? piena_sheet_cut_find_tile (cut, picture.rect) : -1;
}

/* Looks for the margin and spacing that put every part of this size on a tile. If there are none, the cut has
 * no columns. */
static void
find_cut (PienaTiledSheet *sheet, PienaPalette *palette, PienaPoint size)
{
  PienaSheetCut *cut = &sheet->cut;
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (PienaRect));

  for (guint i = 0; i < piena_palette_count (palette); i++)
    for (guint k = 0; k <= piena_tiled_count_frames (piena_palette_get_nth (palette, i)); k++)
      {
        PienaFrame picture = piena_tiled_get_frame (palette, piena_palette_get_nth (palette, i), k);

        if (picture.rect.width == cut->tile_width && picture.rect.height == cut->tile_height
            && piena_image_equal (picture.image, sheet->image))
          g_array_append_val (parts, picture.rect);
      }
  for (cut->spacing = 0; cut->spacing <= MAX_GAP; cut->spacing++)
    for (cut->margin = 0; cut->margin <= MAX_GAP; cut->margin++)
      {
        PienaIndex count = piena_sheet_cut_count (cut, size);
        guint n_on_tiles = 0;

        cut->columns = count.column;
        sheet->count = MIN ((guint64) count.column * count.row, G_MAXINT);
        while (n_on_tiles < parts->len
               && (guint) piena_sheet_cut_find_tile (cut, g_array_index (parts, PienaRect, n_on_tiles))
                      < sheet->count)
          n_on_tiles++;
        if (n_on_tiles == parts->len && sheet->count <= PIENA_TILED_MAX_TILES / 16)
          return;
      }
  cut->columns = 0;
}

const PienaTiledSheet *
piena_tiled_sheets_find (GHashTable *sheets, PienaPalette *palette, PienaPictureSizes *sizes,
                         const PienaElement *element)
{
  PienaTiledSheet key = { .image = element->image, .cut = { element->rect.width, element->rect.height } };

  if (!element->image || piena_image_has_window (element->image) || piena_rect_is_empty (element->rect))
    return NULL;

  PienaTiledSheet *sheet = g_hash_table_lookup (sheets, &key);
  if (!sheet)
    {
      g_hash_table_add (sheets, sheet = g_memdup2 (&key, sizeof key));
      find_cut (sheet, palette, piena_picture_get_size (sizes, sheet->image));
    }
  for (guint i = 0; i <= piena_tiled_count_frames (element); i++)
    if (!sheet->cut.columns
        || piena_tiled_find_in_sheet (sheet->image, &sheet->cut, piena_tiled_get_frame (palette, element, i))
               < 0)
      return NULL;
  return sheet;
}
