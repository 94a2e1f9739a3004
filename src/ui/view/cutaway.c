#include "ui/view/view.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

static void
level_changed (GtkSpinButton *spin, PienaScene *scene)
{
  PienaLook look = *piena_scene_get_look (scene);

  look.cutaway_level = gtk_spin_button_get_value_as_int (spin);
  piena_scene_set_look (scene, &look);
}

GtkWidget *
piena_cutaway_new (PienaPage *page)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "spacing", 8, "halign", GTK_ALIGN_END, "valign",
                                 GTK_ALIGN_START, "visible", FALSE, NULL);
  GtkWidget *spin = piena_spin_new (0, -PIENA_MAX_LEVEL, PIENA_MAX_LEVEL, 0);
  GtkWidget *close = piena_icon_button_new ("window-close-symbolic", _ ("End Cutaway"));

  gtk_widget_add_css_class (box, "floating");
  gtk_widget_add_css_class (box, "compact");
  piena_widget_set_name (spin, _ ("Highest level shown"));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (close), "win.cutaway");
  gtk_box_append (GTK_BOX (box), gtk_label_new (_ ("Highest level shown")));
  gtk_box_append (GTK_BOX (box), spin);
  gtk_box_append (GTK_BOX (box), close);
  g_signal_connect_object (spin, "value-changed", G_CALLBACK (level_changed), piena_page_get_scene (page), 0);
  return box;
}
