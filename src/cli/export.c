#include "project/export.h"
#include "cli/command.h"
#include "cli/export-watch.h"
#include "cli/load.h"
#include "export/targets.h"
#include "formats/project/project-file.h"

#include <glib/gi18n.h>

static char *preset, *form, *target_id;
static int player = -1;
static gboolean watch;

static const GOptionEntry options[] = {
  { "target", 0, 0, G_OPTION_ARG_FILENAME, &target_id, N_ ("Write for this engine; the default is bundle"),
    "bundle|godot|phaser|love|flare|tiled|cocos" },
  { "preset", 0, 0, G_OPTION_ARG_FILENAME, &preset,
    N_ ("Use this preset file, or generic or 2.5d, and not the settings that the map remembers"),
    N_ ("FILE") },
  { "form", 0, 0, G_OPTION_ARG_FILENAME, &form, N_ ("Write the ground as tiles, or baked into slices"),
    "tiles|baked" },
  { "player", 0, 0, G_OPTION_ARG_NONE, &player, N_ ("Include the web player"), NULL },
  { "no-player", 0, G_OPTION_FLAG_REVERSE, G_OPTION_ARG_NONE, &player, N_ ("Leave the web player out"),
    NULL },
  { "watch", 0, 0, G_OPTION_ARG_NONE, &watch,
    N_ ("Export again whenever a map, palette, prefab or picture changes"), NULL },
  { 0 },
};

/* NULL if the option names none. */
static const PienaExportTarget *
get_target (void)
{
  return target_id ? piena_export_find_target (target_id) : piena_export_targets ()[0];
}

static void
print_warnings (const PienaIo *io)
{
  for (guint i = 0; i < io->warnings->len; i++)
    piena_cli_warn (io->file, io->warnings->pdata[i]);
}

static GFile *
dup_preset_file (void)
{
  return piena_preset_dup_file (preset) ?: g_file_new_for_commandline_arg (preset);
}

static PienaExportSettings *
load_preset (GError **error)
{
  g_autoptr (GFile) file = dup_preset_file ();
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  const PienaIo io = { .file = file, .warnings = warnings };
  PienaExportSettings *settings = piena_export_settings_load (&io, error);

  print_warnings (&io);
  return settings;
}

static gboolean
is_form (const char *name)
{
  return form && g_ascii_strcasecmp (form, name) == 0;
}

/* @data is the preset's settings, or NULL. */
static PienaExportSettings *
choose_settings (PienaMap *map, const PienaIo *io, gpointer data, GError **error)
{
  PienaExportSettings *settings =
      data ? piena_export_settings_copy (data) : piena_export_settings_recall (map, io, error);

  if (settings && form)
    settings->form = is_form ("baked") ? PIENA_FORM_BAKED : PIENA_FORM_TILES;
  if (settings && player >= 0)
    settings->player = player;
  return settings;
}

static gboolean
export_map (GFile *folder, PienaExportSettings *given, PienaIo io, GError **error)
{
  g_autoptr (PienaMap) map = piena_cli_require_project (io.file, error)
                                 ? piena_cli_load (io.file, NULL, io.progress, 0.1, error)
                                 : NULL;
  g_autoptr (PienaProgress) writing = piena_progress_new_part (io.progress, 0.1, 1);
  g_autoptr (PienaExportSettings) settings = map ? choose_settings (map, &io, given, error) : NULL;
  g_autoptr (PienaArt) art = piena_art_new ();

  io.progress = writing;
  return settings && piena_export_target_run (get_target (), map, art, settings, folder, &io, error);
}

static gboolean
export_project (GFile *folder, PienaExportSettings *given, PienaIo io, GError **error)
{
  g_autoptr (PienaDefinitions) definitions = piena_cli_load_project (io.file, error);

  return definitions && piena_export_project (get_target (), folder, choose_settings, given, &io, error);
}

static gboolean
export_once (GFile **operands, PienaProgress *progress, GError **error)
{
  g_autoptr (PienaExportSettings) given = preset ? load_preset (error) : NULL;
  if (preset && !given)
    return FALSE;

  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  const PienaIo io = { operands[0], progress, warnings, piena_cli_get_loader () };
  gboolean done =
      (piena_file_is_project (io.file) ? export_project : export_map) (operands[1], given, io, error);
  print_warnings (&io);
  return done;
}

static gboolean
run (GFile **operands, PienaProgress *progress, GError **error)
{
  if (!get_target ())
    {
      g_autoptr (GString) names = g_string_new (NULL);

      for (const PienaExportTarget *const *target = piena_export_targets (); *target; target++)
        g_string_append_printf (names, "%s%s", names->len ? ", " : "", (*target)->id);

      g_autofree char *message = g_strdup_printf (_ ("The target must be one of these: %s."), names->str);
      return piena_cli_misuse (error, message);
    }
  if (form && !is_form ("baked") && !is_form ("tiles"))
    return piena_cli_misuse (error, _ ("The form must be tiles or baked."));

  if (!watch)
    return export_once (operands, progress, error);

  g_autoptr (GFile) preset_file = preset ? dup_preset_file () : NULL;
  piena_cli_watch_export (export_once, operands, preset_file, progress);
  return TRUE;
}

const PienaCliCommand piena_cli_export = {
  "export", N_ ("MAP|PROJECT FOLDER"),
  2,        N_ ("Write a map, or all maps of a project, for a game’s engine"),
  options,  run,
};
