#include "ui/export/project-exporter.h"

#include "export/targets.h"
#include "project/export.h"
#include "ui/art/warnings.h"
#include "ui/export/exporter.h"
#include "ui/shell/commands.h"
#include "ui/shell/jobs.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

#define NOTICE "export"
#define WARNINGS "export-warnings"
#define PROJECT_EXPORTS "project-exports"
#define MAX_WARNINGS_IN_PROMPT 8

G_DECLARE_FINAL_TYPE (PienaProjectExporter, piena_project_exporter, PIENA, PROJECT_EXPORTER, GObject)

struct _PienaProjectExporter
{
  GObject parent_instance;
  gboolean is_running;
  PienaProject *waiting; /* to be exported again after that, or NULL */
  PienaExportedFunc waiting_then;
};

G_DEFINE_FINAL_TYPE (PienaProjectExporter, piena_project_exporter, G_TYPE_OBJECT)

typedef struct
{
  PienaWindow *window;
  PienaExportSettings *settings;
  GFile *folder;
  PienaIo io;
  gboolean is_repeat;
  PienaExportedFunc then;
} Job;

static PienaProjectExporter *
exporter_of (PienaWindow *window)
{
  return piena_window_get_feature (window, piena_project_exporter_get_type ());
}

static void
job_free (Job *job)
{
  g_object_unref (job->window);
  piena_export_settings_free (job->settings);
  g_object_unref (job->folder);
  g_object_unref (job->io.file);
  g_ptr_array_unref (job->io.warnings);
  piena_loader_unref (job->io.loader);
  g_free (job);
}

static PienaExportSettings *
choose_settings (PienaMap *map, const PienaIo *io, gpointer data, GError **error)
{
  g_autoptr (PienaExportSettings) own = piena_export_settings_recall (map, io, error);
  PienaExportSettings *settings = own ? piena_export_settings_copy (data) : NULL;

  if (settings)
    PIENA_SWAP (settings->omit_layers, own->omit_layers);
  return settings;
}

static gboolean
do_job (gpointer data, PienaProgress *progress, GError **error)
{
  Job *job = data;

  job->io.progress = progress;
  return piena_export_project (piena_export_get_target (job->settings), job->folder, choose_settings,
                               job->settings, &job->io, error);
}

static void
answered (int answer, gpointer data)
{
  Job *job = data;
  g_autofree char *uri = g_file_get_uri (job->folder);

  if (answer > 0)
    gtk_widget_activate_action (GTK_WIDGET (job->window), "win.show-export", "s", uri);
  job_free (job);
}

/* Without a map there is no bar for news. Takes @job. */
static void
announce_in_prompt (Job *job, const char *text)
{
  const GPtrArray *warnings = job->io.warnings;
  g_autoptr (GString) body = g_string_new (text);
  guint n_more = warnings->len - MIN (warnings->len, MAX_WARNINGS_IN_PROMPT);

  for (guint i = 0; i < warnings->len - n_more; i++)
    g_string_append_printf (body, "\n\n%s", (const char *) warnings->pdata[i]);
  if (n_more)
    {
      g_string_append (body, "\n\n");
      g_string_append_printf (
          body, ngettext ("There is %u more warning.", "There are %u more warnings.", n_more), n_more);
    }
  piena_prompt_ask (GTK_WIDGET (job->window), _ ("The project was exported"), body->str,
                    (const char *const[]){ _ ("_Close"), _ ("Open Folder"), NULL }, answered, job);
}

/* Takes @job. */
static void
announce (Job *job)
{
  PienaPage *page = piena_window_get_page (job->window);
  g_autofree char *place = g_file_get_parse_name (job->folder),
                  *text = g_strdup_printf (_ ("Exported to %s."), place);

  if (!page)
    {
      announce_in_prompt (job, text);
      return;
    }

  g_autoptr (GVariant) uri = g_variant_ref_sink (g_variant_new_take_string (g_file_get_uri (job->folder)));
  g_autofree char *action = g_action_print_detailed_name ("win.show-export", uri);
  piena_page_show_news (page, NOTICE, text, _ ("Open Folder"), action);
  piena_page_show_warnings (page, WARNINGS, job->io.warnings);
  job_free (job);
}

/* A project's own file is shared, and a folder to export into is often one user's alone. */
static void
remember (const Job *job)
{
  GSettings *store = piena_window_get_settings (job->window);
  g_autoptr (GVariant) old = g_settings_get_value (store, PROJECT_EXPORTS);
  g_autoptr (GVariantDict) all = g_variant_dict_new (old);
  g_autofree char *address = g_file_get_uri (job->io.file);

  g_free (job->settings->folder);
  job->settings->folder = piena_io_relative (&job->io, job->folder);

  g_autoptr (GVariant) members = piena_export_settings_to_variant (job->settings);
  g_variant_dict_insert_value (all, address, members);
  g_settings_set_value (store, PROJECT_EXPORTS, g_variant_dict_end (all));
}

/* Takes @job. */
static void
conclude (Job *job, const GError *error)
{
  PienaWindow *window = job->window;

  if (job->is_repeat)
    piena_exporter_report_repeat (window, piena_window_get_page (window), job->folder, job->io.warnings,
                                  error);
  else if (error)
    piena_prompt_error (GTK_WIDGET (window), _ ("The project could not be exported completely"), error);

  gboolean goes_on = !error && !piena_jobs_are_closing (window);
  if (goes_on && job->then)
    job->then (window, piena_export_get_target (job->settings), job->folder);
  if (!goes_on || job->is_repeat)
    {
      job_free (job);
      return;
    }
  piena_exporter_remember_for_others (window, job->settings);
  announce (job);
}

static void
end_job (PienaWindow *window, gpointer job, const GError *error)
{
  PienaProjectExporter *self = exporter_of (window);
  g_autoptr (PienaProject) waiting = g_steal_pointer (&self->waiting);

  self->is_running = FALSE;
  piena_commands_update (window);
  conclude (job, error);
  if (waiting)
    piena_project_exporter_repeat (window, waiting, self->waiting_then);
}

static Job *
job_new (PienaWindow *window, PienaProject *project, const PienaExportSettings *settings, GFile *folder)
{
  Job job = { g_object_ref (window),
              piena_export_settings_copy (settings),
              g_object_ref (folder),
              { g_object_ref (piena_project_get_file (project)), NULL,
                g_ptr_array_new_with_free_func (g_free), piena_projects_new_loader (NULL) } };

  return g_memdup2 (&job, sizeof job);
}

static PienaJob *
run_job (Job *job, PienaProject *project)
{
  g_autofree char *label = g_strdup_printf (_ ("Exporting “%s”…"), piena_project_get_title (project));

  exporter_of (job->window)->is_running = TRUE;
  piena_commands_update (job->window);
  return piena_job_run (job->window, label, do_job, end_job, job);
}

void
piena_project_exporter_start (PienaWindow *window, PienaProject *project, const PienaExportSettings *settings,
                              GFile *folder)
{
  Job *job = job_new (window, project, settings, folder);

  remember (job);
  run_job (job, project);
}

void
piena_project_exporter_repeat (PienaWindow *window, PienaProject *project, PienaExportedFunc then)
{
  PienaProjectExporter *self = exporter_of (window);
  g_autoptr (PienaExportSettings) settings = piena_project_exporter_recall_own (window, project);

  if (!settings)
    return;
  if (self->is_running)
    {
      self->waiting_then = then ?: self->waiting == project ? self->waiting_then : NULL;
      g_set_object (&self->waiting, project);
      return;
    }

  g_autoptr (GFile) folder =
      piena_io_resolve (&(PienaIo){ .file = piena_project_get_file (project) }, settings->folder);
  Job *job = job_new (window, project, settings, folder);
  job->is_repeat = TRUE;
  job->then = then;

  PienaJob *running = run_job (job, project);
  if (!then)
    piena_job_keep_on_close (running);
}

gboolean
piena_project_exporter_is_idle (PienaWindow *window)
{
  return !exporter_of (window)->is_running;
}

PienaExportSettings *
piena_project_exporter_recall_own (PienaWindow *window, PienaProject *project)
{
  g_autofree char *address = g_file_get_uri (piena_project_get_file (project));
  g_autoptr (GVariant) all = g_settings_get_value (piena_window_get_settings (window), PROJECT_EXPORTS),
                       members = g_variant_lookup_value (all, address, G_VARIANT_TYPE_VARDICT);
  g_autoptr (PienaExportSettings) settings =
      members ? piena_export_settings_from_variant (members, NULL, NULL) : NULL;

  return settings && settings->folder && piena_export_get_target (settings) ? g_steal_pointer (&settings)
                                                                            : NULL;
}

/* Without the map's folder. NULL unless it is one of @project's and remembers an export. */
static PienaExportSettings *
recall_current_map (PienaWindow *window, PienaProject *project)
{
  PienaPage *page = piena_window_get_page (window);
  GVariant *members = page && piena_page_get_project (page) == project
                          ? piena_map_get_info (piena_page_get_map (page))->export_settings
                          : NULL;
  PienaExportSettings *settings = members ? piena_export_settings_from_variant (members, NULL, NULL) : NULL;

  if (settings)
    g_clear_pointer (&settings->folder, g_free);
  return settings;
}

PienaExportSettings *
piena_project_exporter_recall (PienaWindow *window, PienaProject *project)
{
  PienaExportSettings *settings =
      piena_project_exporter_recall_own (window, project) ?: recall_current_map (window, project);

  return settings ?: piena_exporter_recall_any (window, NULL) ?: piena_export_settings_new ();
}

static void
piena_project_exporter_finalize (GObject *object)
{
  g_clear_object (&PIENA_PROJECT_EXPORTER (object)->waiting);
  G_OBJECT_CLASS (piena_project_exporter_parent_class)->finalize (object);
}

static void
piena_project_exporter_class_init (PienaProjectExporterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_project_exporter_finalize;
}

static void
piena_project_exporter_init (PienaProjectExporter *self)
{
}

void
piena_project_exporter_attach (PienaWindow *window)
{
  piena_window_add_feature (window, g_object_new (piena_project_exporter_get_type (), NULL));
}
