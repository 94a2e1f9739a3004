/* A*, with its notes in pages of one chunk each, so that a search costs what it visits on a map of any size.
 */
#include "play/walk/path.h"

#include "play/walk/walk-rules.h"

/* Their ratio is √2 to twelve digits. Whole costs tie exactly, which keeps a search on open ground narrow. */
#define STRAIGHT G_GINT64_CONSTANT (470832)
#define DIAGONAL G_GINT64_CONSTANT (665857)

#define PATIENCE 100000 /* places to visit before asking whether the goal can be reached at all */
#define MAX_FLIGHT 64   /* cells of one flight of stairs */
#define N_RECENT 16

/* By PienaDirection; the odd ones run along Pie or Na. */
static const PienaCell steps[PIENA_N_DIRECTIONS] = {
  { -1, -1 }, { 0, -1 }, { 1, -1 }, { 1, 0 }, { 1, 1 }, { 0, 1 }, { -1, 1 }, { -1, 0 },
};

typedef struct
{
  gint64 cost;
  guint search; /* the one that wrote it; a note of any other is blank */
  guint8 direction, from_floor, is_goal, done;
} Note;

typedef struct
{
  gpointer key;
  const PienaWalkFloor *cells;
  Note *notes[PIENA_MAX_FLOORS]; /* by floor, made when needed */
} Page;

typedef struct
{
  gint64 estimate, cost;
  PienaPlace place;
} Lead;

struct _PienaPathfinder
{
  PienaWalkGrid *walk;
  PienaRegions *regions; /* NULL until a search needs them */
  guint n_lock_changes;  /* when they were found */
  int step_height;
  int least_weight; /* that any step on the map can have */
  GPtrArray *pages; /* those that `in_use` holds come first */
  GHashTable *in_use;
  Page *recent[N_RECENT];
  Lead *heap;
  guint n_leads, heap_size;
  guint search;
  PienaArea goal_area;
  PienaMoves moves;
};

PienaCell
piena_direction_step (PienaDirection direction)
{
  return steps[direction];
}

PienaDirection
piena_step_direction (PienaCell step)
{
  for (int i = 0; i < PIENA_N_DIRECTIONS; i++)
    if (piena_cell_equal (steps[i], step))
      return i;
  return PIENA_DIRECTION_S;
}

static inline PienaCell
neighbour (PienaCell cell, int direction)
{
  return PIENA_CELL (cell.pie + steps[direction].pie, cell.na + steps[direction].na);
}

/* The floor on which a move from the floor @floor of @here ends, or -1. @around has the eight neighbours. */
static inline int
try_move (const PienaWalkFloor *here, int floor, const PienaWalkFloor *const *around, int direction,
          int step_height)
{
  if (direction % 2)
    return piena_walk_floor_cross (here, floor, around[direction], direction / 2, step_height);

  int sides[] = { (direction + 7) % PIENA_N_DIRECTIONS, direction + 1 }, ends[2];
  for (int way = 0; way < 2; way++)
    {
      const PienaWalkFloor *corner = around[sides[way]];
      int between = piena_walk_floor_cross (here, floor, corner, sides[way] / 2, step_height);

      if (between < 0)
        return -1;
      ends[way] = piena_walk_floor_cross (corner, between, around[direction], sides[!way] / 2, step_height);
    }
  return ends[0] == ends[1] ? ends[0] : -1;
}

gboolean
piena_path_step (PienaWalkGrid *walk, PienaPlace from, PienaDirection direction, PienaPlace *to)
{
  const PienaWalkFloor *around[PIENA_N_DIRECTIONS];

  for (int i = 0; i < PIENA_N_DIRECTIONS; i++)
    around[i] = piena_walk_grid_get_floors (walk, neighbour (from.cell, i));

  int floor = try_move (piena_walk_grid_get_floors (walk, from.cell), from.floor, around, direction,
                        piena_walk_grid_get_step_height (walk));
  *to = PIENA_PLACE (neighbour (from.cell, direction), MAX (floor, 0));
  return floor >= 0;
}

static gboolean
is_stairs (PienaWalkFloor floor)
{
  return floor.is_slope || floor.is_step;
}

gboolean
piena_path_find_landing (PienaWalkGrid *walk, PienaPlace stairs, int storey, PienaPlace *landing)
{
  PienaPlace flight[MAX_FLIGHT] = { stairs };
  int count = is_stairs (piena_walk_grid_get (walk, stairs));

  for (int i = 0; i < count; i++)
    for (int direction = PIENA_DIRECTION_NE; direction < PIENA_N_DIRECTIONS; direction += 2)
      {
        PienaPlace next;
        int known = 0;

        if (!piena_path_step (walk, flight[i], direction, &next))
          continue;

        PienaWalkFloor floor = piena_walk_grid_get (walk, next);
        if (!is_stairs (floor) && ABS (floor.storey - storey) >= PIENA_LOWEST_STOREY * PIENA_SUBLEVELS)
          {
            *landing = next;
            return TRUE;
          }
        while (known < count && !piena_place_equal (flight[known], next))
          known++;
        if (is_stairs (floor) && known == count && count < MAX_FLIGHT)
          flight[count++] = next;
      }
  return FALSE;
}

/* What the length of a step is multiplied by. Half of it lies on each floor, so the way back costs the same.
 */
static inline int
weigh_step (int from_toll, int to_toll)
{
  return 2 * PIENA_USUAL_COST + from_toll + to_toll;
}

static void
free_page (gpointer data)
{
  Page *page = data;

  for (int i = 0; i < PIENA_MAX_FLOORS; i++)
    g_free (page->notes[i]);
  g_free (page);
}

PienaPathfinder *
piena_pathfinder_new (PienaWalkGrid *walk)
{
  PienaPathfinder *self = g_new0 (PienaPathfinder, 1);
  int least_toll = piena_walk_rules_get_least_toll (piena_walk_grid_get_map (walk));

  self->least_weight = weigh_step (least_toll, least_toll);
  self->walk = g_object_ref (walk);
  self->pages = g_ptr_array_new_with_free_func (free_page);
  self->in_use = g_hash_table_new (NULL, NULL);
  return self;
}

void
piena_pathfinder_free (PienaPathfinder *self)
{
  g_object_unref (self->walk);
  g_clear_pointer (&self->regions, piena_regions_unref);
  g_ptr_array_unref (self->pages);
  g_hash_table_unref (self->in_use);
  g_free (self->heap);
  g_free (self);
}

static Page *
find_page (PienaPathfinder *self, PienaCell cell)
{
  Page *page = g_hash_table_lookup (self->in_use, piena_chunk_key (cell));
  guint n_used = g_hash_table_size (self->in_use);

  if (page)
    return page;
  if (n_used == self->pages->len)
    g_ptr_array_add (self->pages, g_new0 (Page, 1));
  page = self->pages->pdata[n_used];
  page->key = piena_chunk_key (cell);
  page->cells = piena_walk_grid_get_chunk (self->walk, cell);
  g_hash_table_insert (self->in_use, page->key, page);
  return page;
}

static inline Page *
get_page (PienaPathfinder *self, PienaCell cell)
{
  Page **recent = &self->recent[(cell.na >> PIENA_CHUNK_SHIFT & 3) * 4 + (cell.pie >> PIENA_CHUNK_SHIFT & 3)];

  if (!*recent || (*recent)->key != piena_chunk_key (cell))
    *recent = find_page (self, cell);
  return *recent;
}

static inline Note *
get_note (PienaPathfinder *self, PienaPlace place)
{
  Note **notes = &get_page (self, place.cell)->notes[place.floor];

  if (!*notes)
    *notes = g_new0 (Note, PIENA_CHUNK_CELLS);

  Note *note = &(*notes)[piena_chunk_offset (place.cell)];
  if (note->search != self->search)
    *note = (Note){ .cost = G_MAXINT64, .search = self->search };
  return note;
}

/* Among equals, the one that has come farther. */
static inline gboolean
is_better (const Lead *a, const Lead *b)
{
  return a->estimate < b->estimate || (a->estimate == b->estimate && a->cost > b->cost);
}

static void
push_lead (PienaPathfinder *self, PienaPlace place, gint64 cost)
{
  PienaArea goal = self->goal_area;
  int pie = MAX (0, MAX (goal.pie - place.cell.pie, place.cell.pie - (goal.pie + goal.n_pie - 1)));
  int na = MAX (0, MAX (goal.na - place.cell.na, place.cell.na - (goal.na + goal.n_na - 1)));
  gint64 saved = self->moves == PIENA_MOVES_8 ? MIN (pie, na) * (2 * STRAIGHT - DIAGONAL) : 0;
  Lead lead = { cost + ((pie + na) * STRAIGHT - saved) * self->least_weight, cost, place };
  guint at = self->n_leads++;

  if (at == self->heap_size)
    self->heap = g_renew (Lead, self->heap, self->heap_size = 2 * at + 256);
  for (; at > 0 && is_better (&lead, &self->heap[(at - 1) / 2]); at = (at - 1) / 2)
    self->heap[at] = self->heap[(at - 1) / 2];
  self->heap[at] = lead;
}

static Lead
pop_lead (PienaPathfinder *self)
{
  Lead best = self->heap[0], last = self->heap[--self->n_leads];
  guint at = 0;

  for (guint child = 1; child < self->n_leads; at = child, child = 2 * at + 1)
    {
      if (child + 1 < self->n_leads && is_better (&self->heap[child + 1], &self->heap[child]))
        child++;
      if (!is_better (&self->heap[child], &last))
        break;
      self->heap[at] = self->heap[child];
    }
  self->heap[at] = last;
  return best;
}

static void
expand (PienaPathfinder *self, const Lead *lead)
{
  PienaCell cell = lead->place.cell;
  const PienaWalkFloor *here = &get_page (self, cell)->cells[piena_chunk_offset (cell)];
  const PienaWalkFloor *around[PIENA_N_DIRECTIONS];
  int toll = piena_walk_floor_nth (here, lead->place.floor)->toll;

  for (int i = 0; i < PIENA_N_DIRECTIONS; i++)
    around[i] = &get_page (self, neighbour (cell, i))->cells[piena_chunk_offset (neighbour (cell, i))];
  for (int i = 0; i < PIENA_N_DIRECTIONS; i++)
    {
      if (i % 2 == 0 && self->moves == PIENA_MOVES_4)
        continue;

      PienaPlace next = { neighbour (cell, i),
                          try_move (here, lead->place.floor, around, i, self->step_height) };
      if (next.floor < 0)
        continue;

      gint64 cost = lead->cost
                    + (i % 2 ? STRAIGHT : DIAGONAL)
                          * weigh_step (toll, piena_walk_floor_nth (around[i], next.floor)->toll);
      Note *note = get_note (self, next);
      if (cost < note->cost)
        {
          note->cost = cost;
          note->direction = i;
          note->from_floor = lead->place.floor;
          push_lead (self, next, cost);
        }
    }
}

static void
trace_back (PienaPathfinder *self, PienaPlace place, GArray *path)
{
  g_array_set_size (path, 0);
  g_array_append_val (path, place);
  for (const Note *note = get_note (self, place); note->cost > 0; note = get_note (self, place))
    {
      place =
          PIENA_PLACE (neighbour (place.cell, (note->direction + 4) % PIENA_N_DIRECTIONS), note->from_floor);
      g_array_append_val (path, place);
    }
  for (guint i = 0; i < path->len / 2; i++)
    PIENA_SWAP (g_array_index (path, PienaPlace, i), g_array_index (path, PienaPlace, path->len - 1 - i));
}

static PienaSearchResult
run_search (PienaPathfinder *self, const PienaSearch *search, guint limit, GArray *path)
{
  guint n_visited = 0;

  self->search++;
  self->n_leads = 0;
  self->moves = search->moves;
  self->step_height = piena_walk_grid_get_step_height (self->walk);
  self->goal_area = PIENA_AREA (0, 0, 0, 0);
  g_hash_table_remove_all (self->in_use);
  memset (self->recent, 0, sizeof self->recent);

  for (guint i = 0; i < search->n_goals; i++)
    if (piena_walk_grid_can_stand (self->walk, search->goals[i]))
      {
        PienaCell cell = search->goals[i].cell;

        get_note (self, search->goals[i])->is_goal = TRUE;
        self->goal_area = piena_area_union (self->goal_area, piena_area_between (cell, cell));
      }
  if (piena_area_is_empty (self->goal_area) || !piena_walk_grid_can_stand (self->walk, search->from))
    return PIENA_SEARCH_NO_WAY;

  get_note (self, search->from)->cost = 0;
  push_lead (self, search->from, 0);
  while (self->n_leads > 0)
    {
      Lead lead = pop_lead (self);
      Note *note = get_note (self, lead.place);

      if (note->done)
        continue;
      if (note->is_goal)
        {
          trace_back (self, lead.place, path);
          return PIENA_SEARCH_FOUND;
        }
      if (++n_visited == limit)
        return PIENA_SEARCH_GAVE_UP;
      note->done = TRUE;
      expand (self, &lead);
    }
  return PIENA_SEARCH_NO_WAY;
}

PienaSearchResult
piena_pathfinder_search (PienaPathfinder *self, const PienaSearch *search, GArray *path)
{
  PienaSearchResult result = run_search (self, search, search->limit ?: PATIENCE, path);

  if (result != PIENA_SEARCH_GAVE_UP || search->limit)
    return result;

  /* On an infinite map a search for a walled-in goal would never end. */
  if (self->n_lock_changes != piena_walk_grid_count_lock_changes (self->walk))
    g_clear_pointer (&self->regions, piena_regions_unref);
  self->n_lock_changes = piena_walk_grid_count_lock_changes (self->walk);
  if (!self->regions)
    self->regions = piena_regions_new (self->walk, NULL, NULL);
  for (guint i = 0; i < search->n_goals; i++)
    if (piena_regions_get (self->regions, search->goals[i])
        == piena_regions_get (self->regions, search->from))
      return run_search (self, search, G_MAXUINT, path);
  return PIENA_SEARCH_NO_WAY;
}

GArray *
piena_path_find (PienaWalkGrid *walk, PienaPlace from, PienaPlace to, PienaMoves moves, double *length)
{
  g_autoptr (PienaPathfinder) finder = piena_pathfinder_new (walk);
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (PienaPlace));
  PienaSearch search = { from, &to, 1, moves, 0 };
  guint n_diagonal = 0;

  if (piena_pathfinder_search (finder, &search, path) != PIENA_SEARCH_FOUND)
    return NULL;

  for (guint i = 1; i < path->len; i++)
    {
      PienaCell a = g_array_index (path, PienaPlace, i - 1).cell,
                b = g_array_index (path, PienaPlace, i).cell;
      n_diagonal += a.pie != b.pie && a.na != b.na;
    }
  if (length)
    *length = (path->len - 1 - n_diagonal) + n_diagonal * G_SQRT2;
  return g_steal_pointer (&path);
}

double
piena_path_get_step_cost (PienaWalkGrid *walk, PienaPlace from, PienaPlace to)
{
  return (from.cell.pie != to.cell.pie && from.cell.na != to.cell.na ? G_SQRT2 : 1)
         * weigh_step (piena_walk_grid_get (walk, from).toll, piena_walk_grid_get (walk, to).toll)
         / weigh_step (0, 0);
}
