#include "play/world/poses.h"
#include "play/world/world.h"
#include "support/asserts.h"
#include "support/fixtures.h"
#include "support/roles.h"

#define FRAME (1 / 60.0)

typedef struct
{
  PienaMap *map;
  PienaWorld *world;
  GString *log;
} Game;

static void
set_up (Game *game, gconstpointer data)
{
  game->map = fixture_map_new (PIENA_SHAPE_DIAMOND, 12, 12);
  game->log = g_string_new ("");
  piena_map_get_element (game->map, fixture_add_element (game->map, 1, 1, 0))->directions[0] =
      piena_frames_new ();
  fixture_add_marker (game->map, PIENA_CLASS_SPAWN, "start", 1, 1);
}

static void
tear_down (Game *game, gconstpointer data)
{
  piena_world_free (game->world);
  g_object_unref (game->map);
  g_string_free (game->log, TRUE);
}

static void
on_report (const PienaReport *report, gpointer data)
{
  Game *game = data;
  g_autofree char *text = piena_report_describe (report, piena_world_get_scenery (game->world));

  g_string_append_printf (game->log, "%s|", text);
}

static const PienaWalker *
start (Game *game)
{
  game->world = piena_world_new (game->map, on_report, game);
  g_assert_true (piena_world_start_at_spawn (game->world));
  return piena_world_get_player (game->world);
}

static void
assert_on_open_ground (Game *game, const PienaWalker *walker)
{
  PienaWalkGrid *walk = piena_object_index_get_walk (piena_world_get_object_index (game->world));
  PienaCell cell = piena_spot_cell (walker->feet);

  g_assert_true (piena_walk_grid_is_passable (walk, cell));
  g_assert_cmpfloat (walker->level, >=, piena_map_get_level (game->map, cell));
}

static void
play (Game *game, double seconds, const char *wanted_log)
{
  for (int frame = 0; frame < seconds / FRAME; frame++)
    {
      piena_world_advance (game->world, FRAME);
      assert_on_open_ground (game, piena_world_get_player (game->world));
    }
  g_assert_cmpstr (game->log->str, ==, wanted_log);
  g_string_truncate (game->log, 0);
}

static void
test_click_leads_to_the_door (Game *game, gconstpointer data)
{
  PienaObject *house = piena_map_get_object (
      game->map, fixture_add_object (game->map, fixture_add_element (game->map, 3, 2, 4), 3, 3));

  house->name = g_strdup ("inn");
  house->events[PIENA_EVENT_CLICK] = g_strdup ("knock");
  fixture_add_door (game->map, "door", 4, 5)->parent = house->id;
  PIENA_FOR_CELLS (cell, PIENA_AREA (0, 3, 3, 2))
    piena_map_set_cell (game->map, NULL, cell, 1);

  const PienaWalker *player = start (game);
  g_assert_true (piena_world_use (game->world, house));
  play (game, 3, "Clicked “inn”: knock|Entered “door”: in|Arrived at “inn”|");
  assert_cell (player->place.cell, 4, 5);
  g_assert_cmpuint (piena_world_get_entered (game->world)->len, ==, 1);

  g_assert_false (piena_world_walk_to (game->world, PIENA_PLACE (PIENA_CELL (4, 4), 0)));
  g_assert_true (piena_world_walk_to (game->world, PIENA_PLACE (PIENA_CELL (4, 7), 0)));
  play (game, 1, "No way to (4, 4)|Left “door”|Arrived at (4, 7)|");
}

static void
test_teleports_do_not_bounce (Game *game, gconstpointer data)
{
  g_autoptr (GFile) cellar = g_file_new_for_path ("cellar.piena");

  fixture_set_text (fixture_add_marker (game->map, PIENA_CLASS_TELEPORT, "a", 3, 1), PIENA_KEY_TARGET, "b");
  fixture_set_text (fixture_add_marker (game->map, PIENA_CLASS_TELEPORT, "b", 9, 9), PIENA_KEY_TARGET, "a");
  fixture_add_marker (game->map, PIENA_CLASS_TELEPORT, "broken", 9, 8);
  fixture_set_target_map (fixture_add_marker (game->map, PIENA_CLASS_TELEPORT, "hatch", 9, 7), cellar);

  const PienaWalker *player = start (game);
  piena_world_walk_to (game->world, PIENA_PLACE (PIENA_CELL (6, 1), 0));
  play (game, 3, "Entered “a”|Teleported by “a” to (9, 9)|Left “a”|Entered “b”|");
  assert_cell (player->place.cell, 9, 9);

  piena_world_walk_to (game->world, PIENA_PLACE (PIENA_CELL (9, 2), 0));
  play (game, 3,
        "Left “b”|Entered “broken”|The teleport “broken” leads nowhere|Left “broken”|Entered “hatch”|"
        "Teleported by “hatch” to another map|");
  assert_cell (player->place.cell, 9, 7);
}

static void
test_keys_slide_along_walls (Game *game, gconstpointer data)
{
  fixture_add_object (game->map, fixture_add_element (game->map, 1, 12, 2), 4, 0);

  const PienaWalker *player = start (game);
  piena_world_steer (game->world, PIENA_DIRECTION_S);
  piena_world_steer (game->world, -1);
  play (game, 1, "");
  assert_cell (player->place.cell, 2, 2);

  piena_world_steer (game->world, PIENA_DIRECTION_S);
  play (game, 5, "");
  assert_cell (player->place.cell, 3, 11);
}

static void
test_npcs_behave (Game *game, gconstpointer data)
{
  PienaObject *line = fixture_add_marker (game->map, NULL, "beat", 8, 1);
  PienaSpot points[] = { { 0, 0 }, { 0, 8 } };
  const char *behaviors[] = { "stand", "wander", "route" };
  PienaArea ranges[3] = { 0 };

  line->figure = PIENA_FIGURE_POLYLINE;
  line->points = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (PienaSpot)), points, 2);
  for (int i = 0; i < 3; i++)
    {
      PienaObject *npc = fixture_add_marker (game->map, PIENA_CLASS_NPC, behaviors[i], 4 * i, 5);

      fixture_set_text (npc, PIENA_KEY_BEHAVIOR, behaviors[i]);
      fixture_set_text (npc, PIENA_KEY_ROUTE, "beat");
    }
  start (game);
  g_assert_cmpuint (piena_map_count_objects (game->map), ==, 5);
  g_assert_cmpuint (piena_map_count_objects (piena_world_get_scenery (game->world)), ==, 2);

  const PienaCrowdMember *members =
      (PienaCrowdMember *) piena_crowd_get_members (piena_world_get_crowd (game->world))->data;
  for (int frame = 0; frame < 4000; frame++)
    {
      piena_world_advance (game->world, 0.1);
      for (int i = 0; i < 3; i++)
        ranges[i] = piena_area_union (
            ranges[i], piena_area_between (members[i].walker.place.cell, members[i].walker.place.cell));
    }
  assert_same (ranges[0], PIENA_AREA (0, 5, 1, 1));
  assert_same (ranges[1], PIENA_AREA (0, 1, 9, 9));
  assert_same (ranges[2], PIENA_AREA (8, 1, 1, 9));

  piena_world_use (game->world, members[2].object);
  play (game, 3.5, "Clicked “route”|Arrived at “route”|");
  g_assert_true (piena_area_contains (
      piena_area_grow (piena_area_between (members[2].walker.place.cell, members[2].walker.place.cell), 1),
      piena_world_get_player (game->world)->place.cell));
}

static void
test_crowd_keeps_to_open_ground (Game *game, gconstpointer data)
{
  fixture_add_object (game->map, fixture_add_element (game->map, 6, 2, 2), 3, 5);
  PIENA_FOR_CELLS (cell, PIENA_AREA (6, 0, 3, 3))
    piena_map_set_cell (game->map, NULL, cell, cell.pie - 5);
  start (game);
  piena_world_set_extras (game->world, 900);
  piena_world_set_extras (game->world, 600);

  GArray *members = piena_crowd_get_members (piena_world_get_crowd (game->world));
  g_autofree gboolean *moved = g_new0 (gboolean, members->len);
  g_assert_cmpuint (members->len, ==, 600);
  for (int frame = 0; frame < 200; frame++)
    {
      piena_world_advance (game->world, 0.03);
      for (guint i = 0; i < members->len; i++)
        {
          assert_on_open_ground (game, &g_array_index (members, PienaCrowdMember, i).walker);
          moved[i] |= g_array_index (members, PienaCrowdMember, i).walker.moving;
        }
    }
  for (guint i = 0; i < members->len; i++)
    g_assert_true (moved[i]);
}

static void
test_an_offset_moves_clicks_but_not_cells (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 10, 10);
  PienaObject *door = fixture_add_door (map, "door", 4, 4);
  PienaPoint shown = { 10, 144 - 64 };

  piena_layer_get_info (piena_map_get_layer (map, 2))->offset = PIENA_POINT (10, -64);

  g_autoptr (PienaWorld) world = piena_world_new (map, NULL, NULL);
  g_autoptr (GPtrArray) here = piena_world_list_hotspots_at_pixel (world, shown);
  g_autoptr (GPtrArray) on_ground = piena_world_list_hotspots_at_pixel (world, PIENA_POINT (0, 144));
  g_assert_cmpuint (here->len, ==, 1);
  g_assert_cmpuint (on_ground->len, ==, 0);
  g_assert_true (piena_world_use_at_pixel (world, door, shown));
  piena_world_advance (world, 10);
  g_assert_true (piena_cell_equal (piena_world_get_player (world)->place.cell, PIENA_CELL (4, 4)));
  g_assert_cmpuint (piena_world_get_entered (world)->len, ==, 1);
}

static void
test_an_npc_inherits_its_class_and_keeps_its_offset (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 10, 10);
  PienaTile tile = fixture_add_element (map, 1, 1, 2);
  PienaElement *element = piena_map_get_element (map, tile);
  g_autoptr (GArray) actors = g_array_new (FALSE, FALSE, sizeof (PienaActor));

  element->class_name = g_strdup ("NPC");
  piena_properties_set (&element->properties, PIENA_KEY_BEHAVIOR,
                        piena_property_new_string (PIENA_KEY_BEHAVIOR, "wander"));
  fixture_add_object (map, tile, 4, 4);
  piena_layer_get_info (piena_map_get_layer (map, 2))->offset = PIENA_POINT (10, -64);

  g_autoptr (PienaWorld) world = piena_world_new (map, NULL, NULL);
  g_assert_true (piena_walk_grid_is_passable (
      piena_object_index_get_walk (piena_world_get_object_index (world)), PIENA_CELL (4, 4)));
  piena_world_pose (world, PIENA_RECT (-500, -500, 1000, 1000), 0, actors);
  g_assert_cmpuint (actors->len, ==, 1);

  const PienaActor *npc = &g_array_index (actors, PienaActor, 0);
  PienaPoint feet = piena_grid_project (piena_map_get_grid (map), npc->feet, npc->level);
  g_assert_cmpfloat_with_epsilon (feet.x, 10, 1e-6);
  g_assert_cmpfloat_with_epsilon (feet.y, 144 - 64, 1e-6);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/world/click-leads-to-the-door", Game, NULL, set_up, test_click_leads_to_the_door, tear_down);
  g_test_add ("/world/teleports-do-not-bounce", Game, NULL, set_up, test_teleports_do_not_bounce, tear_down);
  g_test_add ("/world/keys-slide-along-walls", Game, NULL, set_up, test_keys_slide_along_walls, tear_down);
  g_test_add ("/world/npcs-behave", Game, NULL, set_up, test_npcs_behave, tear_down);
  g_test_add ("/world/crowd-keeps-to-open-ground", Game, NULL, set_up, test_crowd_keeps_to_open_ground,
              tear_down);
  g_test_add_func ("/world/an-offset-moves-clicks-but-not-cells", test_an_offset_moves_clicks_but_not_cells);
  g_test_add_func ("/world/an-npc-inherits-its-class-and-keeps-its-offset",
                   test_an_npc_inherits_its_class_and_keeps_its_offset);
  return g_test_run ();
}
