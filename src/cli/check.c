#include "play/check/check.h"
#include "cli/command.h"
#include "cli/load.h"
#include "formats/project/project-file.h"
#include "model/values.h"
#include "project/loader.h"
#include "project/map-files.h"
#include "render/art/art-check.h"

#include <glib/gi18n.h>

static gboolean as_json;

static const GOptionEntry options[] = {
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON"), NULL },
  { 0 },
};

/* A problem of a map, or a fault that lies in no map's contents. */
typedef struct
{
  GFile *file;
  const PienaProblem *problem; /* or NULL for an error with this type and message */
  const char *type;
  char *message;
} Finding;

typedef struct
{
  GFile *file;     /* that is checked */
  GFile *root;     /* the project's folder, or NULL if a map is checked */
  GPtrArray *maps; /* the GFiles of the project's */
  GArray *findings;
  GPtrArray *lists; /* that own the problems */
  guint n_errors;
} Report;

static void
clear_finding (gpointer data)
{
  g_free (((Finding *) data)->message);
}

static void
add_fault (Report *report, GFile *file, const char *type, const char *message)
{
  Finding finding = { file, NULL, type, g_strdup (message) };

  g_array_append_val (report->findings, finding);
  report->n_errors++;
}

static void
put_details (PienaJsonWriter *json, const PienaProblem *problem)
{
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
}

static void
print_json (const Report *report)
{
  PienaJsonWriter *json = piena_json_writer_new ();

  piena_json_begin_object (json, NULL, PIENA_JSON_LINES);
  if (report->root)
    piena_json_put_int (json, "maps", report->maps->len);
  piena_json_put_int (json, "errors", report->n_errors);
  piena_json_put_int (json, "warnings", report->findings->len - report->n_errors);
  piena_json_begin_array (json, "problems", PIENA_JSON_LINES);
  for (guint i = 0; i < report->findings->len; i++)
    {
      const Finding *finding = &g_array_index (report->findings, Finding, i);
      g_autofree char *path =
          finding->file != report->file ? piena_folder_dup_path (report->root, finding->file) : NULL;

      piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
      piena_json_put_string (json, "map", path);
      piena_json_put_string (json, "type", finding->type);
      piena_json_put_string (json, "severity",
                             !finding->problem || finding->problem->is_error ? "error" : "warning");
      if (finding->problem)
        put_details (json, finding->problem);
      piena_json_put_string (json, "message",
                             finding->problem ? finding->problem->message : finding->message);
      piena_json_end (json);
    }
  piena_json_end (json);
  piena_cli_print_json (json);
}

static void
print_text (const Report *report)
{
  for (guint i = 0; i < report->findings->len; i++)
    {
      const Finding *finding = &g_array_index (report->findings, Finding, i);
      const PienaProblem *problem = finding->problem;
      g_autofree char *name = g_file_get_parse_name (finding->file);
      g_autofree char *place =
          problem && problem->has_cell
              ? g_strdup_printf ("%s (%d, %d)", name, problem->cell.pie, problem->cell.na)
              : g_strdup (name);

      piena_cli_print (!problem || problem->is_error ? _ ("%s: error: %s") : _ ("%s: warning: %s"), place,
                       problem ? problem->message : finding->message);
    }
  if (report->findings->len > 0)
    return;

  g_autofree char *name = g_file_get_parse_name (report->file);
  if (report->root)
    piena_cli_print (
        ngettext ("%s: no problems found in %u map", "%s: no problems found in %u maps", report->maps->len),
        name, report->maps->len);
  else
    piena_cli_print (_ ("%s: no problems found"), name);
}

static gboolean
add_problems (Report *report, PienaMap *map, GFile *file, PienaArt *art, PienaProgress *progress,
              GError **error)
{
  g_autoptr (PienaObjectIndex) object_index = piena_object_index_new (map);
  const PienaCheckReaders readers = { piena_load_other_map,    piena_cli_get_loader (), art,
                                      piena_art_check_element, piena_art_check_image,   file };

  piena_progress_set_stage (progress, 0, 0.5);
  if (!piena_art_preload (art, map, progress, error))
    return FALSE;
  piena_progress_set_stage (progress, 0.5, 1);

  g_autoptr (PienaRegions) regions =
      piena_regions_new (piena_object_index_get_walk (object_index), progress, error);
  if (!regions)
    return FALSE;

  GPtrArray *problems = piena_check_all (object_index, regions, &readers);
  g_ptr_array_add (report->lists, problems);
  for (guint i = 0; i < problems->len; i++)
    {
      const PienaProblem *problem = problems->pdata[i];
      Finding finding = { file, problem, piena_problem_type_name (problem->type) };

      g_array_append_val (report->findings, finding);
      report->n_errors += problem->is_error != FALSE;
    }
  return TRUE;
}

static gboolean
check_map (Report *report, PienaProgress *progress, GError **error)
{
  g_autoptr (PienaMap) map = piena_cli_require_project (report->file, error)
                                 ? piena_cli_load (report->file, NULL, progress, 0.5, error)
                                 : NULL;
  g_autoptr (PienaProgress) rest = piena_progress_new_part (progress, 0.5, 1);
  g_autoptr (PienaArt) art = piena_art_new ();

  return map && add_problems (report, map, report->file, art, rest, error);
}

static void
check_member (Report *report, GFile *file, PienaArt *art, PienaProgress *progress)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (PienaMap) map =
      piena_loader_read_map (piena_cli_get_loader (), &(PienaIo){ file, NULL, warnings }, NULL, &error);

  for (guint i = 0; map && i < warnings->len; i++)
    piena_cli_warn (file, warnings->pdata[i]);
  if (!map || !add_problems (report, map, file, art, progress, &error))
    add_fault (report, file, "unreadable-map", error->message);
}

static gboolean
check_project (Report *report, PienaProgress *progress, GError **error)
{
  g_autoptr (PienaDefinitions) definitions = piena_cli_load_project (report->file, error);
  g_autoptr (PienaArt) art = NULL;

  if (!definitions)
    return FALSE;

  g_autoptr (GPtrArray) faults = piena_definitions_check (definitions);
  for (guint i = 0; i < faults->len; i++)
    add_fault (report, report->file, "bad-definition", faults->pdata[i]);
  for (guint i = 0; i < report->maps->len; i++)
    {
      g_autoptr (PienaProgress) part =
          piena_progress_new_part (progress, (double) i / report->maps->len, (i + 1.0) / report->maps->len);

      if (i % PIENA_MAPS_SHARING_ART == 0)
        {
          g_clear_object (&art);
          art = piena_art_new ();
        }
      check_member (report, report->maps->pdata[i], art, part);
    }
  return TRUE;
}

static gboolean
run (GFile **operands, PienaProgress *progress, GError **error)
{
  g_autoptr (GFile) root = piena_file_is_project (operands[0]) ? g_file_get_parent (operands[0]) : NULL;
  g_autoptr (GPtrArray) maps = root && g_file_query_exists (operands[0], NULL)
                                   ? piena_folder_list_maps (root, NULL)
                                   : g_ptr_array_new ();
  g_autoptr (GArray) findings = g_array_new (FALSE, FALSE, sizeof (Finding));
  g_autoptr (GPtrArray) lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  Report report = { operands[0], root, maps, findings, lists };

  g_array_set_clear_func (findings, clear_finding);
  if (!(root ? check_project : check_map) (&report, progress, error))
    return FALSE;
  (as_json ? print_json : print_text) (&report);
  return report.n_errors == 0;
}

const PienaCliCommand piena_cli_check = {
  "check", N_ ("MAP|PROJECT"),
  1,       N_ ("List the problems of a map or a project, and fail if any is an error"),
  options, run,
};
