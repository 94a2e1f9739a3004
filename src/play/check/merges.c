#include "play/check/merges.h"

#include "model/field-conflicts.h"
#include "model/references.h"

#include <glib/gi18n-lib.h>

static int
compare_rows (const PienaConflict *a, const PienaConflict *b)
{
  return a->layer != b->layer ? (a->layer > b->layer) - (a->layer < b->layer) : a->cell.na - b->cell.na;
}

static int
compare_conflicts (gconstpointer first, gconstpointer second)
{
  const PienaConflict *a = first, *b = second;

  return compare_rows (a, b) ?: a->cell.pie - b->cell.pie;
}

static void
report_row (PienaMap *map, const PienaConflict *row, guint count, GPtrArray *problems)
{
  char *message =
      row->layer
          ? g_strdup_printf (ngettext ("Two versions of a row of the layer “%s” disagree about %u cell.",
                                       "Two versions of a row of the layer “%s” disagree about %u cells.",
                                       count),
                             piena_layer_get_info (piena_map_get_layer (map, row->layer))->name, count)
          : g_strdup_printf (ngettext ("Two versions of a row of the elevation disagree about %u cell.",
                                       "Two versions of a row of the elevation disagree about %u cells.",
                                       count),
                             count);
  PienaProblem *problem = piena_problems_add (problems, PIENA_PROBLEM_ROW_CONFLICT, TRUE, NULL, message);

  problem->has_cell = TRUE;
  problem->cell = row->cell;
  problem->layer = row->layer;
  problem->conflicts = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (PienaConflict)), row, count);
}

static void
check_rows (PienaMap *map, GPtrArray *problems)
{
  g_autoptr (GArray) open = piena_map_list_conflicts (map);

  g_array_sort (open, compare_conflicts);
  for (guint start = 0, end = 0; start < open->len; start = end)
    {
      const PienaConflict *row = &g_array_index (open, PienaConflict, start);

      while (end < open->len && compare_rows (row, &g_array_index (open, PienaConflict, end)) == 0)
        end++;
      report_row (map, row, end - start, problems);
    }
}

static void
check_fields (PienaMap *map, GPtrArray *problems)
{
  g_autoptr (GArray) open = piena_map_list_field_conflicts (map);

  for (guint i = 0; i < open->len; i++)
    {
      const PienaFieldConflict *conflict = &g_array_index (open, PienaFieldConflict, i);
      PienaProblem *problem = piena_problems_add (problems, PIENA_PROBLEM_FIELD_CONFLICT, TRUE,
                                                  piena_map_get_object (map, conflict->object),
                                                  piena_field_conflict_describe (conflict, map));

      problem->has_cell = conflict->has_cell;
      problem->cell = conflict->cell;
      problem->layer = conflict->layer;
      problem->fields = piena_field_conflicts_new ();
      piena_field_conflicts_add (problem->fields, conflict);
    }
}

typedef struct
{
  PienaMap *map;
  GPtrArray *problems;
  GHashTable *repeated; /* a PienaTile to the GArray of PienaTiles that had its id */
} ElementCheck;

static void
add_candidate (ElementCheck *check, PienaTile repeated, PienaTile candidate)
{
  GArray *candidates = g_hash_table_lookup (check->repeated, GUINT_TO_POINTER (repeated));

  if (!candidates)
    {
      candidates = g_array_new (FALSE, FALSE, sizeof (PienaTile));
      g_hash_table_insert (check->repeated, GUINT_TO_POINTER (repeated), candidates);
      if (piena_map_get_element (check->map, repeated))
        g_array_append_val (candidates, repeated);
    }
  g_array_append_val (candidates, candidate);
}

static PienaReferenceAction
check_element_use (PienaReference *reference, gpointer data)
{
  ElementCheck *check = data;
  gpointer key = GUINT_TO_POINTER (reference->tile);
  GArray *candidates = g_hash_table_lookup (check->repeated, key);

  if (!candidates)
    return PIENA_REFERENCE_KEEP;

  g_autoptr (GString) labels = g_string_new (NULL);
  for (guint i = 0; i < candidates->len; i++)
    {
      g_autofree char *label = piena_element_dup_label (
          piena_map_get_element (check->map, g_array_index (candidates, PienaTile, i)));

      g_string_append (labels, i ? ", " : "");
      g_string_append_printf (labels, _ ("“%s”"), label);
    }

  PienaProblem *problem = piena_problems_add (
      check->problems, PIENA_PROBLEM_REPEATED_ELEMENT_ID, TRUE, reference->holder.object,
      g_strdup_printf (_ ("The map uses the element %s%u, but several elements had that id: %s."),
                       piena_palette_get_key (piena_map_get_palette (check->map, reference->tile)),
                       piena_tile_id (reference->tile), labels->str));
  problem->has_cell = reference->holder.layer != NULL;
  problem->cell = reference->cell;
  problem->target_id = reference->tile;
  problem->candidates = g_array_ref (candidates);
  g_hash_table_remove (check->repeated, key);
  return PIENA_REFERENCE_KEEP;
}

static void
check_element_ids (PienaMap *map, GPtrArray *problems)
{
  g_autoptr (GHashTable) repeated = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  ElementCheck check = { map, problems, repeated };

  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    {
      PienaPalette *palette = piena_map_get_nth_palette (map, i);
      guint slot = piena_palette_get_slot (palette);

      for (guint j = 0; j < piena_palette_count (palette); j++)
        {
          const PienaElement *element = piena_palette_get_nth (palette, j);

          if (element->former_id != PIENA_NO_ELEMENT)
            add_candidate (&check, piena_tile_make (slot, element->former_id),
                           piena_tile_make (slot, element->id));
        }
    }
  if (g_hash_table_size (repeated) > 0)
    piena_map_visit_references (map, PIENA_REFERENCE_ELEMENT, check_element_use, &check);
}

typedef struct
{
  GPtrArray *problems;
  PienaPalette *holder, *renamed; /* the one that kept the key, and one that had it too */
  gboolean reported;
} KeyCheck;

static PienaReferenceAction
check_key_use (PienaReference *reference, gpointer data)
{
  KeyCheck *check = data;

  if (check->reported || reference->holder.palette
      || piena_tile_slot (reference->tile) != piena_palette_get_slot (check->holder)
      || !piena_palette_lookup (check->renamed, piena_tile_id (reference->tile)))
    return PIENA_REFERENCE_KEEP;

  g_autofree char *holder = piena_palette_dup_label (check->holder),
                  *renamed = piena_palette_dup_label (check->renamed);
  PienaProblem *problem = piena_problems_add (
      check->problems, PIENA_PROBLEM_REPEATED_PALETTE_KEY, TRUE, reference->holder.object,
      g_strdup_printf (_ ("The map uses the palette key “%s”, but both “%s” and “%s” had that key."),
                       piena_palette_get_key (check->holder), holder, renamed));
  problem->has_cell = TRUE;
  problem->cell = reference->cell;
  problem->target_id = reference->tile;
  problem->target_name = g_strdup (piena_palette_get_key (check->renamed));
  check->reported = TRUE;
  return PIENA_REFERENCE_KEEP;
}

static void
check_palette_keys (PienaMap *map, GPtrArray *problems)
{
  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    {
      PienaPalette *palette = piena_map_get_nth_palette (map, i);
      KeyCheck check = { problems, piena_map_find_key_holder (map, palette), palette, FALSE };

      if (check.holder)
        piena_map_visit_references (map, PIENA_REFERENCE_ELEMENT, check_key_use, &check);
    }
}

void
piena_check_merges (PienaMap *map, GPtrArray *problems)
{
  check_rows (map, problems);
  check_fields (map, problems);
  check_element_ids (map, problems);
  check_palette_keys (map, problems);
}
