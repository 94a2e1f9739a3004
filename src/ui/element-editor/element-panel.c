#include "ui/element-editor/element-panel.h"

#include "model/facings.h"
#include "ui/art/chosen-elements.h"
#include "ui/element-editor/blocking-form.h"
#include "ui/element-editor/details-form.h"
#include "ui/element-editor/frames-form.h"
#include "ui/element-editor/shape-form.h"

#include <glib/gi18n.h>

#define PIENA_TYPE_ELEMENT_PANEL (piena_element_panel_get_type ())
G_DECLARE_FINAL_TYPE (PienaElementPanel, piena_element_panel, PIENA, ELEMENT_PANEL, GtkBox)

struct _PienaElementPanel
{
  GtkBox parent_instance;
  GtkLabel *heading;
  GtkWidget *forms, *turn;
  PienaElementView *view;
  PienaShapeForm *shape;
  PienaBlockingForm *blocking;
  PienaDetailsForm *details;
  PienaFramesForm *frames;
  PienaPage *page;
};

G_DEFINE_FINAL_TYPE (PienaElementPanel, piena_element_panel, GTK_TYPE_BOX)

/* The tab in the dock. It holds a panel while the editor is open, and a new one for each page, so that
 * nothing that is being typed or dragged can reach another map. */
#define PIENA_TYPE_ELEMENT_TAB (piena_element_tab_get_type ())
G_DECLARE_FINAL_TYPE (PienaElementTab, piena_element_tab, PIENA, ELEMENT_TAB, GtkBox)

struct _PienaElementTab
{
  GtkBox parent_instance;
  PienaWindow *window;
  PienaElementPanel *panel;
  int old_width, width; /* of the dock before and since it was widened for the editor; else 0 */
};

G_DEFINE_FINAL_TYPE (PienaElementTab, piena_element_tab, GTK_TYPE_BOX)

static void show_page (PienaElementTab *self, PienaPage *page);

static void
refresh (PienaElementPanel *self)
{
  const PienaElement *element = piena_page_get_element (self->page);
  guint others = piena_editor_get_tiles (piena_page_get_editor (self->page))->len - 1;

  piena_element_view_refresh (self->view, self->page);
  gtk_widget_set_sensitive (self->forms, element != NULL);
  gtk_widget_set_visible (self->turn, element && element->turns != PIENA_NO_ELEMENT);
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
  piena_blocking_form_refresh (self->blocking, self->page, self->view);
  piena_details_form_refresh (self->details, self->page);
  piena_frames_form_refresh (self->frames, self->page);
}

static void
show_next_facing (PienaElementPanel *self)
{
  PienaEditor *editor = piena_page_get_editor (self->page);
  g_autoptr (GArray) tiles = g_array_copy ((GArray *) piena_editor_get_tiles (editor));

  for (guint i = 0; i < tiles->len; i++)
    g_array_index (tiles, PienaTile, i) = piena_map_turn_tile (
        piena_page_get_map (self->page), g_array_index (tiles, PienaTile, i) & ~PIENA_FLIPS, 1);
  piena_editor_set_tiles (editor, (PienaTile *) tiles->data, tiles->len);
}

static void
close_clicked (PienaElementPanel *self)
{
  PienaElementTab *tab = PIENA_ELEMENT_TAB (gtk_widget_get_parent (GTK_WIDGET (self)));
  GtkWidget *canvas = GTK_WIDGET (piena_page_get_canvas (self->page));

  show_page (tab, NULL);
  gtk_widget_grab_focus (canvas);
}

static void
piena_element_panel_class_init (PienaElementPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (PIENA_TYPE_ELEMENT_VIEW);
  g_type_ensure (PIENA_TYPE_SHAPE_FORM);
  g_type_ensure (PIENA_TYPE_BLOCKING_FORM);
  g_type_ensure (PIENA_TYPE_DETAILS_FORM);
  g_type_ensure (PIENA_TYPE_FRAMES_FORM);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/piena/Piena/element-editor/element-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaElementPanel, heading);
  gtk_widget_class_bind_template_child (widget_class, PienaElementPanel, forms);
  gtk_widget_class_bind_template_child (widget_class, PienaElementPanel, view);
  gtk_widget_class_bind_template_child (widget_class, PienaElementPanel, shape);
  gtk_widget_class_bind_template_child (widget_class, PienaElementPanel, details);
  gtk_widget_class_bind_template_child (widget_class, PienaElementPanel, blocking);
  gtk_widget_class_bind_template_child (widget_class, PienaElementPanel, turn);
  gtk_widget_class_bind_template_child (widget_class, PienaElementPanel, frames);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
  gtk_widget_class_bind_template_callback (widget_class, show_next_facing);
  gtk_widget_class_bind_template_callback (widget_class, close_clicked);
}

static void
piena_element_panel_init (PienaElementPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* The dock would widen by itself, but then stay so after the editor has closed. */
static void
fit_dock (PienaElementTab *self)
{
  GSettings *settings = piena_window_get_settings (self->window);
  int width = g_settings_get_int (settings, "left-width"), needed = 0;

  if (self->panel)
    gtk_widget_measure (GTK_WIDGET (self), GTK_ORIENTATION_HORIZONTAL, -1, &needed, NULL, NULL, NULL);
  if (needed > width)
    {
      self->old_width = self->old_width ?: width;
      g_settings_set_int (settings, "left-width", self->width = needed);
    }
  else if (!self->panel)
    {
      if (width == self->width)
        g_settings_set_int (settings, "left-width", self->old_width);
      self->old_width = self->width = 0;
    }
}

/* With a NULL @page the editor closes. */
static void
show_page (PienaElementTab *self, PienaPage *page)
{
  PienaElementPanel *old = g_steal_pointer (&self->panel);

  if (old)
    {
      g_autoptr (PienaPage) held = g_object_ref (old->page);
      GtkWidget *focus = gtk_root_get_focus (GTK_ROOT (self->window));

      if (focus && gtk_widget_is_ancestor (focus, GTK_WIDGET (old)))
        gtk_root_set_focus (GTK_ROOT (self->window), NULL);
      g_signal_handlers_disconnect_by_data (self->window, old);
      g_signal_handlers_disconnect_by_data (piena_page_get_art (held), old);
      gtk_box_remove (GTK_BOX (self), GTK_WIDGET (old));
    }
  if (page)
    {
      self->panel = g_object_new (PIENA_TYPE_ELEMENT_PANEL, NULL);
      self->panel->page = page;
      piena_window_follow (self->window, "history-changed brush-changed", G_CALLBACK (refresh), self->panel);
      g_signal_connect_object (piena_page_get_art (page), "changed", G_CALLBACK (refresh), self->panel,
                               G_CONNECT_SWAPPED);
      gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->panel));
      refresh (self->panel);
    }
  else
    piena_window_show_first_panel (self->window, PIENA_DOCK_LEFT);
  piena_window_set_panel_visible (self->window, GTK_WIDGET (self), page != NULL);
  fit_dock (self);
}

static void
page_changed (PienaElementTab *self)
{
  if (self->panel && self->panel->page != piena_window_get_page (self->window))
    show_page (self, piena_window_get_page (self->window));
}

static void
piena_element_tab_class_init (PienaElementTabClass *klass)
{
}

static void
piena_element_tab_init (PienaElementTab *self)
{
}

void
piena_element_panel_attach (PienaWindow *window)
{
  PienaElementTab *self = g_object_new (PIENA_TYPE_ELEMENT_TAB, NULL);

  self->window = window;
  piena_window_add_feature (window, self);
  piena_window_add_panel (window, PIENA_DOCK_LEFT, GTK_WIDGET (self), _ ("Element"));
  piena_window_set_panel_visible (window, GTK_WIDGET (self), FALSE);
  piena_window_follow (window, "page-changed", G_CALLBACK (page_changed), self);
}

void
piena_element_panel_present (PienaWindow *window)
{
  PienaElementTab *self = piena_window_get_feature (window, PIENA_TYPE_ELEMENT_TAB);

  if (!self->panel)
    show_page (self, piena_window_get_page (window));
  piena_window_show_panel (window, GTK_WIDGET (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->panel->view));
}
