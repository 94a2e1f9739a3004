#include "ui/import/import-commands.h"

#include "formats/atlas/readers.h"
#include "import/import.h"
#include "render/art/decode.h"
#include "ui/background/new-from-picture.h"
#include "ui/files/files.h"
#include "ui/import/collect-art.h"
#include "ui/import/import-dialog.h"
#include "ui/import/sheet-dialog.h"
#include "ui/shell/commands.h"
#include "ui/shell/edits.h"
#include "ui/shell/jobs.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

typedef struct
{
  PienaPage *page;
  GFile *map_file; /* or NULL */
  GPtrArray *files;
  PienaImportPlan *plan;
  PienaGrid grid;
} Reading;

static void
reading_free (gpointer data)
{
  Reading *reading = data;

  g_ptr_array_unref (reading->files);
  g_clear_pointer (&reading->plan, piena_import_plan_free);
  g_clear_object (&reading->map_file);
  g_object_unref (reading->page);
  g_free (reading);
}

static gboolean
run_reading (gpointer data, PienaProgress *progress, GError **error)
{
  Reading *reading = data;

  reading->plan =
      piena_import_read_files (reading->files, reading->map_file, &reading->grid, 0, progress, error);
  return reading->plan != NULL;
}

static void
offer_art (PienaPage *page, gpointer data)
{
  Reading *reading = data;
  g_autofree char *name = piena_import_dup_name (reading->files);

  piena_window_set_page (piena_page_get_window (page), page);
  piena_import_dialog_present (piena_page_get_window (page), g_steal_pointer (&reading->plan), name);
}

static void
reading_done (PienaWindow *window, gpointer data, const GError *error)
{
  Reading *reading = data;

  if (!error)
    {
      piena_page_edit_when_free (reading->page, offer_art, reading, reading_free);
      return;
    }
  piena_prompt_error (GTK_WIDGET (window), _ ("The art could not be added"), error);
  reading_free (reading);
}

/* Takes @files. */
static void
read_files (PienaWindow *window, PienaPage *page, GPtrArray *files)
{
  Reading *reading = g_new0 (Reading, 1);

  reading->page = g_object_ref (page);
  reading->files = files;
  reading->grid = *piena_map_get_grid (piena_page_get_map (page));
  g_set_object (&reading->map_file, piena_document_get_file (piena_page_get_document (page)));
  piena_job_run (window, _ ("Looking at the pictures…"), run_reading, reading_done, reading);
}

static void
files_chosen (GListModel *chosen, gpointer page)
{
  if (!chosen)
    return;

  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < g_list_model_get_n_items (chosen); i++)
    g_ptr_array_add (files, g_list_model_get_item (chosen, i));
  read_files (piena_page_get_window (page), page, files);
}

static void
choose (PienaWindow *window, PienaPage *page, PienaChoice choice)
{
  g_autoptr (GFile) folder = piena_files_dup_folder (window);

  choice.folder = folder;
  piena_prompt_files (GTK_WIDGET (page), &choice, files_chosen, page);
}

static GtkFileFilter *
make_art_filter (void)
{
  g_autoptr (GPtrArray) extensions = piena_atlas_list_extensions ();
  GtkFileFilter *filter =
      piena_filter_new (_ ("Pictures and atlas definitions"), (const char *const *) extensions->pdata);

  gtk_file_filter_add_pixbuf_formats (filter);
  return filter;
}

static void
add_art (PienaWindow *window, PienaPage *page)
{
  choose (window, page,
          (PienaChoice){ .mode = PIENA_CHOOSE_OPEN_MANY,
                         .title = _ ("Choose Pictures"),
                         .filters = { make_art_filter () } });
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
    if (piena_file_is_picture (dropped->pdata[i]) || piena_file_is_atlas_definition (dropped->pdata[i])
        || g_file_query_file_type (dropped->pdata[i], G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_DIRECTORY)
      g_ptr_array_add (files, g_object_ref (dropped->pdata[i]));
  if (!files->len)
    return FALSE;

  if (page)
    read_files (window, page, g_steal_pointer (&files));
  else if (files->len == 1 && !piena_file_is_atlas_definition (files->pdata[0]))
    piena_new_map_from_picture (window, files->pdata[0]);
  else
    piena_window_say (window, _ ("Make or open a map first, then drop the art on it."));
  return TRUE;
}

void
piena_import_attach (PienaWindow *window)
{
  static const PienaCommand commands[] = {
    { "add-art", N_ ("_Add Art…"), "map.art", "<Control><Shift>i", .run = add_art },
    { "add-art-folder", N_ ("Add a _Folder of Art…"), "map.art", "<Control><Alt>i", .run = add_art_folder },
    { "cut-sheet", N_ ("C_ut Sheet…"), "element.edit", .run = piena_cut_sheet, piena_can_cut_sheet },
    { "collect-art", N_ ("_Collect Art"), "map.files", NULL, .run = piena_collect_art },
  };

  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
  g_signal_connect (window, "files-dropped", G_CALLBACK (files_dropped), NULL);
}
