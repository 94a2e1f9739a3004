#include "ui/layers/storey-bar.h"

#include "model/storeys.h"
#include "ui/shell/commands.h"

#include <glib/gi18n.h>

#define NAME_WIDTH 10 /* characters; fixed, so that the buttons stay under the pointer */

#define PIENA_TYPE_STOREY_BAR (piena_storey_bar_get_type ())
G_DECLARE_FINAL_TYPE (PienaStoreyBar, piena_storey_bar, PIENA, STOREY_BAR, GtkBox)

struct _PienaStoreyBar
{
  GtkBox parent_instance;
  GtkLabel *name;
};

G_DEFINE_FINAL_TYPE (PienaStoreyBar, piena_storey_bar, GTK_TYPE_BOX)

static void
piena_storey_bar_class_init (PienaStoreyBarClass *klass)
{
}

static void
piena_storey_bar_init (PienaStoreyBar *self)
{
  self->name = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "width-chars", NAME_WIDTH,
                             "max-width-chars", NAME_WIDTH, "xalign", 0.0, NULL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->name));
  gtk_widget_add_css_class (GTK_WIDGET (self), "floating");
  gtk_widget_add_css_class (GTK_WIDGET (self), "compact");
}

static void
page_added (PienaWindow *window, PienaPage *page)
{
  GtkBox *bar = g_object_new (PIENA_TYPE_STOREY_BAR, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_END,
                              "margin-bottom", 8, "visible", FALSE, NULL);

  gtk_box_append (bar, piena_commands_make_button (window, "win.storey-down", "go-down-symbolic"));
  gtk_box_append (bar, piena_commands_make_button (window, "win.storey-up", "go-up-symbolic"));
  gtk_box_append (bar, piena_commands_make_toggle (window, "win.all-storeys", "piena-storeys-symbolic"));
  piena_page_add_feature (page, bar);
  gtk_overlay_add_overlay (piena_page_get_overlay (page), GTK_WIDGET (bar));
}

static void
update (PienaWindow *window)
{
  PienaPage *page = piena_window_get_page (window);

  if (!page)
    return;

  PienaStoreyBar *self = piena_page_get_feature (page, PIENA_TYPE_STOREY_BAR);
  g_autoptr (GArray) storeys = piena_map_list_storeys (piena_page_get_map (page));
  double level = piena_editor_get_level (piena_page_get_editor (page));
  const char *name = piena_map_get_storey_name (piena_page_get_map (page), level);
  g_autofree char *tooltip =
      g_strdup_printf (_ ("The tools work on the storey “%s”, at level %g."), name, level);

  gtk_label_set_text (self->name, name);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->name), tooltip);
  gtk_widget_set_visible (GTK_WIDGET (self),
                          storeys->len > 1 && !piena_canvas_get_mode (piena_page_get_canvas (page)));
}

void
piena_storey_bar_attach (PienaWindow *window)
{
  g_signal_connect (window, "page-added", G_CALLBACK (page_added), NULL);
  piena_window_follow (window, "page-changed layer-changed history-changed mode-changed", G_CALLBACK (update),
                       window);
}
