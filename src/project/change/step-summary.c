#include "project/change/step-summary.h"

#include <glib/gi18n-lib.h>

#define SHOWN_NAMES 5

/* The first record of a chunk holds what it was before the step; @seen has those that were met. */
static guint
count_changed_cells (PienaMap *map, const PienaRecord *record, GHashTable *seen)
{
  const PienaChunk *before = record->state;
  const PienaChunk *after = piena_cells_get_chunk (piena_map_get_cells (map, record->target), record->cell);
  guint count = 0;

  if (!g_hash_table_add (seen, g_strdup_printf ("%p %p", record->target, piena_chunk_key (record->cell))))
    return 0;
  for (int i = 0; i < PIENA_CHUNK_CELLS; i++)
    count += (before ? before->values[i] : 0) != (after ? after->values[i] : 0);
  return count;
}

static char *
dup_name (PienaMap *map, const PienaRecord *record)
{
  switch (record->type)
    {
    case PIENA_RECORD_OBJECT:
      {
        const PienaObject *object = piena_map_get_object (map, record->id) ?: record->state;

        return object ? piena_object_dup_label (object, piena_map_get_element (map, object->tile)) : NULL;
      }
    case PIENA_RECORD_ELEMENT:
      {
        const PienaElement *element = piena_palette_lookup (record->target, record->id) ?: record->state;

        return element ? piena_element_dup_label (element) : NULL;
      }
    case PIENA_RECORD_LAYER:
    case PIENA_RECORD_LAYER_INFO:
      return g_strdup (piena_layer_get_info (record->target)->name);
    case PIENA_RECORD_PALETTE:
    case PIENA_RECORD_PALETTE_INFO:
      return piena_palette_dup_label (record->target);
    default:
      return g_strdup (_ ("Map Properties"));
    }
}

static gboolean
is_in_shared_palette (const PienaRecord *record)
{
  return (record->type == PIENA_RECORD_ELEMENT || record->type == PIENA_RECORD_PALETTE_INFO)
         && piena_palette_get_info (record->target)->source;
}

char *
piena_history_dup_step_summary (PienaHistory *history, gboolean with_shared)
{
  const GArray *records = piena_history_get_last_records (history);
  PienaMap *map = piena_history_get_map (history);
  g_autoptr (GPtrArray) parts = g_ptr_array_new_null_terminated (SHOWN_NAMES, g_free, TRUE);
  g_autoptr (GHashTable) objects = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) chunks = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint n_cells = 0, n_more = 0;

  for (guint i = 0; records && i < records->len; i++)
    {
      const PienaRecord *record = &g_array_index (records, PienaRecord, i);
      char *name;

      if ((!with_shared && is_in_shared_palette (record))
          || (record->type == PIENA_RECORD_OBJECT
              && !g_hash_table_add (objects, GUINT_TO_POINTER (record->id))))
        continue;
      if (record->type == PIENA_RECORD_CHUNK)
        n_cells += count_changed_cells (map, record, chunks);
      else if (parts->len == SHOWN_NAMES)
        n_more++;
      else if ((name = dup_name (map, record)))
        g_ptr_array_add (parts, name);
    }
  if (n_cells)
    g_ptr_array_insert (
        parts, 0, g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u cell", "%u cells", n_cells), n_cells));
  if (n_more)
    /* Translators: ends a list of names. */
    g_ptr_array_add (parts,
                     g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u more", "%u more", n_more), n_more));

  /* Translators: stands between the names in a list. */
  return parts->len ? g_strjoinv (C_ ("list separator", ", "), (char **) parts->pdata) : NULL;
}
