#include "model/building/roofs.h"

#include "model/storeys.h"

#define USUAL_WALL_HEIGHT 4 /* levels */

/* All the roofs of one kind on a storey. */
typedef struct
{
  const PienaFloorPlan *plan;
  const PienaBuilding *kind;
  PienaPieceSet *set;
  PienaRoofShape shape;
  double base, rise;
  GArray *cells;      /* the PienaCells under it */
  PienaCells *owners; /* for each of those, its room's place in the plan */
  PienaCells *gables; /* the PienaEdges at which it has a gable */
  PienaCells *tiers;  /* its distance from the eaves, from 1 */
} Roof;

double
piena_map_get_wall_height (PienaMap *map, const PienaObject *building)
{
  g_autoptr (PienaPieceSet) set = piena_piece_set_new (map, building->building.walls);
  const PienaElement *wall = piena_map_get_element (map, piena_piece_set_find (set, PIENA_SET_PIECE_WALL));
  double level = piena_layer_get_level (piena_map_get_layer (map, building->layer));

  if (wall && wall->height > 0)
    return wall->height;

  g_autoptr (GArray) storeys = piena_map_list_storeys (map);
  for (guint i = 0; i < storeys->len; i++)
    if (g_array_index (storeys, double, i) >= level + 1)
      return g_array_index (storeys, double, i) - level;
  return USUAL_WALL_HEIGHT;
}

static gboolean
covers (const Roof *roof, PienaCell cell, int direction, int count)
{
  return piena_cells_get (roof->owners, piena_cell_toward (cell, direction, count)) != 0;
}

/* The end of a wing is a straight side between two outer corners, with at least as much house behind it. A
 * square has its ridge along Pie. */
static void
find_gable (Roof *roof, PienaCell first, int side)
{
  int along = side + 2, length = 0;

  if (covers (roof, first, side, 1) || covers (roof, first, along, -1))
    return;
  for (; covers (roof, first, along, length); length++)
    if (covers (roof, piena_cell_toward (first, along, length), side, 1))
      return;
  for (int i = 0; i < length; i++)
    for (int depth = 1; depth < length + (side % 4 == 1); depth++)
      if (!covers (roof, piena_cell_toward (first, along, i), side, -depth))
        return;
  for (int i = 0; i < length; i++)
    {
      PienaCell cell = piena_cell_toward (first, along, i);

      piena_cells_set (roof->gables, cell, piena_cells_get (roof->gables, cell) | piena_edge_toward (side));
    }
}

/* Whether the roof ends in eaves next to @cell, in @direction. At a vertex, that is an inner corner. */
static gboolean
has_eaves (const Roof *roof, PienaCell cell, int direction)
{
  if (covers (roof, cell, direction, 1))
    return FALSE;
  if (direction % 2)
    return !(piena_cells_get (roof->gables, cell) & piena_edge_toward (direction));
  return covers (roof, cell, direction + 1, 1) && covers (roof, cell, direction + 7, 1);
}

static void
measure_tiers (Roof *roof)
{
  g_autoptr (GArray) queue = g_array_new (FALSE, FALSE, sizeof (PienaCell));

  for (guint i = 0; i < roof->cells->len; i++)
    {
      PienaCell cell = g_array_index (roof->cells, PienaCell, i);
      gboolean is_lowest = roof->shape == PIENA_ROOF_FLAT;

      for (int direction = 0; direction < PIENA_N_DIRECTIONS; direction++)
        is_lowest = is_lowest || has_eaves (roof, cell, direction);
      if (is_lowest)
        g_array_append_val (queue, cell);
      piena_cells_set (roof->tiers, cell, is_lowest);
    }
  for (guint i = 0; i < queue->len; i++)
    for (int direction = 0; direction < PIENA_N_DIRECTIONS; direction++)
      {
        PienaCell cell = g_array_index (queue, PienaCell, i), next = piena_cell_toward (cell, direction, 1);
        /* Roofs that only touch at a vertex are two. */
        gboolean is_joined =
            direction % 2 || covers (roof, cell, direction + 1, 1) || covers (roof, cell, direction + 7, 1);

        if (!is_joined || !piena_cells_get (roof->owners, next) || piena_cells_get (roof->tiers, next))
          continue;
        piena_cells_set (roof->tiers, next, piena_cells_get (roof->tiers, cell) + 1);
        g_array_append_val (queue, next);
      }
}

static guint
find_faces (const Roof *roof, PienaCell cell)
{
  guint tier = piena_cells_get (roof->tiers, cell), faces = 0;

  for (int direction = 0; roof->shape != PIENA_ROOF_FLAT && direction < PIENA_N_DIRECTIONS; direction++)
    {
      guint next = piena_cells_get (roof->tiers, piena_cell_toward (cell, direction, 1));

      if (next ? next < tier : has_eaves (roof, cell, direction))
        faces |= 1u << direction;
    }
  return piena_faces_simplify (faces);
}

static void
add_piece (const Roof *roof, PienaCell cell, guint tier, PienaPieceShape shape, GArray *pieces)
{
  const PienaObject *owner =
      piena_floor_plan_get_owner (roof->plan, piena_cells_get (roof->owners, cell))->object;
  PienaPlannedPiece piece = {
    .owner = owner,
    .tile = piena_piece_set_choose (roof->set, shape, piena_building_get_variant (owner, cell)),
    .cell = cell,
    .z = roof->base + (tier - 1) * roof->rise,
    .tier = tier,
    .edges = shape.edges,
  };

  if (piece.tile)
    g_array_append_val (pieces, piece);
}

static void
cover_cell (const Roof *roof, PienaCell cell, GArray *pieces)
{
  guint tier = MAX (piena_cells_get (roof->tiers, cell), 1), faces = find_faces (roof, cell);

  add_piece (roof, cell, tier, (PienaPieceShape){ PIENA_SET_PIECE_ROOF, 0, 0, faces }, pieces);
  for (int side = 1; side < PIENA_N_DIRECTIONS; side += 2)
    for (guint below = 1; below <= tier && piena_cells_get (roof->gables, cell) & piena_edge_toward (side);
         below++)
      {
        guint slant = faces & (1u << ((side + 2) & 7) | 1u << ((side + 6) & 7));

        add_piece (
            roof, cell, below,
            (PienaPieceShape){ PIENA_SET_PIECE_GABLE, piena_edge_toward (side), 0, below < tier ? 0 : slant },
            pieces);
      }
}

/* A set that lacks the pieces for a shape gives the one that it can. */
static void
choose_shape (Roof *roof)
{
  PienaMap *map = roof->plan->map;
  PienaPieceShape level = { .piece = PIENA_SET_PIECE_ROOF }, sloping = level;

  sloping.faces = 1u << PIENA_DIRECTION_SE;

  const PienaElement *flat = piena_map_get_element (map, piena_piece_set_choose (roof->set, level, 0));
  const PienaElement *slope = piena_map_get_element (map, piena_piece_set_choose (roof->set, sloping, 0));
  roof->shape = roof->kind->roof_shape;
  if (!slope || !slope->faces)
    roof->shape = PIENA_ROOF_FLAT;
  else if (roof->shape == PIENA_ROOF_FLAT ? flat->faces != 0
                                          : !piena_piece_set_find (roof->set, PIENA_SET_PIECE_GABLE))
    roof->shape = PIENA_ROOF_HIPPED;
  roof->rise = slope && slope->height > 0 ? slope->height : 1;
}

static gboolean
is_same_kind (PienaMap *map, const PienaBuilding *a, const PienaBuilding *b)
{
  return a->roof_shape == b->roof_shape && piena_map_share_set (map, a->roof, b->roof);
}

/* Finds the roof that each cell belongs to. Walls of another height carry another roof. */
typedef struct
{
  GArray *roofs;
  guint *places; /* for each owner, its roof's place from 1, or 0 */
} Sorting;

static guint
find_roof (const PienaFloorPlan *plan, const PienaObject *owner, GArray *roofs)
{
  double base = piena_map_get_wall_height (plan->map, owner);

  for (guint i = 0; i < roofs->len; i++)
    if (g_array_index (roofs, Roof, i).base == base
        && is_same_kind (plan->map, g_array_index (roofs, Roof, i).kind, &owner->building))
      return i + 1;

  Roof roof = { .plan = plan,
                .kind = &owner->building,
                .set = piena_piece_set_new (plan->map, owner->building.roof),
                .base = base,
                .cells = g_array_new (FALSE, FALSE, sizeof (PienaCell)),
                .owners = piena_cells_new (),
                .gables = piena_cells_new (),
                .tiers = piena_cells_new () };
  choose_shape (&roof);
  return g_array_append_val (roofs, roof)->len;
}

static void
clear_roof (gpointer data)
{
  Roof *roof = data;

  piena_piece_set_free (roof->set);
  g_array_unref (roof->cells);
  piena_cells_free (roof->owners);
  piena_cells_free (roof->gables);
  piena_cells_free (roof->tiers);
}

static void
sort_cell (PienaCell cell, guint32 number, gpointer data)
{
  const Sorting *sorting = data;

  if (!sorting->places[number - 1])
    return;

  Roof *roof = &g_array_index (sorting->roofs, Roof, sorting->places[number - 1] - 1);
  g_array_append_val (roof->cells, cell);
  piena_cells_set (roof->owners, cell, number);
}

/* The cells under a higher storey count for the shape, so the roof of a wing leans against its wall. */
void
piena_floor_plan_list_roofs (const PienaFloorPlan *plan, const PienaCells *above, GArray *pieces)
{
  g_autoptr (GArray) roofs = g_array_new (FALSE, FALSE, sizeof (Roof));
  g_autofree guint *places = g_new0 (guint, plan->owners->len);
  g_autoptr (PienaCells) cover = piena_floor_plan_dup_cover (plan);

  g_array_set_clear_func (roofs, clear_roof);
  for (guint i = 0; i < plan->owners->len; i++)
    if (piena_floor_plan_get_owner (plan, i + 1)->object->building.roof)
      places[i] = find_roof (plan, piena_floor_plan_get_owner (plan, i + 1)->object, roofs);
  piena_cells_foreach (cover, sort_cell, &(Sorting){ roofs, places });
  for (guint i = 0; i < roofs->len; i++)
    {
      Roof *roof = &g_array_index (roofs, Roof, i);

      for (guint j = 0; roof->shape == PIENA_ROOF_GABLED && j < roof->cells->len; j++)
        for (int side = 1; side < PIENA_N_DIRECTIONS; side += 2)
          find_gable (roof, g_array_index (roof->cells, PienaCell, j), side);
      measure_tiers (roof);
      for (guint j = 0; j < roof->cells->len; j++)
        if (!piena_cells_get (above, g_array_index (roof->cells, PienaCell, j)))
          cover_cell (roof, g_array_index (roof->cells, PienaCell, j), pieces);
    }
}
