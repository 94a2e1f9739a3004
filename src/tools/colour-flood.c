#include "tools/colour-flood.h"

#include "edit/cells/region.h"

#include <math.h>

#define PATCH 128    /* pixels a side, of the pieces in which the paintings are read */
#define CELL_WIDTH 8 /* the fewest pixels across a cell at which they are read */
#define SAMPLES 3    /* along each side of a cell */

/* Shadows and worn spots change a road's brightness far more than its hue, so hue counts this much more. */
#define HUE_WEIGHT 3

/* The paintings of a map without all that stands on them, made small, and read only where the flood goes. */
typedef struct
{
  PienaMap *map;
  PienaScene *scene;
  PienaRect bounds;
  double scale;
  GHashTable *patches; /* surfaces, by column and row */
} Paintings;

typedef struct
{
  double red, green, blue; /* from 0 to 1 */
} MeanColour;

static GPtrArray *
list_paintings (PienaMap *map)
{
  GPtrArray *layers = piena_map_list_layers (map);

  for (guint i = layers->len; i-- > 0;)
    if (!piena_layer_get_info (layers->pdata[i])->image || !piena_layer_get_effect (layers->pdata[i]).visible)
      g_ptr_array_remove_index (layers, i);
  return layers;
}

gboolean
piena_scene_has_painting (PienaScene *scene)
{
  g_autoptr (GPtrArray) layers = list_paintings (piena_scene_get_map (scene));

  return layers->len > 0;
}

static Paintings
open_paintings (PienaScene *scene)
{
  Paintings self = { piena_scene_get_map (scene) };
  const PienaGrid *grid = piena_map_get_grid (self.map);
  g_autoptr (GPtrArray) layers = list_paintings (self.map);
  g_autoptr (PienaMap) alone = piena_map_new (grid);

  for (guint i = 0; i < layers->len; i++)
    {
      g_autoptr (PienaLayer) copy = piena_layer_copy (layers->pdata[i]);

      piena_layer_get_info (copy)->offset = piena_layer_get_effect (layers->pdata[i]).offset;
      /* People dim a painting to see what they lay over it. */
      piena_layer_get_info (copy)->opacity = 1;
      piena_layer_insert (piena_map_get_root (alone), -1, copy);
    }
  piena_map_flush (alone);
  self.scene = piena_scene_new (alone, piena_scene_get_art (scene));
  self.bounds = piena_scene_get_bounds (self.scene);
  self.scale = fmin (1, exp2 (ceil (log2 ((double) CELL_WIDTH / grid->cell_width))));
  self.patches =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, (GDestroyNotify) cairo_surface_destroy);
  return self;
}

/* Premultiplied, and clear outside the paintings. */
static guint32
read_pixel (Paintings *self, PienaPoint point)
{
  if (point.x < self->bounds.x || point.x >= (double) self->bounds.x + self->bounds.width
      || point.y < self->bounds.y || point.y >= (double) self->bounds.y + self->bounds.height)
    return 0;

  gint64 x = (gint64) floor (point.x * self->scale), y = (gint64) floor (point.y * self->scale);
  PienaView view = { x & -PATCH, y & -PATCH, PATCH, PATCH, self->scale };
  gint64 key = view.top / PATCH * G_MAXINT + view.left / PATCH;
  cairo_surface_t *patch = g_hash_table_lookup (self->patches, &key);
  if (!patch)
    {
      patch = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, PATCH, PATCH);
      piena_scene_draw (self->scene, patch, &view);
      g_hash_table_insert (self->patches, g_memdup2 (&key, sizeof key), patch);
    }

  PienaPixels pixels = piena_pixels_of_surface (patch);
  return piena_pixels_row (&pixels, (int) (y - view.top))[x - view.left];
}

/* The colour of a cell's worth of ground around @centre. FALSE if that is off the map, or hardly painted. */
static gboolean
read_ground (Paintings *self, PienaSpot centre, MeanColour *colour)
{
  PienaCell cell = piena_spot_cell (centre);
  const PienaGrid *grid = piena_map_get_grid (self->map);
  double red = 0, green = 0, blue = 0, alpha = 0;

  if (!piena_grid_contains (grid, cell))
    return FALSE;

  int level = piena_map_get_level (self->map, cell);
  for (int na = 0; na < SAMPLES; na++)
    for (int pie = 0; pie < SAMPLES; pie++)
      {
        PienaSpot spot = { centre.pie - 0.5 + (pie + 0.5) / SAMPLES, centre.na - 0.5 + (na + 0.5) / SAMPLES };
        guint32 pixel = read_pixel (self, piena_grid_project (grid, spot, level));

        alpha += pixel >> 24;
        red += pixel >> 16 & 0xff;
        green += pixel >> 8 & 0xff;
        blue += pixel & 0xff;
      }
  if (alpha < 0xff)
    return FALSE;
  *colour = (MeanColour){ red / alpha, green / alpha, blue / alpha };
  return TRUE;
}

typedef struct
{
  Paintings paintings;
  MeanColour wanted;
  int tolerance;
  PienaCells *found;
  GArray *waiting; /* the PienaCells from which it goes on */
} ColourFlood;

/* How far the colour around @centre is from the wanted one, in YCbCr; INFINITY if it has none. */
static double
get_difference (ColourFlood *self, PienaSpot centre)
{
  MeanColour colour;

  if (!read_ground (&self->paintings, centre, &colour))
    return INFINITY;

  double red = colour.red - self->wanted.red, blue = colour.blue - self->wanted.blue;
  double luma = 0.299 * red + 0.587 * (colour.green - self->wanted.green) + 0.114 * blue;
  double hue = hypot (0.713 * (red - luma), 0.564 * (blue - luma));
  return PIENA_MAX_TOLERANCE * fmin (1, hypot (luma, HUE_WEIGHT * hue));
}

/* Returns whether @cell is new, and near enough in colour. */
static gboolean
try_cell (ColourFlood *self, PienaCell cell)
{
  if (piena_cells_get (self->found, cell)
      || get_difference (self, piena_cell_centre (cell)) > self->tolerance)
    return FALSE;
  piena_cells_set (self->found, cell, 1);
  g_array_append_val (self->waiting, cell);
  return TRUE;
}

/* The cells of a narrow road that runs across or up the screen touch only at their corners. Nobody can walk
 * that, so the likelier of the two cells beside such a corner joins them. */
static void
try_corner (ColourFlood *self, PienaCell from, PienaCell step)
{
  PienaCell one = { from.pie + step.pie, from.na }, other = { from.pie, from.na + step.na };
  PienaSpot corner = { from.pie + 0.5 + step.pie / 2.0, from.na + 0.5 + step.na / 2.0 };
  gboolean is_joined = piena_cells_get (self->found, one) || piena_cells_get (self->found, other);

  if (piena_cells_get (self->found, piena_cell_add (from, step))
      || get_difference (self, corner) > self->tolerance || !try_cell (self, piena_cell_add (from, step))
      || is_joined)
    return;

  double by_one = get_difference (self, piena_cell_centre (one)),
         by_other = get_difference (self, piena_cell_centre (other));
  if (isfinite (fmin (by_one, by_other)))
    piena_cells_set (self->found, by_one <= by_other ? one : other, 1);
}

PienaCells *
piena_flood_by_colour (PienaScene *scene, PienaCell cell, int tolerance)
{
  static const PienaCell edges[] = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } };
  static const PienaCell corners[] = { { 1, 1 }, { -1, 1 }, { 1, -1 }, { -1, -1 } };
  g_autoptr (GArray) waiting = g_array_new (FALSE, FALSE, sizeof (PienaCell));
  ColourFlood self = { open_paintings (scene), .tolerance = tolerance, .found = piena_cells_new (),
                       .waiting = waiting };

  if (read_ground (&self.paintings, piena_cell_centre (cell), &self.wanted))
    try_cell (&self, cell);

  /* Corners wait until no edge is left, so that no cell is added to join what is joined anyway. */
  for (guint by_edges = 0, by_corners = 0; by_corners < waiting->len;)
    {
      gboolean has_edges = by_edges < waiting->len;
      PienaCell from = g_array_index (waiting, PienaCell, has_edges ? by_edges++ : by_corners++);

      for (guint i = 0; i < G_N_ELEMENTS (edges); i++)
        if (has_edges)
          try_cell (&self, piena_cell_add (from, edges[i]));
        else
          try_corner (&self, from, corners[i]);
    }
  g_hash_table_unref (self.paintings.patches);
  g_object_unref (self.paintings.scene);
  return self.found;
}
