#include "ui/project/project-commands.h"

#include "formats/project/project-file.h"
#include "ui/files/files.h"
#include "ui/project/new-project-dialog.h"
#include "ui/shell/commands.h"
#include "ui/start/recent.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

#define SHOWN_WARNINGS 5

static void
new_project (PienaWindow *window, PienaPage *page)
{
  piena_new_project_dialog_present (window, NULL, NULL);
}

static void
project_chosen (GListModel *files, gpointer window)
{
  g_autoptr (GFile) file = files ? g_list_model_get_item (files, 0) : NULL;

  if (file)
    piena_files_open (window, file, NULL, NULL);
}

static void
open_project (PienaWindow *window, PienaPage *page)
{
  g_autoptr (GFile) folder = piena_files_dup_folder (window);
  PienaChoice choice = { .mode = PIENA_CHOOSE_OPEN,
                         .title = _ ("Open Project"),
                         .folder = folder,
                         .filters = { piena_files_make_project_filter () } };

  piena_prompt_files (piena_window_get_content (window), &choice, project_chosen, window);
}

static void
close_project (PienaWindow *window, PienaPage *page)
{
  piena_files_close_project (window);
}

typedef struct
{
  PienaWindow *window;
  PienaProject *project;
} TiledExport;

static gboolean
write_for_tiled (PienaProject *project, const PienaIo *io, GError **error)
{
  if (piena_project_get_fault (project))
    g_propagate_error (error, g_error_copy (piena_project_get_fault (project)));
  else if (!piena_file_is_tiled_project (io->file))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME, _ ("The name must end in “%s”."),
                 PIENA_TILED_PROJECT_EXTENSION);
  else
    return piena_export_tiled_project (piena_project_get_definitions (project), io, error);
  return FALSE;
}

static void
tiled_file_chosen (GListModel *files, gpointer data)
{
  g_autofree TiledExport *export = data;
  g_autoptr (PienaProject) project = export->project;
  g_autoptr (GFile) file = files ? g_list_model_get_item (files, 0) : NULL;
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autoptr (GError) error = NULL;

  if (!file)
    return;
  if (!write_for_tiled (project, &(PienaIo){ .file = file, .warnings = warnings }, &error))
    {
      piena_prompt_error (GTK_WIDGET (export->window), _ ("The project for Tiled could not be written"),
                          error);
      return;
    }

  g_autofree char *name = piena_file_dup_name (file);
  g_autofree char *message = g_strdup_printf (_ ("Wrote “%s”."), name);
  g_autofree char *details = g_strjoinv ("\n", (char **) warnings->pdata);
  piena_window_say (export->window, message);
  if (warnings->len > 0)
    piena_prompt_ask (GTK_WIDGET (export->window), message, details,
                      (const char *const[]){ _ ("_Close"), NULL }, NULL, NULL);
}

static void
export_tiled_project (PienaWindow *window, PienaPage *page)
{
  TiledExport export = { window, g_object_ref (piena_window_get_project (window)) };
  g_autofree char *name =
      g_strconcat (piena_project_get_title (export.project), PIENA_TILED_PROJECT_EXTENSION, NULL);
  PienaChoice choice = {
    PIENA_CHOOSE_SAVE,
    _ ("Write Project for Tiled"),
    piena_project_get_folder (export.project),
    name,
    { piena_filter_new (_ ("Tiled projects"), (const char *const[]){ PIENA_TILED_PROJECT_EXTENSION, NULL }) },
    .extension = PIENA_TILED_PROJECT_EXTENSION,
  };

  piena_prompt_files (piena_window_get_content (window), &choice, tiled_file_chosen,
                      g_memdup2 (&export, sizeof export));
}

char *
piena_project_dup_complaint (PienaProject *project)
{
  const GError *fault = piena_project_get_fault (project);
  const GPtrArray *warnings = piena_project_get_warnings (project);
  g_autoptr (GString) text = g_string_new (NULL);

  if (fault)
    g_string_printf (text, _ ("The project’s file cannot be read. %s"), fault->message);
  for (guint i = 0; !fault && i < MIN (warnings->len, SHOWN_WARNINGS); i++)
    g_string_append_printf (text, i ? " %s" : "%s", (const char *) warnings->pdata[i]);
  return text->len > 0 ? g_utf8_make_valid (text->str, -1) : NULL;
}

static void
show_fault (PienaPage *page)
{
  PienaProject *project = piena_page_is_open (page) ? piena_page_get_project (page) : NULL;
  g_autofree char *text =
      project && piena_project_get_fault (project) ? piena_project_dup_complaint (project) : NULL;

  if (text)
    piena_page_show_notice (page, "project", text, NULL, NULL);
  else
    piena_page_withdraw_notice (page, "project");
}

static void
follow_project (PienaPage *page)
{
  PienaProject *project = piena_page_get_project (page);

  if (project)
    g_signal_connect_object (project, "definitions-changed", G_CALLBACK (show_fault), page,
                             G_CONNECT_SWAPPED);
  show_fault (page);
}

static void
page_added (PienaWindow *window, PienaPage *page)
{
  g_signal_connect_object (piena_page_get_document (page), "project-changed", G_CALLBACK (follow_project),
                           page, G_CONNECT_SWAPPED);
  follow_project (page);
}

void
piena_project_commands_attach (PienaWindow *window)
{
  static const PienaCommand commands[] = {
    { "new-project", N_ ("_New Project…"), "project.open", NULL, new_project,
      .flags = PIENA_COMMAND_WITHOUT_MAP },
    { "open-project", N_ ("_Open Project…"), "project.open", NULL, open_project,
      .flags = PIENA_COMMAND_WITHOUT_MAP },
    { "close-project", N_ ("Clos_e Project"), "project.open", NULL, close_project,
      .flags = PIENA_COMMAND_NEEDS_PROJECT | PIENA_COMMAND_READS },
    { "export-tiled-project", N_ ("_Write Project for Tiled…"), "project.export", NULL, export_tiled_project,
      .flags = PIENA_COMMAND_NEEDS_PROJECT | PIENA_COMMAND_READS },
  };
  g_autoptr (GMenuModel) recent = piena_recent_make_menu (PIENA_RECENT_PROJECTS);

  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
  g_menu_insert_submenu (piena_commands_get_menu (window, "project.open"), 2, _ ("_Recent Projects"), recent);
  g_signal_connect (window, "page-added", G_CALLBACK (page_added), NULL);
}
