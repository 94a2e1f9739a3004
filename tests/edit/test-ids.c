/* Ids are not given out again, and two branches do not give the same. */
#include "edit/editor/layers.h"
#include "edit/palette/palettes.h"
#include "edit/palette/terrain-marks.h"
#include "support/fixtures.h"
#include "support/links.h"

typedef struct
{
  guint object, layer, element, terrain_set;
  char key[8];
} NewIds;

/* Adds one of everything to a map made by fixture_map_new(). */
static NewIds
add_everything (PienaMap *map)
{
  g_autoptr (PienaEditor) editor = link_open (map);
  g_autoptr (GPtrArray) elements = g_ptr_array_new_with_free_func (g_object_unref);
  PienaHistory *history = piena_editor_get_history (editor);
  PienaPalette *palette = piena_map_find_palette (map, "a");
  NewIds ids = { .layer = piena_layer_get_id (piena_layers_add (editor, PIENA_LAYER_TILES)) };

  g_ptr_array_add (elements, piena_element_new (0, NULL));
  piena_history_begin (history, "Add");

  g_autoptr (GArray) tiles = piena_edit_add_elements (history, palette, elements, NULL);
  ids.element = piena_tile_id (g_array_index (tiles, PienaTile, 0));
  ids.object = piena_edit_add_object (history, piena_map_get_layer (map, 2), piena_object_new ());
  ids.terrain_set = piena_edit_add_terrain_set (history, palette, "Set", PIENA_TERRAIN_EDGE);
  g_strlcpy (ids.key, piena_palette_get_key (piena_edit_new_palette (history, "New", NULL)), sizeof ids.key);
  piena_history_commit (history);
  return ids;
}

static void
assert_all_differ (NewIds a, NewIds b)
{
  g_assert_cmpuint (a.object, !=, b.object);
  g_assert_cmpuint (a.layer, !=, b.layer);
  g_assert_cmpuint (a.element, !=, b.element);
  g_assert_cmpuint (a.terrain_set, !=, b.terrain_set);
  g_assert_cmpstr (a.key, !=, b.key);
}

/* Adding, deleting, saving and reopening leaves the file that there was before, so this is that case too. */
static void
test_two_sessions_on_one_file_give_different_ids (void)
{
  g_autoptr (PienaMap) base = fixture_map_new (PIENA_SHAPE_DIAMOND, 4, 4);
  g_autoptr (PienaMap) ours = link_reopen (base), theirs = link_reopen (base);

  assert_all_differ (add_everything (ours), add_everything (theirs));
}

static void
test_new_elements_come_last_whatever_their_ids (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 4, 4);
  guint ids[8];

  for (guint i = 0; i < G_N_ELEMENTS (ids); i++)
    {
      g_autoptr (PienaMap) old = map;

      map = link_reopen (old);
      ids[i] = add_everything (map).element;
    }

  g_autoptr (PienaHistory) history = piena_history_new (map);
  PienaPalette *palette = piena_map_find_palette (map, "a");
  piena_history_begin (history, "Remove");
  piena_edit_remove_element (history, palette, ids[3]);
  piena_history_rollback (history);
  for (guint i = 0; i < G_N_ELEMENTS (ids); i++)
    {
      g_assert_true (piena_palette_get_nth (palette, i) == piena_palette_lookup (palette, ids[i]));
      g_assert_true (i == 0
                     || piena_palette_get_nth_by_id (palette, i - 1)->id
                            < piena_palette_get_nth_by_id (palette, i)->id);
    }
}

static void
test_counted_ids_are_not_given_again_while_the_map_is_open (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 4, 4);
  g_autoptr (PienaHistory) history = piena_history_new (map);
  NewIds first = add_everything (map);

  piena_history_begin (history, "Remove");
  piena_edit_remove_element (history, piena_map_find_palette (map, "a"), first.element);
  piena_edit_remove_object (history, first.object);
  piena_history_commit (history);

  NewIds second = add_everything (map);
  g_assert_cmpuint (second.element, ==, first.element + 1);
  g_assert_cmpuint (second.object, ==, first.object + 1);
}

static void
test_a_preview_uses_up_no_ids (void)
{
  g_autoptr (PienaMap) base = fixture_map_new (PIENA_SHAPE_DIAMOND, 4, 4), map = link_reopen (base);
  g_autoptr (PienaHistory) history = piena_history_new (map);

  g_assert_true (piena_history_begin_preview (history));

  guint shown = piena_edit_add_object (history, piena_map_get_layer (map, 2), piena_object_new ());
  piena_history_begin (history, "Add");
  g_assert_cmpuint (piena_edit_add_object (history, piena_map_get_layer (map, 2), piena_object_new ()), ==,
                    shown);
  piena_history_commit (history);
}

static gboolean
is_in_other_run (gpointer holder, guint id)
{
  return id >= 1010 && id < 1020;
}

static void
test_a_run_leaves_when_it_meets_another (void)
{
  PienaIdRun run = { .low = 1000, .high = 1000000, .next = 1009, .seed = 1 };

  g_assert_cmpuint (piena_id_run_take (&run, is_in_other_run, NULL), ==, 1009);
  g_assert_cmpuint (piena_id_run_take (&run, is_in_other_run, NULL), >, 1100);
}

int
main (int argc, char **argv)
{
  g_setenv ("PIENA_ID_SEED", "1", TRUE);
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/ids/two-sessions-on-one-file-give-different-ids",
                   test_two_sessions_on_one_file_give_different_ids);
  g_test_add_func ("/ids/new-elements-come-last-whatever-their-ids",
                   test_new_elements_come_last_whatever_their_ids);
  g_test_add_func ("/ids/counted-ids-are-not-given-again-while-the-map-is-open",
                   test_counted_ids_are_not_given_again_while_the_map_is_open);
  g_test_add_func ("/ids/a-preview-uses-up-no-ids", test_a_preview_uses_up_no_ids);
  g_test_add_func ("/ids/a-run-leaves-when-it-meets-another", test_a_run_leaves_when_it_meets_another);
  return g_test_run ();
}
