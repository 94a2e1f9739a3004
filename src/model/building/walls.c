#include "model/building/walls.h"

#define OWN_PIECE_VOTES 1000 /* more than a wall has cells */

typedef struct
{
  const PienaFloorPlan *plan;
  GArray *pieces;
  PienaWallLie lie;
  PienaCells *edges; /* for each cell, the PienaEdges on which it gets a wall */
} Laying;

/* Whether a wall, a door or a window stands at @place. */
static gboolean
is_filled (const PienaFloorPlan *plan, PienaWallPlace place)
{
  return piena_cells_get (plan->pieces[place.lie], place.cell)
         || (piena_cells_get (plan->walls[place.lie], place.cell)
             && !piena_cells_get (plan->gaps[place.lie], place.cell));
}

static gboolean
needs_piece (const PienaFloorPlan *plan, PienaWallPlace place)
{
  return is_filled (plan, place) && !piena_cells_get (plan->pieces[place.lie], place.cell);
}

/* Walls on edges */

static gboolean
lies_inside (const PienaFloorPlan *plan, const PienaObject *owner, PienaCell cell)
{
  if (owner->building.type != PIENA_BUILDING_WALL || !owner->points || owner->points->len < 4)
    return piena_cells_get (plan->spaces, cell) != 0;
  return piena_polygon_contains ((PienaSpot *) owner->points->data, owner->points->len,
                                 PIENA_SPOT (cell.pie + 0.5 - owner->at.pie, cell.na + 0.5 - owner->at.na));
}

/* A piece has its thickness in the cell that it stands on, so a straight wall keeps to one side of its line:
 * that of its doors, or else the inside. This tells for the wall that begins at @first, and gives its length.
 */
static gboolean
stands_behind (const PienaFloorPlan *plan, PienaWallPlace first, int *length)
{
  const PienaPlanOwner *owner;
  PienaWallPlace place;
  gint64 votes = 0;

  for (*length = 0;
       (owner = piena_floor_plan_get_wall (plan, place = piena_wall_place_along (first, *length))); ++*length)
    {
      PienaCell back = piena_cell_toward (place.cell, piena_wall_lie_get_back (place.lie), 1);
      guint own = piena_cells_get (plan->pieces[place.lie], place.cell);
      const PienaObject *piece = piena_map_get_object (plan->map, own);

      if (piece)
        votes += piena_cell_equal (piena_object_get_cell (piece), back) ? OWN_PIECE_VOTES : -OWN_PIECE_VOTES;
      votes += lies_inside (plan, owner->object, back) - lies_inside (plan, owner->object, place.cell);
    }
  return votes > 0;
}

/* Which way a wall goes on from the ends of an edge. One that turns a corner does not end either. */
static guint
find_edge_joins (const PienaFloorPlan *plan, PienaWallPlace place)
{
  int run = piena_wall_lie_get_run (place.lie);
  guint joins = 0;

  for (int end = 0; end < 2; end++)
    {
      PienaWallPlace across = { piena_wall_place_along (place, end).cell, !place.lie };

      if (is_filled (plan, piena_wall_place_along (place, end ? 1 : -1)) || is_filled (plan, across)
          || is_filled (plan, piena_wall_place_along (across, -1)))
        joins |= piena_edge_toward (end ? run : run + 4);
    }
  return joins;
}

/* The piece for the side of the line that is asked for, or else for the other. @side gets the direction of
 * its edge. */
static PienaTile
fit_edge (const PienaFloorPlan *plan, PienaWallPlace place, const PienaPieceSet *set, PienaSetPiece piece,
          gboolean behind, PienaCell *cell, int *side)
{
  int back = piena_wall_lie_get_back (place.lie);

  for (int tries = 0; tries < 2; tries++, behind = !behind)
    {
      *cell = piena_cell_toward (place.cell, back, behind);
      *side = (back + 4 * behind) & 7;

      PienaPieceShape shape = { piece, piena_edge_toward (*side), find_edge_joins (plan, place), 0 };
      PienaTile tile = piena_piece_set_choose (set, shape, 0);
      if (tile && piena_grid_contains (piena_map_get_grid (plan->map), *cell))
        return tile;
    }
  return 0;
}

static void
choose_sides (PienaCell cell, guint32 number, gpointer data)
{
  const Laying *laying = data;
  PienaWallPlace first = { cell, laying->lie };
  int length, side;

  if (piena_floor_plan_get_wall (laying->plan, piena_wall_place_along (first, -1)))
    return;

  gboolean behind = stands_behind (laying->plan, first, &length);
  for (int i = 0; i < length; i++)
    {
      PienaWallPlace place = piena_wall_place_along (first, i);

      if (needs_piece (laying->plan, place)
          && fit_edge (laying->plan, place, piena_floor_plan_get_wall (laying->plan, place)->walls,
                       PIENA_SET_PIECE_WALL, behind, &cell, &side))
        piena_cells_set (laying->edges, cell,
                         piena_cells_get (laying->edges, cell) | piena_edge_toward (side));
    }
}

static gboolean
add_piece (const Laying *laying, const PienaPlanOwner *owner, PienaCell cell, PienaPieceShape shape)
{
  guint32 variant = piena_building_get_variant (owner->object, cell) + shape.edges * 0x3779b97fu;
  PienaPlannedPiece piece = { .owner = owner->object,
                              .tile = piena_piece_set_choose (owner->walls, shape, variant),
                              .cell = cell,
                              .edges = shape.edges };

  if (piece.tile)
    g_array_append_val (laying->pieces, piece);
  return piece.tile != 0;
}

/* Two walls that meet in a cell are one corner, if their set has that. */
static void
lay_edges (PienaCell cell, guint32 edges, gpointer data)
{
  const Laying *laying = data;
  const PienaFloorPlan *plan = laying->plan;

  for (int side = 1; side < PIENA_N_DIRECTIONS; side += 2)
    {
      guint corner = piena_edge_toward (side) | piena_edge_toward (side + 6);

      if ((edges & corner) != corner)
        continue;

      const PienaPlanOwner *owner = piena_floor_plan_get_wall (plan, piena_wall_place_at (cell, side));
      const PienaPlanOwner *other =
          piena_floor_plan_get_wall (plan, piena_wall_place_at (cell, (side + 6) & 7));
      if (piena_map_share_set (plan->map, owner->object->building.walls, other->object->building.walls)
          && add_piece (laying, owner, cell, (PienaPieceShape){ PIENA_SET_PIECE_WALL, corner, 0, 0 }))
        edges &= ~corner;
    }
  for (int side = 1; side < PIENA_N_DIRECTIONS; side += 2)
    if (edges & piena_edge_toward (side))
      {
        PienaWallPlace place = piena_wall_place_at (cell, side);

        add_piece (laying, piena_floor_plan_get_wall (plan, place), cell,
                   (PienaPieceShape){ PIENA_SET_PIECE_WALL, piena_edge_toward (side),
                                      find_edge_joins (plan, place), 0 });
      }
}

/* Walls that fill cells */

static gboolean
is_floor (const PienaFloorPlan *plan, PienaCell cell)
{
  return piena_cells_get (plan->spaces, cell)
         && !is_filled (plan, (PienaWallPlace){ cell, PIENA_WALL_IN_CELL });
}

static gboolean
belongs_to_space (const PienaFloorPlan *plan, PienaCell cell)
{
  const PienaPlanOwner *owner =
      piena_floor_plan_get_wall (plan, (PienaWallPlace){ cell, PIENA_WALL_IN_CELL });

  return owner && owner->object->building.type != PIENA_BUILDING_WALL;
}

/* The walls of two rooms that stand back to back have no floor beside their seam, and do not join. */
static PienaPieceShape
find_cell_shape (const PienaFloorPlan *plan, PienaCell cell, PienaSetPiece piece)
{
  PienaPieceShape shape = { .piece = piece };

  for (int direction = 0; direction < PIENA_N_DIRECTIONS; direction++)
    shape.faces |= (guint) is_floor (plan, piena_cell_toward (cell, direction, 1)) << direction;
  for (int side = 1; side < PIENA_N_DIRECTIONS; side += 2)
    {
      PienaCell next = piena_cell_toward (cell, side, 1);
      guint beside =
          1u << ((side + 1) & 7) | 1u << ((side + 2) & 7) | 1u << (side - 1) | 1u << ((side + 6) & 7);

      if (is_filled (plan, (PienaWallPlace){ next, PIENA_WALL_IN_CELL })
          && (shape.faces & beside || !belongs_to_space (plan, cell) || !belongs_to_space (plan, next)))
        shape.joins |= piena_edge_toward (side);
    }
  shape.faces = piena_faces_simplify (shape.faces);
  return shape;
}

static void
lay_cell (PienaCell cell, guint32 number, gpointer data)
{
  const Laying *laying = data;

  if (needs_piece (laying->plan, (PienaWallPlace){ cell, PIENA_WALL_IN_CELL })
      && piena_grid_contains (piena_map_get_grid (laying->plan->map), cell))
    add_piece (laying, piena_floor_plan_get_owner (laying->plan, number), cell,
               find_cell_shape (laying->plan, cell, PIENA_SET_PIECE_WALL));
}

void
piena_floor_plan_list_walls (const PienaFloorPlan *plan, GArray *pieces)
{
  g_autoptr (PienaCells) edges = piena_cells_new ();
  Laying laying = { .plan = plan, .pieces = pieces, .edges = edges };

  for (laying.lie = 0; laying.lie < PIENA_WALL_IN_CELL; laying.lie++)
    piena_cells_foreach (plan->walls[laying.lie], choose_sides, &laying);
  piena_cells_foreach (edges, lay_edges, &laying);
  piena_cells_foreach (plan->walls[PIENA_WALL_IN_CELL], lay_cell, &laying);
}

PienaTile
piena_floor_plan_fit_piece (const PienaFloorPlan *plan, PienaWallPlace place, const PienaPieceSet *set,
                            PienaSetPiece piece, PienaCell *cell)
{
  PienaWallPlace first = place;
  int length, side;

  *cell = place.cell;
  if (place.lie == PIENA_WALL_IN_CELL)
    return piena_piece_set_choose (set, find_cell_shape (plan, place.cell, piece), 0);
  while (piena_floor_plan_get_wall (plan, piena_wall_place_along (first, -1)))
    first = piena_wall_place_along (first, -1);
  return fit_edge (plan, place, set, piece, stands_behind (plan, first, &length), cell, &side);
}
