/* Placing the classes of a project. */
#include "support/desk.h"

static Desk *
set_up (void)
{
  static const char *const classes[][2] = { { "chest", NULL },
                                            { "monster", "npc" },
                                            { "portal", "teleport" } };
  Desk *desk = desk_new (PIENA_SHAPE_DIAMOND);
  g_autoptr (PienaDefinitions) definitions = piena_definitions_copy (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (classes); i++)
    {
      PienaClass *class = piena_class_new (classes[i][0]);

      class->extends = g_strdup (classes[i][1]);
      g_ptr_array_add (definitions->classes, class);
    }
  piena_map_set_definitions (desk->map, definitions);
  piena_map_flush (desk->map);
  return desk;
}

static void
give_class (Desk *desk, guint id, const char *name)
{
  PienaElement *element = piena_map_get_element (desk->map, desk_tile (desk, id));

  g_free (element->class_name);
  element->class_name = g_strdup (name);
}

static const PienaObject *
get_placed (Desk *desk)
{
  const GArray *selected = piena_editor_get_objects (desk->editor);

  piena_toolbox_leave (desk->toolbox);
  g_assert_cmpuint (selected->len, ==, 1);
  return piena_map_get_object (desk->map, g_array_index (selected, guint, 0));
}

static void
test_without_an_element_it_is_a_marker (void)
{
  g_autoptr (Desk) desk = set_up ();

  piena_toolbox_take_up_class (desk->toolbox, "chest");
  desk_click (desk, 20, 4);
  desk_click (desk, 22, 4);
  g_assert_cmpstr (get_placed (desk)->class_name, ==, "chest");
  g_assert_cmpstr (get_placed (desk)->name, ==, "chest 2");
  g_assert_cmpint (get_placed (desk)->figure, ==, PIENA_FIGURE_POINT);
  g_assert_cmpuint (get_placed (desk)->tile, ==, 0);

  piena_toolbox_take_up_class (desk->toolbox, "portal");
  desk_drag (desk, PIENA_BUTTON_PRIMARY, PIENA_CELL (20, 8), PIENA_CELL (22, 9));
  g_assert_cmpint (get_placed (desk)->figure, ==, PIENA_FIGURE_AREA);
  g_assert_cmpfloat (get_placed (desk)->size.pie, ==, 3);
}

static void
test_it_takes_the_picture_of_an_element (void)
{
  g_autoptr (Desk) desk = set_up ();

  give_class (desk, OAK, "Chest");
  give_class (desk, CRATE, "chest");
  piena_toolbox_take_up_class (desk->toolbox, "chest");
  desk_click (desk, 20, 4);
  g_assert_cmpuint (get_placed (desk)->tile, ==, desk_tile (desk, OAK));
  g_assert_null (get_placed (desk)->class_name);

  desk_choose (desk, "class", CRATE);
  desk_click (desk, 24, 4);
  g_assert_cmpuint (get_placed (desk)->tile, ==, desk_tile (desk, CRATE));
}

static void
test_a_character_keeps_the_class_of_its_element (void)
{
  static const char *const tools[] = { "brush", "place", "npc" };
  g_autoptr (Desk) desk = set_up ();

  give_class (desk, FARMER, "monster");
  for (guint i = 0; i < G_N_ELEMENTS (tools); i++)
    {
      desk_choose (desk, tools[i], FARMER);
      desk_click (desk, 20 + 2 * (int) i, 4);

      g_autoptr (PienaObject) resolved = piena_map_resolve_object (desk->map, desk_last_object (desk));
      g_assert_cmpstr (resolved->class_name, ==, "monster");
      g_assert_cmpint (piena_object_get_role (resolved), ==, PIENA_ROLE_NPC);
    }
}

static void
test_a_class_that_is_gone_places_nothing (void)
{
  g_autoptr (Desk) desk = set_up ();

  piena_toolbox_take_up_class (desk->toolbox, "chest");
  piena_map_set_definitions (desk->map, NULL);
  desk_click (desk, 20, 4);
  g_assert_cmpuint (piena_map_count_objects (desk->map), ==, 0);
  g_assert_nonnull (strstr (piena_toolbox_get_hint (desk->toolbox), "Choose a class"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/classes/without-an-element-it-is-a-marker", test_without_an_element_it_is_a_marker);
  g_test_add_func ("/classes/it-takes-the-picture-of-an-element", test_it_takes_the_picture_of_an_element);
  g_test_add_func ("/classes/a-character-keeps-the-class-of-its-element",
                   test_a_character_keeps_the_class_of_its_element);
  g_test_add_func ("/classes/a-class-that-is-gone-places-nothing", test_a_class_that_is_gone_places_nothing);
  return g_test_run ();
}
