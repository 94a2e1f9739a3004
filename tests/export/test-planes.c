/* Planes, barriers and navigation meshes of random maps, against the walk grid. */
#include "export/bake/barriers.h"
#include "export/bake/navigation.h"
#include "model/roles.h"
#include "play/walk/path.h"
#include "support/fixtures.h"
#include "support/roles.h"

#include <math.h>

#define SIDE 10
#define FIRST 11 /* so that the mesh lies in four chunks */
#define PLOT PIENA_AREA (FIRST, FIRST, SIDE, SIDE)

typedef struct
{
  PienaBakedMap baked;
  PienaWalkGrid *walk;
  PienaPlanes *planes;
  GArray *barriers;
  PienaNavigation *navigation;
} Baked;

static void
bake (Baked *self, PienaMap *map)
{
  self->baked = (PienaBakedMap){ .map = map, .object_index = piena_object_index_new (map) };
  self->walk = piena_walk_grid_new (map);
  self->planes = piena_planes_new (&self->baked, NULL, NULL);
  self->barriers = piena_bake_barriers (self->planes, NULL, NULL);
  self->navigation = piena_navigation_new (&self->baked, self->planes, NULL, NULL);
}

static void
clear_baked (Baked *self)
{
  piena_navigation_free (self->navigation);
  g_array_unref (self->barriers);
  piena_planes_free (self->planes);
  g_object_unref (self->walk);
  piena_object_index_free (self->baked.object_index);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Baked, clear_baked)

static PienaTile
add_wall (PienaMap *map, PienaEdges edges, const char *class_name)
{
  PienaTile tile = fixture_add_element (map, 1, 1, 3);

  piena_map_get_element (map, tile)->edges = edges;
  piena_map_get_element (map, tile)->class_name = g_strdup (class_name);
  return tile;
}

static PienaTile
add_shaped (PienaMap *map, PienaSpot low, PienaSpot high)
{
  PienaTile tile = fixture_add_element (map, 1, 1, 2);
  PienaElement *element = piena_map_get_element (map, tile);
  const PienaSpot corners[] = { low, { high.pie, low.na }, high, { low.pie, high.na } };
  GArray *shape = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (PienaSpot)), corners, 4);

  element->passable = TRUE;
  element->collision = g_array_append_val (piena_collision_new (), shape);
  return tile;
}

/* Hills, an upper storey, decks, stairs, thin walls, doors, crates and trunks. */
static PienaMap *
make_random_map (guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  PienaMap *map = fixture_map_new (PIENA_SHAPE_DIAMOND, FIRST + SIDE, FIRST + SIDE);
  PienaLayer *upstairs = piena_map_add_layer (map, NULL, PIENA_LAYER_TILES, "Upstairs");
  PienaTile boards = fixture_add_element (map, 1, 1, 0), deck = fixture_add_element (map, 1, 1, 0);
  PienaTile things[12] = { fixture_add_element (map, 1, 1, 2),
                           add_shaped (map, PIENA_SPOT (0.3, 0.3), PIENA_SPOT (0.7, 0.7)) };
  const double top = 0;

  piena_layer_get_info (upstairs)->level = 4;
  piena_map_get_element (map, deck)->top = g_array_append_val (g_array_new (FALSE, FALSE, sizeof top), top);
  for (int edge = 0; edge < 4; edge++)
    {
      things[2 + edge] = add_wall (map, 1 << edge, NULL);
      things[6 + edge] = fixture_add_element (map, 1, 1, 4);
      piena_element_set_slope (piena_map_get_element (map, things[6 + edge]), 1 << edge, 4);
    }
  things[10] = add_wall (map, PIENA_EDGE_SE, "door");
  things[11] = add_wall (map, PIENA_EDGE_NE, "door");
  PIENA_FOR_CELLS (cell, PLOT)
    {
      int roll = g_rand_int_range (rand, 0, 10);

      if (roll == 0)
        piena_cells_set (piena_map_get_elevation (map), cell, 4);
      else if (roll <= 3)
        piena_map_set_cell (map, upstairs, cell, boards);
      else if (roll <= 5)
        piena_map_get_object (map, fixture_add_object (map, deck, cell.pie, cell.na))->z = 4;
      if (roll > 0 && g_rand_boolean (rand))
        fixture_add_object (map, things[g_rand_int_range (rand, 0, G_N_ELEMENTS (things))], cell.pie,
                            cell.na);
    }
  return map;
}

static double
get_side (PienaSpot a, PienaSpot b, PienaSpot spot)
{
  return (b.pie - a.pie) * (spot.na - a.na) - (b.na - a.na) * (spot.pie - a.pie);
}

/* How many lines of barriers a body meets on @plane between two spots; those of doors if @of_doors. */
static int
count_hits (const Baked *self, int plane, PienaSpot from, PienaSpot to, gboolean of_doors)
{
  int count = 0;

  for (guint i = 0; i < self->barriers->len; i++)
    {
      const PienaBarrier *barrier = &g_array_index (self->barriers, PienaBarrier, i);
      guint n = barrier->corners->len;

      if (barrier->plane != plane || (barrier->type == PIENA_BARRIER_DOOR) != of_doors)
        continue;
      for (guint j = 0; j < n - !barrier->is_closed; j++)
        {
          PienaSpot a = g_array_index (barrier->corners, PienaSpot, j),
                    b = g_array_index (barrier->corners, PienaSpot, (j + 1) % n);

          count += get_side (a, b, from) * get_side (a, b, to) < 0
                   && get_side (from, to, a) * get_side (from, to, b) < 0;
        }
    }
  return count;
}

static PienaSpot
get_vertex (const PienaNavigationMesh *mesh, const GArray *polygon, guint i)
{
  return g_array_index (mesh->vertices, PienaSpot, g_array_index (polygon, guint, i % polygon->len));
}

/* How many polygons of @plane hold @spot. */
static int
count_polygons (const Baked *self, int plane, PienaSpot spot)
{
  const PienaNavigationMesh *mesh = &g_array_index (self->navigation->meshes, PienaNavigationMesh, plane);
  int count = 0;

  for (guint i = 0; i < mesh->polygons->len; i++)
    {
      const GArray *polygon = mesh->polygons->pdata[i];
      guint j = 0;

      while (j < polygon->len
             && get_side (get_vertex (mesh, polygon, j), get_vertex (mesh, polygon, j + 1), spot) > 0)
        j++;
      count += j == polygon->len;
    }
  return count;
}

static const PienaNavigationLink *
find_link (const Baked *self, int plane, PienaCell from, PienaCell to)
{
  for (guint i = 0; i < self->navigation->links->len; i++)
    {
      const PienaNavigationLink *link = &g_array_index (self->navigation->links, PienaNavigationLink, i);

      if ((link->from_plane == plane && piena_cell_equal (link->from, from)
           && piena_cell_equal (link->to, to))
          || (link->type == PIENA_NAVIGATION_STEP && link->to_plane == plane
              && piena_cell_equal (link->to, from) && piena_cell_equal (link->from, to)))
        return link;
    }
  return NULL;
}

static int
find_plane (const Baked *self, PienaPlace place)
{
  return piena_planes_find_at_level (self->planes, place.cell, piena_walk_grid_get_level (self->walk, place));
}

/* Returns whether the step leads to another plane. */
static gboolean
check_step (const Baked *self, PienaPlace place, int edge)
{
  PienaPlace next;
  gboolean is_open = piena_path_step (self->walk, place, PIENA_DIRECTION_NE + 2 * edge, &next);
  int plane = find_plane (self, place), next_plane = is_open ? find_plane (self, next) : plane;
  PienaSpot from = piena_cell_centre (place.cell), to = piena_cell_centre (next.cell);
  PienaSpot between = { (from.pie + to.pie) / 2, (from.na + to.na) / 2 };
  const PienaNavigationLink *link = find_link (self, plane, place.cell, next.cell);
  PienaPlaneStep step =
      piena_planes_step (self->planes,
                         piena_walk_grid_get_place (self->planes->walk, place.cell,
                                                    piena_walk_grid_get_level (self->walk, place)),
                         edge);

  /* A trunk may be met on the plane that the step would lead to. */
  gboolean collides =
      count_hits (self, plane, from, to, FALSE) || count_hits (self, step.plane, from, to, FALSE);
  g_assert_cmpint (collides, ==, !is_open);
  g_assert_cmpint (count_polygons (self, plane, between) + (link != NULL), ==, is_open);
  if (!is_open)
    return FALSE;

  gboolean has_door = piena_walk_grid_get (self->walk, place).doors >> edge & 1
                      && piena_walk_grid_get (self->walk, next).doors >> (edge + 2) % 4 & 1;
  g_assert_cmpint (count_hits (self, plane, from, to, TRUE), ==, link && link->object);
  g_assert_true (!has_door || (link && link->object));
  if (next_plane == plane)
    return FALSE;
  g_assert_cmpint (link->from_plane + link->to_plane, ==, plane + next_plane);
  g_assert_cmpuint (piena_cells_get (((PienaPlane *) self->planes->list->pdata[plane])->floors, next.cell),
                    ==, 0);
  return TRUE;
}

static void
test_steps_agree (void)
{
  guint n_changes = 0;

  for (guint32 seed = 0; seed < 12; seed++)
    {
      g_autoptr (PienaMap) map = make_random_map (seed);
      g_auto (Baked) baked;

      bake (&baked, map);
      PIENA_FOR_CELLS (cell, PLOT)
        for (PienaPlace place = { cell, 0 }; place.floor < 3; place.floor++)
          {
            if (!piena_walk_grid_can_stand (baked.walk, place))
              continue;
            g_assert_cmpint (count_polygons (&baked, find_plane (&baked, place), piena_cell_centre (cell)),
                             ==, 1);
            for (int edge = 0; edge < 4; edge++)
              n_changes += check_step (&baked, place, edge);
          }
    }
  g_assert_cmpuint (n_changes, >, 100);
}

/* Engines join polygons by their vertices, so a side has a polygon behind it only if that has the same side.
 */
static void
test_polygons_share_sides (void)
{
  g_autoptr (PienaMap) map = make_random_map (99);
  g_autoptr (GHashTable) sides = g_hash_table_new (NULL, NULL);
  g_auto (Baked) baked;

  bake (&baked, map);

  const PienaNavigationMesh *mesh = &g_array_index (baked.navigation->meshes, PienaNavigationMesh, 0);
  for (int pass = 0; pass < 2; pass++)
    for (guint i = 0; i < mesh->polygons->len; i++)
      for (guint j = 0; j < ((GArray *) mesh->polygons->pdata[i])->len; j++)
        {
          const GArray *polygon = mesh->polygons->pdata[i];
          guint first = g_array_index (polygon, guint, j),
                second = g_array_index (polygon, guint, (j + 1) % polygon->len);
          PienaSpot a = get_vertex (mesh, polygon, j), b = get_vertex (mesh, polygon, j + 1);
          double nudge = 0.01 / hypot (b.pie - a.pie, b.na - a.na);
          PienaSpot behind = { (a.pie + b.pie) / 2 + nudge * (b.na - a.na),
                               (a.na + b.na) / 2 - nudge * (b.pie - a.pie) };

          g_assert_cmpfloat (get_side (a, b, get_vertex (mesh, polygon, j + 2)), >=, 0);
          if (pass == 0)
            g_assert_true (g_hash_table_add (sides, GUINT_TO_POINTER (first << 16 | second)));
          else
            g_assert_cmpint (count_polygons (&baked, 0, behind), ==,
                             g_hash_table_contains (sides, GUINT_TO_POINTER (second << 16 | first)));
        }
}

static void
test_lines_are_merged (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 12, 12);
  PienaTile wall = add_wall (map, PIENA_EDGE_SW, NULL);
  g_auto (Baked) baked;

  fixture_add_object (map, fixture_add_element (map, 3, 2, 2), 2, 2);
  for (int pie = 1; pie < 9; pie++)
    fixture_add_object (map, wall, pie, 7);
  bake (&baked, map);

  const PienaBarrier *barriers = &g_array_index (baked.barriers, PienaBarrier, 0);
  g_assert_cmpuint (baked.planes->list->len, ==, 1);
  g_assert_cmpuint (baked.barriers->len, ==, 3);
  for (int i = 0; i < 3; i++)
    {
      g_assert_cmpint (barriers[i].type, ==, i < 2 ? PIENA_BARRIER_BORDER : PIENA_BARRIER_WALL);
      g_assert_cmpint (barriers[i].is_closed, ==, i < 2);
      g_assert_cmpuint (barriers[i].corners->len, ==, i < 2 ? 4 : 2);
    }
  g_assert_cmpuint (g_array_index (baked.navigation->meshes, PienaNavigationMesh, 0).polygons->len, <, 10);
}

/* The walk grid does not see a fence that covers no cell's centre, but a body would run into it. */
static void
test_fence_and_teleport (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 8, 8);
  PienaObject *teleport = fixture_add_marker (map, "teleport", "Gate", 1, 1);
  g_auto (Baked) baked;

  fixture_add_marker (map, NULL, "Yard", 6, 6);
  fixture_set_text (teleport, PIENA_KEY_TARGET, "Yard");
  fixture_add_object (map, add_shaped (map, PIENA_SPOT (0.9, 0), PIENA_SPOT (1.1, 1)), 3, 3);
  bake (&baked, map);
  g_assert_cmpint (count_polygons (&baked, 0, PIENA_SPOT (3.5, 3.5)), ==, 1);
  g_assert_cmpint (count_polygons (&baked, 0, PIENA_SPOT (4, 3.5)), ==, 0);
  g_assert_cmpint (count_hits (&baked, 0, PIENA_SPOT (3.5, 3.5), PIENA_SPOT (4.5, 3.5), FALSE), ==, 2);
  g_assert_cmpuint (find_link (&baked, 0, PIENA_CELL (1, 1), PIENA_CELL (6, 6))->object, ==, teleport->id);
  g_assert_null (find_link (&baked, 0, PIENA_CELL (6, 6), PIENA_CELL (1, 1)));
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/planes/steps-agree-with-the-walk-grid", test_steps_agree);
  g_test_add_func ("/planes/polygons-share-sides", test_polygons_share_sides);
  g_test_add_func ("/planes/lines-are-merged", test_lines_are_merged);
  g_test_add_func ("/planes/fence-and-teleport", test_fence_and_teleport);
  return g_test_run ();
}
