#include "formats/grids/walk-table.h"

#include "model/region-layers.h"

#include <glib/gi18n-lib.h>
#include <math.h>

PienaWalkTable *
piena_walk_table_new (PienaNumberGrid *numbers)
{
  PienaWalkTable *self = g_new0 (PienaWalkTable, 1);

  self->numbers = numbers;
  self->nodes.columns = numbers->columns;
  self->nodes.rows = numbers->rows;
  for (guint i = 0; i < numbers->n_values; i++)
    self->meanings[i] = numbers->values[i] >= 0 && numbers->values[i] < PIENA_MEANS_REGION
                            ? (PienaNumberMeaning) numbers->values[i]
                            : PIENA_MEANS_REGION;
  return self;
}

PienaWalkTable *
piena_walk_table_copy (const PienaWalkTable *self)
{
  PienaWalkTable *copy = g_memdup2 (self, sizeof *self);

  copy->numbers = g_memdup2 (self->numbers, sizeof *self->numbers);
  g_byte_array_ref (copy->numbers->places);
  return copy;
}

void
piena_walk_table_free (PienaWalkTable *self)
{
  piena_number_grid_free (self->numbers);
  g_free (self);
}

static int
find_at_node (const PienaWalkTable *self, PienaIndex node)
{
  return piena_node_grid_contains (&self->nodes, node)
             ? (int) piena_number_grid_get_place (self->numbers, node)
             : -1;
}

static int
find_at_cell (const PienaWalkTable *self, const PienaGrid *grid, PienaCell cell)
{
  if (!self->is_on_cells)
    return find_at_node (
        self, piena_node_grid_find (&self->nodes, piena_grid_project (grid, piena_cell_centre (cell), 0)));

  PienaIndex index = piena_stagger_index (grid->stagger, cell);
  return find_at_node (
      self,
      (PienaIndex){ index.column, self->nodes.from_top ? index.row : self->nodes.rows - 1 - index.row });
}

int
piena_walk_table_find (const PienaWalkTable *self, const PienaGrid *grid, PienaPoint point)
{
  if (!grid)
    return find_at_node (self, piena_node_grid_find (&self->nodes, point));

  PienaCell cell = piena_grid_cell_at (grid, point);
  return piena_grid_contains (grid, cell) ? find_at_cell (self, grid, cell) : -1;
}

/* A block with all cells that get a number. */
static PienaArea
get_area (const PienaWalkTable *self, const PienaGrid *grid)
{
  const PienaNodeGrid *nodes = &self->nodes;
  PienaGrid own = *grid;

  if (grid->shape != PIENA_SHAPE_INFINITE)
    return piena_grid_get_area (grid);
  if (!self->is_on_cells)
    return piena_grid_rect_area (
        grid, piena_rect_grow (nodes->picture, (int) ceil (2 * MAX (nodes->width, nodes->height))));
  own.shape = grid->stagger ? PIENA_SHAPE_STAGGERED : PIENA_SHAPE_DIAMOND;
  own.width = nodes->columns;
  own.height = nodes->rows;
  return piena_grid_get_area (&own);
}

static PienaLayer *
make_region (PienaMap *map, gint64 number)
{
  g_autofree char *digits = g_strdup_printf ("%" G_GINT64_FORMAT, number);
  /* Translators: the name of the region that a number in a walk grid marks. */
  g_autofree char *name = g_strdup_printf (_ ("Walk value %s"), digits);
  PienaLayer *layer = piena_region_layer_new (map, name, NULL);
  PienaLayerInfo *info = piena_layer_get_info (layer);

  info->region.colour = piena_kind_get_colour (digits);
  if (number > 0 && number <= PIENA_MAX_REGION_NUMBER)
    info->region.number = (int) number;
  piena_extra_set (&info->extra, PIENA_WALK_NUMBER, g_variant_new_int64 (number));
  return layer;
}

GPtrArray *
piena_walk_table_make_layers (const PienaWalkTable *self, PienaMap *map, PienaProgress *progress,
                              GError **error)
{
  static const PienaWalk walks[] = { PIENA_WALK_GROUND, PIENA_WALK_UNSET, PIENA_WALK_SEE_THROUGH,
                                     PIENA_WALK_HIDDEN, PIENA_WALK_GROUND };
  g_autoptr (GPtrArray) layers = g_ptr_array_new_with_free_func (g_object_unref);
  PienaLayer *paths = piena_layer_new (PIENA_LAYER_WALK, 0, _ ("Paths")),
             *regions[PIENA_MAX_GRID_VALUES] = { NULL };
  const PienaGrid *grid = piena_map_get_grid (map);
  PienaArea area = get_area (self, grid);

  piena_layer_get_info (paths)->default_blocked = TRUE;
  g_ptr_array_add (layers, paths);
  for (guint i = 0; i < self->numbers->n_values; i++)
    if (self->meanings[i] == PIENA_MEANS_REGION)
      g_ptr_array_add (layers, regions[i] = make_region (map, self->numbers->values[i]));
  for (int na = area.na; na < area.na + area.n_na; na++)
    {
      PienaArea row = piena_area_intersect (area, piena_grid_get_row (grid, na));

      PIENA_FOR_CELLS (cell, row)
        {
          int place = find_at_cell (self, grid, cell);

          if (place >= 0)
            piena_cells_set (piena_layer_get_cells (paths), cell, walks[self->meanings[place]]);
          if (place >= 0 && regions[place])
            piena_cells_set (piena_layer_get_cells (regions[place]), cell, PIENA_IN_REGION);
        }
      if (!piena_progress_step (progress, (double) (na - area.na) / area.n_na, error))
        return NULL;
    }
  return g_steal_pointer (&layers);
}
