#include "model/building/figures.h"

#include "model/building/piece-set.h"

#include <math.h>

#define ROUNDING 1e-3 /* cells; what a trip through a file of Tiled's may move a point */

gboolean
piena_map_is_built_part (PienaMap *map, const PienaObject *object)
{
  const PienaObject *owner = object->part ? piena_map_get_object (map, object->part->owner) : NULL;

  return object->part && (!owner || !owner->instance);
}

GPtrArray *
piena_map_list_buildings (PienaMap *map)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  GPtrArray *buildings = g_ptr_array_new ();

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = 0; j < objects->len; j++)
        if (piena_object_builds (objects->pdata[j]))
          g_ptr_array_add (buildings, objects->pdata[j]);
    }
  return buildings;
}

PienaArea
piena_building_get_area (const PienaObject *object, const PienaGrid *grid)
{
  PienaArea area = piena_object_get_area (object, NULL, grid);

  return PIENA_AREA (area.pie, area.na, MIN (area.n_pie, PIENA_MAX_BUILDING_SIZE),
                     MIN (area.n_na, PIENA_MAX_BUILDING_SIZE));
}

PienaArea
piena_building_get_reach (const PienaObject *object, const PienaGrid *grid)
{
  return piena_area_grow (piena_building_get_area (object, grid), 2 + object->building.width / 2);
}

/* Each side that a row's centre line crosses switches between outside and inside. */
static void
fill_row (PienaCells *cells, const GArray *corners, PienaArea row)
{
  gboolean switches[PIENA_MAX_BUILDING_SIZE + 1] = { 0 }, inside = FALSE;
  double na = row.na + 0.5;

  for (guint i = 0; i < corners->len; i++)
    {
      PienaSpot a = g_array_index (corners, PienaSpot, i),
                b = g_array_index (corners, PienaSpot, (i + 1) % corners->len);

      if ((a.na > na) == (b.na > na))
        continue;

      double first = ceil (a.pie + (b.pie - a.pie) * (na - a.na) / (b.na - a.na) - 0.5) - row.pie;
      switches[(int) CLAMP (first, 0, row.n_pie)] ^= TRUE;
    }
  for (int i = 0; i < row.n_pie; i++)
    if ((inside ^= switches[i]))
      piena_cells_set (cells, PIENA_CELL (row.pie + i, row.na), 1);
}

static void
fill_corridor (PienaCells *cells, const PienaObject *object, const PienaGrid *grid)
{
  g_autoptr (GArray) places = piena_building_list_places (object, grid, TRUE);
  int width = CLAMP (object->building.width, 1, PIENA_MAX_CORRIDOR_WIDTH);

  for (guint i = 0; i < places->len; i++)
    {
      PienaCell middle = g_array_index (places, PienaWallPlace, i).cell;
      PienaArea area = { middle.pie - (width - 1) / 2, middle.na - (width - 1) / 2, width, width };

      PIENA_FOR_CELLS (cell, area)
        if (piena_grid_contains (grid, cell))
          piena_cells_set (cells, cell, 1);
    }
}

PienaCells *
piena_building_get_cells (const PienaObject *object, const PienaGrid *grid)
{
  PienaCells *cells = piena_cells_new ();

  if (object->building.type == PIENA_BUILDING_CORRIDOR)
    fill_corridor (cells, object, grid);
  if (object->building.type != PIENA_BUILDING_ROOM)
    return cells;

  g_autoptr (GArray) corners = piena_object_get_outline (object, NULL, grid);
  PienaArea area = piena_building_get_area (object, grid);
  for (int na = area.na; na < area.na + area.n_na; na++)
    {
      PienaArea row =
          piena_area_intersect (PIENA_AREA (area.pie, na, area.n_pie, 1), piena_grid_get_row (grid, na));

      if (!piena_area_is_empty (row))
        fill_row (cells, corners, row);
    }
  return cells;
}

/* Goes clockwise round the outline that runs along the north-east edge of @first, and notes its corners. */
static void
trace_outline (const PienaCells *cells, PienaCell first, PienaCells *seen, GArray *corners)
{
  /* From a cell to the vertex at which its edge begins, for each edge. */
  static const PienaCell starts[] = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } };
  PienaCell cell = first;
  int side = PIENA_DIRECTION_NE;

  do
    {
      PienaCell ahead = piena_cell_toward (cell, side + 2, 1);
      int before = side;

      if (side == PIENA_DIRECTION_NE)
        piena_cells_set (seen, cell, 1);
      if (!piena_cells_get (cells, ahead))
        side = (side + 2) & 7;
      else if (piena_cells_get (cells, cell = piena_cell_toward (ahead, side, 1)))
        side = (side + 6) & 7;
      else
        cell = ahead;

      PienaCell start = starts[side / 2];
      if (side != before)
        g_array_append_vals (corners, &PIENA_SPOT (cell.pie + start.pie, cell.na + start.na), 1);
    }
  while (side != PIENA_DIRECTION_NE || !piena_cell_equal (cell, first));
}

static void
set_figure (PienaObject *object, PienaFigure figure, PienaCell origin, GArray *points)
{
  object->figure = figure;
  object->at = piena_cell_spot (origin);
  object->size = PIENA_SPOT (0, 0);
  object->rotation = 0;
  object->upright = FALSE;
  g_clear_pointer (&object->points, g_array_unref);
  object->points = points;
  for (guint i = 0; points && i < points->len; i++)
    {
      g_array_index (points, PienaSpot, i).pie -= origin.pie;
      g_array_index (points, PienaSpot, i).na -= origin.na;
    }
}

/* A polygon has one outline, so it goes to each hole or island and back along the same line. */
void
piena_building_set_cells (PienaObject *object, const PienaCells *cells)
{
  PienaArea area = piena_cells_get_area (cells);

  if (piena_cells_count (cells) == (guint64) area.n_pie * area.n_na)
    {
      set_figure (object, PIENA_FIGURE_AREA, PIENA_CELL (area.pie, area.na), NULL);
      object->size = PIENA_SPOT (area.n_pie, area.n_na);
      return;
    }

  g_autoptr (PienaCells) seen = piena_cells_new ();
  GArray *points = g_array_new (FALSE, FALSE, sizeof (PienaSpot));
  PIENA_FOR_CELLS (cell, area)
    {
      if (!piena_cells_get (cells, cell) || piena_cells_get (seen, cell)
          || piena_cells_get (cells, piena_cell_toward (cell, PIENA_DIRECTION_NE, 1)))
        continue;

      guint start = points->len;
      if (start == 0)
        {
          trace_outline (cells, cell, seen, points);
          continue;
        }

      PienaSpot home = g_array_index (points, PienaSpot, start - 1), arrival = piena_cell_spot (cell);
      PienaSpot bend = { arrival.pie, home.na };
      g_array_append_vals (points, (PienaSpot[]){ bend, arrival }, 2);
      trace_outline (cells, cell, seen, points);
      g_array_append_vals (points, (PienaSpot[]){ bend, home }, 2);
    }
  set_figure (object, PIENA_FIGURE_POLYGON, PIENA_CELL (area.pie, area.na), points);
}

GArray *
piena_building_list_corners (const PienaObject *object, const PienaGrid *grid)
{
  g_autoptr (GArray) spots = piena_object_get_outline (object, NULL, grid);
  GArray *corners = g_array_new (FALSE, FALSE, sizeof (PienaCell));
  PienaArea area = piena_building_get_area (object, grid);

  for (guint i = 0; i < spots->len + (object->figure != PIENA_FIGURE_POLYLINE); i++)
    {
      PienaSpot spot = g_array_index (spots, PienaSpot, i % spots->len);
      PienaCell cell = piena_spot_cell (PIENA_SPOT (spot.pie + ROUNDING, spot.na + ROUNDING));

      cell = PIENA_CELL (CLAMP (cell.pie, area.pie, area.pie + area.n_pie),
                         CLAMP (cell.na, area.na, area.na + area.n_na));
      g_array_append_val (corners, cell);
    }
  return corners;
}

/* A slanting stretch goes along Pie first. */
GArray *
piena_building_list_places (const PienaObject *object, const PienaGrid *grid, gboolean in_cells)
{
  g_autoptr (GArray) corners = piena_building_list_corners (object, grid);
  GArray *places = g_array_new (FALSE, FALSE, sizeof (PienaWallPlace));
  PienaCell at = g_array_index (corners, PienaCell, 0);
  const guint limit = PIENA_MAX_BUILDING_SIZE * PIENA_MAX_BUILDING_SIZE;

  if (in_cells)
    g_array_append_vals (places, &(PienaWallPlace){ at, PIENA_WALL_IN_CELL }, 1);
  for (guint i = 1; i < corners->len && places->len < limit; i++)
    for (PienaCell to = g_array_index (corners, PienaCell, i); !piena_cell_equal (at, to);)
      {
        PienaCell from = at;
        PienaWallLie lie = at.pie != to.pie ? PIENA_WALL_ALONG_PIE : PIENA_WALL_ALONG_NA;

        if (lie == PIENA_WALL_ALONG_PIE)
          at.pie += to.pie > at.pie ? 1 : -1;
        else
          at.na += to.na > at.na ? 1 : -1;

        PienaWallPlace edge = { { MIN (from.pie, at.pie), MIN (from.na, at.na) }, lie };
        g_array_append_vals (places, in_cells ? &(PienaWallPlace){ at, PIENA_WALL_IN_CELL } : &edge, 1);
      }
  return places;
}

gboolean
piena_map_wall_fills_cells (PienaMap *map, const PienaObject *object)
{
  if (object->building.walls)
    {
      g_autoptr (PienaPieceSet) set = piena_piece_set_new (map, object->building.walls);

      return piena_piece_set_fills_cells (set);
    }

  double pie = object->at.pie;
  if (object->points && object->points->len > 0)
    pie += g_array_index (object->points, PienaSpot, 0).pie;
  return fabs (pie - round (pie)) > 0.25;
}

void
piena_building_set_line (PienaObject *object, const PienaCell *corners, guint n_corners, gboolean in_cells)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (PienaSpot));

  for (guint i = 0; i < MAX (n_corners, 2); i++)
    {
      PienaCell corner = corners[MIN (i, n_corners - 1)];
      PienaSpot spot = in_cells ? piena_cell_centre (corner) : piena_cell_spot (corner);

      g_array_append_val (points, spot);
    }
  set_figure (object, PIENA_FIGURE_POLYLINE, corners[0], points);
}

guint
piena_map_get_piece_places (PienaMap *map, PienaTile tile, PienaCell cell, PienaWallPlace *places)
{
  const PienaElement *element = piena_map_get_element (map, tile);
  guint count = 0;

  if (!piena_element_is_wall_piece (element))
    return 0;
  for (int side = 1; side < PIENA_N_DIRECTIONS; side += 2)
    if (piena_element_get_edges (element, tile) & piena_edge_toward (side))
      places[count++] = piena_wall_place_at (cell, side);
  if (count == 0)
    places[count++] = (PienaWallPlace){ cell, PIENA_WALL_IN_CELL };
  return count;
}
