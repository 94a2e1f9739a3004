#include "ui/export/export-commands.h"

#include "export/targets.h"
#include "ui/export/export-dialog.h"
#include "ui/export/exporter.h"
#include "ui/export/picture-dialog.h"
#include "ui/export/project-exporter.h"
#include "ui/files/files.h"
#include "ui/shell/commands.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

static void
export_as (PienaWindow *window, PienaPage *page)
{
  g_autoptr (PienaExportSettings) settings = piena_exporter_recall (page, NULL);

  piena_export_dialog_present (page, settings);
}

static void
export_again (PienaWindow *window, PienaPage *page)
{
  gboolean failed;
  g_autoptr (PienaExportSettings) settings = piena_exporter_recall (page, &failed);

  if (failed || !settings->folder || !piena_export_get_target (settings))
    {
      piena_export_dialog_present (page, settings);
      return;
    }

  g_autoptr (GFile) folder = piena_exporter_dup_folder (page, settings);
  piena_exporter_start (page, settings, folder);
}

static void
export_project (PienaWindow *window, PienaPage *page)
{
  PienaProject *project = piena_window_get_project (window);

  if (!piena_project_exporter_is_idle (window))
    return;
  piena_project_refresh (project);
  if (piena_project_get_fault (project))
    {
      piena_prompt_error (GTK_WIDGET (window), _ ("The project cannot be exported"),
                          piena_project_get_fault (project));
      return;
    }

  g_autoptr (PienaExportSettings) settings = piena_project_exporter_recall (window, project);
  piena_export_dialog_present_for_project (window, project, settings);
}

static gboolean
can_export_project (PienaPage *page)
{
  return piena_project_exporter_is_idle (piena_page_get_window (page));
}

static void
page_added (PienaWindow *window, PienaPage *page)
{
  piena_exporter_add (page);
}

static void
show_export (GSimpleAction *action, GVariant *uri, gpointer window)
{
  piena_files_launch (window, g_variant_get_string (uri, NULL));
}

void
piena_export_attach (PienaWindow *window)
{
  static const GActionEntry actions[] = {
    { .name = "show-export", .activate = show_export, .parameter_type = "s" }
  };
  static const PienaCommand commands[] = {
    { "export", N_ ("_Export…"), "file.export", "<Control><Shift>e", export_as,
      .enabled = piena_exporter_is_idle },
    { "export-again", N_ ("Export A_gain"), "file.export", "<Control>e", export_again,
      .enabled = piena_exporter_is_idle },
    { "export-picture", N_ ("Export P_icture…"), "file.export", .run = piena_picture_dialog_present },
    { "export-project", N_ ("E_xport Project…"), "project.export", .run = export_project,
      .enabled = can_export_project, .flags = PIENA_COMMAND_NEEDS_PROJECT },
  };

  piena_project_exporter_attach (window);
  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  g_signal_connect (window, "page-added", G_CALLBACK (page_added), NULL);
  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
  gtk_box_append (piena_window_get_bar (window, PIENA_BAR_END),
                  piena_commands_make_button (window, "win.export", "piena-export-symbolic"));
}
