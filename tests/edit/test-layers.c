#include "edit/editor/layers.h"
#include "support/fixtures.h"

typedef struct
{
  PienaMap *map;
  PienaHistory *history;
  PienaEditor *editor;
} Fixture;

static void
set_up (Fixture *f, gconstpointer data)
{
  f->map = fixture_map_new (PIENA_SHAPE_DIAMOND, 10, 10);
  f->history = piena_history_new (f->map);
  f->editor = piena_editor_new (f->history);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  g_object_unref (f->editor);
  g_object_unref (f->history);
  g_assert_finalize_object (f->map);
}

static void
describe (PienaLayer *group, GString *text)
{
  const GPtrArray *children = piena_layer_get_children (group);

  for (guint i = 0; i < children->len; i++)
    {
      g_string_append_printf (text, "%s%s", i ? "," : "", piena_layer_get_info (children->pdata[i])->name);
      if (piena_layer_get_layer_type (children->pdata[i]) != PIENA_LAYER_GROUP)
        continue;
      g_string_append_c (text, '[');
      describe (children->pdata[i], text);
      g_string_append_c (text, ']');
    }
}

static void
assert_tree (Fixture *f, const char *wanted)
{
  g_autoptr (GString) text = g_string_new (NULL);

  describe (piena_map_get_root (f->map), text);
  g_assert_cmpstr (text->str, ==, wanted);
}

static void
test_new_layers_go_above_the_current_one (Fixture *f, gconstpointer data)
{
  piena_layers_add (f->editor, PIENA_LAYER_TILES);
  PienaLayer *second = piena_layers_add (f->editor, PIENA_LAYER_TILES);

  assert_tree (f, "Ground,Tiles,Tiles 2,Things");
  g_assert_true (piena_editor_get_layer (f->editor) == second);
  g_assert_cmpuint (piena_history_count (f->history), ==, 2);
  piena_history_undo (f->history);
  g_assert_nonnull (piena_editor_get_layer (f->editor));
}

static void
test_a_layer_steps_through_groups (Fixture *f, gconstpointer data)
{
  PienaLayer *ground = piena_map_get_layer (f->map, 1);

  piena_editor_set_layer (f->editor, piena_map_get_layer (f->map, 2));
  piena_layers_group (f->editor);
  g_assert_false (piena_layers_shift (f->editor, ground, -1));

  const char *const upward[] = { "Group[Ground,Things]", "Group[Things,Ground]", "Group[Things],Ground" };
  for (guint i = 0; i < G_N_ELEMENTS (upward); i++)
    {
      g_assert_true (piena_layers_shift (f->editor, ground, 1));
      assert_tree (f, upward[i]);
    }
  g_assert_false (piena_layers_shift (f->editor, ground, 1));
  piena_layers_shift (f->editor, ground, -1);
  piena_editor_set_layer (f->editor, piena_layer_get_parent (ground));
  piena_layers_ungroup (f->editor);
  assert_tree (f, "Things,Ground");
  piena_history_go_to (f->history, 0);
  assert_tree (f, "Ground,Things");
}

static void
test_groups_nest_only_as_deep_as_files_may (Fixture *f, gconstpointer data)
{
  PienaLayer *ground = piena_editor_get_layer (f->editor);
  int groups = 0;

  for (; piena_layers_can_group (piena_editor_get_layer (f->editor)); groups++)
    piena_layers_group (f->editor);
  g_assert_cmpint (groups, ==, PIENA_MAX_LAYER_DEPTH - 1);
  g_assert_false (
      piena_layers_can_move (piena_editor_get_layer (f->editor), piena_layer_get_parent (ground)));
  g_assert_true (piena_layers_can_move (piena_map_get_layer (f->map, 2), piena_layer_get_parent (ground)));
}

static guint
add_child (Fixture *f, PienaLayer *layer, guint parent)
{
  PienaObject *door = piena_object_new ();

  door->parent = parent;
  piena_map_add_object (f->map, layer, door);
  return door->id;
}

static void
test_a_copied_door_belongs_to_the_copied_house (Fixture *f, gconstpointer data)
{
  PienaLayer *things = piena_map_get_layer (f->map, 2);
  guint house = fixture_add_object (f->map, fixture_add_element (f->map, 2, 2, 3), 1, 1);
  guint door = add_child (f, things, house);

  piena_editor_set_layer (f->editor, things);
  piena_layers_duplicate (f->editor);

  PienaObject **copies = (PienaObject **) piena_layer_get_objects (piena_editor_get_layer (f->editor))->pdata;
  assert_tree (f, "Ground,Things,Things 2");
  g_assert_cmpuint (piena_map_count_objects (f->map), ==, 4);
  g_assert_cmpuint (copies[1]->parent, ==, copies[0]->id);
  g_assert_cmpuint (piena_map_get_object (f->map, door)->parent, ==, house);
}

static void
test_removing_a_layer_frees_children_elsewhere (Fixture *f, gconstpointer data)
{
  guint house = fixture_add_object (f->map, fixture_add_element (f->map, 2, 2, 3), 1, 1);
  guint door = add_child (f, piena_map_add_layer (f->map, NULL, PIENA_LAYER_OBJECTS, "Hotspots"), house);

  piena_editor_set_layer (f->editor, piena_map_get_layer (f->map, 2));
  piena_layers_remove (f->editor);
  assert_tree (f, "Ground,Hotspots");
  g_assert_cmpuint (piena_map_get_object (f->map, door)->parent, ==, 0);
  piena_history_undo (f->history);
  g_assert_cmpuint (piena_map_get_object (f->map, door)->parent, ==, house);
}

#define ADD(name) g_test_add ("/edit/layers/" #name, Fixture, NULL, set_up, test_##name, tear_down)

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD (new_layers_go_above_the_current_one);
  ADD (a_layer_steps_through_groups);
  ADD (groups_nest_only_as_deep_as_files_may);
  ADD (a_copied_door_belongs_to_the_copied_house);
  ADD (removing_a_layer_frees_children_elsewhere);
  return g_test_run ();
}
