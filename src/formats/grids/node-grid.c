#include "formats/grids/node-grid.h"

#include "formats/io.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_CELLS (32 * 1000 * 1000)

void
piena_node_grid_cover (PienaNodeGrid *self)
{
  double across = self->picture.width / self->width, down = self->picture.height / self->height;

  self->columns = (int) ceil (across);
  self->rows = (int) ceil (down) * (self->shape == PIENA_NODES_DIAMONDS ? 2 : 1);
  if (self->shape != PIENA_NODES_HEXAGONS)
    return;
  self->columns = MAX ((int) ceil ((across - 0.25) / 1.5), 1) * 2;
  self->rows = MAX ((int) ceil (down - 0.5), 1);
}

PienaPoint
piena_node_grid_to_pixel (const PienaNodeGrid *self, PienaPoint point)
{
  double down = point.y - self->picture.y;

  return PIENA_POINT (point.x - self->picture.x, self->from_top ? down : self->picture.height - down);
}

PienaPoint
piena_node_grid_from_pixel (const PienaNodeGrid *self, PienaPoint pixel)
{
  return PIENA_POINT (self->picture.x + pixel.x,
                      self->picture.y + (self->from_top ? pixel.y : self->picture.height - pixel.y));
}

/* In widths and heights of a node, from the grid's corner. */
static PienaPoint
get_place (PienaNodeShape shape, PienaIndex node)
{
  switch (shape)
    {
    case PIENA_NODES_DIAMONDS:
      return PIENA_POINT (node.column + (1 + (node.row & 1)) / 2.0, (node.row + 1) / 2.0);
    case PIENA_NODES_HEXAGONS:
      return PIENA_POINT ((2 + 3.0 * node.column) / 4, node.row + (1 + (node.column & 1)) / 2.0);
    default:
      return PIENA_POINT (node.column + 0.5, node.row + 0.5);
    }
}

PienaPoint
piena_node_grid_get_centre (const PienaNodeGrid *self, PienaIndex node)
{
  PienaPoint place = get_place (self->shape, node);

  return piena_node_grid_from_pixel (self, PIENA_POINT (place.x * self->width, place.y * self->height));
}

/* Where two columns overlap, the slanting edge of the right one decides. */
static PienaIndex
find_hexagon (double x, double y)
{
  int column = (int) floor (x / 0.75);
  PienaIndex node = { column, (int) floor (y - (column & 1) / 2.0) };
  PienaPoint middle = get_place (PIENA_NODES_HEXAGONS, node);

  if (middle.x - x + fabs (middle.y - y) / 2 <= 0.5)
    return node;
  return (PienaIndex){ column - 1, (int) floor (y - ((column - 1) & 1) / 2.0) };
}

PienaIndex
piena_node_grid_find (const PienaNodeGrid *self, PienaPoint point)
{
  PienaPoint pixel = piena_node_grid_to_pixel (self, point);
  double x = CLAMP (pixel.x / self->width, -1e8, 1e8), y = CLAMP (pixel.y / self->height, -1e8, 1e8);
  int rising = (int) floor (y + x - 0.5), falling = (int) floor (y - x + 0.5);

  switch (self->shape)
    {
    case PIENA_NODES_DIAMONDS:
      return (PienaIndex){ (rising - falling) >> 1, rising + falling };
    case PIENA_NODES_HEXAGONS:
      return find_hexagon (x, y);
    default:
      return (PienaIndex){ (int) floor (x), (int) floor (y) };
    }
}

gboolean
piena_node_grid_contains (const PienaNodeGrid *self, PienaIndex node)
{
  return node.column >= 0 && node.column < self->columns && node.row >= 0 && node.row < self->rows;
}

gboolean
piena_node_grid_make_cells (PienaNodeGrid *self, PienaGrid *grid, GError **error)
{
  gboolean are_cells = self->shape == PIENA_NODES_DIAMONDS && self->width == floor (self->width)
                       && self->height == floor (self->height);
  int width = (int) (self->width / (are_cells ? 1 : 2)), height = (int) (self->height / (are_cells ? 1 : 2));

  /* The last nodes may reach beyond the picture. */
  PienaPoint last = get_place (self->shape, (PienaIndex){ self->columns - 1, self->rows - 1 });
  double columns = ceil (MAX (self->picture.width, (last.x + 0.5) * self->width) / width + 0.5);
  double cells_down = ceil (MAX (self->picture.height, (last.y + 0.5) * self->height) / height);
  double rows = 2 * cells_down + 1;

  if (MAX (columns, rows) > PIENA_MAX_MAP_SIZE || columns * rows > MAX_CELLS)
    {
      g_set_error (error, PIENA_FORMAT_ERROR, PIENA_FORMAT_ERROR_LIMIT,
                   _ ("Nodes this small would take %.0f × %.0f cells; the limit is %d a side and %d in all."),
                   columns, rows, PIENA_MAX_MAP_SIZE, MAX_CELLS);
      return FALSE;
    }
  *grid = piena_grid_make (width, height, PIENA_SHAPE_STAGGERED, (int) columns, (int) rows);

  /* The corner lies on the middle of a cell, as does that of diamond nodes. */
  self->picture.x = 0;
  self->picture.y = height / 2 + (self->from_top ? 0 : (int) cells_down * height - self->picture.height);
  return TRUE;
}
