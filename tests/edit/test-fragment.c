#include "edit/editor/selection.h"
#include "edit/editor/stamps.h"
#include "formats/native/native.h"
#include "support/asserts.h"
#include "support/desk.h"
#include "support/fixtures.h"

/* Grass at (2, 2), a house at (3, 2) and a level at (2, 3), as they come back from the clipboard. */
static PienaMap *
copy_piece (void)
{
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);

  piena_cells_set (piena_layer_get_cells (desk->ground), PIENA_CELL (2, 2),
                   desk_tile (desk, GRASS) | PIENA_FLIP_H);
  piena_cells_set (piena_map_get_elevation (desk->map), PIENA_CELL (2, 3), 2);
  fixture_add_object (desk->map, desk_tile (desk, HOUSE), 3, 2);
  piena_selection_select_all (desk->editor);

  g_autoptr (PienaMap) fragment = piena_selection_copy (desk->editor, TRUE);
  g_autoptr (GBytes) bytes = piena_native_write_fragment (fragment, NULL);
  return piena_native_read_fragment (bytes, NULL);
}

static void
paste (PienaEditor *editor, PienaMap *fragment, PienaCell by)
{
  piena_history_begin (piena_editor_get_history (editor), "Paste");
  g_array_unref (piena_fragment_paste (fragment, editor, by));
  piena_history_commit (piena_editor_get_history (editor));
}

static void
test_a_map_with_the_same_art_gains_no_elements (void)
{
  g_autoptr (PienaMap) fragment = copy_piece ();
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_INFINITE);

  paste (desk->editor, fragment, PIENA_CELL (-10, 0));
  g_assert_cmpuint (piena_map_count_palettes (desk->map), ==, 1);
  g_assert_cmpuint (piena_cells_get (piena_layer_get_cells (desk->ground), PIENA_CELL (-8, 2)), ==,
                    desk_tile (desk, GRASS) | PIENA_FLIP_H);
  g_assert_cmpuint (desk_last_object (desk)->tile, ==, desk_tile (desk, HOUSE));
  g_assert_cmpint (piena_map_get_level (desk->map, PIENA_CELL (-8, 3)), ==, 2);
}

static void
test_missing_elements_come_along_once_and_go_with_undo (void)
{
  g_autoptr (PienaMap) fragment = copy_piece ();
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 20, 20);
  g_autoptr (PienaHistory) history = piena_history_new (map);
  g_autoptr (PienaEditor) editor = piena_editor_new (history);

  /* It has the same key and id as the grass, but other art. */
  fixture_add_element (map, 1, 1, 0);
  paste (editor, fragment, PIENA_CELL (0, 0));
  paste (editor, fragment, PIENA_CELL (8, 8));

  PienaTile tile =
      piena_cells_get (piena_layer_get_cells (piena_map_get_layer (map, 1)), PIENA_CELL (10, 10));
  const PienaElement *grass = piena_map_get_element (map, tile);
  g_assert_cmpstr (grass->name, ==, "Grass");
  g_assert_true (g_file_query_exists (grass->image->file, NULL));
  g_assert_cmpstr (piena_palette_lookup (piena_map_get_palette (map, tile), grass->cliff)->name, ==, "Cliff");
  g_assert_cmpuint (piena_map_count_palettes (map), ==, 2);
  /* The grass, its cliff, and the house in four facings. */
  g_assert_cmpuint (piena_palette_count (piena_map_get_palette (map, tile)), ==, 6);

  piena_history_go_to (history, 0);
  g_assert_cmpuint (piena_map_count_palettes (map), ==, 1);
}

static void
test_locked_layers_and_the_edge_stop_a_paste (void)
{
  g_autoptr (PienaMap) fragment = copy_piece ();
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);

  paste (desk->editor, fragment, PIENA_CELL (100, 0));
  g_assert_cmpuint (piena_history_count (desk->history), ==, 0);
  piena_layer_get_info (desk->ground)->locked = TRUE;
  paste (desk->editor, fragment, PIENA_CELL (0, 0));
  g_assert_cmpint (desk_ground_id (desk, 2, 2), ==, -1);
  g_assert_cmpuint (piena_map_count_objects (desk->map), ==, 1);
}

static void
test_mirroring_twice_restores_a_fragment (void)
{
  g_autoptr (PienaMap) fragment = copy_piece ();
  g_autoptr (GBytes) before = piena_native_write_fragment (fragment, NULL);

  for (PienaMirror mirror = PIENA_MIRROR_HORIZONTAL; mirror <= PIENA_MIRROR_VERTICAL; mirror++)
    {
      g_autoptr (PienaMap) once = piena_fragment_mirror (fragment, mirror),
                           twice = piena_fragment_mirror (once, mirror);
      g_autoptr (GBytes) after = piena_native_write_fragment (twice, NULL);

      assert_same (piena_fragment_get_area (once),
                   mirror == PIENA_MIRROR_HORIZONTAL ? PIENA_AREA (2, 2, 2, 4) : PIENA_AREA (-4, -6, 2, 4));
      g_assert_true (g_bytes_equal (before, after));
    }
}

static void
test_a_saved_stamp_stays_out_of_shared_palettes_and_replaces_its_namesake (void)
{
  g_autoptr (PienaMap) fragment = copy_piece ();
  g_autoptr (Desk) desk = desk_new (PIENA_SHAPE_DIAMOND);

  g_assert_true (piena_stamps_save (desk->history, NULL, "Yard", fragment, NULL));
  g_assert_true (piena_stamps_save (desk->history, NULL, "Yard", fragment, NULL));

  PienaPalette *palette = piena_map_get_nth_palette (desk->map, 1);
  g_assert_null (piena_palette_get_info (palette)->source);
  g_assert_cmpuint (piena_palette_get_info (palette)->stamps->len, ==, 1);
  piena_stamps_delete (desk->history, palette, 0);
  g_assert_cmpuint (piena_palette_get_info (palette)->stamps->len, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/fragment/a-map-with-the-same-art-gains-no-elements",
                   test_a_map_with_the_same_art_gains_no_elements);
  g_test_add_func ("/fragment/missing-elements-come-along-once-and-go-with-undo",
                   test_missing_elements_come_along_once_and_go_with_undo);
  g_test_add_func ("/fragment/locked-layers-and-the-edge-stop-a-paste",
                   test_locked_layers_and_the_edge_stop_a_paste);
  g_test_add_func ("/fragment/mirroring-twice-restores-a-fragment", test_mirroring_twice_restores_a_fragment);
  g_test_add_func ("/fragment/a-saved-stamp-stays-out-of-shared-palettes-and-replaces-its-namesake",
                   test_a_saved_stamp_stays_out_of_shared_palettes_and_replaces_its_namesake);
  return g_test_run ();
}
