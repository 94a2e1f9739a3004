#include "play/check/holders.h"

#include <glib/gi18n-lib.h>

static char *
describe (PienaMap *map, PienaHolder holder, const char *path)
{
  g_autofree char *label =
      holder.object ? piena_object_dup_label (holder.object, piena_map_get_element (map, holder.object->tile))
      : holder.element ? piena_element_dup_label (holder.element)
      : holder.palette ? piena_palette_dup_label (holder.palette)
                       : NULL;

  if (!path)
    return g_strdup_printf (_ ("Parent of “%s”"), label);
  if (holder.object)
    return g_strdup_printf (_ ("Property “%s” of “%s”"), path, label);
  if (holder.element)
    return g_strdup_printf (_ ("Property “%s” of the element “%s”"), path, label);
  if (holder.palette)
    return g_strdup_printf (_ ("Property “%s” of the palette “%s”"), path, label);
  if (holder.layer)
    return g_strdup_printf (_ ("Property “%s” of the layer “%s”"), path,
                            piena_layer_get_info (holder.layer)->name);
  return g_strdup_printf (_ ("Property “%s” of the map"), path);
}

PienaProblem *
piena_problems_add_on (GPtrArray *problems, PienaProblemType type, gboolean is_error, PienaHolder holder,
                       char *message)
{
  PienaProblem *problem = piena_problems_add (problems, type, is_error, holder.object, message);

  problem->layer = holder.object  ? holder.object->layer
                   : holder.layer ? piena_layer_get_id (holder.layer)
                                  : 0;
  problem->palette = holder.palette ? piena_palette_get_slot (holder.palette) : 0;
  problem->element = holder.element ? (int) holder.element->id : PIENA_NO_ELEMENT;
  return problem;
}

PienaProblem *
piena_problems_add_at (GPtrArray *problems, PienaProblemType type, gboolean is_error, PienaMap *map,
                       PienaHolder holder, const char *path, char *sentence)
{
  g_autofree char *place = describe (map, holder, path), *taken = sentence;
  /* Translators: a place, such as "Property “opens” of “lever”", and a sentence about it. */
  char *message = g_strdup_printf (C_ ("problem", "%s: %s"), place, taken);
  PienaProblem *problem = piena_problems_add_on (problems, type, is_error, holder, message);

  problem->property = g_strdup (path);
  return problem;
}
