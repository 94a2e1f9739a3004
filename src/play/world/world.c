#include "play/world/world.h"

#include "play/walk/coverage.h"
#include "play/world/doors.h"

#include <math.h>

#define SPEED 3.6       /* cells a second */
#define START_REACH 128 /* cells around a blocked start in which a free one is looked for */
#define CROWD_REACH 128 /* cells around the player in which extras appear */
#define SEED 1

struct _PienaWorld
{
  PienaObjectIndex *object_index;
  PienaWalkGrid *walk;
  PienaMap *scenery;
  PienaCrowd *crowd;
  PienaDoors *doors;
  PienaPathfinder *finder;
  GArray *looks; /* PienaTile, for extras and for NPCs without an element */
  PienaReportFunc func;
  gpointer data;

  PienaWalker player;
  PienaTile player_tile;
  int heading;
  gboolean has_goal;
  const PienaObject *goal; /* what was clicked, or NULL for a cell */
  GPtrArray *entered;
};

PienaWorld *
piena_world_new (PienaMap *map, PienaReportFunc func, gpointer data)
{
  PienaWorld *self = g_new0 (PienaWorld, 1);

  self->object_index = piena_object_index_new (map);
  self->walk = piena_object_index_get_walk (self->object_index);
  self->scenery = piena_map_copy (map);
  self->crowd = piena_crowd_new (self->object_index, SEED);
  self->doors = piena_doors_new (self->object_index, self->scenery);
  self->finder = piena_pathfinder_new (self->walk);
  self->func = func;
  self->data = data;
  self->heading = -1;
  self->player.facing = PIENA_DIRECTION_S;
  self->entered = g_ptr_array_new ();
  self->player_tile = piena_object_index_choose_player (self->object_index);
  self->looks = piena_characters_bring_to_life (self->object_index, self->scenery, self->crowd);
  piena_walker_put (&self->player, self->walk, self->player.place);
  return self;
}

void
piena_world_free (PienaWorld *self)
{
  g_ptr_array_unref (self->entered);
  piena_walker_clear (&self->player);
  g_array_unref (self->looks);
  piena_pathfinder_free (self->finder);
  piena_doors_free (self->doors);
  piena_crowd_free (self->crowd);
  g_object_unref (self->scenery);
  piena_object_index_free (self->object_index);
  g_free (self);
}

const PienaObjectIndex *
piena_world_get_object_index (const PienaWorld *self)
{
  return self->object_index;
}

PienaCrowd *
piena_world_get_crowd (PienaWorld *self)
{
  return self->crowd;
}

const PienaWalker *
piena_world_get_player (const PienaWorld *self)
{
  return &self->player;
}

PienaMap *
piena_world_get_scenery (const PienaWorld *self)
{
  return self->scenery;
}

PienaTile
piena_world_get_player_tile (const PienaWorld *self)
{
  return self->player_tile;
}

const GPtrArray *
piena_world_get_entered (const PienaWorld *self)
{
  return self->entered;
}

static void
report_at (PienaWorld *self, PienaReportType type, const PienaObject *object, PienaCell cell)
{
  if (self->func)
    self->func (&(PienaReport){ type, object, cell }, self->data);
}

static void
report (PienaWorld *self, PienaReportType type, const PienaObject *object)
{
  report_at (self, type, object, self->player.place.cell);
}

static PienaCrowdMember *
find_member (PienaWorld *self, const PienaObject *object)
{
  GArray *members = piena_crowd_get_members (self->crowd);

  for (guint i = 0; object && i < members->len - piena_crowd_count_extras (self->crowd); i++)
    if (g_array_index (members, PienaCrowdMember, i).object == object)
      return &g_array_index (members, PienaCrowdMember, i);
  return NULL;
}

static void
drop_goal (PienaWorld *self)
{
  PienaCrowdMember *member = find_member (self, self->goal);

  if (member)
    member->held = FALSE;
  self->goal = NULL;
  self->has_goal = FALSE;
  piena_walker_follow (&self->player, NULL);
}

/* Lists the interactive PienaObjects at @place, apart from NPCs, which may have walked off. Free the
 * array. */
static GPtrArray *
list_at (PienaWorld *self, PienaPlace place)
{
  GPtrArray *found = g_ptr_array_new ();

  piena_object_index_find_at (self->object_index, place.cell, found);
  for (guint i = found->len; i-- > 0;)
    {
      PienaPlace own;

      if (!piena_object_index_find_floor (self->object_index, found->pdata[i], place.cell, &own)
          || own.floor != place.floor || find_member (self, found->pdata[i]))
        g_ptr_array_remove_index (found, i);
    }
  return found;
}

GPtrArray *
piena_world_list_hotspots_at_pixel (PienaWorld *self, PienaPoint point)
{
  const GPtrArray *interactive = piena_object_index_list (self->object_index, PIENA_ROLE_NONE);
  GPtrArray *found = g_ptr_array_new ();

  for (guint i = 0; i < interactive->len; i++)
    {
      PienaObject *object = interactive->pdata[i];

      if (!object->tile && piena_hotspot_shows_at (object, self->scenery, point)
          && !find_member (self, object))
        g_ptr_array_add (found, object);
    }
  return found;
}

static void
open_doors (PienaWorld *self, const PienaObject *opener, PienaEvent event)
{
  g_autoptr (GPtrArray) doors = piena_object_index_list_opened (self->object_index, opener, event);

  for (guint i = 0; i < doors->len; i++)
    if (piena_doors_unlock (self->doors, doors->pdata[i]))
      report (self, PIENA_REPORT_UNLOCK, doors->pdata[i]);
}

/* Reports what the player has left and entered, and returns any teleport among the latter. */
static const PienaObject *
look_around (PienaWorld *self)
{
  g_autoptr (GPtrArray) before = self->entered;
  const PienaObject *teleport = NULL;

  self->entered = list_at (self, self->player.place);
  for (guint i = 0; i < before->len; i++)
    if (!g_ptr_array_find (self->entered, before->pdata[i], NULL))
      {
        report (self, PIENA_REPORT_LEAVE, before->pdata[i]);
        open_doors (self, before->pdata[i], PIENA_EVENT_LEAVE);
      }
  for (guint i = 0; i < self->entered->len; i++)
    if (!g_ptr_array_find (before, self->entered->pdata[i], NULL))
      {
        report (self, PIENA_REPORT_ENTER, self->entered->pdata[i]);
        open_doors (self, self->entered->pdata[i], PIENA_EVENT_ENTER);
        if (!teleport && piena_object_get_role (self->entered->pdata[i]) == PIENA_ROLE_TELEPORT)
          teleport = self->entered->pdata[i];
      }
  return teleport;
}

static void
take_teleport (PienaWorld *self, const PienaObject *teleport)
{
  PienaPlace arrival;

  if (piena_object_get_target_map (teleport))
    {
      drop_goal (self);
      self->heading = -1;
      report (self, PIENA_REPORT_DEPART, teleport);
    }
  else if (piena_object_index_find_arrival (self->object_index, teleport, &arrival)
           && piena_walk_grid_can_stand (self->walk, arrival))
    {
      report_at (self, PIENA_REPORT_TELEPORT, teleport, arrival.cell);
      piena_world_start_at (self, arrival);
    }
  else
    report (self, PIENA_REPORT_DANGLE, teleport);
}

gboolean
piena_world_start_at (PienaWorld *self, PienaPlace place)
{
  gboolean found = piena_walk_grid_can_stand (self->walk, place)
                   || piena_walk_grid_find_passable (self->walk, &place, START_REACH);

  drop_goal (self);
  piena_walker_put (&self->player, self->walk, place);
  look_around (self);
  return found;
}

gboolean
piena_world_start_at_spawn (PienaWorld *self)
{
  const GPtrArray *spawns = piena_object_index_list (self->object_index, PIENA_ROLE_SPAWN);

  if (spawns->len == 0)
    return FALSE;
  self->player.facing = piena_object_get_facing (spawns->pdata[0]);
  piena_world_start_at (self, piena_object_index_get_place (self->object_index, spawns->pdata[0]));
  return TRUE;
}

void
piena_world_set_extras (PienaWorld *self, guint count)
{
  PienaArea here = piena_area_between (self->player.place.cell, self->player.place.cell);
  PienaArea known = piena_area_union (piena_map_get_area (self->scenery), piena_area_grow (here, 1));

  piena_crowd_set_extras (self->crowd, count,
                          piena_area_intersect (known, piena_area_grow (here, CROWD_REACH)), self->looks);
}

static gboolean
set_goal (PienaWorld *self, const PienaObject *object, const PienaPlace *goals, guint n_goals)
{
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (PienaPlace));
  PienaSearch search = { self->player.place, goals, n_goals, PIENA_MOVES_8, 0 };

  if (piena_pathfinder_search (self->finder, &search, path) != PIENA_SEARCH_FOUND)
    {
      report_at (self, PIENA_REPORT_NO_WAY, object, object ? piena_object_get_cell (object) : goals->cell);
      return FALSE;
    }
  drop_goal (self);
  piena_walker_follow (&self->player, path);
  self->has_goal = TRUE;
  self->goal = object;
  return TRUE;
}

gboolean
piena_world_walk_to (PienaWorld *self, PienaPlace place)
{
  return set_goal (self, NULL, &place, 1);
}

/* The caller may hold the map's own object, which lacks what it inherits. */
static const PienaObject *
get_indexed (PienaWorld *self, const PienaObject *object)
{
  return piena_object_index_get_object (self->object_index, object->id) ?: object;
}

static GArray *
list_beside (PienaWorld *self, PienaPlace place)
{
  GArray *places = g_array_new (FALSE, FALSE, sizeof (PienaPlace));
  PienaPlace next;

  for (int direction = 0; direction < PIENA_N_DIRECTIONS; direction++)
    if (piena_path_step (self->walk, place, direction, &next))
      g_array_append_val (places, next);
  return places;
}

gboolean
piena_world_use (PienaWorld *self, const PienaObject *clicked)
{
  const PienaObject *object = get_indexed (self, clicked);
  PienaCrowdMember *member = find_member (self, object);
  g_autoptr (GArray) goals = member && member->behavior != PIENA_BEHAVIOR_STAND
                                 ? list_beside (self, member->walker.place)
                                 : piena_object_index_list_entrances (self->object_index, object);

  report (self, PIENA_REPORT_CLICK, object);
  if (!set_goal (self, object, (const PienaPlace *) goals->data, goals->len))
    return FALSE;
  if (member)
    member->held = TRUE;
  return TRUE;
}

/* Lists the PienaPlaces before and behind @door. Free the array. */
static GArray *
list_door_sides (PienaWorld *self, const PienaObject *door)
{
  PienaMap *map = piena_object_index_get_map (self->object_index);
  PienaArea own = piena_object_get_cells (door, map), near = piena_area_grow (own, 1);
  gboolean fills_cells = !piena_element_get_edges (piena_map_get_element (map, door->tile), door->tile);
  GArray *sides = g_array_new (FALSE, FALSE, sizeof (PienaPlace));
  PienaPlace place;

  PIENA_FOR_CELLS (cell, near)
    if (!(fills_cells && piena_area_contains (own, cell))
        && piena_object_index_find_floor (self->object_index, door, cell, &place)
        && piena_walk_grid_can_stand (self->walk, place))
      for (int edge = 0; edge < 4; edge++)
        if (piena_doors_find (self->doors, place, piena_cell_across (cell, edge)) == door)
          g_array_append_val (sides, place);
  return sides;
}

gboolean
piena_world_pass_door (PienaWorld *self, const PienaObject *door)
{
  g_autoptr (GArray) sides = list_door_sides (self, door = get_indexed (self, door));

  if (!set_goal (self, door, (const PienaPlace *) sides->data, sides->len))
    return FALSE;
  if (piena_doors_is_locked (self->doors, door))
    return TRUE;

  /* The far side is opposite the one that is nearest on foot. */
  PienaCell front = piena_walker_get_destination (&self->player).cell;
  for (guint i = 0; i < sides->len; i++)
    {
      PienaPlace side = g_array_index (sides, PienaPlace, i);

      if ((side.cell.pie == front.pie) != (side.cell.na == front.na)
          && piena_doors_find (self->doors, side, front) == door)
        return set_goal (self, door, &side, 1);
    }
  return TRUE;
}

/* Clicks on @hotspot, and sends the player to @place within it, or to an entrance if that is blocked. Returns
 * FALSE if there is no way there. */
static gboolean
use_at (PienaWorld *self, const PienaObject *hotspot, PienaPlace place)
{
  if (!piena_walk_grid_can_stand (self->walk, place))
    return piena_world_use (self, hotspot);
  report (self, PIENA_REPORT_CLICK, hotspot);
  return set_goal (self, hotspot, &place, 1);
}

gboolean
piena_world_use_at_pixel (PienaWorld *self, const PienaObject *hotspot, PienaPoint point)
{
  PienaCell cell = piena_spot_cell (piena_object_unproject (hotspot, self->scenery, point));
  PienaPlace place;

  /* At the rim of a figure, the cell under the pointer may not be one of its own. */
  if (!piena_object_holds_cell (hotspot, self->scenery, piena_object_get_cells (hotspot, self->scenery), cell)
      || !piena_object_index_find_floor (self->object_index, hotspot, cell, &place))
    return piena_world_use (self, hotspot);
  return use_at (self, hotspot, place);
}

/* The edge that lies in @direction, or the two that meet there. */
static PienaEdges
get_edges_ahead (PienaDirection direction)
{
  return 1 << direction / 2 | 1 << (direction + 7) % PIENA_N_DIRECTIONS / 2;
}

gboolean
piena_world_use_nearby (PienaWorld *self)
{
  PienaCell step = piena_direction_step (self->player.facing);
  PienaCell ahead = { self->player.place.cell.pie + step.pie, self->player.place.cell.na + step.na };
  const PienaObject *door = piena_doors_find (self->doors, self->player.place, ahead);
  gboolean is_walled_off =
      piena_walk_grid_get (self->walk, self->player.place).walls & get_edges_ahead (self->player.facing);
  g_autoptr (GPtrArray) found =
      is_walled_off ? g_ptr_array_new ()
                    : list_at (self, piena_walk_grid_get_place (self->walk, ahead, self->player.level));
  GArray *members = piena_crowd_get_members (self->crowd);

  for (guint i = 0; i < members->len; i++)
    {
      const PienaCrowdMember *member = &g_array_index (members, PienaCrowdMember, i);

      if (member->object && !is_walled_off && piena_cell_equal (member->walker.place.cell, ahead)
          && fabs (member->walker.level - self->player.level) < PIENA_LOWEST_STOREY
          && piena_object_is_interactive (member->object,
                                          piena_map_get_element (self->scenery, member->object->tile)))
        g_ptr_array_add (found, (gpointer) member->object);
    }

  if (door && found->len == 0)
    return piena_world_pass_door (self, door);

  const GPtrArray *choice = found->len > 0 ? found : self->entered;
  return choice->len > 0 && piena_world_use (self, choice->pdata[choice->len - 1]);
}

void
piena_world_steer (PienaWorld *self, int direction)
{
  gboolean sets_out = self->heading < 0;

  self->heading = direction;
  if (direction >= 0)
    drop_goal (self);
  /* A tap between two frames is one step. */
  if (sets_out && !self->player.moving)
    piena_walker_begin_steered_step (&self->player, self->walk, self->heading);
}

static void
end_goal (PienaWorld *self)
{
  const PienaObject *object = self->goal;
  PienaCrowdMember *member = find_member (self, object);

  if (member)
    {
      PienaCell from = self->player.place.cell, to = member->walker.place.cell;

      self->player.facing = piena_step_direction (PIENA_CELL (to.pie - from.pie, to.na - from.na));
      member->walker.facing = (self->player.facing + 4) % PIENA_N_DIRECTIONS;
      piena_walker_follow (&member->walker, NULL);
      member->rest = 3;
    }
  drop_goal (self);
  report (self,
          object && piena_doors_is_locked (self->doors, object) ? PIENA_REPORT_LOCKED : PIENA_REPORT_ARRIVE,
          object);
  if (object && piena_object_get_role (object) == PIENA_ROLE_LEVER)
    piena_doors_pull_lever (self->doors, object);
  if (object)
    open_doors (self, object, PIENA_EVENT_CLICK);
  if (object && piena_object_get_role (object) == PIENA_ROLE_TELEPORT)
    take_teleport (self, object);
}

static gboolean
move_player (PienaWorld *self, double seconds)
{
  double distance = seconds * SPEED;
  gboolean moved = self->player.moving;

  while (self->player.moving || piena_walker_begin_steered_step (&self->player, self->walk, self->heading)
         || piena_walker_begin_planned_step (&self->player, self->walk))
    {
      if (!piena_walker_advance (&self->player, &distance))
        return TRUE;

      const PienaObject *teleport = look_around (self);
      if (teleport && teleport == self->goal)
        drop_goal (self);
      if (teleport)
        take_teleport (self, teleport);
    }
  self->player.walked = 0;
  if (self->has_goal)
    end_goal (self);
  return moved;
}

gboolean
piena_world_advance (PienaWorld *self, double seconds)
{
  const GArray *members = piena_crowd_get_members (self->crowd);
  gboolean moved = piena_crowd_advance (self->crowd, seconds);

  moved |= move_player (self, seconds);
  piena_doors_admit (self->doors, &self->player);
  for (guint i = 0; piena_doors_exist (self->doors) && i < members->len; i++)
    piena_doors_admit (self->doors, &g_array_index (members, PienaCrowdMember, i).walker);
  return piena_doors_advance (self->doors, seconds) || moved;
}
