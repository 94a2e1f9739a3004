/* Times frames of play against a plain Cairo copy of the screen, taken in turns with them.
 * Usage: bench-crowd [FRAMES]. Prints a line of JSON for each case. */
#include "bench/timing.h"
#include "play/world/poses.h"
#include "render/crowd/crowd-cache.h"
#include "support/town.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

#define SIDE 512
#define N_OBJECTS 20000
#define WARM_UP 120 /* frames */
#define BACKGROUND 0xff24272bu
#define ORBIT 300.0        /* pixels: the camera circles the middle of the map */
#define CAMERA_SPEED 130.0 /* pixels a second, as when it follows the player */

typedef struct
{
  const char *name;
  int hills;
  gboolean all_in_view;
} Case;

static PienaRect
around_middle (int width, int height)
{
  return PIENA_RECT (-width / 2, SIDE * 16 - height / 2, width, height);
}

static gboolean
shows_in (PienaRect rect, PienaPoint point)
{
  return piena_rect_overlaps (rect, PIENA_RECT ((int) floor (point.x), (int) floor (point.y), 1, 1));
}

/* Adds extras whose homes show within @rect, or else outside it, until there are @total. */
static void
populate (PienaWorld *world, guint total, PienaRect rect, gboolean within, int radius)
{
  PienaMap *map = piena_world_get_scenery (world);
  PienaCrowd *crowd = piena_world_get_crowd (world);
  g_autoptr (GArray) characters = piena_map_list_characters (map);
  g_autoptr (GRand) random = g_rand_new_with_seed (total);

  while (piena_crowd_count_extras (crowd) < total)
    {
      int pie = g_rand_int_range (random, 0, SIDE), na = g_rand_int_range (random, 0, SIDE);
      PienaPoint point = piena_grid_project (piena_map_get_grid (map), PIENA_SPOT (pie + 0.5, na + 0.5), 0);

      if (shows_in (rect, point) == within)
        piena_crowd_add_extra (
            crowd, PIENA_CELL (pie, na), radius,
            g_array_index (characters, PienaTile, piena_crowd_count_extras (crowd) % characters->len));
    }
}

static void
add_crowd (PienaWorld *world, const Case *test)
{
  /* Around the camera's orbit, as densely as gives a thousand a screen wherever it is. */
  PienaRect near = piena_rect_grow (around_middle (WIDTH, HEIGHT), (int) ORBIT + 256);

  if (test->all_in_view)
    populate (world, PIENA_MAX_EXTRAS, around_middle (WIDTH - 2 * 256, HEIGHT - 2 * 128), TRUE, 3);
  else
    {
      populate (world, (guint) (1020.0 * near.width * near.height / (WIDTH * HEIGHT)), near, TRUE, 8);
      populate (world, PIENA_MAX_EXTRAS, near, FALSE, 8);
    }
}

static void
count_crowd (PienaWorld *world, PienaRect screen, double *in_view, double *walking)
{
  const GArray *members = piena_crowd_get_members (piena_world_get_crowd (world));

  *in_view = *walking = 0;
  for (guint i = 0; i < members->len; i++)
    {
      const PienaWalker *walker = &g_array_index (members, PienaCrowdMember, i).walker;

      *in_view += shows_in (screen, piena_grid_project (piena_map_get_grid (piena_world_get_scenery (world)),
                                                        walker->feet, walker->level));
      *walking += walker->moving;
    }
}

enum
{
  FRAME,
  MOVING,
  PROCESSOR,
  COPY,
  IN_VIEW,
  WALKING,
  N_SERIES,
};

static void
run (const Case *test, int n_frames)
{
  g_autoptr (PienaMap) map = fixture_town_new (SIDE, N_OBJECTS, test->hills);
  g_autoptr (PienaWorld) world = piena_world_new (map, NULL, NULL);
  g_autoptr (PienaArt) art = piena_art_new ();
  g_autoptr (PienaScene) scene = piena_scene_new (piena_world_get_scenery (world), art);
  g_autoptr (PienaCrowdCache) cache = piena_crowd_cache_new (scene);
  g_autoptr (GArray) actors = g_array_new (FALSE, FALSE, sizeof (PienaActor));
  g_autoptr (cairo_surface_t) frame = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
  g_autoptr (cairo_surface_t) copy = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
  double *series[N_SERIES];

  for (int i = 0; i < N_SERIES; i++)
    series[i] = g_new0 (double, n_frames);
  piena_world_start_at (world, PIENA_PLACE (PIENA_CELL (SIDE / 2, SIDE / 2), 0));
  add_crowd (world, test);

  for (int i = -WARM_UP; i < n_frames; i++)
    {
      double angle = i / 60.0 * CAMERA_SPEED / ORBIT, orbit = test->all_in_view ? 0 : ORBIT;
      PienaRect screen = around_middle (WIDTH, HEIGHT);
      int at = MAX (i, 0);

      screen.x += (int) (orbit * cos (angle));
      screen.y += (int) (orbit * sin (angle));

      PienaView view = { screen.x, screen.y, WIDTH, HEIGHT, 1 };
      clock_t used = clock ();
      gint64 start = g_get_monotonic_time ();
      piena_world_advance (world, 1 / 60.0);
      series[MOVING][at] = milliseconds_since (start);
      piena_world_pose (world, screen, 0, actors);

      PienaActorList crowd = { (PienaActor *) actors->data, actors->len, BACKGROUND };
      if (!piena_crowd_cache_paint (cache, frame, &view, &crowd))
        g_error ("The crowd was not drawn");
      series[FRAME][at] = milliseconds_since (start);
      series[PROCESSOR][at] = 1000.0 * (double) (clock () - used) / CLOCKS_PER_SEC;
      series[COPY][at] = time_copy (frame, copy);
      count_crowd (world, screen, &series[IN_VIEW][at], &series[WALKING][at]);
    }

  double unit = percentile (series[COPY], n_frames, 50), median = percentile (series[FRAME], n_frames, 50);
  double worst = percentile (series[FRAME], n_frames, 99);
  printf ("{\"case\": \"%s\", \"in_view\": %.0f, \"walking\": %.0f, \"searches_a_frame\": %.0f, "
          "\"moving_ms\": %.2f, "
          "\"cpu_ms\": %.2f, \"copy_ms\": %.2f, \"median_ms\": %.2f, \"p99_ms\": %.2f, \"median_ratio\": "
          "%.2f, \"p99_ratio\": "
          "%.2f}\n",
          test->name, percentile (series[IN_VIEW], n_frames, 50), percentile (series[WALKING], n_frames, 50),
          (double) piena_crowd_count_searches (piena_world_get_crowd (world)) / (n_frames + WARM_UP),
          percentile (series[MOVING], n_frames, 50), percentile (series[PROCESSOR], n_frames, 50), unit,
          median, worst, median / unit, worst / unit);
  for (int i = 0; i < N_SERIES; i++)
    g_free (series[i]);
}

int
main (int argc, char **argv)
{
  static const Case cases[] = { { "crowd", 0, FALSE },
                                { "crowd-on-hills", 3, FALSE },
                                { "crowd-all-in-view", 0, TRUE } };
  guint64 n_frames = 600;

  if (argc > 2 || (argc == 2 && !g_ascii_string_to_unsigned (argv[1], 10, 1, 1000000, &n_frames, NULL)))
    {
      g_printerr ("Usage: %s [FRAMES]\n", argv[0]);
      return 2;
    }
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    run (&cases[i], (int) n_frames);
  return 0;
}
