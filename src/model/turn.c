#include "model/turn.h"

#include "model/facings.h"

#include <math.h>

/* Subtracting from 0 keeps a negative zero out of the file. */
static PienaSpot
turn_offset (PienaSpot offset, int quarters)
{
  for (int i = 0; i < quarters; i++)
    offset = PIENA_SPOT (0 - offset.na, offset.pie);
  return offset;
}

static PienaSpot
add (PienaSpot a, PienaSpot b, double times)
{
  return PIENA_SPOT (a.pie + b.pie * times, a.na + b.na * times);
}

static PienaSpot
turn_spot (PienaTurn turn, PienaSpot spot)
{
  return add (turn_offset (spot, turn.quarters), piena_cell_spot (turn.shift), 1);
}

PienaArea
piena_turn_area (PienaTurn turn, PienaArea area)
{
  for (int i = 0; i < turn.quarters; i++)
    area = PIENA_AREA (-area.na - area.n_na, area.pie, area.n_na, area.n_pie);
  return PIENA_AREA (area.pie + turn.shift.pie, area.na + turn.shift.na, area.n_pie, area.n_na);
}

PienaCell
piena_turn_cell (PienaTurn turn, PienaCell cell)
{
  PienaArea area = piena_turn_area (turn, PIENA_AREA (cell.pie, cell.na, 1, 1));

  return PIENA_CELL (area.pie, area.na);
}

PienaCell
piena_turn_place_tile (PienaTurn turn, PienaMap *map, PienaTile tile, PienaTile turned, PienaCell cell)
{
  PienaCell size = piena_element_get_footprint (piena_map_get_element (map, tile), tile);
  PienaCell new_size = piena_element_get_footprint (piena_map_get_element (map, turned), turned);
  PienaCell step = piena_map_get_turned_step (map, tile, turned, turn.quarters);
  PienaArea area = piena_turn_area (turn, PIENA_AREA (cell.pie, cell.na, size.pie, size.na));

  /* A picture whose footprint has not turned along keeps its middle. */
  return PIENA_CELL (area.pie + step.pie + (area.n_pie - new_size.pie) / 2,
                     area.na + step.na + (area.n_na - new_size.na) / 2);
}

PienaTurn
piena_turn_centre (PienaTurn turn, PienaArea before, PienaArea after)
{
  turn.shift.pie += before.pie + before.n_pie / 2 - after.pie - after.n_pie / 2;
  turn.shift.na += before.na + before.n_na / 2 - after.na - after.n_na / 2;
  return turn;
}

/* The last row becomes the first column. */
static PienaStagger
turn_stagger (const PienaGrid *grid)
{
  gboolean same_lines = grid->height % 2;

  switch (grid->stagger)
    {
    case PIENA_STAGGER_Y_ODD:
      return same_lines ? PIENA_STAGGER_X_ODD : PIENA_STAGGER_X_EVEN;
    case PIENA_STAGGER_Y_EVEN:
      return same_lines ? PIENA_STAGGER_X_EVEN : PIENA_STAGGER_X_ODD;
    case PIENA_STAGGER_X_ODD:
      return PIENA_STAGGER_Y_EVEN;
    case PIENA_STAGGER_X_EVEN:
      return PIENA_STAGGER_Y_ODD;
    default:
      return PIENA_STAGGER_NONE;
    }
}

PienaTurn
piena_grid_turn (PienaGrid *grid, int quarters)
{
  PienaTurn turn = { 0 };

  while (turn.quarters < quarters)
    {
      PienaCell first = piena_stagger_cell (grid->stagger, (PienaIndex){ 0, grid->height - 1 });

      first = piena_turn_cell ((PienaTurn){ 1 }, first);
      turn = (PienaTurn){ turn.quarters + 1, { -turn.shift.na - first.pie, turn.shift.pie - first.na } };
      grid->stagger = turn_stagger (grid);
      PIENA_SWAP (grid->width, grid->height);
    }
  return turn;
}

/* Objects */

/* Takes from @number what rounding has added to it, as in 20 - (20 - 0.1), if it was a short decimal or came
 * from a position in pixels. */
static double
tidy_number (double number, const PienaGrid *grid)
{
  const double pixels = round (number * grid->cell_height * 1e5) / 1e5;
  const struct
  {
    double number, tolerance;
  } guesses[] = {
    { round (number * 1e8) / 1e8, 1e-11 },
    { round (number * 1e10) / 1e10, 2e-13 },
    { pixels / grid->cell_height, 1e-11 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (guesses); i++)
    if (fabs (guesses[i].number - number) < guesses[i].tolerance)
      return guesses[i].number + 0;
  return number;
}

static PienaSpot
tidy (PienaSpot spot, const PienaGrid *grid)
{
  const double reach = PIENA_MAX_COORDINATE - 1;

  return PIENA_SPOT (tidy_number (CLAMP (spot.pie, -reach, reach), grid),
                     tidy_number (CLAMP (spot.na, -reach, reach), grid));
}

/* As an object's `rotation` does: on the screen. */
static PienaSpot
rotate (PienaSpot offset, double degrees, const PienaGrid *grid)
{
  double c = cos (degrees * G_PI / 180), s = sin (degrees * G_PI / 180);
  PienaPoint p = piena_grid_project (grid, offset, 0);

  return degrees == 0 ? offset
                      : piena_grid_unproject (grid, PIENA_POINT (c * p.x - s * p.y, s * p.x + c * p.y), 0);
}

/* A point on the border of its cell stands for that cell, and would otherwise end in a neighbour. */
static PienaSpot
turn_point (PienaTurn turn, PienaSpot at)
{
  PienaSpot first = piena_cell_spot (piena_turn_cell (turn, piena_spot_cell (at)));
  PienaSpot within = add (turn_spot (turn, at), first, -1);

  return PIENA_SPOT (first.pie + (within.pie < 1 ? within.pie : 0),
                     first.na + (within.na < 1 ? within.na : 0));
}

/* Whether it is a route whose points all stand for cells by their top vertices. */
static gboolean
names_cells (const PienaObject *object)
{
  for (guint i = 0; i < object->points->len; i++)
    {
      PienaSpot spot = add (object->at, g_array_index (object->points, PienaSpot, i), 1);

      if (spot.pie != floor (spot.pie) || spot.na != floor (spot.na))
        return FALSE;
    }
  return object->figure == PIENA_FIGURE_POLYLINE && object->building.type == PIENA_BUILDING_NONE
         && object->rotation == 0;
}

static void
turn_points (PienaObject *object, const PienaGrid *grid, PienaTurn turn)
{
  /* A corridor of even width lies half a cell in front of its line. */
  gboolean is_off_centre =
      object->building.type == PIENA_BUILDING_CORRIDOR && MAX (object->building.width, 1) % 2 == 0;
  PienaSpot to_middle = is_off_centre || names_cells (object) ? PIENA_SPOT (0.5, 0.5) : PIENA_SPOT (0, 0);

  object->at = add (turn_spot (turn, add (object->at, to_middle, 1)), to_middle, -1);

  g_autoptr (GArray) old = object->points;
  object->points = g_array_copy (old);
  for (guint i = 0; i < old->len; i++)
    {
      PienaSpot shown = rotate (g_array_index (old, PienaSpot, i), object->rotation, grid);
      PienaSpot point = rotate (turn_offset (shown, turn.quarters), -object->rotation, grid);

      g_array_index (object->points, PienaSpot, i) = object->rotation == 0 ? point : tidy (point, grid);
    }
}

static gboolean
is_upright (const PienaObject *object)
{
  return object->upright || object->figure == PIENA_FIGURE_TEXT;
}

/* From `at` to the middle of an area, an ellipse, a capsule or a text. */
static PienaSpot
get_middle (const PienaObject *object, const PienaGrid *grid)
{
  PienaSpot half = { object->size.pie / 2, object->size.na / 2 };

  return rotate (is_upright (object) ? piena_grid_unproject (grid, PIENA_POINT (half.pie, half.na), 0) : half,
                 object->rotation, grid);
}

static void
turn_box (PienaObject *object, const PienaGrid *grid, PienaTurn turn)
{
  PienaSpot middle = turn_spot (turn, add (object->at, get_middle (object, grid), 1));

  if (turn.quarters % 2 && !is_upright (object))
    PIENA_SWAP (object->size.pie, object->size.na);
  object->at = add (middle, get_middle (object, grid), -1);
}

static void
turn_thing (PienaObject *object, PienaMap *map, PienaTurn turn)
{
  PienaTile turned = piena_map_turn_tile (map, object->tile, turn.quarters);
  PienaCell first = piena_turn_place_tile (turn, map, object->tile, turned, PIENA_CELL (0, 0));

  object->at = add (piena_cell_spot (first), turn_offset (object->at, turn.quarters), 1);
  object->tile = turned;
}

/* The direction that the facing of a resolved object names, or -1. */
static int
find_facing (const PienaObject *resolved)
{
  const char *text = piena_properties_get_string (resolved->properties, PIENA_KEY_FACING);
  PienaDirection facing = piena_object_get_facing (resolved);

  return text && g_ascii_strcasecmp (text, piena_direction_name (facing)) == 0 ? (int) facing : -1;
}

static gboolean
can_face (const PienaObject *resolved)
{
  return piena_object_get_role (resolved) == PIENA_ROLE_NPC
         || piena_object_get_role (resolved) == PIENA_ROLE_SPAWN;
}

/* The object stores its facing only if it does not inherit the same. */
static void
set_facing (PienaObject *object, PienaMap *map, int facing)
{
  const PienaProperty *own = piena_properties_find (object->properties, PIENA_KEY_FACING);
  g_autoptr (PienaObject) bare = piena_object_copy (object);
  g_autoptr (PienaProperty) property =
      own ? piena_property_copy (own) : piena_property_new_string (PIENA_KEY_FACING, "");
  gboolean is_upper = g_ascii_isupper (*property->text);

  piena_properties_set (&bare->properties, PIENA_KEY_FACING, NULL);
  g_free (property->text);
  property->text = (is_upper ? g_ascii_strup : g_ascii_strdown) (piena_direction_name (facing), -1);

  g_autoptr (PienaObject) inherited = piena_map_resolve_object (map, bare);
  piena_properties_set (&object->properties, PIENA_KEY_FACING,
                        find_facing (inherited) == facing ? NULL : g_steal_pointer (&property));
}

void
piena_object_turn_usual_facing (PienaObject *object, PienaMap *map, int quarters)
{
  g_autoptr (PienaObject) resolved = piena_map_resolve_object (map, object);

  if (can_face (resolved) && !piena_properties_find (resolved->properties, PIENA_KEY_FACING))
    set_facing (object, map, (piena_object_get_facing (resolved) + 2 * quarters) % PIENA_N_DIRECTIONS);
}

void
piena_object_turn (PienaObject *object, PienaMap *map, PienaTurn turn)
{
  const PienaGrid *grid = piena_map_get_grid (map);
  g_autoptr (PienaObject) resolved = piena_map_resolve_object (map, object);
  int facing = can_face (resolved) ? find_facing (resolved) : -1;

  /* A painting cannot be turned, and a mask stays on what it outlines. */
  if (piena_object_is_mask (object))
    return;
  if (object->instance)
    {
      PienaPrefabInstance *instance = piena_object_change_instance (object);

      instance->turns = (instance->turns + turn.quarters) % 4;
    }
  if (object->tile)
    turn_thing (object, map, turn);
  else if (object->points)
    turn_points (object, grid, turn);
  else if (object->figure == PIENA_FIGURE_POINT)
    object->at = (object->instance ? turn_spot : turn_point) (turn, object->at);
  else
    turn_box (object, grid, turn);
  object->at = tidy (object->at, grid);
  if (facing >= 0 && turn.quarters)
    set_facing (object, map, (facing + 2 * turn.quarters) % PIENA_N_DIRECTIONS);
}
