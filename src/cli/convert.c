#include "cli/command.h"
#include "cli/load.h"
#include "document/missing.h"
#include "formats/flare/flare.h"
#include "formats/project/project-file.h"

#include <glib/gi18n.h>

/* Reading has already said which palettes are missing. */
static void
warn_of_missing_pictures (PienaMap *map, GFile *file)
{
  g_autoptr (GPtrArray) missing = piena_list_missing_files (map);

  for (guint i = 0; i < missing->len; i++)
    {
      g_autofree char *name = g_file_get_parse_name (missing->pdata[i]);
      g_autofree char *text =
          g_strdup_printf (_ ("The picture %s is missing. The reference to it is kept."), name);

      if (!piena_format_for_palette (missing->pdata[i]))
        piena_cli_warn (file, text);
    }
}

static gboolean
convert_project (GFile *from, GFile *to, GError **error)
{
  if (!piena_file_is_project (to))
    return piena_cli_misuse (error, _ ("A project can only be written as .piena-project or .tiled-project."));

  g_autoptr (PienaDefinitions) definitions = piena_cli_load_project (from, error);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  const PienaIo io = { .file = to, .warnings = warnings };
  if (!definitions
      || !(piena_file_is_tiled_project (to) ? piena_export_tiled_project : piena_save_project) (definitions,
                                                                                                &io, error))
    return FALSE;
  for (guint i = 0; i < warnings->len; i++)
    piena_cli_warn (to, warnings->pdata[i]);
  return TRUE;
}

static gboolean
run (GFile **operands, PienaProgress *progress, GError **error)
{
  if (piena_file_is_project (operands[0]))
    return convert_project (operands[0], operands[1], error);
  if (!piena_format_for_new_map (operands[1]))
    return piena_cli_misuse (
        error, _ ("The name does not say which format to write. End it in .piena, .tmx or .tmj."));

  g_autoptr (PienaMap) map = piena_cli_load (operands[0], NULL, progress, 0.6, error);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (PienaProgress) rest = piena_progress_new_part (progress, 0.6, 1);
  if (map && piena_format_for_new_map (operands[1]) == &piena_flare_format
      && !piena_map_came_from_flare (map))
    return piena_cli_misuse (error,
                             _ ("Only a map that came from Flare can be written as .txt. End the name in "
                                ".piena, .tmx or .tmj, or export the map with --target=flare."));
  if (!map || !piena_save_map (map, NULL, &(PienaIo){ operands[1], rest, warnings }, error))
    return FALSE;
  warn_of_missing_pictures (map, operands[0]);
  for (guint i = 0; i < warnings->len; i++)
    piena_cli_warn (operands[1], warnings->pdata[i]);
  return TRUE;
}

const PienaCliCommand piena_cli_convert = {
  "convert",
  N_ ("IN OUT"),
  2,
  N_ ("Write a map as .piena, .tmx, .tmj or Flare’s .txt, or a project as .piena-project or .tiled-project"),
  NULL,
  run,
};
