#include "ui/element-editor/element-dialog.h"

#include "ui/art/chosen-elements.h"
#include "ui/art/side-dialog.h"
#include "ui/element-editor/details-form.h"
#include "ui/element-editor/frames-form.h"
#include "ui/element-editor/shape-form.h"

#include <glib/gi18n.h>

#define PIENA_TYPE_ELEMENT_DIALOG (piena_element_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PienaElementDialog, piena_element_dialog, PIENA, ELEMENT_DIALOG, PienaDialog)

struct _PienaElementDialog
{
  PienaDialog parent_instance;
  GtkLabel *heading;
  GtkWidget *forms;
  PienaElementView *view;
  PienaShapeForm *shape;
  PienaDetailsForm *details;
  PienaFramesForm *frames;
  PienaPage *page;
};

G_DEFINE_FINAL_TYPE (PienaElementDialog, piena_element_dialog, PIENA_TYPE_DIALOG)

static void
refresh (PienaElementDialog *self)
{
  const PienaElement *element = piena_page_get_element (self->page);
  guint others = piena_editor_get_tiles (piena_page_get_editor (self->page))->len - 1;

  piena_element_view_refresh (self->view, self->page);
  gtk_widget_set_sensitive (self->forms, element != NULL);
  if (!element)
    {
      gtk_label_set_text (self->heading, _ ("Choose elements in the palette"));
      return;
    }

  g_autofree char *label = piena_element_dup_label (element);
  g_autofree char *heading =
      g_strdup_printf (ngettext ("%s and %u other", "%s and %u others", others), label, others);
  gtk_label_set_text (self->heading, others ? heading : label);
  piena_shape_form_refresh (self->shape, self->page, self->view);
  piena_details_form_refresh (self->details, self->page);
  piena_frames_form_refresh (self->frames, self->page);
}

static void
piena_element_dialog_class_init (PienaElementDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (PIENA_TYPE_ELEMENT_VIEW);
  g_type_ensure (PIENA_TYPE_SHAPE_FORM);
  g_type_ensure (PIENA_TYPE_DETAILS_FORM);
  g_type_ensure (PIENA_TYPE_FRAMES_FORM);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/piena/Piena/element-editor/element-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaElementDialog, heading);
  gtk_widget_class_bind_template_child (widget_class, PienaElementDialog, forms);
  gtk_widget_class_bind_template_child (widget_class, PienaElementDialog, view);
  gtk_widget_class_bind_template_child (widget_class, PienaElementDialog, shape);
  gtk_widget_class_bind_template_child (widget_class, PienaElementDialog, details);
  gtk_widget_class_bind_template_child (widget_class, PienaElementDialog, frames);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
}

static void
piena_element_dialog_init (PienaElementDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
piena_element_dialog_present (PienaWindow *window)
{
  if (piena_side_dialog_raise (window, PIENA_TYPE_ELEMENT_DIALOG))
    return;

  PienaElementDialog *self = g_object_new (PIENA_TYPE_ELEMENT_DIALOG, NULL);
  self->page = piena_window_get_page (window);
  piena_side_dialog_present (PIENA_DIALOG (self), window, G_CALLBACK (refresh));
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
}
