#include "base/graph-layout.h"

#include <math.h>

typedef struct
{
  int columns, rows;
  double longest, mean; /* of the links, in slots */
} Measures;

static void
link_nodes (GArray *links, guint from, guint to)
{
  g_array_append_vals (links, &(PienaGraphLink){ from, to }, 1);
}

/* Also checks that no two nodes share a slot, and that a second layout is the same. Frees @links. */
static Measures
lay_out (guint count, GArray *links)
{
  const PienaGraphLink *list = (gpointer) links->data;
  g_autofree PienaGraphSlot *slots = piena_graph_lay_out (count, list, links->len);
  g_autofree PienaGraphSlot *again = piena_graph_lay_out (count, list, links->len);
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);
  Measures measures = { 0 };

  g_assert_cmpmem (slots, count * sizeof *slots, again, count * sizeof *slots);
  for (guint i = 0; i < count; i++)
    {
      g_assert_cmpint (MIN (slots[i].column, slots[i].row), >=, 0);
      g_assert_true (g_hash_table_add (taken, GINT_TO_POINTER (slots[i].row * 10000 + slots[i].column)));
      measures.columns = MAX (measures.columns, slots[i].column + 1);
      measures.rows = MAX (measures.rows, slots[i].row + 1);
    }
  for (guint i = 0; i < links->len; i++)
    {
      PienaGraphSlot a = slots[list[i].from], b = slots[list[i].to];

      measures.longest = MAX (measures.longest, hypot (a.column - b.column, a.row - b.row));
      measures.mean += hypot (a.column - b.column, a.row - b.row) / links->len;
    }
  g_test_message ("%d by %d, longest %.2f, mean %.2f", measures.columns, measures.rows, measures.longest,
                  measures.mean);
  g_array_unref (links);
  return measures;
}

static GArray *
no_links (void)
{
  return g_array_new (FALSE, FALSE, sizeof (PienaGraphLink));
}

static void
test_loose_nodes_fill_a_square (void)
{
  g_assert_cmpint (lay_out (0, no_links ()).columns, ==, 0);
  g_assert_cmpint (lay_out (3, no_links ()).rows, ==, 1);

  Measures measures = lay_out (500, no_links ());
  g_assert_cmpint (measures.columns, ==, 23);
  g_assert_cmpint (measures.rows, ==, 22);
}

static void
test_a_chain_is_wound (void)
{
  GArray *links = no_links ();

  for (guint i = 0; i + 1 < 500; i++)
    link_nodes (links, i * 7 % 500, (i + 1) * 7 % 500);

  Measures measures = lay_out (500, links);
  g_assert_cmpfloat (measures.longest, ==, 1);
  g_assert_cmpint (MAX (measures.columns, measures.rows), <=, 23);
}

static void
test_a_lattice_is_found_again (void)
{
  for (guint side = 3; side <= 22; side += 19)
    {
      GArray *links = no_links ();
      guint count = side * side;

      for (guint i = 0; i < count; i++)
        {
          if ((i + 1) % side)
            link_nodes (links, i * 7 % count, (i + 1) * 7 % count);
          if (i + side < count)
            link_nodes (links, i * 7 % count, (i + side) * 7 % count);
        }
      g_assert_cmpfloat (lay_out (count, links).mean, <, 1.1);
    }
}

static void
test_a_town_lies_among_its_houses (void)
{
  GArray *links = no_links ();

  for (guint i = 0; i < 8; i++)
    link_nodes (links, 8, i);
  g_assert_cmpfloat (lay_out (9, links).longest, <, 1.5);
}

static void
test_any_graph_stays_compact (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (5);

  for (int count = 1; count < 600; count += 1 + count / 2)
    {
      GArray *links = no_links ();

      for (int i = g_rand_int_range (dice, 0, 2 * count); i > 0; i--)
        link_nodes (links, i % count, g_rand_int_range (dice, 0, count));

      Measures measures = lay_out (count, links);
      g_assert_cmpint (MAX (measures.columns, measures.rows), <=, 2.5 * sqrt (count) + 2);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/graph-layout/loose-nodes-fill-a-square", test_loose_nodes_fill_a_square);
  g_test_add_func ("/graph-layout/a-chain-is-wound", test_a_chain_is_wound);
  g_test_add_func ("/graph-layout/a-lattice-is-found-again", test_a_lattice_is_found_again);
  g_test_add_func ("/graph-layout/a-town-lies-among-its-houses", test_a_town_lies_among_its_houses);
  g_test_add_func ("/graph-layout/any-graph-stays-compact", test_any_graph_stays_compact);
  return g_test_run ();
}
