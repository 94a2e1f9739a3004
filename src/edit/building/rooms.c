#include "edit/building/rooms.h"

#include "edit/building/openings.h"
#include "edit/cells/region.h"
#include "edit/editor/targets.h"
#include "edit/objects/objects.h"
#include "edit/objects/references.h"
#include "model/building/gaps.h"
#include "model/building/roofs.h"
#include "model/equal.h"
#include "model/storeys.h"

static double
get_level (PienaMap *map, const PienaObject *object)
{
  return piena_layer_get_level (piena_map_get_layer (map, object->layer));
}

/* A room or corridor, while buildings are told apart. */
typedef struct
{
  const PienaObject *object;
  double level;
  PienaCells *cells;
  PienaArea area;
  int reach; /* cells, from it to a room that shares its wall */
} Space;

static void
clear_space (gpointer space)
{
  piena_cells_free (((Space *) space)->cells);
}

static gboolean
are_joined (const Space *a, const Space *b)
{
  int reach = piena_levels_equal (a->level, b->level) ? MAX (a->reach, b->reach) : 0;
  PienaArea near = piena_area_intersect (a->area, piena_area_grow (b->area, reach));

  PIENA_FOR_CELLS (cell, near)
    for (int side = 1; side < PIENA_N_DIRECTIONS && piena_cells_get (a->cells, cell); side += 2)
      for (int step = 0; step <= reach; step++)
        if (piena_cells_get (b->cells, piena_cell_toward (cell, side, step)))
          return TRUE;
  return FALSE;
}

/* The Spaces of the building that @id is in, with that one first. */
static GArray *
list_spaces (PienaMap *map, guint id)
{
  g_autoptr (GPtrArray) buildings = piena_map_list_buildings (map);
  GArray *spaces = g_array_new (FALSE, FALSE, sizeof (Space));
  guint n_joined = 0;

  g_array_set_clear_func (spaces, clear_space);
  for (guint i = 0; i < buildings->len; i++)
    {
      const PienaObject *object = buildings->pdata[i];

      if (object->building.type == PIENA_BUILDING_WALL)
        continue;

      Space space = { .object = object,
                      .level = get_level (map, object),
                      .cells = piena_building_get_cells (object, piena_map_get_grid (map)),
                      .reach = 1 + (object->building.walls && piena_map_wall_fills_cells (map, object)) };
      space.area = piena_cells_get_area (space.cells);
      g_array_insert_val (spaces, object->id == id ? n_joined++ : spaces->len, space);
    }

  Space *all = (Space *) spaces->data;
  for (guint i = 0; i < n_joined; i++)
    for (guint j = n_joined; j < spaces->len; j++)
      if (are_joined (&all[i], &all[j]))
        {
          PIENA_SWAP (all[n_joined], all[j]);
          n_joined++;
        }
  return g_array_set_size (spaces, n_joined);
}

GArray *
piena_map_list_joined_rooms (PienaMap *map, guint id)
{
  g_autoptr (GArray) spaces = list_spaces (map, id);
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < spaces->len; i++)
    g_array_append_val (ids, g_array_index (spaces, Space, i).object->id);
  return ids;
}

static gboolean
stands_in (PienaMap *map, const PienaObject *object, const GArray *spaces)
{
  PienaArea area = piena_map_get_object_area (map, object);
  PienaCell middle = { area.pie + area.n_pie / 2, area.na + area.n_na / 2 };

  for (guint i = 0; i < spaces->len; i++)
    {
      const Space *space = &g_array_index (spaces, Space, i);

      if (object == space->object
          || (piena_levels_equal (space->level, get_level (map, object))
              && piena_cells_get (space->cells, middle) && area.n_pie <= space->area.n_pie
              && area.n_na <= space->area.n_na))
        return TRUE;
    }
  return FALSE;
}

GArray *
piena_map_list_whole_building (PienaMap *map, guint id)
{
  g_autoptr (GArray) spaces = list_spaces (map, id);
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = 0; j < objects->len; j++)
        if (!((PienaObject *) objects->pdata[j])->part && stands_in (map, objects->pdata[j], spaces))
          g_array_append_val (ids, ((PienaObject *) objects->pdata[j])->id);
    }
  return ids;
}

static void
put_if_changed (PienaHistory *history, PienaObject *object)
{
  if (piena_object_equal (object, piena_map_get_object (piena_history_get_map (history), object->id)))
    piena_object_unref (object);
  else
    piena_edit_set_object (history, object);
}

static gboolean
has_things_above (PienaMap *map, double level)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);

  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_layer_type (layers->pdata[i]) == PIENA_LAYER_OBJECTS
        && piena_layer_get_info (layers->pdata[i])->sort == PIENA_SORT_DEPTH
        && piena_layer_get_level (layers->pdata[i]) >= level + 1)
      return TRUE;
  return FALSE;
}

void
piena_edit_set_roofs (PienaHistory *history, const GArray *ids, PienaTile roof, PienaRoofShape shape)
{
  PienaMap *map = piena_history_get_map (history);

  for (guint i = 0; i < ids->len; i++)
    {
      const PienaObject *old = piena_map_get_object (map, g_array_index (ids, guint, i));
      double level = get_level (map, old), eaves = level + MAX (piena_map_get_wall_height (map, old), 1);

      if (level < 0 || piena_layer_get_effect (piena_map_get_layer (map, old->layer)).locked)
        continue;

      PienaObject *object = piena_object_copy (old);
      object->building.roof = roof;
      object->building.roof_shape = roof ? shape : 0;
      put_if_changed (history, object);
      if (roof && piena_history_is_busy (history) && eaves <= PIENA_MAX_LEVEL
          && !has_things_above (map, level))
        piena_edit_add_target (history, eaves, PIENA_LAYER_OBJECTS);
    }
}

static void
continue_roof (PienaHistory *history, guint id)
{
  g_autoptr (GArray) spaces = list_spaces (piena_history_get_map (history), id);
  g_autoptr (GArray) ids = g_array_append_val (g_array_new (FALSE, FALSE, sizeof (guint)), id);

  for (guint i = 1; i < spaces->len; i++)
    {
      PienaBuilding other = g_array_index (spaces, Space, i).object->building;

      if (other.roof)
        {
          piena_edit_set_roofs (history, ids, other.roof, other.roof_shape);
          return;
        }
    }
}

static GPtrArray *
list_openings (PienaHistory *history, double level)
{
  g_autoptr (PienaFloorPlan) plan = piena_floor_plan_new (piena_history_get_map (history), level);

  return piena_floor_plan_list_openings (plan);
}

guint
piena_edit_add_room (PienaHistory *history, PienaLayer *layer, PienaArea area, PienaBuilding style)
{
  g_autoptr (GPtrArray) openings = list_openings (history, piena_layer_get_level (layer));
  PienaObject *object = piena_object_new ();

  object->building =
      (PienaBuilding){ .type = PIENA_BUILDING_ROOM, .walls = style.walls, .floor = style.floor };
  object->figure = PIENA_FIGURE_AREA;
  object->at = PIENA_SPOT (area.pie, area.na);
  object->size = PIENA_SPOT (area.n_pie, area.n_na);

  guint id = piena_edit_add_object (history, layer, object);
  continue_roof (history, id);
  piena_edit_tidy_openings (history, piena_layer_get_level (layer), openings);
  return id;
}

guint
piena_edit_add_corridor (PienaHistory *history, PienaLayer *layer, const PienaCell *corners, guint n_corners,
                         PienaBuilding style)
{
  PienaObject *object = piena_object_new ();

  object->building = (PienaBuilding){ .type = PIENA_BUILDING_CORRIDOR,
                                      .walls = style.walls,
                                      .floor = style.floor,
                                      .width = style.width > 1 ? style.width : 0 };
  piena_building_set_line (object, corners, n_corners, TRUE);
  return piena_edit_add_object (history, layer, object);
}

/* What was attached to it stays. */
static void
remove_room (PienaHistory *history, guint id)
{
  g_autoptr (GPtrArray) family = piena_family_new (piena_history_get_map (history), &id, 1);

  for (guint i = 0; i < family->len; i++)
    if (((PienaObject *) family->pdata[i])->parent == id && !((PienaObject *) family->pdata[i])->part)
      piena_edit_set_parent (history, ((PienaObject *) family->pdata[i])->id, 0);
  piena_edit_remove_object (history, id);
}

void
piena_edit_set_room_cells (PienaHistory *history, guint id, const PienaCells *cells)
{
  PienaArea area = piena_cells_get_area (cells);

  if (piena_cells_is_empty (cells))
    remove_room (history, id);
  else if (MAX (area.n_pie, area.n_na) <= PIENA_MAX_BUILDING_SIZE)
    {
      PienaObject *object = piena_object_copy (piena_map_get_object (piena_history_get_map (history), id));

      piena_building_set_cells (object, cells);
      put_if_changed (history, object);
    }
}

static void
cut_corridor (PienaHistory *history, PienaObject *corridor, PienaArea area)
{
  PienaMapChanger changer = piena_edit_get_changer (history);
  g_autoptr (GArray) places = piena_building_list_places (corridor, piena_map_get_grid (changer.map), TRUE);

  for (guint i = places->len; i-- > 0;)
    if (!piena_area_contains (area, g_array_index (places, PienaWallPlace, i).cell))
      g_array_remove_index_fast (places, i);
  piena_map_cut_line (&changer, corridor, TRUE, places);
}

void
piena_edit_assign_area (PienaHistory *history, double level, PienaArea area, guint id)
{
  PienaMap *map = piena_history_get_map (history);
  g_autoptr (PienaFloorPlan) plan = piena_floor_plan_new (map, level);
  g_autoptr (GPtrArray) openings = piena_floor_plan_list_openings (plan);
  g_autoptr (PienaCells) region = piena_cells_new ();

  piena_region_add_area (region, area);
  piena_region_clip (region, piena_map_get_grid (map));
  for (guint number = 1; number <= plan->owners->len; number++)
    {
      PienaObject *object = piena_floor_plan_get_owner (plan, number)->object;

      if (piena_layer_get_effect (piena_map_get_layer (map, object->layer)).locked)
        continue;
      if (object->building.type == PIENA_BUILDING_CORRIDOR && !id)
        cut_corridor (history, object, area);
      if (object->building.type != PIENA_BUILDING_ROOM)
        continue;

      g_autoptr (PienaCells) cells = piena_building_get_cells (object, piena_map_get_grid (map));
      guint64 before = piena_cells_count (cells);
      piena_region_combine (cells, object->id == id ? PIENA_REGION_ADD : PIENA_REGION_SUBTRACT, region);
      if (piena_cells_count (cells) != before)
        piena_edit_set_room_cells (history, object->id, cells);
    }
  piena_edit_tidy_openings (history, level, openings);
}

void
piena_edit_restyle_building (PienaHistory *history, guint id, PienaBuilding style)
{
  PienaObject *object = piena_object_copy (piena_map_get_object (piena_history_get_map (history), id));
  PienaTile old = object->building.walls;

  object->building.walls = style.walls;
  object->building.floor = object->building.type == PIENA_BUILDING_WALL ? 0 : style.floor;
  put_if_changed (history, object);
  if (!piena_map_share_set (piena_history_get_map (history), old, style.walls))
    piena_edit_restyle_openings (history, id, old);
}
