#include "base/links.h"
#include "cli/command.h"
#include "document/project-folder.h"
#include "formats/files.h"
#include "formats/png.h"
#include "formats/project/project-file.h"
#include "merge/comparison.h"

#include <glib/gi18n.h>

/* Git gives an external diff: the path, then the file, hash and mode of each version. */
enum
{
  GIT_PATH = 0,
  GIT_OLD = 1,
  GIT_NEW = 4,
  N_GIT_OPERANDS = 7,
};

static gboolean as_json, for_git;
static char *picture_path, *real_path;

static const GOptionEntry options[] = {
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON"), NULL },
  { "picture", 0, 0, G_OPTION_ARG_FILENAME, &picture_path, N_ ("Also draw the changes of a map"), "OUT.png" },
  { "path", 0, 0, G_OPTION_ARG_FILENAME, &real_path, N_ ("The file’s real name, from which its paths count"),
    N_ ("NAME") },
  { "git", 0, 0, G_OPTION_ARG_NONE, &for_git, N_ ("Take the arguments that git gives an external diff"),
    NULL },
  { 0 },
};

static void
put_value (PienaJsonWriter *json, const char *name, const char *text)
{
  if (text)
    g_string_append (piena_json_put_raw (json, name), text);
}

static void
put_cells (PienaJsonWriter *json, const PienaDifference *difference)
{
  piena_json_put_int (json, "count", (gint64) difference->n_cells);
  piena_json_put_string (json, "from", difference->from);
  piena_json_put_string (json, "to", difference->to);
  piena_json_begin_array (json, "runs", PIENA_JSON_INLINE);
  for (guint i = 0; i < difference->marks->len; i++)
    {
      PienaArea run = g_array_index (difference->marks, PienaChangeMark, i).area;

      piena_json_put_ints (json, NULL, (int[]){ run.pie, run.na, run.n_pie }, 3);
    }
  piena_json_end (json);
}

static void
put_difference (PienaJsonWriter *json, const PienaDifference *difference)
{
  static const char *const types[] = { "cells", "added", "removed", "changed", "unreachable", "reachable" };
  const PienaFieldChange *change = difference->change;

  piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
  piena_json_put_string (json, "type", types[difference->type]);
  piena_json_put_string (json, "name", difference->name);
  if (difference->object || difference->layer)
    piena_json_put_int (json, difference->object ? "object" : "layer",
                        difference->object ?: difference->layer);
  if (change)
    {
      piena_json_begin_array (json, "path", PIENA_JSON_INLINE);
      for (char **key = change->path; *key; key++)
        piena_json_put_string (json, NULL, *key);
      piena_json_end (json);
      piena_json_put_string (json, "field", change->field);
      put_value (json, "old", change->is_cells ? NULL : change->other);
      put_value (json, "new", change->is_cells ? NULL : change->shown);
    }
  if (difference->type == PIENA_DIFFERENCE_CELLS)
    put_cells (json, difference);
  piena_json_put_string (json, "message", difference->text);
  piena_json_end (json);
}

static void
print_differences (const GPtrArray *differences)
{
  if (!as_json)
    {
      for (guint i = 0; i < differences->len; i++)
        piena_cli_print ("%s", ((PienaDifference *) differences->pdata[i])->text);
      if (differences->len == 0)
        piena_cli_print ("%s", _ ("No changes"));
      return;
    }

  PienaJsonWriter *json = piena_json_writer_new ();
  piena_json_begin_object (json, NULL, PIENA_JSON_LINES);
  piena_json_begin_array (json, "changes", PIENA_JSON_LINES);
  for (guint i = 0; i < differences->len; i++)
    put_difference (json, differences->pdata[i]);
  piena_json_end (json);
  piena_cli_print_json (json);
}

static gboolean
save_picture (const PienaComparison *comparison, PienaProgress *progress, GError **error)
{
  g_autoptr (GFile) file = piena_file_new_for_argument (picture_path);
  g_autoptr (PienaArt) art = piena_art_new ();

  if (!comparison->new_map)
    return piena_cli_misuse (error, _ ("Only the changes of a map can be drawn."));
  if (piena_format_for_map (file))
    return piena_cli_misuse (error, _ ("The picture would take the name of a map. End it in .png."));
  if (!piena_art_preload (art, comparison->old_map, NULL, error)
      || !piena_art_preload (art, comparison->new_map, progress, error))
    return FALSE;

  cairo_surface_t *picture = piena_comparison_draw_picture (comparison, art);
  g_autoptr (GBytes) bytes = piena_png_encode (picture);
  cairo_surface_destroy (picture);
  return piena_write_file (file, bytes, error);
}

/* An old version that was taken out of git lies elsewhere, and its paths still count from the file's place.
 */
static gboolean
read_version (PienaFileVersion *version, GFile *file, const PienaIo *io, GError **error)
{
  g_autoptr (GBytes) bytes = piena_read_file (file, NULL, error);
  g_autoptr (GError) fault = NULL;

  if (!bytes || piena_version_read (version, bytes, io, &fault))
    return bytes != NULL;

  /* The message must name the file that has the fault. */
  if (piena_version_read (version, bytes, &(PienaIo){ .file = file }, error))
    g_propagate_error (error, g_steal_pointer (&fault));
  return FALSE;
}

static gboolean
compare (GFile *old_file, GFile *new_file, GFile *real, PienaProgress *progress, GError **error)
{
  g_autoptr (GFile) project = piena_file_is_project (real) ? NULL : piena_file_find_project_file (real);
  g_autoptr (PienaDefinitions) definitions =
      project ? piena_load_project (&(PienaIo){ .file = project }, NULL) : NULL;
  const PienaIo io = { .file = real, .definitions = definitions };
  g_auto (PienaFileVersion) old = { 0 }, new = { 0 };

  if (!read_version (&old, old_file, &io, error) || !read_version (&new, new_file, &io, error))
    return FALSE;

  g_autoptr (PienaComparison) comparison = piena_compare_versions (&old, &new, &io, error);
  if (!comparison || (picture_path && !save_picture (comparison, progress, error)))
    return FALSE;
  print_differences (comparison->differences);
  return TRUE;
}

static gboolean
is_nothing (GFile *file)
{
  return g_strcmp0 (g_file_peek_path (file), "/dev/null") == 0;
}

/* Git stops at a failure, and the other files should still show. */
static void
compare_for_git (GFile **operands, guint count, PienaProgress *progress)
{
  g_autoptr (GFile) here = piena_file_new_for_argument (".");
  g_autofree char *name =
      g_file_get_relative_path (here, operands[GIT_PATH]) ?: g_file_get_path (operands[GIT_PATH]);
  g_autoptr (GError) error = NULL;

  piena_cli_print ("diff --piena %s", name);
  if (count < N_GIT_OPERANDS)
    piena_cli_print ("%s", _ ("The file has conflicts. Settle them in Piena."));
  else if (is_nothing (operands[GIT_OLD]) || is_nothing (operands[GIT_NEW]))
    piena_cli_print ("%s", is_nothing (operands[GIT_OLD]) ? _ ("The file was added.")
                                                          : _ ("The file was removed."));
  else if (!compare (operands[GIT_OLD], operands[GIT_NEW], operands[GIT_PATH], progress, &error))
    piena_cli_print ("%s", error->message);
}

static gboolean
run (GFile **operands, PienaProgress *progress, GError **error)
{
  guint count = g_strv_length ((char **) operands);

  if (for_git)
    {
      compare_for_git (operands, count, progress);
      return TRUE;
    }
  if (count != 2)
    return piena_cli_misuse (error, _ ("The command is written as: %s %s"), g_get_prgname (), _ ("OLD NEW"));

  g_autoptr (GFile) real = real_path ? piena_file_new_for_argument (real_path) : g_object_ref (operands[1]);
  return compare (operands[0], operands[1], real, progress, error);
}

const PienaCliCommand piena_cli_diff = {
  "diff",
  N_ ("OLD NEW"),
  PIENA_CLI_ANY_OPERANDS,
  N_ ("Say what changed in a map, palette or project"),
  options,
  run,
};
