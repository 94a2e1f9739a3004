/* Workers draw and export while the main thread rewrites their art and reloads it. */
#include "export/bundle/bundle.h"
#include "formats/png.h"
#include "support/scenes.h"

#define SIDE 12
#define N_REWRITES 4

/* In microseconds; only a broken watch waits that long. */
#define PATIENCE (60 * G_USEC_PER_SEC)

typedef struct
{
  PienaMap *map;
  PienaArt *art;
  GFile *output;
  GThread *thread;
  guint32 colour;      /* that the art had when it was started */
  int has_scene, stop; /* atomic */
} Worker;

static guint32
get_colour (int version)
{
  return 0xff204080u + 0x200000u * version;
}

static void
write_art (GFile *file, int version)
{
  g_autoptr (cairo_surface_t) picture = picture_new (64, 48, get_colour (version));
  g_autoptr (GBytes) bytes = piena_png_encode (picture);

  g_assert_true (g_file_set_contents (g_file_peek_path (file), g_bytes_get_data (bytes, NULL),
                                      (gssize) g_bytes_get_size (bytes), NULL));
}

/* Over an earlier export, art that was rewritten would get new numbers, so each has a folder of its own. */
static void
export_and_compare (const Worker *worker, int count, GBytes **first)
{
  g_autoptr (PienaExportSettings) settings = piena_export_settings_new ();
  g_autofree char *name = g_strdup_printf ("bundle-%d", count);
  g_autoptr (GFile) folder = g_file_get_child (worker->output, name);
  g_autoptr (GFile) document = g_file_get_child (folder, "map.json");
  g_autoptr (GError) error = NULL;

  settings->player = FALSE;
  piena_export_bundle (worker->map, worker->art, settings, folder, &(PienaIo){ 0 }, &error);
  g_assert_no_error (error);

  g_autoptr (GBytes) bytes = g_file_load_bytes (document, NULL, NULL, NULL);
  *first = *first ?: g_bytes_ref (bytes);
  g_assert_true (g_bytes_equal (bytes, *first));
}

/* It goes on until it is stopped, and then once more. */
static gpointer
work (gpointer data)
{
  Worker *worker = data;
  g_autoptr (PienaScene) scene = piena_scene_new (worker->map, worker->art);
  g_autoptr (GFile) file = g_file_get_child (worker->output, "map.png");
  g_autoptr (cairo_surface_t) wanted = picture_new (200, 160, worker->colour);
  g_autoptr (GBytes) first_export = NULL;
  PienaView view = { -100, 100, 200, 160, 1 };
  int count = 0;

  g_atomic_int_set (&worker->has_scene, TRUE);
  for (gboolean is_last = FALSE; !is_last; g_usleep (20000))
    {
      is_last = g_atomic_int_get (&worker->stop);

      g_autoptr (cairo_surface_t) drawn = picture_of_scene (scene, &view);
      assert_picture_within (drawn, wanted, 0, 0, 0);
      g_assert_true (piena_scene_check_art (scene, piena_scene_get_bounds (scene), NULL));
      g_assert_true (piena_png_save_scene (scene, &view, file, NULL, NULL));
      export_and_compare (worker, count++, &first_export);
    }
  return NULL;
}

static void
test_workers_keep_the_art_that_they_began_with (void)
{
  g_autoptr (Set) set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, SIDE, SIDE));
  g_autoptr (GFile) file = fixture_file ("grass.png", NULL);
  PienaTile tile = fixture_add_element (set->map, 1, 1, 1);
  Worker workers[N_REWRITES];

  write_art (file, 0);
  piena_map_get_element (set->map, tile)->image = piena_image_new (file);
  set_fill (set, set->ground, tile);
  for (int i = 0; i < SIDE; i++)
    set_add_object (set, tile, i, i);
  g_assert_cmphex (set_colour_at (set, 0, 100), ==, get_colour (0));
  piena_art_watch (set->art);

  for (int i = 0; i < N_REWRITES; i++)
    {
      g_autofree char *name = g_strdup_printf ("worker-%d", i);
      gint64 deadline = g_get_monotonic_time () + PATIENCE;

      /* Every other one is wrongly given the watched art itself. */
      workers[i] = (Worker){ .map = piena_map_copy (set->map),
                             .art = i % 2 ? g_object_ref (set->art) : piena_art_snapshot (set->art),
                             .output = fixture_file (name, NULL),
                             .colour = get_colour (i) };
      g_assert_true (g_file_make_directory (workers[i].output, NULL, NULL));
      workers[i].thread = g_thread_new (name, work, &workers[i]);
      while (!g_atomic_int_get (&workers[i].has_scene))
        g_usleep (1000);

      write_art (file, i + 1);
      while (set_colour_at (set, 0, 100) != get_colour (i + 1))
        {
          g_assert_cmpint (g_get_monotonic_time (), <, deadline);
          if (!g_main_context_iteration (NULL, FALSE))
            g_usleep (2000);
        }
    }
  for (int i = 0; i < N_REWRITES; i++)
    g_atomic_int_set (&workers[i].stop, TRUE);
  for (int i = 0; i < N_REWRITES; i++)
    {
      g_thread_join (workers[i].thread);
      g_object_unref (workers[i].map);
      g_object_unref (workers[i].art);
      g_object_unref (workers[i].output);
    }
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/threads/workers-keep-the-art-that-they-began-with",
                   test_workers_keep_the_art_that_they_began_with);
  return g_test_run ();
}
