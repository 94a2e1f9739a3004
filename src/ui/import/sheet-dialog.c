#include "ui/import/sheet-dialog.h"

#include "edit/palette/palettes.h"
#include "ui/art/chosen-elements.h"
#include "ui/import/sheet-view.h"
#include "ui/shell/edits.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/form.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

#define PIENA_TYPE_SHEET_DIALOG (piena_sheet_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PienaSheetDialog, piena_sheet_dialog, PIENA, SHEET_DIALOG, PienaDialog)

struct _PienaSheetDialog
{
  PienaDialog parent_instance;
  PienaSheetView *view;
  GtkLabel *summary;

  PienaPage *page;
  PienaPalette *palette;
  guint revision; /* of the palette when the dialog opened */
  PienaElement *model;
  cairo_surface_t *sheet;
  GArray *before; /* PienaSheetPiece */
};

G_DEFINE_FINAL_TYPE (PienaSheetDialog, piena_sheet_dialog, PIENA_TYPE_DIALOG)

static void
update_summary (PienaSheetDialog *self)
{
  GArray *pieces = piena_sheet_view_get_pieces (self->view);
  g_autoptr (GArray) lost = piena_palette_list_lost_pieces (self->palette, self->before, pieces);
  g_autofree char *uses =
      lost->len
          ? piena_uses_describe (piena_map_find_uses (piena_page_get_map (self->page), lost, NULL, NULL))
          : NULL;
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_append_printf (text, ngettext ("%u element.", "%u elements.", pieces->len), pieces->len);
  if (lost->len)
    g_string_append_printf (g_string_append_c (text, ' '),
                            ngettext ("%u will be deleted.", "%u will be deleted.", lost->len), lost->len);
  if (uses)
    g_string_append_printf (text, " %s %s", uses, _ ("Those will be removed from the map."));
  if (lost->len && piena_palette_get_info (self->palette)->source)
    g_string_append_printf (text, " %s", _ ("The palette is shared, so other maps may lose art too."));
  gtk_label_set_text (self->summary, text->str);
  g_object_set (self, "can-accept", pieces != self->before, NULL);
}

static void
accepted (PienaDialog *dialog)
{
  PienaSheetDialog *self = PIENA_SHEET_DIALOG (dialog);
  PienaWindow *window = piena_page_get_window (self->page);
  PienaPixels pixels = piena_pixels_of_surface (self->sheet);
  g_autoptr (GError) error = NULL;

  if (!piena_page_has_palette (self->page, self->palette)
      || piena_palette_get_revision (self->palette) != self->revision)
    {
      piena_window_say (window, _ ("The elements have changed. Please choose again."));
      return;
    }

  PienaHistory *history = piena_page_open_edit (self->page, _ ("Cut Sheet"), PIENA_INTERRUPTING);
  if (!history)
    return;
  if (piena_edit_recut_sheet (history, self->palette, self->model, &pixels, self->before,
                              piena_sheet_view_get_pieces (self->view), &error))
    {
      piena_history_commit (history);
      return;
    }
  piena_history_rollback (history);
  piena_prompt_error (GTK_WIDGET (window), _ ("The sheet could not be cut"), error);
}

static void
piena_sheet_dialog_finalize (GObject *object)
{
  PienaSheetDialog *self = PIENA_SHEET_DIALOG (object);

  g_object_unref (self->palette);
  g_object_unref (self->model);
  cairo_surface_destroy (self->sheet);
  g_array_unref (self->before);
  G_OBJECT_CLASS (piena_sheet_dialog_parent_class)->finalize (object);
}

static void
piena_sheet_dialog_class_init (PienaSheetDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = piena_sheet_dialog_finalize;
  PIENA_DIALOG_CLASS (klass)->accepted = accepted;
  g_type_ensure (PIENA_TYPE_SHEET_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/import/sheet-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaSheetDialog, view);
  gtk_widget_class_bind_template_child (widget_class, PienaSheetDialog, summary);
  gtk_widget_class_bind_template_callback (widget_class, update_summary);
}

static void
piena_sheet_dialog_init (PienaSheetDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

gboolean
piena_can_cut_sheet (PienaPage *page)
{
  return piena_page_get_palette (page) && piena_page_get_element (page)
         && piena_element_is_sheet_piece (piena_page_get_element (page));
}

void
piena_cut_sheet (PienaWindow *window, PienaPage *page)
{
  PienaElement *element = piena_page_get_element (page);
  g_autoptr (GError) error = NULL;
  cairo_surface_t *sheet = piena_art_dup_surface (piena_page_get_art (page), element->image, &error);

  if (!sheet)
    {
      piena_prompt_error (GTK_WIDGET (window), _ ("The sheet could not be cut"), error);
      return;
    }

  PienaSheetDialog *self = g_object_new (PIENA_TYPE_SHEET_DIALOG, NULL);
  self->page = page;
  self->palette = g_object_ref (piena_page_get_palette (page));
  self->revision = piena_palette_get_revision (self->palette);
  self->model = g_object_ref (element);
  self->sheet = sheet;
  self->before = piena_palette_list_sheet_pieces (
      self->palette, element->image,
      PIENA_POINT (cairo_image_surface_get_width (sheet), cairo_image_surface_get_height (sheet)));
  piena_sheet_view_show (self->view, sheet, self->before);
  for (guint i = 0; i < self->before->len; i++)
    if (g_array_index (self->before, PienaSheetPiece, i).element == (int) element->id)
      piena_sheet_view_select (self->view, i);
  update_summary (self);
  piena_dialog_present (PIENA_DIALOG (self), GTK_WIDGET (window));
}
