#include "ui/import/import-dialog.h"

#include "edit/palette/palettes.h"
#include "model/words.h"
#include "ui/art/controls.h"
#include "ui/art/thumbnail.h"
#include "ui/art/warnings.h"
#include "ui/import/cut-form.h"
#include "ui/palette/palette-panel.h"
#include "ui/shell/edits.h"
#include "ui/shell/jobs.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/form.h"
#include "ui/widgets/mixed-field.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

#define PIENA_TYPE_IMPORT_DIALOG (piena_import_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PienaImportDialog, piena_import_dialog, PIENA, IMPORT_DIALOG, PienaDialog)

struct _PienaImportDialog
{
  PienaDialog parent_instance;
  GtkListView *files;
  GtkSingleSelection *file_selection;
  GtkStringList *file_names;
  PienaCutForm *form;
  GtkWidget *hint, *sheet, *sheet_frame, *results_frame, *problem_frame;
  GtkGridView *results;
  GtkDropDown *target;
  PienaMixedField *target_field;
  GtkLabel *summary, *problem;

  PienaWindow *window;
  PienaPage *page;
  PienaGrid grid;
  PienaArt *art; /* its own, so that cancelling leaves no pixels behind */
  char *name;
  GPtrArray *sources;
  GPtrArray *palettes; /* that the target offers after a new one; referenced */
  GListStore *shown;
  GHashTable *waiting; /* position → the PienaProgress of its newest cutting */
};

G_DEFINE_FINAL_TYPE (PienaImportDialog, piena_import_dialog, PIENA_TYPE_DIALOG)

/* Several files are listed after a row for all of them, which is position -1. */
static int
current_position (PienaImportDialog *self)
{
  return (int) gtk_single_selection_get_selected (self->file_selection) - (self->sources->len > 1);
}

static PienaImportFile *
current_source (PienaImportDialog *self)
{
  return current_position (self) < 0 ? NULL : self->sources->pdata[current_position (self)];
}

static void
draw_sheet (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer self)
{
  const PienaImportFile *source = current_source (self);

  piena_drawing_checkerboard (cr, GTK_WIDGET (area));
  if (!source || !source->surface)
    return;

  PienaPixels pixels = piena_pixels_of_surface (source->surface);
  cairo_matrix_t matrix =
      piena_drawing_fit (PIENA_RECT (0, 0, pixels.width, pixels.height), width, height, 4);
  cairo_transform (cr, &matrix);
  piena_drawing_surface (cr, source->surface);
  piena_drawing_set_colour (cr, PIENA_HANDLE_COLOUR, 0.9);
  for (guint i = 0; i < source->pieces->len; i++)
    {
      PienaRect piece = g_array_index (source->pieces, PienaRect, i);

      cairo_rectangle (cr, piece.x, piece.y, piece.width, piece.height);
      piena_drawing_stroke (cr, 1);
    }
}

static void
decorate_result (cairo_t *cr, const PienaGrid *grid, const PienaElement *element, gpointer data)
{
  piena_drawing_footprint (cr, grid, element, element->height > 0 ? 0.12 : 0);
}

static char *
describe_result (const PienaElement *element)
{
  return g_strdup_printf ("%s\n%d×%d %s", element->name, element->footprint.pie, element->footprint.na,
                          piena_translate_kind (element->kind));
}

/* A sentence for each picture that gives nothing. The array ends with NULL. */
static GPtrArray *
list_problems (PienaImportDialog *self)
{
  GPtrArray *problems = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (guint i = 0; i < self->sources->len; i++)
    {
      const PienaImportFile *source = self->sources->pdata[i];

      /* Why a file cannot be read is said with its name; why a cut gives nothing is not. */
      if (source->problem)
        g_ptr_array_add (problems, source->surface ? g_strdup_printf ("%s: %s", source->name, source->problem)
                                                   : g_strdup (source->problem));
    }
  return problems;
}

static void
update_summary (PienaImportDialog *self)
{
  g_autoptr (GPtrArray) problems = list_problems (self);
  g_autofree char *lines = problems->len ? g_strjoinv ("\n", (char **) problems->pdata) : NULL;
  guint elements = 0, backgrounds = 0;

  for (guint i = 0; i < self->sources->len; i++)
    {
      const PienaImportFile *source = self->sources->pdata[i];

      elements += source->elements->len;
      backgrounds += !source->problem && source->cut.use == PIENA_USE_BACKGROUND;
    }

  g_autofree char *first = g_strdup_printf (ngettext ("%u element.", "%u elements.", elements), elements);
  g_autofree char *second =
      g_strdup_printf (ngettext ("%u background.", "%u backgrounds.", backgrounds), backgrounds);
  g_autofree char *summary = g_strjoin (" ", first, backgrounds ? second : NULL, NULL);
  gboolean busy = g_hash_table_size (self->waiting) > 0;

  gtk_label_set_text (self->summary, busy ? _ ("Cutting…") : summary);
  gtk_label_set_text (self->problem, lines ?: "");
  gtk_widget_set_visible (self->problem_frame, problems->len > 0);
  gtk_widget_set_sensitive (GTK_WIDGET (self->target), elements > 0);
  g_object_set (self, "can-accept", !busy && elements + backgrounds > 0, NULL);
}

/* Shows a character once for each direction, so that a wrong order of rows is seen. */
static void
list_directions (const PienaElement *character, GPtrArray *elements)
{
  for (int direction = 0; direction < PIENA_N_DIRECTIONS; direction++)
    if (character->directions[direction])
      {
        PienaElement *pose = piena_element_copy (character);

        g_free (pose->name);
        pose->name = g_strdup (_ (piena_direction_labels ()[direction]));
        if (!piena_rect_is_empty (pose->rect))
          pose->rect = g_array_index (character->directions[direction], PienaFrame, 0).rect;
        g_ptr_array_add (elements, pose);
      }
}

static void
show_results (PienaImportDialog *self)
{
  const PienaImportFile *current = current_source (self);
  g_autoptr (GPtrArray) elements = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < self->sources->len; i++)
    {
      const PienaImportFile *source = self->sources->pdata[i];

      for (guint j = 0; j < source->elements->len; j++)
        if (source == current && source->cut.use == PIENA_USE_CHARACTER)
          list_directions (source->elements->pdata[j], elements);
        else if (source == current || !current)
          g_ptr_array_add (elements, g_object_ref (source->elements->pdata[j]));
    }
  g_list_store_splice (self->shown, 0, g_list_model_get_n_items (G_LIST_MODEL (self->shown)), elements->pdata,
                       elements->len);
  gtk_widget_set_visible (self->results_frame, !current || elements->len > 0);
  gtk_widget_set_visible (self->sheet_frame, current != NULL);
  gtk_widget_queue_draw (self->sheet);
  update_summary (self);
}

static void
file_selected (PienaImportDialog *self)
{
  const PienaImportFile *source = current_source (self);
  gboolean readable = source && source->surface;

  if (readable)
    {
      PienaPixels pixels = piena_pixels_of_surface (source->surface);
      guint32 corner = piena_pixels_get (&pixels, 0, 0);

      piena_cut_form_set_cut (self->form, &source->cut, corner >> 24 == 0xff ? corner : 0xffff00ff);
    }
  gtk_widget_set_visible (GTK_WIDGET (self->form), readable);
  gtk_widget_set_visible (self->hint, !source);
  show_results (self);
}

static void
lend_pixels (PienaImportDialog *self, const PienaImportFile *source)
{
  if (source->surface)
    piena_art_set_surface (self->art, source->image, source->surface);
}

typedef struct
{
  PienaImportDialog *dialog; /* weak */
  int position;
  PienaImportFile *source, *result;
  PienaCut cut;
  PienaGrid grid;
  PienaProgress *progress; /* the job's own: a newer cutting cancels it */
} Cutting;

static gboolean
run_cutting (gpointer data, PienaProgress *progress, GError **error)
{
  Cutting *job = data;

  job->result = piena_import_file_recut (job->source, &job->cut, &job->grid, job->progress, error);
  return job->result != NULL;
}

static void
cutting_done (PienaWindow *window, gpointer data, const GError *error)
{
  g_autofree Cutting *job = data;
  PienaImportDialog *self = job->dialog;

  if (self && job->result
      && g_hash_table_lookup (self->waiting, GINT_TO_POINTER (job->position)) == job->progress)
    {
      g_hash_table_remove (self->waiting, GINT_TO_POINTER (job->position));
      lend_pixels (self, job->result);
      piena_import_file_unref (self->sources->pdata[job->position]);
      self->sources->pdata[job->position] = g_steal_pointer (&job->result);
      show_results (self);
    }
  g_clear_weak_pointer (&job->dialog);
  g_clear_pointer (&job->result, piena_import_file_unref);
  piena_import_file_unref (job->source);
  g_object_unref (job->progress);
}

static void
drop_progress (gpointer progress)
{
  g_cancellable_cancel (piena_progress_get_cancellable (progress));
  g_object_unref (progress);
}

static void
cut_changed (PienaImportDialog *self)
{
  if (!current_source (self))
    return;

  Cutting *job = g_new0 (Cutting, 1);
  g_set_weak_pointer (&job->dialog, self);
  job->position = current_position (self);
  job->source = piena_import_file_ref (current_source (self));
  job->cut = piena_cut_form_get_cut (self->form);
  job->grid = self->grid;
  job->progress = piena_progress_new ();
  g_hash_table_insert (self->waiting, GINT_TO_POINTER (job->position), g_object_ref (job->progress));
  update_summary (self);
  piena_job_run (self->window, _ ("Cutting…"), run_cutting, cutting_done, job);
}

/* The palette to add to, or NULL for a new one. */
static PienaPalette *
get_target (PienaImportDialog *self)
{
  guint position = gtk_drop_down_get_selected (self->target);

  return position > 0 && position <= self->palettes->len ? self->palettes->pdata[position - 1] : NULL;
}

static void
announce (PienaImportDialog *self, const GArray *tiles)
{
  g_autofree char *text =
      g_strdup_printf (ngettext ("Added %u element.", "Added %u elements.", tiles->len), tiles->len);
  PienaEditor *editor = piena_page_get_editor (self->page);
  guint offered = 0;

  for (guint i = 0; i < self->sources->len; i++)
    offered += ((PienaImportFile *) self->sources->pdata[i])->elements->len;
  if (offered)
    piena_window_say (self->window, tiles->len ? text : _ ("The palette has all of this art already."));
  if (tiles->len)
    piena_editor_set_tiles (editor, &g_array_index (tiles, PienaTile, 0), 1);
}

static void
accepted (PienaDialog *dialog)
{
  PienaImportDialog *self = PIENA_IMPORT_DIALOG (dialog);

  if (!piena_page_prepare_edit (self->page, PIENA_INTERRUPTING))
    return;

  PienaLayer *root = piena_map_get_root (piena_page_get_map (self->page));
  g_autoptr (GPtrArray) problems = list_problems (self);
  guint layers = piena_layer_get_children (root)->len;
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) tiles =
      piena_import_apply (piena_page_get_history (self->page), piena_page_get_art (self->page), self->sources,
                          get_target (self), self->name, &error);

  if (!tiles)
    {
      piena_prompt_error (GTK_WIDGET (self->window), _ ("The art could not be added"), error);
      return;
    }
  announce (self, tiles);
  piena_page_show_warnings (self->page, "import", problems);
  if (piena_layer_get_children (root)->len > layers)
    piena_page_show_news (self->page, "background", _ ("The background was added below the other layers."),
                          _ ("Fit to _Grid"), "win.fit-background");
}

static gboolean
has_picture (PienaPalette *palette, const PienaImage *image)
{
  for (guint i = 0; i < piena_palette_count (palette); i++)
    if (piena_image_equal (piena_palette_get_nth (palette, i)->image, image))
      return TRUE;
  return FALSE;
}

/* Art that comes again goes where it is. A stray picture joins the palette in view, unless other maps share
 * that. */
static gboolean
suits (PienaImportDialog *self, PienaPalette *palette)
{
  const PienaImportFile *first = self->sources->pdata[0];
  gboolean stray = self->sources->len == 1 && first->elements->len == 1;

  return has_picture (palette, first->image)
         || (palette == piena_palette_panel_get_palette (self->window)
             && (!piena_palette_count (palette) || (stray && !piena_palette_get_info (palette)->source)));
}

/* Runs again after an undo or a reload. The choice stays then, and becomes a new palette if its own is gone.
 */
static void
offer_palettes (PienaImportDialog *self)
{
  gboolean is_first = g_list_model_get_n_items (gtk_drop_down_get_model (self->target)) == 0;
  g_autoptr (PienaPalette) target = get_target (self) ? g_object_ref (get_target (self)) : NULL;
  PienaMap *map = piena_page_get_map (self->page);
  g_autoptr (GPtrArray) labels = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  guint selected = 0;

  g_ptr_array_add (labels, g_strdup_printf (_ ("New palette “%s”"), self->name));
  g_ptr_array_set_size (self->palettes, 0);
  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    {
      PienaPalette *palette = piena_map_get_nth_palette (map, i);

      if (piena_palette_get_info (palette)->missing)
        continue;
      if (is_first ? suits (self, palette) : palette == target)
        selected = labels->len;
      g_ptr_array_add (labels, piena_palette_dup_label (palette));
      g_ptr_array_add (self->palettes, g_object_ref (palette));
    }
  piena_mixed_field_show_choices (self->target_field, (const char *const *) labels->pdata, selected);
}

static void
piena_import_dialog_finalize (GObject *object)
{
  PienaImportDialog *self = PIENA_IMPORT_DIALOG (object);

  g_hash_table_unref (self->waiting);
  g_ptr_array_unref (self->palettes);
  g_ptr_array_unref (self->sources);
  g_object_unref (self->shown);
  g_object_unref (self->art);
  g_free (self->name);
  G_OBJECT_CLASS (piena_import_dialog_parent_class)->finalize (object);
}

static void
piena_import_dialog_class_init (PienaImportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = piena_import_dialog_finalize;
  PIENA_DIALOG_CLASS (klass)->accepted = accepted;
  g_type_ensure (PIENA_TYPE_CUT_FORM);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/import/import-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaImportDialog, files);
  gtk_widget_class_bind_template_child (widget_class, PienaImportDialog, file_selection);
  gtk_widget_class_bind_template_child (widget_class, PienaImportDialog, file_names);
  gtk_widget_class_bind_template_child (widget_class, PienaImportDialog, form);
  gtk_widget_class_bind_template_child (widget_class, PienaImportDialog, hint);
  gtk_widget_class_bind_template_child (widget_class, PienaImportDialog, sheet);
  gtk_widget_class_bind_template_child (widget_class, PienaImportDialog, sheet_frame);
  gtk_widget_class_bind_template_child (widget_class, PienaImportDialog, results);
  gtk_widget_class_bind_template_child (widget_class, PienaImportDialog, results_frame);
  gtk_widget_class_bind_template_child (widget_class, PienaImportDialog, target);
  gtk_widget_class_bind_template_child (widget_class, PienaImportDialog, summary);
  gtk_widget_class_bind_template_child (widget_class, PienaImportDialog, problem);
  gtk_widget_class_bind_template_child (widget_class, PienaImportDialog, problem_frame);
  gtk_widget_class_bind_template_callback (widget_class, cut_changed);
}

static void
piena_import_dialog_init (PienaImportDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->art = piena_art_new ();
  self->palettes = g_ptr_array_new_with_free_func (g_object_unref);
  self->shown = g_list_store_new (PIENA_TYPE_ELEMENT);
  self->waiting = g_hash_table_new_full (NULL, NULL, NULL, drop_progress);

  g_autoptr (GtkListItemFactory) labels = piena_label_factory_new ();
  g_autoptr (GtkNoSelection) results = gtk_no_selection_new (g_object_ref (G_LIST_MODEL (self->shown)));
  gtk_list_view_set_factory (self->files, labels);
  gtk_grid_view_set_model (self->results, GTK_SELECTION_MODEL (results));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->sheet), draw_sheet, self, NULL);
  self->target_field = piena_mixed_field_new (GTK_WIDGET (self->target), NULL, NULL);
  piena_widget_set_name (GTK_WIDGET (self->target), _ ("Palette to add to"));
}

void
piena_import_dialog_present (PienaWindow *window, GPtrArray *sources, const char *name)
{
  PienaImportDialog *self = g_object_new (PIENA_TYPE_IMPORT_DIALOG, NULL);

  self->window = window;
  self->page = piena_window_get_page (window);
  self->grid = *piena_map_get_grid (piena_page_get_map (self->page));
  self->sources = sources;
  self->name = g_strdup (name);
  if (sources->len > 1)
    gtk_string_list_append (self->file_names, _ ("All pictures"));
  for (guint i = 0; i < sources->len; i++)
    {
      lend_pixels (self, sources->pdata[i]);
      gtk_string_list_append (self->file_names, ((PienaImportFile *) sources->pdata[i])->name);
    }
  piena_thumbnail_grid_set_style (
      self->results,
      &(PienaThumbnailStyle){ self->art, self->grid, 108, 88, decorate_result, describe_result, NULL });
  offer_palettes (self);
  file_selected (self);
  g_signal_connect_object (self->file_selection, "selection-changed", G_CALLBACK (file_selected), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (piena_page_get_history (self->page), "changed", G_CALLBACK (offer_palettes), self,
                           G_CONNECT_SWAPPED);
  gtk_window_set_focus (GTK_WINDOW (self), gtk_window_get_default_widget (GTK_WINDOW (self)));
  piena_dialog_present (PIENA_DIALOG (self), GTK_WIDGET (window));
}
