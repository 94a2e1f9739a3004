#include "play/check/reach.h"

#include <glib/gi18n-lib.h>

/* A one-way link between regions, in a list for each region that it leaves. */
typedef struct
{
  guint to, next; /* `next` counts from 1 */
} Link;

static void
add_links (const PienaObjectIndex *object_index, const PienaRegions *regions, const PienaObject *teleport,
           guint *heads, GArray *links)
{
  PienaPlace arrival;

  if (piena_object_get_target_map (teleport)
      || !piena_object_index_find_arrival (object_index, teleport, &arrival))
    return;

  g_autoptr (GArray) entrances = piena_object_index_list_entrances (object_index, teleport);
  for (guint i = 0; i < entrances->len; i++)
    {
      guint from = piena_regions_get (regions, g_array_index (entrances, PienaPlace, i));
      Link link = { piena_regions_get (regions, arrival), heads[from] };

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
find_reached (const PienaObjectIndex *object_index, const PienaRegions *regions, const GArray *arrivals)
{
  const GPtrArray *spawns = piena_object_index_list (object_index, PIENA_ROLE_SPAWN);
  const GPtrArray *teleports = piena_object_index_list (object_index, PIENA_ROLE_TELEPORT);
  g_autofree guint8 *reached = g_new0 (guint8, piena_regions_count (regions) + 1);
  g_autofree guint *heads = g_new0 (guint, piena_regions_count (regions) + 1);
  g_autoptr (GArray) links = g_array_new (FALSE, FALSE, sizeof (Link));
  g_autoptr (GArray) queue = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < teleports->len; i++)
    add_links (object_index, regions, teleports->pdata[i], heads, links);
  for (guint i = 0; i < spawns->len; i++)
    reach (reached, queue,
           piena_regions_get (regions, piena_object_index_get_place (object_index, spawns->pdata[i])));
  if (queue->len == 0)
    return NULL;
  for (guint i = 0; i < arrivals->len; i++)
    reach (reached, queue, piena_regions_get (regions, g_array_index (arrivals, PienaPlace, i)));
  for (guint i = 0; i < queue->len; i++)
    for (guint at = heads[g_array_index (queue, guint, i)]; at; at = g_array_index (links, Link, at - 1).next)
      reach (reached, queue, g_array_index (links, Link, at - 1).to);
  return g_steal_pointer (&reached);
}

void
piena_check_reach (const PienaObjectIndex *object_index, const PienaRegions *regions, const GArray *arrivals,
                   GPtrArray *problems)
{
  const GPtrArray *things = piena_object_index_list (object_index, PIENA_ROLE_NONE);
  g_autofree guint8 *reached = find_reached (object_index, regions, arrivals);

  if (things->len > 0 && piena_object_index_list (object_index, PIENA_ROLE_SPAWN)->len == 0)
    piena_problems_add (problems, PIENA_PROBLEM_NO_SPAWN, FALSE, NULL,
                        g_strdup (_ ("The map has no spawn, so what can be reached was not checked.")));

  for (guint i = 0; reached && i < things->len; i++)
    {
      g_autoptr (GArray) entrances = piena_object_index_list_entrances (object_index, things->pdata[i]);
      gboolean in_reach = FALSE;

      for (guint j = 0; j < entrances->len && !in_reach; j++)
        in_reach = reached[piena_regions_get (regions, g_array_index (entrances, PienaPlace, j))];
      if (in_reach)
        continue;

      const PienaObject *thing = things->pdata[i];
      g_autofree char *label = piena_object_dup_label (
          thing, piena_map_get_element (piena_object_index_get_map (object_index), thing->tile));
      piena_problems_add (problems, PIENA_PROBLEM_UNREACHABLE, TRUE, thing,
                          g_strdup_printf (_ ("“%s” cannot be reached from a spawn."), label));
    }
}
