/* A slope's silhouette shows how high it is at the left and right vertex of its cell, and at the top one
 * unless its front hides that. Its other facings show the rest. */
#include "import/pack/steps.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define STAIRS_WORDS " stair staircase stairway step 梯 阶 "
#define SLOPE_WORDS " slope sloper ramp incline 坡 "
#define BRIDGE_WORDS " bridge 桥 "
#define NEVER_WALKED_WORDS " roof wall fence rail railing pillar column support 墙 顶 "

/* A bridge's deck is hidden among its rails, so it is put no higher than any map lets one step up. */
#define HIGHEST_DECK 0.5

enum
{
  TOP,
  RIGHT,
  BOTTOM,
  LEFT,
};

/* The pixel of @vertex of the footprint, on the ground. */
static PienaPoint
find_vertex (const PienaPackItem *item, int vertex, const PienaGrid *grid)
{
  PienaCell cells = item->proposal.footprint;
  PienaPoint point = piena_grid_project (
      grid, PIENA_SPOT (vertex == RIGHT || vertex == BOTTOM ? cells.pie : 0, vertex >= BOTTOM ? cells.na : 0),
      0);

  return PIENA_POINT (item->proposal.anchor.x + point.x, item->proposal.anchor.y + point.y - item->ground);
}

/* How many pixels the silhouette rises above @vertex. Stairs may be narrower than their cell, so the nearest
 * columns that show anything stand in. */
static double
measure (const PienaPackItem *item, int vertex, const PienaGrid *grid)
{
  const PienaOutline *outline = item->outline;
  PienaPoint point = find_vertex (item, vertex, grid);
  int reach = MAX (2, grid->cell_width / 20), right = outline->bounds.x + outline->bounds.width - 1;
  int middle = (int) CLAMP (point.x, outline->bounds.x, right);
  double height = -INFINITY;

  for (int x = MAX (middle - reach, outline->bounds.x); x <= MIN (middle + reach, right); x++)
    if (outline->bottom[x])
      height = fmax (height, point.y - outline->top[x]
                                 - (vertex == TOP ? -1 : 1) * fabs (x + 0.5 - middle) * grid->cell_height
                                       / grid->cell_width);
  return isinf (height) ? 0 : height;
}

/* A quarter turn brings each vertex to the next, so each is once at the left and once at the right. */
static void
measure_facings (PienaPackItem *item, const PienaGrid *grid, double *heights)
{
  for (int vertex = 0; vertex < 4; vertex++)
    heights[vertex] = (measure (piena_pack_item_turn (item, RIGHT - vertex), RIGHT, grid)
                       + measure (piena_pack_item_turn (item, LEFT - vertex), LEFT, grid))
                      / 2;
}

/* The front vertex is taken to continue the plane of the others. */
static void
measure_alone (const PienaPackItem *item, const PienaGrid *grid, double *heights)
{
  double left = measure (item, LEFT, grid), right = measure (item, RIGHT, grid),
         back = measure (item, TOP, grid);
  double high = fmax (left, right), low = fmin (left, right);

  heights[LEFT] = left;
  heights[RIGHT] = right;
  if (high - low < grid->cell_height / 6.0)
    {
      heights[TOP] = back;
      heights[BOTTOM] = low;
      return;
    }

  gboolean back_is_high = back > high - fmin (high - low, grid->cell_height) / 2;
  heights[TOP] = back_is_high ? high : low;
  heights[BOTTOM] = back_is_high ? low : high;
}

/* Whether the silhouette runs straight from each side to the top vertex, as that of a bare slope does. */
static gboolean
has_straight_top (const PienaPackItem *item, const PienaGrid *grid)
{
  const PienaOutline *outline = item->outline;
  int middle = (int) CLAMP (item->proposal.anchor.x, 0, outline->width - 1);
  int ends[] = { MIN (outline->bounds.x + 2, middle),
                 MAX (outline->bounds.x + outline->bounds.width - 3, middle) };

  for (int side = 0; side < 2; side++)
    for (int x = MIN (ends[side], middle); x < MAX (ends[side], middle); x++)
      {
        double line = outline->top[middle]
                      + (double) (outline->top[ends[side]] - outline->top[middle]) * (x - middle)
                            / (ends[side] - middle);

        if (fabs (outline->top[x] - line) > 1.5 + grid->cell_height / 20.0)
          return FALSE;
      }
  return TRUE;
}

static void
set_kind (PienaElement *element, const char *kind)
{
  g_free (element->kind);
  element->kind = g_strdup (kind);
  element->passable = TRUE;
}

static void
make_bridge (PienaPackItem *item, const PienaGrid *grid)
{
  double levels = (piena_pack_item_get_thickness (item, grid) - item->ground) / grid->rise;
  double deck = CLAMP (floor (2 * levels) / 4, 0, HIGHEST_DECK);

  set_kind (item->element, "bridge");
  item->element->top = g_array_new (FALSE, FALSE, sizeof (double));
  g_array_append_val (item->element->top, deck);
}

/* Slopes are drawn to meet whole levels, give or take the thickness of a floor. */
static double
round_rise (double levels)
{
  return fmin (PIENA_MAX_LEVEL, levels > 0.7 && fabs (levels - round (levels)) < 0.3
                                    ? round (levels)
                                    : round (4 * levels) / 4);
}

void
piena_pack_recognise_slope (PienaPackItem *item, const PienaGrid *grid)
{
  const PienaPictureName *name = &item->name;
  gboolean stairs = piena_picture_name_has (name, STAIRS_WORDS);
  gboolean named = stairs || piena_picture_name_has (name, SLOPE_WORDS);
  double heights[4], low = INFINITY, high = -INFINITY;

  if (grid->rise <= 0 || piena_picture_name_has (name, NEVER_WALKED_WORDS))
    return;
  if (!named && piena_picture_name_has (name, BRIDGE_WORDS))
    {
      make_bridge (item, grid);
      return;
    }
  if (!named && !(item->in_tile_set && piena_pack_item_fills_cell (item) && has_straight_top (item, grid)))
    return;

  if (item->turns && item->placed)
    measure_facings (item, grid, heights);
  else
    measure_alone (item, grid, heights);
  for (int vertex = 0; vertex < 4; vertex++)
    {
      low = fmin (low, heights[vertex]);
      high = fmax (high, heights[vertex]);
    }
  if (high - low < grid->cell_height / 6.0)
    return;

  /* Stairs begin with a step, and a steep slope has risen a little where it is measured; both start on the
   * floor. */
  gboolean from_floor = stairs || (low > 0 && low < grid->cell_height / 4.0);
  double rise = round_rise ((from_floor ? high : high - low) / grid->rise);
  if (rise <= 0)
    return;
  for (int vertex = 0; vertex < 4; vertex++)
    item->element->slope[vertex] = heights[vertex] > (low + high) / 2 ? rise : 0;
  item->element->height = rise;
  set_kind (item->element, stairs ? "stairs" : NC_ ("kind", "slope"));
}
