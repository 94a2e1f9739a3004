#include "edit/map/extent.h"

#include "edit/cells/region.h"
#include "edit/objects/instances.h"
#include "edit/objects/objects.h"
#include "edit/objects/references.h"

#include <glib/gi18n-lib.h>

/* The map's columns (x) and rows (y). */
static PienaRect
get_indices (PienaMap *map)
{
  const PienaGrid *grid = piena_map_get_grid (map);
  PienaArea area = piena_map_get_area (map);

  if (grid->shape == PIENA_SHAPE_STAGGERED)
    return PIENA_RECT (0, 0, grid->width, grid->height);
  return PIENA_RECT (area.pie, area.na, MAX (area.n_pie, 1), MAX (area.n_na, 1));
}

/* An odd number of lines before the first makes the odd lines even. */
static PienaStagger
restagger (PienaStagger stagger, PienaMargins margins)
{
  switch (stagger)
    {
    case PIENA_STAGGER_Y_ODD:
      return margins.top & 1 ? PIENA_STAGGER_Y_EVEN : stagger;
    case PIENA_STAGGER_Y_EVEN:
      return margins.top & 1 ? PIENA_STAGGER_Y_ODD : stagger;
    case PIENA_STAGGER_X_ODD:
      return margins.left & 1 ? PIENA_STAGGER_X_EVEN : stagger;
    default:
      return margins.left & 1 ? PIENA_STAGGER_X_ODD : stagger;
    }
}

gboolean
piena_extent_from_margins (PienaMap *map, PienaMargins margins, PienaExtent *extent, GError **error)
{
  PienaRect old = get_indices (map);
  PienaGrid grid = *piena_map_get_grid (map);

  grid.width = old.width + margins.left + margins.right;
  grid.height = old.height + margins.top + margins.bottom;
  if (MIN (grid.width, grid.height) < 1 || MAX (grid.width, grid.height) > PIENA_MAX_MAP_SIZE)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, _ ("A map has from 1 to %d cells a side."),
                   PIENA_MAX_MAP_SIZE);
      return FALSE;
    }
  if (grid.shape == PIENA_SHAPE_STAGGERED)
    grid.stagger = restagger (grid.stagger, margins);
  else
    {
      grid.shape = PIENA_SHAPE_DIAMOND;
      grid.stagger = PIENA_STAGGER_NONE;
    }
  extent->grid = grid;
  extent->shift =
      piena_stagger_cell (grid.stagger, (PienaIndex){ margins.left - old.x, margins.top - old.y });
  return TRUE;
}

typedef struct
{
  PienaStagger stagger;
  PienaRect indices;
} Bounds;

static void
add_to_bounds (PienaCell cell, guint32 value, gpointer data)
{
  Bounds *bounds = data;
  PienaIndex index = piena_stagger_index (bounds->stagger, cell);

  bounds->indices = piena_rect_union (bounds->indices, PIENA_RECT (index.column, index.row, 1, 1));
}

PienaMargins
piena_margins_around (PienaMap *map, const PienaCells *region)
{
  const PienaGrid *grid = piena_map_get_grid (map);
  Bounds bounds = { .stagger = grid->shape == PIENA_SHAPE_STAGGERED ? grid->stagger : PIENA_STAGGER_NONE };
  PienaRect old = get_indices (map);

  piena_cells_foreach (region, add_to_bounds, &bounds);

  PienaRect kept = bounds.indices;
  return (PienaMargins){ old.x - kept.x, old.y - kept.y, kept.x + kept.width - old.x - old.width,
                         kept.y + kept.height - old.y - old.height };
}

/* An instance stays for as long as any of its block does. */
static gboolean
reaches_grid (PienaMap *map, const PienaObject *owner, const PienaExtent *extent)
{
  PienaArea area = piena_map_get_object_area (map, owner);

  for (int na = area.na; na < area.na + area.n_na; na++)
    if (piena_area_overlaps (piena_grid_get_row (&extent->grid, na + extent->shift.na),
                             PIENA_AREA (area.pie + extent->shift.pie, na + extent->shift.na, area.n_pie, 1)))
      return TRUE;
  return FALSE;
}

/* What was off the map before, such as a note beside it, stays. */
static GPtrArray *
find_lost (PienaMap *map, const PienaExtent *extent)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = 0; j < objects->len; j++)
        {
          const PienaObject *object = objects->pdata[j];
          PienaCell cell = piena_object_get_cell (object);

          if (piena_grid_contains (piena_map_get_grid (map), cell)
              && !piena_grid_contains (&extent->grid, piena_cell_add (cell, extent->shift))
              && !(object->instance && reaches_grid (map, object, extent)))
            g_array_append_val (ids, object->id);
        }
    }
  return piena_family_new (map, (guint *) ids->data, ids->len);
}

/* The cells of @layer, or of the elevation, where they are afterwards. */
static PienaCells *
shift_cells (PienaMap *map, PienaLayer *layer, const PienaExtent *extent)
{
  PienaCells *moved = piena_cells_copy_shifted (piena_map_get_cells (map, layer), extent->shift);
  g_autoptr (GArray) chunks = piena_cells_list_chunks (moved);

  for (guint i = 0; i < chunks->len; i++)
    {
      PienaCell first = piena_chunks_nth (chunks, i);
      PienaMask on_grid = piena_mask_of_grid (first, &extent->grid);
      guint32 values[PIENA_CHUNK_CELLS];

      if (piena_mask_is_full (&on_grid))
        continue;
      piena_cells_read (moved, piena_chunk_area (first), values);
      for (int at = 0; at < PIENA_CHUNK_CELLS; at++)
        values[at] *= piena_mask_has (&on_grid, at);
      piena_cells_write (moved, piena_chunk_area (first), values);
    }
  return moved;
}

static guint64
count_lost_cells (const PienaCells *cells, const PienaExtent *extent)
{
  g_autoptr (GArray) chunks = piena_cells_list_chunks (cells);
  guint64 count = 0;

  for (guint i = 0; i < chunks->len; i++)
    {
      PienaCell first = piena_chunks_nth (chunks, i), to = piena_cell_add (first, extent->shift);
      const PienaChunk *chunk = piena_cells_get_chunk (cells, first);

      for (int row = 0; row < PIENA_CHUNK_SIZE; row++)
        {
          PienaArea kept = piena_grid_get_row (&extent->grid, to.na + row);

          if (kept.pie <= to.pie && kept.pie + kept.n_pie >= to.pie + PIENA_CHUNK_SIZE && kept.n_na > 0)
            continue;
          for (int column = 0; column < PIENA_CHUNK_SIZE; column++)
            count += chunk->values[row * PIENA_CHUNK_SIZE + column]
                     && !piena_area_contains (kept, PIENA_CELL (to.pie + column, to.na + row));
        }
    }
  return count;
}

GArray *
piena_extent_list_losses (PienaMap *map, const PienaExtent *extent)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map), lost = find_lost (map, extent);
  GArray *losses = g_array_new (FALSE, FALSE, sizeof (PienaLoss));
  guint next = 0;

  g_ptr_array_add (layers, NULL);
  for (guint i = 0; i < layers->len; i++)
    {
      PienaLoss loss = { .layer = layers->pdata[i] };
      const PienaCells *cells = piena_map_get_cells (map, loss.layer);

      loss.cells = cells ? count_lost_cells (cells, extent) : 0;
      for (; next < lost->len
             && piena_map_get_layer (map, ((PienaObject *) lost->pdata[next])->layer) == loss.layer;
           next++)
        loss.objects++;
      if (loss.cells || loss.objects)
        g_array_append_val (losses, loss);
    }
  return losses;
}

static PienaReferenceAction
shift_reference (PienaReference *reference, gpointer shift)
{
  reference->cell = piena_cell_add (reference->cell, *(const PienaCell *) shift);
  return reference->map ? PIENA_REFERENCE_KEEP : PIENA_REFERENCE_CHANGE;
}

/* A NULL @layer is the elevation. */
static void
move_cells (PienaHistory *history, PienaLayer *layer, const PienaExtent *extent)
{
  g_autoptr (PienaCells) moved = shift_cells (piena_history_get_map (history), layer, extent);

  piena_edit_set_cells (history, layer, moved);
}

static void
move_contents (PienaHistory *history, PienaLayer *layer, const PienaExtent *extent)
{
  PienaSpot by = piena_cell_spot (extent->shift);
  g_autoptr (GPtrArray) objects = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_object_unref);

  if (piena_layer_get_cells (layer))
    move_cells (history, layer, extent);
  for (guint i = 0; i < piena_layer_get_objects (layer)->len; i++)
    g_ptr_array_add (objects, piena_object_ref (piena_layer_get_objects (layer)->pdata[i]));
  piena_edit_move_family (history, objects, by, 0);
  if (piena_layer_get_layer_type (layer) == PIENA_LAYER_IMAGE && (by.pie != 0 || by.na != 0))
    {
      PienaLayerInfo *info = piena_layer_info_copy (piena_layer_get_info (layer));
      PienaPoint pixels = piena_grid_project (&extent->grid, by, 0);

      info->offset = PIENA_POINT (info->offset.x + pixels.x, info->offset.y + pixels.y);
      piena_edit_set_layer_info (history, layer, info);
    }
}

void
piena_edit_set_extent (PienaHistory *history, const PienaExtent *extent)
{
  PienaMap *map = piena_history_get_map (history);
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map), lost = find_lost (map, extent);

  piena_edit_prepare_to_move_all (history, (PienaTurn){ 0, extent->shift });
  piena_edit_remove_family (history, lost);
  if (!piena_grid_equal (&extent->grid, piena_map_get_grid (map)))
    {
      PienaMapInfo *info = piena_map_info_copy (piena_map_get_info (map));

      info->grid = extent->grid;
      piena_edit_set_map_info (history, info);
    }
  move_cells (history, NULL, extent);
  for (guint i = 0; i < layers->len; i++)
    move_contents (history, layers->pdata[i], extent);
  if (extent->shift.pie || extent->shift.na)
    piena_edit_rewrite_references (history, PIENA_REFERENCE_CELL, shift_reference, (gpointer) &extent->shift);
}
