#include "edit/objects/figure-names.h"

#include "edit/objects/references.h"

#include <glib/gi18n-lib.h>

/* The user's own classes are in the user's words already. */
static const char *
get_stem (const PienaObject *figure)
{
  if (g_strcmp0 (figure->class_name, PIENA_CLASS_SPAWN) == 0)
    return C_ ("name of a new object", "start");
  if (g_strcmp0 (figure->class_name, PIENA_CLASS_TELEPORT) == 0)
    return C_ ("name of a new object", "teleport");
  if (g_strcmp0 (figure->class_name, PIENA_CLASS_NPC) == 0)
    return C_ ("name of a new object", "npc");
  if (figure->class_name)
    return figure->class_name;
  if (figure->figure == PIENA_FIGURE_POINT)
    return C_ ("name of a new object", "point");
  return figure->figure == PIENA_FIGURE_POLYLINE ? C_ ("name of a new object", "route")
                                                 : C_ ("name of a new object", "area");
}

static PienaReferenceAction
take_name (PienaReference *reference, gpointer taken)
{
  if (!reference->map)
    g_hash_table_add (taken, g_strdup (reference->name));
  return PIENA_REFERENCE_KEEP;
}

char *
piena_map_dup_figure_name (PienaMap *map, const PienaObject *figure)
{
  g_autoptr (GHashTable) taken = piena_map_count_names (map);

  piena_map_visit_references (map, PIENA_REFERENCE_NAME, take_name, taken);
  return piena_names_dup_free (taken, get_stem (figure));
}
