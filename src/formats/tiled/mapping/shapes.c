#include "formats/tiled/mapping/shapes.h"

#include "formats/tiled/mapping/coordinates.h"
#include "formats/tiled/mapping/extras.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define TOLERANCE 1e-3 /* cells */

/* By PienaFigure; a rectangle has no member. */
static const char *const names[] = { "point", NULL, "ellipse", "capsule", "polygon", "polyline", "text" };

static gboolean
is_box (PienaFigure figure)
{
  return figure == PIENA_FIGURE_AREA || figure == PIENA_FIGURE_ELLIPSE || figure == PIENA_FIGURE_CAPSULE;
}

gboolean
piena_tiled_needs_polygon (const PienaObject *object, const PienaGrid *grid)
{
  return !object->tile && is_box (object->figure)
         && !object->upright != (grid->stagger == PIENA_STAGGER_NONE);
}

/* From the object's own position, and not turned. */
static GArray *
get_outline (const PienaObject *object, const PienaGrid *grid)
{
  PienaObject plain = { .figure = object->figure, .upright = object->upright, .size = object->size };

  return piena_object_get_outline (&plain, NULL, grid);
}

static gboolean
shows_box (const GArray *points, const PienaObject *object, const PienaGrid *grid)
{
  g_autoptr (GArray) outline = get_outline (object, grid);
  gboolean same = is_box (object->figure) && outline->len == points->len;

  for (guint i = 0; same && i < points->len; i++)
    {
      PienaSpot a = g_array_index (outline, PienaSpot, i), b = g_array_index (points, PienaSpot, i);

      same = fabs (a.pie - b.pie) < TOLERANCE && fabs (a.na - b.na) < TOLERANCE;
    }
  return same;
}

static void
check_reach (PienaTree *tree, const PienaNode *node, PienaSpot distance)
{
  if (fabs (distance.pie) > PIENA_MAX_COORDINATE || fabs (distance.na) > PIENA_MAX_COORDINATE)
    piena_tree_fail (tree, node, PIENA_FORMAT_ERROR_LIMIT,
                     _ ("The object is larger than the limit of %d cells."), PIENA_MAX_COORDINATE);
}

static GArray *
read_points (PienaTree *tree, PienaNode *node, const char *name, const PienaGrid *grid)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (PienaSpot));

  PIENA_FOR_NODES (point, piena_tree_take_items (tree, node, name))
    {
      PienaSpot spot =
          piena_tiled_read_distance (grid, PIENA_POINT (piena_tree_take_number (tree, point, "x", 0),
                                                        piena_tree_take_number (tree, point, "y", 0)));

      spot = PIENA_SPOT (piena_tiled_tidy (spot.pie), piena_tiled_tidy (spot.na));
      check_reach (tree, node, spot);
      g_array_append_val (points, spot);
    }
  return points;
}

static PienaFigure
find_shape (PienaTree *tree, PienaNode *node)
{
  PienaFigure figure = PIENA_FIGURE_AREA;

  for (PienaFigure i = 0; i < G_N_ELEMENTS (names); i++)
    if (names[i]
        && (i < PIENA_FIGURE_POLYGON ? piena_tree_take_flag (tree, node, names[i], FALSE)
                                     : piena_node_find (node, names[i]) != NULL))
      figure = i;
  return figure;
}

static void
read_text (PienaTree *tree, PienaNode *node, PienaObject *object)
{
  PienaNode *style = piena_tree_take_record (tree, node, "text");

  g_free (object->text);
  object->text = g_strdup (piena_tree_take_text (tree, style, "text", ""));
  PIENA_FOR_NODES (member, style)
    style->taken &= member->taken;
}

void
piena_tiled_read_shape (PienaTree *tree, PienaNode *node, PienaObject *object, const PienaGrid *grid)
{
  PienaFigure figure = find_shape (tree, node);
  PienaSpot size = { piena_tree_take_number (tree, node, "width", 0),
                     piena_tree_take_number (tree, node, "height", 0) };

  if (figure == PIENA_FIGURE_POLYGON || figure == PIENA_FIGURE_POLYLINE)
    {
      g_autoptr (GArray) points = read_points (tree, node, names[figure], grid);

      if (figure == PIENA_FIGURE_POLYGON && shows_box (points, object, grid))
        return;
      PIENA_SWAP (object->points, points);
    }
  else if (figure == PIENA_FIGURE_TEXT)
    read_text (tree, node, object);

  object->figure = figure;
  object->upright = is_box (figure) && grid->stagger != PIENA_STAGGER_NONE;
  if (is_box (figure) && !object->upright)
    size = PIENA_SPOT (size.pie / grid->cell_height, size.na / grid->cell_height);
  else if (!is_box (figure) && figure != PIENA_FIGURE_TEXT)
    {
      /* These have no size in the model, so one that is stated is kept among the extras. */
      if (size.pie || size.na)
        PIENA_FOR_NODES (member, node)
          member->taken &= !g_str_equal (member->name, "width") && !g_str_equal (member->name, "height");
      size = PIENA_SPOT (0, 0);
    }
  object->size = PIENA_SPOT (piena_tiled_tidy (size.pie), piena_tiled_tidy (size.na));
  check_reach (tree, node, object->size);
}

static void
write_points (PienaTree *tree, PienaNode *node, const char *name, const GArray *points, const PienaGrid *grid)
{
  PienaNode *array = piena_tree_add (tree, node, name, PIENA_NODE_ARRAY);

  for (guint i = 0; i < (points && points->len ? points->len : 1); i++)
    {
      PienaNode *point = piena_tree_add (tree, array, NULL, PIENA_NODE_RECORD);
      PienaPoint stored = piena_tiled_write_distance (
          grid, points && points->len ? g_array_index (points, PienaSpot, i) : PIENA_SPOT (0, 0));

      piena_tree_add_number (tree, point, "x", piena_tiled_tidy (stored.x));
      piena_tree_add_number (tree, point, "y", piena_tiled_tidy (stored.y));
    }
}

void
piena_tiled_write_shape (PienaTree *tree, PienaNode *node, const PienaObject *object, PienaNode *extras,
                         const PienaGrid *grid)
{
  PienaFigure figure = object->figure;
  PienaNode *style = piena_node_take (extras, "text");
  double unit = is_box (figure) && !object->upright ? grid->cell_height : 1;

  if (piena_tiled_needs_polygon (object, grid))
    {
      g_autoptr (GArray) outline = get_outline (object, grid);

      write_points (tree, node, "polygon", outline, grid);
      return;
    }
  if ((is_box (figure) || figure == PIENA_FIGURE_TEXT) && (object->size.pie || object->size.na))
    {
      piena_tree_add_number (tree, node, "width", piena_tiled_tidy (object->size.pie * unit));
      piena_tree_add_number (tree, node, "height", piena_tiled_tidy (object->size.na * unit));
    }
  if (figure == PIENA_FIGURE_POLYGON || figure == PIENA_FIGURE_POLYLINE)
    write_points (tree, node, names[figure], object->points, grid);
  else if (figure == PIENA_FIGURE_TEXT)
    {
      PienaNode *text = piena_tree_add (tree, node, "text", PIENA_NODE_RECORD);

      piena_tree_add_text (tree, text, "text", object->text);
      piena_tiled_restore_extras (text, style && style->type == PIENA_NODE_RECORD ? style : NULL);
    }
  else if (names[figure])
    piena_tree_add_flag (tree, node, names[figure], TRUE);
}
