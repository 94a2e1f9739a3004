#include "model/building/floor-plan.h"

#include "model/rule-layers.h"
#include "model/storeys.h"

#define MAX_STOREYS 64 /* with buildings; lower ones are left out */

/* What is being entered into a plan. */
typedef struct
{
  PienaFloorPlan *plan;
  guint number;
  const PienaCells *cells;
  PienaCells *passages[PIENA_N_WALL_LIES]; /* the cells of corridors, and the edges between those of each */
} Drafting;

static void
add_owner (PienaFloorPlan *self, PienaObject *object)
{
  gpointer key = GUINT_TO_POINTER (object->building.walls);

  if (!g_hash_table_contains (self->sets, key))
    g_hash_table_insert (self->sets, key, piena_piece_set_new (self->map, object->building.walls));

  PienaPlanOwner owner = { piena_object_ref (object), g_hash_table_lookup (self->sets, key), FALSE };
  owner.fills_cells =
      key ? piena_piece_set_fills_cells (owner.walls) : piena_map_wall_fills_cells (self->map, object);
  g_array_append_val (self->owners, owner);
}

static void
add_own_piece (PienaFloorPlan *self, const PienaObject *object)
{
  PienaWallPlace places[4];
  guint count = piena_map_get_piece_places (self->map, object->tile, piena_object_get_cell (object), places);

  /* One that is raised stands on top of the wall. */
  if (count == 0 || object->z >= 1 || piena_map_is_built_part (self->map, object))
    return;
  for (guint i = 0; i < count; i++)
    piena_cells_set (self->pieces[places[i].lie], places[i].cell, object->id);
}

/* Roughly how many cells have to be visited to build @object. */
static gint64
estimate_cells (const PienaObject *object, const PienaGrid *grid)
{
  PienaArea area = piena_building_get_area (object, grid);
  gint64 n_stretches = object->points ? object->points->len : 2, width = MAX (object->building.width, 1);

  if (object->building.type == PIENA_BUILDING_ROOM)
    return (gint64) area.n_pie * area.n_na;
  return (area.n_pie + area.n_na) * width * n_stretches;
}

static void
collect_objects (PienaFloorPlan *self, PienaArea scope)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (self->map);
  const PienaGrid *grid = piena_map_get_grid (self->map);
  gint64 left = PIENA_MAX_PLAN_CELLS;

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);
      gboolean is_here = piena_layer_is_on_storey (layers->pdata[i], self->level);

      for (guint j = 0; j < objects->len; j++)
        {
          PienaObject *object = objects->pdata[j];

          if (piena_object_is_rule_result (object))
            continue;
          if (piena_object_builds (object))
            left -= estimate_cells (object, grid);
          if (is_here && !piena_object_builds (object))
            add_own_piece (self, object);
          else if (is_here && left >= 0
                   && piena_area_overlaps (scope, piena_building_get_reach (object, grid)))
            add_owner (self, object);
        }
    }
}

static PienaBuildingType
get_type (const PienaFloorPlan *self, guint number)
{
  return number ? piena_floor_plan_get_owner (self, number)->object->building.type : PIENA_BUILDING_NONE;
}

static void
claim_cell (PienaCell cell, guint32 value, gpointer data)
{
  const Drafting *drafting = data;

  piena_cells_set (drafting->plan->spaces, cell, drafting->number);
  if (get_type (drafting->plan, drafting->number) != PIENA_BUILDING_CORRIDOR)
    return;
  piena_cells_set (drafting->passages[PIENA_WALL_IN_CELL], cell, 1);
  for (PienaWallLie lie = 0; lie < PIENA_WALL_IN_CELL; lie++)
    if (piena_cells_get (drafting->cells, piena_cell_toward (cell, piena_wall_lie_get_back (lie), 1)))
      piena_cells_set (drafting->passages[lie], cell, 1);
}

static void
claim_spaces (Drafting *drafting, PienaBuildingType type)
{
  const PienaFloorPlan *plan = drafting->plan;

  for (drafting->number = 1; drafting->number <= plan->owners->len; drafting->number++)
    if (get_type (plan, drafting->number) == type)
      {
        g_autoptr (PienaCells) cells = piena_building_get_cells (
            piena_floor_plan_get_owner (plan, drafting->number)->object, piena_map_get_grid (plan->map));

        drafting->cells = cells;
        piena_cells_foreach (cells, claim_cell, drafting);
      }
}

/* A shared wall is a room's rather than a corridor's, and otherwise the later one's. */
static void
claim_wall (const Drafting *drafting, PienaWallPlace place, guint number)
{
  PienaFloorPlan *plan = drafting->plan;
  guint other = piena_cells_get (plan->walls[place.lie], place.cell);
  gboolean is_room = get_type (plan, number) == PIENA_BUILDING_ROOM;

  if (!other || (get_type (plan, other) == get_type (plan, number) ? number > other : is_room))
    piena_cells_set (plan->walls[place.lie], place.cell, number);
  if (piena_cells_get (drafting->passages[place.lie], place.cell))
    piena_cells_set (plan->gaps[place.lie], place.cell, 1);
}

/* Full-cell walls stand around a room. Where it touches an earlier room, they take its own cells. */
static void
enclose_cell (PienaCell cell, guint32 number, gpointer data)
{
  const Drafting *drafting = data;
  const PienaFloorPlan *plan = drafting->plan;
  const PienaPlanOwner *owner = piena_floor_plan_get_owner (plan, number);
  PienaBuildingType type = owner->object->building.type;

  for (int direction = 0; owner->object->building.walls && direction < PIENA_N_DIRECTIONS; direction++)
    {
      PienaCell next = piena_cell_toward (cell, direction, 1);
      guint other = piena_cells_get (plan->spaces, next);

      if (other == number || (type == PIENA_BUILDING_CORRIDOR && get_type (plan, other) == type))
        continue;
      if (!owner->fills_cells)
        {
          if (direction % 2)
            claim_wall (drafting, piena_wall_place_at (cell, direction), number);
        }
      else if (!other)
        claim_wall (drafting, (PienaWallPlace){ next, PIENA_WALL_IN_CELL }, number);
      else if (other < number && type == PIENA_BUILDING_ROOM && get_type (plan, other) == type)
        claim_wall (drafting, (PienaWallPlace){ cell, PIENA_WALL_IN_CELL }, number);
    }
}

static void
draw_wall (PienaFloorPlan *self, guint number)
{
  const PienaPlanOwner *owner = piena_floor_plan_get_owner (self, number);
  g_autoptr (GArray) places =
      piena_building_list_places (owner->object, piena_map_get_grid (self->map), owner->fills_cells);

  for (guint i = 0; i < places->len; i++)
    {
      PienaWallPlace place = g_array_index (places, PienaWallPlace, i);

      piena_cells_set (self->gaps[place.lie], place.cell, !owner->object->building.walls);
      if (owner->object->building.walls)
        piena_cells_set (self->walls[place.lie], place.cell, number);
    }
}

PienaFloorPlan *
piena_floor_plan_new_within (PienaMap *map, double level, PienaArea scope)
{
  PienaFloorPlan *self = g_new (PienaFloorPlan, 1);
  Drafting drafting = { .plan = self };

  *self = (PienaFloorPlan){
    .map = map,
    .level = level,
    .owners = g_array_new (FALSE, FALSE, sizeof (PienaPlanOwner)),
    .sets = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) piena_piece_set_free),
    .spaces = piena_cells_new (),
  };
  for (int lie = 0; lie < PIENA_N_WALL_LIES; lie++)
    {
      self->walls[lie] = piena_cells_new ();
      self->gaps[lie] = piena_cells_new ();
      self->pieces[lie] = piena_cells_new ();
      drafting.passages[lie] = piena_cells_new ();
    }
  collect_objects (self, scope);
  claim_spaces (&drafting, PIENA_BUILDING_CORRIDOR);
  claim_spaces (&drafting, PIENA_BUILDING_ROOM);
  piena_cells_foreach (self->spaces, enclose_cell, &drafting);
  for (guint number = 1; number <= self->owners->len; number++)
    if (get_type (self, number) == PIENA_BUILDING_WALL)
      draw_wall (self, number);
  for (int lie = 0; lie < PIENA_N_WALL_LIES; lie++)
    piena_cells_free (drafting.passages[lie]);
  return self;
}

PienaFloorPlan *
piena_floor_plan_new (PienaMap *map, double level)
{
  return piena_floor_plan_new_within (map, level, PIENA_EVERYWHERE);
}

void
piena_floor_plan_free (PienaFloorPlan *self)
{
  for (guint i = 0; i < self->owners->len; i++)
    piena_object_unref (g_array_index (self->owners, PienaPlanOwner, i).object);
  for (int lie = 0; lie < PIENA_N_WALL_LIES; lie++)
    {
      piena_cells_free (self->walls[lie]);
      piena_cells_free (self->gaps[lie]);
      piena_cells_free (self->pieces[lie]);
    }
  g_array_unref (self->owners);
  g_hash_table_unref (self->sets);
  piena_cells_free (self->spaces);
  g_free (self);
}

const PienaObject *
piena_floor_plan_get_space (const PienaFloorPlan *self, PienaCell cell)
{
  const PienaPlanOwner *owner = piena_floor_plan_get_owner (self, piena_cells_get (self->spaces, cell));

  return owner ? owner->object : NULL;
}

const PienaPlanOwner *
piena_floor_plan_get_wall (const PienaFloorPlan *self, PienaWallPlace place)
{
  return piena_floor_plan_get_owner (self, piena_cells_get (self->walls[place.lie], place.cell));
}

typedef struct
{
  const PienaFloorPlan *plan;
  PienaCells *cover;
} Covering;

static void
cover_wall (PienaCell cell, guint32 number, gpointer data)
{
  const Covering *covering = data;

  if (get_type (covering->plan, number) != PIENA_BUILDING_WALL && !piena_cells_get (covering->cover, cell)
      && piena_grid_contains (piena_map_get_grid (covering->plan->map), cell))
    piena_cells_set (covering->cover, cell, number);
}

PienaCells *
piena_floor_plan_dup_cover (const PienaFloorPlan *self)
{
  Covering covering = { self, piena_cells_copy (self->spaces) };

  piena_cells_foreach (self->walls[PIENA_WALL_IN_CELL], cover_wall, &covering);
  return covering.cover;
}

guint32
piena_building_get_variant (const PienaObject *owner, PienaCell cell)
{
  PienaCell origin = piena_object_get_cell (owner);
  guint32 mixed =
      (guint32) (cell.pie - origin.pie) * 0x9e3779b1u + (guint32) (cell.na - origin.na) * 0x85ebca77u;

  mixed = (mixed ^ mixed >> 15) * 0xc2b2ae3du + 0x27d4eb2fu;
  return (mixed ^ mixed >> 13) * 0x9e3779b1u;
}

GPtrArray *
piena_map_list_floor_plans (PienaMap *map, PienaArea scope)
{
  g_autoptr (GPtrArray) buildings = piena_map_list_buildings (map);
  g_autoptr (GArray) storeys = piena_map_list_storeys (map);
  GPtrArray *plans = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_floor_plan_free);

  for (guint i = storeys->len; i-- > 0 && plans->len < MAX_STOREYS;)
    for (guint j = 0; j < buildings->len; j++)
      if (piena_layer_is_on_storey (piena_map_get_layer (map, ((PienaObject *) buildings->pdata[j])->layer),
                                    g_array_index (storeys, double, i)))
        {
          g_ptr_array_add (plans,
                           piena_floor_plan_new_within (map, g_array_index (storeys, double, i), scope));
          break;
        }
  return plans;
}
