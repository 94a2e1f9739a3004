#include "ui/export/exporter.h"

#include "export/bundle/bundle.h"
#include "export/targets.h"
#include "project/project.h"
#include "ui/art/warnings.h"
#include "ui/export/export-paths.h"
#include "ui/shell/commands.h"
#include "ui/shell/edits.h"
#include "ui/shell/jobs.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

#define NOTICE "export"
#define WARNINGS "export-warnings"
#define LAST_EXPORT "last-export"

G_DECLARE_FINAL_TYPE (PienaExporter, piena_exporter, PIENA, EXPORTER, GObject)

struct _PienaExporter
{
  GObject parent_instance;
  GFile *owner;                /* the map file whose export folder the map remembers, or NULL */
  PienaExportSettings *failed; /* of the last export if it failed, for the user to put right; or NULL */
  GQueue jobs;                 /* the first is running, and the others wait for it */
};

G_DEFINE_FINAL_TYPE (PienaExporter, piena_exporter, G_TYPE_OBJECT)

typedef struct
{
  PienaPage *page;
  PienaMap *snapshot;
  PienaArt *art; /* a snapshot too */
  PienaExportSettings *settings;
  GFile *folder;
  PienaIo io;
  gboolean is_repeat;
  PienaExportedFunc then;
} Job;

static PienaExporter *
exporter_of (PienaPage *page)
{
  return piena_page_get_feature (page, piena_exporter_get_type ());
}

static GFile *
get_file (PienaPage *page)
{
  return piena_document_get_file (piena_page_get_document (page));
}

static void
job_free (gpointer data)
{
  Job *job = data;

  g_object_unref (job->page);
  g_object_unref (job->snapshot);
  g_object_unref (job->art);
  piena_export_settings_free (job->settings);
  g_object_unref (job->folder);
  g_clear_object (&job->io.file);
  g_ptr_array_unref (job->io.warnings);
  piena_loader_unref (job->io.loader);
  g_free (job);
}

static gboolean
do_job (gpointer data, PienaProgress *progress, GError **error)
{
  Job *job = data;

  job->io.progress = progress;
  return piena_export_target_run (piena_export_get_target (job->settings), job->snapshot, job->art,
                                  job->settings, job->folder, &job->io, error);
}

static void
remember_in_map (PienaPage *page, gpointer data)
{
  const Job *job = data;
  const PienaMapInfo *old = piena_map_get_info (piena_page_get_map (page));
  g_autoptr (GVariant) settings = piena_export_settings_to_variant (job->settings);

  g_set_object (&exporter_of (page)->owner, get_file (page));
  if (old->export_settings && g_variant_equal (old->export_settings, settings))
    return;

  PienaMapInfo *info = piena_map_info_copy (old);
  PienaHistory *history = piena_page_open_edit (page, _ ("Change Export Settings"), PIENA_UNLESS_BUSY);
  PIENA_SWAP (info->export_settings, settings);
  piena_edit_set_map_info (history, info);
  piena_history_commit (history);
}

/* The maps of one game share their settings, but neither their folder nor their layers. */
void
piena_exporter_remember_for_others (PienaWindow *window, const PienaExportSettings *settings)
{
  PienaExportSettings shared = *settings;

  shared.folder = NULL;
  shared.omit_layers = (char *[]){ NULL };

  g_autoptr (GVariant) members = piena_export_settings_to_variant (&shared);
  g_settings_set_value (piena_window_get_settings (window), LAST_EXPORT, members);
}

static void
announce (Job *job)
{
  g_autofree char *place = g_file_get_parse_name (job->folder);
  g_autofree char *text = g_strdup_printf (_ ("Exported to %s."), place);
  gboolean has_player =
      job->settings->player && piena_export_target_uses (piena_export_get_target (job->settings), "player");
  g_autoptr (GFile) result = g_file_get_child (job->folder, has_player ? PIENA_BUNDLE_PLAYER : ".");
  g_autoptr (GVariant) uri = g_variant_ref_sink (g_variant_new_take_string (g_file_get_uri (result)));
  g_autofree char *action = g_action_print_detailed_name ("win.show-export", uri);

  piena_page_show_news (job->page, NOTICE, text, has_player ? _ ("Play in Browser") : _ ("Open Folder"),
                        action);
  piena_page_show_warnings (job->page, WARNINGS, job->io.warnings);
}

void
piena_exporter_report_repeat (PienaWindow *window, PienaPage *page, GFile *folder, GPtrArray *warnings,
                              const GError *error)
{
  g_autofree char *place = g_file_get_parse_name (folder);
  g_autofree char *text = error ? g_strdup_printf (_ ("The export failed: %s"), error->message)
                                : g_strdup_printf (_ ("Exported to %s."), place);
  gboolean has_bar = page && piena_page_is_open (page);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  if (error && has_bar)
    piena_page_show_notice (page, NOTICE, text, NULL, NULL);
  else if (error)
    piena_prompt_error (piena_window_get_content (window), _ ("The map could not be exported"), error);
  else
    piena_window_say (window, text);
  if (!error && has_bar)
    {
      piena_page_withdraw_notice (page, NOTICE);
      piena_page_show_warnings (page, WARNINGS, warnings);
    }
}

/* Takes @job. */
static void
conclude (PienaWindow *window, Job *job, const GError *error)
{
  PienaExporter *self = exporter_of (job->page);

  g_free (job->settings->folder);
  job->settings->folder = piena_io_relative (&(PienaIo){ .file = get_file (job->page) }, job->folder);
  if (error && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      g_clear_pointer (&self->failed, piena_export_settings_free);
      self->failed = piena_export_settings_copy (job->settings);
      piena_prompt_error (GTK_WIDGET (window), _ ("The map could not be exported"), error);
    }
  if (error || !piena_page_is_open (job->page))
    {
      job_free (job);
      return;
    }
  piena_exporter_remember_for_others (window, job->settings);
  announce (job);
  piena_page_edit_when_free (job->page, remember_in_map, job, job_free);
}

static void end_job (PienaWindow *window, gpointer data, const GError *error);

/* An export on save belongs to the save, and so is finished even if the window is to close. */
static void
run_job (PienaWindow *window, Job *job)
{
  g_autofree char *label =
      g_strdup_printf (_ ("Exporting “%s”…"), piena_document_get_title (piena_page_get_document (job->page)));
  PienaJob *running = piena_job_run (window, label, do_job, end_job, job);

  if (job->is_repeat && !job->then)
    piena_job_keep_on_close (running);
}

static void
end_job (PienaWindow *window, gpointer data, const GError *error)
{
  Job *job = data;
  GQueue *jobs = &exporter_of (job->page)->jobs;

  g_queue_pop_head (jobs);
  if (!g_queue_is_empty (jobs))
    run_job (window, g_queue_peek_head (jobs));
  piena_commands_update (window);
  if (!job->is_repeat)
    {
      conclude (window, job, error);
      return;
    }
  piena_exporter_report_repeat (window, job->page, job->folder, job->io.warnings, error);
  if (!error && job->then && !piena_jobs_are_closing (window))
    job->then (window, piena_export_get_target (job->settings), job->folder);
  job_free (job);
}

/* A repeat that still waits is outdated by another into the same folder. */
static void
drop_outdated (GQueue *jobs, Job *job)
{
  for (guint i = jobs->length; i-- > 1;)
    {
      Job *other = g_queue_peek_nth (jobs, i);

      if (!other->is_repeat || !g_file_equal (other->folder, job->folder))
        continue;
      job->then = job->then ?: other->then;
      job_free (g_queue_pop_nth (jobs, i));
    }
}

static void
add_job (PienaPage *page, const PienaExportSettings *settings, GFile *folder, gboolean is_repeat,
         PienaExportedFunc then)
{
  PienaWindow *window = piena_page_get_window (page);
  GQueue *jobs = &exporter_of (page)->jobs;
  Job *job = g_new0 (Job, 1);

  job->page = g_object_ref (page);
  job->snapshot = piena_history_snapshot (piena_page_get_history (page));
  job->art = piena_art_snapshot (piena_page_get_art (page));
  job->settings = piena_export_settings_copy (settings);
  job->folder = g_object_ref (folder);
  g_set_object (&job->io.file, get_file (page));
  job->io.warnings = g_ptr_array_new_with_free_func (g_free);
  job->io.loader = piena_projects_new_loader (NULL);
  job->is_repeat = is_repeat;
  job->then = then;

  drop_outdated (jobs, job);
  g_queue_push_tail (jobs, job);
  piena_commands_update (window);
  if (jobs->length == 1)
    run_job (window, job);
}

void
piena_exporter_start (PienaPage *page, const PienaExportSettings *settings, GFile *folder)
{
  piena_page_withdraw_notice (page, NOTICE);
  piena_page_withdraw_notice (page, WARNINGS);
  add_job (page, settings, folder, FALSE, NULL);
}

void
piena_exporter_repeat (PienaPage *page, const PienaExportSettings *settings, GFile *folder,
                       PienaExportedFunc then)
{
  add_job (page, settings, folder, TRUE, then);
}

gboolean
piena_exporter_is_idle (PienaPage *page)
{
  return g_queue_is_empty (&exporter_of (page)->jobs);
}

GFile *
piena_exporter_dup_folder (PienaPage *page, const PienaExportSettings *settings)
{
  return piena_io_resolve (&(PienaIo){ .file = get_file (page) }, settings->folder);
}

/* A copy of a map remembers the original's folder, whether it was made here or elsewhere. */
static gboolean
is_folder_taken (PienaPage *page, const PienaExportSettings *settings)
{
  GFile *owner = exporter_of (page)->owner;

  if (!settings->folder || !get_file (page))
    return FALSE;

  g_autoptr (GFile) folder = piena_exporter_dup_folder (page, settings);
  return (owner && !g_file_equal (owner, get_file (page)))
         || piena_export_would_replace_another (page, folder);
}

PienaExportSettings *
piena_exporter_recall_own (PienaPage *page)
{
  g_autoptr (PienaExportSettings) settings =
      piena_export_settings_recall (piena_page_get_map (page), &(PienaIo){ .file = get_file (page) }, NULL);

  return settings && settings->folder && piena_export_get_target (settings)
                 && !is_folder_taken (page, settings)
             ? g_steal_pointer (&settings)
             : NULL;
}

PienaExportSettings *
piena_exporter_recall_any (PienaWindow *window, GError **error)
{
  g_autoptr (GVariant) last = g_settings_get_value (piena_window_get_settings (window), LAST_EXPORT);

  return piena_export_settings_from_variant (last, NULL, error);
}

/* The map's own settings, or else those of the last export. Faulty ones are named, and the dialog then starts
 * afresh. */
static PienaExportSettings *
recall (PienaWindow *window, PienaPage *page)
{
  PienaMap *map = piena_page_get_map (page);
  g_autoptr (GError) error = NULL;
  PienaExportSettings *settings =
      piena_map_get_info (map)->export_settings
          ? piena_export_settings_recall (map, &(PienaIo){ .file = get_file (page) }, &error)
          : piena_exporter_recall_any (window, &error);

  if (error)
    piena_page_show_notice (page, NOTICE, error->message, NULL, NULL);
  if (settings && is_folder_taken (page, settings))
    g_clear_pointer (&settings->folder, g_free);
  return settings ?: piena_export_settings_new ();
}

PienaExportSettings *
piena_exporter_recall (PienaPage *page, gboolean *failed)
{
  PienaExporter *self = exporter_of (page);

  if (failed)
    *failed = self->failed != NULL;
  return self->failed ? g_steal_pointer (&self->failed) : recall (piena_page_get_window (page), page);
}

static void
piena_exporter_finalize (GObject *object)
{
  g_clear_object (&PIENA_EXPORTER (object)->owner);
  g_clear_pointer (&PIENA_EXPORTER (object)->failed, piena_export_settings_free);
  G_OBJECT_CLASS (piena_exporter_parent_class)->finalize (object);
}

static void
piena_exporter_class_init (PienaExporterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_exporter_finalize;
}

static void
piena_exporter_init (PienaExporter *self)
{
}

void
piena_exporter_add (PienaPage *page)
{
  PienaExporter *self = g_object_new (piena_exporter_get_type (), NULL);

  g_set_object (&self->owner, get_file (page));
  piena_page_add_feature (page, self);
}
