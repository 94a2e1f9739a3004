#include "ui/refactor/undo.h"

#include "project/change/undo-stack.h"
#include "ui/refactor/queue.h"
#include "ui/shell/edits.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

typedef struct
{
  PienaOperation operation;
  PienaPage *page; /* that was current, or NULL */
  gboolean redo;
  int goal; /* the position in the page's history to go on to, or -1 */
  PienaProjectStep *step;
  PienaReversal *reversal;
  gboolean is_done;
} Reversing;

static PienaHistory *
get_history (PienaPage *page)
{
  return page && piena_page_is_open (page) ? piena_page_get_history (page) : NULL;
}

static PienaProjectStep *
peek (PienaProject *project, PienaPage *page, gboolean redo)
{
  return project ? piena_undo_stack_peek (piena_project_get_undo_stack (project), get_history (page), redo)
                 : NULL;
}

/* A lone map's tab may be in front while a project is open. */
static PienaProject *
get_project (PienaWindow *window)
{
  PienaPage *page = piena_window_get_page (window);

  return page ? piena_document_get_project (piena_page_get_document (page))
              : piena_window_get_project (window);
}

const char *
piena_window_get_next_step (PienaWindow *window, gboolean redo)
{
  PienaPage *page = piena_window_get_page (window);
  PienaHistory *history = get_history (page);
  const PienaProjectStep *step = peek (get_project (window), page, redo);

  if (step)
    return piena_project_step_get_label (step);
  return history ? piena_history_get_label (history, piena_history_get_position (history) - !redo) : NULL;
}

static void
take_own_step (PienaPage *page, gboolean redo)
{
  if (page && piena_page_prepare_edit (page, PIENA_UNLESS_BUSY))
    (redo ? piena_history_redo : piena_history_undo) (piena_page_get_history (page));
}

static void
reversing_free (PienaOperation *operation)
{
  g_autofree Reversing *self = (Reversing *) operation;
  g_autoptr (PienaPage) page = self->page;

  g_clear_pointer (&self->reversal, piena_reversal_free);
  if (self->goal < 0 || !get_history (page))
    return;
  if (self->is_done)
    piena_page_go_to_step (page, self->goal);
  else
    piena_history_announce (get_history (page));
}

static void
answered (int answer, gpointer data)
{
  Reversing *self = data;

  if (answer)
    piena_undo_stack_forget (piena_project_get_undo_stack (self->operation.project), self->step);
  piena_operation_end (&self->operation);
}

/* A step that can never be undone would bar the way to all before it. */
static void
refuse (Reversing *self, const GError *error)
{
  GtkWidget *parent = piena_window_get_content (self->operation.window);
  /* Translators: %s names a step, such as "Rename Class". */
  g_autofree char *heading =
      g_strdup_printf (self->redo ? _ ("“%s” cannot be redone") : _ ("“%s” cannot be undone"),
                       piena_project_step_get_label (self->step));
  g_autofree char *body = g_strconcat (
      error->message, "\n\n",
      _ ("If you forget the step, all files stay as they are, and Undo goes on in each open map alone."),
      NULL);
  g_autofree char *forget = g_strconcat ("!", _ ("_Forget the Step"), NULL);

  g_clear_pointer (&self->reversal, piena_reversal_free);
  if (self->redo || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      piena_prompt_error (parent, heading, error);
      piena_operation_end (&self->operation);
      return;
    }
  piena_operation_pause (&self->operation);
  piena_prompt_ask (parent, heading, body, (const char *[]){ _ ("_Cancel"), forget, NULL }, answered, self);
}

static void
staged (PienaOperation *operation, const GError *error)
{
  Reversing *self = (Reversing *) operation;
  g_autoptr (GError) cause = NULL;

  if (self->page)
    piena_page_prepare_edit (self->page, PIENA_UNLESS_BUSY);
  self->is_done =
      !error
      && piena_undo_stack_reverse (piena_project_get_undo_stack (operation->project), self->reversal, &cause);
  if (!self->is_done)
    {
      refuse (self, error ?: cause);
      return;
    }

  /* What it has changed may not show in the current map. */
  g_autofree char *text = g_strdup_printf (self->redo ? _ ("“%s” was redone.") : _ ("“%s” was undone."),
                                           piena_project_step_get_label (self->step));
  piena_window_say (operation->window, text);
  piena_operation_end (operation);
}

static gboolean
stage (gpointer data, PienaProgress *progress, GError **error)
{
  return piena_reversal_stage (((Reversing *) data)->reversal, progress, error);
}

static void
begin (PienaOperation *operation, const GError *error)
{
  Reversing *self = (Reversing *) operation;
  g_autoptr (GError) cause = NULL;

  if (error || !(self->step = peek (operation->project, self->page, self->redo)))
    {
      self->is_done = !error;
      if (!error && self->goal < 0)
        take_own_step (self->page, self->redo);
      piena_operation_end (operation);
      return;
    }
  operation->is_quick = piena_project_step_is_quick (self->step);
  self->reversal = piena_reversal_new (operation->project, self->step, &cause);
  if (self->reversal)
    piena_operation_run (operation, stage, staged);
  else
    refuse (self, cause);
}

static void
start (PienaOperation *operation)
{
  if (gtk_window_get_application (GTK_WINDOW (operation->window)))
    piena_operation_run (operation, NULL, begin);
  else
    piena_operation_end (operation);
}

static void
submit (PienaWindow *window, PienaProject *project, PienaPage *page, gboolean redo, int goal)
{
  Reversing *self = g_new (Reversing, 1);

  *self = (Reversing){ { start, reversing_free, g_strdup (redo ? _ ("Redoing…") : _ ("Undoing…")),
                         .is_kept = TRUE },
                       page ? g_object_ref (page) : NULL,
                       redo,
                       goal };
  piena_operation_submit (&self->operation, window, project);
}

void
piena_window_take_step (PienaWindow *window, gboolean redo)
{
  PienaPage *page = piena_window_get_page (window);

  if (peek (get_project (window), page, redo))
    submit (window, get_project (window), page, redo, -1);
  else
    take_own_step (page, redo);
}

void
piena_page_go_to_step (PienaPage *page, guint position)
{
  PienaHistory *history = piena_page_get_history (page);
  PienaProject *project = piena_document_get_project (piena_page_get_document (page));
  guint reached = piena_history_get_position (history);
  gboolean redo = position > reached;

  if (position > piena_history_count (history) || !piena_page_prepare_edit (page, PIENA_UNLESS_BUSY))
    return;
  while (reached != position
         && !(project
              && piena_undo_stack_owns_state (piena_project_get_undo_stack (project),
                                              piena_history_get_state_at (history, reached + redo))))
    reached += redo ? 1 : -1;
  piena_history_go_to (history, reached);
  if (reached != position && peek (project, page, redo))
    submit (piena_page_get_window (page), project, page, redo, (int) position);
}
