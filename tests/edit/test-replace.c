/* Making one map equal to another, as a reload does. */
#include "edit/map/replace.h"
#include "model/equal.h"
#include "support/bytes.h"
#include "support/fixtures.h"

static const char *const texts[] = {
  FIXTURE_MAP
  "'palettes': [{'key': 'a', 'elements': [{'id': 1}, {'id': 2}, {'id': 3}]}, {'key': 'b', 'elements': "
  "[{'id': 0}]}],"
  "'layers': [{'id': 1, 'type': 'tiles', 'rows': [[0, 0, 'a1 b0:h']]}, {'id': 2, 'type': 'objects', "
  "'objects': ["
  "{'id': 1, 'element': 'b0', 'at': [0, 0]}, {'id': 2, 'at': [1, 1]}]}, {'id': 3, 'type': 'objects'}]}",

  /* The same layers, with other contents, and the palettes in another order. */
  FIXTURE_MAP "'class': 'cave', 'palettes': [{'key': 'c'}, {'key': 'b', 'elements': [{'id': 0}]}, {'key': "
              "'a', 'elements': [{'id': 3, 'name': 'x'}, {'id': 4}, {'id': 1}]}],"
              "'elevation': [[0, 0, '2']], 'layers': [{'id': 1, 'type': 'tiles', 'name': 'New', 'rows': [[0, "
              "0, 'b0 a3'], [0, 0, 'b0 c9']]}, {'id': 2, 'type': 'objects', 'objects': ["
              "{'id': 5, 'at': [2, 2]}]}, {'id': 3, 'type': 'objects', 'objects': [{'id': 2, 'at': [1, 1]}, "
              "{'id': 1, 'element': 'a4', 'at': [0, 0]}]}]}",

  FIXTURE_MAP
  "'palettes': [{'key': 'b', 'elements': [{'id': 0}]}], 'layers': [{'id': 2, 'type': 'group', 'layers': ["
  "{'id': 1, 'type': 'objects', 'objects': [{'id': 2, 'element': 'b0', 'at': [3, 3]}]}]}]}",
};

static void
assert_prints_as (PienaMap *map, PienaMap *other)
{
  g_autofree char *text = fixture_print_map (map, NULL), *wanted = fixture_print_map (other, NULL);

  g_assert_cmpstr (text, ==, wanted);
}

static void
test_any_map_becomes_any_other_in_one_step (void)
{
  const guint count = G_N_ELEMENTS (texts);

  for (guint i = 0; i < count * count; i++)
    {
      g_autoptr (PienaMap) map = fixture_parse_map ("m.piena", texts[i / count], NULL, NULL),
                           before = piena_map_copy (map);
      g_autoptr (PienaMap) other = fixture_parse_map ("m.piena", texts[i % count], NULL, NULL);
      g_autoptr (PienaHistory) history = piena_history_new (map);
      PienaPalette *kept = piena_map_find_palette (map, "b");
      guint revision = piena_palette_get_revision (kept);

      g_assert_cmpint (piena_map_equal (map, other), ==, i / count == i % count);
      piena_history_begin (history, "Reload");
      g_assert_true (piena_edit_replace_map (history, other));
      piena_history_commit (history);
      assert_prints_as (map, other);
      g_assert_cmpuint (piena_history_count (history), ==, i / count != i % count);
      g_assert_true (piena_map_find_palette (map, "b") == kept);
      g_assert_cmpuint (piena_palette_get_revision (kept), ==, revision);
      piena_history_undo (history);
      assert_prints_as (map, before);
    }
}

static void
note_event (GString *events, gpointer detail, gpointer sender)
{
  g_string_append_printf (events, "%s ", PIENA_IS_MAP (sender) ? "changed" : g_param_spec_get_name (detail));
}

static void
test_properties_notify_real_changes_after_the_map (void)
{
  g_autoptr (PienaMap) map = fixture_parse_map ("m.piena", texts[0], NULL, NULL);
  g_autoptr (PienaMap) other = fixture_parse_map ("m.piena", texts[1], NULL, NULL);
  g_autoptr (PienaHistory) history = piena_history_new (map);
  g_autoptr (GString) events = g_string_new (NULL);

  g_signal_connect_swapped (map, "changed", G_CALLBACK (note_event), events);
  g_signal_connect_swapped (piena_map_get_layer (map, 1), "notify", G_CALLBACK (note_event), events);
  g_signal_connect_swapped (piena_map_find_palette (map, "a"), "notify::label", G_CALLBACK (note_event),
                            events);
  piena_palette_get_info (piena_map_find_palette (other, "a"))->name = g_strdup ("Rocks");
  piena_history_begin (history, "Reload");
  g_assert_true (piena_edit_replace_map (history, other));
  g_assert_cmpstr (events->str, ==, "");
  piena_history_commit (history);
  g_assert_cmpstr (events->str, ==, "changed label name ");
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/replace/any-map-becomes-any-other-in-one-step",
                   test_any_map_becomes_any_other_in_one_step);
  g_test_add_func ("/replace/properties-notify-real-changes-after-the-map",
                   test_properties_notify_real_changes_after_the_map);
  return g_test_run ();
}
