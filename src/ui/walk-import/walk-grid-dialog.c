#include "ui/walk-import/walk-grid-dialog.h"

#include "edit/history/edit.h"
#include "formats/grids/painted-area.h"
#include "import/walk-grids.h"
#include "ui/files/files.h"
#include "ui/shell/commands.h"
#include "ui/shell/edits.h"
#include "ui/shell/jobs.h"
#include "ui/walk-import/walk-table-form.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>
#include <math.h>

/* The work before the dialog, and then that after it. */
typedef struct
{
  PienaPage *page;
  PienaMap *snapshot;
  PienaArt *art;
  GFile *file;
  PienaWalkTable *table;
  cairo_surface_t *backdrop;
  GPtrArray *layers;
} Import;

typedef struct
{
  PienaPage *page;
  PienaWalkTableForm *form;
} Question;

static Import *
import_new (PienaPage *page)
{
  Import *self = g_new0 (Import, 1);

  self->page = g_object_ref (page);
  self->snapshot = piena_history_snapshot (piena_page_get_history (page));
  self->art = piena_art_snapshot (piena_page_get_art (page));
  return self;
}

static void
import_free (gpointer data)
{
  Import *self = data;

  g_object_unref (self->page);
  g_object_unref (self->snapshot);
  g_object_unref (self->art);
  g_clear_object (&self->file);
  g_clear_pointer (&self->table, piena_walk_table_free);
  cairo_surface_destroy (self->backdrop);
  g_clear_pointer (&self->layers, g_ptr_array_unref);
  g_free (self);
}

static gboolean
make_layers (gpointer data, PienaProgress *progress, GError **error)
{
  Import *self = data;

  self->layers = piena_walk_table_make_layers (self->table, self->snapshot, progress, error);
  return self->layers != NULL;
}

static void
add_layers (PienaPage *page, gpointer data)
{
  const GPtrArray *layers = ((const Import *) data)->layers;
  PienaHistory *history = piena_page_open_edit (page, _ ("Add Walk Grid"), PIENA_UNLESS_BUSY);

  for (guint i = 0; i < layers->len; i++)
    piena_edit_insert_layer (history, piena_map_get_root (piena_page_get_map (page)), -1, layers->pdata[i]);
  piena_history_commit (history);
  piena_editor_set_layer (piena_page_get_editor (page), layers->pdata[0]);
}

static void
layers_made (PienaWindow *window, gpointer data, const GError *error)
{
  if (error)
    import_free (data);
  else
    piena_page_edit_when_free (((Import *) data)->page, add_layers, data, import_free);
}

static void
accepted (PienaDialog *dialog, const Question *question)
{
  Import *self = import_new (question->page);

  self->table = piena_walk_table_copy (piena_walk_table_form_get_table (question->form));
  piena_job_run (piena_page_get_window (self->page), _ ("Laying the walk grid on the cells…"), make_layers,
                 layers_made, self);
}

static void
question_free (gpointer question, GClosure *closure)
{
  g_free (question);
}

/* A game's rows usually count from where its slices do. */
static gboolean
counts_from_top (PienaMap *map)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);

  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_info (layers->pdata[i])->image)
      return !piena_layer_get_info (layers->pdata[i])->image->slices.from_bottom;
  return TRUE;
}

static gboolean
read_table (gpointer data, PienaProgress *progress, GError **error)
{
  Import *self = data;
  const PienaGrid *grid = piena_map_get_grid (self->snapshot);
  PienaRect picture = piena_map_find_painted_area (self->snapshot, NULL);

  if (piena_rect_is_empty (picture))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                           _ ("The map is empty. Add its background first."));
      return FALSE;
    }
  self->table = piena_walk_table_load (&(PienaIo){ self->file, progress }, picture, grid,
                                       counts_from_top (self->snapshot), error);
  if (!self->table)
    return FALSE;

  g_autoptr (PienaScene) scene = piena_scene_new (self->snapshot, self->art);
  double scale = (double) PIENA_WALK_PREVIEW_SIZE / MAX (picture.width, picture.height);
  PienaView view = { llround (picture.x * scale), llround (picture.y * scale),
                     (int) ceil (picture.width * scale), (int) ceil (picture.height * scale), scale };
  self->backdrop = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, view.width, view.height);
  piena_scene_draw (scene, self->backdrop, &view);
  return piena_progress_step (progress, 1, error);
}

static void
present (PienaPage *page, gpointer data)
{
  Import *self = data;
  GtkWidget *form = piena_walk_table_form_new (g_steal_pointer (&self->table), self->backdrop,
                                               piena_map_get_grid (self->snapshot));
  PienaDialog *dialog = piena_dialog_new (_ ("Walk Grid From File"), _ ("_Add"), form);

  g_signal_connect_data (dialog, "accepted", G_CALLBACK (accepted),
                         g_memdup2 (&(Question){ page, PIENA_WALK_TABLE_FORM (form) }, sizeof (Question)),
                         question_free, 0);
  piena_window_set_page (piena_page_get_window (page), page);
  piena_dialog_present (dialog, GTK_WIDGET (page));
  gtk_widget_grab_focus (gtk_window_get_default_widget (GTK_WINDOW (dialog)));
}

static void
table_read (PienaWindow *window, gpointer data, const GError *error)
{
  if (!error)
    {
      piena_page_edit_when_free (((Import *) data)->page, present, data, import_free);
      return;
    }
  piena_prompt_error (GTK_WIDGET (window), _ ("The walk grid could not be read"), error);
  import_free (data);
}

static void
read_file (PienaPage *page, GFile *file)
{
  Import *self = import_new (page);

  self->file = g_object_ref (file);
  piena_job_run (piena_page_get_window (page), _ ("Reading the walk grid…"), read_table, table_read, self);
}

static void
file_chosen (GListModel *files, gpointer page)
{
  g_autoptr (GFile) file = files ? g_list_model_get_item (files, 0) : NULL;

  if (file)
    read_file (page, file);
}

static void
choose_file (PienaWindow *window, PienaPage *page)
{
  g_autoptr (GFile) folder = piena_files_dup_folder (window);

  piena_prompt_files (GTK_WIDGET (page),
                      &(PienaChoice){ PIENA_CHOOSE_OPEN, _ ("Choose a Walk Grid"), folder,
                                      .filters = { piena_filter_new_for_walk_grids () } },
                      file_chosen, page);
}

static gboolean
files_dropped (PienaWindow *window, GPtrArray *files)
{
  g_autofree char *name = g_file_get_basename (files->pdata[0]), *lower = g_ascii_strdown (name ?: "", -1);
  gboolean is_taken = piena_window_get_page (window) && files->len == 1 && g_str_has_suffix (lower, ".csv");

  if (is_taken)
    read_file (piena_window_get_page (window), files->pdata[0]);
  return is_taken;
}

void
piena_walk_grid_dialog_attach (PienaWindow *window)
{
  static const PienaCommand commands[] = {
    { "add-walk-grid", N_ ("Walk Grid From _File…"), "layer.new", .run = choose_file },
  };

  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
  g_signal_connect (window, "files-dropped", G_CALLBACK (files_dropped), NULL);
}
