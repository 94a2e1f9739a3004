#include "play/check/check.h"

#include "model/prefab.h"
#include "model/rule-layers.h"
#include "play/check/art.h"
#include "play/check/class-values.h"
#include "play/check/collisions.h"
#include "play/check/facings.h"
#include "play/check/merges.h"
#include "play/check/reach.h"
#include "play/check/references.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const PienaObjectIndex *object_index;
  const PienaRegions *regions;
  GPtrArray *problems;
  PienaOtherMaps *others;
  GHashTable *misdirected; /* the ids of objects whose target or route has been reported */
} Check;

static char *
dup_label (const Check *check, const PienaObject *object)
{
  return piena_object_dup_label (
      object, piena_map_get_element (piena_object_index_get_map (check->object_index), object->tile));
}

static void
check_spawn (Check *check, const PienaObject *spawn)
{
  PienaPlace place = piena_object_index_get_place (check->object_index, spawn);
  g_autofree char *label = dup_label (check, spawn);

  if (!piena_object_index_find_floor (check->object_index, spawn, place.cell, &place))
    {
      piena_problems_add (check->problems, PIENA_PROBLEM_BLOCKED_SPAWN, TRUE, spawn,
                          g_strdup_printf (_ ("The spawn “%s” is where its storey has no floor."), label));
      return;
    }
  if (piena_regions_get (check->regions, place))
    return;
  piena_problems_add (
      check->problems, PIENA_PROBLEM_BLOCKED_SPAWN, TRUE, spawn,
      piena_grid_contains (piena_map_get_grid (piena_object_index_get_map (check->object_index)), place.cell)
          ? g_strdup_printf (_ ("The spawn “%s” is on a blocked cell."), label)
          : g_strdup_printf (_ ("The spawn “%s” is outside the map."), label));
}

static char *
describe_dangling (Check *check, const PienaObject *teleport)
{
  GFile *file = piena_object_get_target_map (teleport);
  g_autoptr (GError) error = NULL;
  const PienaObjectIndex *object_index =
      file ? piena_other_maps_get (check->others, file, &error) : check->object_index;
  g_autofree char *label = dup_label (check, teleport);
  PienaPlace place;

  if (error)
    return g_strdup_printf (_ ("The teleport “%s” leads to a map that cannot be read: %s"), label,
                            error->message);
  if (!object_index)
    return NULL;
  if (!piena_object_index_find_arrival (object_index, teleport, &place))
    return g_strdup_printf (_ ("The teleport “%s” has no target."), label);
  if (!piena_grid_contains (piena_map_get_grid (piena_object_index_get_map (object_index)), place.cell))
    return g_strdup_printf (_ ("The teleport “%s” leads to a cell outside the map."), label);
  if (!piena_walk_grid_can_stand (piena_object_index_get_walk (object_index), place))
    return g_strdup_printf (_ ("The teleport “%s” leads to a blocked cell."), label);
  return NULL;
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
      || piena_object_index_resolve (check->object_index, npc, PIENA_KEY_ROUTE))
    return;

  g_autofree char *label = dup_label (check, npc);
  piena_problems_add (check->problems, PIENA_PROBLEM_MISSING_ROUTE, FALSE, npc,
                      g_strdup_printf (_ ("The NPC “%s” should follow a route, but has none."), label));
}

static void
check_instances (PienaMap *map, GPtrArray *problems)
{
  g_autoptr (GPtrArray) instances = piena_map_list_instances (map);

  for (guint i = 0; i < instances->len; i++)
    {
      const PienaObject *object = instances->pdata[i];
      const PienaPrefab *prefab = piena_map_get_prefab (map, object->instance->prefab);

      if (prefab && prefab->fault)
        piena_problems_add (problems, PIENA_PROBLEM_BROKEN_PREFAB, TRUE, object, g_strdup (prefab->fault));
    }
}

static void
check_rules (PienaMap *map, GPtrArray *problems)
{
  g_autoptr (GPtrArray) layers = piena_map_list_rule_layers (map);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < layers->len; i++)
    {
      const GArray *sets = piena_layer_get_rules (layers->pdata[i])->sets;

      for (guint j = 0; j < sets->len; j++)
        {
          const PienaRuleSet *set = &g_array_index (sets, PienaRuleSet, j);

          if (set->is_on && set->palette && !piena_map_find_shared_rule_set (map, set))
            piena_problems_add (problems, PIENA_PROBLEM_MISSING_RULE_SET, TRUE, NULL,
                                g_strdup_printf (_ ("The layer “%s” uses a shared rule set that is missing."),
                                                 piena_layer_get_info (layers->pdata[i])->name));
        }
    }
  piena_map_list_rule_prefabs (map, files);
  for (guint i = 0; i < files->len; i++)
    {
      PienaPrefab *prefab = piena_map_get_prefab (map, files->pdata[i]);

      if (prefab && prefab->fault && g_hash_table_add (seen, prefab))
        piena_problems_add (problems, PIENA_PROBLEM_BROKEN_PREFAB, TRUE, NULL, g_strdup (prefab->fault));
    }
}

static void
check_each (Check *check, PienaRole role, void (*func) (Check *check, const PienaObject *object))
{
  const GPtrArray *objects = piena_object_index_list (check->object_index, role);

  for (guint i = 0; i < objects->len; i++)
    if (!g_hash_table_contains (check->misdirected,
                                GUINT_TO_POINTER (((PienaObject *) objects->pdata[i])->id)))
      func (check, objects->pdata[i]);
}

static int
compare_errors_first (gconstpointer first, gconstpointer second)
{
  return (*(PienaProblem *const *) second)->is_error - (*(PienaProblem *const *) first)->is_error;
}

GPtrArray *
piena_check_all (const PienaObjectIndex *object_index, const PienaRegions *regions,
                 const PienaCheckReaders *readers)
{
  PienaMap *map = piena_object_index_get_map (object_index);
  g_autoptr (PienaOtherMaps) others = piena_other_maps_new (readers);
  g_autoptr (GHashTable) misdirected = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) files =
      g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, NULL);
  Check check = { object_index, regions, piena_problems_new (), others, misdirected };

  piena_check_art (map, readers, check.problems);
  piena_check_merges (map, check.problems);
  piena_check_facings (map, check.problems);
  check_instances (map, check.problems);
  check_rules (map, check.problems);
  piena_check_class_values (object_index, others, files, check.problems);
  piena_check_references (object_index, others, files, misdirected, check.problems);
  check_each (&check, PIENA_ROLE_SPAWN, check_spawn);
  check_each (&check, PIENA_ROLE_TELEPORT, check_teleport);

  g_autoptr (GArray) arrivals = piena_other_maps_list_arrivals (others, object_index);
  /* What a prefab holds is reached in the maps that show it. */
  if (!readers->file || !piena_file_is_prefab (readers->file))
    piena_check_reach (object_index, regions, arrivals, check.problems);
  check_each (&check, PIENA_ROLE_NPC, check_route);
  piena_check_collisions (map, check.problems);
  g_ptr_array_sort (check.problems, compare_errors_first);
  return check.problems;
}

GPtrArray *
piena_check_map (PienaMap *map, PienaMapLoader load, gpointer data, PienaProgress *progress, GError **error)
{
  g_autoptr (PienaObjectIndex) object_index = piena_object_index_new (map);
  g_autoptr (PienaRegions) regions =
      piena_regions_new (piena_object_index_get_walk (object_index), progress, error);

  return regions ? piena_check_all (object_index, regions,
                                    &(PienaCheckReaders){ .load_map = load, .load_data = data })
                 : NULL;
}
