#include "render/index/interior.h"

/* Levels that are sums of fractions may differ by this much. */
#define LEVEL_SLACK 1e-6

PienaInterior *
piena_interior_new (const PienaCells *building, const PienaCells *room, double floor, double ceiling)
{
  PienaInterior *self = g_atomic_rc_box_new (PienaInterior);
  PienaArea area = piena_area_union (piena_cells_get_area (building), piena_cells_get_area (room));

  *self = (PienaInterior){ piena_cells_copy (building), piena_cells_copy (room), piena_area_grow (area, 1),
                           floor, ceiling };
  return self;
}

PienaInterior *
piena_interior_ref (PienaInterior *self)
{
  return self ? g_atomic_rc_box_acquire (self) : NULL;
}

static void
clear (gpointer data)
{
  PienaInterior *self = data;

  piena_cells_free (self->building);
  piena_cells_free (self->room);
}

void
piena_interior_unref (PienaInterior *self)
{
  if (self)
    g_atomic_rc_box_release_full (self, clear);
}

gboolean
piena_interior_hides (const PienaInterior *self, PienaArea cells, double level)
{
  if (level < self->ceiling - LEVEL_SLACK)
    return FALSE;

  PienaArea near = piena_area_intersect (piena_area_grow (cells, 1), self->area);
  PIENA_FOR_CELLS (cell, near)
    if (piena_cells_get (self->building, cell))
      return TRUE;
  return FALSE;
}

static gboolean
is_in_room (const PienaInterior *self, int pie, int na)
{
  return piena_cells_get (self->room, PIENA_CELL (pie, na)) != 0;
}

gboolean
piena_interior_lowers (const PienaInterior *self, PienaCell cell, PienaEdges edge, double level)
{
  if (level < self->floor - LEVEL_SLACK || !piena_area_contains (self->area, cell))
    return FALSE;
  if (edge)
    return is_in_room (self, cell.pie - (edge == PIENA_EDGE_NW), cell.na - (edge == PIENA_EDGE_NE));
  return is_in_room (self, cell.pie - 1, cell.na) || is_in_room (self, cell.pie, cell.na - 1)
         || is_in_room (self, cell.pie - 1, cell.na - 1);
}
