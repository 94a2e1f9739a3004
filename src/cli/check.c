#include "play/check/check.h"
#include "cli/command.h"
#include "render/art/art-check.h"

#include <glib/gi18n.h>

static gboolean as_json;

static const GOptionEntry options[] = {
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON"), NULL },
  { 0 },
};

static PienaMap *
load_other (GFile *file, gpointer data, GError **error)
{
  return piena_load_map (&(PienaIo){ .file = file }, NULL, error);
}

static void
print_json (const GPtrArray *problems, guint n_errors)
{
  PienaJsonWriter *json = piena_json_writer_new ();

  piena_json_begin_object (json, NULL, PIENA_JSON_LINES);
  piena_json_put_int (json, "errors", n_errors);
  piena_json_put_int (json, "warnings", problems->len - n_errors);
  piena_json_begin_array (json, "problems", PIENA_JSON_LINES);
  for (guint i = 0; i < problems->len; i++)
    {
      const PienaProblem *problem = problems->pdata[i];

      piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
      piena_json_put_string (json, "type", piena_problem_type_name (problem->type));
      piena_json_put_string (json, "severity", problem->is_error ? "error" : "warning");
      if (problem->has_cell)
        piena_json_put_pair (json, "cell", problem->cell.pie, problem->cell.na);
      if (problem->object)
        piena_json_put_int (json, "object", problem->object);
      if (problem->other)
        piena_json_put_int (json, "other", problem->other);
      if (problem->layer)
        piena_json_put_int (json, "layer", problem->layer);
      piena_json_put_string (json, "property", problem->property);
      if (problem->candidates && problem->type != PIENA_PROBLEM_REPEATED_ELEMENT_ID)
        piena_json_put_ints (json, "candidates", (int *) problem->candidates->data, problem->candidates->len);
      piena_json_put_string (json, "message", problem->message);
      piena_json_end (json);
    }
  piena_json_end (json);
  piena_cli_print_json (json);
}

static void
print_text (const GPtrArray *problems, GFile *file)
{
  g_autofree char *name = g_file_get_parse_name (file);

  for (guint i = 0; i < problems->len; i++)
    {
      const PienaProblem *problem = problems->pdata[i];
      g_autofree char *place =
          problem->has_cell ? g_strdup_printf ("%s (%d, %d)", name, problem->cell.pie, problem->cell.na)
                            : g_strdup (name);

      piena_cli_print (problem->is_error ? _ ("%s: error: %s") : _ ("%s: warning: %s"), place,
                       problem->message);
    }
  if (problems->len == 0)
    piena_cli_print (_ ("%s: no problems found"), name);
}

static GPtrArray *
list_problems (PienaMap *map, GFile *file, PienaProgress *progress, GError **error)
{
  g_autoptr (PienaArt) art = piena_art_new ();
  g_autoptr (PienaObjectIndex) object_index = piena_object_index_new (map);
  const PienaCheckReaders readers = { load_other, NULL, art, piena_art_check_element, piena_art_check_image,
                                      file };

  piena_progress_set_stage (progress, 0, 0.5);
  if (!piena_art_preload (art, map, progress, error))
    return NULL;
  piena_progress_set_stage (progress, 0.5, 1);

  g_autoptr (PienaRegions) regions =
      piena_regions_new (piena_object_index_get_walk (object_index), progress, error);
  return regions ? piena_check_all (object_index, regions, &readers) : NULL;
}

static gboolean
run (GFile **operands, PienaProgress *progress, GError **error)
{
  g_autoptr (PienaMap) map = piena_cli_load (operands[0], NULL, progress, 0.5, error);
  g_autoptr (PienaProgress) rest = piena_progress_new_part (progress, 0.5, 1);
  g_autoptr (GPtrArray) problems = map ? list_problems (map, operands[0], rest, error) : NULL;
  guint n_errors = 0;

  if (!problems)
    return FALSE;
  for (guint i = 0; i < problems->len; i++)
    n_errors += ((const PienaProblem *) problems->pdata[i])->is_error != FALSE;
  if (as_json)
    print_json (problems, n_errors);
  else
    print_text (problems, operands[0]);
  return n_errors == 0;
}

const PienaCliCommand piena_cli_check = { "check", N_ ("MAP"),
                                          1,       N_ ("List a map's problems, and fail if any is an error"),
                                          options, run };
