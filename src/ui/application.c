#include "ui/application.h"

#include "base/paths.h"
#include "config.h"
#include "ui/features.h"
#include "ui/files/files.h"
#include "ui/shell/commands.h"
#include "ui/shell/jobs.h"
#include "ui/shell/status-bar.h"
#include "ui/widgets/tooltips.h"

#include <glib/gi18n.h>

struct _PienaApplication
{
  GtkApplication parent_instance;
};

G_DEFINE_FINAL_TYPE (PienaApplication, piena_application, GTK_TYPE_APPLICATION)

static PienaWindow *
make_window (GtkApplication *application)
{
  g_autoptr (GSettings) settings = piena_settings_new ();
  PienaWindow *window = piena_window_new (application, settings);

  piena_commands_attach (window);
  piena_jobs_attach (window);
  piena_status_bar_attach (window);
  piena_features_attach (window);
  piena_commands_show_menu_bar (window);

  /* Features show their state for no page. */
  g_signal_emit_by_name (window, "page-changed");
  return window;
}

static PienaWindow *
present_window (GApplication *application)
{
  GList *windows = gtk_application_get_windows (GTK_APPLICATION (application));

  while (windows && !PIENA_IS_WINDOW (windows->data))
    windows = windows->next;

  PienaWindow *window = windows ? windows->data : make_window (GTK_APPLICATION (application));
  gtk_window_present (GTK_WINDOW (window));
  return window;
}

static void
open_sample (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  piena_files_open_sample (present_window (self));
}

static void
quit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_window_close (GTK_WINDOW (present_window (self)));
}

/* GTK 4.8 moves a tooltip that shows to whichever window gets the next key, and there it can lie outside
 * every screen, which is an error. */
static gboolean
hide_moving_tooltip (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
{
  GtkWidget *widget = g_value_get_object (&values[0]);

  if (g_str_equal (gtk_widget_get_css_name (widget), "tooltip"))
    gtk_widget_set_visible (widget, FALSE);
  return TRUE;
}

static void
piena_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = {
    { .name = "open-sample", .activate = open_sample },
    { .name = "quit", .activate = quit },
  };

  G_APPLICATION_CLASS (piena_application_parent_class)->startup (application);
  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions), application);

  g_type_class_ref (GTK_TYPE_WIDGET);
  g_signal_add_emission_hook (g_signal_lookup ("unrealize", GTK_TYPE_WIDGET), 0, hide_moving_tooltip, NULL,
                              NULL);

  g_autoptr (GtkCssProvider) style = gtk_css_provider_new ();
  gtk_css_provider_load_from_resource (style, "/org/piena/Piena/style.css");
  gtk_style_context_add_provider_for_display (gdk_display_get_default (), GTK_STYLE_PROVIDER (style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  piena_tooltips_widen ();
}

static void
piena_application_activate (GApplication *application)
{
  present_window (application);
}

static void
piena_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  piena_files_open_all (present_window (application), files, n_files);
}

static int
piena_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  g_autoptr (GError) error = NULL;

  if (g_variant_dict_contains (options, "version"))
    {
      g_print ("piena %s\n", PIENA_VERSION);
      return 0;
    }
  if (!g_variant_dict_contains (options, "sample"))
    return -1;
  if (!g_application_register (application, NULL, &error))
    {
      g_printerr ("%s\n", error->message);
      return 1;
    }
  g_action_group_activate_action (G_ACTION_GROUP (application), "open-sample", NULL);
  return -1;
}

static void
piena_application_class_init (PienaApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  application_class->startup = piena_application_startup;
  application_class->activate = piena_application_activate;
  application_class->open = piena_application_open;
  application_class->handle_local_options = piena_application_handle_local_options;
}

static void
piena_application_init (PienaApplication *self)
{
  GApplication *application = G_APPLICATION (self);

  g_application_set_option_context_parameter_string (application, _ ("[MAP or PROJECT…]"));
  g_application_set_option_context_summary (application, _ ("Edit isometric game maps."));
  g_application_add_main_option (application, "sample", 0, 0, G_OPTION_ARG_NONE,
                                 _ ("Open a copy of the sample project"), NULL);
  g_application_add_main_option (application, "version", 0, 0, G_OPTION_ARG_NONE,
                                 _ ("Print the version and exit"), NULL);
}

PienaApplication *
piena_application_new (void)
{
  return g_object_new (PIENA_TYPE_APPLICATION, "application-id", PIENA_APP_ID, "flags",
                       G_APPLICATION_HANDLES_OPEN, "register-session", TRUE, NULL);
}
