/* Tilesets whose pictures were found after they were read. */
#include "formats/tiled/mapping/extras.h"
#include "formats/tiled/read/tileset-reader.h"
#include "formats/tiled/tiled.h"

static gboolean
place_pictures (PienaPalette *palette, PienaPalette *before, const PienaLayout *layout,
                PienaPictureSizes *sizes, const PienaGrid *grid)
{
  gboolean changed = FALSE;

  for (guint i = 0; i < piena_palette_count (palette); i++)
    {
      const PienaElement *element = piena_palette_get_nth (palette, i);
      const PienaElement *old = piena_palette_lookup (before, element->id);

      if (!old || piena_picture_if_measured (sizes, old) || !piena_picture_if_measured (sizes, element))
        continue;

      PienaElement *placed = piena_element_copy (element);
      piena_layout_place (layout, placed, grid, piena_picture_get_part (sizes, placed, grid));
      piena_palette_put (palette, placed);
      changed = TRUE;
    }
  return changed;
}

/* Returns the sheet's columns; 0 if it still cannot be cut. */
static int
cut_sheet (PienaPalette *palette, PienaLayout layout, PienaPictureSizes *sizes, const PienaGrid *grid)
{
  const PienaElement *first = piena_palette_lookup (palette, 0);
  g_autoptr (PienaImage) sheet = first ? piena_image_ref (first->image) : NULL;
  PienaIndex count = piena_layout_count (&layout, piena_picture_get_real_size (sizes, sheet));

  if ((gint64) count.column * count.row > PIENA_TILED_MAX_TILES)
    return 0;
  layout.columns = count.column;
  for (int id = 0; id < count.column * count.row; id++)
    {
      const PienaElement *known = piena_palette_lookup (palette, id);
      PienaElement *element = known ? piena_element_copy (known) : piena_element_new (id, sheet);

      element->rect = piena_layout_get_rect (&layout, id);
      if (!known)
        piena_layout_place (&layout, element, grid, piena_picture_get_part (sizes, element, grid));
      piena_palette_put (palette, element);
    }
  return count.column;
}

PienaPalette *
piena_tiled_cut_found_pictures (PienaPalette *palette, PienaPalette *before, const PienaGrid *grid)
{
  g_autoptr (PienaTree) tree = piena_tree_new (NULL);
  g_autoptr (GHashTable) sizes = piena_picture_sizes_new ();
  g_autoptr (PienaPalette) copy = piena_palette_copy (palette, NULL);
  PienaPaletteInfo *info = piena_palette_get_info (copy);
  PienaNode *leftovers = piena_leftovers_get (tree, info->extra);
  PienaLayout layout = piena_layout_read (tree, leftovers, grid);

  if (!piena_node_find (leftovers, PIENA_TILED_SHEET))
    return leftovers && place_pictures (copy, before, &layout, sizes, grid) ? g_steal_pointer (&copy) : NULL;
  if (layout.columns)
    return NULL;

  int columns = cut_sheet (copy, layout, sizes, grid);
  piena_node_remove (leftovers, "columns");
  piena_tree_add_number (tree, leftovers, "columns", columns);
  piena_leftovers_keep (leftovers, &info->extra, TRUE);
  return columns ? g_steal_pointer (&copy) : NULL;
}
