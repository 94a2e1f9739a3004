#include "edit/cells/region.h"
#include "edit/editor/prefabs.h"
#include "edit/editor/selection.h"
#include "edit/map/extent.h"
#include "edit/objects/instances.h"
#include "edit/objects/references.h"
#include "formats/native/native.h"
#include "formats/prefabs.h"
#include "model/derived.h"
#include "support/bytes.h"
#include "support/fixtures.h"
#include "support/links.h"
#include "support/prefabs.h"

typedef struct
{
  Desk *desk;
  PienaMap *map;
  GFile *file;
  guint first, second; /* instances, at (20, 4) and (30, 8) */
} Market;

static void
set_up (Market *market, gconstpointer data)
{
  market->desk = stall_desk_new (PIENA_SHAPE_DIAMOND);
  market->map = market->desk->map;
  market->file = fixture_file ("stall.piena-prefab", NULL);
  market->first = stall_make (market->desk, market->file);
  market->second = stall_place (market->desk, market->file, 30, 8);
}

static void
tear_down (Market *market, gconstpointer data)
{
  desk_free (market->desk);
  g_object_unref (market->file);
}

static gint64
get_number (PienaMap *map, guint owner, guint key, const char *name)
{
  return piena_properties_find (stall_find_part (map, owner, key)->properties, name)->integer;
}

static void
select_one (Market *market, guint id)
{
  piena_editor_select_objects (market->desk->editor, &id, 1);
}

static void
assert_reopens (PienaMap *map)
{
  g_autoptr (PienaMap) read = stall_reopen (map, "map.piena");
  g_autofree char *before = stall_dup_contents (map), *after = stall_dup_contents (read);

  g_assert_cmpstr (after, ==, before);
}

static void
test_each_instance_has_its_own_references (Market *market, gconstpointer data)
{
  const guint owners[] = { market->first, market->second };

  g_assert_cmpuint (stall_find_part (market->map, market->first, STALL_DOOR)->id, ==, STALL_DOOR);
  for (guint i = 0; i < G_N_ELEMENTS (owners); i++)
    {
      g_assert_cmpint (get_number (market->map, owners[i], STALL_LEVER, "opens"), ==,
                       stall_find_part (market->map, owners[i], STALL_DOOR)->id);
      g_assert_cmpint (get_number (market->map, owners[i], STALL_TELEPORT, "target"), ==,
                       stall_find_part (market->map, owners[i], STALL_MARKER)->id);
      g_assert_false (piena_map_has_overrides (market->map, owners[i]));
    }
  assert_reopens (market->map);
}

static void
test_the_file_holds_only_what_the_user_said (Market *market, gconstpointer data)
{
  g_autoptr (GFile) file = fixture_file ("map.piena", NULL);

  stall_set_number (market->desk->history, stall_find_part (market->map, market->second, STALL_CRATE)->id,
                    "price", 9);

  g_autofree char *text = fixture_print_map (market->map, file);
  assert_contains (text,
                   "\"at\": [30, 8], \"prefab\": \"stall.piena-prefab\", \"on_layers\": [[1, 1], [2, 2]], "
                   "\"overrides\": [{\"part\": 1, \"properties\": {\"price\": 9}}]}");
  g_assert_null (strstr (text, "\"door\""));
  g_assert_null (strstr (strstr (text, "\"rows\""), "a9"));
}

static void
test_the_ground_comes_back (Market *market, gconstpointer data)
{
  Desk *desk = market->desk;

  g_assert_cmpint (desk_ground_id (desk, 30, 8), ==, ROAD);
  desk_choose (desk, "brush", WATER);
  desk_click (desk, 30, 8);
  g_assert_cmpint (desk_ground_id (desk, 30, 8), ==, ROAD);
  select_one (market, market->second);
  g_assert_true (piena_selection_nudge (desk->editor, FALSE, PIENA_SPOT (1, 0), NULL));
  g_assert_cmpint (desk_ground_id (desk, 30, 8), >=, WATER);
  g_assert_cmpint (desk_ground_id (desk, 30, 9), ==, GRASS);
  g_assert_cmpint (desk_ground_id (desk, 32, 9), ==, ROAD);
  g_assert_false (piena_map_has_overrides (market->map, market->second));

  select_one (market, market->first);
  g_assert_true (piena_selection_delete (desk->editor, FALSE, "Delete", NULL));
  g_assert_cmpint (desk_ground_id (desk, 20, 4), ==, GRASS);
  g_assert_cmpuint (piena_map_count_objects (market->map), ==, 6);
  piena_history_undo (desk->history);
  g_assert_cmpint (desk_ground_id (desk, 20, 4), ==, ROAD);
  g_assert_cmpuint (piena_map_count_objects (market->map), ==, 12);
}

static void
test_instances_follow_and_keep_their_overrides (Market *market, gconstpointer data)
{
  Desk *desk = market->desk;
  guint crate = stall_find_part (market->map, market->second, STALL_CRATE)->id;

  stall_set_number (desk->history, crate, "price", 9);
  select_one (market, crate);
  piena_selection_nudge (desk->editor, FALSE, PIENA_SPOT (1, 0), NULL);
  select_one (market, stall_find_part (market->map, market->second, STALL_LEVER)->id);
  piena_selection_delete (desk->editor, FALSE, "Delete", NULL);

  g_autoptr (PienaMap) closed = piena_map_copy (market->map);
  guint64 state = piena_history_get_state (desk->history);
  PienaHistory *prefab = stall_open (market->file);
  stall_set_number (prefab, STALL_CRATE, "price", 6);
  stall_set_number (prefab, STALL_CRATE, "stock", 3);
  piena_edit_set_cell (prefab, piena_map_get_layer (piena_history_get_map (prefab), 1), PIENA_CELL (-1, 0),
                       piena_tile_make (1, DIRT));
  stall_save (prefab, market->file, desk);

  g_autoptr (PienaMap) read = stall_reopen (closed, "closed.piena");
  for (PienaMap *map = market->map; map; map = map == read ? NULL : read)
    {
      g_assert_cmpint (get_number (map, market->first, STALL_CRATE, "price"), ==, 6);
      g_assert_cmpint (get_number (map, market->second, STALL_CRATE, "price"), ==, 9);
      g_assert_cmpint (get_number (map, market->second, STALL_CRATE, "stock"), ==, 3);
      g_assert_cmpfloat (piena_map_get_object (map, crate)->at.pie, ==, 31);
      g_assert_null (stall_find_part (map, market->second, STALL_LEVER));
      g_assert_cmpuint (piena_tile_id (piena_cells_get (piena_layer_get_cells (piena_map_get_layer (map, 1)),
                                                        PIENA_CELL (29, 8))),
                        ==, DIRT);
    }
  g_assert_cmpuint (piena_history_get_state (desk->history), ==, state);

  /* Undo takes back the user's step, and not the prefab's change. */
  piena_history_undo (desk->history);
  g_assert_nonnull (stall_find_part (market->map, market->second, STALL_LEVER));
  g_assert_cmpint (desk_ground_id (desk, 29, 8), ==, DIRT);
  piena_history_redo (desk->history);

  piena_history_begin (desk->history, "Revert");
  piena_edit_revert_overrides (desk->history, market->second);
  piena_history_commit (desk->history);
  g_assert_cmpint (get_number (market->map, market->second, STALL_CRATE, "price"), ==, 6);
  g_assert_cmpfloat (piena_map_get_object (market->map, crate)->at.pie, ==, 30);
  g_assert_nonnull (stall_find_part (market->map, market->second, STALL_LEVER));
}

static void
test_a_moved_part_keeps_its_place_in_the_instance (Market *market, gconstpointer data)
{
  guint crate = stall_find_part (market->map, market->second, STALL_CRATE)->id;

  select_one (market, crate);
  piena_selection_nudge (market->desk->editor, FALSE, PIENA_SPOT (1, 0), NULL);
  select_one (market, market->second);
  piena_selection_nudge (market->desk->editor, FALSE, PIENA_SPOT (-1, 0), NULL);
  g_assert_cmpfloat (piena_map_get_object (market->map, crate)->at.pie, ==, 30);
}

static void
test_an_override_outlasts_the_loss_of_its_part (Market *market, gconstpointer data)
{
  guint crate = stall_find_part (market->map, market->second, STALL_CRATE)->id;
  g_autofree char *whole = fixture_read (market->file);
  PienaHistory *prefab = stall_open (market->file);

  stall_set_number (market->desk->history, crate, "price", 9);
  piena_edit_remove_object (prefab, STALL_CRATE);
  stall_save (prefab, market->file, market->desk);
  g_assert_null (piena_map_get_object (market->map, crate));

  g_autoptr (PienaMap) without = stall_reopen (market->map, "map.piena");
  g_object_unref (fixture_file ("stall.piena-prefab", whole));

  g_autoptr (PienaMap) with = stall_reopen (without, "map.piena");
  g_assert_cmpuint (stall_find_part (with, market->second, STALL_CRATE)->id, ==, crate);
  g_assert_cmpint (get_number (with, market->second, STALL_CRATE, "price"), ==, 9);
}

static void
test_a_missing_or_broken_prefab_loses_nothing (Market *market, gconstpointer data)
{
  g_autoptr (GFile) file = fixture_file ("map.piena", NULL);

  stall_set_number (market->desk->history, stall_find_part (market->map, market->second, STALL_CRATE)->id,
                    "price", 9);
  g_object_unref (stall_reopen (market->map, "map.piena"));

  g_autofree char *saved = fixture_read (file);
  for (int broken = 0; broken < 2; broken++)
    {
      g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);

      if (broken)
        g_object_unref (fixture_file ("stall.piena-prefab", "{\"format\": \"piena-map\","));
      else
        g_file_delete (market->file, NULL, NULL);

      g_autoptr (PienaMap) map =
          piena_load_map (&(PienaIo){ .file = file, .warnings = warnings }, NULL, NULL);
      g_autofree char *text = fixture_print_map (map, file);
      g_assert_cmpuint (warnings->len, ==, 1);
      assert_contains (warnings->pdata[0], "The prefab “stall” cannot be read.");
      g_assert_cmpuint (piena_map_count_objects (map), ==, 2);
      g_assert_cmpstr (text, ==, saved);
    }
}

static void
test_copies_are_instances_in_any_map (Market *market, gconstpointer data)
{
  g_autoptr (PienaMap) other = fixture_map_new (PIENA_SHAPE_DIAMOND, 40, 40);
  g_autoptr (PienaEditor) editor = link_open (other);

  stall_set_number (market->desk->history, STALL_CRATE, "price", 9);
  select_one (market, market->first);

  g_autoptr (PienaMap) copied = piena_selection_copy (market->desk->editor, FALSE);
  g_autoptr (GBytes) bytes = piena_native_write_fragment (copied, NULL);
  g_autoptr (PienaMap) fragment = piena_native_read_fragment (bytes, NULL);
  g_assert_true (piena_load_prefabs_for_pasting (fragment, NULL, NULL));
  piena_history_begin (piena_editor_get_history (editor), "Paste");
  g_array_unref (piena_fragment_paste (fragment, editor, PIENA_CELL (-10, 2)));
  piena_history_commit (piena_editor_get_history (editor));

  g_autoptr (GPtrArray) instances = piena_map_list_instances (other);
  g_autoptr (GFile) file = fixture_file ("other.piena", NULL);
  g_autofree char *text = fixture_print_map (other, file);
  guint owner = ((PienaObject *) instances->pdata[0])->id;
  PienaTile floor =
      piena_cells_get (piena_layer_get_cells (piena_map_get_layer (other, 1)), PIENA_CELL (10, 6));

  assert_contains (text, "\"overrides\": [{\"part\": 1, \"properties\": {\"price\": 9}}]}");
  g_assert_cmpstr (piena_map_get_element (other, floor)->name, ==,
                   piena_map_get_element (market->map, desk_tile (market->desk, ROAD))->name);
  g_assert_cmpint (get_number (other, owner, STALL_LEVER, "opens"), ==,
                   stall_find_part (other, owner, STALL_DOOR)->id);
}

static void
test_flipping_and_resizing_override_nothing (Market *market, gconstpointer data)
{
  Desk *desk = market->desk;
  PienaExtent extent;

  select_one (market, market->second);
  g_assert_true (piena_selection_flip (desk->editor, FALSE, PIENA_MIRROR_HORIZONTAL, NULL));
  g_assert_cmpfloat (stall_find_part (market->map, market->second, STALL_DOOR)->at.na, ==, 9);
  g_assert_true (piena_selection_flip (desk->editor, FALSE, PIENA_MIRROR_VERTICAL, NULL));
  g_assert_cmpint (desk_ground_id (desk, 30, 8), ==, ROAD);
  g_assert_cmpint (desk_ground_id (desk, 31, 9), ==, ROAD);
  g_assert_true (piena_extent_from_margins (market->map, (PienaMargins){ -3, 2, 0, 0 }, &extent, NULL));
  piena_history_begin (desk->history, "Resize");
  piena_edit_set_extent (desk->history, &extent);
  piena_history_commit (desk->history);
  g_assert_false (piena_map_has_overrides (market->map, market->second));
  g_assert_cmpint (desk_ground_id (desk, 27, 10), ==, ROAD);
  assert_reopens (market->map);
  piena_selection_delete (desk->editor, FALSE, "Delete", NULL);
  g_assert_cmpint (desk_ground_id (desk, 27, 10), ==, GRASS);
}

static void
test_an_unlinked_instance_stays_as_it_is (Market *market, gconstpointer data)
{
  guint crate = stall_find_part (market->map, market->second, STALL_CRATE)->id;
  PienaHistory *prefab = stall_open (market->file);

  piena_history_begin (market->desk->history, "Unlink");
  piena_edit_unlink_instance (market->desk->history, market->second, NULL);
  piena_history_commit (market->desk->history);
  stall_set_number (prefab, STALL_CRATE, "price", 6);
  stall_save (prefab, market->file, market->desk);
  g_assert_cmpint (
      piena_properties_find (piena_map_get_object (market->map, crate)->properties, "price")->integer, ==, 5);
  g_assert_cmpuint (piena_map_get_object (market->map, crate)->parent, ==, 0);
  g_assert_cmpint (desk_ground_id (market->desk, 30, 8), ==, ROAD);
  assert_reopens (market->map);
}

static void
test_prefabs_nest_but_not_in_themselves (Market *market, gconstpointer data)
{
  g_autoptr (GFile) square = fixture_file ("square.piena-prefab", NULL);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;
  guint crate = stall_find_part (market->map, market->second, STALL_CRATE)->id;

  piena_editor_select_objects (market->desk->editor, (guint[]){ market->first, market->second }, 2);

  guint owner = stall_make_of_selection (market->desk, square);
  PienaHistory *prefab = stall_open (market->file);
  g_assert_false (piena_map_has_overrides (market->map, owner));
  stall_set_number (prefab, STALL_CRATE, "price", 6);
  stall_save (prefab, market->file, market->desk);
  g_assert_cmpint (get_number (market->map, owner, crate, "price"), ==, 6);
  g_assert_cmpint (desk_ground_id (market->desk, 30, 8), ==, ROAD);
  assert_reopens (market->map);

  g_autoptr (PienaPrefab) outer = piena_load_prefab (square, &(PienaIo){ 0 });
  g_autoptr (PienaMap) stamp = piena_fragment_new_instance (outer, piena_map_get_grid (market->map));
  g_assert_false (piena_load_prefabs_for_pasting (stamp, market->file, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_WOULD_RECURSE);

  PienaObject *circle = piena_object_new ();
  circle->instance = piena_prefab_instance_new (square);
  prefab = stall_open (market->file);
  piena_edit_add_object (prefab, piena_map_get_layer (piena_history_get_map (prefab), 2), circle);
  stall_save (prefab, market->file, NULL);

  g_autoptr (GFile) file = fixture_file ("map.piena", NULL);
  g_autoptr (PienaMap) read = piena_load_map (&(PienaIo){ .file = file, .warnings = warnings }, NULL, NULL);
  g_assert_cmpuint (piena_map_count_objects (read), ==, 1);
  g_assert_cmpuint (warnings->len, ==, 1);
  g_assert_cmpstr (warnings->pdata[0], ==, "The prefab “square” contains itself.");
}

static void
test_tiled_gets_instances_expanded_and_gives_them_back (Market *market, gconstpointer data)
{
  g_autoptr (GFile) file = fixture_file ("map.tmx", NULL);

  stall_set_number (market->desk->history, STALL_CRATE, "price", 9);
  g_object_unref (stall_reopen (market->map, "map.tmx"));

  g_autofree char *text = fixture_read (file);
  g_autoptr (GString) edited = g_string_new (text);
  PienaHistory *prefab = stall_open (market->file);
  g_assert_cmpuint (g_string_replace (edited, "name=\"door\"", "name=\"gate\"", 1), ==, 1);
  g_object_unref (fixture_file ("map.tmx", edited->str));
  stall_set_number (prefab, STALL_CRATE, "price", 6);
  stall_save (prefab, market->file, NULL);

  g_autoptr (PienaMap) read = piena_load_map (&(PienaIo){ .file = file }, NULL, NULL);
  g_assert_cmpint (get_number (read, market->first, STALL_CRATE, "price"), ==, 9);
  g_assert_cmpint (get_number (read, market->second, STALL_CRATE, "price"), ==, 6);
  g_assert_cmpstr (stall_find_part (read, market->first, STALL_DOOR)->name, ==, "gate");
  g_assert_false (piena_map_has_overrides (read, market->second));

  g_autofree char *native = fixture_print_map (read, file);
  g_assert_null (strstr (strstr (native, "\"rows\""), "a9"));
}

static void
test_a_shared_renaming_makes_no_overrides (Market *market, gconstpointer data)
{
  PienaHistory *history = market->desk->history, *prefab = stall_open (market->file);
  const guint crates[] = { STALL_CRATE, stall_find_part (market->map, market->second, STALL_CRATE)->id,
                           STALL_CRATE };

  stall_set_number (history, crates[1], "price", 9);
  piena_history_begin (history, "Rename Field");
  for (guint i = 0; i < G_N_ELEMENTS (crates); i++)
    {
      PienaHistory *own = i < 2 ? history : prefab;
      PienaObject *object = piena_object_copy (piena_map_get_object (piena_history_get_map (own), crates[i]));
      gint64 price = piena_properties_find (object->properties, "price")->integer;

      piena_properties_set (&object->properties, "price", link_number ("cost", PIENA_PROPERTY_INT, price));
      piena_edit_set_object (own, object);
    }
  piena_edit_keep_inherited (history);
  piena_history_commit (history);
  g_assert_false (piena_map_has_overrides (market->map, market->first));
  stall_save (prefab, market->file, market->desk);
  g_assert_cmpint (get_number (market->map, market->first, STALL_CRATE, "cost"), ==, 5);
  g_assert_cmpint (get_number (market->map, market->second, STALL_CRATE, "cost"), ==, 9);
  g_assert_cmpuint (piena_map_get_object (market->map, crates[1])->properties->len, ==, 1);
}

static void
test_the_brush_previews_and_places_an_instance (Market *market, gconstpointer data)
{
  Desk *desk = market->desk;
  g_autoptr (PienaMap) stamp = piena_fragment_new_instance (piena_map_get_prefab (market->map, market->file),
                                                            piena_map_get_grid (market->map));

  desk_choose (desk, "brush", GRASS);
  piena_editor_set_stamp (desk->editor, stamp);
  desk_move (desk, 25, 12);
  g_assert_cmpuint (piena_map_count_objects (market->map), ==, 18);

  g_autofree char *preview = stall_dup_contents (market->map);
  desk_click (desk, 25, 12);
  piena_history_end_preview (desk->history);

  g_autofree char *result = stall_dup_contents (market->map);
  g_assert_cmpstr (result, ==, preview);
}

static void
test_a_click_selects_the_instance_and_a_double_click_a_part (Market *market, gconstpointer data)
{
  Desk *desk = market->desk;

  piena_selection_clear (desk->editor);
  desk_choose (desk, "select-objects", GRASS);
  desk_click (desk, 21, 4);
  g_assert_true (piena_editor_is_selected (desk->editor, market->first));
  desk->pointer.clicks = 2;
  desk->pointer.button = PIENA_BUTTON_PRIMARY;
  piena_toolbox_press (desk->toolbox, &desk->pointer);
  desk_release (desk);
  g_assert_true (piena_editor_is_selected (desk->editor, STALL_DOOR));
  g_assert_false (piena_editor_is_selected (desk->editor, market->first));
}

static void
add (const char *path, void (*test) (Market *market, gconstpointer data))
{
  g_test_add (path, Market, NULL, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  add ("/prefabs/each-instance-has-its-own-references", test_each_instance_has_its_own_references);
  add ("/prefabs/the-file-holds-only-what-the-user-said", test_the_file_holds_only_what_the_user_said);
  add ("/prefabs/the-ground-comes-back", test_the_ground_comes_back);
  add ("/prefabs/instances-follow-and-keep-their-overrides", test_instances_follow_and_keep_their_overrides);
  add ("/prefabs/a-moved-part-keeps-its-place-in-the-instance",
       test_a_moved_part_keeps_its_place_in_the_instance);
  add ("/prefabs/an-override-outlasts-the-loss-of-its-part", test_an_override_outlasts_the_loss_of_its_part);
  add ("/prefabs/a-missing-or-broken-prefab-loses-nothing", test_a_missing_or_broken_prefab_loses_nothing);
  add ("/prefabs/copies-are-instances-in-any-map", test_copies_are_instances_in_any_map);
  add ("/prefabs/flipping-and-resizing-override-nothing", test_flipping_and_resizing_override_nothing);
  add ("/prefabs/an-unlinked-instance-stays-as-it-is", test_an_unlinked_instance_stays_as_it_is);
  add ("/prefabs/prefabs-nest-but-not-in-themselves", test_prefabs_nest_but_not_in_themselves);
  add ("/prefabs/tiled-gets-instances-expanded-and-gives-them-back",
       test_tiled_gets_instances_expanded_and_gives_them_back);
  add ("/prefabs/a-shared-renaming-makes-no-overrides", test_a_shared_renaming_makes_no_overrides);
  add ("/prefabs/the-brush-previews-and-places-an-instance", test_the_brush_previews_and_places_an_instance);
  add ("/prefabs/a-click-selects-the-instance-and-a-double-click-a-part",
       test_a_click_selects_the_instance_and_a_double_click_a_part);
  return g_test_run ();
}
