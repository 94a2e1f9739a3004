/* Reach spreads over a graph whose nodes are the regions, found with the locked doors shut, and the places
 * that such doors fill. Teleports link nodes from the start, and a door links those around it once it is
 * unlocked. */
#include "play/check/reach.h"

#include "play/walk/coverage.h"
#include "play/walk/path.h"

#include <glib/gi18n-lib.h>

/* A one-way link between nodes, in a list for each node that it leaves. */
typedef struct
{
  guint to, next; /* `next` counts from 1 */
} Link;

typedef struct
{
  guint first_link; /* from 1 */
  gboolean is_reached;
} Node;

typedef struct
{
  const PienaObjectIndex *object_index;
  PienaObjectIndex *own_index; /* the same, if doors have to be unlocked in its walk grid */
  const PienaRegions *regions;
  GArray *nodes, *links;
  GHashTable *door_nodes; /* by the text of a place */
  GHashTable *unlocked;   /* the ids of doors */
} Reach;

static void
clear_reach (Reach *self)
{
  g_clear_pointer (&self->own_index, piena_object_index_free);
  g_array_unref (self->nodes);
  g_array_unref (self->links);
  g_hash_table_unref (self->door_nodes);
  g_hash_table_unref (self->unlocked);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reach, clear_reach)

/* 0 where one can never stand. */
static guint
get_node (Reach *self, PienaPlace place)
{
  guint node = piena_regions_get (self->regions, place);

  if (node || !piena_walk_grid_get (piena_object_index_get_walk (self->object_index), place).in_door)
    return node;

  char *key = g_strdup_printf ("%d,%d,%d", place.cell.pie, place.cell.na, place.floor);
  node = GPOINTER_TO_UINT (g_hash_table_lookup (self->door_nodes, key)) ?: self->nodes->len;
  g_hash_table_replace (self->door_nodes, key, GUINT_TO_POINTER (node));
  g_array_set_size (self->nodes, MAX (self->nodes->len, node + 1));
  return node;
}

static void
spread_from (Reach *self, guint start)
{
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (guint));

  g_array_append_val (pending, start);
  for (guint i = 0; i < pending->len; i++)
    {
      guint number = g_array_index (pending, guint, i);
      Node *node = &g_array_index (self->nodes, Node, number);

      if (!number || node->is_reached)
        continue;
      node->is_reached = TRUE;
      for (guint at = node->first_link; at; at = g_array_index (self->links, Link, at - 1).next)
        g_array_append_val (pending, g_array_index (self->links, Link, at - 1).to);
    }
}

static void
add_link (Reach *self, PienaPlace from, PienaPlace to)
{
  guint start = get_node (self, from), end = get_node (self, to);
  Node *node = &g_array_index (self->nodes, Node, start);

  g_array_append_vals (self->links, (&(Link){ end, node->first_link }), 1);
  node->first_link = self->links->len;
  if (node->is_reached)
    spread_from (self, end);
}

static void
link_teleport (Reach *self, const PienaObject *teleport)
{
  PienaPlace arrival;

  if (piena_object_get_target_map (teleport)
      || !piena_object_index_find_arrival (self->object_index, teleport, &arrival))
    return;

  g_autoptr (GArray) entrances = piena_object_index_list_entrances (self->object_index, teleport);
  for (guint i = 0; i < entrances->len; i++)
    add_link (self, g_array_index (entrances, PienaPlace, i), arrival);
}

static gboolean
is_reached (Reach *self, const PienaObject *thing)
{
  g_autoptr (GArray) entrances = piena_object_index_list_entrances (self->object_index, thing);

  for (guint i = 0; i < entrances->len; i++)
    {
      guint node = get_node (self, g_array_index (entrances, PienaPlace, i));

      if (g_array_index (self->nodes, Node, node).is_reached)
        return TRUE;
    }
  return FALSE;
}

static void
unlock (Reach *self, const PienaObject *door)
{
  PienaWalkGrid *walk = piena_object_index_get_walk (self->object_index);
  PienaArea area = piena_object_get_cells (door, piena_object_index_get_map (self->object_index));
  PienaPlace place, next;

  if (!door->tile || !g_hash_table_add (self->unlocked, GUINT_TO_POINTER (door->id)))
    return;
  piena_walk_grid_set_locked (walk, door->id, FALSE);
  PIENA_FOR_CELLS (cell, area)
    if (piena_object_index_find_floor (self->object_index, door, cell, &place)
        && piena_walk_grid_can_stand (walk, place))
      for (int direction = PIENA_DIRECTION_NE; direction < PIENA_N_DIRECTIONS; direction += 2)
        if (piena_path_step (walk, place, direction, &next))
          {
            add_link (self, place, next);
            add_link (self, next, place);
          }
}

/* The doors that @thing opens with any of its events. Free the array. */
static GPtrArray *
list_opened (const PienaObjectIndex *object_index, const PienaObject *thing)
{
  GPtrArray *doors = g_ptr_array_new ();

  for (PienaEvent event = 0; event < PIENA_N_EVENTS; event++)
    g_ptr_array_extend_and_steal (doors, piena_object_index_list_opened (object_index, thing, event));
  return doors;
}

static char *
dup_label (const PienaObjectIndex *object_index, const PienaObject *object)
{
  return piena_object_dup_label (
      object, piena_map_get_element (piena_object_index_get_map (object_index), object->tile));
}

/* An event that nothing in the map gives is taken to come from the game, such as the end of a quest. */
static void
unlock_by_outside_events (Reach *self, GPtrArray *problems)
{
  const GPtrArray *things = piena_object_index_list (self->object_index, PIENA_ROLE_NONE);
  const GPtrArray *doors = piena_object_index_list (self->object_index, PIENA_ROLE_DOOR);
  g_autoptr (GHashTable) given = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < things->len; i++)
    for (PienaEvent event = 0; event < PIENA_N_EVENTS; event++)
      if (((PienaObject *) things->pdata[i])->events[event])
        g_hash_table_add (given, ((PienaObject *) things->pdata[i])->events[event]);
  for (guint i = 0; i < doors->len; i++)
    {
      const PienaObject *door = doors->pdata[i];
      const char *event = piena_properties_get_string (door->properties, PIENA_KEY_OPENED_BY);

      if (!event || !*event || g_hash_table_contains (given, event))
        continue;

      g_autofree char *label = dup_label (self->object_index, door);
      piena_problems_add (
          problems, PIENA_PROBLEM_UNKNOWN_EVENT, FALSE, door,
          g_strdup_printf (
              _ ("Nothing in this map gives the event “%s”, so the game has to open the door “%s”."), event,
              label));
      unlock (self, door);
    }
}

/* Each lever or event within reach may bring more of them within reach. */
static void
unlock_by_openers (Reach *self)
{
  const GPtrArray *things = piena_object_index_list (self->object_index, PIENA_ROLE_NONE);
  const GPtrArray *teleports = piena_object_index_list (self->object_index, PIENA_ROLE_TELEPORT);
  g_autoptr (GPtrArray) openers = g_ptr_array_new ();
  guint before;

  for (guint i = 0; i < things->len; i++)
    {
      g_autoptr (GPtrArray) doors = list_opened (self->object_index, things->pdata[i]);

      if (doors->len > 0)
        g_ptr_array_add (openers, things->pdata[i]);
    }
  do
    {
      before = openers->len;
      /* A teleport may stand in a doorway. */
      for (guint i = 0; i < teleports->len; i++)
        link_teleport (self, teleports->pdata[i]);
      for (guint i = 0; i < openers->len;)
        if (is_reached (self, openers->pdata[i]))
          {
            g_autoptr (GPtrArray) doors =
                list_opened (self->object_index, g_ptr_array_remove_index (openers, i));

            for (guint j = 0; j < doors->len; j++)
              unlock (self, doors->pdata[j]);
          }
        else
          i++;
    }
  while (openers->len < before);
}

static gboolean
has_locked_doors (const PienaObjectIndex *object_index)
{
  const GPtrArray *doors = piena_object_index_list (object_index, PIENA_ROLE_DOOR);

  for (guint i = 0; i < doors->len; i++)
    if (piena_object_index_is_locked (object_index, doors->pdata[i]))
      return TRUE;
  return FALSE;
}

/* Returns FALSE if there is no usable spawn. */
static gboolean
start_at_spawns (Reach *self)
{
  const GPtrArray *spawns = piena_object_index_list (self->object_index, PIENA_ROLE_SPAWN);
  gboolean has_any = FALSE;

  for (guint i = 0; i < spawns->len; i++)
    {
      guint region = piena_regions_get (self->regions,
                                        piena_object_index_get_place (self->object_index, spawns->pdata[i]));

      spread_from (self, region);
      has_any |= region != 0;
    }
  return has_any;
}

static void
check_levers (const PienaObjectIndex *object_index, GPtrArray *problems)
{
  const GPtrArray *levers = piena_object_index_list (object_index, PIENA_ROLE_LEVER);

  for (guint i = 0; i < levers->len; i++)
    {
      const PienaObject *target =
          piena_object_index_resolve (object_index, levers->pdata[i], PIENA_KEY_OPENS);

      if (!target || piena_object_get_role (target) == PIENA_ROLE_DOOR)
        continue;

      g_autofree char *label = dup_label (object_index, levers->pdata[i]),
                      *other = dup_label (object_index, target);
      piena_problems_add (
          problems, PIENA_PROBLEM_IDLE_LEVER, FALSE, levers->pdata[i],
          g_strdup_printf (_ ("The lever “%s” should open “%s”, which is not a door."), label, other));
    }
}

void
piena_check_reach (const PienaObjectIndex *object_index, const PienaRegions *regions, const GArray *arrivals,
                   GPtrArray *problems)
{
  const GPtrArray *things = piena_object_index_list (object_index, PIENA_ROLE_NONE);
  PienaObjectIndex *own_index = has_locked_doors (object_index)
                                    ? piena_object_index_new (piena_object_index_get_map (object_index))
                                    : NULL;
  g_auto (Reach) self = {
    own_index ?: object_index,
    own_index,
    regions,
    g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Node)), piena_regions_count (regions) + 1),
    g_array_new (FALSE, FALSE, sizeof (Link)),
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    g_hash_table_new (NULL, NULL),
  };

  if (things->len > 0 && piena_object_index_list (object_index, PIENA_ROLE_SPAWN)->len == 0)
    piena_problems_add (problems, PIENA_PROBLEM_NO_SPAWN, FALSE, NULL,
                        g_strdup (_ ("The map has no spawn, so what can be reached was not checked.")));
  check_levers (object_index, problems);
  unlock_by_outside_events (&self, problems);
  if (!start_at_spawns (&self))
    return;
  for (guint i = 0; i < arrivals->len; i++)
    spread_from (&self, piena_regions_get (regions, g_array_index (arrivals, PienaPlace, i)));
  unlock_by_openers (&self);

  for (guint i = 0; i < things->len; i++)
    {
      const PienaObject *thing = things->pdata[i];

      if (is_reached (&self, thing))
        continue;

      g_autofree char *label = dup_label (object_index, thing);
      piena_problems_add (problems, PIENA_PROBLEM_UNREACHABLE, TRUE, thing,
                          g_strdup_printf (_ ("“%s” cannot be reached from a spawn."), label));
    }
}
