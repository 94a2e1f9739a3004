#include "formats/tiled/read/late-pictures.h"

#include "formats/tiled/mapping/classes.h"
#include "formats/tiled/mapping/coordinates.h"
#include "formats/tiled/mapping/extras.h"
#include "formats/tiled/read/object-reader.h"

static gboolean
place_pictures (PienaPalette *palette, PienaPalette *before, const PienaTilesetLayout *layout,
                PienaPictureSizes *sizes, const PienaGrid *grid)
{
  gboolean changed = FALSE;

  for (guint i = 0; i < piena_palette_count (palette); i++)
    {
      const PienaElement *element = piena_palette_get_nth (palette, i);
      const PienaElement *old = piena_palette_lookup (before, element->id);

      if (!old || piena_element_if_measured (sizes, old) || !piena_element_if_measured (sizes, element))
        continue;

      PienaElement *placed = piena_element_copy (element);
      piena_tileset_layout_place (layout, placed, grid, piena_picture_get_part (sizes, placed, grid));
      piena_palette_put (palette, placed);
      changed = TRUE;
    }
  return changed;
}

/* Returns the sheet's columns; 0 if it still cannot be cut. */
static int
cut_sheet (PienaPalette *palette, PienaTilesetLayout layout, PienaPictureSizes *sizes, const PienaGrid *grid)
{
  const PienaElement *first = piena_palette_lookup (palette, 0);
  g_autoptr (PienaImage) sheet = first ? piena_image_ref (first->image) : NULL;
  PienaIndex count = piena_sheet_cut_count (&layout.cut, piena_picture_get_real_size (sizes, sheet));

  if ((gint64) count.column * count.row > PIENA_TILED_MAX_TILES)
    return 0;
  layout.cut.columns = count.column;
  for (int id = 0; id < count.column * count.row; id++)
    {
      const PienaElement *known = piena_palette_lookup (palette, id);
      PienaElement *element = known ? piena_element_copy (known) : piena_element_new (id, sheet);

      element->rect = piena_sheet_cut_get_rect (&layout.cut, id);
      if (!known)
        piena_tileset_layout_place (&layout, element, grid, piena_picture_get_part (sizes, element, grid));
      piena_palette_put (palette, element);
    }
  return count.column;
}

PienaPalette *
piena_tiled_cut_relinked_pictures (PienaPalette *palette, PienaPalette *before, const PienaGrid *grid)
{
  g_autoptr (PienaTree) tree = piena_tree_new (NULL);
  g_autoptr (GHashTable) sizes = piena_picture_sizes_new ();
  g_autoptr (PienaPalette) copy = piena_palette_copy (palette, NULL);
  PienaPaletteInfo *info = piena_palette_get_info (copy);
  PienaNode *extras = piena_tiled_get_extras (tree, info->extra);
  PienaTilesetLayout layout = piena_tileset_layout_read (tree, extras, grid);

  if (!piena_node_find (extras, PIENA_TILED_SHEET))
    return extras && place_pictures (copy, before, &layout, sizes, grid) ? g_steal_pointer (&copy) : NULL;
  if (layout.cut.columns)
    return NULL;

  int columns = cut_sheet (copy, layout, sizes, grid);
  piena_node_remove (extras, "columns");
  piena_tree_add_number (tree, extras, "columns", columns);
  piena_tiled_keep_extras (tree, extras, &info->extra, TRUE);
  return columns ? g_steal_pointer (&copy) : NULL;
}

PienaObject *
piena_tiled_place_relinked_object (PienaMap *map, const PienaObject *object)
{
  const PienaElement *element = piena_map_get_element (map, object->tile);

  if (!element || !object->extra)
    return NULL;

  const PienaGrid *grid = piena_map_get_grid (map);
  g_autoptr (PienaTree) tree = piena_tree_new (NULL);
  PienaNode *extras = piena_tiled_get_extras (tree, object->extra);
  if (!piena_node_find (extras, "width"))
    return NULL;

  g_autoptr (GHashTable) sizes = piena_picture_sizes_new ();
  if (!piena_element_if_measured (sizes, element))
    return NULL;

  GVariant *tileset = piena_palette_get_info (piena_map_get_palette (map, object->tile))->extra;
  PienaTilesetLayout layout = piena_tileset_layout_read (tree, piena_tiled_get_extras (tree, tileset), grid);
  PienaObjectTile shown = { object->tile, 0, element, piena_picture_get_part (sizes, element, grid),
                            &layout };
  PienaObject *placed = piena_object_copy (object);
  placed->own_class |= !object->class_name && piena_tiled_guess_own_class (object, element);
  PienaPoint lead = piena_tiled_fit_picture (tree, extras, placed, &shown, FALSE, grid);
  PienaSpot way = piena_grid_unproject (grid, PIENA_POINT (lead.x, lead.y - grid->cell_height), 0);

  placed->at =
      PIENA_SPOT (piena_tiled_tidy (object->at.pie - way.pie), piena_tiled_tidy (object->at.na - way.na));
  g_variant_unref (placed->extra);
  placed->extra = piena_tiled_strip_extras (object->extra);
  piena_tiled_keep_extras (tree, extras, &placed->extra, FALSE);
  return placed;
}
