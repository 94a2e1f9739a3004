/* Times what the editor does with a map, without a window, in the way that the canvas drives the cache.
 * Usage: bench-editor pan|jump|edit|dabs|fill MAP, or bench-editor files MAP COPY. Prints lines of JSON. */
#include "bench/timing.h"
#include "formats/format.h"
#include "play/check/check.h"
#include "render/cache/cache.h"
#include "tools/toolbox.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

#define FRAME_TIME 16667 /* microseconds */
#define PAN_FRAMES 300
#define PAN_STEP 16 /* pixels a frame across, and half as many down */
#define JUMPS 5
#define EDITS 200
#define FILLS 5

/* 0 fits the map in the screen. */
static const double zooms[] = { 0, 1 / 32.0, 1 / 16.0, 0.125, 0.25, 0.375, 0.5, 0.75, 1, 1.5, 2, 4 };

typedef struct
{
  PienaMap *map;
  PienaScene *scene;
  PienaCache *cache;
  PienaHistory *history;
  PienaEditor *editor;
  PienaToolbox *toolbox;
  cairo_surface_t *frame, *copy;
  PienaRect bounds;
  double opening, opening_work; /* by the clock, and in processor time */
} Bench;

static double
get_scale (const Bench *bench, guint zoom)
{
  return zooms[zoom] ?: fmin ((double) WIDTH / bench->bounds.width, (double) HEIGHT / bench->bounds.height);
}

/* Centred on a point of the map, given as shares of its box. */
static PienaView
make_view (const Bench *bench, double scale, double across, double down)
{
  PienaRect box = bench->bounds;

  return (PienaView){ llround ((box.x + box.width * across) * scale) - WIDTH / 2,
                      llround ((box.y + box.height * down) * scale) - HEIGHT / 2, WIDTH, HEIGHT, scale };
}

static void
warm_cache (const Bench *bench, const PienaView *view)
{
  piena_cache_paint (bench->cache, bench->frame, view, -1);
  piena_cache_prepare (bench->cache, -1);
}

/* One frame, and then the idle work that fits before the next at 60 a second. Returns the frame's time. */
static double
run_frame (const Bench *bench, const PienaView *view, gboolean *sharp)
{
  gint64 start = g_get_monotonic_time ();

  *sharp = piena_cache_paint (bench->cache, bench->frame, view, PIENA_FRAME_BUDGET);
  double time = milliseconds_since (start);
  while (g_get_monotonic_time () - start < FRAME_TIME
         && piena_cache_prepare (bench->cache, PIENA_IDLE_BUDGET))
    ;
  return time;
}

static void
time_pans (const Bench *bench)
{
  for (guint zoom = 0; zoom < G_N_ELEMENTS (zooms); zoom++)
    {
      PienaView view = make_view (bench, get_scale (bench, zoom), 0.5, 0.5);
      double frames[PAN_FRAMES], copies[PAN_FRAMES];
      int n_coarse = 0, turn = (int) (bench->bounds.width * view.scale / 4 / PAN_STEP);

      warm_cache (bench, &view);
      for (int i = 0; i < PAN_FRAMES; i++)
        {
          /* It turns back before it leaves the map. */
          int direction = (i + turn) / (2 * turn) % 2 ? -1 : 1;
          gboolean sharp;

          view.left += direction * PAN_STEP;
          view.top += direction * PAN_STEP / 2;
          frames[i] = run_frame (bench, &view, &sharp);
          copies[i] = time_copy (bench->frame, bench->copy);
          n_coarse += !sharp;
        }
      printf ("{\"zoom\": %g, \"median\": %.3f, \"p99\": %.3f, \"copy\": %.3f, \"coarse\": %.3f}\n",
              view.scale, percentile (frames, PAN_FRAMES, 50), percentile (frames, PAN_FRAMES, 99),
              percentile (copies, PAN_FRAMES, 50), (double) n_coarse / PAN_FRAMES);
    }
}

/* Returns the first frame's time, and in *@sharpening the work until the picture is sharp. */
static double
arrive (const Bench *bench, const PienaView *view, double *sharpening)
{
  gint64 start = g_get_monotonic_time ();
  gboolean sharp = piena_cache_paint (bench->cache, bench->frame, view, PIENA_FRAME_BUDGET);
  double time = milliseconds_since (start);

  if (!sharp)
    piena_cache_paint (bench->cache, bench->frame, view, -1);
  *sharpening = milliseconds_since (start);
  return time;
}

static void
time_jumps (const Bench *bench)
{
  for (guint zoom = 0; zoom < G_N_ELEMENTS (zooms); zoom++)
    {
      double jumps[JUMPS], steps[JUMPS], sharpening[JUMPS], copies[JUMPS], unused;

      for (int i = 0; i < JUMPS; i++)
        {
          double place = 0.5 + (zoom ? (i - JUMPS / 2.0) / 50 : 0);
          PienaView view = make_view (bench, get_scale (bench, zoom), place, place);
          PienaView next = make_view (bench, view.scale * (i % 2 ? 1.5 : 0.75), place, place);

          piena_cache_clear (bench->cache);
          jumps[i] = arrive (bench, &view, &sharpening[i]);
          steps[i] = arrive (bench, &next, &unused);
          copies[i] = time_copy (bench->frame, bench->copy);
        }
      printf ("{\"zoom\": %g, \"jump\": %.3f, \"step\": %.3f, \"sharp\": %.3f, \"copy\": %.3f}\n",
              get_scale (bench, zoom), percentile (jumps, JUMPS, 50), percentile (steps, JUMPS, 50),
              percentile (sharpening, JUMPS, 50), percentile (copies, JUMPS, 50));
    }
}

static void
drag (const Bench *bench, PienaPoint from, PienaPoint to)
{
  PienaPointer pointer = { .point = from, .button = PIENA_BUTTON_PRIMARY, .clicks = 1, .zoom = 1 };

  piena_toolbox_press (bench->toolbox, &pointer);
  pointer.point = to;
  piena_toolbox_motion (bench->toolbox, &pointer);
  piena_toolbox_release (bench->toolbox, &pointer);
  piena_toolbox_leave (bench->toolbox);
}

static PienaLayer *
get_layer (const Bench *bench, gboolean topmost)
{
  const GPtrArray *layers = piena_layer_get_children (piena_map_get_root (bench->map));

  return layers->pdata[topmost ? layers->len - 1 : 0];
}

/* The middle of an object near the centre of @view. */
static PienaPoint
find_object (const Bench *bench, const PienaView *view)
{
  g_autoptr (GPtrArray) found = g_ptr_array_new ();
  PienaRect middle = { (int) view->left + WIDTH / 2 - 200, (int) view->top + HEIGHT / 2 - 100, 400, 200 };

  piena_map_find_objects (bench->map, get_layer (bench, TRUE),
                          piena_grid_rect_area (piena_map_get_grid (bench->map), middle), found);
  g_assert (found->len > 0);

  PienaRect box = piena_scene_get_object_bounds (bench->scene, found->pdata[0]);
  return PIENA_POINT (box.x + box.width / 2.0, box.y + box.height / 2.0);
}

static double
finish_frame (const Bench *bench, const PienaView *view, gint64 start, guint position)
{
  piena_cache_paint (bench->cache, bench->frame, view, -1);
  g_assert (piena_history_get_position (bench->history) == position);
  return milliseconds_since (start);
}

/* Paints with an element that @cell of the lowest layer does not hold. */
static void
choose_other_tile (const Bench *bench, PienaCell cell)
{
  PienaTile tile = piena_cells_get (piena_layer_get_cells (get_layer (bench, FALSE)), cell) ^ 1;

  piena_editor_set_tiles (bench->editor, &tile, 1);
}

static void
time_edit (const Bench *bench, const char *tool, gboolean of_objects)
{
  PienaView view = make_view (bench, 1, 0.5, 0.5);
  PienaPoint from = find_object (bench, &view), to = { from.x + (of_objects ? 128 : 0), from.y };
  double edits[EDITS], undos[EDITS];

  piena_editor_set_layer (bench->editor, get_layer (bench, of_objects));
  choose_other_tile (bench, piena_grid_cell_at (piena_map_get_grid (bench->map), from));
  piena_toolbox_set_tool_id (bench->toolbox, tool);
  warm_cache (bench, &view);
  for (int i = 0; i < EDITS; i++)
    {
      gint64 start = g_get_monotonic_time ();

      drag (bench, from, to);
      edits[i] = finish_frame (bench, &view, start, 1);
      start = g_get_monotonic_time ();
      piena_history_undo (bench->history);
      undos[i] = finish_frame (bench, &view, start, 0);
    }
  printf ("{\"tool\": \"%s\", \"edit\": %.3f, \"undo\": %.3f}\n", tool, percentile (edits, EDITS, 50),
          percentile (undos, EDITS, 50));
}

static void
time_edits (const Bench *bench)
{
  time_edit (bench, "brush", FALSE);
  time_edit (bench, "select-objects", TRUE);
}

/* Of all threads, in milliseconds. */
static double
get_processor_time (void)
{
  return 1000.0 * (double) clock () / CLOCKS_PER_SEC;
}

static guint64
count_things (PienaMap *map)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  guint64 count = piena_map_count_objects (map);

  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_cells (layers->pdata[i]))
      count += piena_cells_count (piena_layer_get_cells (layers->pdata[i]));
  return count;
}

/* All over the view, and the mean of them: only some dabs change what rules put down. */
static void
time_dabs (const Bench *bench)
{
  PienaView view = make_view (bench, 1, 0.5, 0.5);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  guint64 n_things = count_things (bench->map);

  piena_editor_set_layer (bench->editor, get_layer (bench, FALSE));
  piena_toolbox_set_tool_id (bench->toolbox, "brush");
  warm_cache (bench, &view);

  double start = get_processor_time ();
  for (guint i = 0; i < EDITS; i++)
    {
      PienaPoint point = { (double) view.left + g_rand_int_range (random, 0, WIDTH) };

      point.y = (double) view.top + g_rand_int_range (random, 0, HEIGHT);
      choose_other_tile (bench, piena_grid_cell_at (piena_map_get_grid (bench->map), point));
      drag (bench, point, point);
      finish_frame (bench, &view, 0, i + 1);
    }
  printf ("{\"dab\": %.3f, \"open\": %.3f, \"things\": %" G_GUINT64_FORMAT "}\n",
          (get_processor_time () - start) / EDITS, bench->opening_work, n_things);
}

/* On a new, empty layer, so that the fill reaches every cell. */
static void
time_fill (const Bench *bench)
{
  g_autoptr (PienaLayer) layer = piena_layer_new (PIENA_LAYER_TILES, 0, "Fill");
  const PienaGrid *grid = piena_map_get_grid (bench->map);
  PienaView view = make_view (bench, 1, 0.5, 0.5);
  PienaPoint point = find_object (bench, &view);
  double fills[FILLS], undos[FILLS];

  piena_layer_insert (piena_map_get_root (bench->map), 1, layer);
  piena_editor_set_layer (bench->editor, layer);
  choose_other_tile (bench, PIENA_CELL (0, 0));
  piena_toolbox_set_tool_id (bench->toolbox, "fill");
  warm_cache (bench, &view);
  for (int i = 0; i < FILLS; i++)
    {
      gint64 start = g_get_monotonic_time ();

      drag (bench, point, point);
      fills[i] = finish_frame (bench, &view, start, 1);
      g_assert (piena_cells_count (piena_layer_get_cells (layer)) == (guint64) grid->width * grid->height);
      start = g_get_monotonic_time ();
      piena_history_undo (bench->history);
      undos[i] = finish_frame (bench, &view, start, 0);
    }
  printf ("{\"fill\": %.3f, \"undo\": %.3f, \"open\": %.3f}\n", percentile (fills, FILLS, 50),
          percentile (undos, FILLS, 50), bench->opening);
}

static gboolean
time_files (const Bench *bench, const char *copy, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (copy);
  gint64 start = g_get_monotonic_time ();

  if (!piena_save_map (bench->map, NULL, &(PienaIo){ .file = file }, error))
    return FALSE;

  double saving = milliseconds_since (start);
  start = g_get_monotonic_time ();
  g_ptr_array_unref (piena_check_map (bench->map, NULL, NULL, NULL, NULL));
  printf ("{\"open\": %.3f, \"save\": %.3f, \"check\": %.3f}\n", bench->opening, saving,
          milliseconds_since (start));
  return TRUE;
}

static void
run_in_editor (Bench *bench, void (*job) (const Bench *))
{
  g_autoptr (PienaArt) art = piena_art_new ();
  g_autoptr (PienaScene) scene = bench->scene = piena_scene_new (bench->map, art);
  g_autoptr (PienaCache) cache = bench->cache = piena_cache_new (scene, PIENA_CANVAS_CACHE_BYTES);
  g_autoptr (PienaHistory) history = bench->history = piena_history_new (bench->map);
  g_autoptr (PienaEditor) editor = bench->editor = piena_editor_new (history);
  g_autoptr (PienaToolbox) toolbox = piena_toolbox_new (editor, scene);
  g_autoptr (cairo_surface_t) frame = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
  g_autoptr (cairo_surface_t) copy = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);

  bench->toolbox = toolbox;
  bench->frame = frame;
  bench->copy = copy;
  bench->bounds = piena_scene_get_bounds (scene);
  piena_scene_set_display_options (scene, &(PienaDisplayOptions){ .grid = 0x50000000u, .shapes = TRUE });
  piena_cache_set_background (cache, BACKGROUND);
  job (bench);
}

int
main (int argc, char **argv)
{
  static const char *const names[] = { "pan", "jump", "edit", "dabs", "fill", "files" };
  static void (*const jobs[]) (const Bench *) = { time_pans, time_jumps, time_edits,
                                                  time_dabs, time_fill,  NULL };
  guint job = 0;

  while (argc > 1 && job < G_N_ELEMENTS (names) && !g_str_equal (argv[1], names[job]))
    job++;
  if (job == G_N_ELEMENTS (names) || argc != (jobs[job] ? 3 : 4))
    {
      g_printerr ("Usage: %s pan|jump|edit|dabs|fill MAP, or files MAP COPY\n", argv[0]);
      return 2;
    }

  g_autoptr (GFile) file = g_file_new_for_commandline_arg (argv[2]);
  g_autoptr (GError) error = NULL;
  gint64 start = g_get_monotonic_time ();
  double work = get_processor_time ();
  g_autoptr (PienaMap) map = piena_load_map (&(PienaIo){ .file = file }, NULL, &error);
  Bench bench = { .map = map,
                  .opening = milliseconds_since (start),
                  .opening_work = get_processor_time () - work };

  if (map && jobs[job])
    run_in_editor (&bench, jobs[job]);
  else if (!map || !time_files (&bench, argv[3], &error))
    g_printerr ("%s\n", error->message);
  return error != NULL;
}
