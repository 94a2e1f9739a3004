#include "play/check-private.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const PienaLogic *logic;
  const PienaRegions *regions;
  GPtrArray *problems;
  PienaMapLoader load;
  gpointer load_data;
  GHashTable *others; /* GFile to Other */
} Check;

/* A map that a teleport leads to. */
typedef struct
{
  PienaLogic *logic;
  GError *error;
} Other;

const char *
piena_problem_type_name (PienaProblemType type)
{
  static const char *const names[] = {
    "missing-art", "blocked-spawn", "dangling-teleport", "unreachable",
    "no-spawn",    "missing-route", "collision",
  };

  return names[type];
}

static void
free_problem (gpointer data)
{
  PienaProblem *problem = data;

  g_free (problem->message);
  g_free (problem);
}

PienaProblem *
piena_problems_add (GPtrArray *problems, PienaProblemType type, gboolean is_error, const PienaObject *object,
                    char *message)
{
  PienaProblem *problem = g_new0 (PienaProblem, 1);

  *problem =
      (PienaProblem){ .type = type, .is_error = is_error, .message = message, .has_cell = object != NULL };
  if (object)
    {
      problem->cell = piena_spot_cell (object->at);
      problem->object = object->id;
    }
  g_ptr_array_add (problems, problem);
  return problem;
}

static char *
dup_label (const Check *check, const PienaObject *object)
{
  return piena_object_dup_label (object,
                                 piena_map_get_element (piena_logic_get_map (check->logic), object->tile));
}

static void
check_spawn (Check *check, const PienaObject *spawn)
{
  PienaPlace place = piena_logic_get_place (check->logic, spawn);
  g_autofree char *label = dup_label (check, spawn);

  if (piena_regions_get (check->regions, place))
    return;
  piena_problems_add (
      check->problems, PIENA_PROBLEM_BLOCKED_SPAWN, TRUE, spawn,
      piena_grid_contains (piena_map_get_grid (piena_logic_get_map (check->logic)), place.cell)
          ? g_strdup_printf (_ ("The spawn “%s” is on a blocked cell."), label)
          : g_strdup_printf (_ ("The spawn “%s” is outside the map."), label));
}

static void
free_other (gpointer data)
{
  Other *other = data;

  g_clear_pointer (&other->logic, piena_logic_free);
  g_clear_error (&other->error);
  g_free (other);
}

static const Other *
open_other (Check *check, GFile *file)
{
  Other *other = g_hash_table_lookup (check->others, file);

  if (other)
    return other;
  other = g_new0 (Other, 1);
  g_hash_table_insert (check->others, file, other);
  if (check->load)
    {
      g_autoptr (PienaMap) map = check->load (file, check->load_data, &other->error);
      other->logic = map ? piena_logic_new (map) : NULL;
    }
  else
    {
      GFileInfo *info = g_file_query_info (file, G_FILE_ATTRIBUTE_STANDARD_TYPE, 0, NULL, &other->error);
      g_clear_object (&info);
    }
  return other;
}

static char *
describe_dangling (Check *check, const PienaObject *teleport)
{
  GFile *file = piena_object_get_target_map (teleport);
  const Other *other = file ? open_other (check, file) : NULL;
  const PienaLogic *logic = other ? other->logic : check->logic;
  const char *target = piena_properties_get_string (teleport->properties, PIENA_KEY_TARGET);
  g_autofree char *label = dup_label (check, teleport);
  PienaPlace place;

  if (other && other->error)
    return g_strdup_printf (_ ("The teleport “%s” leads to a map that cannot be read: %s"), label,
                            other->error->message);
  if (!logic)
    return NULL;
  if (piena_logic_find_arrival (logic, teleport, &place))
    return piena_walk_grid_is_passable (piena_logic_get_walk (logic), place.cell)
               ? NULL
               : g_strdup_printf (_ ("The teleport “%s” leads to a blocked cell."), label);
  if (target && *target)
    return g_strdup_printf (_ ("The teleport “%s” leads to “%s”, but no object there has that name."), label,
                            target);
  return g_strdup_printf (_ ("The teleport “%s” has no target."), label);
}

static void
check_teleport (Check *check, const PienaObject *teleport)
{
  char *message = describe_dangling (check, teleport);

  if (message)
    piena_problems_add (check->problems, PIENA_PROBLEM_DANGLING_TELEPORT, TRUE, teleport, message);
}

static void
check_route (Check *check, const PienaObject *npc)
{
  if (piena_object_get_behavior (npc) != PIENA_BEHAVIOR_ROUTE
      || piena_logic_resolve (check->logic, npc, PIENA_KEY_ROUTE))
    return;

  g_autofree char *label = dup_label (check, npc);
  piena_problems_add (check->problems, PIENA_PROBLEM_MISSING_ROUTE, FALSE, npc,
                      g_strdup_printf (_ ("The NPC “%s” should follow a route, but has none."), label));
}

/* A one-way link between regions, in a list for each region that it leaves. */
typedef struct
{
  guint to, next; /* `next` counts from 1 */
} Link;

static void
add_links (const Check *check, const PienaObject *teleport, guint *heads, GArray *links)
{
  PienaPlace arrival;

  if (piena_object_get_target_map (teleport) || !piena_logic_find_arrival (check->logic, teleport, &arrival))
    return;

  g_autoptr (GArray) entrances = piena_logic_list_entrances (check->logic, teleport);
  for (guint i = 0; i < entrances->len; i++)
    {
      guint from = piena_regions_get (check->regions, g_array_index (entrances, PienaPlace, i));
      Link link = { piena_regions_get (check->regions, arrival), heads[from] };

      g_array_append_val (links, link);
      heads[from] = links->len;
    }
}

static void
reach (guint8 *reached, GArray *queue, guint region)
{
  if (!region || reached[region])
    return;
  reached[region] = TRUE;
  g_array_append_val (queue, region);
}

/* For each region, whether one gets there from a spawn, on foot or by teleports. NULL with no usable spawn.
 */
static guint8 *
find_reached (const Check *check)
{
  const GPtrArray *spawns = piena_logic_list (check->logic, PIENA_ROLE_SPAWN);
  const GPtrArray *teleports = piena_logic_list (check->logic, PIENA_ROLE_TELEPORT);
  g_autofree guint8 *reached = g_new0 (guint8, piena_regions_count (check->regions) + 1);
  g_autofree guint *heads = g_new0 (guint, piena_regions_count (check->regions) + 1);
  g_autoptr (GArray) links = g_array_new (FALSE, FALSE, sizeof (Link));
  g_autoptr (GArray) queue = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < teleports->len; i++)
    add_links (check, teleports->pdata[i], heads, links);
  for (guint i = 0; i < spawns->len; i++)
    reach (reached, queue,
           piena_regions_get (check->regions, piena_logic_get_place (check->logic, spawns->pdata[i])));
  for (guint i = 0; i < queue->len; i++)
    for (guint at = heads[g_array_index (queue, guint, i)]; at; at = g_array_index (links, Link, at - 1).next)
      reach (reached, queue, g_array_index (links, Link, at - 1).to);
  return queue->len > 0 ? g_steal_pointer (&reached) : NULL;
}

static void
check_reach (Check *check)
{
  const GPtrArray *things = piena_logic_list (check->logic, PIENA_ROLE_NONE);
  g_autofree guint8 *reached = find_reached (check);

  if (things->len > 0 && piena_logic_list (check->logic, PIENA_ROLE_SPAWN)->len == 0)
    piena_problems_add (check->problems, PIENA_PROBLEM_NO_SPAWN, FALSE, NULL,
                        g_strdup (_ ("The map has no spawn, so what can be reached was not checked.")));

  for (guint i = 0; reached && i < things->len; i++)
    {
      g_autoptr (GArray) entrances = piena_logic_list_entrances (check->logic, things->pdata[i]);
      gboolean in_reach = FALSE;

      for (guint j = 0; j < entrances->len && !in_reach; j++)
        in_reach = reached[piena_regions_get (check->regions, g_array_index (entrances, PienaPlace, j))];
      if (in_reach)
        continue;

      g_autofree char *label = dup_label (check, things->pdata[i]);
      piena_problems_add (check->problems, PIENA_PROBLEM_UNREACHABLE, TRUE, things->pdata[i],
                          g_strdup_printf (_ ("“%s” cannot be reached from a spawn."), label));
    }
}

static void
check_each (Check *check, PienaRole role, void (*func) (Check *check, const PienaObject *object))
{
  const GPtrArray *objects = piena_logic_list (check->logic, role);

  for (guint i = 0; i < objects->len; i++)
    func (check, objects->pdata[i]);
}

static int
compare_errors_first (gconstpointer first, gconstpointer second)
{
  return (*(PienaProblem *const *) second)->is_error - (*(PienaProblem *const *) first)->is_error;
}

GPtrArray *
piena_check_missing_art (PienaMap *map)
{
  GPtrArray *problems = g_ptr_array_new_with_free_func (free_problem);

  piena_check_art (map, problems);
  return problems;
}

GPtrArray *
piena_check_logic (const PienaLogic *logic, const PienaRegions *regions, PienaMapLoader load, gpointer data)
{
  g_autoptr (GHashTable) others =
      g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, NULL, free_other);
  Check check = { logic, regions, piena_check_missing_art (piena_logic_get_map (logic)), load, data, others };

  check_each (&check, PIENA_ROLE_SPAWN, check_spawn);
  check_each (&check, PIENA_ROLE_TELEPORT, check_teleport);
  check_reach (&check);
  check_each (&check, PIENA_ROLE_NPC, check_route);
  piena_check_collisions (piena_logic_get_map (logic), check.problems);
  g_ptr_array_sort (check.problems, compare_errors_first);
  return check.problems;
}

GPtrArray *
piena_check_map (PienaMap *map, PienaMapLoader load, gpointer data, PienaProgress *progress, GError **error)
{
  g_autoptr (PienaLogic) logic = piena_logic_new (map);
  g_autoptr (PienaRegions) regions = piena_regions_new (piena_logic_get_walk (logic), progress, error);

  return regions ? piena_check_logic (logic, regions, load, data) : NULL;
}
