#include "ui/desktop/desktop.h"

#include "config.h"
#include "ui/desktop/manual.h"
#include "ui/desktop/preferences.h"
#include "ui/shell/commands.h"

#include <glib/gi18n.h>

static void
show_preferences (PienaWindow *window, PienaPage *page)
{
  piena_preferences_present (window);
}

static void
show_manual (PienaWindow *window, PienaPage *page)
{
  piena_manual_present (window);
}

static void
show_about (PienaWindow *window, PienaPage *page)
{
  g_autofree char *comments = g_strjoin ("\n", _ ("An editor for isometric game maps."),
                                         _ ("The starter art is CC0: games may ship it."), NULL);

  gtk_show_about_dialog (GTK_WINDOW (window), "title", _ ("About Piena"), "logo-icon-name", PIENA_APP_ID,
                         "version", PIENA_VERSION, "comments", comments, "license-type", GTK_LICENSE_GPL_3_0,
                         NULL);
}

void
piena_desktop_attach (PienaWindow *window)
{
  static const PienaCommand commands[] = {
    { "preferences", N_ ("Pre_ferences"), "edit.preferences", "<Control>comma", show_preferences,
      .flags = PIENA_COMMAND_WITHOUT_MAP | PIENA_COMMAND_READS },
    { "help", N_ ("_Manual"), "help.docs", "F1", show_manual,
      .flags = PIENA_COMMAND_WITHOUT_MAP | PIENA_COMMAND_READS },
    { "about", N_ ("_About Piena"), "help.about", NULL, show_about,
      .flags = PIENA_COMMAND_WITHOUT_MAP | PIENA_COMMAND_READS },
  };

  gtk_window_set_default_icon_name (PIENA_APP_ID);
  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
  piena_preferences_apply (window);
}
