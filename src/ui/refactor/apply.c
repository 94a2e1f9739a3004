#include "ui/refactor/apply.h"

#include "project/change/map-changes.h"
#include "project/change/undo-stack.h"
#include "ui/refactor/queue.h"
#include "ui/refactor/review-dialog.h"
#include "ui/shell/edits.h"

#include <glib/gi18n.h>

/* The user may edit or save while a change is planned. Until they have seen the files, it is then planned
 * again. */
#define MAX_PLANS 5

typedef struct
{
  PienaOperation operation;
  PienaProjectChange *change;
  PienaChangePlan *plan;
  GWeakRef parent;
  guint n_plans;
  gboolean may_ask, is_reviewed, is_applied;
  PienaAppliedFunc func;
  gpointer data;
} Applying;

static void start (PienaOperation *operation);

static void
applying_free (PienaOperation *operation)
{
  Applying *self = (Applying *) operation;

  g_clear_pointer (&self->plan, piena_change_plan_free);
  piena_project_change_free (self->change);
  g_weak_ref_clear (&self->parent);
  if (self->func)
    self->func (operation->window, self->is_applied, self->data);
  g_free (self);
}

/* The dialog that asked for the change may have been closed since. */
static GtkWidget *
get_parent (Applying *self)
{
  g_autoptr (GtkWidget) parent = g_weak_ref_get (&self->parent);
  GtkRoot *root = parent ? gtk_widget_get_root (parent) : NULL;

  return root && gtk_widget_get_mapped (GTK_WIDGET (root))
             ? parent
             : piena_window_get_content (self->operation.window);
}

static void
fail (Applying *self, const GError *error)
{
  /* Translators: %s names a change, such as "Rename Class". */
  g_autofree char *heading =
      g_strdup_printf (_ ("“%s” was not carried out"), piena_project_change_get_label (self->change));

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG) && !self->is_reviewed
      && self->n_plans < MAX_PLANS)
    {
      start (&self->operation);
      return;
    }
  piena_prompt_error (get_parent (self), heading, error);
  piena_operation_end (&self->operation);
}

static void
report (Applying *self)
{
  PienaPage *page = piena_window_get_page (self->operation.window);
  const GPtrArray *warnings = piena_change_plan_get_warnings (self->plan);
  guint count = piena_change_plan_get_files (self->plan)->len;
  g_autofree char *text =
      g_strdup_printf (ngettext ("%u file was changed.", "%u files were changed.", count), count);

  if (count > 1)
    piena_window_say (self->operation.window, text);
  if (page && warnings->len > 0 && !self->is_reviewed)
    piena_page_show_notice (page, "change", warnings->pdata[0], NULL, NULL);
}

static void
staged (PienaOperation *operation, const GError *error)
{
  Applying *self = (Applying *) operation;
  PienaPage *page = piena_window_get_page (operation->window);
  g_autoptr (GError) cause = NULL;

  if (page)
    piena_page_prepare_edit (page, PIENA_UNLESS_BUSY);
  self->is_applied =
      !error
      && piena_undo_stack_apply (piena_project_get_undo_stack (operation->project), self->plan, &cause);
  if (!self->is_applied)
    {
      fail (self, error ?: cause);
      return;
    }

  /* The step can then still be undone when the project's last tab has been closed. */
  if (piena_change_plan_get_files (self->plan)->len > 0
      && !piena_window_get_opened_project (operation->window)
      && piena_window_get_project (operation->window) == operation->project)
    piena_window_set_opened_project (operation->window, operation->project);
  report (self);
  piena_operation_end (operation);
}

static gboolean
stage (gpointer data, PienaProgress *progress, GError **error)
{
  return piena_change_plan_stage (((Applying *) data)->plan, progress, error);
}

static void
answered (int answer, gpointer data)
{
  Applying *self = data;

  self->is_reviewed = self->operation.is_kept = TRUE;
  if (answer)
    piena_operation_run (&self->operation, stage, staged);
  else
    piena_operation_end (&self->operation);
}

static void
planned (PienaOperation *operation, const GError *error)
{
  Applying *self = (Applying *) operation;
  PienaPage *page = piena_window_get_page (operation->window);
  g_autoptr (GError) cause = NULL;

  if (error || !piena_change_plan_check (self->plan, &cause))
    fail (self, error ?: cause);
  else if (self->may_ask
           && piena_change_plan_needs_review (self->plan, page ? piena_page_get_document (page) : NULL))
    {
      piena_operation_pause (operation);
      piena_review_dialog_present (get_parent (self), self->change, self->plan, answered, self);
    }
  else
    piena_operation_run (operation, piena_change_plan_get_files (self->plan)->len ? stage : NULL, staged);
}

static gboolean
run_plan (gpointer data, PienaProgress *progress, GError **error)
{
  return piena_change_plan_run (((Applying *) data)->plan, progress, error);
}

static void
begin_plan (PienaOperation *operation, const GError *error)
{
  Applying *self = (Applying *) operation;

  if (error)
    {
      fail (self, error);
      return;
    }
  g_clear_pointer (&self->plan, piena_change_plan_free);
  self->plan = piena_change_plan_new (self->change);
  self->n_plans++;
  piena_operation_run (operation, run_plan, planned);
}

static void
start (PienaOperation *operation)
{
  if (gtk_window_get_application (GTK_WINDOW (operation->window)))
    piena_operation_run (operation, NULL, begin_plan);
  else
    piena_operation_end (operation);
}

static void
submit (PienaWindow *window, GtkWidget *parent, Applying model)
{
  Applying *self = g_memdup2 (&model, sizeof model);

  g_weak_ref_init (&self->parent, parent);
  self->operation = (PienaOperation){
    start,
    applying_free,
    /* Translators: work in progress; %s names a change, such as "Rename Class". */
    g_strdup_printf (_ ("%s…"), piena_project_change_get_label (self->change)),
    piena_project_change_is_quick (self->change),
    .is_kept = !self->may_ask,
  };
  piena_operation_submit (&self->operation, window, piena_project_change_get_project (self->change));
}

void
piena_refactor_apply (PienaWindow *window, GtkWidget *parent, PienaProjectChange *change,
                      PienaAppliedFunc func, gpointer data)
{
  submit (window, parent, (Applying){ .change = change, .may_ask = TRUE, .func = func, .data = data });
}

void
piena_refactor_apply_at_once (PienaWindow *window, PienaProjectChange *change, PienaAppliedFunc func,
                              gpointer data)
{
  submit (window, NULL, (Applying){ .change = change, .func = func, .data = data });
}

void
piena_refactor_move_map (PienaWindow *window, GFile *from, GFile *to)
{
  g_autoptr (PienaProject) project = g_file_equal (from, to) ? NULL : piena_project_find (from);
  g_autoptr (GFile) folder = g_file_get_parent (from);
  g_autoptr (GError) error = NULL;

  if (!project)
    return;

  gboolean stays = g_file_has_parent (to, folder);
  g_autoptr (PienaProjectChange) change =
      piena_project_change_new (project, stays ? _ ("Rename Map") : _ ("Move Map"));
  if (piena_project_change_move_map (change, from, to, &error))
    piena_refactor_apply (window, NULL, g_steal_pointer (&change), NULL, NULL);
  else
    piena_prompt_error (piena_window_get_content (window),
                        stays ? _ ("The map could not be renamed") : _ ("The map could not be moved"), error);
}
