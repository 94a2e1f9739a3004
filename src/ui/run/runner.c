#include "ui/run/runner.h"

#include "export/output/game.h"
#include "export/targets.h"
#include "ui/export/exporter.h"
#include "ui/export/project-exporter.h"
#include "ui/files/files.h"
#include "ui/run/engine-preferences.h"
#include "ui/run/page-server.h"
#include "ui/shell/commands.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

#define NOTICE "run"

G_DECLARE_FINAL_TYPE (PienaRunner, piena_runner, PIENA, RUNNER, GObject)

struct _PienaRunner
{
  GObject parent_instance;
  PienaWindow *window;
  PienaGame *game;
  PienaPageServer *server;

  /* The map that was last run from the cache, as a weak pointer or NULL, and what it was exported for. */
  PienaPage *cached_page;
  const PienaExportTarget *cached_target;
};

G_DEFINE_FINAL_TYPE (PienaRunner, piena_runner, G_TYPE_OBJECT)

static PienaRunner *
runner_of (PienaWindow *window)
{
  return piena_window_get_feature (window, piena_runner_get_type ());
}

/* Starting */

static void
fault_answered (int answer, gpointer data)
{
  g_autoptr (GtkWidget) window = data;

  if (answer > 0)
    gtk_widget_activate_action (window, "win.preferences", NULL);
}

static void
report_fault (PienaWindow *window, const GError *error)
{
  piena_prompt_ask (GTK_WIDGET (window), _ ("The engine could not be started"), error->message,
                    (const char *const[]){ _ ("_Close"), _ ("Pre_ferences"), NULL }, fault_answered,
                    g_object_ref (window));
}

static GStrv
dup_command (PienaWindow *window, const PienaExportTarget *target, GError **error)
{
  g_autofree char *own = piena_engine_dup_command (piena_window_get_settings (window), target);

  return piena_game_dup_command (target, own, error);
}

static void
game_ended (const GError *error, gpointer data)
{
  PienaRunner *self = data;

  g_clear_pointer (&self->game, piena_game_free);
  if (error)
    piena_prompt_error (piena_window_get_content (self->window), _ ("The game ended with an error"), error);
}

static gboolean
start_program (PienaRunner *self, const PienaExportTarget *target, GFile *folder, GError **error)
{
  g_auto (GStrv) command = dup_command (self->window, target, error);

  self->game = command ? piena_game_start (target, command, folder, game_ended, self, error) : NULL;
  return self->game != NULL;
}

/* An engine for the browser is a package in the game's own folder. */
static gboolean
check_package (PienaRunner *self, const PienaExportTarget *target, GFile *folder)
{
  const char *package = target->engine.package;
  g_autofree char *path = package ? g_build_filename ("node_modules", package, NULL) : NULL;
  g_autoptr (GFile) installed = package ? g_file_resolve_relative_path (folder, path) : NULL;
  PienaPage *page = piena_window_get_page (self->window);

  if (!installed || !page || g_file_query_exists (installed, NULL))
    return TRUE;

  g_autofree char *place = g_file_get_parse_name (folder);
  g_autofree char *text = g_strdup_printf (_ ("%s is not installed in %s. Run “npm install” there once."),
                                           _ (target->title), place);
  g_autoptr (GVariant) uri = g_variant_ref_sink (g_variant_new_take_string (g_file_get_uri (folder)));
  g_autofree char *action = g_action_print_detailed_name ("win.show-export", uri);
  piena_page_show_notice (page, NOTICE, text, _ ("Open Folder"), action);
  return FALSE;
}

static gboolean
open_page (PienaRunner *self, const PienaExportTarget *target, GFile *folder, GError **error)
{
  gboolean is_shown;

  self->server = self->server ?: piena_page_server_new (error);
  if (!self->server)
    return FALSE;

  g_autofree char *address = piena_page_server_serve (self->server, folder, target->engine.page, &is_shown);
  if (is_shown)
    piena_window_say (self->window, _ ("The game has started again in its tab of the browser."));
  else
    piena_files_launch (self->window, address);
  return TRUE;
}

static void
start_game (PienaWindow *window, const PienaExportTarget *target, GFile *folder)
{
  PienaRunner *self = runner_of (window);
  g_autoptr (GError) error = NULL;

  g_clear_pointer (&self->game, piena_game_free);
  if (check_package (self, target, folder)
      && !(target->engine.page ? open_page : start_program) (self, target, folder, &error))
    report_fault (window, error);
}

/* Exporting */

/* Whether there are @settings, and they are for @target. Any will do if that is NULL. */
static gboolean
is_for (const PienaExportSettings *settings, const PienaExportTarget *target)
{
  return settings
         && (!target
             || (piena_export_get_target (settings) == target
                 && (settings->player || !piena_export_target_uses (target, "player"))));
}

/* Repeats the export of the page's map, or else that of its project, if it was for @target. The user's own
 * game is in that folder. Returns whether there was one. */
static gboolean
repeat_export (PienaWindow *window, PienaPage *page, const PienaExportTarget *target, PienaExportedFunc then)
{
  PienaProject *project = piena_page_get_project (page);
  g_autoptr (PienaExportSettings) own = piena_exporter_recall_own (page),
                                  all = project ? piena_project_exporter_recall_own (window, project) : NULL;

  /* Bundles side by side are no game. */
  if (target && !target->writes_all_maps && !target->finish_project)
    g_clear_pointer (&all, piena_export_settings_free);
  if (is_for (own, target))
    {
      g_autoptr (GFile) folder = piena_exporter_dup_folder (page, own);

      piena_exporter_repeat (page, own, folder, then);
    }
  else if (is_for (all, target))
    piena_project_exporter_repeat (window, project, then);
  return is_for (own, target) || is_for (all, target);
}

/* All maps share one folder for each engine, so that what is installed there lasts. */
static void
export_to_cache (PienaPage *page, const PienaExportTarget *target, PienaExportedFunc then)
{
  g_autoptr (GFile) folder =
      g_file_new_build_filename (g_get_user_cache_dir (), "piena", "run", target->id, NULL);
  g_autoptr (PienaExportSettings) own = piena_exporter_recall_own (page),
                                  settings = piena_export_settings_new ();

  settings->target = g_strdup (target->id);
  if (own)
    PIENA_SWAP (settings->omit_layers, own->omit_layers);
  piena_exporter_repeat (page, settings, folder, then);
}

static void
run_engine (PienaWindow *window, PienaPage *page, const PienaExportTarget *target)
{
  PienaRunner *self = runner_of (window);
  g_autoptr (GError) error = NULL;

  /* A missing engine is told before the wait for the export. */
  if (target->engine.programs)
    g_strfreev (dup_command (window, target, &error));
  if (error)
    {
      report_fault (window, error);
      return;
    }
  piena_page_withdraw_notice (page, NOTICE);
  g_clear_weak_pointer (&self->cached_page);
  if (repeat_export (window, page, target, start_game))
    return;
  g_set_weak_pointer (&self->cached_page, page);
  self->cached_target = target;
  export_to_cache (page, target, start_game);
}

static void
engine_answered (int answer, gpointer data)
{
  g_autoptr (PienaPage) page = data;
  g_autoptr (GPtrArray) engines = piena_engines_list ();
  PienaWindow *window = piena_page_get_window (page);

  if (answer == 0 || !window)
    return;

  const PienaExportTarget *target = engines->pdata[engines->len - answer];
  piena_engine_choose (piena_window_get_settings (window), target);
  run_engine (window, page, target);
}

/* The last button is the default, and gets the web player, which needs nothing installed. */
static void
ask_for_engine (PienaPage *page)
{
  g_autoptr (GPtrArray) engines = piena_engines_list (),
                        buttons = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  g_ptr_array_add (buttons, _ ("_Cancel"));
  for (guint i = engines->len; i-- > 0;)
    g_ptr_array_add (buttons, (gpointer) piena_engine_get_title (engines->pdata[i]));
  piena_prompt_ask (GTK_WIDGET (page), _ ("Which engine should run your maps?"),
                    _ ("You can choose another in the preferences."), (const char *const *) buttons->pdata,
                    engine_answered, g_object_ref (page));
}

static void
run (PienaWindow *window, PienaPage *page)
{
  const PienaExportTarget *target = piena_engine_get_chosen (piena_window_get_settings (window));

  if (target)
    run_engine (window, page, target);
  else
    ask_for_engine (page);
}

static void
page_saved (PienaWindow *window, PienaPage *page)
{
  const PienaRunner *self = runner_of (window);

  if (!g_settings_get_boolean (piena_window_get_settings (window), "export-on-save"))
    return;
  repeat_export (window, page, NULL, NULL);
  if (page == self->cached_page)
    export_to_cache (page, self->cached_target, NULL);
}

static void
stop (PienaRunner *self)
{
  g_clear_pointer (&self->game, piena_game_free);
  g_clear_pointer (&self->server, piena_page_server_free);
  g_clear_weak_pointer (&self->cached_page);
}

static void
piena_runner_finalize (GObject *object)
{
  stop (PIENA_RUNNER (object));
  G_OBJECT_CLASS (piena_runner_parent_class)->finalize (object);
}

static void
piena_runner_class_init (PienaRunnerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_runner_finalize;
}

static void
piena_runner_init (PienaRunner *self)
{
}

void
piena_runner_attach (PienaWindow *window)
{
  static const PienaCommand commands[] = {
    { "run-in-engine", N_ ("R_un in Engine"), "map.play", "F6", run, .flags = PIENA_COMMAND_READS },
  };
  PienaRunner *self = g_object_new (piena_runner_get_type (), NULL);

  self->window = window;
  piena_window_add_feature (window, self);
  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
  g_signal_connect (window, "page-saved", G_CALLBACK (page_saved), NULL);
  g_signal_connect_object (window, "unrealize", G_CALLBACK (stop), self, G_CONNECT_SWAPPED);
}
