#include "formats/tiled/mapping/collision.h"

#include "formats/tiled/mapping/extras.h"
#include "model/placement.h"

#include <math.h>

#define GROUP "objectgroup"
#define ELLIPSE_CORNERS 16
#define TOLERANCE 2e-3 /* cells */

typedef struct
{
  const PienaGrid *grid;
  PienaPlacement placement;
  double cell_width, cell_height; /* of the tileset's grid if that is isometric, else 0 */
  double top;                     /* of that grid's cell, in the picture */
} Mapping;

static Mapping
mapping_make (const PienaElement *element, const PienaCollisionFrame *frame)
{
  const PienaNode *own = piena_node_find (frame->tileset, "grid");
  double width = piena_node_get_number (own, "width", 0), height = piena_node_get_number (own, "height", 0);

  if (!g_str_equal (piena_node_get_text (own, "orientation", ""), "isometric") || width < 1 || height < 1)
    width = height = 0;
  return (Mapping){ frame->grid, piena_placement_of_tile (element, 0, frame->grid, frame->part), width,
                    height, frame->part.y - height };
}

static double
tidy (double number)
{
  return round (number * 1e4) / 1e4 + 0;
}

/* From a distance as the file has it to one in the picture's pixels. */
static PienaPoint
project (const Mapping *mapping, PienaPoint stored)
{
  if (mapping->cell_height == 0)
    return stored;
  return PIENA_POINT ((stored.x - stored.y) * mapping->cell_width / mapping->cell_height / 2,
                      (stored.x + stored.y) / 2);
}

/* The spot that lies @stored away from the position of @object. */
static PienaSpot
read_corner (const Mapping *mapping, const PienaNode *object, PienaPoint stored)
{
  double angle = piena_node_get_number (object, "rotation", 0) * G_PI / 180, c = cos (angle), s = sin (angle);
  PienaPoint at = project (
      mapping, PIENA_POINT (piena_node_get_number (object, "x", 0), piena_node_get_number (object, "y", 0)));
  PienaPoint by = project (mapping, stored);
  PienaPoint pixel = { at.x + c * by.x - s * by.y + mapping->cell_width / 2,
                       at.y + s * by.x + c * by.y + (mapping->cell_height ? mapping->top : 0) };
  PienaSpot spot =
      piena_grid_unproject (mapping->grid, piena_placement_apply (&mapping->placement, pixel), 0);

  return PIENA_SPOT (tidy (fmax (-PIENA_MAX_FOOTPRINT, fmin (spot.pie, PIENA_MAX_FOOTPRINT))),
                     tidy (fmax (-PIENA_MAX_FOOTPRINT, fmin (spot.na, PIENA_MAX_FOOTPRINT))));
}

static PienaPoint
write_corner (const Mapping *mapping, PienaSpot spot)
{
  const PienaPlacement *placement = &mapping->placement;
  PienaPoint point = piena_grid_project (mapping->grid, spot, 0);
  PienaPoint pixel = { (point.x - placement->x0) / placement->xx, (point.y - placement->y0) / placement->yy };

  if (mapping->cell_height == 0)
    return pixel;

  double across = (pixel.x - mapping->cell_width / 2) * mapping->cell_height / mapping->cell_width;
  return PIENA_POINT (pixel.y - mapping->top + across, pixel.y - mapping->top - across);
}

/* The PienaSpots around @object; NULL if it covers no ground, like a point, a line, a text or a tile. */
static GArray *
read_polygon (const Mapping *mapping, const PienaNode *object)
{
  const PienaNode *points = piena_node_find (object, "polygon");
  double width = piena_node_get_number (object, "width", 0),
         height = piena_node_get_number (object, "height", 0);
  gboolean is_ellipse = piena_node_get_number (object, "ellipse", 0) != 0;

  if (points ? piena_node_count (points) < 3
             : width == 0 || height == 0 || piena_node_find (object, "polyline")
                   || piena_node_find (object, "text") || piena_node_find (object, "gid"))
    return NULL;

  GArray *corners = g_array_new (FALSE, FALSE, sizeof (PienaSpot));
  PIENA_FOR_NODES (point, points)
    {
      PienaSpot corner = read_corner (
          mapping, object,
          PIENA_POINT (piena_node_get_number (point, "x", 0), piena_node_get_number (point, "y", 0)));

      g_array_append_val (corners, corner);
    }
  for (int i = 0; !points && i < (is_ellipse ? ELLIPSE_CORNERS : 4); i++)
    {
      double angle = 2 * G_PI * i / ELLIPSE_CORNERS;
      PienaPoint unit = is_ellipse ? PIENA_POINT ((1 + cos (angle)) / 2, (1 + sin (angle)) / 2)
                                   : PIENA_POINT (i == 1 || i == 2, i >= 2);
      PienaSpot corner = read_corner (mapping, object, PIENA_POINT (unit.x * width, unit.y * height));

      g_array_append_val (corners, corner);
    }
  return corners;
}

/* Shapes past the limit block nothing, but stay in the file. */
static GArray *
read_group (const Mapping *mapping, const PienaNode *group)
{
  GArray *shapes = piena_collision_new ();
  guint total = 0;

  PIENA_FOR_NODES (object, piena_node_find (group, "objects"))
    {
      g_autoptr (GArray) corners = read_polygon (mapping, object);

      if (corners && (total += corners->len) <= PIENA_MAX_COLLISION_CORNERS)
        g_array_append_vals (shapes, &(GArray *){ g_steal_pointer (&corners) }, 1);
    }
  return shapes;
}

static gboolean
is_same_polygon (const GArray *a, const GArray *b, double tolerance)
{
  for (guint i = 0; a->len == b->len && i < a->len; i++)
    if (fabs (g_array_index (a, PienaSpot, i).pie - g_array_index (b, PienaSpot, i).pie) > tolerance
        || fabs (g_array_index (a, PienaSpot, i).na - g_array_index (b, PienaSpot, i).na) > tolerance)
      return FALSE;
  return a->len == b->len;
}

static gboolean
shows (const Mapping *mapping, const PienaNode *group, const GArray *shapes, double tolerance)
{
  g_autoptr (GArray) shown = read_group (mapping, group);

  for (guint i = 0; shown->len == shapes->len && i < shapes->len; i++)
    if (!is_same_polygon (g_array_index (shown, GArray *, i), g_array_index (shapes, GArray *, i), tolerance))
      return FALSE;
  return shown->len == shapes->len;
}

/* Writing */

/* Replaces the outline of @object, which keeps its id, name, class and properties. */
static void
write_polygon (PienaTree *tree, const Mapping *mapping, PienaNode *object, const GArray *corners)
{
  static const char *const outline[] = { "x",        "y",       "width",   "height",
                                         "rotation", "ellipse", "capsule", "polygon" };
  PienaPoint at = write_corner (mapping, g_array_index (corners, PienaSpot, 0));

  for (guint i = 0; i < G_N_ELEMENTS (outline); i++)
    piena_node_remove (object, outline[i]);
  if (tidy (at.x) != 0)
    piena_tree_add_number (tree, object, "x", tidy (at.x));
  if (tidy (at.y) != 0)
    piena_tree_add_number (tree, object, "y", tidy (at.y));
  for (guint i = 0; i < corners->len; i++)
    {
      PienaNode *point = piena_tree_add_item (tree, object, "polygon");
      PienaPoint stored = write_corner (mapping, g_array_index (corners, PienaSpot, i));

      piena_tree_add_number (tree, point, "x", tidy (stored.x - at.x));
      piena_tree_add_number (tree, point, "y", tidy (stored.y - at.y));
    }
}

/* The place of the first of @shapes, from @start on, that is @polygon; their number if none is. */
static guint
find_polygon (const GArray *shapes, guint start, const GArray *polygon)
{
  while (start < shapes->len
         && !is_same_polygon (g_array_index (shapes, GArray *, start), polygon, TOLERANCE))
    start++;
  return start;
}

/* Makes @group, or a new one if that is NULL, show @shapes. An object whose polygon is gone is removed if
 * there are fewer shapes now, and else stands for the changed one in its place. */
static PienaNode *
update_group (PienaTree *tree, const Mapping *mapping, PienaNode *group, const GArray *shapes)
{
  g_autoptr (GArray) old = read_group (mapping, group);
  PienaNode *first = piena_node_first (piena_node_find (group, "objects"));
  guint done = 0, surplus = old->len - MIN (old->len, shapes->len);
  double last_id = 0;

  if (!group)
    {
      group = piena_tree_add (tree, NULL, GROUP, PIENA_NODE_RECORD);
      piena_tree_add_text (tree, group, "type", GROUP);
      piena_tree_add_text (tree, group, "draworder", "index");
    }
  piena_node_remove (group, "objects");

  PienaNode *objects = piena_tree_add (tree, NULL, "objects", PIENA_NODE_ARRAY);
  for (PienaNode *object = first, *next; object; object = next)
    {
      g_autoptr (GArray) polygon = read_polygon (mapping, object);
      guint place = polygon ? find_polygon (shapes, done, polygon) : 0;

      next = object->next;
      last_id = fmax (last_id, piena_node_get_number (object, "id", 0));
      if (polygon && (done == shapes->len || (place != done && surplus > 0)))
        {
          surplus -= surplus > 0;
          continue;
        }
      if (polygon && place != done)
        write_polygon (tree, mapping, object, g_array_index (shapes, GArray *, done));
      done += polygon != NULL;
      piena_node_append (objects, object);
    }
  for (; done < shapes->len; done++)
    {
      PienaNode *object = piena_tree_add (tree, objects, NULL, PIENA_NODE_RECORD);

      piena_tree_add_number (tree, object, "id", ++last_id);
      write_polygon (tree, mapping, object, g_array_index (shapes, GArray *, done));
    }
  if (objects->first)
    piena_node_append (group, objects);
  return group;
}

PienaElement *
piena_tiled_show_collision (PienaTree *tree, const PienaElement *element, const PienaCollisionFrame *frame,
                            gboolean *needs_note)
{
  *needs_note = FALSE;
  if (!element->collision)
    return g_object_ref ((PienaElement *) element);

  Mapping mapping = mapping_make (element, frame);
  PienaNode *extras =
      piena_tiled_get_extras (tree, element->extra) ?: piena_tree_add (tree, NULL, NULL, PIENA_NODE_RECORD);
  PienaNode *group = piena_node_find (extras, GROUP);
  PienaElement *copy = piena_element_copy (element);

  if (!shows (&mapping, group, element->collision, TOLERANCE))
    {
      PienaNode *updated = update_group (tree, &mapping, group, element->collision);

      if (!group)
        piena_node_append (extras, updated);
      piena_tiled_keep_extras (tree, extras, &copy->extra, TRUE);
    }
  *needs_note = element->collision->len > 0 && (!group || !shows (&mapping, group, element->collision, 0));
  return copy;
}

void
piena_tiled_read_collision (PienaTree *tree, PienaNode *tile, PienaElement *element,
                            const PienaElement *placed, const PienaCollisionFrame *frame, gboolean may_take)
{
  Mapping mapping = mapping_make (placed, frame);
  PienaNode *group = piena_node_find (tile, GROUP);

  if (element->collision && shows (&mapping, group, element->collision, TOLERANCE))
    {
      if (may_take && group
          && piena_node_equal (group, update_group (tree, &mapping, NULL, element->collision)))
        piena_node_take (tile, GROUP);
      return;
    }

  g_autoptr (GArray) shapes = read_group (&mapping, group);
  if (shapes->len == 0)
    g_clear_pointer (&shapes, g_array_unref);
  PIENA_SWAP (element->collision, shapes);
}
