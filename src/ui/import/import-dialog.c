#include "ui/import/import-dialog.h"

#include "import/import.h"
#include "model/words.h"
#include "ui/art/controls.h"
#include "ui/art/thumbnail.h"
#include "ui/art/warnings.h"
#include "ui/import/cut-form.h"
#include "ui/import/picture-chooser.h"
#include "ui/import/planner.h"
#include "ui/import/sheet-view.h"
#include "ui/palette/palette-panel.h"
#include "ui/shell/edits.h"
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
  PienaPictureChooser *files;
  PienaCutForm *form;
  PienaSheetView *sheet;
  GtkWidget *hint, *results_frame, *problem_frame, *cell_width;
  GtkGridView *results;
  GtkDropDown *target;
  PienaMixedField *target_field, *cell_width_field;
  GtkLabel *summary, *problem;

  PienaWindow *window;
  PienaPage *page;
  PienaArt *art; /* its own, so that cancelling leaves no pixels behind */
  char *name;
  PienaImportPlanner *planner;
  GPtrArray *palettes; /* that the target offers after a new one; referenced */
  GListStore *shown;
  GHashTable *lent; /* the surfaces that the art has been given; referenced */
  guint n_joints;
};

G_DEFINE_FINAL_TYPE (PienaImportDialog, piena_import_dialog, PIENA_TYPE_DIALOG)

static const PienaImportPlan *
get_plan (PienaImportDialog *self)
{
  return piena_import_planner_get_plan (self->planner);
}

static const PienaImportFile *
get_source (PienaImportDialog *self, const GArray *positions, guint index)
{
  return get_plan (self)->sources->pdata[g_array_index (positions, guint, index)];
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

static void
update_summary (PienaImportDialog *self)
{
  const PienaImportPlan *plan = get_plan (self);
  guint elements = plan->elements->len, backgrounds = plan->n_backgrounds;
  g_autofree char *lines = plan->problems->len ? g_strjoinv ("\n", (char **) plan->problems->pdata) : NULL;
  g_autofree char *first = g_strdup_printf (ngettext ("%u element.", "%u elements.", elements), elements);
  g_autofree char *second =
      g_strdup_printf (ngettext ("%u background.", "%u backgrounds.", backgrounds), backgrounds);
  g_autofree char *summary = g_strjoin (" ", first, backgrounds ? second : NULL, NULL);
  gboolean busy = piena_import_planner_is_busy (self->planner);

  gtk_label_set_text (self->summary, busy ? _ ("Cutting…") : summary);
  gtk_label_set_text (self->problem, lines ?: "");
  gtk_widget_set_visible (self->problem_frame, plan->problems->len > 0);
  gtk_widget_set_sensitive (GTK_WIDGET (self->target), elements > 0);
  g_object_set (self, "can-accept", !busy && elements + backgrounds > 0, NULL);
}

/* Shows a character once for each direction, so that a wrong order of rows is seen. */
static GPtrArray *
list_directions (const PienaElement *character)
{
  GPtrArray *poses = g_ptr_array_new_with_free_func (g_object_unref);

  for (int direction = 0; direction < PIENA_N_DIRECTIONS; direction++)
    if (character->directions[direction])
      {
        PienaElement *pose = piena_element_copy (character);
        const PienaImage *image = piena_frame_get_picture (
            &g_array_index (character->directions[direction], PienaFrame, 0), character, NULL, &pose->rect);

        piena_image_unref (pose->image);
        pose->image = piena_image_ref ((PienaImage *) image);
        g_free (pose->name);
        pose->name = g_strdup (_ (piena_direction_labels ()[direction]));
        g_ptr_array_add (poses, pose);
      }
  return poses;
}

static void
show_results (PienaImportDialog *self, const GArray *positions)
{
  const PienaImportPlan *plan = get_plan (self);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) elements = positions->len ? g_ptr_array_new () : g_ptr_array_ref (plan->elements);

  for (guint i = 0; i < positions->len; i++)
    {
      const GPtrArray *own = plan->shown->pdata[g_array_index (positions, guint, i)];

      for (guint k = 0; k < own->len; k++)
        if (g_hash_table_add (seen, own->pdata[k]))
          g_ptr_array_add (elements, own->pdata[k]);
    }

  g_autoptr (GPtrArray) poses = elements->len == 1 ? list_directions (elements->pdata[0]) : NULL;
  const GPtrArray *shown = poses && poses->len ? poses : elements;
  g_list_store_splice (self->shown, 0, g_list_model_get_n_items (G_LIST_MODEL (self->shown)), shown->pdata,
                       shown->len);
  gtk_widget_set_visible (self->results_frame, positions->len != 1 || shown->len > 0);
}

static void
show_sheet (PienaImportDialog *self, const PienaImportFile *source)
{
  g_autoptr (GArray) pieces = g_array_new (FALSE, FALSE, sizeof (PienaSheetPiece));

  for (guint i = 0; source && i < source->pieces->len; i++)
    g_array_append_vals (
        pieces, &(PienaSheetPiece){ g_array_index (source->pieces, PienaRect, i), PIENA_NO_ELEMENT }, 1);
  piena_sheet_view_show (self->sheet, source ? source->surface : NULL, pieces);
  gtk_widget_set_visible (GTK_WIDGET (self->sheet), source && source->surface);
}

static void
show_form (PienaImportDialog *self, const GArray *positions)
{
  g_autoptr (GArray) cuts = g_array_new (FALSE, FALSE, sizeof (PienaCut));
  gboolean have_atlas = TRUE;
  guint32 corner = 0;

  for (guint i = 0; i < positions->len; i++)
    if (get_source (self, positions, i)->surface)
      {
        PienaCut cut = piena_import_planner_get_cut (self->planner, g_array_index (positions, guint, i));

        corner =
            cuts->len ? corner : piena_pixels_of_surface (get_source (self, positions, i)->surface).data[0];
        have_atlas &= get_source (self, positions, i)->atlas != NULL;
        g_array_append_val (cuts, cut);
      }
  if (cuts->len)
    piena_cut_form_show (self->form, (PienaCut *) cuts->data, cuts->len, have_atlas,
                         corner >> 24 == 0xff ? corner : 0xffff00ff);
  gtk_widget_set_visible (GTK_WIDGET (self->form), cuts->len > 0);
  gtk_widget_set_visible (self->hint, !positions->len);
}

static void
show_selection (PienaImportDialog *self)
{
  g_autoptr (GArray) positions = piena_picture_chooser_list_selected (self->files);

  show_form (self, positions);
  show_sheet (self, positions->len == 1 ? get_source (self, positions, 0) : NULL);
  show_results (self, positions);
}

static void
show_plan (PienaImportDialog *self)
{
  const PienaImportPlan *plan = get_plan (self);

  for (guint i = 0; i < plan->sources->len; i++)
    {
      const PienaImportFile *source = plan->sources->pdata[i];

      if (source->surface && g_hash_table_add (self->lent, cairo_surface_reference (source->surface)))
        piena_art_set_surface (self->art, source->image, source->surface);
    }
  piena_mixed_field_show_number (self->cell_width_field, plan->cell_width, FALSE);
  show_selection (self);
  update_summary (self);
}

static void
plan_again (PienaImportDialog *self)
{
  g_autoptr (GArray) positions = piena_picture_chooser_list_selected (self->files);

  piena_import_planner_start (self->planner);
  show_form (self, positions);
  update_summary (self);
}

/* Pictures that are made an animation or a character together become one. */
static void
cut_changed (PienaImportDialog *self)
{
  g_autoptr (GArray) positions = piena_picture_chooser_list_selected (self->files);

  self->n_joints++;
  for (guint i = 0; i < positions->len; i++)
    {
      PienaCut before = piena_import_planner_get_cut (self->planner, g_array_index (positions, guint, i)),
               cut = before;

      piena_cut_form_apply (self->form, &cut);
      if (cut.use != before.use || positions->len > 1)
        cut.joint = self->n_joints;
      piena_import_planner_set_cut (self->planner, g_array_index (positions, guint, i), &cut, NULL);
    }
  plan_again (self);
}

static void
pieces_changed (PienaImportDialog *self)
{
  g_autoptr (GArray) positions = piena_picture_chooser_list_selected (self->files);
  g_autoptr (GArray) rects = g_array_new (FALSE, FALSE, sizeof (PienaRect));
  const GArray *pieces = piena_sheet_view_get_pieces (self->sheet);

  if (positions->len != 1)
    return;

  PienaCut cut = piena_import_planner_get_cut (self->planner, g_array_index (positions, guint, 0));
  for (guint i = 0; i < pieces->len; i++)
    g_array_append_val (rects, g_array_index (pieces, PienaSheetPiece, i).rect);
  cut.mode = PIENA_CUT_BY_HAND;
  if (cut.use == PIENA_USE_BACKGROUND || cut.use == PIENA_USE_NOTHING)
    cut.use = PIENA_USE_ELEMENTS;
  piena_import_planner_set_cut (self->planner, g_array_index (positions, guint, 0), &cut, rects);
  plan_again (self);
}

static void
cell_width_edited (PienaMixedField *field, gpointer data)
{
  PienaImportDialog *self = data;

  piena_import_planner_set_cell_width (self->planner, (int) piena_mixed_field_get_number (field));
  plan_again (self);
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

  if (get_plan (self)->elements->len)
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
  guint layers = piena_layer_get_children (root)->len;
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) tiles =
      piena_import_apply (piena_page_get_history (self->page), piena_page_get_art (self->page),
                          get_plan (self), get_target (self), self->name, &error);

  if (!tiles)
    {
      piena_prompt_error (GTK_WIDGET (self->window), _ ("The art could not be added"), error);
      return;
    }
  announce (self, tiles);
  piena_page_show_warnings (self->page, "import", get_plan (self)->problems);
  if (piena_layer_get_children (root)->len > layers)
    piena_page_show_news (self->page, "background", _ ("The background was added below the other layers."),
                          _ ("Fit to _Grid"), "win.fit-background");
}

static gboolean
has_picture (PienaPalette *palette, const PienaImage *image)
{
  for (guint i = 0; i < piena_palette_count (palette); i++)
    {
      const PienaImage *own = piena_palette_get_nth (palette, i)->image;

      if (own && own->file && g_file_equal (own->file, image->file))
        return TRUE;
    }
  return FALSE;
}

/* Art that comes again goes where it is. A stray picture joins the palette in view, unless other maps share
 * that. */
static gboolean
suits (PienaImportDialog *self, PienaPalette *palette)
{
  const PienaImportFile *first = get_plan (self)->sources->pdata[0];
  gboolean stray = get_plan (self)->sources->len == 1 && get_plan (self)->elements->len == 1;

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

/* A job may end after the dialog has closed, while something still holds it. */
static void
piena_import_dialog_dispose (GObject *object)
{
  PienaImportDialog *self = PIENA_IMPORT_DIALOG (object);

  g_signal_handlers_disconnect_by_data (self->planner, self);
  G_OBJECT_CLASS (piena_import_dialog_parent_class)->dispose (object);
}

static void
piena_import_dialog_finalize (GObject *object)
{
  PienaImportDialog *self = PIENA_IMPORT_DIALOG (object);

  g_hash_table_unref (self->lent);
  g_ptr_array_unref (self->palettes);
  g_object_unref (self->planner);
  g_object_unref (self->shown);
  g_object_unref (self->art);
  g_free (self->name);
  G_OBJECT_CLASS (piena_import_dialog_parent_class)->finalize (object);
}

static void
piena_import_dialog_class_init (PienaImportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = piena_import_dialog_dispose;
  G_OBJECT_CLASS (klass)->finalize = piena_import_dialog_finalize;
  PIENA_DIALOG_CLASS (klass)->accepted = accepted;
  g_type_ensure (PIENA_TYPE_CUT_FORM);
  g_type_ensure (PIENA_TYPE_PICTURE_CHOOSER);
  g_type_ensure (PIENA_TYPE_SHEET_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/import/import-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaImportDialog, files);
  gtk_widget_class_bind_template_child (widget_class, PienaImportDialog, form);
  gtk_widget_class_bind_template_child (widget_class, PienaImportDialog, hint);
  gtk_widget_class_bind_template_child (widget_class, PienaImportDialog, sheet);
  gtk_widget_class_bind_template_child (widget_class, PienaImportDialog, cell_width);
  gtk_widget_class_bind_template_child (widget_class, PienaImportDialog, results);
  gtk_widget_class_bind_template_child (widget_class, PienaImportDialog, results_frame);
  gtk_widget_class_bind_template_child (widget_class, PienaImportDialog, target);
  gtk_widget_class_bind_template_child (widget_class, PienaImportDialog, summary);
  gtk_widget_class_bind_template_child (widget_class, PienaImportDialog, problem);
  gtk_widget_class_bind_template_child (widget_class, PienaImportDialog, problem_frame);
  gtk_widget_class_bind_template_callback (widget_class, cut_changed);
  gtk_widget_class_bind_template_callback (widget_class, pieces_changed);
}

static void
piena_import_dialog_init (PienaImportDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->art = piena_art_new ();
  self->palettes = g_ptr_array_new_with_free_func (g_object_unref);
  self->shown = g_list_store_new (PIENA_TYPE_ELEMENT);
  self->lent = g_hash_table_new_full (NULL, NULL, (GDestroyNotify) cairo_surface_destroy, NULL);

  g_autoptr (GtkNoSelection) results = gtk_no_selection_new (g_object_ref (G_LIST_MODEL (self->shown)));
  gtk_grid_view_set_model (self->results, GTK_SELECTION_MODEL (results));
  piena_spin_set_up (self->cell_width);
  self->cell_width_field = piena_mixed_field_new (self->cell_width, cell_width_edited, self);
  piena_widget_set_name (self->cell_width, _ ("Art cell width"));
  self->target_field = piena_mixed_field_new (GTK_WIDGET (self->target), NULL, NULL);
  piena_widget_set_name (GTK_WIDGET (self->target), _ ("Palette to add to"));
}

void
piena_import_dialog_present (PienaWindow *window, PienaImportPlan *plan, const char *name)
{
  PienaImportDialog *self = g_object_new (PIENA_TYPE_IMPORT_DIALOG, NULL);

  self->window = window;
  self->page = piena_window_get_page (window);
  self->name = g_strdup (name);

  const PienaGrid *grid = piena_map_get_grid (piena_page_get_map (self->page));
  self->planner = piena_import_planner_new (window, plan, grid);
  piena_picture_chooser_set_sources (self->files, plan->sources);
  piena_thumbnail_grid_set_style (
      self->results,
      &(PienaThumbnailStyle){ self->art, *grid, 108, 88, decorate_result, describe_result, .wraps = TRUE });
  offer_palettes (self);
  show_plan (self);
  g_signal_connect_object (self->files, "changed", G_CALLBACK (show_selection), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->planner, "changed", G_CALLBACK (show_plan), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (piena_page_get_history (self->page), "changed", G_CALLBACK (offer_palettes), self,
                           G_CONNECT_SWAPPED);
  gtk_window_set_focus (GTK_WINDOW (self), gtk_window_get_default_widget (GTK_WINDOW (self)));
  piena_dialog_present (PIENA_DIALOG (self), GTK_WIDGET (window));
}
