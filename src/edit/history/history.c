#include "edit/history/history.h"

#include "edit/history/deriving.h"

#define DEFAULT_LIMIT ((gsize) 256 << 20)

typedef struct
{
  char *label;
  GArray *records; /* PienaRecord, in the order that they were made */
  gsize size;
  guint64 state; /* the map's, once this is done */
} Step;

struct _PienaHistory
{
  GObject parent_instance;
  PienaMap *map;
  GPtrArray *steps;
  guint position;
  gsize size, limit;
  guint64 first_state;
  char *merge_key; /* of the last step, while more may join it */

  Step *open;
  guint depth;            /* of nested transactions; 0 for a preview */
  GHashTable *kept;       /* the chunks that the open transaction has remembered */
  PienaCounters counters; /* as it found them, so that previews use up no ids */
  PienaDeriving deriving;
};

G_DEFINE_FINAL_TYPE (PienaHistory, piena_history, G_TYPE_OBJECT)

static guint changed_signal;

static void
step_free (gpointer data)
{
  Step *step = data;

  g_free (step->label);
  g_array_unref (step->records);
  g_free (step);
}

static void
step_undo (Step *step, PienaMap *map)
{
  for (guint i = step->records->len; i-- > 0;)
    piena_record_swap (&g_array_index (step->records, PienaRecord, i), map);
}

static void
step_redo (Step *step, PienaMap *map)
{
  for (guint i = 0; i < step->records->len; i++)
    piena_record_swap (&g_array_index (step->records, PienaRecord, i), map);
}

static void
piena_history_finalize (GObject *object)
{
  PienaHistory *self = PIENA_HISTORY (object);

  g_clear_pointer (&self->open, step_free);
  g_ptr_array_unref (self->steps);
  piena_deriving_clear (&self->deriving);
  g_hash_table_unref (self->kept);
  g_free (self->merge_key);
  g_object_unref (self->map);
  G_OBJECT_CLASS (piena_history_parent_class)->finalize (object);
}

static void
piena_history_class_init (PienaHistoryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_history_finalize;
  changed_signal =
      g_signal_new ("changed", PIENA_TYPE_HISTORY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static guint
hash_kept (gconstpointer key)
{
  return (guint) (*(const guint64 *) key * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15) >> 32);
}

static void
piena_history_init (PienaHistory *self)
{
  self->steps = g_ptr_array_new_with_free_func (step_free);
  self->kept = g_hash_table_new_full (hash_kept, g_int64_equal, g_free, NULL);
  self->limit = DEFAULT_LIMIT;
}

PienaHistory *
piena_history_new (PienaMap *map)
{
  PienaHistory *self = g_object_new (PIENA_TYPE_HISTORY, NULL);

  self->map = g_object_ref (map);
  return self;
}

PienaMap *
piena_history_get_map (PienaHistory *self)
{
  return self->map;
}

static void
open_step (PienaHistory *self, const char *label)
{
  self->open = g_new0 (Step, 1);
  self->open->label = g_strdup (label);
  self->open->records = g_array_new (FALSE, FALSE, sizeof (PienaRecord));
  g_array_set_clear_func (self->open->records, piena_record_clear);
  self->counters = *piena_map_get_counters (self->map);
  piena_deriving_restart (&self->deriving);
}

void
piena_history_rewind (PienaHistory *self)
{
  if (!self->open)
    return;
  step_undo (self->open, self->map);
  g_array_set_size (self->open->records, 0);
  piena_deriving_restart (&self->deriving);
  g_hash_table_remove_all (self->kept);
  *piena_map_get_counters (self->map) = self->counters;
}

static void
drop_open_step (PienaHistory *self)
{
  piena_history_rewind (self);
  g_clear_pointer (&self->open, step_free);
  self->depth = 0;
}

void
piena_history_rollback (PienaHistory *self)
{
  drop_open_step (self);
  piena_map_flush (self->map);
}

gboolean
piena_history_is_busy (PienaHistory *self)
{
  return self->depth > 0;
}

gboolean
piena_history_is_previewing (PienaHistory *self)
{
  return self->open && self->depth == 0;
}

void
piena_history_end_preview (PienaHistory *self)
{
  if (piena_history_is_previewing (self))
    drop_open_step (self);
}

gboolean
piena_history_begin_preview (PienaHistory *self)
{
  if (piena_history_is_busy (self))
    return FALSE;
  piena_history_end_preview (self);
  open_step (self, NULL);
  return TRUE;
}

void
piena_history_begin (PienaHistory *self, const char *label)
{
  piena_history_end_preview (self);
  if (self->depth++ == 0)
    open_step (self, label);
}

void
piena_history_apply (PienaHistory *self, PienaRecord record)
{
  g_return_if_fail (self->open);

  piena_record_swap (&record, self->map);
  g_array_append_val (self->open->records, record);
}

void
piena_history_keep_chunk (PienaHistory *self, PienaLayer *layer, PienaCell cell)
{
  g_return_if_fail (self->open);

  guint64 key =
      (guint64) (layer ? piena_layer_get_id (layer) : 0) << 32 | GPOINTER_TO_UINT (piena_chunk_key (cell));
  if (g_hash_table_contains (self->kept, &key))
    return;
  g_hash_table_add (self->kept, g_memdup2 (&key, sizeof key));

  PienaRecord record = {
    .type = PIENA_RECORD_CHUNK,
    .target = layer ? g_object_ref (layer) : NULL,
    .state = piena_chunk_ref (piena_cells_get_chunk (piena_map_get_cells (self->map, layer), cell)),
    .cell = cell,
  };
  g_array_append_val (self->open->records, record);
}

static void
forget_steps (PienaHistory *self, guint first, guint count)
{
  for (guint i = first; i < first + count; i++)
    self->size -= ((Step *) self->steps->pdata[i])->size;
  g_ptr_array_remove_range (self->steps, first, count);
}

static void
keep_to_limit (PienaHistory *self)
{
  while (self->size > self->limit && self->position > 1)
    {
      self->first_state = ((Step *) self->steps->pdata[0])->state;
      forget_steps (self, 0, 1);
      self->position--;
    }
}

static void
add_step (PienaHistory *self, Step *step, gboolean merge)
{
  for (guint i = 0; i < step->records->len; i++)
    step->size += piena_record_get_size (&g_array_index (step->records, PienaRecord, i));
  step->state = piena_history_new_serial ();
  forget_steps (self, self->position, self->steps->len - self->position);
  self->size += step->size;

  if (merge)
    {
      Step *last = self->steps->pdata[self->position - 1];

      g_array_append_vals (last->records, step->records->data, step->records->len);
      g_array_set_clear_func (step->records, NULL);
      last->size += step->size;
      last->state = step->state;
      step_free (step);
    }
  else
    {
      g_ptr_array_add (self->steps, step);
      self->position++;
    }
  keep_to_limit (self);
}

void
piena_history_announce (PienaHistory *self)
{
  piena_map_flush (self->map);
  g_signal_emit (self, changed_signal, 0);
}

void
piena_history_derive (PienaHistory *self)
{
  if (self->open)
    piena_deriving_update (&self->deriving, self->map, self->open->records);
}

void
piena_history_mark_wholesale (PienaHistory *self)
{
  self->deriving.rules.is_wholesale = TRUE;
}

void
piena_history_follow (PienaHistory *self)
{
  self->deriving.is_stale = piena_history_is_busy (self);
  if (self->deriving.is_stale)
    return;
  piena_history_end_preview (self);
  piena_deriving_follow (&self->deriving, self->map);
  piena_history_announce (self);
}

void
piena_history_commit_merging (PienaHistory *self, const char *key)
{
  g_return_if_fail (self->depth > 0);

  if (--self->depth > 0)
    return;
  if (self->open->records->len == 0)
    {
      piena_history_rollback (self);
      return;
    }

  piena_history_derive (self);
  piena_deriving_join (&self->deriving, self->open->records);
  add_step (self, g_steal_pointer (&self->open), key && g_strcmp0 (key, self->merge_key) == 0);
  g_hash_table_remove_all (self->kept);
  g_free (self->merge_key);
  self->merge_key = g_strdup (key);
  piena_history_announce (self);
}

void
piena_history_commit (PienaHistory *self)
{
  piena_history_commit_merging (self, NULL);
}

void
piena_history_seal (PienaHistory *self)
{
  g_clear_pointer (&self->merge_key, g_free);
}

static void
move_to (PienaHistory *self, guint position)
{
  gboolean follows = piena_deriving_take_back (&self->deriving, self->map);

  while (self->position > position)
    step_undo (self->steps->pdata[--self->position], self->map);
  while (self->position < position)
    step_redo (self->steps->pdata[self->position++], self->map);
  if (follows)
    piena_deriving_follow (&self->deriving, self->map);
}

void
piena_history_go_to (PienaHistory *self, guint position)
{
  if (piena_history_is_busy (self) || position > self->steps->len || position == self->position)
    return;

  piena_history_end_preview (self);
  piena_history_seal (self);
  move_to (self, position);
  piena_history_announce (self);
}

void
piena_history_undo (PienaHistory *self)
{
  if (self->position > 0)
    piena_history_go_to (self, self->position - 1);
}

void
piena_history_redo (PienaHistory *self)
{
  piena_history_go_to (self, self->position + 1);
}

guint
piena_history_count (PienaHistory *self)
{
  return self->steps->len;
}

guint
piena_history_get_position (PienaHistory *self)
{
  return self->position;
}

const char *
piena_history_get_label (PienaHistory *self, guint step)
{
  return step < self->steps->len ? ((Step *) self->steps->pdata[step])->label : NULL;
}

guint64
piena_history_get_state (PienaHistory *self)
{
  return piena_history_get_state_at (self, self->position);
}

guint64
piena_history_get_state_at (PienaHistory *self, guint position)
{
  if (position > self->steps->len)
    return 0;
  return position ? ((Step *) self->steps->pdata[position - 1])->state : self->first_state;
}

int
piena_history_find_state (PienaHistory *self, guint64 state)
{
  int position = (int) self->steps->len;

  while (position >= 0 && piena_history_get_state_at (self, position) != state)
    position--;
  return position;
}

guint64
piena_history_new_serial (void)
{
  static _Atomic guint64 last;

  return ++last;
}

const GArray *
piena_history_get_last_records (PienaHistory *self)
{
  return self->position ? ((Step *) self->steps->pdata[self->position - 1])->records : NULL;
}

GPtrArray *
piena_history_list_records (PienaHistory *self, gboolean undone)
{
  GPtrArray *records = g_ptr_array_new ();
  guint n_steps = undone ? self->steps->len - self->position : self->position;

  for (guint i = 0; i < n_steps; i++)
    {
      const Step *step = self->steps->pdata[undone ? self->position + i : self->position - 1 - i];

      for (guint j = 0; j < step->records->len; j++)
        g_ptr_array_add (
            records, &g_array_index (step->records, PienaRecord, undone ? j : step->records->len - 1 - j));
    }
  return records;
}

PienaMap *
piena_history_snapshot (PienaHistory *self)
{
  piena_history_seal (self);
  return piena_history_copy_map (self);
}

PienaMap *
piena_history_copy_map (PienaHistory *self)
{
  if (!self->open)
    return piena_map_copy (self->map);

  step_undo (self->open, self->map);
  PienaMap *copy = piena_map_copy (self->map);
  step_redo (self->open, self->map);
  piena_map_flush (self->map);
  return copy;
}

PienaMap *
piena_history_copy_map_at (PienaHistory *self, guint position)
{
  g_return_val_if_fail (!self->open && position <= self->steps->len, NULL);

  guint present = self->position;
  move_to (self, position);
  PienaMap *copy = piena_map_copy (self->map);
  move_to (self, present);
  piena_map_flush (self->map);
  return copy;
}

void
piena_history_truncate (PienaHistory *self, guint count)
{
  g_return_if_fail (count >= self->position);

  if (count >= self->steps->len)
    return;
  forget_steps (self, count, self->steps->len - count);
  g_signal_emit (self, changed_signal, 0);
}

void
piena_history_forget (PienaHistory *self)
{
  self->first_state = piena_history_get_state (self);
  self->position = 0;
  forget_steps (self, 0, self->steps->len);
  piena_history_seal (self);
  piena_history_announce (self);
}

void
piena_history_set_limit (PienaHistory *self, gsize bytes)
{
  self->limit = bytes;
  keep_to_limit (self);
}
