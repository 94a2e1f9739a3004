/* Times the filling of one screen on one core: by Piena's compositor, and by Cairo from the same draw list.
 * Also what Cairo takes for the grid, and for putting cached tiles on the screen. Usage: bench-cairo MAP.
 * Prints lines of JSON. */
#include "bench/timing.h"
#include "formats/format.h"
#include "render/cache/cache.h"
#include "render/paint/grid-lines.h"
#include "render/paint/painter.h"

#include <stdio.h>

#define REPEATS 9

typedef struct
{
  PienaScene *scene;
  PienaCache *cache;
  cairo_surface_t *frame;
  int reduction; /* the scale is 1 / 2^reduction */
  PienaView view;
  GHashTable *sources; /* PienaSprite → cairo_surface_t */
  cairo_t *cr;
} Bench;

static void
fill_by_compositor (Bench *bench)
{
  PienaPixels pixels = piena_pixels_of_surface (bench->frame);

  piena_paint (piena_scene_prepare (bench->scene), &pixels, &bench->view,
               &(PienaPaintOptions){ .parts = PIENA_PART_ALL, .background = BACKGROUND });
}

/* Cairo's best case: pictures that were reduced beforehand, put on whole pixels. It leaves seams between
 * tiles. */
static void
draw_piece (const PienaPiece *piece, gpointer data)
{
  Bench *bench = data;
  cairo_surface_t *source = g_hash_table_lookup (bench->sources, piece->blit.sprite);

  if (!source)
    {
      source = piena_pixels_wrap (&piena_sprite_get_reduced (piece->blit.sprite, bench->reduction)->pixels);
      g_hash_table_insert (bench->sources, piece->blit.sprite, source);
    }
  cairo_set_source_surface (bench->cr, source,
                            (double) ((piece->blit.box.x >> bench->reduction) - bench->view.left),
                            (double) ((piece->blit.box.y >> bench->reduction) - bench->view.top));
  cairo_paint (bench->cr);
}

static void
fill_by_cairo (Bench *bench)
{
  g_autoptr (cairo_t) cr = bench->cr = cairo_create (bench->frame);
  PienaRaster raster = piena_raster_of_rect (piena_view_get_rect (&bench->view, 0));

  cairo_paint (cr);
  piena_draw_list_walk (piena_scene_prepare (bench->scene),
                        &(PienaDrawQuery){ .raster = &raster, .parts = PIENA_PART_ALL }, draw_piece, bench);
}

static void
stroke_grid (Bench *bench)
{
  PienaPixels pixels = piena_pixels_of_surface (bench->frame);
  PienaSceneState state = *piena_scene_prepare (bench->scene);

  state.display.grid = 0x50000000u;
  if (piena_grid_lines_show (&state, bench->view.scale))
    piena_grid_lines_draw (&state, &pixels, &bench->view, NULL);
}

static void
show_tiles (Bench *bench)
{
  piena_cache_paint (bench->cache, bench->frame, &bench->view, -1);
}

/* As a GtkDrawingArea has it done: recorded first, and replayed when the window is painted. */
static void
record_and_show_tiles (Bench *bench)
{
  g_autoptr (cairo_surface_t) recording =
      cairo_recording_surface_create (CAIRO_CONTENT_COLOR_ALPHA, &(cairo_rectangle_t){ 0, 0, WIDTH, HEIGHT });
  g_autoptr (cairo_t) cr = cairo_create (bench->frame);

  piena_cache_paint (bench->cache, recording, &bench->view, -1);
  cairo_set_source_surface (cr, recording, 0, 0);
  cairo_paint (cr);
}

static double
measure (Bench *bench, void (*job) (Bench *))
{
  double times[REPEATS];

  for (int i = 0; i < REPEATS; i++)
    {
      gint64 start = g_get_monotonic_time ();

      job (bench);
      times[i] = milliseconds_since (start);
    }
  return percentile (times, REPEATS, 50);
}

static void
measure_zoom (PienaScene *scene, int reduction)
{
  g_autoptr (PienaCache) cache = piena_cache_new (scene, PIENA_CANVAS_CACHE_BYTES);
  g_autoptr (cairo_surface_t) frame = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
  g_autoptr (GHashTable) sources =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) cairo_surface_destroy);
  PienaRect box = piena_scene_get_bounds (scene);
  PienaView view = { ((box.x + box.width / 2) >> reduction) - WIDTH / 2,
                     ((box.y + box.height / 2) >> reduction) - HEIGHT / 2, WIDTH, HEIGHT,
                     ldexp (1, -reduction) };
  Bench bench = { scene, cache, frame, reduction, view, sources, NULL };

  piena_cache_set_background (cache, BACKGROUND);
  printf ("{\"zoom\": %g, \"compositor\": %.2f, ", view.scale, measure (&bench, fill_by_compositor));
  printf ("\"cairo\": %.2f, ", measure (&bench, fill_by_cairo));
  printf ("\"grid\": %.2f, ", measure (&bench, stroke_grid));
  printf ("\"tiles\": %.2f, ", measure (&bench, show_tiles));
  printf ("\"recorded\": %.2f}\n", measure (&bench, record_and_show_tiles));
}

int
main (int argc, char **argv)
{
  if (argc != 2)
    {
      g_printerr ("Usage: %s MAP\n", argv[0]);
      return 2;
    }

  g_autoptr (GFile) file = g_file_new_for_commandline_arg (argv[1]);
  g_autoptr (GError) error = NULL;
  g_autoptr (PienaMap) map = piena_load_map (&(PienaIo){ .file = file }, NULL, &error);
  if (!map)
    {
      g_printerr ("%s\n", error->message);
      return 1;
    }

  g_autoptr (PienaArt) art = piena_art_new ();
  g_autoptr (PienaScene) scene = piena_scene_new (map, art);
  for (int reduction = 0; reduction <= 4; reduction += 2)
    measure_zoom (scene, reduction);
  return 0;
}
