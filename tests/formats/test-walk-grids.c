/* Walk grids from files, the lattices that they lie on, and folders of slices. */
#include "formats/grids/number-reader.h"
#include "import/import.h"
#include "import/walk-grids.h"
#include "render/art/decode.h"
#include "render/art/slice-order.h"

#include <math.h>

static PienaNumberGrid *
read_text (const char *text, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (GFile) file = g_file_new_for_path ("/game/walk.csv");

  return piena_number_grid_read (bytes, &(PienaIo){ .file = file }, error);
}

static void
test_spellings_give_the_same_grid (void)
{
  static const int expected[] = { 1, 1, 0, 1, 1, 1, 0, 2, 3, 1 };
  static const char *const texts[] = {
    "1,1,0,1,1\n1,0,2,3,1",
    "\357\273\2771;1;0;1;1;\r\n\r\n1;0;2;3;1;\r\n",
    "Walk grid, town\n1\t1\t0\t1\t1\n1\t0\t2\t3\t1\n",
    "sep=;\n1,0;1,0;0,0;1,0;1,0\n1,0;0,0;2,0;3,0;1,0\n",
    "5,2\n\"1\", 1,0,1,1\n1,0,2,3,1\n",
    "0,1,2,3,4\n1,1,0,1,1\n1,0,2,3,1\n",
    ",0,1,2,3,4\n0,1,1,0,1,1\n1,1,0,2,3,1\n",
    ",,1,1,0,1,1\n,,1,0,2,3,1\n",
    " 1  1 0 1 1\n1 0 2 3 1\n",
    "11011\n10231\n",
    "1.0e+00 1 0.0e+00 1 1\n1 0 2.000e+00 3 1\n",
    "[[1,1,0,1,1],[1,0,2.0,3,true]]",
    "{\"tiles\": [[9,9,9,9,9,9],[9,9,9,9,9,9]], \"map\": {\"Walk\": [[1,1,0,1,1],[1,0,2,3,1]]}}",
    "\xef\xbb\xbf{\"size\": [5, 2], \"width\": 5, \"data\": [1,1,0,1,1,1,0,2,3,1]}",
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (PienaNumberGrid) grid = read_text (texts[i], &error);

      g_test_message ("%s", texts[i]);
      g_assert_no_error (error);
      g_assert_cmpint (grid->columns, ==, 5);
      g_assert_cmpint (grid->rows, ==, 2);
      for (int j = 0; j < 10; j++)
        g_assert_cmpint (grid->values[piena_number_grid_get_place (grid, (PienaIndex){ j % 5, j / 5 })], ==,
                         expected[j]);
    }
}

static void
test_faults_name_their_place (void)
{
  static const char *const cases[][2] = {
    { "1,1,1\n1,0\n", "*walk.csv:2: *2 here, and 3*" },
    { "1,1,1\n1,x,1\n", "*walk.csv:2: Column 2 *" },
    { "1,1,1\n1,,1\n", "*walk.csv:2: Column 2 *" },
    { "1,1,1\n1,0.5,1\n", "*walk.csv:2: Column 2 *" },
    { "name,level\nwolf,high\n", "*no grid*" },
    { "", "*no grid*" },
    { "[[1,1],\n[1]]", "*walk.csv:2: *differ in length*" },
    { "{\"a\": 1}", "*no grid*" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (read_text (cases[i][0], &error));
      g_test_message ("%s", error->message);
      g_assert_true (g_pattern_match_simple (cases[i][1], error->message));
    }
}

/* With the heights made regular, a node holds the points that are nearer to its middle than to any other. */
static void
test_points_lie_in_the_nearest_node (void)
{
  static const double regular[] = { 1, 1, 0.8660254 };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int i = 0; i < 600; i++)
    {
      PienaNodeGrid nodes = { i % 3, g_rand_double_range (random, 4, 90), g_rand_double_range (random, 4, 90),
                              .from_top = i % 2, .picture = { -30, 17, 500, 400 } };
      PienaPoint point = { g_rand_double_range (random, -99, 600), g_rand_double_range (random, -99, 600) };
      PienaIndex found = piena_node_grid_find (&nodes, point), nearest = found;
      double least = INFINITY;

      PIENA_FOR_CELLS (other, PIENA_AREA (found.column - 3, found.row - 3, 7, 7))
        {
          PienaPoint centre = piena_node_grid_get_centre (&nodes, (PienaIndex){ other.pie, other.na });
          double distance = hypot ((centre.x - point.x) / nodes.width,
                                   (centre.y - point.y) / nodes.height * regular[i % 3]);

          if (distance < least)
            nearest = (PienaIndex){ other.pie, other.na };
          least = MIN (least, distance);
        }
      g_assert_cmpmem (&found, sizeof found, &nearest, sizeof nearest);
    }
}

/* Whether steps across the edges of cells lead from @from to @to, through the cells of those two nodes alone.
 */
static gboolean
are_joined (const PienaNodeGrid *nodes, const PienaGrid *grid, PienaIndex from, PienaIndex to)
{
  PienaCell start = piena_grid_cell_at (grid, piena_node_grid_get_centre (nodes, from));
  g_autoptr (PienaCells) seen = piena_cells_new ();
  g_autoptr (GArray) queue = g_array_append_val (g_array_new (FALSE, FALSE, sizeof start), start);

  for (guint i = 0; i < queue->len; i++)
    {
      PienaCell cell = g_array_index (queue, PienaCell, i);
      PienaIndex node = piena_node_grid_find (nodes, piena_grid_project (grid, piena_cell_centre (cell), 0));

      if (piena_cells_get (seen, cell)
          || (memcmp (&node, &from, sizeof node) != 0 && memcmp (&node, &to, sizeof node) != 0))
        continue;
      piena_cells_set (seen, cell, 1);
      g_array_append_vals (queue,
                           (PienaCell[]){ { cell.pie + 1, cell.na },
                                          { cell.pie - 1, cell.na },
                                          { cell.pie, cell.na + 1 },
                                          { cell.pie, cell.na - 1 } },
                           4);
    }
  return piena_cells_get (seen, piena_grid_cell_at (grid, piena_node_grid_get_centre (nodes, to))) != 0;
}

static void
test_cells_lose_no_node_and_no_way (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (int i = 0; i < 60; i++)
    {
      double parts = i % 4 ? 1 : 100;
      PienaNodeGrid nodes = { i % 3, round (g_rand_double_range (random, 4, 80) * parts) / parts,
                              round (g_rand_double_range (random, 4, 80) * parts) / parts,
                              .from_top = i % 2 };
      PienaGrid grid;

      nodes.picture = PIENA_RECT (0, 0, (int) (nodes.width * 7.3), (int) (nodes.height * 5.6));
      piena_node_grid_cover (&nodes);
      g_assert_true (piena_node_grid_make_cells (&nodes, &grid, NULL));
      PIENA_FOR_CELLS (place, PIENA_AREA (0, 0, nodes.columns, nodes.rows))
        {
          PienaIndex node = { place.pie, place.na };
          PienaIndex next = { node.column, node.row + 1 }, beside = { node.column + 1, node.row };

          g_test_message ("%d: %g × %g at %d, %d", nodes.shape, nodes.width, nodes.height, node.column,
                          node.row);
          g_assert_true (piena_grid_contains (
              &grid, piena_grid_cell_at (&grid, piena_node_grid_get_centre (&nodes, node))));
          g_assert_true (are_joined (&nodes, &grid, node, node));
          g_assert_true (are_joined (&nodes, &grid, node, next));
          g_assert_true (nodes.shape == PIENA_NODES_DIAMONDS || are_joined (&nodes, &grid, node, beside));
        }
    }
}

static void
remove_folder (GFile *folder)
{
  g_autoptr (GDir) dir = g_dir_open (g_file_peek_path (folder), 0, NULL);

  for (const char *name; (name = g_dir_read_name (dir));)
    {
      g_autoptr (GFile) file = g_file_get_child (folder, name);

      g_assert_true (g_file_delete (file, NULL, NULL));
    }
  g_assert_true (g_file_delete (folder, NULL, NULL));
}

static GFile *
make_folder (void)
{
  g_autofree char *path = g_dir_make_tmp ("piena-slices-XXXXXX", NULL);

  return g_file_new_for_path (path);
}

static void
test_the_lattice_and_the_meanings_are_guessed (void)
{
  static const struct
  {
    PienaNodeShape shape;
    int columns, rows;
    double width, height;
  } cases[] = { { PIENA_NODES_DIAMONDS, 30, 158, 64, 32 },
                { PIENA_NODES_RECTANGLES, 60, 79, 32, 32 },
                { PIENA_NODES_HEXAGONS, 86, 97, 30, 25.98 } };
  g_autoptr (GFile) folder = make_folder (), file = g_file_get_child (folder, "walk.csv");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      int edge = (int) i % 2;

      PIENA_FOR_CELLS (at, PIENA_AREA (0, 0, cases[i].columns, cases[i].rows))
        g_string_append_printf (text, "%d%c", at.pie && at.na ? !edge : edge,
                                at.pie + 1 < cases[i].columns ? ',' : '\n');
      for (gsize last = 0; last < text->len; last++)
        if (text->str[last] == '\n')
          text->str[last - 1] = (char) ('0' + edge);
      g_file_set_contents (g_file_peek_path (file), text->str, -1, NULL);

      g_autoptr (PienaWalkTable) table =
          piena_walk_table_load (&(PienaIo){ .file = file }, PIENA_RECT (0, 0, 1920, 2520), NULL, TRUE, NULL);
      g_assert_cmpint (table->nodes.shape, ==, cases[i].shape);
      g_assert_cmpfloat (table->nodes.width, ==, cases[i].width);
      g_assert_cmpfloat (table->nodes.height, ==, cases[i].height);
      g_assert_cmpint (table->meanings[0], ==, PIENA_MEANS_BLOCKED);
      g_assert_cmpint (table->meanings[1], ==, PIENA_MEANS_WALKABLE);
    }
  remove_folder (folder);
}

static guint32
paint (int x, int y)
{
  return 0xff000000u | (guint32) (x * 255 / 300) << 16 | (guint32) (y * 255 / 200) << 8;
}

/* Takes @name. */
static void
write_part (GFile *folder, char *name, PienaRect rect)
{
  g_autofree char *taken = name, *path = g_build_filename (g_file_peek_path (folder), taken, NULL);
  g_autoptr (cairo_surface_t) surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, rect.width, rect.height);
  PienaPixels pixels = piena_pixels_of_surface (surface);

  PIENA_FOR_CELLS (at, PIENA_AREA (0, 0, rect.width, rect.height))
    piena_pixels_row (&pixels, at.na)[at.pie] = paint (rect.x + at.pie, rect.y + at.na);
  cairo_surface_mark_dirty (surface);
  g_assert_cmpint (cairo_surface_write_to_png (surface, path), ==, CAIRO_STATUS_SUCCESS);
}

/* The bits of @way say: from the bottom, from the right, the column first, a single number, and cropped. */
static GFile *
write_slices (int way, PienaRect whole)
{
  GFile *folder = make_folder ();

  PIENA_FOR_CELLS (at, PIENA_AREA (0, 0, 3, 2))
    {
      PienaRect rect = { way & 2 ? whole.width - 100 * (at.pie + 1) : 100 * at.pie,
                         way & 1 ? whole.height - 100 * (at.na + 1) : 100 * at.na, 100, 100 };
      int first = way & 4 ? at.pie : at.na, second = way & 4 ? at.na : at.pie;

      write_part (folder,
                  way & 8 ? g_strdup_printf ("map_%02d.png", 7 + first * (way & 4 ? 2 : 3) + second)
                          : g_strdup_printf ("Town 2 a%d-b%d.PNG", first + 9, second),
                  piena_rect_intersect (rect, whole));
    }
  return folder;
}

static void
test_slices_are_joined_from_any_corner (void)
{
  for (int way = 0; way < 32; way++)
    {
      PienaRect whole = { 0, 0, way & 16 ? 230 : 300, way & 16 ? 140 : 200 };
      g_autoptr (GFile) folder = write_slices (way, whole);
      g_autoptr (PienaImage) image = piena_image_new_from_slices (folder, NULL);

      g_test_message ("way %d", way);
      g_assert_nonnull (image);

      g_autoptr (cairo_surface_t) surface = piena_image_load (image, NULL, NULL);
      PienaPixels pixels = piena_pixels_of_surface (surface);
      g_assert_cmpint (pixels.width, ==, whole.width);
      g_assert_cmpfloat (piena_image_measure (image).y, ==, whole.height);
      PIENA_FOR_CELLS (at, PIENA_AREA (0, 0, whole.width, whole.height))
        g_assert_cmphex (piena_pixels_row (&pixels, at.na)[at.pie], ==, paint (at.pie, at.na));
      remove_folder (folder);
    }
}

/* Returns how many backgrounds Add Art proposes for @folder, and in *@n_sources how many pictures. */
static guint
count_backgrounds (GFile *folder, guint *n_sources)
{
  PienaGrid grid = piena_grid_make (64, 32, PIENA_SHAPE_DIAMOND, 8, 8);
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  g_ptr_array_add (files, folder);

  PienaImportPlan *plan = piena_import_read_files (files, NULL, &grid, 0, NULL, NULL);
  guint count = plan->n_backgrounds;
  *n_sources = plan->sources->len;
  piena_import_plan_free (plan);
  remove_folder (folder);
  return count;
}

static void
test_add_art_tells_slices_from_textures (void)
{
  g_autoptr (GFile) slices = write_slices (1, PIENA_RECT (0, 0, 300, 200)), textures = make_folder ();
  guint n_sources;

  g_assert_cmpuint (count_backgrounds (slices, &n_sources), ==, 1);
  g_assert_cmpuint (n_sources, ==, 1);
  for (int i = 0; i < 4; i++)
    write_part (textures, g_strdup_printf ("wall_%d_%d.png", i / 2, i % 2), PIENA_RECT (i, 0, 100, 100));
  g_assert_cmpuint (count_backgrounds (textures, &n_sources), ==, 0);
  g_assert_cmpuint (n_sources, ==, 4);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/walk-grids/spellings-give-the-same-grid", test_spellings_give_the_same_grid);
  g_test_add_func ("/walk-grids/faults-name-their-place", test_faults_name_their_place);
  g_test_add_func ("/walk-grids/points-lie-in-the-nearest-node", test_points_lie_in_the_nearest_node);
  g_test_add_func ("/walk-grids/cells-lose-no-node-and-no-way", test_cells_lose_no_node_and_no_way);
  g_test_add_func ("/walk-grids/the-lattice-and-the-meanings-are-guessed",
                   test_the_lattice_and_the_meanings_are_guessed);
  g_test_add_func ("/slices/are-joined-from-any-corner", test_slices_are_joined_from_any_corner);
  g_test_add_func ("/slices/add-art-tells-them-from-textures", test_add_art_tells_slices_from_textures);
  return g_test_run ();
}
