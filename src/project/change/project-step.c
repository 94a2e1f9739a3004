#include "edit/map/replace.h"
#include "project/change/plan-private.h"
#include "project/change/project-step-private.h"

#include <glib/gi18n-lib.h>

#define QUICK_FILES 16
#define QUICK_SIZE (2 << 20) /* bytes, of both sides */

static void
part_free (gpointer data)
{
  PienaStepDocument *part = data;

  g_weak_ref_clear (&part->document);
  g_free (part->checksum);
  g_free (part);
}

void
piena_project_step_free (PienaProjectStep *self)
{
  g_free (self->label);
  g_ptr_array_unref (self->rewrites);
  g_ptr_array_unref (self->documents);
  g_free (self);
}

const char *
piena_project_step_get_label (const PienaProjectStep *self)
{
  return self->label;
}

gsize
piena_project_step_get_size (const PienaProjectStep *self)
{
  gsize size = 0;

  for (guint i = 0; i < self->rewrites->len; i++)
    {
      const PienaRewrite *rewrite = self->rewrites->pdata[i];

      size += (rewrite->before ? g_bytes_get_size (rewrite->before) : 0)
              + (rewrite->after ? g_bytes_get_size (rewrite->after) : 0);
    }
  return size;
}

gboolean
piena_project_step_is_quick (const PienaProjectStep *self)
{
  return self->rewrites->len <= QUICK_FILES && piena_project_step_get_size (self) <= QUICK_SIZE;
}

gboolean
piena_project_step_owns_state (const PienaProjectStep *self, guint64 state)
{
  for (guint i = 0; state && i < self->documents->len; i++)
    if (((PienaStepDocument *) self->documents->pdata[i])->after == state)
      return TRUE;
  return FALSE;
}

PienaStepDocument *
piena_project_step_find_document (const PienaProjectStep *self, PienaDocument *document)
{
  for (guint i = 0; i < self->documents->len; i++)
    {
      PienaStepDocument *part = self->documents->pdata[i];
      g_autoptr (PienaDocument) own = g_weak_ref_get (&part->document);

      if (own == document)
        return part;
    }
  return NULL;
}

void
piena_project_step_withdraw (PienaProjectStep *self)
{
  for (guint i = 0; i < self->documents->len; i++)
    {
      PienaStepDocument *part = self->documents->pdata[i];
      g_autoptr (PienaDocument) document = g_weak_ref_get (&part->document);
      PienaHistory *history = document && part->after ? piena_document_get_history (document) : NULL;
      int position = history ? piena_history_find_state (history, part->after) : -1;

      if (history && position > (int) piena_history_get_position (history))
        piena_history_truncate (history, position - 1);
    }
}

void
piena_project_step_note_rewrite (PienaProjectStep *self, PienaStepDocument *part,
                                 PienaDocumentRewrite *rewrite, const PienaRewrite *own, guint64 old_state)
{
  g_autoptr (PienaDocument) document = g_weak_ref_get (&part->document);
  guint64 saved = piena_document_get_saved_state (document),
          state = piena_history_get_state (piena_document_get_history (document));

  /* A map that got no step takes its palettes from their files, as after any other change of those. */
  for (guint i = 0; i < self->rewrites->len; i++)
    {
      const PienaRewrite *file = self->rewrites->pdata[i];
      gboolean is_palette = state != old_state && file != own && piena_format_for_palette (file->from);
      g_autofree char *checksum = is_palette || file == own ? piena_rewrite_dup_checksum (file) : NULL;

      if (checksum)
        (is_palette ? piena_document_rewrite_note_palette
                    : piena_document_rewrite_note_file) (rewrite, checksum, file->to);
    }
  if (own)
    PIENA_SWAP (saved, part->other_state);
  else if (saved == old_state)
    saved = state;
  g_free (part->checksum);
  part->checksum = g_strdup (piena_document_get_checksum (document));
  piena_document_rewrite_note_state (rewrite, saved);
}

/* An open map while the step is applied. */
typedef struct
{
  const PienaChangeTarget *target;
  const PienaRewrite *own; /* of its file, or NULL */
  PienaDocumentRewrite *rewrite;
  guint64 old_state;
} Opened;

static PienaHistory *
get_history (const Opened *opened)
{
  return piena_document_get_history (opened->target->open.document);
}

/* Leaves a transaction open in each map, so that nobody hears of the edits unless the files are replaced too.
 */
static gboolean
begin_edits (PienaChangePlan *plan, GArray *maps, GError **error)
{
  g_autoptr (GPtrArray) documents = piena_project_list_documents (plan->change->project);

  for (guint i = 0; i < documents->len; i++)
    {
      Opened opened = { piena_change_plan_find_open (plan, documents->pdata[i]),
                        piena_rewrites_find (plan->rewrites, piena_document_get_file (documents->pdata[i])) };

      piena_history_seal (piena_document_get_history (documents->pdata[i]));
      if (!opened.target || !(opened.own || opened.target->edited || opened.target->open.is_adopted))
        continue;
      opened.rewrite = piena_document_begin_rewrite (documents->pdata[i]);
      opened.old_state = piena_history_get_state (get_history (&opened));
      g_array_append_val (maps, opened);
      piena_history_begin (get_history (&opened), plan->change->label);
      if (opened.target->edited && !piena_edit_replace_map (get_history (&opened), opened.target->edited))
        {
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                       _ ("“%s” can take no more palettes. Close it, and try again."),
                       opened.target->open.title);
          return FALSE;
        }
    }
  return TRUE;
}

static void
roll_back (const Opened *opened)
{
  piena_history_rollback (get_history (opened));
  piena_document_rewrite_end (opened->rewrite);
}

/* An adopted step may hold more than the edits repeat in the file, so its map still counts as modified. */
static void
add_document (PienaProjectStep *self, const Opened *opened, guint64 adopted_state)
{
  const PienaOpenMap *open = &opened->target->open;
  PienaHistory *history = get_history (opened);
  PienaStepDocument *part = g_new0 (PienaStepDocument, 1);
  g_autofree char *checksum = opened->own ? piena_rewrite_dup_checksum (opened->own) : NULL;
  guint64 saved = piena_document_get_saved_state (open->document), state = piena_history_get_state (history);

  g_weak_ref_init (&part->document, open->document);
  g_ptr_array_add (self->documents, part);
  part->other_state = checksum && g_strcmp0 (checksum, open->checksum) == 0 ? state : PIENA_NO_STATE;
  if (open->is_adopted)
    {
      part->before =
          piena_history_get_state_at (history, piena_history_find_state (history, adopted_state) - 1);
      part->after = adopted_state;
    }
  else if (state != opened->old_state)
    {
      part->before = opened->old_state;
      part->after = state;
    }
  piena_project_step_note_rewrite (self, part, opened->rewrite, opened->own, opened->old_state);
  if (open->is_adopted && saved != PIENA_NO_STATE && saved >= adopted_state)
    g_clear_pointer (&part->checksum, g_free);
}

static gboolean
check_adopted (const PienaProjectChange *change, GError **error)
{
  g_autoptr (GPtrArray) documents = piena_project_list_documents (change->project);
  PienaHistory *history = piena_document_get_history (change->adopted);
  int position = piena_history_find_state (history, change->adopted_state);

  /* A map that was closed meanwhile has kept the step only if it was saved. */
  if (position > 0 && position <= (int) piena_history_get_position (history)
      && (g_ptr_array_find (documents, change->adopted, NULL)
          || !piena_document_is_modified (change->adopted)))
    return TRUE;
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _ ("The edit has been taken back."));
  return FALSE;
}

PienaProjectStep *
piena_project_step_apply (PienaChangePlan *plan, GError **error)
{
  const PienaProjectChange *change = plan->change;
  g_autoptr (GArray) maps = g_array_new (FALSE, FALSE, sizeof (Opened));

  if ((change->adopted && !check_adopted (change, error)) || !piena_change_plan_check (plan, error))
    return NULL;
  if (!begin_edits (plan, maps, error) || !piena_rewrites_commit (plan->rewrites, error))
    {
      for (guint i = 0; i < maps->len; i++)
        roll_back (&g_array_index (maps, Opened, i));
      return NULL;
    }

  PienaProjectStep *self = g_new0 (PienaProjectStep, 1);
  self->label = g_strdup (change->label);
  self->is_done = TRUE;
  self->rewrites = piena_rewrites_new ();
  PIENA_SWAP (self->rewrites, plan->rewrites);
  self->documents = g_ptr_array_new_with_free_func (part_free);
  for (guint i = 0; i < maps->len; i++)
    {
      piena_history_commit (get_history (&g_array_index (maps, Opened, i)));
      add_document (self, &g_array_index (maps, Opened, i), change->adopted_state);
    }
  for (guint i = 0; i < maps->len; i++)
    piena_document_rewrite_end (g_array_index (maps, Opened, i).rewrite);
  self->serial = change->adopted ? change->adopted_state : piena_history_new_serial ();
  return self;
}
