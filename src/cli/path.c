#include "play/walk/path.h"
#include "cli/command.h"
#include "cli/load.h"
#include "model/region-layers.h"
#include "play/index/object-index.h"

#include <glib/gi18n.h>
#include <math.h>

static char *from_text, *to_text;
static int moves = PIENA_MOVES_8;

static const GOptionEntry options[] = {
  { "from", 0, 0, G_OPTION_ARG_FILENAME, &from_text, N_ ("The cell to start at, and the level of its floor"),
    "P,N[,LEVEL]" },
  { "to", 0, 0, G_OPTION_ARG_FILENAME, &to_text, N_ ("The cell to reach, and the level of its floor"),
    "P,N[,LEVEL]" },
  { "moves", 0, 0, G_OPTION_ARG_INT, &moves, N_ ("4 along the grid only, or 8, the default, with diagonals"),
    "4|8" },
  { 0 },
};

static void
print_path (PienaWalkGrid *walk, const GArray *places, double length)
{
  PienaJsonWriter *json = piena_json_writer_new ();
  g_autoptr (GPtrArray) regions = piena_map_list_regions (piena_walk_grid_get_map (walk));
  double cost = 0;

  for (guint i = 1; places && i < places->len; i++)
    cost += piena_path_get_step_cost (walk, g_array_index (places, PienaPlace, i - 1),
                                      g_array_index (places, PienaPlace, i));
  piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
  if (places)
    piena_json_put_double (json, "length", length);
  else
    piena_json_put_null (json, "length");
  if (places && regions->len > 0)
    piena_json_put_double (json, "cost", cost);
  piena_json_begin_array (json, "cells", PIENA_JSON_INLINE);
  for (guint i = 0; places && i < places->len; i++)
    piena_json_put_pair (json, NULL, g_array_index (places, PienaPlace, i).cell.pie,
                         g_array_index (places, PienaPlace, i).cell.na);
  piena_json_end (json);
  piena_json_begin_array (json, "levels", PIENA_JSON_INLINE);
  for (guint i = 0; places && i < places->len; i++)
    piena_json_put_double (json, NULL,
                           piena_walk_grid_get_level (walk, g_array_index (places, PienaPlace, i)));
  piena_json_end (json);
  piena_cli_print_json (json);
}

static gboolean
explain (PienaWalkGrid *walk, const PienaPlace ends[2], GFile *file, GError **error)
{
  const PienaIo io = { .file = file };
  const PienaGrid *grid = piena_map_get_grid (piena_walk_grid_get_map (walk));

  for (int i = 0; i < 2; i++)
    if (!piena_walk_grid_can_stand (walk, ends[i]))
      return piena_io_fail (&io, error, PIENA_FORMAT_ERROR_BROKEN, 0,
                            piena_grid_contains (grid, ends[i].cell)
                                ? _ ("There is no path: the cell (%d, %d) is blocked.")
                                : _ ("There is no path: the cell (%d, %d) is outside the map."),
                            ends[i].cell.pie, ends[i].cell.na);
  return piena_io_fail (&io, error, PIENA_FORMAT_ERROR_BROKEN, 0,
                        _ ("There is no path from (%d, %d) to (%d, %d)."), ends[0].cell.pie, ends[0].cell.na,
                        ends[1].cell.pie, ends[1].cell.na);
}

static gboolean
run (GFile **operands, PienaProgress *progress, GError **error)
{
  PienaCell cells[2] = { 0 };
  double levels[2] = { -INFINITY, -INFINITY };

  if (!piena_cli_parse_place ("--from", from_text, &cells[0], &levels[0], error)
      || !piena_cli_parse_place ("--to", to_text, &cells[1], &levels[1], error))
    return FALSE;
  if (moves != PIENA_MOVES_4 && moves != PIENA_MOVES_8)
    return piena_cli_misuse (error, _ ("--moves takes 4 or 8, not %d."), moves);

  g_autoptr (PienaMap) map = piena_cli_load (operands[0], NULL, progress, 0.8, error);
  if (!map)
    return FALSE;

  double length = 0;
  g_autoptr (PienaObjectIndex) object_index = piena_object_index_new (map);
  PienaWalkGrid *walk = piena_object_index_get_walk (object_index);
  PienaPlace ends[] = { piena_walk_grid_get_place (walk, cells[0], levels[0]),
                        piena_walk_grid_get_place (walk, cells[1], levels[1]) };
  g_autoptr (GArray) places = piena_path_find (walk, ends[0], ends[1], moves, &length);
  print_path (walk, places, length);
  return places || explain (walk, ends, operands[0], error);
}

const PienaCliCommand piena_cli_path = { "path",  N_ ("MAP"),
                                         1,       N_ ("Find the shortest walk between two cells, as JSON"),
                                         options, run };
