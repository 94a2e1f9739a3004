#include "export/bundle/grids.h"

#include <math.h>

gboolean
piena_bundle_put_grid (PienaBundleWriter *self, const char *owner, const char *name, const char *stem,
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
  for (int row = 0; row < self->layout.rows; row++)
    {
      if (g_cancellable_set_error_if_cancelled (piena_progress_get_cancellable (self->io->progress), error))
        return FALSE;
      g_string_truncate (line, 0);
      for (int column = 0; column < self->layout.columns; column++)
        {
          if (column > 0)
            g_string_append_c (line, ',');
          piena_append_double (line,
                               func (self, piena_grid_layout_get_cell (&self->layout, column, row), data));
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

static PienaWalkFloor
get_ground_floor (PienaBundleWriter *self, PienaCell cell)
{
  PienaWalkGrid *walk = piena_object_index_get_walk (self->baked->object_index);

  return piena_walk_grid_get (walk, piena_walk_grid_get_ground_floor (walk, cell));
}

int
piena_bundle_get_walk_value (PienaBundleWriter *self, PienaWalk walk)
{
  switch (walk)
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

static double
get_walk (PienaBundleWriter *self, PienaCell cell, gpointer data)
{
  return piena_bundle_get_walk_value (self, get_ground_floor (self, cell).walk);
}

static double
get_ground_walk (PienaBundleWriter *self, PienaCell cell, gpointer data)
{
  PienaWalkGrid *walk = self->blockers->walk;

  return piena_bundle_get_walk_value (
      self, piena_walk_grid_get (walk, piena_walk_grid_get_ground_floor (walk, cell)).walk);
}

/* @kinds are the interned names, in order. */
static double
get_kind (PienaBundleWriter *self, PienaCell cell, gpointer kinds)
{
  guint position = 0;

  g_ptr_array_find (kinds,
                    piena_walk_grid_get_kind (piena_object_index_get_walk (self->baked->object_index), cell),
                    &position);
  return position;
}

static double
get_elevation (PienaBundleWriter *self, PienaCell cell, gpointer data)
{
  return piena_map_get_level (self->baked->map, cell);
}

static double
get_floor (PienaBundleWriter *self, PienaCell cell, gpointer data)
{
  return (double) get_ground_floor (self, cell).height / PIENA_SUBLEVELS;
}

static int
compare_names (gconstpointer first, gconstpointer second)
{
  return g_strcmp0 (*(const char *const *) first, *(const char *const *) second);
}

/* The highest level above the ground floor at which one can stand, or NAN. */
static double
find_deck (PienaWalkGrid *walk, PienaCell cell)
{
  const PienaWalkFloor *floor = piena_walk_floor_nth (piena_walk_grid_get_floors (walk, cell),
                                                      piena_walk_grid_get_ground_floor (walk, cell).floor);
  double level = NAN;

  while ((floor = piena_walk_floor_above (floor)))
    if (floor->walk != PIENA_WALK_BLOCKED)
      level = (double) floor->height / PIENA_SUBLEVELS;
  return level;
}

/* Writes the decks, and adds the kinds in use to @kinds. */
static gboolean
put_decks (PienaBundleWriter *self, GPtrArray *kinds, GError **error)
{
  PienaWalkGrid *walk = piena_object_index_get_walk (self->baked->object_index);

  piena_json_begin_array (self->json, "decks", PIENA_JSON_LINES);
  for (int row = 0; row < self->layout.rows; row++)
    {
      if (!piena_progress_step (self->io->progress, (double) row / self->layout.rows, error))
        return FALSE;
      for (int column = 0; column < self->layout.columns; column++)
        {
          PienaCell cell = piena_grid_layout_get_cell (&self->layout, column, row);
          PienaWalkFloor value = get_ground_floor (self, cell);
          const char *kind = piena_walk_grid_get_kind_name (walk, value.kind);

          if (!g_ptr_array_find (kinds, kind, NULL))
            g_ptr_array_add (kinds, (gpointer) kind);
          if (!value.next || value.walk == PIENA_WALK_BLOCKED || isnan (find_deck (walk, cell)))
            continue;
          piena_json_begin_object (self->json, NULL, PIENA_JSON_INLINE);
          piena_json_put_pair (self->json, "cell", cell.pie, cell.na);
          piena_json_put_double (self->json, "level", find_deck (walk, cell));
          piena_json_end (self->json);
        }
    }
  piena_json_end (self->json);
  g_ptr_array_sort (kinds, compare_names);
  return TRUE;
}

static void
describe_grid (PienaBundleWriter *self)
{
  const PienaGrid *grid = piena_map_get_grid (self->baked->map);
  PienaJsonWriter *json = self->json;
  gboolean rows = self->layout.stagger == PIENA_STAGGER_Y_ODD || self->layout.stagger == PIENA_STAGGER_Y_EVEN;
  gboolean odd = self->layout.stagger == PIENA_STAGGER_Y_ODD || self->layout.stagger == PIENA_STAGGER_X_ODD;

  piena_json_begin_object (json, "grid", PIENA_JSON_INLINE);
  piena_json_put_pair (json, "cell", grid->cell_width, grid->cell_height);
  piena_json_put_double (json, "rise", grid->rise);
  piena_json_put_string (json, "stagger", !self->layout.stagger ? "none" : rows ? "rows" : "columns");
  piena_json_put_string (json, "shifted", !self->layout.stagger ? NULL : odd ? "odd" : "even");
  piena_json_put_pair (json, "size", self->layout.columns, self->layout.rows);
  piena_json_put_pair (json, "first", self->layout.first.column,
                       self->layout.first.row + (self->layout.bottom_first ? self->layout.rows - 1 : 0));
  piena_json_put_int (json, "row_step", self->layout.bottom_first ? -1 : 1);
  piena_json_end (json);

  piena_json_begin_object (json, "walk_values", PIENA_JSON_INLINE);
  piena_json_put_int (json, "open", self->settings->walk_open);
  piena_json_put_int (json, "blocked", self->settings->walk_blocked);
  piena_json_put_int (json, "see_through", self->settings->walk_see_through);
  piena_json_put_int (json, "hidden", self->settings->walk_hidden);
  piena_json_end (json);
}

gboolean
piena_bundle_put_walk_grids (PienaBundleWriter *self, GError **error)
{
  g_autoptr (GPtrArray) kinds = g_ptr_array_new ();

  g_ptr_array_add (kinds, NULL);
  describe_grid (self);
  if (!put_decks (self, kinds, error))
    return FALSE;

  piena_json_begin_array (self->json, "kinds", PIENA_JSON_INLINE);
  for (guint i = 0; i < kinds->len; i++)
    piena_json_put_string (self->json, NULL, kinds->pdata[i] ?: "");
  piena_json_end (self->json);
  return piena_bundle_put_grid (self, "MAP", "walk", "walk", get_walk, NULL, error)
         && piena_bundle_put_grid (self, "MAP", "ground_walk", "ground_walk", get_ground_walk, NULL, error)
         && piena_bundle_put_grid (self, "MAP", "kind", "kind", get_kind, kinds, error)
         && piena_bundle_put_grid (self, "MAP", "elevation", "elevation", get_elevation, NULL, error)
         && piena_bundle_put_grid (self, "MAP", "floor", "floor", get_floor, NULL, error);
}
