#include "export/bundle/bundle.h"
#include "export/output/folder.h"
#include "ui/export/export.h"
#include "ui/features.h"
#include "ui/files/files.h"
#include "ui/shell/commands.h"
#include "ui/shell/jobs.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

#define NOTICE "export"
#define LAST_EXPORT "last-export"
#define OWNER "piena-export-owner"   /* of a page: the file whose export folder it remembers */
#define FAILED "piena-failed-export" /* of a page: the PienaExportSettings to put right */

typedef struct
{
  PienaPage *page;
  PienaMap *snapshot;
  PienaArt *art;
  PienaExportSettings *settings;
  GFile *folder;
  PienaIo io;
} Job;

static GFile *
get_file (PienaPage *page)
{
  return piena_document_get_file (piena_page_get_document (page));
}

GFile *
piena_export_dup_base (PienaWindow *window)
{
  return piena_files_dup_folder (window) ?: g_file_new_for_path (g_get_home_dir ());
}

char *
piena_export_dup_name (PienaPage *page, const char *ending)
{
  g_autofree char *stem = get_file (page)
                              ? piena_export_dup_map_name (get_file (page))
                              : g_strdup (piena_document_get_title (piena_page_get_document (page)));

  return g_strconcat (stem, ending, NULL);
}

static gboolean
do_job (gpointer data, PienaProgress *progress, GError **error)
{
  Job *job = data;

  job->io.progress = progress;
  return piena_export_bundle (job->snapshot, job->art, job->settings, job->folder, &job->io, error);
}

static void
note_owner (PienaWindow *window, PienaPage *page)
{
  if (get_file (page))
    g_object_set_data_full (G_OBJECT (page), OWNER, g_object_ref (get_file (page)), g_object_unref);
}

static void
remember (Job *job)
{
  PienaHistory *history = piena_page_get_history (job->page);
  const PienaMapInfo *old = piena_map_get_info (piena_page_get_map (job->page));

  g_autoptr (GVariant) settings = piena_export_settings_to_variant (job->settings);
  if (old->export_settings && g_variant_equal (old->export_settings, settings))
    return;

  piena_history_begin (history, _ ("Change Export Settings"));

  PienaMapInfo *info = piena_map_info_copy (old);
  PIENA_SWAP (info->export_settings, settings);
  piena_edit_set_map_info (history, info);
  piena_history_commit (history);
}

/* The maps of one game share their settings, but neither their folder nor their layers. */
static void
remember_for_others (PienaWindow *window, const PienaExportSettings *settings)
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
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GFile) result =
      g_file_get_child (job->folder, job->settings->player ? PIENA_BUNDLE_PLAYER : ".");
  g_autoptr (GVariant) uri = g_variant_ref_sink (g_variant_new_take_string (g_file_get_uri (result)));
  g_autofree char *action = g_action_print_detailed_name ("win.show-export", uri);

  g_string_printf (text, _ ("Exported to %s."), place);
  for (guint i = 0; i < MIN (job->io.warnings->len, 3); i++)
    g_string_append_printf (text, "\n%s", (const char *) job->io.warnings->pdata[i]);
  (job->io.warnings->len ? piena_page_show_notice : piena_page_show_news) (
      job->page, NOTICE, text->str, job->settings->player ? _ ("Play in Browser") : _ ("Open Folder"),
      action);
}

static void
end_job (PienaWindow *window, gpointer data, const GError *error)
{
  Job *job = data;

  g_free (job->settings->folder);
  job->settings->folder = piena_io_relative (&(PienaIo){ .file = get_file (job->page) }, job->folder);
  if (error && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      g_object_set_data_full (G_OBJECT (job->page), FAILED, piena_export_settings_copy (job->settings),
                              (GDestroyNotify) piena_export_settings_free);
      piena_prompt_error (GTK_WIDGET (window), _ ("The map could not be exported"), error);
    }
  else if (!error && piena_window_has_page (window, job->page))
    {
      remember (job);
      note_owner (window, job->page);
      remember_for_others (window, job->settings);
      announce (job);
    }
  g_object_set_data (G_OBJECT (job->page), "piena-export", NULL);
  g_object_unref (job->page);
  g_object_unref (job->snapshot);
  g_object_unref (job->art);
  piena_export_settings_free (job->settings);
  g_object_unref (job->folder);
  g_clear_object (&job->io.file);
  g_ptr_array_unref (job->io.warnings);
  g_free (job);
  piena_commands_update (window);
}

void
piena_export_start (PienaWindow *window, PienaPage *page, const PienaExportSettings *settings, GFile *folder)
{
  g_autofree char *label =
      g_strdup_printf (_ ("Exporting “%s”…"), piena_document_get_title (piena_page_get_document (page)));
  Job *job = g_new0 (Job, 1);

  job->page = g_object_ref (page);
  job->snapshot = piena_history_snapshot (piena_page_get_history (page));
  job->art = g_object_ref (piena_page_get_art (page));
  job->settings = piena_export_settings_copy (settings);
  job->folder = g_object_ref (folder);
  g_set_object (&job->io.file, get_file (page));
  job->io.warnings = g_ptr_array_new_with_free_func (g_free);

  g_object_set_data (G_OBJECT (page), "piena-export", job);
  piena_commands_update (window);
  piena_page_withdraw_notice (page, NOTICE);
  piena_job_run (window, label, do_job, end_job, job);
}

/* Two exports of one map would race for its folder. */
static gboolean
is_idle (PienaPage *page)
{
  return !g_object_get_data (G_OBJECT (page), "piena-export");
}

gboolean
piena_export_would_replace_another (PienaPage *page, GFile *folder)
{
  g_autofree char *name = get_file (page) ? piena_export_dup_map_name (get_file (page)) : NULL;

  return piena_folder_holds_another (folder, name);
}

/* A copy of a map remembers the original's folder, whether it was made here or elsewhere. */
static gboolean
is_folder_taken (PienaPage *page, const PienaExportSettings *settings)
{
  GFile *owner = g_object_get_data (G_OBJECT (page), OWNER);

  if (!settings->folder || !get_file (page))
    return FALSE;

  g_autoptr (GFile) folder = piena_io_resolve (&(PienaIo){ .file = get_file (page) }, settings->folder);
  return (owner && !g_file_equal (owner, get_file (page)))
         || piena_export_would_replace_another (page, folder);
}

/* The map's own settings, or else those of the last export. Faulty ones are named, and the dialog then starts
 * afresh. */
static PienaExportSettings *
recall (PienaWindow *window, PienaPage *page)
{
  PienaMap *map = piena_page_get_map (page);
  g_autoptr (GVariant) last = g_settings_get_value (piena_window_get_settings (window), LAST_EXPORT);
  g_autoptr (GError) error = NULL;
  PienaExportSettings *settings =
      piena_map_get_info (map)->export_settings
          ? piena_export_settings_recall (map, &(PienaIo){ .file = get_file (page) }, &error)
          : piena_export_settings_from_variant (last, NULL, &error);

  if (error)
    piena_page_show_notice (page, NOTICE, error->message, NULL, NULL);
  if (settings && is_folder_taken (page, settings))
    g_clear_pointer (&settings->folder, g_free);
  return settings ?: piena_export_settings_new ();
}

static void
export_as (PienaWindow *window, PienaPage *page)
{
  piena_export_dialog_show (window, page,
                            g_object_steal_data (G_OBJECT (page), FAILED) ?: recall (window, page));
}

static void
export_again (PienaWindow *window, PienaPage *page)
{
  PienaExportSettings *failed = g_object_steal_data (G_OBJECT (page), FAILED);
  g_autoptr (PienaExportSettings) settings = failed ?: recall (window, page);

  if (failed || !settings->folder)
    {
      piena_export_dialog_show (window, page, g_steal_pointer (&settings));
      return;
    }

  g_autoptr (GFile) folder = piena_io_resolve (&(PienaIo){ .file = get_file (page) }, settings->folder);
  piena_export_start (window, page, settings, folder);
}

static void
shown (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GtkWidget) window = data;
  g_autoptr (GError) error = NULL;

  if (!g_app_info_launch_default_for_uri_finish (result, &error) && gtk_widget_get_visible (window))
    piena_prompt_error (window, _ ("The export could not be opened"), error);
}

static void
show_export (GSimpleAction *action, GVariant *uri, gpointer window)
{
  g_autoptr (GdkAppLaunchContext) context =
      gdk_display_get_app_launch_context (gtk_widget_get_display (window));

  g_app_info_launch_default_for_uri_async (g_variant_get_string (uri, NULL), G_APP_LAUNCH_CONTEXT (context),
                                           NULL, shown, g_object_ref (window));
}

void
piena_export_attach (PienaWindow *window)
{
  static const GActionEntry actions[] = {
    { .name = "show-export", .activate = show_export, .parameter_type = "s" }
  };
  static const PienaCommand commands[] = {
    { "export", N_ ("_Export…"), "file.export", "<Control><Shift>e", export_as, .enabled = is_idle },
    { "export-again", N_ ("Export A_gain"), "file.export", "<Control>e", export_again, .enabled = is_idle },
    { "export-picture", N_ ("Export P_icture…"), "file.export", .run = piena_picture_dialog_show },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  g_signal_connect (window, "page-added", G_CALLBACK (note_owner), NULL);
  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
  gtk_box_append (piena_window_get_bar (window, PIENA_BAR_END),
                  piena_commands_make_button (window, "win.export", "piena-export-symbolic"));
}
