/* The grids of a bundle: which cells they hold, and what walking needs to know of each. */
#include "export/bundle/private.h"

#include <glib/gi18n-lib.h>

#define MAX_GRID_CELLS (4096 * 4096 * 2)

static PienaStagger
choose_stagger (PienaExport *self)
{
  PienaStagger own = piena_map_get_grid (self->map)->stagger;

  if (self->settings->grid_rows == PIENA_ROWS_DIAMOND)
    return PIENA_STAGGER_NONE;
  return self->settings->grid_rows == PIENA_ROWS_STAGGERED && !own ? PIENA_STAGGER_Y_ODD : own;
}

static gboolean
has_background (PienaMap *map)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);

  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_info (layers->pdata[i])->image)
      return TRUE;
  return FALSE;
}

/* Widens @span, a block of columns and rows, to hold @cell. */
static void
take_in (PienaExport *self, PienaArea *span, PienaCell cell)
{
  PienaIndex index = piena_stagger_index (self->stagger, cell);

  *span = piena_area_union (*span, PIENA_AREA (index.column, index.row, 1, 1));
}

gboolean
piena_export_measure_grid (PienaExport *self, GError **error)
{
  const PienaGrid *grid = piena_map_get_grid (self->map);
  PienaArea area = piena_map_get_area (self->map), span = { 0 };

  self->stagger = choose_stagger (self);
  for (int na = area.na; na < area.na + area.n_na; na++)
    {
      PienaArea row = piena_area_intersect (area, piena_grid_get_row (grid, na));

      /* Columns and rows never fall along Pie, so a row's ends are its extremes. */
      if (piena_area_is_empty (row))
        continue;
      take_in (self, &span, PIENA_CELL (row.pie, na));
      take_in (self, &span, PIENA_CELL (row.pie + row.n_pie - 1, na));
    }
  /* On an infinite map, one may walk wherever the background shows. */
  if (grid->shape == PIENA_SHAPE_INFINITE && has_background (self->map))
    for (int corner = 0; corner < 4; corner++)
      take_in (
          self, &span,
          piena_grid_cell_at (grid, PIENA_POINT (self->picture.x + (corner & 1) * self->picture.width,
                                                 self->picture.y + (corner >> 1) * self->picture.height)));

  self->first = (PienaIndex){ span.pie, span.na };
  self->columns = span.n_pie;
  self->rows = span.n_na;
  if ((gint64) self->columns * self->rows > MAX_GRID_CELLS)
    return piena_io_fail (self->io, error, PIENA_FORMAT_ERROR_LIMIT, 0,
                          _ ("The grids would have %d × %d cells, and an export holds at most %d."),
                          self->columns, self->rows, MAX_GRID_CELLS);
  return TRUE;
}

/* Only staggered rows are rows of the screen, which can be counted from the bottom. */
static gboolean
is_bottom_first (PienaExport *self)
{
  return self->stagger && self->settings->vertical == PIENA_VERTICAL_UP;
}

/* From a row's place among those written to its place from the top, and back. */
static int
turn_row (PienaExport *self, int row)
{
  return is_bottom_first (self) ? self->rows - 1 - row : row;
}

static PienaCell
cell_at (PienaExport *self, int column, int row)
{
  return piena_stagger_cell (
      self->stagger, (PienaIndex){ self->first.column + column, self->first.row + turn_row (self, row) });
}

gboolean
piena_export_locate (PienaExport *self, PienaCell cell, PienaIndex *index)
{
  *index = piena_stagger_index (self->stagger, cell);
  index->column -= self->first.column;
  index->row = turn_row (self, index->row - self->first.row);
  return index->column >= 0 && index->column < self->columns && index->row >= 0 && index->row < self->rows;
}

gboolean
piena_export_put_grid (PienaExport *self, const char *owner, const char *name, const char *stem,
                       PienaGridFunc func, gpointer data, GError **error)
{
  gboolean as_csv = self->settings->grid_format == PIENA_GRIDS_CSV,
           for_player = as_csv && self->settings->player;
  g_autoptr (GString) csv = g_string_new (NULL);
  g_autoptr (GString) line = g_string_new (NULL);

  if (!as_csv)
    piena_json_begin_array (self->json, name, PIENA_JSON_LINES);
  if (for_player)
    g_string_append_printf (self->script, "%s.%s = [\n", owner, name);
  for (int row = 0; row < self->rows; row++)
    {
      if (g_cancellable_set_error_if_cancelled (piena_progress_get_cancellable (self->io->progress), error))
        return FALSE;
      g_string_truncate (line, 0);
      for (int column = 0; column < self->columns; column++)
        {
          if (column > 0)
            g_string_append_c (line, ',');
          piena_append_double (line, func (self, cell_at (self, column, row), data));
        }
      if (as_csv)
        g_string_append_printf (csv, "%s\n", line->str);
      else
        g_string_append_printf (piena_json_put_raw (self->json, NULL), "[%s]", line->str);
      if (for_player)
        g_string_append_printf (self->script, "  [%s],\n", line->str);
    }
  if (for_player)
    g_string_append (self->script, "];\n");
  if (!as_csv)
    {
      piena_json_end (self->json);
      return TRUE;
    }

  g_autofree char *file = g_strconcat (stem, ".csv", NULL);
  piena_json_put_string (self->json, name, file);
  return piena_folder_add (self->folder, file, g_string_free_to_bytes (g_steal_pointer (&csv)), error);
}

static PienaWalkCell
walk_cell (PienaExport *self, PienaCell cell)
{
  return piena_walk_grid_get (piena_logic_get_walk (self->logic), cell);
}

static double
get_walk (PienaExport *self, PienaCell cell, gpointer data)
{
  switch (walk_cell (self, cell).walk)
    {
    case PIENA_WALK_OPEN:
      return self->settings->walk_open;
    case PIENA_WALK_SEE_THROUGH:
      return self->settings->walk_see_through;
    case PIENA_WALK_HIDDEN:
      return self->settings->walk_hidden;
    default:
      return self->settings->walk_blocked;
    }
}

/* @kinds are the interned names, in order. */
static double
get_kind (PienaExport *self, PienaCell cell, gpointer kinds)
{
  guint position = 0;

  g_ptr_array_find (kinds, piena_walk_grid_get_kind (piena_logic_get_walk (self->logic), cell), &position);
  return position;
}

static double
get_elevation (PienaExport *self, PienaCell cell, gpointer data)
{
  return piena_map_get_level (self->map, cell);
}

static double
get_floor (PienaExport *self, PienaCell cell, gpointer data)
{
  return piena_walk_grid_get_level (piena_logic_get_walk (self->logic), PIENA_PLACE (cell, FALSE));
}

static int
compare_names (gconstpointer first, gconstpointer second)
{
  return g_strcmp0 (*(const char *const *) first, *(const char *const *) second);
}

/* Writes the decks, and adds the kinds in use to @kinds. */
static gboolean
survey_cells (PienaExport *self, GPtrArray *kinds, GError **error)
{
  PienaWalkGrid *walk = piena_logic_get_walk (self->logic);

  piena_json_begin_array (self->json, "decks", PIENA_JSON_LINES);
  for (int row = 0; row < self->rows; row++)
    {
      if (!piena_progress_step (self->io->progress, (double) row / self->rows, error))
        return FALSE;
      for (int column = 0; column < self->columns; column++)
        {
          PienaCell cell = cell_at (self, column, row);
          PienaWalkCell value = walk_cell (self, cell);
          const char *kind = piena_walk_grid_get_kind_name (walk, value.kind);

          if (!g_ptr_array_find (kinds, kind, NULL))
            g_ptr_array_add (kinds, (gpointer) kind);
          if (!value.has_deck)
            continue;
          piena_json_begin_object (self->json, NULL, PIENA_JSON_INLINE);
          piena_json_put_pair (self->json, "cell", cell.pie, cell.na);
          piena_json_put_double (self->json, "level",
                                 piena_walk_grid_get_level (walk, PIENA_PLACE (cell, TRUE)));
          piena_json_end (self->json);
        }
    }
  piena_json_end (self->json);
  g_ptr_array_sort (kinds, compare_names);
  return TRUE;
}

static void
describe_grid (PienaExport *self)
{
  const PienaGrid *grid = piena_map_get_grid (self->map);
  PienaJsonWriter *json = self->json;
  gboolean rows = self->stagger == PIENA_STAGGER_Y_ODD || self->stagger == PIENA_STAGGER_Y_EVEN;
  gboolean odd = self->stagger == PIENA_STAGGER_Y_ODD || self->stagger == PIENA_STAGGER_X_ODD;

  piena_json_begin_object (json, "grid", PIENA_JSON_INLINE);
  piena_json_put_pair (json, "cell", grid->cell_width, grid->cell_height);
  piena_json_put_double (json, "rise", grid->rise);
  piena_json_put_string (json, "stagger", !self->stagger ? "none" : rows ? "rows" : "columns");
  piena_json_put_string (json, "shifted", !self->stagger ? NULL : odd ? "odd" : "even");
  piena_json_put_pair (json, "size", self->columns, self->rows);
  piena_json_put_pair (json, "first", self->first.column, self->first.row + turn_row (self, 0));
  piena_json_put_int (json, "row_step", is_bottom_first (self) ? -1 : 1);
  piena_json_end (json);

  piena_json_begin_object (json, "walk_values", PIENA_JSON_INLINE);
  piena_json_put_int (json, "open", self->settings->walk_open);
  piena_json_put_int (json, "blocked", self->settings->walk_blocked);
  piena_json_put_int (json, "see_through", self->settings->walk_see_through);
  piena_json_put_int (json, "hidden", self->settings->walk_hidden);
  piena_json_end (json);
}

gboolean
piena_export_write_grids (PienaExport *self, GError **error)
{
  g_autoptr (GPtrArray) kinds = g_ptr_array_new ();

  g_ptr_array_add (kinds, NULL);
  describe_grid (self);
  if (!survey_cells (self, kinds, error))
    return FALSE;

  piena_json_begin_array (self->json, "kinds", PIENA_JSON_INLINE);
  for (guint i = 0; i < kinds->len; i++)
    piena_json_put_string (self->json, NULL, kinds->pdata[i] ?: "");
  piena_json_end (self->json);
  return piena_export_put_grid (self, "MAP", "walk", "walk", get_walk, NULL, error)
         && piena_export_put_grid (self, "MAP", "kind", "kind", get_kind, kinds, error)
         && piena_export_put_grid (self, "MAP", "elevation", "elevation", get_elevation, NULL, error)
         && piena_export_put_grid (self, "MAP", "floor", "floor", get_floor, NULL, error);
}
