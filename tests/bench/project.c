/* Times listing, indexing and searching a project. Usage: bench-project PROJECT QUERY... */
#include "project/project.h"
#include "project/search.h"
#include "timing.h"

#include <stdio.h>

#define N_RESULTS 100

int
main (int argc, char **argv)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (argv[1]);
  g_autoptr (GError) error = NULL;
  gint64 start = g_get_monotonic_time ();
  g_autoptr (PienaProject) project = piena_project_open (file, &error);

  g_assert_no_error (error);

  GListModel *maps = piena_project_get_maps (project);
  double list = milliseconds_since (start), search = 0;

  while (piena_project_is_indexing (project))
    g_main_context_iteration (NULL, TRUE);

  double index = milliseconds_since (start);
  guint n_objects = 0;

  for (guint i = 0; i < g_list_model_get_n_items (maps); i++)
    {
      g_autoptr (PienaProjectMap) map = g_list_model_get_item (maps, i);

      g_assert_cmpstr (piena_project_map_get_summary (map)->fault, ==, NULL);
      n_objects += piena_project_map_get_summary (map)->objects->len;
    }
  for (int i = 2; i < argc; i++)
    {
      start = g_get_monotonic_time ();

      g_autoptr (GArray) results = piena_search_maps (maps, argv[i], N_RESULTS);
      double time = milliseconds_since (start);

      g_assert_cmpuint (results->len, >, 0);
      search = MAX (search, time);
    }
  printf ("{\"maps\": %u, \"objects\": %u, \"list\": %f, \"index\": %f, \"search\": %f}\n",
          g_list_model_get_n_items (maps), n_objects, list, index, search);
  return 0;
}
