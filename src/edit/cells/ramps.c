#include "edit/cells/ramps.h"

#include "edit/cells/region.h"
#include "model/facings.h"
#include "model/storeys.h"

#include <math.h>

#define ALL_VERTICES 15
#define MIN_SHARED_NAME 3 /* bytes at the start of the names of slopes that go together */

static const PienaCell corners[] = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } };

/* The neighbours of a cell, and the vertices that it shares with each. */
static const struct
{
  PienaCell step;
  guint vertices;
} neighbours[] = { { { 0, -1 }, 3 },  { { 1, 0 }, 6 },  { { 0, 1 }, 12 }, { { -1, 0 }, 9 },
                   { { -1, -1 }, 1 }, { { 1, -1 }, 2 }, { { 1, 1 }, 4 },  { { -1, 1 }, 8 } };

typedef struct
{
  PienaMap *map;
  double rise;
  PienaCells *seen;
  GArray *ramp;
  gboolean fits;
} Planner;

/* How many cells lie between @vertex and the cell at @cell, along one axis. */
static int
count_between (int vertex, int cell)
{
  return cell < vertex ? vertex - cell - 1 : cell - vertex;
}

/* The level that the highest hill in reach gives to the surface at the top vertex of @vertex. */
static double
get_surface (const Planner *self, PienaCell vertex)
{
  PienaArea near = { vertex.pie - PIENA_MAX_RAMP_LENGTH, vertex.na - PIENA_MAX_RAMP_LENGTH,
                     2 * PIENA_MAX_RAMP_LENGTH, 2 * PIENA_MAX_RAMP_LENGTH };
  double level = -INFINITY;

  PIENA_FOR_CELLS (cell, near)
    if (piena_grid_contains (piena_map_get_grid (self->map), cell))
      level = fmax (
          level,
          piena_map_get_level (self->map, cell)
              - self->rise * MAX (count_between (vertex.pie, cell.pie), count_between (vertex.na, cell.na)));
  return level;
}

/* No vertex is higher where the surface is level. */
static PienaRampCell
measure (Planner *self, PienaCell cell)
{
  PienaRampCell measured = { cell, INFINITY, 0 };
  double levels[4];

  for (int i = 0; i < 4; i++)
    measured.base = fmin (measured.base, levels[i] = get_surface (self, piena_cell_add (cell, corners[i])));
  for (int i = 0; i < 4; i++)
    if (!piena_levels_equal (levels[i], measured.base))
      {
        measured.vertices |= 1u << i;
        self->fits &= piena_levels_equal (levels[i], measured.base + self->rise);
      }
  return measured;
}

static gboolean
is_single (guint vertices)
{
  return (vertices & (vertices - 1)) == 0;
}

/* Adds @cell if it slopes, and the cells above and below it that its run needs. Returns whether it slopes. */
static gboolean
add_run (Planner *self, PienaCell cell)
{
  if (!piena_grid_contains (piena_map_get_grid (self->map), cell))
    return FALSE;
  if (piena_cells_get (self->seen, cell))
    return TRUE;

  PienaRampCell here = measure (self, cell);
  if (!here.vertices || !self->fits)
    return FALSE;
  piena_cells_set (self->seen, cell, 1);
  g_array_append_val (self->ramp, here);
  for (guint i = 0; i < G_N_ELEMENTS (neighbours); i++)
    {
      PienaCell next = piena_cell_add (cell, neighbours[i].step);
      guint shared = neighbours[i].vertices, opposite = (shared << 2 | shared >> 2) & ALL_VERTICES;
      gboolean is_up = (here.vertices & shared) == shared, is_down = !(here.vertices & shared);

      /* Only an outer corner runs along a diagonal. */
      if (is_single (shared) && here.vertices != shared && here.vertices != opposite)
        continue;
      if ((is_up || is_down) && piena_map_get_level (self->map, next) < here.base + is_up * self->rise - 1e-6)
        add_run (self, next);
    }
  return TRUE;
}

static gboolean
is_lower (const Planner *self, PienaCell cell, int pie, int na)
{
  return piena_map_get_level (self->map, PIENA_CELL (cell.pie + pie, cell.na + na))
         < piena_map_get_level (self->map, cell);
}

/* Pointing at a cliff gives the cell above it, so that stands for the cells at its foot. */
static void
add_brushed (PienaCell cell, guint32 value, gpointer data)
{
  Planner *self = data;

  if (add_run (self, cell))
    return;
  for (guint i = 0; i < G_N_ELEMENTS (neighbours); i++)
    {
      PienaCell step = neighbours[i].step;

      if (is_lower (self, cell, step.pie, step.na)
          && (!step.pie || !step.na
              || (is_lower (self, cell, step.pie, 0) && is_lower (self, cell, 0, step.na))))
        add_run (self, piena_cell_add (cell, step));
    }
}

GArray *
piena_ramps_plan (PienaMap *map, const PienaCells *region, double rise)
{
  g_autoptr (PienaCells) seen = piena_cells_new ();
  g_autoptr (GArray) ramp = g_array_new (FALSE, FALSE, sizeof (PienaRampCell));
  Planner planner = { map, rise, seen, ramp, TRUE };

  piena_cells_foreach (region, add_brushed, &planner);
  return planner.fits ? g_steal_pointer (&ramp) : NULL;
}

double
piena_ramps_get_rise (const PienaElement *element)
{
  if (!element || element->footprint.pie * element->footprint.na != 1)
    return 0;
  return fmax (fmax (element->slope[0], element->slope[1]), fmax (element->slope[2], element->slope[3]));
}

static gboolean
has_shape (PienaMap *map, PienaTile tile, guint vertices, double rise)
{
  const PienaElement *element = piena_map_get_element (map, tile);

  if (!piena_levels_equal (piena_ramps_get_rise (element), rise))
    return FALSE;
  for (int i = 0; i < 4; i++)
    if (!piena_levels_equal (piena_element_get_slope_at (element, tile, piena_cell_spot (corners[i])),
                             (vertices >> i & 1) * rise))
      return FALSE;
  return TRUE;
}

static int
count_shared_start (const char *a, const char *b)
{
  int count = 0;

  while (a && b && a[count] && a[count] == b[count])
    count++;
  return count;
}

static PienaTile
find_shape (PienaMap *map, PienaTile like, guint vertices)
{
  const PienaElement *own = piena_map_get_element (map, like), *other;
  PienaPalette *palette = piena_map_get_palette (map, like);
  double rise = piena_ramps_get_rise (own);
  PienaTile best = 0;
  int best_score = 2 * MIN_SHARED_NAME - 1;

  for (int quarters = 0; quarters < PIENA_MAX_FACINGS; quarters++)
    if (has_shape (map, piena_map_turn_tile (map, like, quarters), vertices, rise))
      return piena_map_turn_tile (map, like, quarters);
  for (guint i = 0; (other = piena_palette_get_nth (palette, i)); i++)
    for (int flipped = 0; flipped < 2 && piena_element_is_slope (other); flipped++)
      {
        PienaTile tile = piena_tile_make (piena_tile_slot (like), other->id) | (flipped ? PIENA_FLIP_H : 0);
        /* A flip mirrors the light too, so it is the second choice. */
        int score = 2 * count_shared_start (own->name, other->name) + !flipped;

        if (score > best_score && has_shape (map, tile, vertices, rise))
          {
            best = tile;
            best_score = score;
          }
      }
  return best;
}

PienaTile
piena_ramps_choose (PienaMap *map, PienaTile like, guint vertices)
{
  PienaTile tile = find_shape (map, like, vertices);

  for (int edge = 0; !tile && edge < 4; edge++)
    if (vertices != neighbours[edge].vertices
        && (vertices & neighbours[edge].vertices) == neighbours[edge].vertices)
      tile = find_shape (map, like, neighbours[edge].vertices);
  return tile;
}
