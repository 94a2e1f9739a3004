/* Which side of its cell a wall stands on. Each ground plan that a wall may have is raised to the picture's
 * height, and the one whose silhouette covers the picture's best is taken. */
#include "import/pack/steps.h"
#include "import/pack/wall-words.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define SAMPLES 48 /* columns across a cell */
#define ALL_EDGES (PIENA_EDGE_NE | PIENA_EDGE_SE | PIENA_EDGE_SW | PIENA_EDGE_NW)

/* The share of both silhouettes that must be common to them. A name that says "wall" makes up for gaps and
 * ruins. */
#define NAMED_FIT 0.45
#define UNNAMED_FIT 0.88

typedef struct
{
  gboolean on_edges; /* or else from the cell's middle to its neighbours */
  guint sides;       /* PienaEdges */
  double thickness;  /* cells */
} Plan;

typedef struct
{
  double fit;
  double height; /* pixels */
} Match;

static guint
turn_sides (guint sides, int count)
{
  return (sides << count | sides >> (4 - count)) & ALL_EDGES;
}

/* The corners of the block that @plan has at the side @bit, or of the post in its middle for a @bit of 4. */
static gboolean
get_block (const Plan *plan, int bit, PienaSpot *from, PienaSpot *to)
{
  double thick = plan->thickness, near = (1 - thick) / 2, far = (1 + thick) / 2;

  if (bit == 4 ? plan->on_edges : !(plan->sides & 1u << bit))
    return FALSE;
  if (plan->on_edges)
    {
      *from = PIENA_SPOT (bit == 1 ? 1 - thick : 0, bit == 2 ? 1 - thick : 0);
      *to = PIENA_SPOT (bit == 3 ? thick : 1, bit == 0 ? thick : 1);
      return TRUE;
    }
  *from = PIENA_SPOT (bit == 3 ? 0 : near, bit == 0 ? 0 : near);
  *to = PIENA_SPOT (bit == 1 ? 1 : far, bit == 2 ? 1 : far);
  return TRUE;
}

/* The least and greatest Pie + Na that @plan covers where Pie - Na is @across. */
static gboolean
get_span (const Plan *plan, double across, double *back, double *front)
{
  PienaSpot from, to;

  *back = INFINITY;
  *front = -INFINITY;
  for (int bit = 0; bit <= 4; bit++)
    if (get_block (plan, bit, &from, &to))
      {
        double low = 2 * fmax (from.pie, from.na + across) - across,
               high = 2 * fmin (to.pie, to.na + across) - across;

        if (low < high)
          {
            *back = fmin (*back, low);
            *front = fmax (*front, high);
          }
      }
  return *back < *front;
}

static Match
match_plan (const PienaPackItem *item, const Plan *plan, const PienaGrid *grid)
{
  const PienaOutline *outline = item->outline;
  PienaPoint anchor = item->proposal.anchor;
  double backs[SAMPLES], fronts[SAMPLES], tops[SAMPLES] = { 0 }, bottoms[SAMPLES] = { 0 }, heights[SAMPLES];
  double common = 0, all = 0;
  guint count = 0;

  for (int i = 0; i < SAMPLES; i++)
    {
      double across = 2 * (i + 0.5) / SAMPLES - 1, x = anchor.x + across * grid->cell_width / 2;
      gboolean shows = x >= 0 && x < outline->width && outline->bottom[(int) x];

      if (shows)
        {
          tops[i] = outline->top[(int) x] - anchor.y;
          bottoms[i] = outline->bottom[(int) x] - anchor.y;
        }
      if (get_span (plan, across, &backs[i], &fronts[i]) && shows)
        heights[count++] = backs[i] * grid->cell_height / 2 - tops[i];
    }

  double height = count ? piena_median (heights, count) : 0;
  for (int i = 0; i < SAMPLES; i++)
    {
      all += bottoms[i] - tops[i];
      if (backs[i] < fronts[i])
        {
          double top = backs[i] * grid->cell_height / 2 - fmax (0, height),
                 bottom = fronts[i] * grid->cell_height / 2;
          double both = fmax (0, fmin (bottom, bottoms[i]) - fmax (top, tops[i]));

          common += both;
          all += bottom - top - both;
        }
    }
  return (Match){ all > 0 ? common / all : 0, height };
}

/* The mean over the item's facings, in each of which an open door hides something else. */
static Match
match_facings (PienaPackItem *item, const Plan *plan, const PienaGrid *grid)
{
  int count = item->turns && item->placed ? 4 : 1;
  Match mean = { 0, 0 };

  for (int i = 0; i < count; i++, item = item->turns)
    {
      Match match =
          match_plan (item, &(Plan){ plan->on_edges, turn_sides (plan->sides, i), plan->thickness }, grid);

      mean = (Match){ mean.fit + match.fit / count, mean.height + match.height / count };
    }
  return mean;
}

static Match
find_plan (PienaPackItem *item, const PienaGrid *grid, Plan *best)
{
  static const double thicknesses[] = { 0.04, 0.12, 0.25, 0.36, 0.6 };
  *best = (Plan){ FALSE, 0, 1 };
  Match found = match_facings (item, best, grid);

  for (guint i = 0; i < G_N_ELEMENTS (thicknesses); i++)
    for (guint sides = 0; sides <= ALL_EDGES; sides++)
      for (int on_edges = 0; on_edges < 2; on_edges++)
        {
          Plan plan = { on_edges, sides, thicknesses[i] };

          /* On edges, a wall is straight or a corner. */
          if (on_edges && (!sides || sides & turn_sides (sides, 2) || plan.thickness > 0.5))
            continue;

          Match match = match_facings (item, &plan, grid);
          if (match.fit > found.fit + 0.005)
            {
              found = match;
              *best = plan;
            }
        }
  return found;
}

/* The share of the samples that show nothing, on the middle of a straight wall's face between two shares of
 * its height. */
static double
measure_gap (const PienaPackItem *item, const Plan *plan, double height, double from, double to,
             const PienaGrid *grid)
{
  const PienaPixels *pixels = &item->picture->pixels;
  gboolean along_pie =
      (plan->sides & (plan->on_edges ? PIENA_EDGE_NE | PIENA_EDGE_SW : PIENA_EDGE_SE | PIENA_EDGE_NW)) != 0;
  double depth = !plan->on_edges                                 ? 0.5
                 : plan->sides & (PIENA_EDGE_NE | PIENA_EDGE_NW) ? plan->thickness / 2
                                                                 : 1 - plan->thickness / 2;
  int empty = 0;

  for (int i = 0; i < 5; i++)
    for (int j = 0; j < 5; j++)
      {
        double along = 0.42 + 0.04 * i;
        PienaPoint point =
            piena_grid_project (grid, along_pie ? PIENA_SPOT (along, depth) : PIENA_SPOT (depth, along), 0);
        int x = (int) (item->proposal.anchor.x + point.x);
        int y = (int) (item->proposal.anchor.y + point.y - height * (from + (to - from) * j / 4));

        empty += x < 0 || y < 0 || x >= pixels->width || y >= pixels->height
                 || !piena_pixel_is_solid (piena_pixels_get (pixels, x, y));
      }
  return empty / 25.0;
}

/* A trimmed picture shows which way its wall runs, but not on which side of the cell. Its name may tell. */
static void
place_trimmed (PienaPackItem *item, const PienaGrid *grid)
{
  const PienaBase *base = &item->base;
  gboolean along_pie = base->sides.pie > base->sides.na;
  double length = fmax (base->sides.pie, base->sides.na), thickness = fmin (base->sides.pie, base->sides.na);
  int facing = piena_picture_name_get_direction (&item->name, item->name.n_words - 1, FALSE);
  double depth = facing >= PIENA_DIRECTION_E && facing <= PIENA_DIRECTION_SW ? 1 : thickness;

  if (fabs (length - 1) > 0.15 || thickness > 0.36)
    return;

  PienaPoint anchor =
      piena_grid_project (grid,
                          PIENA_SPOT (base->front.pie - (along_pie ? (length + 1) / 2 : depth),
                                      base->front.na - (along_pie ? depth : (length + 1) / 2)),
                          0);
  item->element->has_anchor = TRUE;
  item->element->anchor = item->proposal.anchor = PIENA_POINT (round (anchor.x), round (anchor.y));
}

static void
set_piece (PienaPackItem *item, const Plan *plan, double height, const PienaGrid *grid)
{
  const PienaPictureName *name = &item->name;
  PienaElement *element = item->element;
  gboolean fence = piena_picture_name_has (name, PIENA_FENCE_WORDS),
           named = piena_picture_name_has (name, PIENA_PIECE_WORDS);
  gboolean straight =
      plan->on_edges ? !(plan->sides & (plan->sides - 1))
                     : plan->sides && plan->sides != ALL_EDGES && plan->sides == turn_sides (plan->sides, 2);
  gboolean open_below = straight && measure_gap (item, plan, height, 0.08, 0.45, grid) > 0.7;
  const char *kind = fence ? "fence" : "wall";

  element->piece = PIENA_SET_PIECE_WALL;
  element->passable = FALSE;
  if (straight && (named ? piena_picture_name_has (name, PIENA_DOOR_WORDS) : open_below))
    {
      kind = NC_ ("kind", "door");
      element->piece = PIENA_SET_PIECE_DOOR;
      element->passable = !piena_picture_name_has (name, PIENA_CLOSED_WORDS " bar ")
                          && (open_below || piena_picture_name_has (name, PIENA_OPENING_WORDS));
      element->class_name = element->passable ? NULL : g_strdup ("door");
    }
  else if (straight
           && (named ? piena_picture_name_has (name, PIENA_WINDOW_WORDS)
                     : measure_gap (item, plan, height, 0.5, 0.65, grid) > 0.7))
    {
      kind = NC_ ("kind", "window");
      element->piece = PIENA_SET_PIECE_WINDOW;
    }
  g_free (element->kind);
  element->kind = g_strdup (kind);
  element->edges = plan->on_edges ? plan->sides : 0;
  element->joins = plan->on_edges ? 0 : plan->sides;
  if (grid->rise > 0)
    element->height = CLAMP (round (8 * height / grid->rise) / 8, 1, PIENA_MAX_LEVEL);
}

static gboolean
is_named (const PienaPackItem *item)
{
  return piena_picture_name_has (&item->name, PIENA_PIECE_WORDS)
         && !piena_picture_name_has (&item->name, " roof floor cliff ");
}

gboolean
piena_pack_names_walls (const GPtrArray *items)
{
  for (guint i = 0; i < items->len; i++)
    if (is_named (items->pdata[i]))
      return TRUE;
  return FALSE;
}

void
piena_pack_recognise_wall (PienaPackItem *item, gboolean by_look, const PienaGrid *grid)
{
  gboolean named = is_named (item);
  Plan plan;

  if (!piena_cell_equal (item->proposal.footprint, PIENA_CELL (1, 1))
      || (item->proposal.build == PIENA_BUILD_FLAT && (!named || piena_pack_item_fills_cell (item)))
      || item->outline->bounds.width < 0.4 * grid->cell_width)
    return;

  /* Without a name or a known place, a wall cannot be told from a bookcase. */
  gboolean known = item->placed || item->cell_wide;
  if (!named && (!by_look || !known || !g_str_equal (item->element->kind, "prop")))
    return;
  if (!known)
    place_trimmed (item, grid);

  Match match = find_plan (item, grid, &plan);
  if (named ? match.fit >= NAMED_FIT && match.height > grid->cell_height / 8.0
            : plan.on_edges && match.fit >= UNNAMED_FIT && match.height > grid->cell_height / 2.0)
    set_piece (item, &plan, match.height, grid);
}
