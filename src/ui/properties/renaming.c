#include "ui/properties/renaming.h"

#include "edit/objects/references.h"

static void
restore_object (PienaHistory *history, const PienaObject *object)
{
  if (object && piena_map_get_object (piena_history_get_map (history), object->id) != object)
    piena_edit_set_object (history, piena_object_ref ((PienaObject *) object));
}

/* A copy of a map shares its values, so what was not changed is the same pointer. */
static PienaReferenceAction
restore_holder (PienaReference *reference, gpointer history)
{
  const PienaElement *element = reference->holder.object ? NULL : reference->holder.element;
  PienaTile tile =
      element ? piena_tile_make (piena_palette_get_slot (reference->holder.palette), element->id) : 0;
  PienaMap *map = piena_history_get_map (history);

  restore_object (history, reference->holder.object);
  if (element && piena_map_get_element (map, tile) != element)
    piena_edit_set_element (history, piena_map_get_palette (map, tile),
                            g_object_ref ((PienaElement *) element));
  return PIENA_REFERENCE_KEEP;
}

static PienaReferenceAction
note_name (PienaReference *reference, gpointer names)
{
  if (!reference->map)
    g_hash_table_add (names, g_strdup (reference->name));
  return PIENA_REFERENCE_KEEP;
}

/* The objects will share one name, so what names one of them alone takes its id. */
static void
rename_several (PienaHistory *history, const GArray *ids, const char *name)
{
  PienaMap *map = piena_history_get_map (history);
  g_autoptr (GHashTable) counts = piena_map_count_names (map);
  g_autoptr (GHashTable) named = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  piena_map_visit_references (map, PIENA_REFERENCE_NAME, note_name, named);
  for (guint i = 0; i < ids->len; i++)
    {
      guint id = g_array_index (ids, guint, i);
      const PienaObject *old = piena_map_get_object (map, id);

      if (!old)
        continue;
      if (old->name && g_hash_table_contains (named, old->name)
          && GPOINTER_TO_UINT (g_hash_table_lookup (counts, old->name)) == 1)
        piena_edit_rename_object (history, id, NULL);

      PienaObject *object = piena_object_copy (piena_map_get_object (map, id));
      g_free (object->name);
      object->name = *name ? g_strdup (name) : NULL;
      piena_edit_set_object (history, object);
    }
}

void
piena_rename_objects (PienaHistory *history, const GArray *ids, const char *name, PienaMap *before)
{
  if (before)
    {
      piena_map_visit_references (before, PIENA_REFERENCE_NAME, restore_holder, history);
      for (guint i = 0; i < ids->len; i++)
        restore_object (history, piena_map_get_object (before, g_array_index (ids, guint, i)));
    }
  if (ids->len == 1)
    piena_edit_rename_object (history, g_array_index (ids, guint, 0), name);
  else
    rename_several (history, ids, name);
}
