#include "document/starter.h"
#include "edit/palette/art-references.h"
#include "edit/palette/palettes.h"
#include "support/bytes.h"
#include "support/documents.h"
#include "support/fixtures.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

static void
assert_file_has (const char *name, const char *part)
{
  g_autoptr (GFile) file = fixture_file (name, NULL);
  g_autofree char *text = fixture_read (file);

  assert_contains (text, part);
}

static guint
count_files (const char *name)
{
  g_autoptr (GFile) folder = fixture_file (name, NULL);
  g_autoptr (GDir) dir = g_dir_open (g_file_peek_path (folder), 0, NULL);
  guint count = 0;

  while (g_dir_read_name (dir))
    count++;
  return count;
}

static void
test_modified_follows_the_saved_state (void)
{
  g_autoptr (GFile) file = fixture_copy_version_1 ("everything.piena");
  PienaDocument *document = fixture_open (file);
  g_autoptr (GAsyncResult) first = NULL, second = NULL;

  g_assert_cmpstr (piena_document_get_title (document), ==, "everything.piena");
  g_assert_false (piena_document_is_modified (document));
  fixture_rename_layer (document, "Saved");
  piena_document_save_async (document, NULL, 0, NULL, fixture_take_result, &first);
  fixture_rename_layer (document, "Meanwhile");
  fixture_wait_until (first);
  g_assert_true (piena_document_save_finish (document, first, NULL));
  assert_file_has ("maps/everything.piena", "Saved");
  g_assert_true (piena_document_is_modified (document));
  piena_history_undo (piena_document_get_history (document));
  g_assert_false (piena_document_is_modified (document));

  /* A second save waits for the first, and does not take it for an outside change. */
  piena_document_save_async (document, NULL, 0, NULL, fixture_take_result, &second);
  fixture_rename_layer (document, "Last");
  g_assert_true (fixture_save (document, NULL, 0, NULL));
  assert_file_has ("maps/everything.piena", "Last");
  fixture_wait_until (second);
  g_clear_object (&first);
  g_clear_object (&second);
  fixture_close (document);
}

static void
test_a_shared_palette_is_written_only_when_edited (void)
{
  g_autoptr (GFile) file = fixture_copy_version_1 ("everything.piena"),
                    palette = fixture_copy_version_1 ("everything.piena-palette");
  PienaDocument *document = fixture_open (file);
  PienaHistory *history = piena_document_get_history (document);

  /* Writing it would fail. */
  g_chmod (g_file_peek_path (palette), 0444);
  fixture_rename_element (document, "Undone");
  piena_history_undo (history);
  fixture_rename_layer (document, "Edited");
  g_assert_true (fixture_save (document, NULL, 0, NULL));

  g_chmod (g_file_peek_path (palette), 0644);
  fixture_rename_element (document, "Lawn");
  g_assert_true (fixture_save (document, NULL, 0, NULL));
  assert_file_has ("maps/everything.piena-palette", "{\"id\": 0, \"name\": \"Lawn\"");
  piena_history_undo (history);
  g_assert_true (fixture_save (document, NULL, 0, NULL));
  assert_file_has ("maps/everything.piena-palette", "{\"id\": 0, \"name\": \"Grass\"");

  g_autoptr (GFile) moved = fixture_file ("art/inside.piena-palette", NULL);
  piena_history_begin (history, "Move");
  piena_edit_set_palette_source (history, piena_map_find_palette (piena_document_get_map (document), "bc"),
                                 moved);
  piena_history_commit (history);
  g_assert_true (fixture_save (document, NULL, 0, NULL));
  assert_file_has ("art/inside.piena-palette", "embedded_images");
  fixture_close (document);
}

static void
test_an_unreadable_palette_is_never_written (void)
{
  g_autoptr (GFile) file = fixture_copy_version_1 ("everything.piena");
  g_object_unref (fixture_file ("maps/everything.piena-palette", "{\n<<<<<<< HEAD\n"));

  PienaDocument *document = fixture_open (file);
  PienaHistory *history = piena_document_get_history (document);

  assert_contains (piena_document_get_warnings (document)->pdata[0],
                   "everything.piena-palette:2: This line is a conflict");
  piena_history_begin (history, "Rename");
  piena_edit_rename_palette (history, piena_map_find_palette (piena_document_get_map (document), "a"),
                             "Edited");
  piena_history_commit (history);
  g_assert_true (fixture_save (document, NULL, PIENA_SAVE_OVERWRITE, NULL));
  assert_file_has ("maps/everything.piena-palette", "<<<<<<<");
  assert_file_has ("maps/everything.piena", "a0*12");
  fixture_close (document);
}

static void
test_outside_changes_are_not_overwritten_unasked (void)
{
  static const char *const names[] = { "maps/everything.piena", "maps/everything.piena-palette" };
  g_autoptr (GFile) file = fixture_copy_version_1 ("everything.piena");
  PienaDocument *document = fixture_open (file);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (GError) error = NULL;

      fixture_rename_element (document, names[i]);
      g_object_unref (fixture_file (names[i], "theirs"));
      g_assert_false (fixture_save (document, NULL, 0, &error));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG);
      assert_contains (error->message, names[i]);
      assert_file_has (names[i], "theirs");
      g_assert_true (fixture_save (document, NULL, PIENA_SAVE_OVERWRITE, NULL));
      assert_file_has (names[i], "\"format\"");
    }
  fixture_close (document);
}

static void
assert_saving_fails (PienaDocument *document, const char *cause)
{
  g_autoptr (GError) error = NULL;

  g_assert_false (fixture_save (document, NULL, 0, &error));
  assert_contains (error->message, "everything.piena");
  assert_contains (error->message, cause);
  g_assert_true (piena_document_is_modified (document));
}

static void
test_a_failed_save_leaves_all_as_it_was (void)
{
  g_autoptr (GFile) file = fixture_copy_version_1 ("everything.piena"),
                    palette = fixture_copy_version_1 ("everything.piena-palette");
  g_autoptr (GFile) folder = g_file_get_parent (file), away = fixture_file ("away", NULL);
  g_autofree char *old_map = fixture_read (file), *old_palette = fixture_read (palette);
  PienaDocument *document = fixture_open (file);
  struct rlimit limit;

  fixture_rename_element (document, "Lawn");

  /* The disk is full after the palette, in the middle of the map. */
  signal (SIGXFSZ, SIG_IGN);
  getrlimit (RLIMIT_FSIZE, &limit);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ strlen (old_map) - 100, limit.rlim_max });
  assert_saving_fails (document, "File too large");
  setrlimit (RLIMIT_FSIZE, &limit);

  g_chmod (g_file_peek_path (file), 0444);
  assert_saving_fails (document, "read-only");
  g_chmod (g_file_peek_path (file), 0644);

  g_rename (g_file_peek_path (folder), g_file_peek_path (away));
  assert_saving_fails (document, "folder does not exist");
  g_rename (g_file_peek_path (away), g_file_peek_path (folder));

  g_autofree char *map_text = fixture_read (file), *palette_text = fixture_read (palette);
  g_assert_cmpstr (map_text, ==, old_map);
  g_assert_cmpstr (palette_text, ==, old_palette);
  g_assert_cmpuint (count_files ("maps"), ==, 3);
  g_assert_true (fixture_save (document, NULL, 0, NULL));
  assert_file_has ("maps/everything.piena-palette", "Lawn");
  fixture_close (document);
}

static void
test_links_and_modes_are_kept (void)
{
  g_autoptr (GFile) file = fixture_copy_version_1 ("everything.piena"),
                    link = fixture_copy_version_1 ("link.piena");
  GStatBuf status;

  g_assert_true (g_file_make_symbolic_link (link, "everything.piena", NULL, NULL));
  g_chmod (g_file_peek_path (file), 0662);

  PienaDocument *document = fixture_open (link);
  fixture_rename_layer (document, "Through");
  g_assert_true (fixture_save (document, NULL, 0, NULL));
  assert_file_has ("maps/everything.piena", "Through");
  g_assert_true (g_file_test (g_file_peek_path (link), G_FILE_TEST_IS_SYMLINK));
  g_stat (g_file_peek_path (file), &status);
  g_assert_cmphex (status.st_mode & 0777, ==, 0662);
  fixture_close (document);
}

static PienaDocument *
new_with_starter_art (void)
{
  PienaGrid grid = piena_grid_make (64, 32, PIENA_SHAPE_DIAMOND, 4, 4);
  g_autoptr (PienaMap) map = piena_map_new_ready (&grid, TRUE, NULL);

  return piena_document_new (map);
}

static void
test_starter_art_is_copied_beside_the_map (void)
{
  g_autoptr (GFile) file = fixture_file ("game/one.piena", NULL),
                    second = fixture_file ("game/two.piena", NULL);
  g_autoptr (GFile) starter = piena_starter_dup_file (NULL);
  PienaDocument *document = new_with_starter_art (), *other = new_with_starter_art ();

  g_object_unref (fixture_file ("game/starter-art/oak.png", "my own"));
  fixture_rename_layer (document, "Edited");
  g_assert_true (fixture_save (document, file, 0, NULL));
  g_assert_true (fixture_save (other, second, 0, NULL));
  assert_file_has ("game/starter-art/oak.png", "my own");
  assert_file_has ("game/one.piena", "\"source\": \"starter-art-2/starter.piena-palette\"");
  assert_file_has ("game/two.piena", "\"source\": \"starter-art-2/starter.piena-palette\"");
  g_assert_false (piena_document_is_modified (document));
  g_assert_cmpuint (piena_history_count (piena_document_get_history (document)), ==, 1);

  g_autoptr (GPtrArray) used = piena_map_list_files (piena_document_get_map (document));
  for (guint i = 0; i < used->len; i++)
    g_assert_true (!g_file_has_prefix (used->pdata[i], starter)
                   && g_file_query_exists (used->pdata[i], NULL));
  fixture_close (document);
  fixture_close (other);
}

static void
test_edits_of_starter_art_go_to_a_copy_of_their_own (void)
{
  g_autoptr (GFile) file = fixture_file ("game/one.piena", NULL),
                    second = fixture_file ("game/two.piena", NULL);
  g_autoptr (GFile) stock = piena_starter_dup_file ("starter.piena-palette");
  g_autofree char *before = fixture_read (stock);
  PienaDocument *plain = new_with_starter_art (), *edited = new_with_starter_art ();

  g_assert_true (fixture_save (plain, file, 0, NULL));
  fixture_rename_element (edited, "Lawn");
  g_assert_true (fixture_save (edited, second, 0, NULL));
  assert_file_has ("game/starter-art/starter.piena-palette", before);
  assert_file_has ("game/starter-art-2/starter.piena-palette", "\"Lawn\", \"image\": \"ground.png\"");

  /* Undo brings back an element that names the installed picture. */
  piena_history_undo (piena_document_get_history (edited));
  g_assert_true (fixture_save (edited, NULL, 0, NULL));
  assert_file_has ("game/starter-art-2/starter.piena-palette", before);
  g_assert_cmpuint (count_files ("game"), ==, 4);

  g_autofree char *after = fixture_read (stock);
  g_assert_cmpstr (after, ==, before);
  fixture_close (plain);
  fixture_close (edited);
}

static void
test_a_copy_of_starter_art_in_format_version_1_is_shared (void)
{
  g_autoptr (GFile) file = fixture_file ("game/one.piena", NULL),
                    stock = piena_starter_dup_file ("starter.piena-palette");
  g_autofree char *text = fixture_read (stock);
  g_autoptr (GString) old = g_string_new (text);
  PienaDocument *document = new_with_starter_art ();

  g_assert_cmpuint (g_string_replace (old, "\"version\": 2", "\"version\": 1", 1), ==, 1);
  g_object_unref (fixture_file ("game/starter-art/starter.piena-palette", old->str));
  g_assert_true (fixture_save (document, file, 0, NULL));
  assert_file_has ("game/one.piena", "\"source\": \"starter-art/starter.piena-palette\"");
  assert_file_has ("game/starter-art/starter.piena-palette", old->str);
  fixture_close (document);
}

GResource *far_get_resource (void);

/* GIO's resources are a location that is not a local file, and that cannot be written. */
static void
test_any_readable_location_opens (void)
{
  g_assert_nonnull (far_get_resource ());

  g_autoptr (GFile) file = g_file_new_for_uri ("resource:///far/everything.piena"),
                    near = fixture_file ("near.piena", NULL);
  PienaDocument *document = fixture_open (file);
  PienaElement *grass =
      piena_palette_lookup (piena_map_get_nth_palette (piena_document_get_map (document), 0), 0);
  g_autoptr (cairo_surface_t) picture =
      piena_art_dup_surface (piena_document_get_art (document), grass->image, NULL);

  g_assert_cmpint (cairo_image_surface_get_width (picture), ==, 128);
  fixture_rename_layer (document, "Edited");
  assert_saving_fails (document, "cannot be written");
  g_assert_true (fixture_save (document, near, 0, NULL));
  assert_file_has ("near.piena", "Edited");
  fixture_close (document);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/saving/modified-follows-the-saved-state", test_modified_follows_the_saved_state);
  g_test_add_func ("/saving/a-shared-palette-is-written-only-when-edited",
                   test_a_shared_palette_is_written_only_when_edited);
  g_test_add_func ("/saving/an-unreadable-palette-is-never-written",
                   test_an_unreadable_palette_is_never_written);
  g_test_add_func ("/saving/outside-changes-are-not-overwritten-unasked",
                   test_outside_changes_are_not_overwritten_unasked);
  g_test_add_func ("/saving/a-failed-save-leaves-all-as-it-was", test_a_failed_save_leaves_all_as_it_was);
  g_test_add_func ("/saving/links-and-modes-are-kept", test_links_and_modes_are_kept);
  g_test_add_func ("/saving/starter-art-is-copied-beside-the-map", test_starter_art_is_copied_beside_the_map);
  g_test_add_func ("/saving/edits-of-starter-art-go-to-a-copy-of-their-own",
                   test_edits_of_starter_art_go_to_a_copy_of_their_own);
  g_test_add_func ("/saving/a-copy-of-starter-art-in-format-version-1-is-shared",
                   test_a_copy_of_starter_art_in_format_version_1_is_shared);
  g_test_add_func ("/saving/any-readable-location-opens", test_any_readable_location_opens);
  return g_test_run ();
}
