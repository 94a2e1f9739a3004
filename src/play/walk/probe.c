#include "play/walk/probe.h"

#include "model/region-layers.h"
#include "play/walk/coverage.h"

#include <math.h>

#define PICK_REACH 64 /* cells toward the viewer, and away, in which a floor is looked for */
#define SLOPE_SAMPLES 16

typedef struct
{
  guint id;
  guint group; /* layers that are sorted by depth together share one */
  double depth;
  guint order;
} Found;

static int
compare_front_first (gconstpointer first, gconstpointer second)
{
  const Found *a = first, *b = second;

  if (a->group != b->group)
    return a->group > b->group ? -1 : 1;
  if (a->depth != b->depth)
    return a->depth > b->depth ? -1 : 1;
  return a->order > b->order ? -1 : 1;
}

/* Things on one cell differ only in height, unless their layer has an order of its own. */
static double
get_depth (PienaMap *map, const PienaObject *object, PienaSort sort)
{
  PienaCell footprint = piena_element_get_footprint (piena_map_get_element (map, object->tile), object->tile);

  if (!object->tile || sort == PIENA_SORT_FILE)
    return 0;
  return sort == PIENA_SORT_DEPTH ? piena_map_get_object_level (map, object)
                                  : object->at.pie + object->at.na + footprint.pie + footprint.na;
}

/* Lists the objects on @cell. With a @point, the hotspots are those that show at that pixel instead. */
static GArray *
list_found (PienaMap *map, PienaCell cell, const PienaPoint *point)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  GArray *found = g_array_new (FALSE, FALSE, sizeof (Found));
  PienaSort last_sort = PIENA_SORT_PLAIN;
  guint group = 0;

  for (guint i = 0; i < layers->len; i++)
    {
      g_autoptr (GPtrArray) near = g_ptr_array_new ();
      const GPtrArray *all = piena_layer_get_objects (layers->pdata[i]);
      PienaSort sort = piena_layer_get_info (layers->pdata[i])->sort;

      if (piena_layer_get_layer_type (layers->pdata[i]) != PIENA_LAYER_OBJECTS)
        continue;
      group += sort != PIENA_SORT_DEPTH || last_sort != PIENA_SORT_DEPTH;
      last_sort = sort;
      piena_map_find_objects (map, layers->pdata[i], piena_area_between (cell, cell), near);
      for (guint j = 0; j < near->len; j++)
        {
          const PienaObject *object = near->pdata[j];

          if ((object->tile || !point)
              && piena_object_holds_cell (object, map, piena_object_get_cells (object, map), cell))
            g_array_append_vals (
                found, (&(Found){ object->id, group, get_depth (map, object, sort), found->len }), 1);
        }
      for (guint j = 0; point && j < all->len; j++)
        {
          const PienaObject *object = all->pdata[j];

          if (!object->tile && piena_hotspot_shows_at (object, map, *point))
            g_array_append_vals (found, (&(Found){ object->id, group, 0, found->len }), 1);
        }
    }
  g_array_sort (found, compare_front_first);
  return found;
}

static void
set_floor (PienaProbe *probe, PienaWalkGrid *walk, PienaPlace place)
{
  const PienaWalkFloor *floor =
      piena_walk_floor_nth (piena_walk_grid_get_floors (walk, place.cell), place.floor);
  g_autoptr (GPtrArray) regions = piena_map_list_regions (piena_walk_grid_get_map (walk));

  g_ptr_array_set_size (probe->regions, 0);
  for (guint i = regions->len; i-- > 0;)
    if (piena_region_layer_holds (regions->pdata[i], place.cell, (double) floor->storey / PIENA_SUBLEVELS))
      g_ptr_array_add (probe->regions, regions->pdata[i]);
  probe->cost = piena_walk_floor_get_cost (floor);
  probe->place = place;
  probe->level = (double) floor->height / PIENA_SUBLEVELS;
  probe->kind = piena_walk_grid_get_kind_name (walk, floor->kind);
  probe->walk = floor->walk;
  probe->passable = floor->walk != PIENA_WALK_BLOCKED;
  probe->deck = NAN;
  while ((floor = piena_walk_floor_above (floor)))
    if (floor->walk != PIENA_WALK_BLOCKED)
      probe->deck = (double) floor->height / PIENA_SUBLEVELS;
}

void
piena_probe_choose_floor (PienaProbe *probe, PienaWalkGrid *walk, double level)
{
  set_floor (probe, walk, piena_walk_grid_get_place (walk, probe->cell, level));
}

static PienaProbe *
probe_new (PienaWalkGrid *walk, PienaCell cell, const PienaPoint *point)
{
  PienaMap *map = piena_walk_grid_get_map (walk);
  PienaProbe *probe = g_new0 (PienaProbe, 1);
  g_autoptr (GArray) found = list_found (map, cell, point);

  probe->cell = cell;
  probe->regions = g_ptr_array_new ();
  probe->elevation = piena_map_get_level (map, probe->cell);
  probe->pixel =
      piena_grid_project (piena_map_get_grid (map), piena_cell_spot (probe->cell), probe->elevation);
  set_floor (probe, walk, piena_walk_grid_get_ground_floor (walk, cell));
  probe->objects = g_array_new (FALSE, FALSE, sizeof (guint));
  probe->hotspots = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < found->len; i++)
    {
      guint id = g_array_index (found, Found, i).id;
      g_array_append_val (piena_map_get_object (map, id)->tile ? probe->objects : probe->hotspots, id);
    }
  return probe;
}

PienaProbe *
piena_probe_new (PienaWalkGrid *walk, PienaSpot spot)
{
  return probe_new (walk, piena_spot_cell (spot), NULL);
}

PienaProbe *
piena_probe_new_at_pixel (PienaWalkGrid *walk, PienaPoint point, PienaSpot ground)
{
  return probe_new (walk, piena_spot_cell (ground), &point);
}

void
piena_probe_free (PienaProbe *probe)
{
  g_ptr_array_unref (probe->regions);
  g_array_unref (probe->objects);
  g_array_unref (probe->hotspots);
  g_free (probe);
}

static gboolean
shows_at (PienaWalkGrid *walk, PienaPlace place, const PienaWalkFloor *floor, PienaPoint point)
{
  const PienaGrid *grid = piena_map_get_grid (piena_walk_grid_get_map (walk));
  int low = 0, high = 0;

  for (int i = 0; i < 4; i++)
    {
      low = MIN (low, floor->corners[i]);
      high = MAX (high, floor->corners[i]);
    }

  double gap = (double) (high - low) / SLOPE_SAMPLES / PIENA_SUBLEVELS;
  for (int i = 0; i <= (floor->is_slope ? SLOPE_SAMPLES : 0); i++)
    {
      double level = (double) (floor->height + low) / PIENA_SUBLEVELS + i * gap;
      PienaSpot spot = piena_grid_unproject (grid, point, level);

      /* The side of a flight of stairs counts as the stairs. */
      if (piena_cell_equal (piena_spot_cell (spot), place.cell)
          && (!floor->is_slope || level <= piena_walk_grid_get_level_at (walk, place, spot) + gap))
        return TRUE;
    }
  return FALSE;
}

/* Looks for the highest floor of @cell that shows at @point and is not the bare ground. */
static gboolean
pick_floor (PienaWalkGrid *walk, PienaCell cell, PienaPoint point, PienaFloorFilter is_hidden, gpointer data,
            gboolean in_cellar, PienaPlace *place)
{
  int ground = piena_map_get_level (piena_walk_grid_get_map (walk), cell) * PIENA_SUBLEVELS, n = 0;
  gboolean found = FALSE;

  for (const PienaWalkFloor *floor = piena_walk_grid_get_floors (walk, cell); floor;
       floor = piena_walk_floor_above (floor), n++)
    if ((in_cellar ? floor->is_cellar : floor->height > ground)
        && !(is_hidden && is_hidden (cell, floor, data))
        && (floor->walk != PIENA_WALK_BLOCKED || floor->storey != 0)
        && shows_at (walk, PIENA_PLACE (cell, n), floor, point))
      {
        *place = PIENA_PLACE (cell, n);
        found = TRUE;
      }
  return found;
}

gboolean
piena_walk_floor_is_above_storey (PienaCell cell, const PienaWalkFloor *floor, gpointer storey)
{
  return floor->storey > *(double *) storey * PIENA_SUBLEVELS + 0.5;
}

static PienaCell
step_along_sight (PienaSpot ground, int quarters)
{
  return piena_spot_cell (PIENA_SPOT (ground.pie + quarters / 4.0, ground.na + quarters / 4.0));
}

PienaPlace
piena_walk_grid_pick (PienaWalkGrid *walk, PienaPoint point, PienaSpot ground, PienaFloorFilter is_hidden,
                      gpointer data)
{
  PienaPlace place = piena_walk_grid_get_ground_floor (walk, piena_spot_cell (ground));

  for (int quarter = 4 * PICK_REACH; quarter >= 0; quarter--)
    if (pick_floor (walk, step_along_sight (ground, quarter), point, is_hidden, data, FALSE, &place))
      return place;

  PienaWalkFloor floor = piena_walk_grid_get (walk, place);
  if (floor.is_cellar || (is_hidden && is_hidden (place.cell, &floor, data)))
    for (int quarter = 0; quarter >= -4 * PICK_REACH; quarter--)
      if (pick_floor (walk, step_along_sight (ground, quarter), point, is_hidden, data, TRUE, &place))
        break;
  return place;
}
