#include "edit/cells/terrain.h"

#include "edit/cells/mix.h"
#include "edit/cells/region.h"

#include <string.h>

#define SIDES 8
#define N_MARKS 256
#define MAX_RINGS 8   /* how far from the region a missing transition may be made up for */
#define FAR 16        /* transitions between terrains that nothing joins */
#define BROKEN 100000 /* the cost of contradicting a side that is settled */

/* Sides lie on a lattice of half cells, where neighbours name a shared side alike. */
static const PienaCell side_offsets[SIDES] = { { 1, 0 }, { 2, 0 }, { 2, 1 }, { 2, 2 },
                                               { 1, 2 }, { 0, 2 }, { 0, 1 }, { 0, 0 } };

typedef union
{
  guint8 at[SIDES];
  guint64 all;
} Sides;

typedef struct
{
  PienaTile tile;
  Sides sides;
  double weight;
} Candidate;

typedef struct
{
  PienaHistory *history;
  PienaMap *map;
  PienaLayer *layer;
  PienaTerrainChoice choice;
  PienaTerrainType type;
  GArray *candidates;
  guint8 distance[N_MARKS][N_MARKS]; /* in transitions */
  PienaCells *settled;               /* by side: the terrain, plus 1 */
  PienaCells *rings;                 /* by cell: from 1, once it is queued */
  GArray *queue;
  PienaMix *mix;
} Solver;

const PienaTerrainSet *
piena_terrain_choice_get_set (PienaTerrainChoice choice, PienaMap *map)
{
  PienaPalette *palette = piena_map_get_palette (map, piena_tile_make (choice.slot, 0));
  const GArray *sets = palette ? piena_palette_get_info (palette)->terrain_sets : NULL;

  for (guint i = 0; sets && i < sets->len; i++)
    {
      const PienaTerrainSet *set = &g_array_index (sets, PienaTerrainSet, i);

      if (set->id == choice.set && choice.terrain > 0 && choice.terrain <= set->terrains->len)
        return set;
    }
  return NULL;
}

GArray *
piena_map_list_terrains (PienaMap *map)
{
  GArray *choices = g_array_new (FALSE, FALSE, sizeof (PienaTerrainChoice));
  PienaPalette *palette;

  for (guint i = 0; (palette = piena_map_get_nth_palette (map, i)); i++)
    for (guint j = 0; j < piena_palette_get_info (palette)->terrain_sets->len; j++)
      {
        const PienaTerrainSet *set =
            &g_array_index (piena_palette_get_info (palette)->terrain_sets, PienaTerrainSet, j);

        for (guint terrain = 1; terrain <= set->terrains->len; terrain++)
          g_array_append_vals (
              choices, &(PienaTerrainChoice){ piena_palette_get_slot (palette), set->id, terrain }, 1);
      }
  return choices;
}

PienaTerrainChoice
piena_map_get_tile_terrain (PienaMap *map, PienaTile tile)
{
  const PienaElement *element = piena_map_get_element (map, tile);
  PienaTerrainChoice choice = { .slot = piena_tile_slot (tile) };
  int counts[N_MARKS] = { 0 };

  if (!element || !element->marks || element->marks->len == 0)
    return choice;

  const PienaMarks *marks = &g_array_index (element->marks, PienaMarks, 0);
  choice.set = marks->set;
  for (int i = 0; i < SIDES; i++)
    if (marks->terrains[i] && ++counts[marks->terrains[i]] > counts[choice.terrain])
      choice.terrain = marks->terrains[i];
  return choice;
}

static gboolean
side_counts (const Solver *solver, int side)
{
  return solver->type != (side % 2 ? PIENA_TERRAIN_EDGE : PIENA_TERRAIN_CORNER);
}

static PienaCell
side_of (PienaCell cell, int side)
{
  return PIENA_CELL (2 * cell.pie + side_offsets[side].pie, 2 * cell.na + side_offsets[side].na);
}

/* As the tile shows them; all 0 unless it is of the set. */
static Sides
read_sides (const Solver *solver, PienaTile tile)
{
  const PienaElement *element =
      piena_tile_slot (tile) == solver->choice.slot ? piena_map_get_element (solver->map, tile) : NULL;
  const PienaMarks *marks = element ? piena_element_get_marks (element, solver->choice.set) : NULL;
  Sides sides = { 0 };

  for (int i = 0; marks && i < SIDES; i++)
    {
      int side = tile & PIENA_FLIP_H ? (SIDES + 6 - i) % SIDES : i;

      side = tile & PIENA_FLIP_V ? (SIDES + 2 - side) % SIDES : side;
      sides.at[i] = side_counts (solver, i) ? marks->terrains[side] : 0;
    }
  return sides;
}

static void
collect_candidates (Solver *solver)
{
  PienaPalette *palette = piena_map_get_palette (solver->map, piena_tile_make (solver->choice.slot, 0));
  const PienaElement *element;
  int last = 0;

  memset (solver->distance, FAR, sizeof solver->distance);
  for (guint i = 0; (element = piena_palette_get_nth (palette, i)); i++)
    {
      Candidate candidate = { piena_tile_make (solver->choice.slot, element->id), .weight = element->weight };

      candidate.sides = read_sides (solver, candidate.tile);
      if (candidate.sides.all)
        g_array_append_val (solver->candidates, candidate);
      for (int a = 0; a < SIDES; a++)
        for (int b = 0; b < SIDES && side_counts (solver, a); b++)
          if (side_counts (solver, b))
            {
              solver->distance[candidate.sides.at[a]][candidate.sides.at[b]] = 1;
              last = MAX (last, candidate.sides.at[a]);
            }
    }
  for (int i = 0; i < N_MARKS; i++)
    solver->distance[i][i] = 0;
  for (int via = 0; via <= last; via++)
    for (int a = 0; a <= last; a++)
      for (int b = 0; b <= last; b++)
        solver->distance[a][b] =
            MIN (solver->distance[a][b], solver->distance[a][via] + solver->distance[via][b]);
}

static void
enqueue (Solver *solver, PienaCell cell, guint ring)
{
  if (ring > MAX_RINGS || piena_cells_get (solver->rings, cell)
      || !piena_grid_contains (piena_map_get_grid (solver->map), cell))
    return;
  piena_cells_set (solver->rings, cell, ring);
  g_array_append_val (solver->queue, cell);
}

/* Every cell that has the side. */
static void
enqueue_around (Solver *solver, PienaCell side, guint ring)
{
  PienaArea around = piena_area_between (PIENA_CELL ((side.pie - 1) >> 1, (side.na - 1) >> 1),
                                         PIENA_CELL (side.pie >> 1, side.na >> 1));

  PIENA_FOR_CELLS (cell, around)
    enqueue (solver, cell, ring);
}

/* The marks of the element that comes nearest to @wanted. */
static Sides
find_nearest (const Solver *solver, Sides wanted, Sides firm)
{
  Sides nearest = { 0 };
  int least = G_MAXINT;

  for (guint i = 0; i < solver->candidates->len; i++)
    if (g_array_index (solver->candidates, Candidate, i).sides.all == wanted.all)
      return wanted;
  for (guint i = 0; i < solver->candidates->len; i++)
    {
      Sides sides = g_array_index (solver->candidates, Candidate, i).sides;
      int cost = 0;

      for (int side = 0; side < SIDES; side++)
        cost += solver->distance[wanted.at[side]][sides.at[side]] * (firm.at[side] ? BROKEN : 1);
      if (cost < least)
        nearest = sides;
      least = MIN (least, cost);
    }
  return nearest;
}

static void
solve_cell (Solver *solver, PienaCell cell)
{
  PienaTile tile = piena_cells_get (piena_layer_get_cells (solver->layer), cell);
  Sides old = read_sides (solver, tile), wanted = old, firm = { 0 };
  guint ring = piena_cells_get (solver->rings, cell);

  for (int i = 0; i < SIDES; i++)
    {
      guint settled = piena_cells_get (solver->settled, side_of (cell, i));

      firm.at[i] = settled > 0;
      wanted.at[i] = settled ? settled - 1 : old.at[i];
    }

  /* Beside the region, other art stays, and an empty cell takes only an element that fades out into nothing.
   */
  Sides chosen = wanted.all == old.all ? old : find_nearest (solver, wanted, firm);
  if (!chosen.all || (ring > 1 && !old.all && (tile || chosen.all != wanted.all)))
    return;

  for (int i = 0; i < SIDES; i++)
    if (side_counts (solver, i) && !firm.at[i])
      {
        piena_cells_set (solver->settled, side_of (cell, i), chosen.at[i] + 1);
        if (chosen.at[i] != old.at[i])
          enqueue_around (solver, side_of (cell, i), ring + 1);
      }
  if (chosen.all == old.all)
    return;

  piena_mix_clear (solver->mix);
  for (guint i = 0; i < solver->candidates->len; i++)
    {
      const Candidate *candidate = &g_array_index (solver->candidates, Candidate, i);

      if (candidate->sides.all == chosen.all)
        piena_mix_add (solver->mix, candidate->tile, candidate->weight);
    }
  piena_edit_set_cell (solver->history, solver->layer, cell, piena_mix_choose (solver->mix, cell));
}

/* Which sides of a cell of @region get the terrain. */
static Sides
sides_to_paint (const Solver *solver, const PienaCells *region, PienaCell cell, gboolean vertices)
{
  Sides sides = { 0 };

  if (vertices)
    return (Sides){ .at[SIDES - 1] = TRUE };
  for (int i = 0; solver->type == PIENA_TERRAIN_EDGE && i < SIDES; i += 2)
    sides.at[i] = piena_cells_get (region, PIENA_CELL (cell.pie + side_offsets[i].pie - 1,
                                                       cell.na + side_offsets[i].na - 1))
                  != 0;
  if (!sides.all)
    for (int i = 0; i < SIDES; i++)
      sides.at[i] = side_counts (solver, i);
  return sides;
}

void
piena_edit_paint_terrain (PienaHistory *history, PienaLayer *layer, const PienaCells *region,
                          PienaTerrainChoice choice, gboolean vertices)
{
  const PienaTerrainSet *set = piena_terrain_choice_get_set (choice, piena_history_get_map (history));

  g_return_if_fail (set);

  g_autoptr (GArray) cells = piena_region_list (region);
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  g_autoptr (GArray) queue = g_array_new (FALSE, FALSE, sizeof (PienaCell));
  g_autoptr (PienaCells) settled = piena_cells_new (), rings = piena_cells_new ();
  g_autoptr (PienaMix) mix = piena_mix_new (set->id);
  g_autofree Solver *solver = g_new (Solver, 1);

  *solver = (Solver){ history,
                      piena_history_get_map (history),
                      layer,
                      choice,
                      set->type,
                      candidates,
                      .settled = settled,
                      .rings = rings,
                      .queue = queue,
                      .mix = mix };
  vertices = vertices && set->type != PIENA_TERRAIN_EDGE;
  collect_candidates (solver);
  for (guint i = 0; !vertices && i < cells->len; i++)
    enqueue (solver, g_array_index (cells, PienaCell, i), 1);
  for (guint i = 0; i < cells->len; i++)
    {
      PienaCell cell = g_array_index (cells, PienaCell, i);
      Sides sides = sides_to_paint (solver, region, cell, vertices);

      for (int side = 0; side < SIDES; side++)
        if (sides.at[side])
          {
            piena_cells_set (settled, side_of (cell, side), choice.terrain + 1);
            enqueue_around (solver, side_of (cell, side), 2);
          }
    }
  for (guint i = 0; i < queue->len; i++)
    solve_cell (solver, g_array_index (queue, PienaCell, i));
}
