/* Dungeons in the manner of Flare's have walls that take part of a cell, and are painted black where they are
 * cut off from the rock around. Those black faces show which quarters of the cell are rock, and so where the
 * floor lies. */
#include "import/pack/steps.h"

#include <math.h>

#define FEWEST_SHAPES 8 /* of the twelve: four straights, four outer corners and four inner ones */

/* The quarters of a cell, as the vertices that they hold. */
enum
{
  TOP = 1 << 0,
  RIGHT = 1 << 1,
  BOTTOM = 1 << 2,
  LEFT = 1 << 3,
};

typedef struct
{
  PienaPackItem *item;
  guint rock;    /* quarters */
  double height; /* pixels */
} CutWall;

static guint32
get_pixel (const PienaPackItem *item, PienaSpot spot, double lift, const PienaGrid *grid)
{
  PienaPoint point = piena_grid_project (grid, spot, 0);
  double x = item->proposal.anchor.x + point.x, y = item->proposal.anchor.y + point.y - lift;

  return x >= 0 && y >= 0 && x < item->outline->width && y < item->outline->height
             ? piena_pixels_get (&item->picture->pixels, (int) x, (int) y)
             : 0;
}

/* Walls are wider at the foot, so they are looked at high up. */
static gboolean
is_black (const PienaPackItem *item, PienaSpot spot, double height, const PienaGrid *grid)
{
  for (int i = 0; i < 3; i++)
    {
      guint32 pixel = get_pixel (item, spot, height * (0.65 + 0.1 * i), grid);

      if (pixel >> 24 < 0xf0 || pixel & 0xfcfcfc)
        return FALSE;
    }
  return TRUE;
}

/* How high the silhouette is above the cell's vertex at the left (-1), top (0) or right (1); 0 if nothing is
 * there. */
static double
measure_height (const PienaPackItem *item, int side, const PienaGrid *grid)
{
  double x = item->proposal.anchor.x + side * 0.46 * grid->cell_width;

  if (x < 0 || x >= item->outline->width || !item->outline->bottom[(int) x])
    return 0;
  return item->proposal.anchor.y + ABS (side) * 0.46 * grid->cell_height - item->outline->top[(int) x];
}

static CutWall
read_wall (PienaPackItem *item, const PienaGrid *grid)
{
  double back = measure_height (item, 0, grid);
  double height = fmax (back, fmax (measure_height (item, -1, grid), measure_height (item, 1, grid)));
  guint rock = 0;

  if (height < grid->cell_height || item->outline->bounds.width > grid->cell_width + 2)
    return (CutWall){ item, 0, 0 };
  if (is_black (item, PIENA_SPOT (0.1, 1), height, grid))
    rock |= LEFT;
  if (is_black (item, PIENA_SPOT (1, 0.1), height, grid))
    rock |= RIGHT;
  if (is_black (item, PIENA_SPOT (0.88, 1), height, grid)
      && is_black (item, PIENA_SPOT (1, 0.88), height, grid))
    rock |= BOTTOM;

  /* The front quarter alone reaches neither side, and its lid ends short of the top vertex. */
  if (rock == BOTTOM)
    height += 0.4 * grid->cell_height;
  else if (back > height - grid->cell_height / 8.0)
    rock |= TOP;
  return (CutWall){ item, rock, height };
}

/* The floor lies beyond each side whose two quarters are open, and beyond a vertex whose quarter alone is. */
static guint
find_faces (guint rock)
{
  guint open = ~rock & 0xf, faces = 0;

  for (int vertex = 0; vertex < 4; vertex++)
    if (open == 1u << vertex)
      faces |= 1u << 2 * vertex;
    else if (open & 1u << vertex && open & 1u << (vertex + 1) % 4)
      faces |= 1u << (2 * vertex + 1);
  return faces;
}

/* A wall runs on through each side that is half rock. */
static guint
find_joins (guint rock)
{
  return (rock ^ (rock >> 1 | rock << 3)) & 0xf;
}

static gboolean
is_shape (guint rock)
{
  return __builtin_popcount (find_joins (rock)) == 2;
}

static void
make_piece (const CutWall *wall, gboolean is_first, double levels, const char *name)
{
  PienaElement *element = wall->item->element;

  g_free (element->kind);
  g_free (element->set_name);
  element->kind = g_strdup ("wall");
  element->set_name = g_strdup (name);
  element->piece = PIENA_SET_PIECE_WALL;
  element->edges = 0;
  element->joins = find_joins (wall->rock);
  element->faces = find_faces (wall->rock);
  element->passable = FALSE;
  element->height = levels;

  /* Sheets have the plain walls first, and then those with statues, banners and doors. */
  element->weight = is_first;
}

gboolean
piena_pack_find_cut_walls (const GPtrArray *items, const char *pack_name, const PienaGrid *grid)
{
  g_autoptr (GArray) walls = g_array_new (FALSE, FALSE, sizeof (CutWall));
  g_autofree double *heights = g_new (double, items->len + 1);
  PienaElement *floor = NULL;
  guint count = 0, shapes = 0, seen = 0;

  for (guint i = 0; i < items->len; i++)
    {
      PienaPackItem *item = items->pdata[i];

      if (!item->placed || !item->element || item->element->set_name
          || piena_element_is_character (item->element))
        continue;
      if (!floor && item->proposal.build == PIENA_BUILD_FLAT && item->element->passable
          && piena_pack_item_fills_cell (item))
        floor = item->element;

      CutWall wall = read_wall (item, grid);
      if (!is_shape (wall.rock))
        continue;
      g_array_append_val (walls, wall);
      if (wall.rock != TOP)
        heights[count++] = wall.height;
    }

  /* The back quarter alone shows no black, so only its height tells it from any other tall thing. */
  double height = piena_median (heights, count);
  for (guint i = walls->len; i-- > 0;)
    if (fabs (g_array_index (walls, CutWall, i).height - height)
        < grid->cell_height / (g_array_index (walls, CutWall, i).rock == BOTTOM ? 2.5 : 5))
      shapes |= 1u << g_array_index (walls, CutWall, i).rock;
    else
      g_array_remove_index (walls, i);
  if (__builtin_popcount (shapes) < FEWEST_SHAPES || grid->rise <= 0)
    return FALSE;

  g_autofree char *name = piena_dup_title (pack_name && *pack_name ? pack_name : "wall");
  for (guint i = 0; i < walls->len; i++)
    {
      const CutWall *wall = &g_array_index (walls, CutWall, i);
      gboolean is_first = !(seen & 1u << wall->rock);

      if (is_first || wall->rock != TOP)
        make_piece (wall, is_first, piena_count_levels (grid, height), name);
      seen |= 1u << wall->rock;
    }
  if (floor)
    {
      floor->piece = PIENA_SET_PIECE_FLOOR;
      floor->set_name = g_strdup (name);
    }
  return TRUE;
}
