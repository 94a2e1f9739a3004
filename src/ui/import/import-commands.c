/* Bringing files in: Add Art, dropping pictures on the window, and Collect Art. */
#include "document/collect.h"
#include "import/import.h"
#include "ui/art/chosen-elements.h"
#include "ui/background/new-from-picture.h"
#include "ui/features.h"
#include "ui/files/files.h"
#include "ui/import/import-dialog.h"
#include "ui/shell/commands.h"
#include "ui/shell/jobs.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

typedef struct
{
  GPtrArray *files, *sources;
  PienaGrid grid;
} Reading;

static void
reading_free (gpointer data)
{
  Reading *reading = data;

  g_ptr_array_unref (reading->files);
  g_clear_pointer (&reading->sources, g_ptr_array_unref);
  g_free (reading);
}

static gboolean
run_reading (gpointer errand, PienaProgress *progress, GError **error)
{
  Reading *reading = ((PienaErrand *) errand)->data;

  reading->sources = piena_import_read (reading->files, &reading->grid, progress, error);
  if (reading->sources && !reading->sources->len)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                         _ ("There are no pictures in that folder."));
  return reading->sources && reading->sources->len;
}

static void
reading_done (PienaWindow *window, gpointer data, const GError *error)
{
  g_autoptr (PienaErrand) errand = data;
  Reading *reading = errand->data;
  g_autoptr (GFile) folder = g_file_get_parent (reading->files->pdata[0]);
  g_autofree char *name =
      piena_file_dup_title (reading->files->len > 1 && folder ? folder : reading->files->pdata[0]);

  if (error)
    piena_prompt_error (GTK_WIDGET (window), _ ("The art could not be added"), error);
  else if (piena_errand_resume (errand))
    piena_import_dialog_present (window, g_steal_pointer (&reading->sources), name);
}

/* Takes @files. */
static void
read_files (PienaWindow *window, PienaPage *page, GPtrArray *files)
{
  Reading reading = { .files = files, .grid = *piena_map_get_grid (piena_page_get_map (page)) };

  piena_job_run (window, _ ("Looking at the pictures…"), run_reading, reading_done,
                 piena_errand_new (window, page, g_memdup2 (&reading, sizeof reading), reading_free));
}

static void
files_chosen (GListModel *chosen, gpointer data)
{
  g_autoptr (PienaErrand) errand = data;

  if (!chosen || !piena_errand_resume (errand))
    return;

  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < g_list_model_get_n_items (chosen); i++)
    g_ptr_array_add (files, g_list_model_get_item (chosen, i));
  read_files (errand->window, errand->page, files);
}

static void
choose (PienaWindow *window, PienaPage *page, PienaChoice choice)
{
  g_autoptr (GFile) folder = piena_files_dup_folder (window);

  choice.folder = folder;
  piena_prompt_files (GTK_WIDGET (window), &choice, files_chosen,
                      piena_errand_new (window, page, NULL, NULL));
}

static void
add_art (PienaWindow *window, PienaPage *page)
{
  choose (window, page,
          (PienaChoice){ .mode = PIENA_CHOOSE_OPEN_MANY,
                         .title = _ ("Choose Pictures"),
                         .filters = { piena_filter_new_for_pictures () } });
}

static void
add_art_folder (PienaWindow *window, PienaPage *page)
{
  choose (window, page,
          (PienaChoice){ .mode = PIENA_CHOOSE_FOLDER, .title = _ ("Choose a Folder of Pictures") });
}

static gboolean
files_dropped (PienaWindow *window, GPtrArray *dropped)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  PienaPage *page = piena_window_get_page (window);

  for (guint i = 0; i < dropped->len; i++)
    if (piena_file_is_picture (dropped->pdata[i])
        || g_file_query_file_type (dropped->pdata[i], G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_DIRECTORY)
      g_ptr_array_add (files, g_object_ref (dropped->pdata[i]));
  if (!files->len)
    return FALSE;

  if (page)
    read_files (window, page, g_steal_pointer (&files));
  else if (files->len == 1 && piena_file_is_picture (files->pdata[0]))
    piena_new_map_from_picture (window, files->pdata[0]);
  else
    piena_window_say (window, _ ("Make or open a map first, then drop the art on it."));
  return TRUE;
}

typedef struct
{
  PienaMap *map;
  GFile *file;
  PienaCollection *collection;
} Collecting;

static void
collecting_free (gpointer data)
{
  Collecting *job = data;

  g_object_unref (job->map);
  g_object_unref (job->file);
  g_clear_pointer (&job->collection, piena_collection_free);
  g_free (job);
}

static gboolean
run_collecting (gpointer errand, PienaProgress *progress, GError **error)
{
  Collecting *job = ((PienaErrand *) errand)->data;

  job->collection = piena_collect_files (job->map, job->file, progress, error);
  return job->collection != NULL;
}

static void
withdraw_report (PienaPage *page)
{
  piena_page_withdraw_notice (page, "collect");
  g_signal_handlers_disconnect_by_func (piena_page_get_document (page), withdraw_report, page);
}

static void
report_collection (PienaPage *page, const PienaCollection *collection, guint detached)
{
  guint count = g_hash_table_size (collection->places), missing = collection->missing->len;
  g_autofree char *folder = g_file_get_parse_name (collection->folder);
  g_autoptr (GString) text = g_string_new (NULL);

  if (count)
    g_string_append_printf (text,
                            ngettext ("%u file now belongs in “%s”. Save the map to finish.",
                                      "%u files now belong in “%s”. Save the map to finish.", count),
                            count, folder);
  if (detached)
    {
      g_string_append (text, count ? " " : "");
      g_string_append_printf (text,
                              ngettext ("%u object no longer follows its template, which lies elsewhere.",
                                        "%u objects no longer follow their templates, which lie elsewhere.",
                                        detached),
                              detached);
    }
  if (missing)
    {
      g_autofree char *first = g_file_get_parse_name (collection->missing->pdata[0]);

      g_string_append (text, text->len ? " " : "");
      g_string_append_printf (
          text,
          ngettext ("%u file was not found: “%s”.", "%u files were not found; the first is “%s”.", missing),
          missing, first);
    }
  (missing ? piena_page_show_notice : piena_page_show_news) (
      page, "collect", text->len ? text->str : _ ("All of this map’s art is in its folder already."),
      count || detached ? _ ("_Save") : NULL, "win.save");
  g_signal_connect_object (piena_page_get_document (page), "notify::modified", G_CALLBACK (withdraw_report),
                           page, G_CONNECT_SWAPPED);
}

static void
collecting_done (PienaWindow *window, gpointer data, const GError *error)
{
  g_autoptr (PienaErrand) errand = data;
  const Collecting *job = errand->data;

  if (error)
    piena_prompt_error (GTK_WIDGET (window), _ ("The art could not be collected"), error);
  if (error || !piena_errand_resume (errand))
    return;

  PienaHistory *history = piena_page_begin_edit (errand->page, _ ("Collect Art"));
  guint detached = piena_collection_apply (job->collection, history);
  piena_history_commit (history);
  report_collection (errand->page, job->collection, detached);
}

static void
start_collecting (PienaWindow *window, PienaPage *page, gpointer data)
{
  if (!page)
    return;

  Collecting job = { .map = piena_history_snapshot (piena_page_get_history (page)),
                     .file = g_object_ref (piena_document_get_file (piena_page_get_document (page))) };
  piena_job_run (window, _ ("Collecting art…"), run_collecting, collecting_done,
                 piena_errand_new (window, page, g_memdup2 (&job, sizeof job), collecting_free));
}

static void
collect_art (PienaWindow *window, PienaPage *page)
{
  if (piena_document_get_file (piena_page_get_document (page)))
    start_collecting (window, page, NULL);
  else
    piena_files_save (window, page, TRUE, start_collecting, NULL);
}

void
piena_import_attach (PienaWindow *window)
{
  static const PienaCommand commands[] = {
    { "add-art", N_ ("_Add Art…"), "map.art", "<Control><Shift>i", .run = add_art },
    { "add-art-folder", N_ ("Add a _Folder of Art…"), "map.art", "<Control><Alt>i", .run = add_art_folder },
    { "collect-art", N_ ("_Collect Art"), "map.files", NULL, .run = collect_art },
  };

  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
  g_signal_connect (window, "files-dropped", G_CALLBACK (files_dropped), NULL);
}
