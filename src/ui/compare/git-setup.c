#include "ui/compare/git-setup.h"

#include "base/parallel.h"
#include "merge/git.h"
#include "ui/files/files.h"
#include "ui/shell/commands.h"
#include "ui/shell/jobs.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

#define NOTICE "git"
#define CLI "piena-cli"

typedef struct
{
  PienaWindow *window; /* outlives its jobs and dialogs */
  GFile *folder;
  PienaGitSetup *setup;
} Plan;

static Plan *
plan_new (PienaWindow *window, GFile *folder)
{
  return g_memdup2 (&(Plan){ window, g_object_ref (folder) }, sizeof (Plan));
}

static void
plan_free (Plan *plan)
{
  g_object_unref (plan->folder);
  g_clear_pointer (&plan->setup, piena_git_setup_free);
  g_free (plan);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Plan, plan_free)

/* Its name if git will find it by that. Otherwise it lies beside the editor, or in its own folder of a build.
 */
static char *
dup_cli (void)
{
  static const char *const places[] = { CLI, "../cli/" CLI };
  g_autofree char *found = g_find_program_in_path (CLI), *editor = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = editor ? g_path_get_dirname (editor) : NULL;

  for (guint i = 0; !found && folder && i < G_N_ELEMENTS (places); i++)
    {
      g_autofree char *path = g_canonicalize_filename (places[i], folder);

      if (g_file_test (path, G_FILE_TEST_IS_EXECUTABLE))
        return g_steal_pointer (&path);
    }
  return g_strdup (CLI);
}

static gboolean
make_plan (gpointer data, GError **error)
{
  Plan *plan = data;
  g_autofree char *cli = dup_cli ();

  plan->setup = piena_git_plan_setup (plan->folder, cli, error);
  return plan->setup != NULL;
}

static gboolean
make_plan_in_job (gpointer data, PienaProgress *progress, GError **error)
{
  return make_plan (data, error);
}

static gboolean
apply_plan (gpointer data, PienaProgress *progress, GError **error)
{
  return piena_git_apply_setup (((Plan *) data)->setup, error);
}

static void
plan_applied (PienaWindow *window, gpointer data, const GError *error)
{
  plan_free (data);
  if (error)
    return piena_prompt_error (piena_window_get_content (window), _ ("Git cannot be set up"), error);
  for (guint i = 0; i < piena_window_count_pages (window); i++)
    piena_page_withdraw_notice (piena_window_get_nth_page (window, i), NOTICE);
  piena_window_say (window, _ ("Git now merges and compares maps with Piena."));
}

static void
accepted (PienaDialog *dialog, Plan *shown)
{
  Plan *plan = plan_new (shown->window, shown->folder);

  plan->setup = g_steal_pointer (&shown->setup);
  piena_job_run (plan->window, _ ("Setting up git…"), apply_plan, plan_applied, plan);
}

static void
free_shown_plan (gpointer data, GClosure *closure)
{
  plan_free (data);
}

static void
add_section (GtkWidget *box, const char *heading, const char *lines)
{
  g_autofree char *text = g_strchomp (g_utf8_make_valid (lines, -1));

  for (int i = 0; *text && i < 2; i++)
    gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "label", i ? text : heading, "xalign", 0.0,
                                                 "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                                 "max-width-chars", 72, "margin-start", i ? 12 : 0, NULL));
  if (*text)
    gtk_widget_add_css_class (gtk_widget_get_last_child (box), "monospace");
}

static void
plan_made (PienaWindow *window, gpointer data, const GError *error)
{
  g_autoptr (Plan) plan = data;

  if (error)
    return piena_prompt_error (piena_window_get_content (window), _ ("Git cannot be set up"), error);
  if (!*plan->setup->lines && plan->setup->settings->len == 0)
    return piena_window_say (window, _ ("Git is set up already."));

  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 12);
  g_autofree char *name = g_file_get_parse_name (plan->setup->attributes);
  g_autofree char *heading = g_strdup_printf (_ ("These lines are added to %s. Commit that file."), name);
  g_autoptr (GString) settings = g_string_new (NULL);
  for (guint i = 0; i < plan->setup->settings->len; i++)
    g_string_append_printf (settings,
                            i % 2 ? "%s\n" : "%s = ", (const char *) plan->setup->settings->pdata[i]);
  add_section (box, heading, plan->setup->lines);
  add_section (box, _ ("These settings are made in this clone alone."), settings->str);

  PienaDialog *dialog = piena_dialog_new (_ ("Set Up Git"), _ ("_Set Up"), box);
  g_signal_connect_data (dialog, "accepted", G_CALLBACK (accepted), g_steal_pointer (&plan), free_shown_plan,
                         0);
  piena_dialog_present (dialog, piena_window_get_content (window));
}

static void
set_up_git (PienaWindow *window, PienaPage *page)
{
  PienaProject *project = piena_window_get_project (window);
  g_autoptr (GFile) folder =
      project ? g_object_ref (piena_project_get_folder (project)) : piena_files_dup_folder (window);

  if (folder)
    piena_job_run (window, _ ("Asking git…"), make_plan_in_job, plan_made, plan_new (window, folder));
}

static gboolean
has_file (PienaPage *page)
{
  return piena_document_get_file (piena_page_get_document (page)) || piena_page_get_project (page);
}

static gboolean
has_project (PienaWindow *window)
{
  return piena_window_get_project (window) != NULL;
}

static void
clone_inspected (GObject *page, GAsyncResult *result, gpointer data)
{
  const Plan *plan = g_task_get_task_data (G_TASK (result));

  if (g_task_propagate_boolean (G_TASK (result), NULL) && plan->setup->is_expected
      && plan->setup->settings->len > 0 && piena_page_is_open (PIENA_PAGE (page)))
    piena_page_show_notice (PIENA_PAGE (page), NOTICE,
                            _ ("This clone does not yet merge its maps with Piena."), _ ("Set Up Git…"),
                            "win.set-up-git");
}

/* Only a folder with attributes, in it or above it, can ask for Piena. Others need not start git. */
static gboolean
inspect_clone (gpointer data, GError **error)
{
  for (g_autoptr (GFile) folder = g_object_ref (((Plan *) data)->folder); folder;)
    {
      g_autoptr (GFile) attributes = g_file_get_child (folder, ".gitattributes"), below = folder;

      folder = g_file_get_parent (below);
      if (g_file_query_exists (attributes, NULL))
        return make_plan (data, error);
    }
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "");
  return FALSE;
}

static void
page_added (PienaWindow *window, PienaPage *page)
{
  GFile *file = piena_document_get_file (piena_page_get_document (page));

  if (!file || !g_file_is_native (file))
    return;

  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autoptr (GTask) task = g_task_new (page, NULL, clone_inspected, NULL);
  g_task_set_task_data (task, plan_new (window, folder), (GDestroyNotify) plan_free);
  piena_task_run (task, inspect_clone);
}

void
piena_git_setup_attach (PienaWindow *window)
{
  static const PienaCommand command = {
    "set-up-git",
    N_ ("Set Up _Git…"),
    "compare.git",
    NULL,
    set_up_git,
    has_file,
    .flags = PIENA_COMMAND_READS,
    .enabled_without_map = has_project,
  };

  piena_commands_add (window, &command, 1);
  g_signal_connect (window, "page-added", G_CALLBACK (page_added), NULL);
}
