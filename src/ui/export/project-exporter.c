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
#define MAX_WARNINGS_IN_PROMPT 8

G_DECLARE_FINAL_TYPE (PienaProjectExporter, piena_project_exporter, PIENA, PROJECT_EXPORTER, GObject)

struct _PienaProjectExporter
{
  GObject parent_instance;
  GHashTable *last; /* PienaExportSettings with their folder, by the GFile of each project */
  gboolean is_running;
};

G_DEFINE_FINAL_TYPE (PienaProjectExporter, piena_project_exporter, G_TYPE_OBJECT)

typedef struct
{
  PienaWindow *window;
  PienaExportSettings *settings;
  GFile *folder;
  PienaIo io;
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
  return piena_export_project (piena_export_targets ()[0], job->folder, choose_settings, job->settings,
                               &job->io, error);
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

static void
end_job (PienaWindow *window, gpointer data, const GError *error)
{
  Job *job = data;

  exporter_of (window)->is_running = FALSE;
  piena_commands_update (window);
  if (error)
    piena_prompt_error (GTK_WIDGET (window), _ ("The project could not be exported completely"), error);
  if (error || piena_jobs_are_closing (window))
    {
      job_free (job);
      return;
    }
  piena_exporter_remember_for_others (window, job->settings);
  announce (job);
}

void
piena_project_exporter_start (PienaWindow *window, PienaProject *project, const PienaExportSettings *settings,
                              GFile *folder)
{
  g_autofree char *label = g_strdup_printf (_ ("Exporting “%s”…"), piena_project_get_title (project));
  PienaExportSettings *last = piena_export_settings_copy (settings);
  GFile *file = piena_project_get_file (project);

  g_free (last->folder);
  last->folder = piena_io_relative (&(PienaIo){ .file = file }, folder);
  g_hash_table_insert (exporter_of (window)->last, g_object_ref (file), last);

  Job job = { g_object_ref (window),
              piena_export_settings_copy (settings),
              g_object_ref (folder),
              { g_object_ref (file), NULL, g_ptr_array_new_with_free_func (g_free),
                piena_projects_new_loader (NULL) } };
  exporter_of (window)->is_running = TRUE;
  piena_commands_update (window);
  piena_job_run (window, label, do_job, end_job, g_memdup2 (&job, sizeof job));
}

gboolean
piena_project_exporter_is_idle (PienaWindow *window)
{
  return !exporter_of (window)->is_running;
}

PienaExportSettings *
piena_project_exporter_recall (PienaWindow *window, PienaProject *project)
{
  const PienaExportSettings *last =
      g_hash_table_lookup (exporter_of (window)->last, piena_project_get_file (project));

  return last ? piena_export_settings_copy (last) : piena_exporter_recall_any (window, NULL) ?: piena_export_settings_new ();
}

static void
piena_project_exporter_finalize (GObject *object)
{
  g_hash_table_unref (PIENA_PROJECT_EXPORTER (object)->last);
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
  self->last = g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref,
                                      (GDestroyNotify) piena_export_settings_free);
}

void
piena_project_exporter_attach (PienaWindow *window)
{
  piena_window_add_feature (window, g_object_new (piena_project_exporter_get_type (), NULL));
}
