#include "formats/tiled/mapping/tileset-layout.h"

#include "model/placement.h"

#include <math.h>
#include <string.h>

#define MAX_TILE_SIZE (1 << 20)

static PienaPoint
read_alignment (const char *name, const PienaGrid *grid)
{
  static const char *const names[] = { "topleft", "top",        "topright", "left",       "center",
                                       "right",   "bottomleft", "bottom",   "bottomright" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_ascii_strcasecmp (name, names[i]) == 0)
      return PIENA_POINT (i % 3 * 0.5, floor (i / 3.0) * 0.5);
  return PIENA_POINT (grid->stagger == PIENA_STAGGER_NONE ? 0.5 : 0, 1);
}

static int
get_int (PienaTree *tree, const PienaNode *parent, const char *name, int low)
{
  PienaNode *node = piena_node_find (parent, name);
  gboolean taken = node && node->taken;
  int value = piena_tree_take_int (tree, (PienaNode *) parent, name, low, MAX_TILE_SIZE, 0);

  if (node)
    node->taken = taken;
  return value;
}

PienaLayout
piena_layout_read (PienaTree *tree, const PienaNode *tileset, const PienaGrid *grid)
{
  const PienaNode *offset = piena_node_find (tileset, "tileoffset");

  return (PienaLayout){
    .tile_width = get_int (tree, tileset, "tilewidth", 0),
    .tile_height = get_int (tree, tileset, "tileheight", 0),
    .margin = get_int (tree, tileset, "margin", 0),
    .spacing = get_int (tree, tileset, "spacing", 0),
    .columns = get_int (tree, tileset, "columns", 0),
    .offset = { get_int (tree, offset, "x", -MAX_TILE_SIZE), get_int (tree, offset, "y", -MAX_TILE_SIZE) },
    .alignment = read_alignment (piena_node_get_text (tileset, "objectalignment", ""), grid),
    .fills_cell = !g_ascii_strcasecmp (piena_node_get_text (tileset, "tilerendersize", ""), "grid"),
    .keeps_aspect =
        !g_ascii_strcasecmp (piena_node_get_text (tileset, "fillmode", ""), "preserve-aspect-fit"),
  };
}

PienaIndex
piena_layout_count (const PienaLayout *layout, PienaPoint size)
{
  int spare = layout->spacing - layout->margin;

  if (layout->tile_width <= 0 || layout->tile_height <= 0)
    return (PienaIndex){ 0, 0 };
  return (PienaIndex){ MAX (0, (int) size.x + spare) / (layout->tile_width + layout->spacing),
                       MAX (0, (int) size.y + spare) / (layout->tile_height + layout->spacing) };
}

PienaRect
piena_layout_get_rect (const PienaLayout *layout, guint tile_id)
{
  gint64 column = tile_id % MAX (layout->columns, 1), row = tile_id / MAX (layout->columns, 1);

  return PIENA_RECT (MIN (layout->margin + column * (layout->tile_width + layout->spacing), MAX_TILE_SIZE),
                     MIN (layout->margin + row * (layout->tile_height + layout->spacing), MAX_TILE_SIZE),
                     layout->tile_width, layout->tile_height);
}

int
piena_layout_find_tile (const PienaLayout *layout, PienaRect rect)
{
  int across = layout->tile_width + layout->spacing, down = layout->tile_height + layout->spacing;
  int x = rect.x - layout->margin, y = rect.y - layout->margin, columns = MAX (layout->columns, 1);

  if (piena_rect_is_empty (rect) || rect.width != layout->tile_width || rect.height != layout->tile_height
      || x < 0 || y < 0 || x % across || y % down || x / across >= columns)
    return -1;

  gint64 id = (gint64) (y / down) * columns + x / across;
  return id <= PIENA_MAX_ELEMENT_ID ? id : -1;
}

/* The size at which a picture of the size @part shows in @box. */
static PienaPoint
fit (const PienaLayout *layout, PienaPoint part, PienaPoint box)
{
  double scale = fmin (box.x / part.x, box.y / part.y);

  return layout->keeps_aspect ? PIENA_POINT (part.x * scale, part.y * scale) : box;
}

void
piena_layout_place (const PienaLayout *layout, PienaElement *element, const PienaGrid *grid, PienaPoint part)
{
  PienaPoint box = layout->fills_cell ? PIENA_POINT (grid->cell_width, grid->cell_height) : part;
  PienaPoint size = fit (layout, part, box);

  element->flips_in_box = element->has_anchor = TRUE;
  element->size = size.x == part.x && size.y == part.y ? PIENA_POINT (0, 0) : size;
  element->anchor =
      PIENA_POINT ((grid->cell_width - box.x + size.x) / 2 - layout->offset.x * size.x / part.x,
                   (box.y + size.y) / 2 - grid->cell_height - layout->offset.y * size.y / part.y);
}

static gboolean
is_near (PienaPoint a, PienaPoint b, double tolerance)
{
  return fabs (a.x - b.x) <= tolerance && fabs (a.y - b.y) <= tolerance;
}

gboolean
piena_layout_has_placed (const PienaLayout *layout, const PienaElement *element, const PienaGrid *grid,
                         PienaPoint part)
{
  PienaElement placed = { .footprint = { 1, 1 } };

  piena_layout_place (layout, &placed, grid, part);
  return element->flips_in_box && element->has_anchor && is_near (element->anchor, placed.anchor, 1e-6)
         && is_near (element->size, placed.size, 1e-6);
}

static PienaPoint
get_bottom_left (const PienaElement *element, PienaTile flips, const PienaGrid *grid, PienaPoint part)
{
  PienaPlacement placement = piena_placement_of_tile (element, flips, grid, part);
  PienaPoint top_left, bottom_right;

  piena_placement_get_box (&placement, part, &top_left, &bottom_right);
  return PIENA_POINT (top_left.x, bottom_right.y);
}

gboolean
piena_layout_adapt (PienaLayout *layout, const PienaElement *element, PienaTile flips, const PienaGrid *grid,
                    PienaPoint part)
{
  PienaPoint wanted_size = piena_element_get_size (element, part), size;
  PienaElement placed = { .footprint = { 1, 1 } };
  gboolean sized = FALSE;

  /* The layout's own way of scaling first, then Tiled's others; the last is no scaling. */
  for (int way = 3; way >= 0 && !sized; way--)
    {
      if (way < 3)
        {
          layout->fills_cell = way > 0;
          layout->keeps_aspect = way == 1;
        }
      piena_layout_place (layout, &placed, grid, part);
      size = piena_element_get_size (&placed, part);
      sized = is_near (size, wanted_size, 0.5);
    }

  PienaPoint wanted = get_bottom_left (element, flips, grid, part);
  PienaPoint got = get_bottom_left (&placed, flips, grid, part);
  layout->offset.x += floor (piena_tiled_tidy ((wanted.x - got.x) * part.x / size.x) + 0.5);
  layout->offset.y += floor (piena_tiled_tidy ((wanted.y - got.y) * part.y / size.y) + 0.5);
  return sized;
}

gboolean
piena_layout_places_alike (const PienaLayout *a, const PienaLayout *b)
{
  return is_near (a->offset, b->offset, 0) && a->fills_cell == b->fills_cell
         && (!a->fills_cell || a->keeps_aspect == b->keeps_aspect);
}

PienaPoint
piena_tiled_get_origin (const PienaGrid *grid)
{
  double half_width = grid->cell_width / 2.0;

  if (grid->stagger == PIENA_STAGGER_NONE)
    return PIENA_POINT (floor (grid->height * half_width), 0);
  return PIENA_POINT (grid->stagger == PIENA_STAGGER_Y_EVEN ? 2 * half_width : half_width,
                      grid->stagger == PIENA_STAGGER_X_EVEN ? grid->cell_height / 2.0 : 0);
}

PienaSpot
piena_tiled_read_distance (const PienaGrid *grid, PienaPoint stored)
{
  if (grid->stagger == PIENA_STAGGER_NONE)
    return PIENA_SPOT (stored.x / grid->cell_height, stored.y / grid->cell_height);
  return piena_grid_unproject (grid, stored, 0);
}

PienaPoint
piena_tiled_write_distance (const PienaGrid *grid, PienaSpot distance)
{
  if (grid->stagger == PIENA_STAGGER_NONE)
    return PIENA_POINT (distance.pie * grid->cell_height, distance.na * grid->cell_height);
  return piena_grid_project (grid, distance, 0);
}

static PienaPoint
get_stored_origin (const PienaGrid *grid)
{
  return grid->stagger == PIENA_STAGGER_NONE ? PIENA_POINT (0, 0) : piena_tiled_get_origin (grid);
}

PienaSpot
piena_tiled_read_position (const PienaGrid *grid, PienaPoint stored)
{
  PienaPoint origin = get_stored_origin (grid);

  return piena_tiled_read_distance (grid, PIENA_POINT (stored.x - origin.x, stored.y - origin.y));
}

PienaPoint
piena_tiled_write_position (const PienaGrid *grid, PienaSpot spot)
{
  PienaPoint origin = get_stored_origin (grid), distance = piena_tiled_write_distance (grid, spot);

  return PIENA_POINT (origin.x + distance.x, origin.y + distance.y);
}

double
piena_tiled_tidy (double number)
{
  double tidy = round (number * 1e7) / 1e7;

  /* Adding 0 turns -0 into 0. */
  return (fabs (tidy - number) < 1e-10 ? tidy : number) + 0.0;
}

static PienaPoint
transposed (const PienaTileLook *look, PienaPoint point)
{
  return look->tile & PIENA_FLIP_D ? PIENA_POINT (point.y, point.x) : point;
}

PienaPoint
piena_tile_look_get_scale (const PienaTileLook *look, PienaPoint box)
{
  PienaPoint drawn = fit (look->layout, look->part, box);
  PienaPoint size = piena_element_get_size (look->element, look->part);

  return transposed (look,
                     PIENA_POINT (piena_tiled_tidy (drawn.x / size.x), piena_tiled_tidy (drawn.y / size.y)));
}

PienaPoint
piena_tile_look_get_box (const PienaTileLook *look, PienaPoint scale)
{
  PienaPoint size = piena_element_get_size (look->element, look->part);

  scale = transposed (look, scale);
  return PIENA_POINT (size.x * scale.x, size.y * scale.y);
}

PienaPoint
piena_tile_look_get_pivot (const PienaTileLook *look, const PienaObject *object, PienaPoint box,
                           const PienaGrid *grid)
{
  if (!look->element)
    return PIENA_POINT (0, grid->cell_height);

  const PienaLayout *layout = look->layout;
  PienaPoint corner = get_bottom_left (look->element, look->tile, grid, look->part);
  PienaPoint drawn = piena_tile_look_get_box (look, object->scale);
  double x = corner.x * object->scale.x + drawn.x / 2 + (layout->alignment.x - 0.5) * box.x
             - layout->offset.x * drawn.x / look->part.x;
  double y = corner.y * object->scale.y - drawn.y / 2 + (layout->alignment.y - 0.5) * box.y
             - layout->offset.y * drawn.y / look->part.y;
  double angle = object->rotation * G_PI / 180;

  return PIENA_POINT (cos (angle) * x - sin (angle) * y, sin (angle) * x + cos (angle) * y);
}

gboolean
piena_tile_look_is_tileds (const PienaTileLook *look)
{
  return !look->element
         || (look->element->flips_in_box && piena_cell_equal (look->element->footprint, PIENA_CELL (1, 1)));
}

PienaPoint
piena_tile_look_get_usual_offset (const PienaTileLook *look, PienaPoint pivot, PienaPoint box,
                                  const PienaGrid *grid)
{
  if (!look->element || !piena_tile_look_is_tileds (look))
    return PIENA_POINT (0, 0);
  return PIENA_POINT (piena_tiled_tidy ((look->layout->alignment.x - 0.5) * box.x - pivot.x),
                      piena_tiled_tidy (grid->cell_height - pivot.y));
}
