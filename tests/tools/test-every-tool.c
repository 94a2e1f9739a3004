/* What holds for every tool in the list, on every shape of map. */
#include "edit/building/rooms.h"
#include "edit/cells/mix.h"
#include "edit/cells/region.h"
#include "edit/editor/targets.h"
#include "edit/map/background.h"
#include "model/rings.h"
#include "support/building-sets.h"
#include "support/fixtures.h"
#include "tools/parts.h"

typedef struct
{
  const PienaTool *tool;
  PienaShape shape;
} Case;

/* The gesture begins on a crate, beside a step in the ground. */
static const PienaCell route[] = { { 20, 4 }, { 26, 5 }, { 25, 9 } };

/* The gesture begins in the corner of a room, which has a storey above it for the roof. */
static void
add_room (Desk *desk)
{
  BuildingSets sets = desk_add_building_sets (desk);

  piena_edit_add_room (desk->history, desk->things, PIENA_AREA (route[0].pie, route[0].na, 8, 8),
                       (PienaBuilding){ .walls = sets.wood });
  piena_edit_add_target (desk->history, SETS_WALL_HEIGHT, PIENA_LAYER_OBJECTS);
}

/* A painting, and for the tool that needs one a selected mask. */
static void
add_painting (Desk *desk, gboolean with_mask)
{
  g_autofree char *path = g_build_filename (g_getenv ("PIENA_DATADIR"), "starter", "crate.png", NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (PienaImage) image = piena_image_new (file);

  piena_edit_add_background (desk->history, image, "Painting", PIENA_POINT (0, 0));
  if (!with_mask)
    return;

  PienaObject *mask = piena_object_new ();
  mask->mask.outline = piena_rings_new ();
  g_array_append_vals (piena_rings_add (mask->mask.outline), (PienaPoint[]){ { 0, 0 }, { 9, 0 }, { 0, 9 } },
                       3);

  guint id = piena_edit_add_object (desk->history, desk->things, mask);
  piena_editor_select_objects (desk->editor, &id, 1);
}

static Desk *
set_up (const Case *test)
{
  Desk *desk = desk_new (test->shape);
  g_autoptr (PienaCells) lawn = piena_cells_new (), hill = piena_cells_new ();
  g_autoptr (PienaMix) grass = piena_mix_new (0), levels = piena_mix_new (0);
  gboolean wants_things = test->tool->options & PIENA_OPTION_ELEMENTS && test->tool->ink != &piena_ink_paint;

  piena_region_add_area (lawn, PIENA_AREA (16, 0, 20, 14));
  piena_region_add_area (hill, PIENA_AREA (17, 1, 3, 5));
  piena_mix_add (grass, desk_tile (desk, GRASS), 1);
  piena_mix_add (levels, 2, 1);
  piena_history_begin (desk->history, "Set Up");
  piena_edit_paint (desk->history, desk->ground, lawn, grass);
  piena_edit_paint (desk->history, NULL, hill, levels);
  fixture_add_object (desk->map, desk_tile (desk, CRATE), route[0].pie, route[0].na);
  piena_map_add_layer (desk->map, NULL, PIENA_LAYER_OBJECTS, "Hotspots");
  if (g_strv_contains (
          (const char *const[]){ "room", "corridor", "door", "window", "roof", "move-wall", NULL },
          test->tool->id))
    add_room (desk);
  if (g_str_has_prefix (test->tool->id, "mask-") || test->tool->options & PIENA_OPTION_TOLERANCE)
    add_painting (desk, g_str_equal (test->tool->id, "mask-base"));
  piena_history_commit (desk->history);

  desk_choose (desk, test->tool->id, wants_things ? FENCE : DIRT);
  desk_set_option (desk, class_name, PIENA_CLASS_TELEPORT);
  desk_set_option (desk, random, TRUE);
  desk_set_option (desk, size, 3);
  desk_set_option (desk, density, 0.8);
  if (g_str_equal (test->tool->id, "flatten"))
    desk_set_option (desk, size, 5);
  if (g_str_equal (test->tool->id, "move"))
    piena_editor_select_cells (desk->editor, piena_cells_copy (hill));
  return desk;
}

/* All of a gesture but its last release. */
static void
almost_finish (Desk *desk, const PienaTool *tool)
{
  if (tool->gesture == &piena_gesture_corners)
    {
      for (guint i = 0; i < G_N_ELEMENTS (route); i++)
        desk_click (desk, route[i].pie, route[i].na);
      desk_press (desk, PIENA_BUTTON_PRIMARY);
      return;
    }
  desk_move (desk, route[0].pie, route[0].na);
  desk_press (desk, PIENA_BUTTON_PRIMARY);
  for (guint i = 1; i < G_N_ELEMENTS (route); i++)
    desk_move (desk, route[i].pie, route[i].na);
}

static gboolean
edits (const PienaTool *tool)
{
  return tool->ink != &piena_ink_select && !(tool->options & PIENA_OPTION_TOLERANCE)
         && !g_str_equal (tool->id, "picker");
}

static void
assert_text (Desk *desk, const char *expected)
{
  g_autofree char *text = desk_dup_text (desk);

  g_assert_cmpstr (text, ==, expected);
}

static void
test_hover_shows_what_a_click_does (gconstpointer data)
{
  const Case *test = data;
  g_autoptr (Desk) desk = set_up (test);
  g_autofree char *before = desk_dup_text (desk);

  desk_move (desk, route[0].pie, route[0].na);
  g_autofree char *preview = desk_dup_text (desk);
  piena_toolbox_leave (desk->toolbox);
  assert_text (desk, before);
  g_assert_cmpuint (piena_history_count (desk->history), ==, 1);
  if (test->tool->ink->apply && test->tool->gesture != &piena_gesture_corners
      && !g_str_equal (test->tool->id, "mask-lasso"))
    g_assert_cmpstr (preview, !=, before);

  /* A polygon's first click is not yet an edit, and its preview stays. */
  desk_click (desk, route[0].pie, route[0].na);
  assert_text (desk, preview);
}

static void
test_a_drag_commits_what_it_showed_as_one_step (gconstpointer data)
{
  const Case *test = data;
  g_autoptr (Desk) desk = set_up (test);
  g_autoptr (cairo_surface_t) surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 8, 8);
  g_autoptr (cairo_t) cr = cairo_create (surface);
  g_autofree char *before = desk_dup_text (desk);

  almost_finish (desk, test->tool);
  piena_toolbox_draw (desk->toolbox, cr, PIENA_RECT (0, 0, 1200, 900), 1);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  g_autofree char *shown = desk_dup_text (desk);
  desk_release (desk);
  piena_toolbox_leave (desk->toolbox);

  assert_text (desk, shown);
  g_assert_cmpint (!g_str_equal (shown, before), ==, edits (test->tool));
  g_assert_cmpuint (piena_history_count (desk->history), ==, 1 + edits (test->tool));
  if (!edits (test->tool))
    return;
  g_assert_nonnull (piena_history_get_label (desk->history, 1));
  piena_history_undo (desk->history);
  assert_text (desk, before);
  piena_history_redo (desk->history);
  assert_text (desk, shown);
}

static void
test_escape_leaves_nothing (gconstpointer data)
{
  const Case *test = data;
  g_autoptr (Desk) desk = set_up (test);
  g_autofree char *before = desk_dup_text (desk);
  guint64 selected = piena_cells_count (piena_editor_get_cells (desk->editor));

  almost_finish (desk, test->tool);
  g_assert_true (piena_toolbox_key (desk->toolbox, PIENA_KEY_ESCAPE, 0));
  desk_move (desk, 30, 10);
  desk_release (desk);

  assert_text (desk, before);
  g_assert_cmpuint (piena_history_count (desk->history), ==, 1);
  g_assert_false (piena_history_is_busy (desk->history));
  g_assert_cmpuint (piena_cells_count (piena_editor_get_cells (desk->editor)), ==, selected);
}

static void
test_locked_and_hidden_layers_are_safe (gconstpointer data)
{
  const Case *test = data;

  for (int hide = FALSE; hide <= TRUE; hide++)
    {
      g_autoptr (Desk) desk = set_up (test);
      g_autoptr (GPtrArray) layers = piena_map_list_layers (desk->map);

      piena_history_begin (desk->history, "Lock");
      for (guint i = 0; i < layers->len; i++)
        {
          PienaLayerInfo *info = piena_layer_info_copy (piena_layer_get_info (layers->pdata[i]));

          info->visible = !hide;
          info->locked = !hide;
          piena_edit_set_layer_info (desk->history, layers->pdata[i], info);
        }
      piena_history_commit (desk->history);

      g_autofree char *before = desk_dup_text (desk);
      almost_finish (desk, test->tool);
      if (test->tool->ink->apply)
        g_assert_nonnull (strstr (piena_toolbox_get_hint (desk->toolbox), hide ? "is hidden" : "is locked"));
      desk_release (desk);
      assert_text (desk, before);
    }
}

static void
test_ids_and_shortcuts_are_unique (void)
{
  g_autoptr (GHashTable) keys = g_hash_table_new (g_str_hash, g_str_equal);
  const PienaTool *tool;

  for (guint i = 0; (tool = piena_tool_get_nth (i)); i++)
    {
      g_autofree char *icon =
          g_strdup_printf ("%s/icons/scalable/actions/%s.svg", g_getenv ("PIENA_DATADIR"), tool->icon);

      g_assert_true (piena_tool_find (tool->id) == tool);
      g_assert_true (!tool->shortcut || g_hash_table_add (keys, (gpointer) tool->shortcut));
      g_assert_true (g_file_test (icon, G_FILE_TEST_EXISTS));
    }
  g_assert_null (piena_tool_find ("chisel"));
}

int
main (int argc, char **argv)
{
  static const char *const shapes[] = { "diamond", "staggered", "infinite" };
  static const struct
  {
    const char *name;
    GTestDataFunc func;
  } tests[] = {
    { "hover-shows-what-a-click-does", test_hover_shows_what_a_click_does },
    { "a-drag-commits-what-it-showed-as-one-step", test_a_drag_commits_what_it_showed_as_one_step },
    { "escape-leaves-nothing", test_escape_leaves_nothing },
    { "locked-and-hidden-layers-are-safe", test_locked_and_hidden_layers_are_safe },
  };
  const PienaTool *tool;

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tools/ids-and-shortcuts-are-unique", test_ids_and_shortcuts_are_unique);
  for (guint i = 0; (tool = piena_tool_get_nth (i)); i++)
    for (guint shape = 0; shape < G_N_ELEMENTS (shapes); shape++)
      for (guint j = 0; j < G_N_ELEMENTS (tests); j++)
        {
          g_autofree char *path = g_strdup_printf ("/tools/%s/%s/%s", tool->id, shapes[shape], tests[j].name);

          g_test_add_data_func_full (path, g_memdup2 (&(Case){ tool, shape }, sizeof (Case)), tests[j].func,
                                     g_free);
        }
  return g_test_run ();
}
