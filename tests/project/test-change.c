/* How a change across a project is applied and undone, whatever it changes. */
#include "edit/map/extent.h"
#include "edit/objects/references.h"
#include "project/change/definition-changes.h"
#include "project/change/map-changes.h"
#include "support/changes.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

static const char tiled_map[] =
    "<?xml version='1.0' encoding='UTF-8'?>\r\n"
    "<!-- by hand -->\r\n"
    "<map version='1.10' orientation='isometric' width='4' height='4' tilewidth='64' tileheight='32' "
    "nextlayerid='2' nextobjectid='3'>\r\n"
    "\t<objectgroup id='1'   name='Things'>\r\n"
    "\t\t<object id='1' type='Chest' x='32.0' y='32.0'><point/></object>\r\n"
    "\t\t<object id='2' type='teleport' x='64' y='64' width='32' height='32'><properties>"
    "<property name='map' type='file' value='town.piena'/><property name='target' "
    "value='gate'/></properties></object>\r\n"
    "\t</objectgroup>\r\n"
    "</map>\r\n";

static PienaProject *
project_new (void)
{
  fixture_put (
      "art.piena-palette",
      "{'format': 'piena-palette', 'version': 2, 'elements': [{'id': 0, 'name': 'box', 'class': 'Chest'}]}");
  fixture_put_map ("town.piena",
                   "{'id': 1, 'class': 'Chest', 'at': [1, 1]}, {'id': 2, 'name': 'gate', 'at': [2, 2]}");
  fixture_put_map ("cave.piena", "{'id': 1, 'class': 'Chest', 'at': [1, 1], 'properties': {'drop': {'type': "
                                 "'cell', 'value': [3, 4], 'map': 'town.piena'}}},"
                                 "{'id': 2, 'class': 'teleport', 'at': [2, 2], 'properties': {'map': "
                                 "{'type': 'file', 'value': 'town.piena'}, 'target': 'gate'}}");
  fixture_put_map ("empty.piena", "");
  fixture_put ("old.tmx", tiled_map);
  return fixture_put_project ("'classes': [{'name': 'Chest', 'fields': [{'name': 'home', 'type': 'file', "
                              "'default': 'town.piena'}]}]");
}

static PienaProjectChange *
rename_chest (PienaProject *project)
{
  PienaProjectChange *change = piena_project_change_new (project, "Rename");

  g_assert_true (piena_project_change_rename_class (change, "Chest", "Crate", NULL));
  return change;
}

static const char *
get_class (PienaDocument *document)
{
  return piena_map_get_object (piena_document_get_map (document), 1)->class_name;
}

static void
assert_tiled_map_but (const char *old, const char *new)
{
  g_autoptr (GString) expected = g_string_new (tiled_map);

  g_string_replace (expected, old, new, 0);
  assert_holds ("old.tmx", expected->str);
}

static void
test_closed_files (void)
{
  g_autoptr (PienaProject) project = project_new ();
  g_autofree char *before = fixture_dump ();
  g_autoptr (PienaProjectChange) change = rename_chest (project);
  g_autoptr (PienaChangePlan) plan = piena_change_plan_new (change);
  g_autoptr (GString) shown = g_string_new (NULL);

  g_assert_true (piena_change_plan_run (plan, NULL, NULL));
  for (guint i = 0; i < piena_change_plan_get_files (plan)->len; i++)
    g_string_append_printf (shown, "%s ",
                            g_array_index (piena_change_plan_get_files (plan), PienaTouchedFile, i).path);
  g_assert_cmpstr (shown->str, ==, "game.piena-project cave.piena old.tmx town.piena art.piena-palette ");
  g_assert_true (piena_change_plan_needs_review (plan, NULL));
  assert_dump (before);

  g_assert_true (fixture_apply (rename_chest (project), NULL));
  assert_holds ("town.piena", "'Crate'");
  assert_holds ("art.piena-palette", "'Crate'");
  assert_tiled_map_but ("Chest", "Crate");
  g_assert_nonnull (piena_definitions_find_class (piena_project_get_definitions (project), "Crate"));

  g_autofree char *after = fixture_dump ();
  g_assert_true (fixture_reverse (project, FALSE, NULL));
  assert_dump (before);
  g_assert_null (piena_definitions_find_class (piena_project_get_definitions (project), "Crate"));
  g_assert_true (fixture_reverse (project, TRUE, NULL));
  assert_dump (after);
}

static void
test_open_maps (void)
{
  g_autoptr (PienaProject) project = project_new ();
  g_autofree char *before = fixture_dump ();
  PienaDocument *town = fixture_open_tab ("town.piena"), *cave = fixture_open_tab ("cave.piena");

  fixture_rename_layer (cave, "Unsaved");
  for (int round = 0; round < 2; round++)
    {
      g_assert_true (round ? fixture_reverse (project, TRUE, NULL)
                           : fixture_apply (rename_chest (project), NULL));
      g_assert_cmpstr (get_class (town), ==, "Crate");
      g_assert_cmpstr (get_class (cave), ==, "Crate");
      g_assert_false (piena_document_is_modified (town));
      g_assert_true (piena_document_is_modified (cave));
      assert_holds ("cave.piena", "'Crate'");
      assert_lacks ("cave.piena", "Unsaved");

      g_assert_true (fixture_reverse (project, FALSE, NULL));
      assert_dump (before);
      g_assert_cmpstr (get_class (cave), ==, "Chest");
      g_assert_false (piena_document_is_modified (town));
    }
  piena_history_undo (piena_document_get_history (cave));
  g_assert_false (piena_document_is_modified (cave));
  g_assert_true (fixture_save (town, NULL, 0, NULL));
  assert_holds ("art.piena-palette", "'Chest'");
  fixture_close (town);
  fixture_close (cave);
}

static void
test_unsaved_palette (void)
{
  g_autoptr (PienaProject) project = project_new ();
  PienaDocument *town = fixture_open_tab ("town.piena"), *cave = fixture_open_tab ("cave.piena");

  fixture_rename_element (cave, "Unsaved");
  g_assert_true (fixture_apply (rename_chest (project), NULL));
  assert_holds ("art.piena-palette", "'Crate'");
  assert_lacks ("art.piena-palette", "Unsaved");
  g_assert_cmpstr (fixture_get_element_name (town), ==, "Unsaved");
  g_assert_true (fixture_save (cave, NULL, 0, NULL));
  assert_holds ("art.piena-palette", "'Crate'");
  assert_holds ("art.piena-palette", "Unsaved");
  fixture_close (town);
  fixture_close (cave);
}

static void
test_read_only_file (void)
{
  g_autoptr (PienaProject) project = project_new ();
  g_autofree char *before = fixture_dump ();
  g_autoptr (GFile) file = fixture_path ("art.piena-palette");
  PienaDocument *town = fixture_open_tab ("town.piena");
  g_autoptr (GError) error = NULL;

  g_chmod (g_file_peek_path (file), 0444);
  g_assert_false (fixture_apply (rename_chest (project), &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED);
  assert_dump (before);
  g_assert_cmpuint (piena_history_count (piena_document_get_history (town)), ==, 0);
  fixture_close (town);
}

/* A limit on the size of this process's files stands for a full disk. */
static void
test_full_disk (void)
{
  g_autoptr (PienaProject) project = project_new ();
  g_autofree char *before = fixture_dump ();
  g_autoptr (GFile) file = fixture_path ("new/folder/large.bin");
  g_autoptr (GBytes) bytes = g_bytes_new_take (g_malloc0 (1 << 20), 1 << 20);
  PienaProjectChange *change = rename_chest (project);
  struct rlimit limit;

  piena_project_change_set_bytes (change, file, bytes);
  signal (SIGXFSZ, SIG_IGN);
  getrlimit (RLIMIT_FSIZE, &limit);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 1 << 16, limit.rlim_max });

  gboolean is_applied = fixture_apply (change, NULL);
  setrlimit (RLIMIT_FSIZE, &limit);
  g_assert_false (is_applied);
  assert_dump (before);
}

static void
test_changed_meanwhile (void)
{
  g_autoptr (PienaProject) project = project_new ();
  PienaDocument *town = fixture_open_tab ("town.piena");

  for (int round = 0; round < 2; round++)
    {
      g_autoptr (PienaProjectChange) change = rename_chest (project);
      g_autoptr (PienaChangePlan) plan = piena_change_plan_new (change);
      g_autoptr (GError) error = NULL;

      g_assert_true (piena_change_plan_run (plan, NULL, NULL) && piena_change_plan_stage (plan, NULL, NULL));
      if (round)
        fixture_rename_layer (town, "Later");
      else
        fixture_put_map ("cave.piena", "");
      g_assert_false (piena_undo_stack_apply (piena_project_get_undo_stack (project), plan, &error));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG);
      assert_lacks ("game.piena-project", "Crate");
      assert_lacks ("town.piena", "Crate");
      g_assert_cmpstr (get_class (town), ==, "Chest");
    }
  fixture_close (town);
}

/* The place of the last file is taken when the others have been replaced already. */
static void
test_late_failure (void)
{
  g_autoptr (PienaProject) project = project_new ();
  g_autoptr (GFile) from = fixture_path ("town.piena"), to = fixture_path ("city.piena");
  g_autoptr (PienaProjectChange) change = rename_chest (project);

  g_assert_true (piena_project_change_move_map (change, from, to, NULL));
  fixture_put ("city.piena", "theirs");

  g_autofree char *before = fixture_dump ();
  g_autoptr (PienaChangePlan) plan = piena_change_plan_new (change);
  g_file_delete (to, NULL, NULL);
  g_assert_true (piena_change_plan_run (plan, NULL, NULL) && piena_change_plan_stage (plan, NULL, NULL));
  fixture_put ("city.piena", "theirs");
  g_assert_false (piena_undo_stack_apply (piena_project_get_undo_stack (project), plan, NULL));
  assert_dump (before);
}

static void
test_unreadable_map (void)
{
  g_autoptr (PienaProject) project = project_new ();
  g_autoptr (PienaProjectChange) change = rename_chest (project);
  g_autoptr (PienaChangePlan) plan = piena_change_plan_new (change);

  fixture_put ("broken.piena", "{'format': 'piena-map', ");
  g_assert_true (piena_change_plan_run (plan, NULL, NULL));
  g_assert_cmpuint (piena_change_plan_get_warnings (plan)->len, ==, 1);
  g_assert_nonnull (strstr (piena_change_plan_get_warnings (plan)->pdata[0], "broken.piena"));
}

static void
test_undo_is_refused (void)
{
  g_autoptr (PienaProject) project = project_new ();
  PienaDocument *town = fixture_open_tab ("town.piena");
  g_autoptr (GError) edited = NULL, changed = NULL;

  g_assert_true (fixture_apply (rename_chest (project), NULL));
  fixture_rename_layer (town, "Later");
  g_assert_false (fixture_reverse (project, FALSE, &edited));
  g_assert_nonnull (strstr (edited->message, "town.piena"));
  piena_history_undo (piena_document_get_history (town));

  fixture_put_map ("cave.piena", "");

  g_autofree char *before = fixture_dump ();
  g_assert_false (fixture_reverse (project, FALSE, &changed));
  g_assert_nonnull (strstr (changed->message, "cave.piena"));
  assert_dump (before);
  g_assert_cmpstr (get_class (town), ==, "Crate");
  fixture_close (town);
}

static void
test_undo_after_saving_and_opening (void)
{
  g_autoptr (PienaProject) project = project_new ();
  PienaDocument *town = fixture_open_tab ("town.piena");

  fixture_rename_layer (town, "Saved later");
  g_assert_true (fixture_apply (rename_chest (project), NULL));
  g_assert_true (fixture_save (town, NULL, 0, NULL));

  PienaDocument *cave = fixture_open_tab ("cave.piena");
  for (int redo = 0; redo < 2; redo++)
    {
      g_assert_true (fixture_reverse (project, redo, NULL));
      assert_holds ("town.piena", "Saved later");
      assert_holds ("town.piena", redo ? "Crate" : "Chest");
      g_assert_cmpstr (get_class (cave), ==, redo ? "Crate" : "Chest");
      g_assert_false (piena_document_is_modified (town) || piena_document_is_modified (cave));
    }
  g_assert_true (fixture_save (cave, NULL, 0, NULL));
  fixture_close (town);
  fixture_close (cave);
}

static void
add_class (PienaProject *project, const char *name, const char *key)
{
  PienaProjectChange *change = piena_project_change_new (project, name);
  g_autoptr (PienaDefinitions) definitions = piena_definitions_copy (piena_project_get_definitions (project));

  g_ptr_array_add (definitions->classes, piena_class_new (name));
  piena_project_change_set_definitions (change, definitions);
  piena_project_change_set_merge_key (change, key);
  g_assert_true (fixture_apply (change, NULL));
}

static void
test_steps_take_turns (void)
{
  g_autoptr (PienaProject) project = project_new ();
  g_autofree char *before = fixture_dump ();
  PienaUndoStack *stack = piena_project_get_undo_stack (project);
  PienaDocument *town = fixture_open_tab ("town.piena");
  PienaHistory *history = piena_document_get_history (town);

  fixture_rename_layer (town, "First");
  add_class (project, "Second", "typing");
  add_class (project, "Joined", "typing");
  fixture_rename_layer (town, "Third");
  g_assert_null (piena_undo_stack_peek (stack, history, FALSE));
  piena_history_undo (history);
  g_assert_cmpstr (piena_project_step_get_label (piena_undo_stack_peek (stack, history, FALSE)), ==,
                   "Second");
  g_assert_true (fixture_reverse (project, FALSE, NULL));
  assert_dump (before);
  piena_history_undo (history);
  g_assert_null (piena_undo_stack_peek (stack, history, TRUE));
  piena_history_redo (history);
  g_assert_nonnull (piena_undo_stack_peek (stack, history, TRUE));
  fixture_rename_layer (town, "Instead");
  g_assert_null (piena_undo_stack_peek (stack, history, TRUE));
  fixture_close (town);
}

static void
test_no_half_is_redone (void)
{
  g_autoptr (PienaProject) project = project_new ();
  PienaDocument *town = fixture_open_tab ("town.piena");

  g_assert_true (fixture_apply (rename_chest (project), NULL) && fixture_reverse (project, FALSE, NULL));
  add_class (project, "Instead", NULL);
  g_assert_cmpuint (piena_history_count (piena_document_get_history (town)), ==, 0);
  fixture_close (town);
}

static void
test_move_map (void)
{
  g_autoptr (PienaProject) project = project_new ();
  g_autofree char *before = fixture_dump ();
  g_autoptr (GFile) from = fixture_path ("town.piena"), to = fixture_path ("west/old/city.piena");
  PienaDocument *town = fixture_open_tab ("town.piena");
  PienaProjectChange *change = piena_project_change_new (project, "Move");
  static const char *const refused[] = { "cave.piena", "../city.piena", "city.tmx", ".city.piena" };

  for (guint i = 0; i < G_N_ELEMENTS (refused); i++)
    {
      g_autoptr (GFile) file = fixture_path (refused[i]);

      g_assert_false (piena_project_change_move_map (change, from, file, NULL));
    }
  fixture_rename_layer (town, "Unsaved");
  g_assert_true (piena_project_change_move_map (change, from, to, NULL) && fixture_apply (change, NULL));
  g_assert_false (g_file_query_exists (from, NULL));
  g_assert_true (g_file_equal (piena_document_get_file (town), to));
  g_assert_true (piena_document_is_modified (town));
  assert_holds ("west/old/city.piena", "'../../art.piena-palette'");
  assert_lacks ("west/old/city.piena", "Unsaved");
  assert_lacks ("cave.piena", "town.piena");
  assert_holds ("cave.piena", "'map': 'west/old/city.piena'");
  assert_holds ("game.piena-project", "west/old/city.piena");
  assert_tiled_map_but ("town.piena", "west/old/city.piena");

  g_assert_true (fixture_reverse (project, FALSE, NULL));
  assert_dump (before);
  g_assert_true (g_file_equal (piena_document_get_file (town), from));
  g_assert_true (fixture_reverse (project, TRUE, NULL) && fixture_save (town, NULL, 0, NULL));
  assert_holds ("west/old/city.piena", "Unsaved");
  fixture_close (town);
}

static void
rename_marker (PienaProject *project, PienaDocument *document, const char *name, gboolean saves)
{
  PienaHistory *history = piena_document_get_history (document);
  PienaProjectChange *change = piena_project_change_new (project, "Rename");

  piena_history_begin (history, "Rename");
  piena_edit_rename_object (history, 2, name);
  piena_history_commit (history);

  g_autoptr (GArray) renamed = piena_history_list_renamed_objects (history);
  piena_project_change_follow_names (change, document, renamed);
  g_assert_true (!saves || fixture_save (document, NULL, 0, NULL));
  g_assert_true (fixture_apply (change, NULL));
}

static void
test_rename_marker (void)
{
  g_autoptr (PienaProject) project = project_new ();
  g_autofree char *before = fixture_dump ();
  PienaDocument *town = fixture_open_tab ("town.piena");

  rename_marker (project, town, "east gate", FALSE);
  assert_holds ("cave.piena", "'target': 'east gate'");
  assert_holds ("town.piena", "'east gate'");
  assert_tiled_map_but ("gate", "east gate");
  g_assert_true (fixture_reverse (project, FALSE, NULL));
  assert_dump (before);
  g_assert_false (piena_document_is_modified (town));

  rename_marker (project, town, NULL, TRUE);
  assert_holds ("cave.piena", "'target': {'type': 'object', 'value': 2}");
  g_assert_true (fixture_reverse (project, FALSE, NULL));
  assert_holds ("town.piena", "'gate'");
  assert_holds ("cave.piena", "'gate'");
  g_assert_false (piena_document_is_modified (town));
  fixture_close (town);
}

static void
test_name_that_nobody_uses (void)
{
  g_autoptr (PienaProject) project = project_new ();

  fixture_put_map ("empty.piena", "{'id': 2, 'name': 'gate', 'at': [2, 2]}");

  PienaDocument *other = fixture_open_tab ("empty.piena");
  rename_marker (project, other, "door", FALSE);
  assert_lacks ("empty.piena", "door");
  assert_lacks ("cave.piena", "door");
  g_assert_null (piena_undo_stack_peek (piena_project_get_undo_stack (project), NULL, FALSE));
  fixture_close (other);
}

static void
test_resize (void)
{
  g_autoptr (PienaProject) project = project_new ();
  g_autofree char *before = fixture_dump ();
  PienaDocument *town = fixture_open_tab ("town.piena");
  PienaHistory *history = piena_document_get_history (town);
  PienaProjectChange *change = piena_project_change_new (project, "Resize");
  PienaGrid grid = *piena_map_get_grid (piena_document_get_map (town));
  PienaExtent extent;

  piena_extent_from_margins (piena_document_get_map (town), (PienaMargins){ 2, 1, 0, 0 }, &extent, NULL);
  piena_history_begin (history, "Resize");
  piena_edit_set_extent (history, &extent);
  piena_history_commit (history);
  piena_project_change_follow_cells (change, town, &grid, &extent.grid, (PienaTurn){ .shift = extent.shift });
  g_assert_true (fixture_apply (change, NULL));
  assert_holds ("cave.piena", "[5, 5]");
  assert_holds ("town.piena", "'size': [10, 9]");
  g_assert_true (fixture_reverse (project, FALSE, NULL));
  assert_dump (before);
  g_assert_cmpint (piena_map_get_grid (piena_document_get_map (town))->width, ==, 8);
  fixture_close (town);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/change/closed-files", test_closed_files);
  g_test_add_func ("/change/open-maps", test_open_maps);
  g_test_add_func ("/change/unsaved-palette", test_unsaved_palette);
  g_test_add_func ("/change/read-only-file", test_read_only_file);
  g_test_add_func ("/change/full-disk", test_full_disk);
  g_test_add_func ("/change/changed-meanwhile", test_changed_meanwhile);
  g_test_add_func ("/change/late-failure", test_late_failure);
  g_test_add_func ("/change/unreadable-map", test_unreadable_map);
  g_test_add_func ("/change/undo-is-refused", test_undo_is_refused);
  g_test_add_func ("/change/undo-after-saving-and-opening", test_undo_after_saving_and_opening);
  g_test_add_func ("/change/steps-take-turns", test_steps_take_turns);
  g_test_add_func ("/change/no-half-is-redone", test_no_half_is_redone);
  g_test_add_func ("/change/move-map", test_move_map);
  g_test_add_func ("/change/rename-marker", test_rename_marker);
  g_test_add_func ("/change/name-that-nobody-uses", test_name_that_nobody_uses);
  g_test_add_func ("/change/resize", test_resize);
  return g_test_run ();
}
