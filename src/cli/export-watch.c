#include "cli/export-watch.h"

#include "cli/load.h"
#include "cli/ticker.h"
#include "formats/project/project-file.h"
#include "project/export-inputs.h"
#include "project/watch.h"

#include <glib/gi18n.h>

typedef struct
{
  gboolean (*export) (GFile **operands, PienaProgress *progress, GError **error);
  GFile **operands, *preset;
  PienaProgress *progress;
  PienaWatch *watch;
  GHashTable *files, *folders;
  gboolean has_failed;
} Watcher;

/* It comes before the export, so that a change during that is not missed. After a failure the old list still
 * counts, since a map that cannot be read names nothing. */
static void
watch_inputs (Watcher *self)
{
  if (!self->has_failed)
    g_hash_table_remove_all (self->folders);
  g_hash_table_remove_all (self->files);
  if (self->preset)
    {
      g_hash_table_add (self->files, g_object_ref (self->preset));
      piena_file_set_add_folder_of (self->folders, self->preset);
    }
  piena_cli_forget_files ();
  piena_export_list_inputs (&(PienaIo){ .file = self->operands[0], .loader = piena_cli_get_loader () },
                            self->files, self->folders);
  piena_watch_set_folders (self->watch, self->folders);
  piena_cli_forget_files ();
}

static void
export_now (Watcher *self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *time = g_date_time_format (now, "%X"), *place = g_file_get_parse_name (self->operands[1]);

  watch_inputs (self);
  self->has_failed = !self->export(self->operands, self->progress, &error);
  if (!self->has_failed)
    piena_cli_print (_ ("%s Exported to %s."), time, place);
  else if (error && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      g_autofree char *line = g_strdup_printf (_ ("%s The export failed: %s"), time, error->message);

      piena_ticker_put_line (stderr, line);
    }
  fflush (stdout);
}

/* What the export itself writes or makes must never start another. */
static gboolean
is_output (const Watcher *self, GFile *file)
{
  GFile *folder = self->operands[1];

  return g_file_equal (file, folder) || g_file_has_prefix (file, folder) || g_file_has_prefix (folder, file);
}

/* A file that is not among the inputs may be a new map of the project, or what a failed export could not
 * read. */
static gboolean
may_be_new_input (const Watcher *self, GFile *file)
{
  gboolean is_project = piena_file_is_project (self->operands[0]),
           is_palette = piena_format_for_palette (file) != NULL;

  if (is_output (self, file))
    return FALSE;
  if (piena_file_is_project (file) || (self->has_failed && (is_palette || piena_format_for_map (file))))
    return TRUE;
  return is_project
         && ((piena_format_for_map (file) && !is_palette)
             || (!g_hash_table_contains (self->folders, file)
                 && g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_DIRECTORY));
}

static gboolean
is_affected (const Watcher *self, GHashTable *changed)
{
  GHashTableIter iter;
  gpointer file;

  for (g_hash_table_iter_init (&iter, changed); g_hash_table_iter_next (&iter, &file, NULL);)
    if (piena_file_set_covers (self->files, file) || may_be_new_input (self, file))
      return TRUE;
  for (g_hash_table_iter_init (&iter, self->files); g_hash_table_iter_next (&iter, &file, NULL);)
    if (piena_file_set_covers (changed, file))
      return TRUE;
  return FALSE;
}

static void
on_changed (GHashTable *changed, gpointer self)
{
  if (is_affected (self, changed))
    export_now (self);
}

static gboolean
quit (GCancellable *cancellable, gpointer loop)
{
  g_main_loop_quit (loop);
  return G_SOURCE_REMOVE;
}

void
piena_cli_watch_export (gboolean (*export) (GFile **operands, PienaProgress *progress, GError **error),
                        GFile **operands, GFile *preset, PienaProgress *progress)
{
  g_autoptr (GMainLoop) loop = g_main_loop_new (NULL, FALSE);
  g_autoptr (GSource) interrupt = g_cancellable_source_new (piena_progress_get_cancellable (progress));
  g_autoptr (GHashTable) files = piena_file_set_new (), folders = piena_file_set_new ();
  Watcher self = { export, operands, preset, progress, NULL, files, folders };

  self.watch = piena_watch_new (NULL, on_changed, &self);
  g_source_set_callback (interrupt, G_SOURCE_FUNC (quit), loop, NULL);
  g_source_attach (interrupt, NULL);
  piena_ticker_hide ();
  export_now (&self);
  g_main_loop_run (loop);
  piena_watch_free (self.watch);
}
