#include "merge/sites.h"

#include "edit/cells/conflicts.h"
#include "merge/marks.h"
#include "merge/phrases.h"
#include "merge/settle.h"
#include "model/field-conflicts.h"
#include "model/words.h"

#include <glib/gi18n-lib.h>

#define MAX_VALUES 3 /* named for one side */

static PienaConflictSite *
site_new (void)
{
  PienaConflictSite site = { g_array_new (FALSE, FALSE, sizeof (PienaConflict)), piena_field_conflicts_new (),
                             g_array_new (FALSE, FALSE, sizeof (PienaChangeMark)) };

  return g_memdup2 (&site, sizeof site);
}

void
piena_conflict_site_free (PienaConflictSite *site)
{
  g_array_unref (site->cells);
  g_array_unref (site->fields);
  g_array_unref (site->marks);
  g_free (site);
}

static int
compare_conflicts (gconstpointer first, gconstpointer second)
{
  const PienaConflict *a = first, *b = second;

  return (a->layer > b->layer) - (a->layer < b->layer) ?: a->cell.na - b->cell.na ?: a->cell.pie - b->cell.pie;
}

/* @waiting has, for each cell that is in no site yet, one more than its position in @open. */
static PienaConflictSite *
gather_site (PienaMap *map, const GArray *open, PienaCells *waiting, const PienaConflict *first)
{
  PienaConflictSite *site = site_new ();
  PienaLayer *layer = first->layer ? piena_map_get_layer (map, first->layer) : NULL;

  g_array_append_vals (site->cells, first, 1);
  piena_cells_set (waiting, first->cell, 0);
  for (guint i = 0; i < site->cells->len; i++)
    {
      PienaCell middle = g_array_index (site->cells, PienaConflict, i).cell;
      PienaArea around = PIENA_AREA (middle.pie - 1, middle.na - 1, 3, 3);

      PIENA_FOR_CELLS (cell, around)
        if (piena_cells_get (waiting, cell))
          {
            g_array_append_val (site->cells,
                                g_array_index (open, PienaConflict, piena_cells_get (waiting, cell) - 1));
            piena_cells_set (waiting, cell, 0);
          }
    }
  g_array_sort (site->cells, compare_conflicts);
  for (guint i = 0; i < site->cells->len; i++)
    {
      PienaCell cell = g_array_index (site->cells, PienaConflict, i).cell;

      piena_marks_add_run (site->marks, map, layer, PIENA_AREA (cell.pie, cell.na, 1, 1));
    }
  return site;
}

static void
add_cell_sites (PienaMap *map, GPtrArray *sites)
{
  g_autoptr (GArray) open = piena_map_list_conflicts (map);
  const PienaConflict *all = (const PienaConflict *) open->data;

  g_array_sort (open, compare_conflicts);
  for (guint start = 0, end = 0; start < open->len; start = end)
    {
      g_autoptr (PienaCells) waiting = piena_cells_new ();

      for (; end < open->len && all[end].layer == all[start].layer; end++)
        piena_cells_set (waiting, all[end].cell, end + 1);
      for (guint i = start; i < end; i++)
        if (piena_cells_get (waiting, all[i].cell))
          g_ptr_array_add (sites, gather_site (map, open, waiting, &all[i]));
    }
}

GPtrArray *
piena_map_list_conflict_sites (PienaMap *map)
{
  GPtrArray *sites = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_conflict_site_free);
  g_autoptr (GArray) fields = piena_map_list_field_conflicts (map);

  add_cell_sites (map, sites);
  for (guint i = 0; i < fields->len; i++)
    {
      const PienaFieldConflict *conflict = &g_array_index (fields, PienaFieldConflict, i);
      PienaConflictSite *site = site_new ();

      piena_field_conflicts_add (site->fields, conflict);
      piena_marks_add_object (site->marks, map, conflict->object);
      if (site->marks->len == 0 && conflict->has_cell)
        piena_marks_add_run (site->marks, map, NULL,
                             PIENA_AREA (conflict->cell.pie, conflict->cell.na, 1, 1));
      g_ptr_array_add (sites, site);
    }
  return sites;
}

static gboolean
is_chosen (const PienaFieldConflict *conflict, const PienaCells *region, const GArray *ids)
{
  for (guint i = 0; ids && i < ids->len; i++)
    if (g_array_index (ids, guint, i) == conflict->object)
      return TRUE;
  return region && conflict->has_cell && piena_cells_get (region, conflict->cell);
}

PienaConflictSite *
piena_conflict_sites_join (const GPtrArray *sites, const PienaCells *region, const GArray *ids)
{
  PienaConflictSite *joined = site_new ();
  gboolean takes_all = !region && !ids;

  for (guint i = 0; i < sites->len; i++)
    {
      const PienaConflictSite *site = sites->pdata[i];

      for (guint j = 0; j < site->cells->len; j++)
        if (takes_all
            || (region && piena_cells_get (region, g_array_index (site->cells, PienaConflict, j).cell)))
          g_array_append_val (joined->cells, g_array_index (site->cells, PienaConflict, j));
      for (guint j = 0; j < site->fields->len; j++)
        if (takes_all || is_chosen (&g_array_index (site->fields, PienaFieldConflict, j), region, ids))
          piena_field_conflicts_add (joined->fields, &g_array_index (site->fields, PienaFieldConflict, j));
    }
  return joined;
}

gboolean
piena_edit_settle_site (PienaHistory *history, const PienaConflictSite *site, gboolean takes_theirs,
                        GFile *file, GError **error)
{
  piena_edit_settle_conflicts (history, site->cells, takes_theirs);
  return piena_edit_settle_fields (history, site->fields, takes_theirs, file, error);
}

char *
piena_conflict_site_describe (const PienaConflictSite *site, PienaMap *map)
{
  if (site->fields->len > 0)
    return piena_field_conflict_describe (&g_array_index (site->fields, PienaFieldConflict, 0), map);

  guint layer = g_array_index (site->cells, PienaConflict, 0).layer, count = site->cells->len;
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "Both sides of a merge changed %u cell of “%s”.",
                   "Both sides of a merge changed %u cells of “%s”.", count),
      count, layer ? piena_layer_get_info (piena_map_get_layer (map, layer))->name : _ ("Elevation"));
}

static char *
dup_cell_label (PienaMap *map, guint layer_id, guint32 value)
{
  PienaLayer *layer = piena_map_get_layer (map, layer_id);

  if (!layer_id)
    return g_strdup_printf (_ ("level %d"), (gint32) value);
  if (!value || !layer)
    return g_strdup (C_ ("cell", "empty"));
  if (piena_layer_get_layer_type (layer) == PIENA_LAYER_WALK)
    return g_strdup (piena_walk_label (value));
  return piena_map_get_element (map, value) ? piena_element_dup_label (piena_map_get_element (map, value))
                                            : g_strdup (_ ("missing art"));
}

char *
piena_conflict_site_describe_side (const PienaConflictSite *site, gboolean is_theirs, PienaMap *map)
{
  if (site->fields && site->fields->len > 0)
    {
      g_autoptr (PienaFieldChange) change =
          piena_field_change_new_from_record (g_array_index (site->fields, PienaFieldConflict, 0).record);

      return piena_field_change_describe_value (change, is_theirs, map);
    }

  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GString *values = g_string_new (NULL);
  for (guint i = 0; i < site->cells->len && g_hash_table_size (seen) <= MAX_VALUES; i++)
    {
      const PienaConflict *conflict = &g_array_index (site->cells, PienaConflict, i);
      guint32 value = is_theirs ? conflict->other : conflict->shown;

      if (!g_hash_table_add (seen, GUINT_TO_POINTER (value)))
        continue;

      g_autofree char *label = dup_cell_label (map, conflict->layer, value);
      g_string_append_printf (values, "%s%s", i ? ", " : "",
                              g_hash_table_size (seen) > MAX_VALUES ? "…" : label);
    }
  return g_string_free (values, FALSE);
}
