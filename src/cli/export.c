#include "cli/command.h"
#include "export/targets.h"

#include <glib/gi18n.h>

static char *preset, *form;
static int player = -1;

static const GOptionEntry options[] = {
  { "preset", 0, 0, G_OPTION_ARG_FILENAME, &preset,
    N_ ("Use this preset file, or generic or 2.5d, and not the settings that the map remembers"),
    N_ ("FILE") },
  { "form", 0, 0, G_OPTION_ARG_FILENAME, &form, N_ ("Write the ground as tiles, or baked into slices"),
    "tiles|baked" },
  { "player", 0, 0, G_OPTION_ARG_NONE, &player, N_ ("Include the web player"), NULL },
  { "no-player", 0, G_OPTION_FLAG_REVERSE, G_OPTION_ARG_NONE, &player, N_ ("Leave the web player out"),
    NULL },
  { 0 },
};

static void
print_warnings (const PienaIo *io)
{
  for (guint i = 0; i < io->warnings->len; i++)
    piena_cli_warn (io->file, io->warnings->pdata[i]);
}

static PienaExportSettings *
load_preset (GError **error)
{
  g_autoptr (GFile) file = piena_preset_dup_file (preset) ?: g_file_new_for_commandline_arg (preset);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  const PienaIo io = { .file = file, .warnings = warnings };
  PienaExportSettings *settings = piena_export_settings_load (&io, error);

  print_warnings (&io);
  return settings;
}

static gboolean
run (GFile **operands, PienaProgress *progress, GError **error)
{
  gboolean baked = form && g_ascii_strcasecmp (form, "baked") == 0;

  if (form && !baked && g_ascii_strcasecmp (form, "tiles") != 0)
    return piena_cli_misuse (error, _ ("The form must be tiles or baked."));

  g_autoptr (PienaMap) map = piena_cli_load (operands[0], NULL, progress, 0.1, error);
  if (!map)
    return FALSE;

  g_autoptr (PienaProgress) writing = piena_progress_new_part (progress, 0.1, 1);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  const PienaIo io = { operands[0], writing, warnings };
  g_autoptr (PienaExportSettings) settings =
      preset ? load_preset (error) : piena_export_settings_recall (map, &io, error);
  if (!settings)
    return FALSE;
  if (form)
    settings->form = baked ? PIENA_FORM_BAKED : PIENA_FORM_TILES;
  if (player >= 0)
    settings->player = player;

  g_autoptr (PienaArt) art = piena_art_new ();
  gboolean done =
      piena_export_target_run (piena_export_targets ()[0], map, art, settings, operands[1], &io, error);
  print_warnings (&io);
  return done;
}

const PienaCliCommand piena_cli_export = {
  "export", N_ ("MAP FOLDER"), 2, N_ ("Write a bundle that a game can use"), options, run,
};
