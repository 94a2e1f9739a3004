#include "play/world/crowd.h"

#define SPEED 1.8 /* cells a second, on average */
#define EXTRA_RADIUS 8
#define MAX_SEARCHES 150  /* in one advance; the others wait for the next, so that no frame is long */
#define ROUTE_LIMIT 20000 /* places to visit in looking for the next waypoint */
#define TRIES 200         /* cells to try for each extra */

struct _PienaCrowd
{
  const PienaObjectIndex *object_index;
  PienaWalkGrid *walk;
  PienaPathfinder *finder;
  GRand *random;
  GArray *members, *path;
  guint n_extras, next_to_plan;
  guint64 n_searches;
};

static void
clear_member (gpointer data)
{
  PienaCrowdMember *member = data;

  piena_walker_clear (&member->walker);
  g_clear_pointer (&member->route, g_array_unref);
}

PienaCrowd *
piena_crowd_new (const PienaObjectIndex *object_index, guint32 seed)
{
  PienaCrowd *self = g_new0 (PienaCrowd, 1);

  self->object_index = object_index;
  self->walk = piena_object_index_get_walk (object_index);
  self->finder = piena_pathfinder_new (self->walk);
  self->random = g_rand_new_with_seed (seed);
  self->members = g_array_new (FALSE, TRUE, sizeof (PienaCrowdMember));
  g_array_set_clear_func (self->members, clear_member);
  self->path = g_array_new (FALSE, FALSE, sizeof (PienaPlace));
  return self;
}

void
piena_crowd_free (PienaCrowd *self)
{
  piena_pathfinder_free (self->finder);
  g_rand_free (self->random);
  g_array_unref (self->members);
  g_array_unref (self->path);
  g_free (self);
}

static PienaCrowdMember *
add_member (PienaCrowd *self, PienaPlace place, PienaTile tile)
{
  g_array_set_size (self->members, self->members->len + 1);

  PienaCrowdMember *member = &g_array_index (self->members, PienaCrowdMember, self->members->len - 1);
  piena_walker_put (&member->walker, self->walk, place);
  member->tile = tile;
  member->home = place.cell;
  member->speed = SPEED * g_rand_double_range (self->random, 0.8, 1.2);
  return member;
}

/* The cells to visit, round and round: a polygon's corners, or a line's there and back. */
static GArray *
make_route (PienaCrowd *self, const PienaObject *line, PienaCell home)
{
  PienaMap *map = piena_object_index_get_map (self->object_index);
  g_autoptr (GArray) corners =
      piena_object_get_outline (line, piena_map_get_element (map, line->tile), piena_map_get_grid (map));
  GArray *route = g_array_new (FALSE, FALSE, sizeof (PienaCell));

  for (guint i = 0; i < corners->len; i++)
    {
      PienaCell cell = piena_spot_cell (g_array_index (corners, PienaSpot, i));
      g_array_append_val (route, cell);
    }
  if (corners->len == 1)
    g_array_append_val (route, home);
  else if (line->figure == PIENA_FIGURE_POLYLINE)
    for (guint i = corners->len - 2; i > 0; i--)
      {
        PienaCell cell = g_array_index (route, PienaCell, i);
        g_array_append_val (route, cell);
      }
  return route;
}

void
piena_crowd_add_npc (PienaCrowd *self, const PienaObject *npc, PienaTile tile)
{
  PienaCrowdMember *member = add_member (self, piena_object_index_get_place (self->object_index, npc), tile);
  const PienaObject *line = piena_object_index_resolve (self->object_index, npc, PIENA_KEY_ROUTE);

  member->object = npc;
  member->offset = piena_layer_get_effect (
                       piena_map_get_layer (piena_object_index_get_map (self->object_index), npc->layer))
                       .offset;
  member->behavior = piena_object_get_behavior (npc);
  member->radius = piena_object_get_radius (npc);
  member->walker.facing = piena_object_get_facing (npc);
  member->rest = g_rand_double (self->random);
  if (member->behavior == PIENA_BEHAVIOR_ROUTE && line)
    {
      member->route = make_route (self, line, member->home);
      member->line = line;
    }
  else if (member->behavior != PIENA_BEHAVIOR_WANDER)
    {
      member->behavior = PIENA_BEHAVIOR_STAND;
      if (npc->tile)
        member->walker.feet = PIENA_SPOT (npc->at.pie + 0.5, npc->at.na + 0.5);
      if (npc->z != 0)
        member->walker.level =
            piena_map_get_object_level (piena_object_index_get_map (self->object_index), npc);
    }
}

gboolean
piena_crowd_add_extra (PienaCrowd *self, PienaCell home, int radius, PienaTile tile)
{
  if (!piena_walk_grid_is_passable (self->walk, home))
    return FALSE;

  PienaCrowdMember *member = add_member (self, piena_walk_grid_get_ground_floor (self->walk, home), tile);
  member->behavior = PIENA_BEHAVIOR_WANDER;
  member->radius = radius;
  member->walker.facing = g_rand_int_range (self->random, 0, PIENA_N_DIRECTIONS);
  self->n_extras++;
  return TRUE;
}

static PienaCell
pick_cell (PienaCrowd *self, PienaArea area)
{
  int pie = g_rand_int_range (self->random, 0, area.n_pie),
      na = g_rand_int_range (self->random, 0, area.n_na);

  return PIENA_CELL (area.pie + pie, area.na + na);
}

void
piena_crowd_set_extras (PienaCrowd *self, guint count, PienaArea area, const GArray *looks)
{
  if (count < self->n_extras)
    {
      g_array_set_size (self->members, self->members->len - (self->n_extras - count));
      self->n_extras = count;
    }
  if (piena_area_is_empty (area) || looks->len == 0)
    return;
  for (guint tries = (count - self->n_extras) * TRIES; tries > 0 && self->n_extras < count; tries--)
    piena_crowd_add_extra (self, pick_cell (self, area), EXTRA_RADIUS,
                           g_array_index (looks, PienaTile, self->n_extras % looks->len));
}

guint
piena_crowd_count_extras (const PienaCrowd *self)
{
  return self->n_extras;
}

GArray *
piena_crowd_get_members (PienaCrowd *self)
{
  return self->members;
}

guint64
piena_crowd_count_searches (const PienaCrowd *self)
{
  return self->n_searches;
}

/* Fills @goals with the floors of @cell that @member may make for, and counts them. A route keeps to the
 * storey of its line, and a wanderer to its own; both may go over or under a bridge. */
static guint
list_goals (PienaCrowd *self, const PienaCrowdMember *member, PienaCell cell, PienaPlace *goals)
{
  const PienaObject *guide = member->line ?: member->object;

  if (!guide)
    goals[0] = piena_walk_grid_get_ground_floor (self->walk, cell);
  else if (!piena_object_index_find_floor (self->object_index, guide, cell, &goals[0]))
    return 0;
  if (piena_walk_grid_get (self->walk, goals[0]).storey != 0)
    return 1;

  guint count = 0;
  int n = 0;
  for (const PienaWalkFloor *floor = piena_walk_grid_get_floors (self->walk, cell); floor;
       floor = piena_walk_floor_above (floor), n++)
    if (floor->storey == 0)
      goals[count++] = PIENA_PLACE (cell, n);
  return count;
}

static void
plan (PienaCrowd *self, PienaCrowdMember *member)
{
  PienaArea range = piena_area_grow (piena_area_between (member->home, member->home), member->radius);
  PienaCell cell = member->route
                       ? g_array_index (member->route, PienaCell, member->waypoint++ % member->route->len)
                       : pick_cell (self, range);
  PienaPlace goals[PIENA_MAX_FLOORS];
  PienaSearch search = {
    member->walker.place,
    goals,
    list_goals (self, member, cell, goals),
    PIENA_MOVES_8,
    member->route ? ROUTE_LIMIT : range.n_pie * range.n_na / 2 + 16,
  };

  self->n_searches++;
  if (piena_pathfinder_search (self->finder, &search, self->path) == PIENA_SEARCH_FOUND)
    piena_walker_follow (&member->walker, self->path);
  else if (member->route)
    member->rest = 0.5F;
}

static void
move (PienaCrowd *self, PienaCrowdMember *member, double seconds)
{
  PienaWalker *walker = &member->walker;
  double distance = seconds * member->speed;

  if (!walker->moving && (member->held || !piena_walker_begin_planned_step (walker, self->walk)))
    {
      member->rest = MAX (0, member->rest - seconds);
      walker->walked = 0;
      return;
    }
  while (piena_walker_advance (walker, &distance))
    if (member->held || !piena_walker_begin_planned_step (walker, self->walk))
      {
        member->rest = member->object && !member->route ? g_rand_double_range (self->random, 0.5, 3) : 0;
        break;
      }
}

gboolean
piena_crowd_advance (PienaCrowd *self, double seconds)
{
  guint n = self->members->len, at = n ? self->next_to_plan % n : 0, searches_left = MAX_SEARCHES;
  gboolean moved = FALSE;

  /* It starts where the searches ran out last time, so that everyone gets a turn. */
  for (guint i = 0; i < n; i++, at = at + 1 < n ? at + 1 : 0)
    {
      PienaCrowdMember *member = &g_array_index (self->members, PienaCrowdMember, at);
      const PienaWalker *walker = &member->walker;

      if (member->behavior == PIENA_BEHAVIOR_STAND)
        continue;
      if (!walker->moving && walker->n_taken == walker->n_planned && member->rest <= 0 && searches_left > 0)
        {
          plan (self, member);
          if (--searches_left == 0)
            self->next_to_plan = at + 1;
        }
      move (self, member, seconds);
      moved |= walker->walked > 0;
    }
  return moved;
}
