/* The lowest pixels of a thing that stands on the ground lie on a V: the two front edges of its base. Push a
 * V up against the picture, and the stretch of each arm that touches gives a side of the base. */
#include "import/analysis/proposal.h"

#include <math.h>
#include <stdlib.h>

/* A base may stick out of its footprint by this much of a cell. */
#define OVERHANG 0.3

/* For each column, its first solid row and the one after its last; equal if it has none. */
typedef struct
{
  int *top, *bottom;
  PienaRect bounds;
  gsize count;
  guint32 colour;
} Outline;

/* Positions on the lattice count from the picture's top left. */
typedef struct
{
  PienaSpot back, front; /* the least and the greatest Pie and Na of all solid pixels */
  PienaSpot sides;       /* of the base, in cells */
  PienaSpot touching;    /* how much of each side lies along the V, in cells */
} Base;

/* Shadows are dark and translucent, and fall outside the footprint. */
static gboolean
is_solid (guint32 pixel, guint32 least_alpha)
{
  guint32 alpha = pixel >> 24;
  guint32 light = MAX (MAX (pixel >> 16 & 0xff, pixel >> 8 & 0xff), pixel & 0xff);

  return alpha >= least_alpha && (alpha >= 0xe0 || least_alpha < 0x80 || light * 4 > alpha);
}

static void
trace (const PienaPixels *pixels, guint32 least_alpha, Outline *outline)
{
  guint64 sums[4] = { 0 };

  for (int y = 0; y < pixels->height; y++)
    for (int x = 0; x < pixels->width; x++)
      {
        guint32 pixel = piena_pixels_get (pixels, x, y);

        if (!is_solid (pixel, least_alpha))
          continue;
        if (!outline->bottom[x])
          outline->top[x] = y;
        outline->bottom[x] = y + 1;
        outline->count++;
        for (int i = 0; i < 4; i++)
          sums[i] += pixel >> 8 * i & 0xff;
      }
  for (int x = 0; x < pixels->width; x++)
    if (outline->bottom[x])
      outline->bounds = piena_rect_union (
          outline->bounds, PIENA_RECT (x, outline->top[x], 1, outline->bottom[x] - outline->top[x]));
  for (int i = 0; i < 4 && sums[3]; i++)
    outline->colour |= (guint32) (sums[i] * 0xff / sums[3]) << 8 * i;
}

static PienaSpot
spot_of_pixel (const PienaGrid *grid, int x, int y)
{
  return piena_grid_unproject (grid, PIENA_POINT (x + 0.5, y + 0.5), 0);
}

/* The side of the base that runs from the front vertex to the left (@way -1) or right (1), in cells. A round
 * base touches only in the middle of its side, so the side ends as far beyond the last touch as it begins
 * before the first. */
static double
measure_side (const Outline *outline, const PienaGrid *grid, PienaPoint front, int way, double *touching)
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

static Base
find_base (const Outline *outline, const PienaGrid *grid)
{
  Base base = { .back = { INFINITY, INFINITY }, .front = { -INFINITY, -INFINITY } };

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

static double
count_levels (const PienaGrid *grid, double pixels)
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
fits_frame (const PienaProposal *proposal, const Base *base, PienaPoint frame, const PienaGrid *grid)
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
is_bushy (const Base *base, const Outline *outline)
{
  return count_cells (base->sides.pie) * count_cells (base->sides.na) == 2
         && outline->bounds.height > outline->bounds.width
         && base->touching.pie + base->touching.na < 0.6 * (base->sides.pie + base->sides.na);
}

/* A small base under the lowest pixels. */
static Base
find_foot (const Outline *outline, const PienaGrid *grid, Base base)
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
place (PienaProposal *proposal, const Outline *outline, PienaPoint frame, const PienaGrid *grid)
{
  Base base = find_base (outline, grid);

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
  proposal->height = count_levels (grid, piena_grid_project (grid, back, 0).y - outline->bounds.y);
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
piena_propose (const PienaPixels *pixels, const PienaGrid *grid)
{
  PienaPoint frame = { pixels->width, pixels->height };
  PienaProposal proposal = { .footprint = { 1, 1 }, .build = PIENA_BUILD_OTHER };
  g_autofree int *rows = g_new0 (int, 2 * pixels->width + 1);
  Outline outline = { .top = rows, .bottom = rows + pixels->width };

  /* Glass, smoke and markers have nothing solid. */
  trace (pixels, 0x80, &outline);
  if (!outline.count)
    trace (pixels, PIENA_FAINT_ALPHA, &outline);
  proposal.top = outline.bounds.y;
  proposal.colour = outline.colour;

  /* Art in a frame of the cell's size is ground, however little of the cell it covers. */
  if (!outline.count || (pixels->width == grid->cell_width && pixels->height == grid->cell_height))
    {
      proposal.build = PIENA_BUILD_FLAT;
      proposal.anchor = usual_anchor (proposal.footprint, frame, grid);
      return proposal;
    }

  place (&proposal, &outline, frame, grid);
  if (!is_near (proposal.anchor, usual_anchor (proposal.footprint, frame, grid), 0))
    proposal.anchor = PIENA_POINT (round (proposal.anchor.x), round (proposal.anchor.y));
  return proposal;
}

static int
compare_doubles (gconstpointer first, gconstpointer second)
{
  double a = *(const double *) first, b = *(const double *) second;

  return (a > b) - (a < b);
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
  qsort (rows, count, sizeof *rows, compare_doubles);
  return count ? rows[count / 2] : NAN;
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
        proposal->height = count_levels (grid, row - proposal->top);
    }
}
