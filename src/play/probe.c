#include "play/probe.h"

#include <math.h>

#define PICK_REACH 16 /* rows of cells toward the viewer in which a top is looked for */

typedef struct
{
  guint id;
  guint stratum; /* layers that are sorted by depth together share one */
  double depth;
  guint order;
} Find;

static int
compare_front_first (gconstpointer first, gconstpointer second)
{
  const Find *a = first, *b = second;

  if (a->stratum != b->stratum)
    return a->stratum > b->stratum ? -1 : 1;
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

static GArray *
list_finds (PienaMap *map, PienaSpot spot)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  GArray *finds = g_array_new (FALSE, FALSE, sizeof (Find));
  PienaCell cell = piena_spot_cell (spot);
  PienaSort last_sort = PIENA_SORT_PLAIN;
  guint stratum = 0;

  for (guint i = 0; i < layers->len; i++)
    {
      g_autoptr (GPtrArray) near = g_ptr_array_new ();
      PienaSort sort = piena_layer_get_info (layers->pdata[i])->sort;

      if (piena_layer_get_layer_type (layers->pdata[i]) != PIENA_LAYER_OBJECTS)
        continue;
      stratum += sort != PIENA_SORT_DEPTH || last_sort != PIENA_SORT_DEPTH;
      last_sort = sort;
      piena_map_find_objects (map, layers->pdata[i], piena_area_between (cell, cell), near);
      for (guint j = 0; j < near->len; j++)
        {
          const PienaObject *object = near->pdata[j];
          Find find = { object->id, stratum, get_depth (map, object, sort), finds->len };

          if (piena_object_contains (object, piena_map_get_element (map, object->tile),
                                     piena_map_get_grid (map), spot))
            g_array_append_val (finds, find);
        }
    }
  g_array_sort (finds, compare_front_first);
  return finds;
}

PienaProbe *
piena_probe_new (PienaWalkGrid *walk, PienaSpot spot)
{
  PienaMap *map = piena_walk_grid_get_map (walk);
  PienaProbe *probe = g_new0 (PienaProbe, 1);
  g_autoptr (GArray) finds = list_finds (map, spot);
  PienaWalkCell here = piena_walk_grid_get (walk, piena_spot_cell (spot));

  probe->cell = piena_spot_cell (spot);
  probe->elevation = piena_map_get_level (map, probe->cell);
  probe->pixel =
      piena_grid_project (piena_map_get_grid (map), piena_cell_spot (probe->cell), probe->elevation);
  probe->level = (double) here.floor / PIENA_SUBLEVELS;
  probe->deck = here.has_deck ? (double) here.deck / PIENA_SUBLEVELS : NAN;
  probe->kind = piena_walk_grid_get_kind_name (walk, here.kind);
  probe->walk = here.walk;
  probe->passable = here.walk != PIENA_WALK_BLOCKED;
  probe->objects = g_array_new (FALSE, FALSE, sizeof (guint));
  probe->hotspots = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < finds->len; i++)
    {
      guint id = g_array_index (finds, Find, i).id;
      g_array_append_val (piena_map_get_object (map, id)->tile ? probe->objects : probe->hotspots, id);
    }
  return probe;
}

void
piena_probe_free (PienaProbe *probe)
{
  g_array_unref (probe->objects);
  g_array_unref (probe->hotspots);
  g_free (probe);
}

PienaPlace
piena_walk_grid_pick (PienaWalkGrid *walk, PienaPoint point, PienaSpot ground)
{
  PienaMap *map = piena_walk_grid_get_map (walk);

  for (int quarter = 4 * PICK_REACH; quarter >= 0; quarter--)
    for (int on_deck = 1; on_deck >= 0; on_deck--)
      {
        PienaPlace place = {
          piena_spot_cell (PIENA_SPOT (ground.pie + quarter / 4.0, ground.na + quarter / 4.0)), on_deck
        };
        PienaWalkCell cell = piena_walk_grid_get (walk, place.cell);
        double level = piena_walk_grid_get_level (walk, place);

        if (cell.walk != PIENA_WALK_BLOCKED && on_deck <= cell.has_deck
            && level > piena_map_get_level (map, place.cell)
            && piena_cell_equal (
                piena_spot_cell (piena_grid_unproject (piena_map_get_grid (map), point, level)), place.cell))
          return place;
      }
  return PIENA_PLACE (piena_spot_cell (ground), FALSE);
}
