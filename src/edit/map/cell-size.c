#include "edit/map/cell-size.h"

#include "edit/cells/region.h"
#include "edit/objects/instances.h"
#include "edit/objects/references.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_SAMPLED_CELLS 16777216
#define ROUNDING 1e-6    /* cells */
#define FINE_STEPS 4096  /* a cell; keeps the file's numbers short */
#define SEARCH_RADIUS 16 /* cells in which a tile looks for a free one */

/* The same pixels on two grids. */
typedef struct
{
  PienaGrid old, grid;
  PienaPoint shift; /* what all pixels move by, so that the new grid covers them */
} Regrid;

static PienaSpot
convert_way (const Regrid *regrid, PienaSpot way)
{
  PienaSpot spot = piena_grid_unproject (&regrid->grid, piena_grid_project (&regrid->old, way, 0), 0);

  return PIENA_SPOT (round (spot.pie * FINE_STEPS) / FINE_STEPS + 0.0,
                     round (spot.na * FINE_STEPS) / FINE_STEPS + 0.0);
}

static PienaSpot
convert_spot (const Regrid *regrid, PienaSpot spot)
{
  PienaSpot shift = piena_grid_unproject (&regrid->old, regrid->shift, 0);

  return convert_way (regrid, PIENA_SPOT (spot.pie + shift.pie, spot.na + shift.na));
}

/* The new cell under the centre of an old one. */
static PienaCell
convert_cell (const Regrid *regrid, PienaCell cell)
{
  return piena_spot_cell (convert_spot (regrid, PIENA_SPOT (cell.pie + 0.5, cell.na + 0.5)));
}

/* The block of new cells around a block of old ones. */
static PienaArea
convert_area (const Regrid *regrid, PienaArea area)
{
  PienaSpot low = { INFINITY, INFINITY }, high = { -INFINITY, -INFINITY };

  for (int i = 0; i < 4; i++)
    {
      PienaSpot corner =
          convert_spot (regrid, PIENA_SPOT (area.pie + (i & 1) * area.n_pie, area.na + (i >> 1) * area.n_na));

      low = PIENA_SPOT (fmin (low.pie, corner.pie), fmin (low.na, corner.na));
      high = PIENA_SPOT (fmax (high.pie, corner.pie), fmax (high.na, corner.na));
    }
  return piena_area_between (piena_spot_cell (low),
                             piena_spot_cell (PIENA_SPOT (high.pie - ROUNDING, high.na - ROUNDING)));
}

/* How many lines of @size pixels cover what @count lines of @old_size do. A staggered map's border is jagged,
 * so @jag lines of it cover nothing whole. */
static int
count_lines (int count, double jag, int old_size, int size)
{
  return (int) MIN (ceil ((count - jag) * old_size / size + jag - ROUNDING), G_MAXINT / 4096);
}

static Regrid
regrid_make (const PienaGrid *old, const PienaGrid *grid)
{
  Regrid regrid = { *old, *grid, { 0, 0 } };

  if (old->shape == PIENA_SHAPE_DIAMOND)
    {
      PienaArea area = convert_area (&regrid, piena_grid_get_area (old));

      regrid.grid.width = area.n_pie;
      regrid.grid.height = area.n_na;
      regrid.shift = piena_grid_project (grid, PIENA_SPOT (-area.pie, -area.na), 0);
    }
  else if (old->shape == PIENA_SHAPE_STAGGERED)
    {
      gboolean by_rows = old->stagger == PIENA_STAGGER_Y_ODD || old->stagger == PIENA_STAGGER_Y_EVEN;
      PienaRect before = piena_grid_get_bounds (old), after = piena_grid_get_bounds (grid);

      regrid.grid.width = count_lines (old->width, by_rows ? 0.5 : 1, old->cell_width, grid->cell_width);
      regrid.grid.height = count_lines (old->height, by_rows ? 1 : 0.5, old->cell_height, grid->cell_height);
      regrid.shift = PIENA_POINT (after.x - before.x + (grid->cell_width - old->cell_width) / 2.0,
                                  after.y - before.y + (grid->cell_height - old->cell_height) / 2.0);
    }
  return regrid;
}

/* Each new cell takes the value under its centre. */
static PienaCells *
sample_cells (const Regrid *regrid, const PienaCells *old)
{
  g_autoptr (GArray) chunks = piena_cells_list_chunks (old);
  Regrid back = { regrid->grid, regrid->old, { -regrid->shift.x, -regrid->shift.y } };
  PienaCells *cells = piena_cells_new ();

  for (guint i = 0; i < chunks->len; i++)
    {
      PienaArea area = convert_area (regrid, g_array_index (chunks, PienaArea, i));

      PIENA_FOR_CELLS (cell, area)
        if (piena_grid_contains (&regrid->grid, cell))
          piena_cells_set (cells, cell, piena_cells_get (old, convert_cell (&back, cell)));
    }
  return cells;
}

/* A tile is one picture, so it moves and is not sampled. Where two meet, the second takes a cell nearby. */
static PienaCells *
move_tiles (const Regrid *regrid, const PienaCells *old)
{
  g_autoptr (GArray) list = piena_region_list (old);
  PienaCells *cells = piena_cells_new ();

  for (guint i = 0; i < list->len; i++)
    {
      PienaTile tile = piena_cells_get (old, g_array_index (list, PienaCell, i));
      PienaCell place = convert_cell (regrid, g_array_index (list, PienaCell, i));

      for (int radius = 0; tile && radius <= SEARCH_RADIUS; radius++)
        {
          PienaArea near = piena_area_grow (piena_area_between (place, place), radius);

          PIENA_FOR_CELLS (cell, near)
            if (tile && piena_grid_contains (&regrid->grid, cell) && !piena_cells_get (cells, cell))
              {
                piena_cells_set (cells, cell, tile);
                tile = 0;
              }
        }
    }
  return cells;
}

/* Cells of other proportions skew a box, which then takes a polygon to say. */
static void
convert_figure (const Regrid *regrid, PienaObject *object)
{
  gboolean skews =
      regrid->old.cell_width * regrid->grid.cell_height != regrid->old.cell_height * regrid->grid.cell_width;

  if (object->upright || object->figure == PIENA_FIGURE_TEXT || object->figure == PIENA_FIGURE_POINT)
    return;
  if (skews && !object->points)
    {
      PienaObject unturned = *object;

      unturned.at = PIENA_SPOT (0, 0);
      unturned.rotation = 0;
      object->points = piena_object_get_outline (&unturned, NULL, &regrid->old);
      object->figure = PIENA_FIGURE_POLYGON;
      object->size = PIENA_SPOT (0, 0);
    }
  object->size = convert_way (regrid, object->size);
  if (!object->points)
    return;

  g_autoptr (GArray) old = object->points;
  object->points = g_array_copy (old);
  for (guint i = 0; i < old->len; i++)
    g_array_index (object->points, PienaSpot, i) = convert_way (regrid, g_array_index (old, PienaSpot, i));
}

static PienaObject *
convert_object (const Regrid *regrid, const PienaObject *old, const PienaElement *element)
{
  PienaObject *object = piena_object_copy (old);
  PienaCell cell = piena_object_get_cell (old);

  if (old->tile)
    {
      /* A picture without an anchor stands on the front vertex of its footprint, and one with an anchor hangs
       * from the top vertex. */
      PienaCell foot = element && element->has_anchor ? PIENA_CELL (0, 0)
                                                      : piena_element_get_footprint (element, old->tile);
      PienaSpot spot = convert_spot (regrid, PIENA_SPOT (old->at.pie + foot.pie, old->at.na + foot.na));

      object->at = PIENA_SPOT (spot.pie - foot.pie, spot.na - foot.na);
    }
  else if (old->figure == PIENA_FIGURE_POINT && old->at.pie == cell.pie && old->at.na == cell.na)
    object->at = piena_cell_spot (convert_cell (regrid, cell));
  else
    {
      convert_figure (regrid, object);
      object->at = convert_spot (regrid, old->at);
    }
  return object;
}

static void
convert_layer (PienaHistory *history, const Regrid *regrid, PienaLayer *layer)
{
  const GPtrArray *objects = piena_layer_get_objects (layer);
  PienaLayerType type = piena_layer_get_layer_type (layer);

  if (piena_layer_get_cells (layer))
    {
      g_autoptr (PienaCells) cells =
          (type == PIENA_LAYER_TILES ? move_tiles : sample_cells) (regrid, piena_layer_get_cells (layer));

      piena_edit_set_cells (history, layer, cells);
    }
  for (guint i = 0; i < objects->len; i++)
    {
      const PienaObject *old = objects->pdata[i];

      piena_edit_set_object (
          history,
          convert_object (regrid, old, piena_map_get_element (piena_history_get_map (history), old->tile)));
    }
  if (type == PIENA_LAYER_IMAGE)
    {
      PienaLayerInfo *info = piena_layer_info_copy (piena_layer_get_info (layer));

      info->offset = PIENA_POINT (info->offset.x + regrid->shift.x, info->offset.y + regrid->shift.y);
      piena_edit_set_layer_info (history, layer, info);
    }
}

static PienaReferenceAction
convert_reference (PienaReference *reference, gpointer regrid)
{
  reference->cell = convert_cell (regrid, reference->cell);
  return reference->map ? PIENA_REFERENCE_KEEP : PIENA_REFERENCE_CHANGE;
}

gboolean
piena_map_is_painted (PienaMap *map)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  const PienaGrid *grid = piena_map_get_grid (map);
  gboolean has_painting = FALSE;
  guint64 n_tiles = 0;

  for (guint i = 0; i < layers->len; i++)
    {
      const PienaLayerInfo *info = piena_layer_get_info (layers->pdata[i]);

      has_painting |= info->image && !info->repeat_x && !info->repeat_y;
      if (piena_layer_get_layer_type (layers->pdata[i]) == PIENA_LAYER_TILES)
        n_tiles += piena_cells_count (piena_layer_get_cells (layers->pdata[i]));
    }
  return has_painting
         && (grid->shape == PIENA_SHAPE_INFINITE ? n_tiles == 0
                                                 : 2 * n_tiles < (guint64) grid->width * grid->height);
}

static gboolean
is_anything_lifted (PienaMap *map, const GPtrArray *layers)
{
  for (guint i = 0; i < layers->len; i++)
    for (guint j = 0; j < piena_layer_get_objects (layers->pdata[i])->len; j++)
      if (((PienaObject *) piena_layer_get_objects (layers->pdata[i])->pdata[j])->z != 0)
        return TRUE;
  return !piena_cells_is_empty (piena_map_get_elevation (map));
}

static gboolean
fits (const Regrid *regrid, PienaMap *map, GError **error)
{
  PienaArea area = convert_area (regrid, piena_map_get_area (map));

  if (MAX (regrid->grid.width, regrid->grid.height) <= PIENA_MAX_MAP_SIZE
      && (gint64) area.n_pie * area.n_na <= MAX_SAMPLED_CELLS)
    return TRUE;
  g_set_error_literal (
      error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
      _ ("It would take too many cells of that size to cover the painting. Choose larger cells."));
  return FALSE;
}

gboolean
piena_edit_set_cell_size (PienaHistory *history, int width, int height, GError **error)
{
  PienaMap *map = piena_history_get_map (history);
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  g_autoptr (PienaMapInfo) info = piena_map_info_copy (piena_map_get_info (map));
  const PienaGrid old = info->grid;
  gboolean is_painted = piena_map_is_painted (map);

  if (width == old.cell_width && height == old.cell_height)
    return TRUE;
  info->grid.cell_width = width;
  info->grid.cell_height = height;
  if (old.rise == old.cell_height / 2.0 && !(is_painted && is_anything_lifted (map, layers)))
    info->grid.rise = height / 2.0;
  if (!is_painted)
    {
      piena_edit_set_map_info (history, g_steal_pointer (&info));
      return TRUE;
    }

  Regrid regrid = regrid_make (&old, &info->grid);
  if (!fits (&regrid, map, error))
    return FALSE;

  piena_edit_lift_derived_cells (history);
  piena_history_mark_wholesale (history);
  g_clear_pointer (&info->covered, g_array_unref);

  g_autoptr (PienaCells) levels = sample_cells (&regrid, piena_map_get_elevation (map));
  info->grid = regrid.grid;
  piena_edit_set_map_info (history, g_steal_pointer (&info));
  piena_edit_set_cells (history, NULL, levels);
  for (guint i = 0; i < layers->len; i++)
    convert_layer (history, &regrid, layers->pdata[i]);
  piena_edit_rewrite_references (history, PIENA_REFERENCE_CELL, convert_reference, &regrid);
  return TRUE;
}
