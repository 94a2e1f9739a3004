#include "project/change/undo-stack.h"

#include "project/change/plan-private.h"
#include "project/change/project-step-private.h"

#define LIMIT ((gsize) 256 << 20) /* bytes of files' contents; the newest step is always kept */

struct _PienaUndoStack
{
  GObject parent_instance;
  PienaProject *project; /* which owns it */
  GPtrArray *steps;      /* PienaProjectStep */
  guint position;        /* how many are done */
  char *merge_key;       /* of the last step, while more may join it */
};

G_DEFINE_FINAL_TYPE (PienaUndoStack, piena_undo_stack, G_TYPE_OBJECT)

static guint changed_signal;

static void
piena_undo_stack_finalize (GObject *object)
{
  g_ptr_array_unref (PIENA_UNDO_STACK (object)->steps);
  g_free (PIENA_UNDO_STACK (object)->merge_key);
  G_OBJECT_CLASS (piena_undo_stack_parent_class)->finalize (object);
}

static void
piena_undo_stack_class_init (PienaUndoStackClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_undo_stack_finalize;
  changed_signal =
      g_signal_new ("changed", PIENA_TYPE_UNDO_STACK, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
piena_undo_stack_init (PienaUndoStack *self)
{
  self->steps = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_project_step_free);
}

PienaUndoStack *
piena_project_get_undo_stack (PienaProject *project)
{
  GQuark key = g_type_qname (PIENA_TYPE_UNDO_STACK);
  PienaUndoStack *self = g_object_get_qdata (G_OBJECT (project), key);

  if (self)
    return self;
  self = g_object_new (PIENA_TYPE_UNDO_STACK, NULL);
  self->project = project;
  g_object_set_qdata_full (G_OBJECT (project), key, self, g_object_unref);
  return self;
}

static PienaProjectStep *
get_step (PienaUndoStack *self, guint position)
{
  return position < self->steps->len ? self->steps->pdata[position] : NULL;
}

static void
announce (PienaUndoStack *self)
{
  piena_project_refresh (self->project);
  g_signal_emit (self, changed_signal, 0);
}

static gboolean
is_newer_than_all_maps (PienaUndoStack *self, const PienaProjectStep *step)
{
  g_autoptr (GPtrArray) documents = piena_project_list_documents (self->project);

  for (guint i = 0; i < documents->len; i++)
    if (piena_history_get_state (piena_document_get_history (documents->pdata[i])) > step->serial)
      return FALSE;
  return TRUE;
}

/* Only steps that rewrite the project's file alone have a key. */
static gboolean
join_last (PienaUndoStack *self, const PienaProjectStep *step, const char *key)
{
  PienaProjectStep *last =
      key && g_strcmp0 (key, self->merge_key) == 0 ? get_step (self, self->position - 1) : NULL;
  PienaRewrite *earlier = last ? last->rewrites->pdata[0] : NULL,
               *later = step->rewrites->len ? step->rewrites->pdata[0] : NULL;

  if (!earlier || !later || !g_bytes_equal (earlier->after, later->before)
      || !is_newer_than_all_maps (self, last))
    return FALSE;
  PIENA_SWAP (earlier->after, later->after);
  return TRUE;
}

static void
keep_to_limit (PienaUndoStack *self)
{
  guint first = self->steps->len - 1;
  gsize size = piena_project_step_get_size (get_step (self, first));

  while (first > 0 && (size += piena_project_step_get_size (get_step (self, first - 1))) <= LIMIT)
    first--;
  g_ptr_array_remove_range (self->steps, 0, first);
  self->position = self->steps->len;
}

gboolean
piena_undo_stack_apply (PienaUndoStack *self, PienaChangePlan *plan, GError **error)
{
  const char *key =
      piena_project_change_is_quick (plan->change) && !plan->change->adopted ? plan->change->merge_key : NULL;

  if (plan->files->len == 0)
    return TRUE;

  PienaProjectStep *step = piena_project_step_apply (plan, error);
  if (!step)
    return FALSE;
  while (self->steps->len > self->position)
    {
      PienaProjectStep *undone = g_ptr_array_steal_index (self->steps, self->steps->len - 1);

      piena_project_step_withdraw (undone);
      piena_project_step_free (undone);
    }
  if (join_last (self, step, key))
    piena_project_step_free (step);
  else
    g_ptr_array_add (self->steps, step);
  g_free (self->merge_key);
  self->merge_key = g_strdup (key);
  keep_to_limit (self);
  announce (self);
  return TRUE;
}

gboolean
piena_undo_stack_owns_state (PienaUndoStack *self, guint64 state)
{
  for (guint i = 0; i < self->steps->len; i++)
    if (piena_project_step_owns_state (get_step (self, i), state))
      return TRUE;
  return FALSE;
}

/* A new edit of the map ends what could be redone, as it does in the map's own history. */
PienaProjectStep *
piena_undo_stack_peek (PienaUndoStack *self, PienaHistory *history, gboolean redo)
{
  PienaProjectStep *step = get_step (self, redo ? self->position : self->position - 1);

  if (!step || !history)
    return step;

  guint position = piena_history_get_position (history);
  guint64 present = piena_history_get_state (history),
          next = piena_history_get_state_at (history, position + 1);
  if (!redo)
    return position == 0 || present < step->serial || piena_undo_stack_owns_state (self, present) ? step
                                                                                                  : NULL;
  if (next && piena_undo_stack_owns_state (self, next))
    return step;
  return present < step->undone_serial && (!next || next > step->serial) ? step : NULL;
}

gboolean
piena_undo_stack_reverse (PienaUndoStack *self, PienaReversal *reversal, GError **error)
{
  gboolean redo = piena_reversal_get_step (reversal) == get_step (self, self->position);

  g_return_val_if_fail (redo || piena_reversal_get_step (reversal) == get_step (self, self->position - 1),
                        FALSE);

  if (!piena_reversal_commit (reversal, error))
    return FALSE;
  self->position += redo ? 1 : -1;
  g_clear_pointer (&self->merge_key, g_free);
  announce (self);
  return TRUE;
}

void
piena_undo_stack_forget (PienaUndoStack *self, PienaProjectStep *step)
{
  guint position;

  if (!g_ptr_array_find (self->steps, step, &position))
    return;
  self->position -= position < self->position;
  g_ptr_array_remove_index (self->steps, position);
  g_clear_pointer (&self->merge_key, g_free);
  g_signal_emit (self, changed_signal, 0);
}
