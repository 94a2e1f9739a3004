/* References through copies, renames, resizes and merges. */
#include "edit/cells/conflicts.h"
#include "edit/cells/region.h"
#include "edit/editor/layers.h"
#include "edit/editor/selection.h"
#include "edit/map/extent.h"
#include "edit/objects/references.h"
#include "support/asserts.h"
#include "support/bytes.h"
#include "support/fixtures.h"
#include "support/links.h"

enum
{
  DOOR = 1,
  LEVER,
  MARKER,
  TELEPORT,
  JUMP,
  GUARD,
};

#define CASTLE                                                                                               \
  FIXTURE_MAP                                                                                                \
  "'properties': {'camp': {'type': 'cell', 'value': [1, 1]}},"                                               \
  "'layers': [{'id': 1, 'type': 'objects', 'name': 'Hotspots', 'properties': {'main': {'type': "             \
  "'object', 'value': 1}}, 'objects': ["                                                                     \
  "{'id': 1, 'name': 'door', 'at': [1, 1]},"                                                                 \
  "{'id': 2, 'at': [2, 1], 'properties': {'opens': {'type': 'object', 'value': 1},"                          \
  " 'deep': {'items': [{'type': 'object', 'value': 1}]}}},"                                                  \
  "{'id': 3, 'name': 'cellar', 'at': [1, 2]},"                                                               \
  "{'id': 4, 'class': 'Teleport', 'at': [2, 2], 'properties': {'target': 'cellar'}},"                        \
  "{'id': 5, 'class': 'teleport', 'at': [3, 2], 'properties': {'target_pie': 1, 'target_na': 2}},"           \
  "{'id': 6, 'class': 'npc', 'at': [3, 3], 'properties': {'route': 'cellar', 'note': 'cellar'}},"            \
  "{'id': 7, 'class': 'teleport', 'at': [0, 3], 'properties': {'target': 'cellar', 'target_pie': 1, "        \
  "'target_na': 2,"                                                                                          \
  " 'map': {'type': 'file', 'value': 'other.piena'}}}]}]}"

static PienaEditor *
open_text (const char *text)
{
  g_autoptr (PienaMap) map = fixture_parse_map ("m.piena", text, NULL, NULL);

  piena_map_set_id_policy (map, PIENA_IDS_IN_RUNS);
  return link_open (map);
}

static const PienaObject *
get (PienaEditor *editor, guint id)
{
  const PienaObject *object = piena_map_get_object (piena_editor_get_map (editor), id);

  g_assert_nonnull (object);
  return object;
}

static const PienaProperty *
get_property (PienaEditor *editor, guint id, const char *name)
{
  return piena_properties_find (get (editor, id)->properties, name);
}

static void
assert_target_cell (PienaEditor *editor, guint id, int pie, int na)
{
  PienaCell cell;

  g_assert_true (piena_object_get_target_cell (get (editor, id), &cell));
  assert_cell (cell, pie, na);
}

#define EDIT(editor, call)                                                                                   \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    PienaHistory *history = piena_editor_get_history (editor);                                               \
                                                                                                             \
    piena_history_begin (history, "Edit");                                                                   \
    call;                                                                                                    \
    piena_history_commit (history);                                                                          \
  }                                                                                                          \
  G_STMT_END

static void
test_references_among_copies_follow (void)
{
  g_autoptr (PienaEditor) editor = open_text (CASTLE);

  piena_editor_select_objects (editor, (guint[]){ DOOR, LEVER, MARKER, TELEPORT, JUMP }, 5);
  g_assert_true (piena_selection_duplicate (editor, FALSE, NULL));

  const guint *copies = &g_array_index (piena_editor_get_objects (editor), guint, 0);
  g_assert_cmpint (get_property (editor, copies[1], "opens")->integer, ==, copies[0]);
  g_assert_cmpint (link_get_deep (get (editor, copies[1]))->integer, ==, copies[0]);
  g_assert_cmpstr (get (editor, copies[0])->name, ==, "door");
  g_assert_cmpstr (get (editor, copies[2])->name, ==, "cellar 2");
  g_assert_cmpstr (get_property (editor, copies[3], "target")->text, ==, "cellar 2");
  assert_target_cell (editor, copies[4], 4, 2);
  g_assert_cmpint (link_get_deep (get (editor, LEVER))->integer, ==, DOOR);
  g_assert_cmpstr (get_property (editor, TELEPORT, "target")->text, ==, "cellar");
}

static void
test_references_in_a_duplicated_layer_follow (void)
{
  g_autoptr (PienaEditor) editor = open_text (CASTLE);

  piena_layers_duplicate (editor);

  PienaObject **copies = (PienaObject **) piena_layer_get_objects (piena_editor_get_layer (editor))->pdata;
  g_assert_cmpint (link_get_deep (copies[1])->integer, ==, copies[0]->id);
  g_assert_cmpstr (get_property (editor, copies[5]->id, "route")->text, ==, "cellar 2");
  g_assert_cmpint (
      piena_properties_find (piena_layer_get_info (piena_editor_get_layer (editor))->properties, "main")
          ->integer,
      ==, copies[0]->id);
}

static void
test_a_paste_into_another_map_clears_what_stays_behind (void)
{
  g_autoptr (PienaEditor) from = open_text (CASTLE), to = open_text (CASTLE);

  piena_editor_select_objects (from, (guint[]){ LEVER, TELEPORT, JUMP, 7 }, 4);

  g_autoptr (PienaMap) fragment = link_copy (from, FALSE);
  g_autofree char *notice = piena_fragment_dup_paste_notice (fragment, piena_editor_get_map (to));
  g_autoptr (GArray) there = link_paste (to, fragment, PIENA_CELL (0, 3)),
                     here = link_paste (from, fragment, PIENA_CELL (0, 3));
  const guint *ids = &g_array_index (there, guint, 0);

  assert_contains (notice, "4 references are cleared");
  g_assert_cmpint (get_property (to, ids[0], "opens")->integer, ==, 0);
  g_assert_cmpint (link_get_deep (get (to, ids[0]))->integer, ==, 0);
  g_assert_cmpstr (get_property (to, ids[1], "target")->text, ==, "");
  g_assert_null (get (to, ids[2])->properties);
  g_assert_cmpstr (get_property (to, ids[3], "target")->text, ==, "cellar");
  g_assert_null (piena_fragment_dup_paste_notice (fragment, piena_editor_get_map (from)));
  g_assert_cmpint (get_property (from, g_array_index (here, guint, 0), "opens")->integer, ==, DOOR);
}

static void
test_what_is_cut_and_pasted_keeps_its_identity (void)
{
  g_autoptr (PienaEditor) editor = open_text (CASTLE);

  piena_editor_select_objects (editor, (guint[]){ DOOR, MARKER }, 2);

  g_autoptr (PienaMap) fragment = link_copy (editor, FALSE);
  g_assert_true (piena_selection_delete (editor, FALSE, "Cut", NULL));

  g_autoptr (GArray) first = link_paste (editor, fragment, PIENA_CELL (4, 0)),
                     second = link_paste (editor, fragment, PIENA_CELL (5, 0));
  g_assert_cmpuint (g_array_index (first, guint, 0), ==, DOOR);
  g_assert_cmpfloat (get (editor, DOOR)->at.pie, ==, 5);
  g_assert_cmpstr (get (editor, MARKER)->name, ==, "cellar");
  g_assert_cmpuint (g_array_index (second, guint, 0), !=, DOOR);
}

#define STOREYS(first, second)                                                                               \
  FIXTURE_MAP                                                                                                \
  "'palettes': [{'key': 'a'}], 'layers': ["                                                                  \
  "{'id': 10, 'type': 'group', 'layers': [{'id': 1, 'type': 'tiles', 'name': 'Walls', 'rows': [" first       \
  "]}]},"                                                                                                    \
  "{'id': 11, 'type': 'group', 'layers': [{'id': 2, 'type': 'tiles', 'name': 'Walls', 'rows': [" second      \
  "]}]}]}"

static PienaTile
get_tile (PienaEditor *editor, guint layer, PienaCell cell)
{
  return piena_cells_get (piena_layer_get_cells (piena_map_get_layer (piena_editor_get_map (editor), layer)),
                          cell);
}

static void
test_layers_of_one_name_each_get_their_own_back (void)
{
  static const char *const sources[] = { STOREYS ("[1, 1, 'a1']", "[1, 1, 'a2']"),
                                         STOREYS ("", "[1, 1, 'a2']") };

  for (guint i = 0; i < G_N_ELEMENTS (sources); i++)
    {
      g_autoptr (PienaEditor) own = open_text (sources[i]), other = open_text (STOREYS ("", ""));

      piena_selection_select_all (own);

      g_autoptr (PienaMap) fragment = link_copy (own, TRUE);
      g_assert_true (piena_selection_delete (own, TRUE, "Cut", NULL));
      for (int j = 0; j < 2; j++)
        {
          PienaEditor *editor = j ? other : own;

          g_array_unref (link_paste (editor, fragment, PIENA_CELL (2, 0)));
          g_assert_cmphex (get_tile (editor, 1, PIENA_CELL (3, 1)), ==, i ? 0 : piena_tile_make (1, 1));
          g_assert_cmphex (get_tile (editor, 2, PIENA_CELL (3, 1)), ==, piena_tile_make (1, 2));
        }
    }
}

static void
test_cells_that_are_named_move_with_the_map (void)
{
  g_autoptr (PienaEditor) editor = open_text (CASTLE);
  PienaMap *map = piena_editor_get_map (editor);
  PienaExtent extent;

  g_assert_true (piena_extent_from_margins (map, (PienaMargins){ .left = 3, .top = 2 }, &extent, NULL));
  EDIT (editor, piena_edit_set_extent (history, &extent));
  assert_target_cell (editor, JUMP, 4, 4);
  assert_target_cell (editor, 7, 1, 2);
  assert_cell (piena_properties_find (piena_map_get_info (map)->properties, "camp")->cell, 4, 3);
  piena_history_undo (piena_editor_get_history (editor));
  assert_target_cell (editor, JUMP, 1, 2);
}

static void
test_a_resize_counts_all_that_goes (void)
{
  g_autoptr (PienaEditor) editor =
      open_text (FIXTURE_MAP "'palettes': [{'key': 'a'}], 'elevation': [[7, 7, '1']], 'layers': ["
                             "{'id': 1, 'type': 'tiles', 'locked': true, 'visible': false, 'rows': [[0, 0, "
                             "'a1*8']]}, {'id': 2, 'type': 'walk', 'rows': [[0, 0, 'x']]},"
                             "{'id': 3, 'type': 'objects', 'objects': [{'at': [6, 0]}, {'at': [0, 0]}]}]}");
  PienaMap *map = piena_editor_get_map (editor);
  PienaExtent extent;

  g_assert_true (piena_extent_from_margins (map, (PienaMargins){ .right = -3 }, &extent, NULL));

  g_autoptr (GArray) found = piena_extent_list_losses (map, &extent);
  const PienaLoss *losses = &g_array_index (found, PienaLoss, 0);
  g_assert_cmpuint (found->len, ==, 3);
  g_assert_true (losses[0].layer == piena_map_get_layer (map, 1) && losses[0].cells == 3);
  g_assert_true (losses[1].layer == piena_map_get_layer (map, 3) && losses[1].objects == 1);
  g_assert_true (!losses[2].layer && losses[2].cells == 1);
}

static void
test_a_new_name_is_followed (void)
{
  g_autoptr (PienaEditor) editor = open_text (CASTLE);

  EDIT (editor, piena_edit_rename_object (history, MARKER, "vault"));
  g_assert_cmpstr (get_property (editor, TELEPORT, "target")->text, ==, "vault");
  g_assert_cmpstr (get_property (editor, GUARD, "route")->text, ==, "vault");
  g_assert_cmpstr (get_property (editor, GUARD, "note")->text, ==, "cellar");
  g_assert_cmpstr (get_property (editor, 7, "target")->text, ==, "cellar");

  EDIT (editor, piena_edit_rename_object (history, MARKER, "door"));
  g_assert_cmpint (get_property (editor, TELEPORT, "target")->type, ==, PIENA_PROPERTY_OBJECT);
  g_assert_cmpint (get_property (editor, TELEPORT, "target")->integer, ==, MARKER);
}

static void
test_a_renamed_layer_stays_out_of_exports (void)
{
  g_autoptr (PienaEditor) editor = open_text (
      FIXTURE_MAP
      "'export': {'omit_layers': ['Notes', 'Sky']}, 'layers': [{'type': 'objects', 'name': 'Notes'}]}");
  PienaLayerInfo *info = piena_layer_info_copy (piena_layer_get_info (piena_editor_get_layer (editor)));

  info->name[0] = 'V';
  EDIT (editor, piena_edit_update_layer (history, piena_editor_get_layer (editor), info));

  g_autofree char *text = fixture_print_map (piena_editor_get_map (editor), NULL);
  assert_contains (text, "[\"Votes\", \"Sky\"]");
}

static void
test_choosing_settles_a_repeated_object_id (void)
{
  g_autoptr (PienaEditor) editor =
      open_text (FIXTURE_MAP "'layers': [{'id': 1, 'type': 'objects', 'objects': ["
                             "{'id': 2, 'at': [1, 4]}, {'id': 3, 'at': [1, 5], 'properties': {'opens': "
                             "{'type': 'object', 'value': 2}}},"
                             "{'id': 2, 'at': [6, 1]}, {'id': 3, 'at': [6, 2], 'properties': {'opens': "
                             "{'type': 'object', 'value': 2}}}]}]}");
  PienaObject **objects = (PienaObject **) piena_layer_get_objects (piena_editor_get_layer (editor))->pdata;

  EDIT (editor, piena_edit_choose_object (history, (PienaHolder){ .object = objects[3] }, "opens", 2,
                                          objects[2]->id));
  g_assert_cmpint (get_property (editor, objects[3]->id, "opens")->integer, ==, objects[2]->id);
  g_assert_cmpint (get_property (editor, objects[1]->id, "opens")->integer, ==, 2);
  g_assert_cmpuint (objects[0]->former_id, ==, 2);
  EDIT (editor, piena_edit_choose_object (history, (PienaHolder){ .object = objects[1] }, "opens", 2,
                                          objects[0]->id));
  g_assert_cmpuint (objects[0]->former_id + objects[2]->former_id, ==, 0);
}

static void
test_choosing_settles_repeated_elements_keys_and_rows (void)
{
  g_autoptr (PienaEditor) editor = open_text (
      FIXTURE_MAP "'palettes': [{'key': 'a', 'elements': [{'id': 0}, {'id': 1}, {'id': 0}]},"
                  "{'key': 'a', 'elements': [{'id': 1}]}], 'layers': [{'id': 1, 'type': 'tiles', 'rows': ["
                  "[0, 0, 'a0:h a1'], [0, 1, 'a5 a6 a7'], [0, 1, 'a8*3']]}]}");
  PienaMap *map = piena_editor_get_map (editor);
  PienaExtent extent;

  EDIT (editor, piena_edit_choose_element (history, piena_tile_make (1, 2), TRUE));
  EDIT (editor, piena_edit_choose_palette (history, piena_map_get_nth_palette (map, 1), TRUE));
  g_assert_cmphex (get_tile (editor, 1, PIENA_CELL (0, 0)), ==, piena_tile_make (1, 2) | PIENA_FLIP_H);
  g_assert_cmphex (get_tile (editor, 1, PIENA_CELL (1, 0)), ==, piena_tile_make (2, 1));
  g_assert_cmpint (piena_map_get_element (map, piena_tile_make (1, 2))->former_id, ==, PIENA_NO_ELEMENT);
  g_assert_null (piena_map_get_info (map)->former_keys);

  g_assert_true (piena_extent_from_margins (map, (PienaMargins){ .top = 1 }, &extent, NULL));
  EDIT (editor, piena_edit_set_extent (history, &extent));
  g_autoptr (GArray) chosen = g_array_new (FALSE, FALSE, sizeof (PienaConflict));
  g_array_append_vals (chosen, &(PienaConflict){ 1, PIENA_CELL (0, 2) }, 1);
  EDIT (editor, piena_edit_settle_conflicts (history, chosen, TRUE));
  EDIT (editor, piena_edit_set_cell (history, piena_map_get_layer (map, 1), PIENA_CELL (1, 2), 0));
  g_assert_cmphex (get_tile (editor, 1, PIENA_CELL (0, 2)), ==, piena_tile_make (1, 5));

  g_autoptr (GArray) open = piena_map_list_conflicts (map);
  g_assert_cmpuint (open->len, ==, 1);
  assert_cell (g_array_index (open, PienaConflict, 0).cell, 2, 2);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/references/references-among-copies-follow", test_references_among_copies_follow);
  g_test_add_func ("/references/references-in-a-duplicated-layer-follow",
                   test_references_in_a_duplicated_layer_follow);
  g_test_add_func ("/references/a-paste-into-another-map-clears-what-stays-behind",
                   test_a_paste_into_another_map_clears_what_stays_behind);
  g_test_add_func ("/references/what-is-cut-and-pasted-keeps-its-identity",
                   test_what_is_cut_and_pasted_keeps_its_identity);
  g_test_add_func ("/references/layers-of-one-name-each-get-their-own-back",
                   test_layers_of_one_name_each_get_their_own_back);
  g_test_add_func ("/references/cells-that-are-named-move-with-the-map",
                   test_cells_that_are_named_move_with_the_map);
  g_test_add_func ("/references/a-resize-counts-all-that-goes", test_a_resize_counts_all_that_goes);
  g_test_add_func ("/references/a-new-name-is-followed", test_a_new_name_is_followed);
  g_test_add_func ("/references/choosing-settles-a-repeated-object-id",
                   test_choosing_settles_a_repeated_object_id);
  g_test_add_func ("/references/choosing-settles-repeated-elements-keys-and-rows",
                   test_choosing_settles_repeated_elements_keys_and_rows);
  g_test_add_func ("/references/a-renamed-layer-stays-out-of-exports",
                   test_a_renamed_layer_stays_out_of_exports);
  return g_test_run ();
}
