#include "merge/comparison.h"

#include "formats/native/record.h"
#include "merge/flat-map.h"
#include "merge/json-pairing.h"
#include "merge/phrases.h"
#include "merge/renumber.h"
#include "merge/shift.h"
#include "play/check/check.h"

#include <glib/gi18n-lib.h>

enum
{
  OLD,
  NEW,
};

typedef struct
{
  PienaComparison *result;
  PienaTrail trail;
  GPtrArray *changes; /* not yet made into differences */
  PienaTextSpan old_images;
} Comparer;

static void
free_difference (gpointer data)
{
  PienaDifference *difference = data;

  g_free (difference->text);
  g_free (difference->name);
  g_free (difference->from);
  g_free (difference->to);
  g_clear_pointer (&difference->change, piena_field_change_free);
  g_array_unref (difference->marks);
  g_free (difference);
}

static PienaDifference *
add_difference (PienaComparison *result, PienaDifferenceType type)
{
  PienaDifference *difference = g_new0 (PienaDifference, 1);

  difference->type = type;
  difference->marks = g_array_new (FALSE, FALSE, sizeof (PienaChangeMark));
  g_ptr_array_add (result->differences, difference);
  return difference;
}

static guint
get_id (const Comparer *self, const char *list)
{
  const GPtrArray *path = self->trail.path;

  return self->result->new_map && path->len > 1 && g_str_equal (path->pdata[0], list)
             ? (guint) g_ascii_strtoull (path->pdata[1], NULL, 10)
             : 0;
}

/* Gives @difference the change that was made last, and its words. */
static void
complete (Comparer *self, PienaDifference *difference)
{
  PienaComparison *result = self->result;

  difference->change = g_ptr_array_steal_index (self->changes, self->changes->len - 1);
  difference->object = get_id (self, "objects");
  difference->layer = get_id (self, "layers");
  piena_field_change_keep_images (difference->change, self->old_images);
  piena_marks_add_object (difference->marks, result->old_map, difference->object);
  piena_marks_add_object (difference->marks, result->new_map, difference->object);
  piena_difference_find_words (difference, result);
}

/* The cells of some rows that went from one thing to another. */
typedef struct
{
  PienaDifference *difference;
  PienaRowsText old, new;
} CellGroup;

typedef struct
{
  PienaComparison *result;
  guint layer;
  gboolean are_levels;
  GHashTable *by_cells, *by_words; /* CellGroups, by both cells and by what they are called */
  GPtrArray *groups;
} CellGrouping;

static CellGroup *
find_group (CellGrouping *self, const PienaTextSpan *cells)
{
  g_autofree char *old = piena_text_dup (cells[OLD]), *new = piena_text_dup (cells[NEW]);
  g_autofree char *key = g_strconcat (old ?: "", " ", new ?: "", NULL), *from = NULL, *to = NULL;
  CellGroup *group = g_hash_table_lookup (self->by_cells, key);

  if (group)
    return group;
  piena_name_cell_change (self->result, self->are_levels, old, new, &from, &to);

  g_autofree char *words = g_strconcat (from, "\n", to, NULL);
  group = g_hash_table_lookup (self->by_words, words);
  if (!group)
    {
      group = g_new0 (CellGroup, 1);
      group->difference = add_difference (self->result, PIENA_DIFFERENCE_CELLS);
      group->difference->from = g_steal_pointer (&from);
      group->difference->to = g_steal_pointer (&to);
      g_ptr_array_add (self->groups, group);
      g_hash_table_insert (self->by_words, g_steal_pointer (&words), group);
    }
  g_hash_table_insert (self->by_cells, g_steal_pointer (&key), group);
  return group;
}

static PienaTextSpan
add_run (PienaArea run, const PienaTextSpan *cells, gpointer data)
{
  CellGrouping *self = data;
  CellGroup *group = find_group (self, cells);
  PienaMap *map = self->result->new_map;

  piena_rows_text_add (&group->old, run, cells[OLD]);
  piena_rows_text_add (&group->new, run, cells[NEW]);
  if (map)
    piena_marks_add_run (group->difference->marks, map,
                         self->layer ? piena_map_get_layer (map, self->layer) : NULL, run);
  return PIENA_ABSENT;
}

static void
compare_rows (Comparer *self, const PienaTextSpan *values)
{
  g_autoptr (GHashTable) by_cells = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) by_words = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) groups = g_ptr_array_new_with_free_func (g_free);
  CellGrouping grouping = {
    self->result, get_id (self, "layers"), self->trail.path->len == 1, by_cells, by_words, groups
  };

  piena_rows_compare (values, 2, add_run, &grouping, NULL);
  for (guint i = 0; i < groups->len; i++)
    {
      CellGroup *group = groups->pdata[i];
      g_autofree char *old = piena_rows_text_finish (&group->old),
                      *new = piena_rows_text_finish (&group->new);

      group->difference->n_cells = group->old.count;
      piena_trail_add_change (&self->trail, piena_text_of (new), piena_text_of (old), self->changes)
          ->is_cells = TRUE;
      complete (self, group->difference);
    }
}

static void compare_values (Comparer *self, const PienaTextSpan *values, gboolean is_member,
                            const char *after);

static void
compare_pair (Comparer *self, const PienaJsonPairing *pairing, const PienaJsonPair *pair)
{
  gboolean is_list = pairing->type == PIENA_PAIRED_ITEMS;
  const char *after = piena_json_pairing_get_previous (pairing, pair, OLD);

  /* The things that use them are listed. */
  if (self->trail.path->len == 0 && g_str_equal (pair->key, PIENA_EMBEDDED_IMAGES))
    return;
  piena_trail_enter (&self->trail, pair->key,
                     is_list ? pair->values[pair->values[NEW].start ? NEW : OLD] : PIENA_ABSENT);
  compare_values (self, pair->values, !is_list, is_list ? after : NULL);
  if (is_list && pair->is_placed[NEW] && pair->values[OLD].start
      && piena_text_equal (piena_text_get (pair->values[OLD], PIENA_IN),
                           piena_text_get (pair->values[NEW], PIENA_IN)))
    {
      piena_trail_add_move (&self->trail, piena_json_pairing_get_previous (pairing, pair, NEW), after,
                            self->changes);
      complete (self, add_difference (self->result, PIENA_DIFFERENCE_CHANGED));
    }
  piena_trail_leave (&self->trail);
}

static void
compare_values (Comparer *self, const PienaTextSpan *values, gboolean is_member, const char *after)
{
  g_auto (PienaJsonPairing) pairing = { PIENA_PAIRED_WHOLE };
  gboolean has_both = values[OLD].start && values[NEW].start;

  if (piena_text_equal (values[OLD], values[NEW]))
    return;
  if (has_both || (is_member && !piena_text_get (values[values[OLD].start ? OLD : NEW], "type").start))
    piena_json_pairing_init (&pairing, values, 2, self->trail.path);
  if (pairing.type == PIENA_PAIRED_ROWS)
    return compare_rows (self, values);
  if (pairing.type == PIENA_PAIRED_WHOLE)
    {
      piena_trail_add_change (&self->trail, values[NEW], values[OLD], self->changes)->after =
          g_strdup (after);
      return complete (self, add_difference (self->result, has_both || is_member ? PIENA_DIFFERENCE_CHANGED
                                                           : values[NEW].start   ? PIENA_DIFFERENCE_ADDED
                                                                                 : PIENA_DIFFERENCE_REMOVED));
    }
  for (guint i = 0; i < pairing.orders[NEW]->len; i++)
    compare_pair (self, &pairing, pairing.orders[NEW]->pdata[i]);
  for (guint i = 0; i < pairing.orders[OLD]->len; i++)
    if (((PienaJsonPair *) pairing.orders[OLD]->pdata[i])->positions[NEW] < 0)
      compare_pair (self, &pairing, pairing.orders[OLD]->pdata[i]);
}

/* The set of the ids of the objects that nobody can walk to. NULL without a spawn to walk from. */
static GHashTable *
list_unreachable (PienaMap *map)
{
  g_autoptr (GPtrArray) problems = piena_check_map (map, NULL, NULL, NULL, NULL);
  g_autoptr (GHashTable) ids = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < problems->len; i++)
    {
      const PienaProblem *problem = problems->pdata[i];

      if (problem->type == PIENA_PROBLEM_NO_SPAWN)
        return NULL;
      if (problem->type == PIENA_PROBLEM_UNREACHABLE)
        g_hash_table_add (ids, GUINT_TO_POINTER (problem->object));
    }
  return g_steal_pointer (&ids);
}

static void
compare_reach (PienaComparison *result)
{
  g_autoptr (GHashTable) before = list_unreachable (result->old_map),
                         now = list_unreachable (result->new_map);
  g_autoptr (GPtrArray) layers = piena_map_list_layers (result->new_map);

  for (guint i = 0; before && now && i < layers->len; i++)
    for (guint j = 0; j < piena_layer_get_objects (layers->pdata[i])->len; j++)
      {
        guint id = ((const PienaObject *) piena_layer_get_objects (layers->pdata[i])->pdata[j])->id;
        gboolean is_cut_off = g_hash_table_contains (now, GUINT_TO_POINTER (id));

        if (is_cut_off == g_hash_table_contains (before, GUINT_TO_POINTER (id))
            || !piena_map_get_object (result->old_map, id))
          continue;

        PienaDifference *difference =
            add_difference (result, is_cut_off ? PIENA_DIFFERENCE_UNREACHABLE : PIENA_DIFFERENCE_REACHABLE);
        difference->object = id;
        piena_marks_add_object (difference->marks, result->new_map, id);
        piena_difference_find_words (difference, result);
      }
}

/* Walking needs the old map where its grid has it. */
static void
line_up (PienaComparison *result, PienaMap *old, PienaMap *new)
{
  piena_align_palette_keys (old, &new, 1);
  result->shift = piena_find_shift (old, new);
  result->old_map = old;
  result->new_map = g_object_ref (new);
  compare_reach (result);
  result->old_map = piena_map_copy (old);
  piena_map_shift (result->old_map, result->shift);
}

PienaComparison *
piena_compare_versions (const PienaFileVersion *old, const PienaFileVersion *new, const PienaIo *io,
                        GError **error)
{
  g_autoptr (PienaComparison) result = g_new0 (PienaComparison, 1);
  g_autoptr (GPtrArray) changes = piena_field_changes_new ();
  PienaFileVersion moved = *old;

  result->differences = g_ptr_array_new_with_free_func (free_difference);
  if (old->type != new->type)
    {
      piena_io_fail (io, error, PIENA_FORMAT_ERROR_UNSUPPORTED, 0,
                     _ ("The versions are not the same kind of file."));
      return NULL;
    }
  if (new->type == PIENA_FILE_MAP)
    {
      line_up (result, old->map, new->map);
      moved.map = result->old_map;
    }

  g_autoptr (GBytes) before = piena_version_spell (&moved, io, error);
  g_autoptr (GBytes) now = before ? piena_version_spell (new, io, error) : NULL;
  PienaTextSpan texts[] = { piena_text_of_bytes (before), piena_text_of_bytes (now) };
  char *flat[2] = { NULL };
  if (!now)
    return NULL;
  if (result->new_map && piena_flatten_maps (texts, 2, flat, NULL))
    for (guint i = 0; i < 2; i++)
      texts[i] = piena_text_of (flat[i]);

  /* What follows from the changes comes after them. */
  GPtrArray *effects = g_steal_pointer (&result->differences);
  Comparer self = { result, piena_trail_make (), changes,
                    piena_text_get (texts[OLD], PIENA_EMBEDDED_IMAGES) };
  result->differences = g_ptr_array_new_with_free_func (free_difference);
  compare_values (&self, texts, FALSE, NULL);
  g_ptr_array_extend_and_steal (result->differences, effects);
  piena_trail_clear (&self.trail);
  result->old_flat = flat[OLD];
  g_free (flat[NEW]);
  return g_steal_pointer (&result);
}

void
piena_comparison_free (PienaComparison *self)
{
  g_ptr_array_unref (self->differences);
  g_clear_object (&self->old_map);
  g_clear_object (&self->new_map);
  g_free (self->old_flat);
  g_free (self);
}
