/* The lowest pixels of a thing that stands on the ground lie on a V: the two front edges of its base. Push a
 * V up against the picture, and the stretch of each arm that touches gives a side of the base. */
#include "import/analysis/proposal.h"

#include <math.h>
#include <stdlib.h>

/* A base may stick out of its footprint by this much of a cell. */
#define OVERHANG 0.3

static PienaSpot
spot_of_pixel (const PienaGrid *grid, int x, int y)
{
  return piena_grid_unproject (grid, PIENA_POINT (x + 0.5, y + 0.5), 0);
}

/* The side of the base that runs from the front vertex to the left (@way -1) or right (1), in cells. A round
 * base touches only in the middle of its side, so the side ends as far beyond the last touch as it begins
 * before the first. */
static double
measure_side (const PienaOutline *outline, const PienaGrid *grid, PienaPoint front, int way, double *touching)
{
  double half = grid->cell_width / 2.0, slope = (double) grid->cell_height / grid->cell_width;
  double tolerance = fmax (1.5, 0.04 * fmax (2 * grid->cell_height, outline->bounds.width));
  double first = INFINITY, last = 0, reach = 0;

  *touching = 0;
  for (int x = outline->bounds.x; x < outline->bounds.x + outline->bounds.width; x++)
    {
      double along = way * (x + 0.5 - front.x);

      if (along < 0 || !outline->bottom[x])
        continue;
      reach = fmax (reach, along + 0.5);
      if (front.y - along * slope - outline->bottom[x] > tolerance)
        continue;
      first = fmin (first, fmax (0, along - 0.5));
      last = fmax (last, along + 0.5);
      *touching += 1 / half;
    }
  return last > 0 ? fmin (first + last, reach * G_SQRT2) / half : 0;
}

PienaBase
piena_find_base (const PienaOutline *outline, const PienaGrid *grid)
{
  PienaBase base = { .back = { INFINITY, INFINITY }, .front = { -INFINITY, -INFINITY } };

  for (int x = outline->bounds.x; x < outline->bounds.x + outline->bounds.width; x++)
    if (outline->bottom[x])
      {
        PienaSpot high = spot_of_pixel (grid, x, outline->top[x]);
        PienaSpot low = spot_of_pixel (grid, x, outline->bottom[x] - 1);

        base.back = PIENA_SPOT (fmin (base.back.pie, high.pie), fmin (base.back.na, high.na));
        base.front = PIENA_SPOT (fmax (base.front.pie, low.pie), fmax (base.front.na, low.na));
      }

  PienaPoint front = piena_grid_project (grid, base.front, 0);
  base.sides.pie = measure_side (outline, grid, front, -1, &base.touching.pie);
  base.sides.na = measure_side (outline, grid, front, 1, &base.touching.na);
  return base;
}

static int
count_cells (double side)
{
  return (int) CLAMP (ceil (side - OVERHANG), 1, PIENA_MAX_FOOTPRINT);
}

double
piena_count_levels (const PienaGrid *grid, double pixels)
{
  return grid->rise > 0 ? CLAMP (ceil (pixels / grid->rise - OVERHANG), 1, PIENA_MAX_LEVEL) : 1;
}

/* With the footprint's front vertex on the frame's lower edge. */
static PienaPoint
usual_anchor (PienaCell footprint, PienaPoint frame, const PienaGrid *grid)
{
  PienaPoint front = piena_grid_project (grid, piena_cell_spot (footprint), 0);

  return PIENA_POINT ((frame.x - front.x) / 2, frame.y - front.y);
}

static gboolean
is_near (PienaPoint a, PienaPoint b, double pixels)
{
  return fabs (a.x - b.x) <= pixels && fabs (a.y - b.y) <= pixels;
}

/* Whether the frame is just as wide as the footprint, and the base lies in it at the usual anchor. */
static gboolean
fits_frame (const PienaProposal *proposal, const PienaBase *base, PienaPoint frame, const PienaGrid *grid)
{
  PienaCell cells = proposal->footprint;
  PienaSpot first = piena_grid_unproject (grid, usual_anchor (cells, frame, grid), 0);
  PienaSpot front = { base->front.pie - first.pie, base->front.na - first.na };
  const double slack = 0.1;

  return fabs (frame.x - (cells.pie + cells.na) * grid->cell_width / 2.0) < 1 && front.pie < cells.pie + slack
         && front.na < cells.na + slack && front.pie - base->sides.pie > -slack
         && front.na - base->sides.na > -slack;
}

/* Low branches touch the V as a long base would, but sparsely. */
static gboolean
is_bushy (const PienaBase *base, const PienaOutline *outline)
{
  return count_cells (base->sides.pie) * count_cells (base->sides.na) == 2
         && outline->bounds.height > outline->bounds.width
         && base->touching.pie + base->touching.na < 0.6 * (base->sides.pie + base->sides.na);
}

/* A small base under the lowest pixels. */
static PienaBase
find_foot (const PienaOutline *outline, const PienaGrid *grid, PienaBase base)
{
  const double side = 0.25;
  double sum = 0, bottom = outline->bounds.y + outline->bounds.height;
  int count = 0;

  for (int x = outline->bounds.x; x < outline->bounds.x + outline->bounds.width; x++)
    if (outline->bottom[x] > bottom - side * grid->cell_height)
      {
        sum += x + 0.5;
        count++;
      }
  base.front = piena_grid_unproject (grid, PIENA_POINT (sum / count, bottom), 0);
  base.sides = base.touching = PIENA_SPOT (side, side);
  return base;
}

static void
place (PienaProposal *proposal, const PienaOutline *outline, PienaPoint frame, const PienaGrid *grid)
{
  PienaBase base = piena_find_base (outline, grid);

  if (is_bushy (&base, outline))
    base = find_foot (outline, grid, base);

  PienaCell cells = { count_cells (base.sides.pie), count_cells (base.sides.na) };
  PienaSpot first = { base.front.pie - (base.sides.pie + cells.pie) / 2,
                      base.front.na - (base.sides.na + cells.na) / 2 };
  PienaSpot back = { base.front.pie - base.sides.pie, base.front.na - base.sides.na };
  double thickness = fmax (back.pie - base.back.pie, back.na - base.back.na) * grid->cell_height;
  double diamond = cells.pie * cells.na * grid->cell_width * grid->cell_height / 2.0;
  gboolean fills = base.touching.pie > 0.8 * cells.pie && base.touching.na > 0.8 * cells.na;

  proposal->footprint = cells;
  proposal->anchor = piena_grid_project (grid, first, 0);
  proposal->height = piena_count_levels (grid, piena_grid_project (grid, back, 0).y - outline->bounds.y);
  if (fills && thickness < 0.45 * grid->cell_height && (double) outline->count > 0.85 * diamond)
    {
      proposal->build = PIENA_BUILD_FLAT;
      proposal->height = 0;

      /* A slab is walked on at its upper face; blades of grass above a flat tile leave its sides thin. */
      int edge = outline->bounds.x + 1;
      if (outline->bounds.width > 2 && outline->bottom[edge] - outline->top[edge] > fmax (4, 0.8 * thickness))
        {
          proposal->anchor.y -= thickness;
          return;
        }
    }
  else if (fills)
    proposal->build = PIENA_BUILD_BOX;
  else if (outline->bounds.width > 1.2 * (base.sides.pie + base.sides.na) * grid->cell_width
           && outline->bounds.height > 1.5 * grid->cell_height)
    proposal->build = PIENA_BUILD_CROWN;

  PienaPoint usual = usual_anchor (cells, frame, grid);
  if (is_near (proposal->anchor, usual, 1.5) || fits_frame (proposal, &base, frame, grid))
    proposal->anchor = usual;
}

PienaProposal
piena_propose_outline (const PienaOutline *outline, const PienaGrid *grid)
{
  PienaPoint frame = { outline->width, outline->height };
  PienaProposal proposal = {
    .footprint = { 1, 1 }, .build = PIENA_BUILD_OTHER, .top = outline->bounds.y, .colour = outline->colour
  };

  /* Art in a frame of the cell's size is ground, however little of the cell it covers. */
  if (!outline->count || (outline->width == grid->cell_width && outline->height == grid->cell_height))
    {
      proposal.build = PIENA_BUILD_FLAT;
      proposal.anchor = usual_anchor (proposal.footprint, frame, grid);
      return proposal;
    }

  place (&proposal, outline, frame, grid);
  if (!is_near (proposal.anchor, usual_anchor (proposal.footprint, frame, grid), 0))
    proposal.anchor = PIENA_POINT (round (proposal.anchor.x), round (proposal.anchor.y));
  return proposal;
}

PienaProposal
piena_propose (const PienaPixels *pixels, const PienaGrid *grid)
{
  g_autoptr (PienaOutline) outline = piena_outline_new (pixels);

  return piena_propose_outline (outline, grid);
}

static int
compare_doubles (gconstpointer first, gconstpointer second)
{
  double a = *(const double *) first, b = *(const double *) second;

  return (a > b) - (a < b);
}

double
piena_median (double *values, guint count)
{
  if (!count)
    return NAN;
  qsort (values, count, sizeof *values, compare_doubles);
  return values[count / 2];
}

static gboolean
is_clear (const PienaProposal *proposal)
{
  return proposal->build == PIENA_BUILD_FLAT || proposal->build == PIENA_BUILD_BOX;
}

/* The median of the anchors' heights, over the one-cell proposals or only the clear ones; NAN for none. */
static double
median_row (const PienaProposal *proposals, guint n_proposals, gboolean only_clear)
{
  g_autofree double *rows = g_new (double, n_proposals + 1);
  guint count = 0;

  for (guint i = 0; i < n_proposals; i++)
    if (piena_cell_equal (proposals[i].footprint, PIENA_CELL (1, 1))
        && (!only_clear || is_clear (&proposals[i])))
      rows[count++] = proposals[i].anchor.y;
  return piena_median (rows, count);
}

/* The clear cases decide, unless they are far from the rest, as the lids of cliffs are. */
static double
common_row (const PienaProposal *proposals, guint n_proposals, PienaPoint frame, const PienaGrid *grid)
{
  double clear = median_row (proposals, n_proposals, TRUE), all = median_row (proposals, n_proposals, FALSE);
  double usual = frame.y - grid->cell_height;

  if (fabs (clear - all) <= grid->cell_height)
    return clear;
  if (frame.x < grid->cell_width)
    return all;
  return fabs (all - usual) <= grid->cell_height * (frame.x == grid->cell_width ? 0.5 : 0.125) ? usual : all;
}

void
piena_proposals_agree (PienaProposal *proposals, guint n_proposals, PienaPoint frame, const PienaGrid *grid)
{
  gboolean one_cell = frame.x <= grid->cell_width + 2;
  double row = common_row (proposals, n_proposals, frame, grid);

  if (isnan (row))
    return;

  PienaPoint common = { frame.x / 2, row };
  for (PienaProposal *proposal = proposals; proposal < proposals + n_proposals; proposal++)
    {
      gboolean small = piena_cell_equal (proposal->footprint, PIENA_CELL (1, 1));

      if (!one_cell && !(small && is_near (proposal->anchor, common, grid->cell_width / 2.0)))
        continue;
      proposal->footprint = PIENA_CELL (1, 1);
      proposal->anchor = common;
      if (proposal->build != PIENA_BUILD_FLAT && !small)
        proposal->height = piena_count_levels (grid, row - proposal->top);
    }
}
