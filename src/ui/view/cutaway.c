#include "ui/view/cutaway.h"

#include "ui/shell/commands.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

/* The control that floats over a page while its cutaway is on. */
#define PIENA_TYPE_CUTAWAY (piena_cutaway_get_type ())
G_DECLARE_FINAL_TYPE (PienaCutaway, piena_cutaway, PIENA, CUTAWAY, GtkBox)

struct _PienaCutaway
{
  GtkBox parent_instance;
};

G_DEFINE_FINAL_TYPE (PienaCutaway, piena_cutaway, GTK_TYPE_BOX)

static void
piena_cutaway_class_init (PienaCutawayClass *klass)
{
}

static void
piena_cutaway_init (PienaCutaway *self)
{
}

static void
level_changed (GtkSpinButton *spin, PienaScene *scene)
{
  PienaDisplayOptions display = *piena_scene_get_display_options (scene);

  display.cutaway_level = gtk_spin_button_get_value_as_int (spin);
  piena_scene_set_display_options (scene, &display);
}

static void
page_added (PienaWindow *window, PienaPage *page)
{
  GtkWidget *box = g_object_new (PIENA_TYPE_CUTAWAY, "spacing", 8, "halign", GTK_ALIGN_END, "valign",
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
  piena_page_add_feature (page, box);
  gtk_overlay_add_overlay (piena_page_get_overlay (page), box);
}

static gboolean
is_on (PienaWindow *window, PienaPage *page)
{
  return piena_scene_get_display_options (piena_page_get_scene (page))->cutaway;
}

static void
toggle (PienaWindow *window, PienaPage *page)
{
  PienaDisplayOptions display = *piena_scene_get_display_options (piena_page_get_scene (page));

  display.cutaway = !display.cutaway;
  piena_scene_set_display_options (piena_page_get_scene (page), &display);
  gtk_widget_set_visible (piena_page_get_feature (page, PIENA_TYPE_CUTAWAY), display.cutaway);
}

void
piena_cutaway_attach (PienaWindow *window)
{
  static const PienaCommand commands[] = {
    { "cutaway", N_ ("_Cutaway"), "view.look", "<Control>k", toggle, .checked = is_on,
      .flags = PIENA_COMMAND_READS },
  };

  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
  g_signal_connect (window, "page-added", G_CALLBACK (page_added), NULL);
}
