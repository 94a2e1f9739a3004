/* Each group of linked nodes is arranged in two ways, and the one with the shorter links is kept. Relaxing
 * the distances between nodes finds the shape of a lattice or a tree. A chain or a ring would come out as one
 * long line, and does better wound to and fro. */
#include "base/graph-layout.h"

#include <math.h>

#define MAX_PIVOTS 64 /* nodes to which all the others keep their distance */
#define RELAXING_ROUNDS 24
#define SWAPPING_ROUNDS 12
#define NOBODY G_MAXUINT

typedef struct
{
  double x, y;
} Position;

/* Nodes that are linked, directly or not. They are numbered within the group, in depth-first order. */
typedef struct
{
  guint count;
  guint *nodes;        /* their numbers in the graph */
  GArray **neighbours; /* of guint */
  PienaGraphSlot *slots;
  int columns, rows;
} Group;

/* A square of slots, some of which hold a node of a group. */
typedef struct
{
  const Group *group;
  int side;
  guint *holders;
  PienaGraphSlot *slots; /* of each node */
} Board;

#define NTH(array, i) g_array_index (array, guint, i)

static Board
board_make (const Group *group)
{
  int side = (int) ceil (1.5 * sqrt (group->count)) + 2;
  Board board = { group, side, g_new (guint, (gsize) side * side), g_new0 (PienaGraphSlot, group->count) };

  for (int i = 0; i < side * side; i++)
    board.holders[i] = NOBODY;
  return board;
}

/* NULL outside the board. */
static guint *
find_holder (const Board *board, PienaGraphSlot slot)
{
  return MIN (slot.column, slot.row) >= 0 && MAX (slot.column, slot.row) < board->side
             ? &board->holders[slot.row * board->side + slot.column]
             : NULL;
}

static void
put (Board *board, guint node, PienaGraphSlot slot)
{
  board->holders[slot.row * board->side + slot.column] = node;
  if (node != NOBODY)
    board->slots[node] = slot;
}

static void
put_near (Board *board, guint node, Position at)
{
  PienaGraphSlot best = { 0 };
  double least = INFINITY;

  for (int reach = 1; least > reach - 1.5 && reach < 4 * board->side; reach *= 2)
    for (int row = (int) at.y - reach; row <= (int) at.y + reach; row++)
      for (int column = (int) at.x - reach; column <= (int) at.x + reach; column++)
        {
          const guint *holder = find_holder (board, (PienaGraphSlot){ column, row });

          if (holder && *holder == NOBODY && hypot (column - at.x, row - at.y) < least)
            {
              least = hypot (column - at.x, row - at.y);
              best = (PienaGraphSlot){ column, row };
            }
        }
  put (board, node, best);
}

/* The length of the links of @node. */
static double
measure (const Board *board, guint node)
{
  double sum = 0;

  for (guint i = 0; node != NOBODY && i < board->group->neighbours[node]->len; i++)
    {
      PienaGraphSlot a = board->slots[node], b = board->slots[NTH (board->group->neighbours[node], i)];

      sum += sqrt ((a.column - b.column) * (a.column - b.column) + (a.row - b.row) * (a.row - b.row));
    }
  return sum;
}

/* Moves @node to @slot, and any node there to its place, if that shortens their links. */
static gboolean
try_swap (Board *board, guint node, PienaGraphSlot slot)
{
  const guint *holder = find_holder (board, slot);

  if (!holder || *holder == node)
    return FALSE;

  guint other = *holder;
  PienaGraphSlot home = board->slots[node];
  double before = measure (board, node) + measure (board, other);
  put (board, node, slot);
  put (board, other, home);
  if (measure (board, node) + measure (board, other) < before - 1e-6)
    return TRUE;
  put (board, node, home);
  put (board, other, slot);
  return FALSE;
}

/* Returns the length of all links afterwards. */
static double
shorten_links (Board *board)
{
  gboolean moved = TRUE;
  double sum = 0;

  for (int round = 0; moved && round < SWAPPING_ROUNDS; round++)
    {
      moved = FALSE;
      for (guint node = 0; node < board->group->count; node++)
        {
          const GArray *neighbours = board->group->neighbours[node];
          PienaGraphSlot near = board->slots[NTH (neighbours, round % neighbours->len)];

          for (int i = 0; i < 9; i++)
            moved |=
                try_swap (board, node, (PienaGraphSlot){ near.column + i % 3 - 1, near.row + i / 3 - 1 });
        }
    }
  for (guint node = 0; node < board->group->count; node++)
    sum += measure (board, node);
  return sum;
}

static void
wind (Board *board)
{
  int count = (int) board->group->count, columns = MAX ((int) ceil (sqrt (count)), 3);

  for (int i = 0; i < count; i++)
    put (board, i,
         (PienaGraphSlot){ i / columns % 2 ? columns - 1 - i % columns : i % columns, i / columns });
}

/* Fills @steps, which are 0, with 1 more than the number of links from @start to each node. */
static void
count_steps (const Group *group, guint start, guint *steps)
{
  g_autofree guint *queue = g_new (guint, group->count);
  guint end = 1;

  queue[0] = start;
  steps[start] = 1;
  for (guint at = 0; at < end; at++)
    for (guint i = 0; i < group->neighbours[queue[at]]->len; i++)
      {
        guint next = NTH (group->neighbours[queue[at]], i);

        if (!steps[next])
          {
            steps[next] = steps[queue[at]] + 1;
            queue[end++] = next;
          }
      }
}

/* Moves two nodes towards lying @distance apart; far ones count for less. */
static void
pull (Position *a, Position *b, double distance, double strength)
{
  double dx = a->x - b->x, dy = a->y - b->y, length = MAX (sqrt (dx * dx + dy * dy), 1e-6);
  double share = MIN (strength / (distance * distance), 1) * (length - distance) / 2 / length;

  *a = (Position){ a->x - dx * share, a->y - dy * share };
  *b = (Position){ b->x + dx * share, b->y + dy * share };
}

/* Stress minimization by stochastic descent. */
static Position *
relax (const Group *group)
{
  guint count = group->count, n_pivots = MIN (count, MAX_PIVOTS), farthest = 1;
  g_autofree guint *steps = g_new0 (guint, (gsize) n_pivots * count);
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  Position *at = g_new0 (Position, count);

  for (guint i = 0; i < count; i++)
    {
      at[i].x = g_rand_double (dice);
      at[i].y = g_rand_double (dice);
    }
  for (gsize pivot = 0; pivot < n_pivots; pivot++)
    count_steps (group, pivot * count / n_pivots, steps + pivot * count);
  for (guint i = 0; i < count; i++)
    farthest = MAX (farthest, steps[i]);
  for (int round = 0; round < RELAXING_ROUNDS; round++)
    {
      double strength = 0.02 * pow (50.0 * farthest * farthest, 1 - round / (RELAXING_ROUNDS - 1.0));

      for (gsize i = 0; i < (gsize) n_pivots * count; i++)
        {
          gsize pivot = g_rand_int_range (dice, 0, (int) n_pivots), node = i % count;

          if (steps[pivot * count + node] > 1)
            pull (&at[node], &at[pivot * count / n_pivots], steps[pivot * count + node] - 1, strength);
        }
      for (guint node = 0; node < count; node++)
        for (guint i = 0; i < group->neighbours[node]->len; i++)
          pull (&at[node], &at[NTH (group->neighbours[node], i)], 1, strength);
    }
  return at;
}

/* Turns the nodes so that most links run along rows and columns. Returns the mean length of a link. */
static double
straighten (const Group *group, Position *at)
{
  double sine = 0, cosine = 0, length = 0, count = 0;

  for (guint node = 0; node < group->count; node++)
    for (guint i = 0; i < group->neighbours[node]->len; i++)
      {
        Position other = at[NTH (group->neighbours[node], i)];
        double angle = atan2 (other.y - at[node].y, other.x - at[node].x);

        sine += sin (4 * angle);
        cosine += cos (4 * angle);
        length += hypot (other.x - at[node].x, other.y - at[node].y);
        count++;
      }

  double turn = -atan2 (sine, cosine) / 4;
  for (guint i = 0; i < group->count; i++)
    at[i] = (Position){ at[i].x * cos (turn) - at[i].y * sin (turn),
                        at[i].x * sin (turn) + at[i].y * cos (turn) };
  return MAX (length / MAX (count, 1), 1e-6);
}

static void
place_relaxed (Board *board)
{
  const Group *group = board->group;
  g_autofree Position *at = relax (group);
  double unit = straighten (group, at);
  Position low = at[0], high = at[0];

  for (guint i = 0; i < group->count; i++)
    {
      low = (Position){ MIN (low.x, at[i].x), MIN (low.y, at[i].y) };
      high = (Position){ MAX (high.x, at[i].x), MAX (high.y, at[i].y) };
    }

  double width = high.x - low.x, height = high.y - low.y;
  double scale = MIN (1 / unit, (board->side - 1) / MAX (MAX (width, height), 1e-6));
  Position step = { MAX (round (width * scale), 1) / MAX (width, unit),
                    MAX (round (height * scale), 1) / MAX (height, unit) };
  for (guint i = 0; i < group->count; i++)
    {
      Position slot = { (at[i].x - low.x) * step.x + floor ((board->side - 1 - width * step.x) / 2 + 0.01),
                        (at[i].y - low.y) * step.y + floor ((board->side - 1 - height * step.y) / 2 + 0.01) };

      put_near (board, i, width >= height ? slot : (Position){ slot.y, slot.x });
    }
}

static void
arrange (Group *group)
{
  Board wound = board_make (group), relaxed = board_make (group);
  PienaGraphSlot low = { G_MAXINT, G_MAXINT };

  wind (&wound);
  if (group->count > 2)
    place_relaxed (&relaxed);

  gboolean winds = group->count <= 2 || shorten_links (&wound) <= shorten_links (&relaxed) + 1e-6;
  group->slots = winds ? wound.slots : relaxed.slots;
  g_free (winds ? relaxed.slots : wound.slots);
  g_free (wound.holders);
  g_free (relaxed.holders);
  for (guint i = 0; i < group->count; i++)
    low = (PienaGraphSlot){ MIN (low.column, group->slots[i].column), MIN (low.row, group->slots[i].row) };
  for (guint i = 0; i < group->count; i++)
    {
      group->slots[i].column -= low.column;
      group->slots[i].row -= low.row;
      group->columns = MAX (group->columns, group->slots[i].column + 1);
      group->rows = MAX (group->rows, group->slots[i].row + 1);
    }
}

/* Gathers the group of @start, and renumbers its lists of neighbours. @numbers receives the new numbers. */
static Group
gather (GArray **neighbours, guint start, guint *numbers)
{
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (guint));
  GArray *nodes = g_array_new (FALSE, FALSE, sizeof (guint));

  g_array_append_val (stack, start);
  while (stack->len > 0)
    {
      guint node = NTH (stack, stack->len - 1);

      g_array_set_size (stack, stack->len - 1);
      if (numbers[node] != NOBODY)
        continue;
      numbers[node] = nodes->len;
      g_array_append_val (nodes, node);
      for (guint i = neighbours[node]->len; i-- > 0;)
        g_array_append_val (stack, NTH (neighbours[node], i));
    }

  Group group = { .count = nodes->len, .neighbours = g_new (GArray *, nodes->len) };
  group.nodes = (guint *) (gpointer) g_array_free (nodes, FALSE);
  for (guint i = 0; i < group.count; i++)
    {
      GArray *list = group.neighbours[i] = neighbours[group.nodes[i]];

      for (guint j = 0; j < list->len; j++)
        NTH (list, j) = numbers[NTH (list, j)];
    }
  return group;
}

static int
compare_groups (gconstpointer first, gconstpointer second)
{
  const Group *a = first, *b = second;

  return b->rows - a->rows ?: (int) b->count - (int) a->count;
}

/* Sets the groups side by side in shelves, and frees them. */
static void
shelve (GArray *groups, PienaGraphSlot *slots)
{
  int area = 0, columns = 3, shelf_rows = 0;
  PienaGraphSlot corner = { 0 };

  g_array_sort (groups, compare_groups);
  for (guint i = 0; i < groups->len; i++)
    {
      const Group *group = &g_array_index (groups, Group, i);

      area += group->columns * group->rows;
      columns = MAX (MAX (columns, group->columns), (int) ceil (sqrt (area)));
    }
  for (guint i = 0; i < groups->len; i++)
    {
      const Group *group = &g_array_index (groups, Group, i);

      if (corner.column + group->columns > columns || (group->count == 1 && shelf_rows > 1))
        {
          corner = (PienaGraphSlot){ 0, corner.row + shelf_rows };
          shelf_rows = 0;
        }
      for (guint j = 0; j < group->count; j++)
        slots[group->nodes[j]] =
            (PienaGraphSlot){ corner.column + group->slots[j].column, corner.row + group->slots[j].row };
      corner.column += group->columns;
      shelf_rows = MAX (shelf_rows, group->rows);
      g_free (group->nodes);
      g_free (group->neighbours);
      g_free (group->slots);
    }
}

PienaGraphSlot *
piena_graph_lay_out (guint n_nodes, const PienaGraphLink *links, guint n_links)
{
  g_autoptr (GPtrArray) lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GArray) groups = g_array_new (FALSE, FALSE, sizeof (Group));
  g_autofree guint *numbers = g_new (guint, n_nodes);
  PienaGraphSlot *slots = g_new0 (PienaGraphSlot, n_nodes);

  for (guint i = 0; i < n_nodes; i++)
    {
      g_ptr_array_add (lists, g_array_new (FALSE, FALSE, sizeof (guint)));
      numbers[i] = NOBODY;
    }

  GArray **neighbours = (GArray **) lists->pdata;
  for (guint i = 0; i < n_links; i++)
    if (links[i].from != links[i].to)
      {
        g_array_append_val (neighbours[links[i].from], links[i].to);
        g_array_append_val (neighbours[links[i].to], links[i].from);
      }

  /* A chain is best begun at one of its ends. */
  for (guint pass = 0; pass < 2; pass++)
    for (guint i = 0; i < n_nodes; i++)
      if (numbers[i] == NOBODY && (pass || neighbours[i]->len <= 1))
        {
          Group group = gather (neighbours, i, numbers);

          arrange (&group);
          g_array_append_val (groups, group);
        }
  shelve (groups, slots);
  return slots;
}
