#include "support/town.h"

#include "base/paths.h"
#include "formats/format.h"
#include "support/fixtures.h"

#include <math.h>

#define N_GRASSES 6 /* the starter art's first elements */

static gboolean
is_scenery (const PienaElement *element)
{
  return element->height > 0 && !element->top && !piena_element_is_character (element)
         && g_strcmp0 (element->kind, "water") != 0;
}

static gboolean
take_cells (PienaMap *map, PienaCells *taken, PienaArea area)
{
  PIENA_FOR_CELLS (cell, area)
    if (piena_cells_get (taken, cell) || !piena_grid_contains (piena_map_get_grid (map), cell)
        || piena_map_get_level (map, cell) != piena_map_get_level (map, PIENA_CELL (area.pie, area.na)))
      return FALSE;
  PIENA_FOR_CELLS (cell, area)
    piena_cells_set (taken, cell, TRUE);
  return TRUE;
}

PienaMap *
fixture_town_new (int side, guint n_objects, int hills)
{
  PienaMap *map = fixture_map_new (PIENA_SHAPE_DIAMOND, side, side);
  g_autofree char *path = piena_data_path ("starter/starter.piena-palette");
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;
  g_autoptr (PienaPalette) palette =
      piena_load_palette ("b", piena_map_get_grid (map), &(PienaIo){ .file = file }, &error);
  g_autoptr (PienaCells) taken = piena_cells_new ();
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  g_assert_no_error (error);
  piena_map_insert_palette (map, -1, palette);

  guint slot = piena_palette_get_slot (palette);
  PIENA_FOR_CELLS (cell, piena_map_get_area (map))
    {
      piena_map_set_cell (map, piena_map_get_layer (map, 1), cell,
                          piena_tile_make (slot, g_rand_int_range (random, 0, N_GRASSES)));
      piena_map_set_cell (map, NULL, cell,
                          (guint32) fmax (0, (hills + 0.9) * sin (cell.pie / 5.0) * sin (cell.na / 4.0)));
    }
  while (piena_map_count_objects (map) < n_objects)
    {
      const PienaElement *element =
          piena_palette_get_nth (palette, g_rand_int_range (random, 0, (int) piena_palette_count (palette)));
      int pie = g_rand_int_range (random, 0, side), na = g_rand_int_range (random, 0, side);

      if (is_scenery (element)
          && take_cells (map, taken, PIENA_AREA (pie, na, element->footprint.pie, element->footprint.na)))
        fixture_add_object (map, piena_tile_make (slot, element->id), pie, na);
    }
  return map;
}
