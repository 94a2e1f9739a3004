#include "base/paths.h"
#include "document/collect.h"
#include "edit/map/background.h"
#include "import/import.h"
#include "support/asserts.h"
#include "support/fixtures.h"
#include "support/tiled-files.h"

#include <string.h>

static GFile *
copy_starter (const char *name, const char *as)
{
  g_autofree char *folder = piena_data_path ("starter");
  g_autoptr (GFile) original = g_file_new_build_filename (folder, name, NULL);
  GFile *file = fixture_file (as, NULL);

  g_assert_true (g_file_copy (original, file, G_FILE_COPY_OVERWRITE, NULL, NULL, NULL, NULL));
  return file;
}

/* Diamonds of 64×32 pixels in two rows, on @ground. */
static GFile *
write_sheet (const char *name, int columns, gboolean ground)
{
  GFile *file = fixture_file (name, NULL);
  g_autoptr (cairo_surface_t) surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 64 * columns, 64);
  g_autoptr (cairo_t) cr = cairo_create (surface);

  cairo_set_source_rgba (cr, 1, 0, 1, ground);
  cairo_paint (cr);
  cairo_set_antialias (cr, CAIRO_ANTIALIAS_NONE);
  cairo_set_source_rgb (cr, 0.3, 0.6, 0.2);
  for (int x = 0; x < 64 * columns; x += 64)
    for (int y = 0; y < 64; y += 32)
      {
        cairo_move_to (cr, x + 32, y);
        cairo_line_to (cr, x + 64, y + 16);
        cairo_line_to (cr, x + 32, y + 32);
        cairo_line_to (cr, x, y + 16);
        cairo_fill (cr);
      }
  g_assert_cmpint (cairo_surface_write_to_png (surface, g_file_peek_path (file)), ==, CAIRO_STATUS_SUCCESS);
  return file;
}

static PienaImportPlan *
read_one (GFile *file, PienaProgress *progress, GError **error)
{
  PienaGrid grid = piena_grid_make (64, 32, PIENA_SHAPE_DIAMOND, 9, 9);
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  g_ptr_array_add (files, file);
  return piena_import_read_files (files, NULL, &grid, 0, progress, error);
}

/* Returns how many elements were new. */
static guint
import (PienaHistory *history, GFile *file)
{
  g_autoptr (PienaImportPlan) plan = read_one (file, NULL, NULL);
  g_autoptr (PienaArt) art = piena_art_new ();
  g_autoptr (GArray) tiles = piena_import_apply (
      history, art, plan, piena_map_get_nth_palette (piena_history_get_map (history), 0), NULL, NULL);

  return tiles->len;
}

static void
test_a_folder_gives_its_pictures_in_order (void)
{
  g_autoptr (GFile) house = copy_starter ("house.png", "村 art/piece_10.PNG");
  g_autoptr (GFile) folder = g_file_get_parent (house);

  g_object_unref (copy_starter ("traveler.png", "村 art/sub/hero.png"));
  g_object_unref (copy_starter ("wall.png", "村 art/.hidden.png"));
  g_object_unref (write_sheet ("村 art/piece_9.png", 3, TRUE));
  g_object_unref (fixture_file ("村 art/broken.png", "not a picture"));
  g_object_unref (fixture_file ("村 art/notes.txt", "no picture either"));

  g_autoptr (PienaImportPlan) plan = read_one (folder, NULL, NULL);
  PienaImportFile **all = (PienaImportFile **) plan->sources->pdata;
  GPtrArray **shown = (GPtrArray **) plan->shown->pdata;
  g_assert_cmpuint (plan->sources->len, ==, 4);
  g_assert_nonnull (strstr (all[0]->problem, "broken.png"));
  g_assert_cmphex (all[1]->image->colour_key, ==, 0xffff00ff);
  g_assert_cmpuint (shown[1]->len, ==, 6);
  g_assert_cmpstr (all[2]->name, ==, "Piece 10");
  assert_cell (PIENA_ELEMENT (shown[2]->pdata[0])->footprint, 3, 2);
  g_assert_cmpuint (shown[3]->len, ==, 1);
  for (int direction = 0; direction < PIENA_N_DIRECTIONS; direction++)
    g_assert_cmpuint (PIENA_ELEMENT (shown[3]->pdata[0])->directions[direction]->len, ==, 9);
}

static PienaImportPlan *
recut (const PienaImportPlan *plan, const PienaCut *cut)
{
  PienaGrid grid = piena_grid_make (64, 32, PIENA_SHAPE_DIAMOND, 9, 9);
  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_import_file_unref);

  g_ptr_array_add (sources, piena_import_file_recut (plan->sources->pdata[0], cut, NULL, NULL));
  return piena_import_plan_new (sources, &grid, 0, NULL, NULL);
}

static void
test_a_sheet_can_be_cut_another_way (void)
{
  g_autoptr (GFile) file = write_sheet ("sheet.png", 3, FALSE);
  g_autoptr (PienaImportPlan) plan = read_one (file, NULL, NULL);
  PienaCut cut = ((PienaImportFile *) plan->sources->pdata[0])->cut;

  cut.use = PIENA_USE_ANIMATION;
  g_autoptr (PienaImportPlan) animation = recut (plan, &cut);
  g_assert_cmpuint (PIENA_ELEMENT (animation->elements->pdata[0])->frames->len, ==, 6);

  cut.use = PIENA_USE_CHARACTER;
  cut.anticlockwise = TRUE;
  g_autoptr (PienaImportPlan) character = recut (plan, &cut);
  GArray *east = PIENA_ELEMENT (character->elements->pdata[0])->directions[PIENA_DIRECTION_E];
  assert_same (g_array_index (east, PienaFrame, 2).rect, PIENA_RECT (128, 32, 64, 32));

  cut.sheet.width = 500;
  g_autoptr (PienaImportPlan) nothing = recut (plan, &cut);
  g_assert_cmpuint (nothing->problems->len, ==, 1);
}

static void
test_a_sheet_that_grew_adds_only_its_new_column (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 9, 9);
  g_autoptr (PienaHistory) history = piena_history_new (map);
  PienaPalette *palette = piena_map_get_nth_palette (map, 0);
  g_autoptr (GFile) file = write_sheet ("sheet.png", 3, FALSE);

  g_assert_cmpuint (import (history, file), ==, 6);
  g_object_unref (write_sheet ("sheet.png", 4, FALSE));
  g_assert_cmpuint (import (history, file), ==, 2);
  assert_same (piena_palette_lookup (palette, 3)->rect, PIENA_RECT (0, 32, 64, 32));
  assert_same (piena_palette_lookup (palette, 7)->rect, PIENA_RECT (192, 32, 64, 32));
  piena_history_undo (history);
  g_assert_cmpuint (piena_palette_count (palette), ==, 6);
}

static void
test_reading_can_be_cancelled (void)
{
  g_autoptr (GFile) file = write_sheet ("sheet.png", 3, FALSE);
  g_autoptr (PienaProgress) progress = piena_progress_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (piena_progress_get_cancellable (progress));
  g_assert_null (read_one (file, progress, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
assert_at (GFile *file, const char *name)
{
  g_autoptr (GFile) wanted = fixture_file (name, NULL);

  g_assert_cmpstr (g_file_peek_path (file), ==, g_file_peek_path (wanted));
}

static void
test_collecting_copies_what_lies_elsewhere (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 9, 9);
  g_autoptr (PienaHistory) history = piena_history_new (map);
  PienaPalette *palette = piena_map_get_nth_palette (map, 0);
  g_autoptr (GFile) home = fixture_file ("game/town.piena", NULL);
  static const char *const files[][2] = { { "house.png", "a/thing.png" },
                                          { "wall.png", "b/thing.png" },
                                          { "oak.png", "game/own/oak.png" } };

  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autoptr (GFile) file = copy_starter (files[i][0], files[i][1]);
      import (history, file);
    }
  piena_palette_get_info (palette)->source = fixture_file ("a/shared.piena-palette", NULL);

  g_autoptr (GFile) gone = fixture_file ("a/gone.png", NULL);
  g_autoptr (PienaImage) image = piena_image_new (gone);
  piena_history_begin (history, "Collect");
  piena_edit_add_background (history, image, "Gone", PIENA_POINT (1, 1));

  /* The second time it finds its own copies. */
  piena_collection_free (piena_collect_files (map, home, NULL, NULL));
  g_autoptr (PienaCollection) collection = piena_collect_files (map, home, NULL, NULL);
  piena_collection_apply (collection, history);
  piena_history_commit (history);

  assert_at (piena_palette_lookup (palette, 0)->image->file, "game/town-art/thing.png");
  assert_at (piena_palette_lookup (palette, 1)->image->file, "game/town-art/thing-2.png");
  assert_at (piena_palette_lookup (palette, 2)->image->file, "game/own/oak.png");
  assert_at (piena_palette_get_info (palette)->source, "game/town-art/shared.piena-palette");
  g_assert_cmpuint (collection->missing->len, ==, 1);

  g_autoptr (GFile) wall = fixture_file ("b/thing.png", NULL);
  g_autoptr (GBytes) original = g_file_load_bytes (wall, NULL, NULL, NULL);
  g_autoptr (GBytes) copy =
      g_file_load_bytes (piena_palette_lookup (palette, 1)->image->file, NULL, NULL, NULL);
  g_assert_true (g_bytes_equal (original, copy));
}

static void
test_collecting_frees_objects_from_templates_elsewhere (void)
{
  tiled_file ("far.tx", "<template><object name='well' width='8' height='8'/></template>");
  g_autoptr (PienaMap) map =
      tiled_read ("m.tmx", TMX_HEAD "<objectgroup><object id='1' template='far.tx'/></objectgroup></map>");
  g_autoptr (PienaHistory) history = piena_history_new (map);

  for (guint elsewhere = 0; elsewhere < 2; elsewhere++)
    {
      g_autoptr (GFile) home = fixture_file (elsewhere ? "game/m.tmx" : "m.tmx", NULL);
      g_autoptr (PienaCollection) collection = piena_collect_files (map, home, NULL, NULL);

      piena_history_begin (history, "Collect");
      g_assert_cmpuint (piena_collection_apply (collection, history), ==, elsewhere);
      piena_history_commit (history);
    }

  g_autofree char *text = tiled_write (map, "m.tmx");
  assert_holds (text, "name='well'");
  assert_lacks (text, "far.tx");
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/import/a-folder-gives-its-pictures-in-order", test_a_folder_gives_its_pictures_in_order);
  g_test_add_func ("/import/a-sheet-can-be-cut-another-way", test_a_sheet_can_be_cut_another_way);
  g_test_add_func ("/import/a-sheet-that-grew-adds-only-its-new-column",
                   test_a_sheet_that_grew_adds_only_its_new_column);
  g_test_add_func ("/import/reading-can-be-cancelled", test_reading_can_be_cancelled);
  g_test_add_func ("/import/collecting-copies-what-lies-elsewhere",
                   test_collecting_copies_what_lies_elsewhere);
  g_test_add_func ("/import/collecting-frees-objects-from-templates-elsewhere",
                   test_collecting_frees_objects_from_templates_elsewhere);
  return g_test_run ();
}
