#include "model/cells.h"
#include "support/asserts.h"

/* Four chunks a side, around the origin. */
#define SIDE 80
#define WINDOW PIENA_AREA (-SIDE / 2, -SIDE / 2, SIDE, SIDE)

static guint32 *
plain_at (guint32 *plain, PienaCell cell)
{
  return &plain[(cell.na + SIDE / 2) * SIDE + cell.pie + SIDE / 2];
}

static void
take_from_plain (PienaCell cell, guint32 value, gpointer plain)
{
  g_assert_cmpuint (*plain_at (plain, cell), ==, value);
  *plain_at (plain, cell) = 0;
}

static void
check_against_plain (const PienaCells *cells, guint32 *plain)
{
  g_autofree guint32 *read = g_new (guint32, SIDE * SIDE);
  PienaArea area = { 0 };
  guint count = 0;

  piena_cells_read (cells, WINDOW, read);
  g_assert_cmpmem (read, SIDE * SIDE * sizeof *read, plain, SIDE * SIDE * sizeof *plain);
  piena_cells_foreach (cells, take_from_plain, read);
  PIENA_FOR_CELLS (cell, WINDOW)
    {
      g_assert_cmpuint (*plain_at (read, cell), ==, 0);
      g_assert_cmpuint (piena_cells_get (cells, cell), ==, *plain_at (plain, cell));
      if (*plain_at (plain, cell))
        {
          area = piena_area_union (area, piena_area_between (cell, cell));
          count++;
        }
    }
  g_assert_cmpuint (piena_cells_count (cells), ==, count);
  assert_same (piena_cells_get_area (cells), area);
}

static void
test_writes_match_a_plain_array_and_spare_copies (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  g_autoptr (PienaCells) cells = piena_cells_new ();
  g_autofree guint32 *plain = g_new0 (guint32, SIDE * SIDE);
  g_autofree guint32 *values = g_new (guint32, SIDE * SIDE);

  for (int round = 0; round < 40; round++)
    {
      g_autoptr (PienaCells) copy = piena_cells_copy (cells);
      g_autofree guint32 *before = g_memdup2 (plain, SIDE * SIDE * sizeof *plain);
      PienaCell corners[2];
      int n = 0;

      for (int i = 0; i < 2; i++)
        {
          corners[i].pie = g_rand_int_range (rand, -SIDE / 2, SIDE / 2);
          corners[i].na = g_rand_int_range (rand, -SIDE / 2, SIDE / 2);
        }

      PienaArea area = piena_area_between (corners[0], corners[1]);
      PIENA_FOR_CELLS (cell, area)
        *plain_at (plain, cell) = values[n++] = round % 2 ? 0 : g_rand_int_range (rand, 0, 3);
      piena_cells_write (cells, area, values);
      piena_cells_set (cells, corners[0], *plain_at (plain, corners[0]) = round % 3);

      check_against_plain (cells, plain);
      check_against_plain (copy, before);
    }
}

static void
test_emptied_chunks_are_dropped (void)
{
  g_autoptr (PienaCells) cells = piena_cells_new ();

  piena_cells_set (cells, PIENA_CELL (-1, 40), 5);
  g_assert_false (piena_cells_is_empty (cells));
  piena_cells_set (cells, PIENA_CELL (-1, 40), 0);
  g_assert_true (piena_cells_is_empty (cells));
  g_assert_null (piena_cells_get_chunk (cells, PIENA_CELL (-1, 40)));
}

static void
test_the_farthest_chunks_are_listed_in_order (void)
{
  const int far = PIENA_MAX_COORDINATE - 1;
  const PienaCell corners[] = { { -far, -far }, { far, -far }, { -far, far }, { far, far } };
  g_autoptr (PienaCells) cells = piena_cells_new ();

  for (int i = 3; i >= 0; i--)
    piena_cells_set (cells, corners[i], 1);

  g_autoptr (GArray) chunks = piena_cells_list_chunks (cells);
  g_assert_cmpuint (chunks->len, ==, 4);
  for (int i = 0; i < 4; i++)
    g_assert_true (piena_area_contains (g_array_index (chunks, PienaArea, i), corners[i]));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cells/writes-match-a-plain-array-and-spare-copies",
                   test_writes_match_a_plain_array_and_spare_copies);
  g_test_add_func ("/cells/emptied-chunks-are-dropped", test_emptied_chunks_are_dropped);
  g_test_add_func ("/cells/the-farthest-chunks-are-listed-in-order",
                   test_the_farthest_chunks_are_listed_in_order);
  return g_test_run ();
}
