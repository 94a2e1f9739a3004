#include "export/bake/planes.h"

#include "export/bake/colliders.h"
#include "play/walk/covers.h"

/* A place near a cell with several floors, whose plane depends on those of its neighbours. */
typedef struct
{
  PienaPlace place;
  PienaWalkFloor floor;
} Contested;

static void
clear_shape (gpointer shape)
{
  g_array_unref (((PienaPlaneShape *) shape)->outline);
}

static void
free_plane (gpointer data)
{
  PienaPlane *plane = data;

  piena_cells_free (plane->floors);
  g_array_unref (plane->shapes);
  g_free (plane);
}

static PienaPlane *
ensure_plane (PienaPlanes *self, int storey_sublevels, int deck)
{
  double storey = (double) storey_sublevels / PIENA_SUBLEVELS;
  PienaPlane *plane;

  for (guint i = 0; i < self->list->len; i++)
    if ((plane = self->list->pdata[i])->storey == storey && plane->deck == deck)
      return plane;
  plane = g_new (PienaPlane, 1);
  *plane =
      (PienaPlane){ storey, deck, piena_cells_new (), g_array_new (FALSE, FALSE, sizeof (PienaPlaneShape)) };
  g_array_set_clear_func (plane->shapes, clear_shape);
  g_ptr_array_add (self->list, plane);
  return plane;
}

int
piena_planes_find (const PienaPlanes *self, PienaPlace place)
{
  for (guint i = 0; i < self->list->len; i++)
    if (piena_cells_get (((PienaPlane *) self->list->pdata[i])->floors, place.cell) == place.floor + 1u)
      return (int) i;
  return -1;
}

int
piena_planes_find_at_level (const PienaPlanes *self, PienaCell cell, double level)
{
  return piena_planes_find (self, piena_walk_grid_get_place (self->walk, cell, level));
}

/* The place across @edge, with the floor -1 if the step cannot be taken. */
static PienaPlace
cross (const PienaPlanes *self, PienaPlace from, int edge)
{
  PienaCell next = piena_cell_across (from.cell, edge);
  const PienaWalkFloor *here = piena_walk_grid_get_floors (self->walk, from.cell);

  return PIENA_PLACE (next,
                      piena_walk_floor_cross (here, from.floor, piena_walk_grid_get_floors (self->walk, next),
                                              edge, piena_walk_grid_get_step_height (self->walk)));
}

PienaPlaneStep
piena_planes_step (const PienaPlanes *self, PienaPlace from, int edge)
{
  PienaPlaneStep step = { cross (self, from, edge), -1, 0 };

  if (step.place.floor >= 0)
    step.plane = piena_planes_find (self, step.place);
  if (step.plane < 0 || !piena_doors_exist (self->doors))
    return step;

  PienaWalkFloor here = piena_walk_grid_get (self->walk, from),
                 there = piena_walk_grid_get (self->walk, step.place);
  if (here.doors >> edge & 1 || there.doors >> (edge + 2) % 4 & 1 || here.in_door || there.in_door)
    {
      /* Both directions must name one door, though the two places may lie at different levels. */
      gboolean is_forward = edge == 1 || edge == 2;
      PienaPlace first = is_forward ? from : step.place, second = is_forward ? step.place : from;
      const PienaObject *door = piena_doors_find (self->doors, first, second.cell)
                                    ?: piena_doors_find (self->doors, second, first.cell);

      step.door = door ? door->id : 0;
    }
  return step;
}

/* Whether @plane has nothing in the cell of @place, and all steps between its neighbours and that cell would
 * stay on it. */
static gboolean
fits (const PienaPlanes *self, const PienaPlane *plane, PienaPlace place)
{
  if (piena_cells_get (plane->floors, place.cell))
    return FALSE;
  for (int edge = 0; edge < 4; edge++)
    {
      PienaPlace next = cross (self, place, edge);
      PienaPlace neighbour = { next.cell, (int) piena_cells_get (plane->floors, next.cell) - 1 };

      if (neighbour.floor >= 0 && neighbour.floor != next.floor
          && (next.floor >= 0 || cross (self, neighbour, (edge + 2) % 4).floor >= 0))
        return FALSE;
    }
  return TRUE;
}

/* Its storey's own floor is best. The top of a flight of stairs joins the plane that it leads to. */
static PienaPlane *
choose_plane (PienaPlanes *self, const Contested *contested)
{
  PienaPlane *plane = ensure_plane (self, contested->floor.storey, 0);

  for (int edge = 0; edge < 4 && !fits (self, plane, contested->place); edge++)
    {
      PienaPlace next = cross (self, contested->place, edge);
      int number = next.floor < 0 ? -1 : piena_planes_find (self, next);

      if (number >= 0)
        plane = self->list->pdata[number];
    }
  for (int deck = 1; !fits (self, plane, contested->place); deck++)
    plane = ensure_plane (self, contested->floor.storey, deck);
  return plane;
}

static gboolean
is_contested (PienaWalkGrid *walk, PienaCell cell)
{
  gboolean found = piena_walk_grid_get_floors (walk, cell)->next != 0;

  for (int edge = 0; edge < 4 && !found; edge++)
    found = piena_walk_grid_get_floors (walk, piena_cell_across (cell, edge))->next != 0;
  return found;
}

/* Plain floors choose before stairs and decks, and low ones before high ones. */
static int
compare_contested (gconstpointer first, gconstpointer second)
{
  const PienaWalkFloor *a = &((const Contested *) first)->floor, *b = &((const Contested *) second)->floor;

  return (a->is_slope || a->is_step) - (b->is_slope || b->is_step) ?: a->height - b->height;
}

static gboolean
sort_places (PienaPlanes *self, PienaArea area, PienaProgress *progress, GError **error)
{
  g_autoptr (GArray) contested = g_array_new (FALSE, FALSE, sizeof (Contested));

  PIENA_FOR_CELLS (cell, area)
    {
      if (cell.pie == area.pie
          && g_cancellable_set_error_if_cancelled (piena_progress_get_cancellable (progress), error))
        return FALSE;

      gboolean waits = is_contested (self->walk, cell);
      int n = 0;
      for (const PienaWalkFloor *floor = piena_walk_grid_get_floors (self->walk, cell); floor;
           floor = piena_walk_floor_above (floor), n++)
        if (floor->walk != PIENA_WALK_BLOCKED && waits)
          g_array_append_vals (contested, (&(Contested){ { cell, n }, *floor }), 1);
        else if (floor->walk != PIENA_WALK_BLOCKED)
          piena_cells_set (ensure_plane (self, floor->storey, 0)->floors, cell, n + 1);
    }
  g_array_sort (contested, compare_contested);
  for (guint i = 0; i < contested->len; i++)
    {
      const Contested *one = &g_array_index (contested, Contested, i);

      piena_cells_set (choose_plane (self, one)->floors, one->place.cell, one->place.floor + 1);
    }
  return TRUE;
}

/* Whether @collider takes room that someone needs who stands on @plane, anywhere within @area. */
static gboolean
is_in_the_way (const PienaPlanes *self, const PienaPlane *plane, const PienaCollider *collider,
               PienaArea area)
{
  int base = piena_to_sublevels (collider->level);
  int summit = base + piena_to_sublevels (MAX (collider->element->height, 0));
  int storey = piena_to_sublevels (piena_layer_get_effect (collider->layer).level);

  PIENA_FOR_CELLS (cell, area)
    {
      int number = (int) piena_cells_get (plane->floors, cell) - 1;

      if (number < 0)
        continue;

      PienaWalkFloor floor = piena_walk_grid_get (self->walk, PIENA_PLACE (cell, number));
      double headroom = storey || floor.storey ? PIENA_LOWEST_STOREY : PIENA_HEADROOM;
      if (base < floor.height + piena_to_sublevels (headroom)
          && (summit > floor.height || base >= floor.height))
        return TRUE;
    }
  return FALSE;
}

static void
add_shape (const PienaCollider *collider, gpointer data)
{
  PienaPlanes *self = data;
  PienaMap *map = piena_walk_grid_get_map (self->walk);
  const PienaObject *object = piena_map_get_object (map, collider->object);
  const PienaDefinitions *definitions = piena_map_get_definitions (map);
  PienaArea area = { 0 };

  /* As in the walk grid, a door blocks by being locked, and an NPC that moves does not block. */
  if (object)
    {
      g_autoptr (PienaObject) resolved = piena_map_resolve_object (map, object);
      PienaRole role = piena_object_find_role (object, collider->element, definitions);

      if (role == PIENA_ROLE_DOOR
          || (role == PIENA_ROLE_NPC && piena_object_get_behavior (resolved) != PIENA_BEHAVIOR_STAND))
        return;
    }
  else if (piena_element_is_door (collider->element, definitions))
    return;

  for (guint i = 0; i < collider->outline->len; i++)
    {
      PienaCell cell = piena_spot_cell (g_array_index (collider->outline, PienaSpot, i));

      area = piena_area_union (area, PIENA_AREA (cell.pie, cell.na, 1, 1));
    }
  for (guint i = 0; collider->outline->len > 2 && i < self->list->len; i++)
    {
      PienaPlane *plane = self->list->pdata[i];

      if (is_in_the_way (self, plane, collider, area))
        g_array_append_vals (
            plane->shapes,
            (&(PienaPlaneShape){ g_array_ref ((GArray *) collider->outline), collider->object }), 1);
    }
}

static int
compare_planes (gconstpointer first, gconstpointer second)
{
  const PienaPlane *a = *(PienaPlane *const *) first, *b = *(PienaPlane *const *) second;

  return (a->storey != 0) - (b->storey != 0) ?: (a->storey > b->storey) - (a->storey < b->storey) ?: a->deck - b->deck;
}

PienaPlanes *
piena_planes_new (const PienaBakedMap *baked, PienaProgress *progress, GError **error)
{
  g_autoptr (PienaPlanes) self = g_new0 (PienaPlanes, 1);

  self->list = g_ptr_array_new_with_free_func (free_plane);
  self->walk = piena_walk_grid_new_without_shapes (baked->map);
  self->doors = piena_doors_new (baked->object_index, baked->map);
  self->area = piena_map_get_area (baked->map);
  if (piena_map_get_grid (baked->map)->shape == PIENA_SHAPE_INFINITE
      && piena_baked_map_has_background (baked))
    self->area =
        piena_area_union (self->area, piena_grid_rect_area (piena_map_get_grid (baked->map), baked->picture));
  ensure_plane (self, 0, 0);
  if (!sort_places (self, self->area, progress, error))
    return NULL;
  for (guint i = self->list->len - 1; i > 0; i--)
    if (piena_cells_is_empty (((PienaPlane *) self->list->pdata[i])->floors))
      g_ptr_array_remove_index (self->list, i);
  g_ptr_array_sort (self->list, compare_planes);
  piena_bake_colliders (baked, add_shape, self);
  return g_steal_pointer (&self);
}

void
piena_planes_free (PienaPlanes *self)
{
  g_ptr_array_unref (self->list);
  piena_doors_free (self->doors);
  g_object_unref (self->walk);
  g_free (self);
}
