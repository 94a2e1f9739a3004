#include "export/flare/blocking.h"

#include "formats/flare/collision.h"
#include "play/walk/path.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  PienaWalkGrid *walk;
  PienaArea area;
  PienaCells *numbers;
  PienaCells *needed; /* where one starts, arrives or uses something */
} Blocking;

typedef enum
{
  WORTH_LITTLE,
  WORTH_NARROW,
  WORTH_PASSAGE,
  WORTH_NEEDED,
} Worth;

static gboolean
is_open (const Blocking *self, PienaCell cell)
{
  return piena_area_contains (self->area, cell)
         && piena_flare_is_walkable (piena_cells_get (self->numbers, cell));
}

/* Whether one can step from the ground floor of @from to that of @to, which shares an edge with it. */
static gboolean
is_joined (const Blocking *self, PienaCell from, PienaCell to)
{
  PienaPlace end;

  return is_open (self, from) && is_open (self, to)
         && piena_path_step (self->walk, piena_walk_grid_get_ground_floor (self->walk, from),
                             piena_step_direction (PIENA_CELL (to.pie - from.pie, to.na - from.na)), &end)
         && end.floor == piena_walk_grid_get_ground_floor (self->walk, to).floor;
}

static PienaCell
get_neighbour (PienaCell cell, int direction)
{
  PienaCell step = piena_direction_step (direction % PIENA_N_DIRECTIONS);

  return PIENA_CELL (cell.pie + step.pie, cell.na + step.na);
}

/* Whether the cells that @cell joins have no other way to each other within the ring around it. */
static gboolean
is_passage (const Blocking *self, PienaCell cell)
{
  int groups = 0;

  for (int side = PIENA_DIRECTION_NE; side < PIENA_N_DIRECTIONS; side += 2)
    {
      PienaCell first = get_neighbour (cell, side), corner = get_neighbour (cell, side + 1),
                next = get_neighbour (cell, side + 2);

      groups += is_joined (self, cell, first)
                && !(is_joined (self, first, corner) && is_joined (self, corner, next)
                     && is_joined (self, cell, next));
    }
  return groups > 1;
}

/* How much would be lost with @cell, which is parted from @other. The end of a corridor is no passage, but
 * giving it up would make an end of the next cell, and so on. */
static Worth
get_worth (const Blocking *self, PienaCell cell, PienaCell other)
{
  if (piena_cells_get (self->needed, cell))
    return WORTH_NEEDED;
  if (is_passage (self, cell))
    return WORTH_PASSAGE;
  return is_joined (self, cell, PIENA_CELL (2 * cell.pie - other.pie, 2 * cell.na - other.na)) ? WORTH_LITTLE
                                                                                               : WORTH_NARROW;
}

static double
get_level (const Blocking *self, PienaCell cell)
{
  return piena_walk_grid_get_level (self->walk, piena_walk_grid_get_ground_floor (self->walk, cell));
}

/* Blocks one of two neighbours, and adds it to @lost if that matters. Flare draws the hero flat, so the
 * higher cell is where a cliff's face shows. */
static void
part (Blocking *self, PienaCell rear, PienaCell front, GArray *lost)
{
  Worth rear_worth = get_worth (self, rear, front), front_worth = get_worth (self, front, rear);
  double rise = get_level (self, front) - get_level (self, rear);
  PienaCell cell = front_worth < rear_worth || (front_worth == rear_worth && rise > 0) ? front : rear;

  piena_cells_set (self->numbers, cell, rise == 0 ? PIENA_FLARE_WALL : PIENA_FLARE_PIT);
  if (MIN (rear_worth, front_worth) >= WORTH_PASSAGE)
    g_array_append_val (lost, cell);
}

static void
mark_needed (Blocking *self, const PienaObjectIndex *index)
{
  const GPtrArray *spawns = piena_object_index_list (index, PIENA_ROLE_SPAWN),
                  *things = piena_object_index_list (index, PIENA_ROLE_NONE);

  for (guint i = 0; i < spawns->len; i++)
    piena_cells_set (self->needed, piena_object_index_get_place (index, spawns->pdata[i]).cell, TRUE);
  for (guint i = 0; i < things->len; i++)
    {
      g_autoptr (GArray) entrances = piena_object_index_list_entrances (index, things->pdata[i]);

      /* A thing with several entrances can spare some. */
      if (entrances->len == 1)
        piena_cells_set (self->needed, g_array_index (entrances, PienaPlace, 0).cell, TRUE);
    }
}

PienaCells *
piena_flare_block_cells (const PienaObjectIndex *index, PienaArea area, const PienaIo *io)
{
  PienaMap *map = piena_object_index_get_map (index);
  g_autoptr (PienaWalkGrid) walk = piena_walk_grid_new (map);
  g_autoptr (PienaCells) needed = piena_cells_new ();
  g_autoptr (GArray) lost = g_array_new (FALSE, FALSE, sizeof (PienaCell));
  Blocking self = { walk, area, piena_flare_find_collision (map, area), needed };

  mark_needed (&self, index);
  PIENA_FOR_CELLS (cell, area)
    for (int side = PIENA_DIRECTION_SE; side <= PIENA_DIRECTION_SW; side += 2)
      {
        PienaCell front = get_neighbour (cell, side);

        if (is_open (&self, cell) && is_open (&self, front) && !is_joined (&self, cell, front))
          part (&self, cell, front, lost);
      }
  if (lost->len > 0)
    piena_io_warn (
        io,
        g_dngettext (GETTEXT_PACKAGE,
                     "Flare blocks whole cells for thin walls and cliffs. That may close %u narrow "
                     "way, at (%d, %d).",
                     "Flare blocks whole cells for thin walls and cliffs. That may close %u narrow "
                     "ways, the first at (%d, %d).",
                     lost->len),
        lost->len, g_array_index (lost, PienaCell, 0).pie, g_array_index (lost, PienaCell, 0).na);
  return self.numbers;
}
