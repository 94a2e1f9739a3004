#include "play/walk/probe.h"
#include "cli/command.h"
#include "cli/load.h"
#include "play/index/object-index.h"
#include "render/scene.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_PIXEL (1 << 28)

static char *pixel_text, *cell_text;

static const GOptionEntry options[] = {
  { "pixel", 0, 0, G_OPTION_ARG_FILENAME, &pixel_text, N_ ("Look at this map pixel, as the pointer would"),
    "X,Y" },
  { "cell", 0, 0, G_OPTION_ARG_FILENAME, &cell_text,
    N_ ("Look at this cell, on the floor nearest to the level"), "P,N[,LEVEL]" },
  { 0 },
};

/* At a pixel, the objects are those that show there, wherever they stand. */
static PienaProbe *
probe_pixel (PienaWalkGrid *walk, PienaPoint pixel)
{
  g_autoptr (PienaArt) art = piena_art_new ();
  g_autoptr (PienaScene) scene = piena_scene_new (piena_walk_grid_get_map (walk), art);
  g_autoptr (GArray) hits = piena_scene_pick (scene, pixel, 0);
  PienaSpot ground = piena_scene_pick_ground (scene, pixel);
  PienaPlace seen = piena_walk_grid_pick (walk, pixel, ground, NULL, NULL);
  gboolean on_storey = piena_walk_grid_get (walk, seen).storey != 0;
  PienaProbe *probe =
      piena_probe_new_at_pixel (walk, pixel, on_storey ? piena_cell_centre (seen.cell) : ground);

  if (on_storey)
    piena_probe_choose_floor (probe, walk, piena_walk_grid_get_level (walk, seen));
  g_array_set_size (probe->objects, 0);
  for (guint i = 0; i < hits->len; i++)
    if (g_array_index (hits, PienaHit, i).object)
      g_array_append_val (probe->objects, g_array_index (hits, PienaHit, i).object);
  return probe;
}

static void
put_edges (PienaJsonWriter *json, const char *name, PienaEdges edges)
{
  if (!edges)
    return;
  piena_json_begin_array (json, name, PIENA_JSON_INLINE);
  for (guint edge = PIENA_EDGE_NE; edge <= PIENA_EDGE_NW; edge <<= 1)
    if (edges & edge)
      piena_json_put_string (json, NULL, piena_edge_name (edge));
  piena_json_end (json);
}

static void
put_floors (PienaJsonWriter *json, PienaWalkGrid *walk, const PienaProbe *probe)
{
  const PienaWalkFloor *floor = piena_walk_grid_get_floors (walk, probe->cell);

  put_edges (json, "walls", piena_walk_grid_get (walk, probe->place).walls);
  put_edges (json, "doors", piena_walk_grid_get (walk, probe->place).doors);
  if (!floor->next)
    return;
  piena_json_begin_array (json, "floors", PIENA_JSON_INLINE);
  for (; floor; floor = piena_walk_floor_above (floor))
    if (floor->walk != PIENA_WALK_BLOCKED)
      piena_json_put_double (json, NULL, (double) floor->height / PIENA_SUBLEVELS);
  piena_json_end (json);
}

static void
put_regions (PienaJsonWriter *json, const PienaProbe *probe)
{
  if (probe->regions->len == 0)
    return;
  piena_json_begin_array (json, "regions", PIENA_JSON_INLINE);
  for (guint i = 0; i < probe->regions->len; i++)
    piena_json_put_string (json, NULL, piena_layer_get_info (probe->regions->pdata[i])->name);
  piena_json_end (json);
  piena_json_put_double (json, "cost", probe->cost);
}

static void
print_probe (PienaWalkGrid *walk, const PienaProbe *probe)
{
  PienaJsonWriter *json = piena_json_writer_new ();

  piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
  piena_json_put_pair (json, "cell", probe->cell.pie, probe->cell.na);
  piena_json_put_pair (json, "pixel", probe->pixel.x, probe->pixel.y);
  piena_json_put_int (json, "elevation", probe->elevation);
  piena_json_put_double (json, "level", probe->level);
  if (!isnan (probe->deck))
    piena_json_put_double (json, "deck", probe->deck);
  if (probe->kind)
    piena_json_put_string (json, "kind", probe->kind);
  else
    piena_json_put_null (json, "kind");
  piena_json_put_bool (json, "passable", probe->passable);
  put_regions (json, probe);
  put_floors (json, walk, probe);
  piena_json_put_ints (json, "objects", (int *) probe->objects->data, probe->objects->len);
  piena_json_put_ints (json, "hotspots", (int *) probe->hotspots->data, probe->hotspots->len);
  piena_cli_print_json (json);
}

static gboolean
run (GFile **operands, PienaProgress *progress, GError **error)
{
  double pixel[2] = { 0 }, level = NAN;
  PienaCell cell = { 0 };

  if (!pixel_text == !cell_text)
    return piena_cli_misuse (error, _ ("Give either %s or %s."), "--pixel=X,Y", "--cell=P,N");
  if (pixel_text
          ? !piena_cli_parse_numbers ("--pixel", pixel_text, pixel, 2, -MAX_PIXEL, MAX_PIXEL, FALSE, error)
          : !piena_cli_parse_place ("--cell", cell_text, &cell, &level, error))
    return FALSE;

  g_autoptr (PienaMap) map = piena_cli_load (operands[0], NULL, progress, 1, error);
  if (!map)
    return FALSE;

  g_autoptr (PienaObjectIndex) object_index = piena_object_index_new (map);
  PienaWalkGrid *walk = piena_object_index_get_walk (object_index);
  g_autoptr (PienaProbe) probe = pixel_text ? probe_pixel (walk, PIENA_POINT (pixel[0], pixel[1]))
                                            : piena_probe_new (walk, piena_cell_centre (cell));
  if (!isnan (level))
    piena_probe_choose_floor (probe, walk, level);
  print_probe (walk, probe);
  return TRUE;
}

const PienaCliCommand piena_cli_probe = { "probe", N_ ("MAP"),
                                          1,       N_ ("Say what is at a pixel or cell, as JSON"),
                                          options, run };
