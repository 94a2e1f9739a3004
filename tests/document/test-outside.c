/* Files that are touched, rewritten or reached through links while their map is open. */
#include "edit/history/edit.h"
#include "support/bytes.h"
#include "support/documents.h"
#include "support/fixtures.h"
#include "support/tiled-files.h"

#include <glib/gstdio.h>
#include <utime.h>

typedef struct
{
  guint n_signals;
  PienaOutside last;
} Reports;

static void
on_outside (PienaDocument *document, PienaOutside what, const char *detail, Reports *reports)
{
  reports->n_signals++;
  reports->last = what;
}

static PienaDocument *
open_guarded (GFile *file, Reports *reports)
{
  PienaDocument *document = fixture_open (file);

  g_signal_connect (document, "changed-outside", G_CALLBACK (on_outside), reports);
  piena_document_guard (document);
  return document;
}

static void
replace_text (GFile *file, const char *old, const char *new)
{
  g_autofree char *text = fixture_read (file);
  g_autoptr (GString) changed = g_string_new (text);

  g_assert_cmpuint (g_string_replace (changed, old, new, 1), ==, 1);
  g_assert_true (g_file_set_contents (g_file_peek_path (file), changed->str, -1, NULL));
}

static void
touch (GFile *file)
{
  g_assert_cmpint (g_utime (g_file_peek_path (file), &(struct utimbuf){ 1000, 1000 }), ==, 0);
}

static gboolean
reload (PienaDocument *document, void (*meanwhile) (PienaDocument *, const char *), GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;

  piena_document_reload_async (document, NULL, fixture_take_result, &result);
  if (meanwhile)
    meanwhile (document, "Meanwhile");
  fixture_wait_until (result);
  return piena_document_reload_finish (document, result, error);
}

static PienaPalette *
get_palette (PienaDocument *document)
{
  return piena_map_get_nth_palette (piena_document_get_map (document), 0);
}

static const char *
get_layer_name (PienaDocument *document)
{
  return piena_layer_get_info (piena_map_get_layer (piena_document_get_map (document), 1))->name;
}

static void
test_touching_changes_nothing (void)
{
  g_autoptr (GFile) file = fixture_copy_version_1 ("everything.piena"),
                    palette = fixture_copy_version_1 ("everything.piena-palette");
  Reports reports = { 0 };
  PienaDocument *document = open_guarded (file, &reports);

  /* The change of the palette shows when the map's file has been looked at. */
  touch (file);
  replace_text (palette, "0, \"name\": \"Grass\"", "0, \"name\": \"Lawn\"");
  fixture_wait_until (g_str_equal (fixture_get_element_name (document), "Lawn"));
  g_assert_cmpuint (reports.n_signals, ==, 0);

  fixture_rename_element (document, "Meadow");
  touch (palette);
  g_assert_true (fixture_save (document, NULL, 0, NULL));
  fixture_close (document);
}

static void
test_a_reload_is_one_step_of_the_same_history (void)
{
  static const char *const names[] = { "maps/m.piena", "maps/m.tmx", "maps/m.tmj" };
  g_autoptr (GFile) original = fixture_copy_version_1 ("everything.piena");

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (GFile) file = fixture_file (names[i], NULL);
      g_autoptr (GError) error = NULL;
      Reports reports = { 0 };
      PienaDocument *document = open_guarded (original, &reports);
      PienaHistory *history = piena_document_get_history (document);

      fixture_rename_layer (document, "Ours");
      g_assert_true (fixture_save (document, file, PIENA_SAVE_LOSSY, NULL));

      g_autofree char *before = fixture_print_map (piena_document_get_map (document), file);
      replace_text (file, "Ours", "Theirs");
      fixture_wait_until (reports.last == PIENA_OUTSIDE_MAP);
      g_assert_true (reload (document, NULL, NULL));
      g_assert_cmpstr (get_layer_name (document), ==, "Theirs");
      g_assert_cmpuint (piena_history_count (history), ==, 2);
      g_assert_false (piena_document_is_modified (document));
      fixture_wait_until (reports.last == PIENA_OUTSIDE_NONE);

      piena_history_undo (history);
      g_autofree char *after = fixture_print_map (piena_document_get_map (document), file);
      g_assert_cmpstr (after, ==, before);
      g_assert_true (piena_document_is_modified (document));
      g_assert_true (fixture_save (document, NULL, PIENA_SAVE_LOSSY, NULL));

      g_assert_false (reload (document, fixture_rename_layer, &error));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_BUSY);
      g_assert_cmpstr (get_layer_name (document), ==, "Meanwhile");
      fixture_close (document);
    }
}

static void
test_reverting_an_edited_palette_can_be_undone (void)
{
  g_autoptr (GFile) file = fixture_copy_version_1 ("everything.piena"),
                    palette = fixture_copy_version_1 ("everything.piena-palette");
  PienaDocument *document = fixture_open (file);

  /* Writing it would fail. */
  g_chmod (g_file_peek_path (palette), 0444);
  fixture_rename_element (document, "Lawn");
  g_assert_true (reload (document, NULL, NULL));
  g_assert_cmpstr (fixture_get_element_name (document), ==, "Grass");
  g_assert_true (fixture_save (document, NULL, 0, NULL));

  /* A reload that changes nothing leaves no step. */
  g_assert_true (reload (document, NULL, NULL));
  g_assert_true (fixture_save (document, NULL, 0, NULL));
  g_chmod (g_file_peek_path (palette), 0644);
  piena_history_undo (piena_document_get_history (document));
  g_assert_true (fixture_save (document, NULL, 0, NULL));

  g_autofree char *text = fixture_read (palette);
  assert_contains (text, "Lawn");
  fixture_close (document);
}

static void
test_the_target_of_a_link_is_read_and_watched (void)
{
  g_autoptr (GFile) file = fixture_copy_version_1 ("everything.piena"),
                    link = fixture_file ("desk/m.piena", NULL);
  Reports reports = { 0 };

  g_assert_true (g_file_make_symbolic_link (link, "../maps/everything.piena", NULL, NULL));

  PienaDocument *document = open_guarded (link, &reports);
  g_autoptr (GFile) palette = fixture_copy_version_1 ("everything.piena-palette");
  g_assert_cmpstr (fixture_get_element_name (document), ==, "Grass");
  fixture_rename_layer (document, "Ours");
  g_assert_true (fixture_save (document, NULL, 0, NULL));

  /* Once this has been seen, only a watch on the map's target can lead to another look. */
  replace_text (palette, "0, \"name\": \"Grass\"", "0, \"name\": \"Lawn\"");
  fixture_wait_until (g_str_equal (fixture_get_element_name (document), "Lawn"));
  replace_text (file, "\"source\": \"everything.piena-palette\"",
                "\"source\": \"./everything.piena-palette\"");
  fixture_wait_until (reports.last == PIENA_OUTSIDE_MAP);
  fixture_close (document);
}

/* One step, which changes element 0 and adds a terrain set. */
static void
edit_palette (PienaDocument *document, gboolean anchor, guint set_id)
{
  PienaHistory *history = piena_document_get_history (document);
  PienaElement *element = piena_element_copy (piena_palette_lookup (get_palette (document), 0));
  PienaPaletteInfo *info = piena_palette_info_copy (piena_palette_get_info (get_palette (document)));
  PienaTerrainSet set = { .id = set_id, .name = g_strdup ("Set"), .terrains = piena_terrains_new () };

  if (anchor)
    {
      element->has_anchor = TRUE;
      element->anchor = PIENA_POINT (7, 9);
    }
  else
    element->footprint = PIENA_CELL (2, 3);
  g_array_append_val (info->terrain_sets, set);
  piena_history_begin (history, "Edit");
  piena_edit_set_element (history, get_palette (document), element);
  piena_edit_set_palette_info (history, get_palette (document), info);
  piena_history_commit (history);
}

static gboolean
has_set (PienaPalette *palette, guint id)
{
  const GArray *sets = piena_palette_get_info (palette)->terrain_sets;

  for (guint i = 0; i < sets->len; i++)
    if (g_array_index (sets, PienaTerrainSet, i).id == id)
      return TRUE;
  return FALSE;
}

static void
test_undo_keeps_what_another_map_did_to_the_palette (void)
{
  g_autoptr (GFile) file = fixture_copy_version_1 ("everything.piena");
  g_autofree char *text = fixture_read (file);
  g_autoptr (GFile) second = fixture_file ("maps/second.piena", text);
  Reports reports = { 0 };
  PienaDocument *a = open_guarded (file, &reports), *b = open_guarded (second, &reports);

  fixture_rename_element (a, "Lawn");
  edit_palette (a, TRUE, 50);
  g_assert_true (fixture_save (a, NULL, 0, NULL));
  fixture_wait_until (has_set (get_palette (b), 50));
  edit_palette (b, FALSE, 60);
  g_assert_true (fixture_save (b, NULL, 0, NULL));
  fixture_wait_until (has_set (get_palette (a), 60));

  static const guint positions[] = { 1, 0, 2 };
  for (guint i = 0; i < G_N_ELEMENTS (positions); i++)
    {
      piena_history_go_to (piena_document_get_history (a), positions[i]);
      g_assert_true (fixture_save (a, NULL, 0, NULL));

      g_autoptr (PienaMap) saved = piena_load_map (&(PienaIo){ .file = second }, NULL, NULL);
      PienaPalette *palette = piena_map_get_nth_palette (saved, 0);
      const PienaElement *element = piena_palette_lookup (palette, 0);

      g_assert_cmpint (element->footprint.na, ==, 3);
      g_assert_true (has_set (palette, 60));
      g_assert_cmpstr (element->name, ==, positions[i] ? "Lawn" : "Grass");
      g_assert_cmpint (element->has_anchor && element->anchor.x == 7, ==, positions[i] == 2);
      g_assert_cmpint (has_set (palette, 50), ==, positions[i] == 2);
    }
  fixture_close (a);
  fixture_close (b);
}

/* A sheet of two rows. */
static void
write_sheet (int columns)
{
  g_autofree char *text =
      g_strdup_printf ("<tileset name='s' tilewidth='64' tileheight='32' columns='%d' tilecount='%d'>"
                       "<image source='sheet.png' width='%d' height='64'/></tileset>",
                       columns, 2 * columns, 64 * columns);

  tiled_picture ("sheet.png", 64 * columns, 64);
  tiled_file ("s.tsx", text);
}

static void
test_cells_keep_their_pictures_when_an_open_sheet_is_renumbered (void)
{
  write_sheet (4);
  tiled_file ("m.tmx", TMX_HEAD "<tileset firstgid='1' source='s.tsx'/>" TMX_LAYER ("6,0,0,0") "</map>");

  g_autoptr (GFile) tiled = fixture_file ("m.tmx", NULL), own = fixture_file ("m.piena", NULL);
  Reports reports = { 0 };
  PienaDocument *document = open_guarded (tiled, &reports);
  PienaMap *map = piena_document_get_map (document);

  g_assert_true (fixture_save (document, own, 0, NULL));
  write_sheet (5);
  fixture_wait_until (reports.last == PIENA_OUTSIDE_PALETTE);
  for (guint id = 6; id >= 5; id--)
    {
      const PienaElement *element = piena_map_get_element (map, tiled_cell (map, 0, 0, 0));

      g_assert_cmpuint (element->id, ==, id);
      g_assert_cmpint (element->rect.x, ==, 64);
      g_assert_cmpint (element->rect.y, ==, 32);
      piena_history_undo (piena_document_get_history (document));
    }
  fixture_close (document);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/outside/touching-changes-nothing", test_touching_changes_nothing);
  g_test_add_func ("/outside/a-reload-is-one-step-of-the-same-history",
                   test_a_reload_is_one_step_of_the_same_history);
  g_test_add_func ("/outside/reverting-an-edited-palette-can-be-undone",
                   test_reverting_an_edited_palette_can_be_undone);
  g_test_add_func ("/outside/the-target-of-a-link-is-read-and-watched",
                   test_the_target_of_a_link_is_read_and_watched);
  g_test_add_func ("/outside/undo-keeps-what-another-map-did-to-the-palette",
                   test_undo_keeps_what_another_map_did_to_the_palette);
  g_test_add_func ("/outside/cells-keep-their-pictures-when-an-open-sheet-is-renumbered",
                   test_cells_keep_their_pictures_when_an_open_sheet_is_renumbered);
  return g_test_run ();
}
