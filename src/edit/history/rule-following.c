#include "edit/history/rule-following.h"

#include "model/equal.h"
#include "model/rules/exceptions.h"
#include "model/rules/results.h"

/* A transaction makes one record for a chunk however often it paints there, so later changes only show in the
 * chunk itself. The reference held here makes each of them copy it. */
typedef struct
{
  gint64 key;
  guint layer; /* its id, or 0 for the elevation */
  PienaCell cell;
  PienaChunk *seen;
} Watch;

typedef struct
{
  const PienaMapChanger *changer;
  PienaRuleChanges changes;
  gboolean is_wholesale;
  GHashTable *remade; /* the layers that have come or got other rules, whose changes are none by hand */
  GHashTable *edited; /* for a rule layer, the PienaCells that were edited by hand */
  GArray *moved;      /* the ids of the results that were edited, and are still there */
} Update;

static void
watch_free (gpointer data)
{
  piena_chunk_unref (((Watch *) data)->seen);
  g_free (data);
}

static void
watch_chunk (PienaRuleFollowing *self, const PienaRecord *record)
{
  guint layer = record->target ? piena_layer_get_id (record->target) : 0;
  Watch watch = { (gint64) layer << 32 | GPOINTER_TO_UINT (piena_chunk_key (record->cell)), layer,
                  record->cell };

  self->chunks = self->chunks ?: g_hash_table_new_full (g_int64_hash, g_int64_equal, watch_free, NULL);
  if (g_hash_table_contains (self->chunks, &watch))
    return;
  watch.seen = piena_chunk_ref (record->state);
  g_hash_table_add (self->chunks, g_memdup2 (&watch, sizeof watch));
}

static gboolean
is_edited_by_hand (const Update *update, PienaLayer *layer)
{
  return piena_layer_get_rules (layer) && !update->is_wholesale
         && !g_hash_table_contains (update->remade, layer);
}

static void
note_hand_edit (Update *update, PienaLayer *layer, PienaCell cell)
{
  PienaCells *cells = g_hash_table_lookup (update->edited, layer);

  if (!cells)
    g_hash_table_insert (update->edited, layer, cells = piena_cells_new ());
  piena_cells_set (cells, cell, 1);
}

/* Without an @update, the chunks are only taken as seen. */
static void
look_at_chunks (PienaRuleFollowing *self, PienaMap *map, Update *update)
{
  GHashTableIter iter;
  gpointer key;

  if (!self->chunks)
    return;
  for (g_hash_table_iter_init (&iter, self->chunks); g_hash_table_iter_next (&iter, &key, NULL);)
    {
      Watch *watch = key;
      PienaLayer *layer = watch->layer ? piena_map_get_layer (map, watch->layer) : NULL;
      const PienaCells *cells = layer || !watch->layer ? piena_map_get_cells (map, layer) : NULL;
      g_autoptr (PienaChunk) before = watch->seen;
      const PienaChunk *after = watch->seen =
          piena_chunk_ref (cells ? piena_cells_get_chunk (cells, watch->cell) : NULL);

      if (!update || before == after)
        continue;
      piena_rule_changes_add_chunk (&update->changes, map, watch->cell, before, after);
      if (!is_edited_by_hand (update, layer))
        continue;

      const PienaArea area = piena_chunk_area (watch->cell);
      PIENA_FOR_CELLS (cell, area)
        if ((before ? before->values[piena_chunk_offset (cell)] : 0)
            != (after ? after->values[piena_chunk_offset (cell)] : 0))
          note_hand_edit (update, layer, cell);
    }
}

static void
note_object (Update *update, const PienaRecord *record)
{
  PienaMap *map = update->changer->map;
  const PienaObject *before = record->state, *after = piena_map_get_object (map, record->id);
  PienaLayer *layer = before ? piena_map_get_layer (map, before->layer) : NULL;

  if (before && after && before->order == after->order && piena_object_equal (before, after))
    return;
  piena_rule_changes_add_object (&update->changes, map, before);
  piena_rule_changes_add_object (&update->changes, map, after);
  if (piena_object_is_rule_result (before) && is_edited_by_hand (update, layer))
    note_hand_edit (update, layer, piena_rule_result_get_cell (before));
  if (piena_object_is_rule_result (after) && !update->is_wholesale)
    g_array_append_val (update->moved, after->id);
}

static void
note_layer_info (Update *update, PienaLayer *layer, const PienaLayerInfo *before)
{
  const PienaLayerInfo *after = piena_layer_get_info (layer);
  gboolean has_marks = piena_map_get_info (update->changer->map)->solid != NULL;

  update->changes.everything |= before->level != after->level || !before->rules != !after->rules
                                || before->default_blocked != after->default_blocked || has_marks
                                || before->region.enabled != after->region.enabled
                                || g_strcmp0 (before->region.kind, after->region.kind) != 0
                                || (after->region.enabled && !g_str_equal (before->name, after->name));
  if (before->rules == after->rules)
    return;
  piena_rule_changes_add_layer (&update->changes, layer);
  g_hash_table_add (update->remade, layer);
}

static gboolean
matters_to_rules (const PienaMapInfo *before, const PienaMapInfo *after)
{
  return !piena_grid_equal (&before->grid, &after->grid)
         || (before->solid && after->solid
                 ? !g_strv_equal ((const char *const *) before->solid, (const char *const *) after->solid)
                 : before->solid != after->solid);
}

static void
note_record (PienaRuleFollowing *self, Update *update, const PienaRecord *record)
{
  if (record->type == PIENA_RECORD_CHUNK)
    watch_chunk (self, record);
  else if (record->type == PIENA_RECORD_LAYER_INFO)
    note_layer_info (update, record->target, record->state);
  else if (record->type == PIENA_RECORD_MAP_INFO)
    update->changes.everything |= matters_to_rules (record->state, piena_map_get_info (update->changer->map));
  else if (record->type != PIENA_RECORD_OBJECT)
    update->changes.everything = TRUE;
  if (record->type == PIENA_RECORD_LAYER)
    g_hash_table_add (update->remade, record->target);
}

static void
keep_exceptions (gpointer layer, gpointer cells, gpointer changer)
{
  piena_layer_add_rule_exceptions (changer, layer, cells);
}

/* What is left of a prefab becomes the user's own, and so shows to the rules. */
static void
keep_hand_edits (Update *update, GArray *records)
{
  guint first = records->len;

  for (guint i = 0; i < update->moved->len; i++)
    piena_map_release_rule_result (update->changer, g_array_index (update->moved, guint, i));
  g_hash_table_foreach (update->edited, keep_exceptions, (gpointer) update->changer);
  for (guint i = first; i < records->len; i++)
    if (g_array_index (records, PienaRecord, i).type == PIENA_RECORD_OBJECT)
      piena_rule_changes_add_object (&update->changes, update->changer->map,
                                     g_array_index (records, PienaRecord, i).state);
}

void
piena_rule_following_update (PienaRuleFollowing *self, const PienaMapChanger *changer, GArray *records,
                             guint first, gboolean everything)
{
  if (!piena_map_has_rule_layers (changer->map))
    return;

  g_autoptr (GHashTable) remade = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) edited = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) piena_cells_free);
  g_autoptr (GArray) moved = g_array_new (FALSE, FALSE, sizeof (guint));
  Update update = {
    changer, { everything || self->is_wholesale }, self->is_wholesale, remade, edited, moved
  };

  self->is_wholesale = FALSE;
  for (guint i = first; i < records->len; i++)
    note_record (self, &update, &g_array_index (records, PienaRecord, i));
  for (guint i = first; i < records->len; i++)
    if (g_array_index (records, PienaRecord, i).type == PIENA_RECORD_OBJECT)
      note_object (&update, &g_array_index (records, PienaRecord, i));
  look_at_chunks (self, changer->map, &update);
  keep_hand_edits (&update, records);
  piena_map_apply_rules (changer, &update.changes);
  piena_rule_changes_clear (&update.changes);
  look_at_chunks (self, changer->map, NULL);
}

void
piena_rule_following_clear (PienaRuleFollowing *self)
{
  g_clear_pointer (&self->chunks, g_hash_table_unref);
  self->is_wholesale = FALSE;
}
