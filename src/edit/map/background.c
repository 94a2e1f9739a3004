#include "edit/map/background.h"

#include "model/masks.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* How many of the picture's pixels a mark may be off. */
#define MARK_ERROR 2.0

gboolean
piena_background_cover (PienaPoint size, int cell_width, int cell_height, PienaGrid *grid, PienaPoint *offset,
                        GError **error)
{
  /* A staggered map's border is jagged; the whole rectangle within it begins at the first cell's centre. */
  double columns = ceil (size.x / cell_width + 0.5), rows = ceil (2 * size.y / cell_height) + 1;

  if (columns > PIENA_MAX_MAP_SIZE || rows > PIENA_MAX_MAP_SIZE)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                   _ ("The map would be more than %d cells a side. Choose larger cells."),
                   PIENA_MAX_MAP_SIZE);
      return FALSE;
    }
  *grid = piena_grid_make (cell_width, cell_height, PIENA_SHAPE_STAGGERED, (int) columns, (int) rows);
  *offset = PIENA_POINT (0, cell_height / 2.0);
  return TRUE;
}

PienaLayer *
piena_background_new (PienaImage *image, const char *name, PienaPoint offset)
{
  PienaLayer *layer = piena_layer_new (PIENA_LAYER_IMAGE, 0, name);

  piena_layer_get_info (layer)->image = piena_image_ref (image);
  piena_layer_get_info (layer)->offset = offset;
  return layer;
}

PienaLayer *
piena_edit_add_background (PienaHistory *history, PienaImage *image, const char *name, PienaPoint size)
{
  PienaMap *map = piena_history_get_map (history);
  const PienaGrid *grid = piena_map_get_grid (map);
  PienaRect box = grid->shape == PIENA_SHAPE_INFINITE ? (PienaRect){ 0 } : piena_grid_get_bounds (grid);
  g_autoptr (PienaLayer) layer = piena_background_new (
      image, name,
      PIENA_POINT (floor (box.x + (box.width - size.x) / 2), floor (box.y + (box.height - size.y) / 2)));

  piena_edit_insert_layer (history, piena_map_get_root (map), 0, layer);
  return layer;
}

PienaPoint
piena_background_to_picture (PienaLayer *layer, PienaPoint point)
{
  PienaPoint offset = piena_layer_get_effect (layer).offset, scale = piena_layer_get_info (layer)->scale;

  return PIENA_POINT ((point.x - offset.x) / scale.x, (point.y - offset.y) / scale.y);
}

PienaPoint
piena_background_to_map (PienaLayer *layer, PienaPoint pixel)
{
  PienaPoint offset = piena_layer_get_effect (layer).offset, scale = piena_layer_get_info (layer)->scale;

  return PIENA_POINT (offset.x + pixel.x * scale.x, offset.y + pixel.y * scale.y);
}

/* Keeps the file's numbers short. */
static double
tidy (double value, double steps)
{
  return round (value * steps) / steps;
}

/* Takes @mask along with a painting whose map pixels are multiplied by @scale and moved by @shift. */
static void
move_mask (PienaHistory *history, const PienaObject *mask, PienaPoint scale, PienaPoint shift)
{
  PienaMap *map = piena_history_get_map (history);
  const PienaGrid *grid = piena_map_get_grid (map);
  PienaPoint offset = piena_layer_get_effect (piena_map_get_layer (map, mask->layer)).offset;
  g_autoptr (GPtrArray) lines = piena_object_dup_mask_outline (mask, grid, offset);

  g_ptr_array_add (lines, piena_object_dup_mask_base (mask, map));

  g_autoptr (GPtrArray) outline = piena_rings_transform (lines, scale, shift);
  g_autoptr (GArray) base = g_ptr_array_steal_index (outline, outline->len - 1);
  PienaPoint first = g_array_index (base, PienaPoint, 0);
  PienaObject *moved = piena_object_copy (mask);

  if (piena_outline_suits_mask (outline))
    piena_object_set_mask (moved, map, outline, base,
                           piena_grid_cell_at (grid, PIENA_POINT (first.x - offset.x, first.y - offset.y)));
  piena_edit_set_object (history, moved);
}

/* A mask belongs to the nearest painting below its layer. */
static void
move_masks (PienaHistory *history, PienaLayer *painting, PienaPoint scale, PienaPoint shift)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (piena_history_get_map (history));
  PienaLayer *nearest = NULL;

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      if (piena_layer_get_info (layers->pdata[i])->image)
        nearest = layers->pdata[i];
      for (guint j = 0; nearest == painting && j < objects->len; j++)
        if (piena_object_is_mask (objects->pdata[j]))
          move_mask (history, objects->pdata[j], scale, shift);
    }
}

void
piena_edit_pin_background (PienaHistory *history, PienaLayer *layer, PienaPoint scale, PienaPoint pixel,
                           PienaPoint point)
{
  PienaLayerInfo *info = piena_layer_info_copy (piena_layer_get_info (layer));
  PienaPoint corner = piena_background_to_map (layer, PIENA_POINT (0, 0));

  info->scale = PIENA_POINT (tidy (scale.x, 1e6), tidy (scale.y, 1e6));
  info->offset.x = tidy (info->offset.x + point.x - pixel.x * info->scale.x - corner.x, 100);
  info->offset.y = tidy (info->offset.y + point.y - pixel.y * info->scale.y - corner.y, 100);

  PienaPoint old = piena_layer_get_info (layer)->scale,
             growth = { info->scale.x / old.x, info->scale.y / old.y };
  piena_edit_set_layer_info (history, layer, info);

  PienaPoint moved = piena_background_to_map (layer, PIENA_POINT (0, 0));
  move_masks (history, layer, growth,
              PIENA_POINT (moved.x - corner.x * growth.x, moved.y - corner.y * growth.y));
}

PienaCell
piena_background_guess_step (const PienaGrid *grid, PienaPoint way)
{
  PienaSpot spot = piena_grid_unproject (grid, way, 0);
  double angle = round (atan2 (spot.na, spot.pie) / G_PI_4) * G_PI_4;

  return PIENA_CELL ((int) round (cos (angle)), (int) round (sin (angle)));
}

static gboolean
is_usable (double scale)
{
  return scale >= PIENA_MIN_IMAGE_SCALE && scale <= PIENA_MAX_IMAGE_SCALE;
}

/* Painted cells are nearly always whole pixels wide. If marks @length apart cannot tell, they are taken to
 * be, so that the grids do not drift apart beyond the marks. */
static double
prefer_whole_cells (const PienaGrid *grid, double scale, double length)
{
  double width = grid->cell_width / scale, whole = round (width);

  return whole >= 1 && fabs (whole - width) / width * length <= MARK_ERROR ? grid->cell_width / whole : scale;
}

gboolean
piena_edit_fit_background (PienaHistory *history, PienaLayer *layer, PienaPoint from, PienaPoint to,
                           PienaCell apart)
{
  const PienaGrid *grid = piena_map_get_grid (piena_history_get_map (history));
  PienaPoint have = { to.x - from.x, to.y - from.y };
  PienaPoint want = piena_grid_project (grid, piena_cell_spot (apart), 0);
  double even = (want.x * have.x + want.y * have.y) / (have.x * have.x + have.y * have.y);
  double miss = hypot (want.x / even - have.x, want.y / even - have.y);

  even = prefer_whole_cells (grid, even, hypot (have.x, have.y));

  PienaPoint scale = { even, even };
  if (want.x != 0 && want.y != 0 && miss > 2 * MARK_ERROR)
    scale = PIENA_POINT (want.x / have.x, want.y / have.y);
  if (!is_usable (scale.x) || !is_usable (scale.y))
    return FALSE;

  /* Pinning the middle shares the marks' errors between them. */
  PienaSpot near = piena_grid_unproject (grid, piena_background_to_map (layer, from), 0);
  PienaSpot middle = { round (near.pie) + apart.pie / 2.0, round (near.na) + apart.na / 2.0 };
  piena_edit_pin_background (history, layer, scale, PIENA_POINT (from.x + have.x / 2, from.y + have.y / 2),
                             piena_grid_project (grid, middle, 0));
  return TRUE;
}
