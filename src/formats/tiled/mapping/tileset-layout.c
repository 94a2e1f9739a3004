#include "formats/tiled/mapping/tileset-layout.h"

#include "formats/tiled/mapping/coordinates.h"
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

PienaTilesetLayout
piena_tileset_layout_read (PienaTree *tree, const PienaNode *tileset, const PienaGrid *grid)
{
  const PienaNode *offset = piena_node_find (tileset, "tileoffset");

  return (PienaTilesetLayout){
    .cut.tile_width = get_int (tree, tileset, "tilewidth", 0),
    .cut.tile_height = get_int (tree, tileset, "tileheight", 0),
    .cut.margin = get_int (tree, tileset, "margin", 0),
    .cut.spacing = get_int (tree, tileset, "spacing", 0),
    .cut.columns = get_int (tree, tileset, "columns", 0),
    .offset = { get_int (tree, offset, "x", -MAX_TILE_SIZE), get_int (tree, offset, "y", -MAX_TILE_SIZE) },
    .alignment = read_alignment (piena_node_get_text (tileset, "objectalignment", ""), grid),
    .fills_cell = !g_ascii_strcasecmp (piena_node_get_text (tileset, "tilerendersize", ""), "grid"),
    .keeps_aspect =
        !g_ascii_strcasecmp (piena_node_get_text (tileset, "fillmode", ""), "preserve-aspect-fit"),
  };
}

PienaPoint
piena_tileset_layout_fit (const PienaTilesetLayout *layout, PienaPoint part, PienaPoint box)
{
  double scale = fmin (box.x / part.x, box.y / part.y);

  return layout->keeps_aspect ? PIENA_POINT (part.x * scale, part.y * scale) : box;
}

void
piena_tileset_layout_place (const PienaTilesetLayout *layout, PienaElement *element, const PienaGrid *grid,
                            PienaPoint part)
{
  PienaPoint box = layout->fills_cell ? PIENA_POINT (grid->cell_width, grid->cell_height) : part;
  PienaPoint size = piena_tileset_layout_fit (layout, part, box);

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
piena_tileset_layout_has_placed (const PienaTilesetLayout *layout, const PienaElement *element,
                                 const PienaGrid *grid, PienaPoint part)
{
  PienaElement placed = { .footprint = { 1, 1 } };

  piena_tileset_layout_place (layout, &placed, grid, part);
  return element->flips_in_box && element->has_anchor && is_near (element->anchor, placed.anchor, 1e-6)
         && is_near (element->size, placed.size, 1e-6);
}

PienaPoint
piena_tiled_get_bottom_left (const PienaElement *element, PienaTile flips, const PienaGrid *grid,
                             PienaPoint part)
{
  PienaPlacement placement = piena_placement_of_tile (element, flips, grid, part);
  PienaPoint top_left, bottom_right;

  piena_placement_get_box (&placement, part, &top_left, &bottom_right);
  return PIENA_POINT (top_left.x, bottom_right.y);
}

gboolean
piena_tileset_layout_adapt (PienaTilesetLayout *layout, const PienaElement *element, PienaTile flips,
                            const PienaGrid *grid, PienaPoint part)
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
      piena_tileset_layout_place (layout, &placed, grid, part);
      size = piena_element_get_size (&placed, part);
      sized = is_near (size, wanted_size, 0.5);
    }

  PienaPoint wanted = piena_tiled_get_bottom_left (element, flips, grid, part);
  PienaPoint got = piena_tiled_get_bottom_left (&placed, flips, grid, part);
  layout->offset.x += floor (piena_tiled_tidy ((wanted.x - got.x) * part.x / size.x) + 0.5);
  layout->offset.y += floor (piena_tiled_tidy ((wanted.y - got.y) * part.y / size.y) + 0.5);
  return sized;
}

gboolean
piena_tileset_layout_places_alike (const PienaTilesetLayout *a, const PienaTilesetLayout *b)
{
  return is_near (a->offset, b->offset, 0) && a->fills_cell == b->fills_cell
         && (!a->fills_cell || a->keeps_aspect == b->keeps_aspect);
}
