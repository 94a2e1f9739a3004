#include "formats/loaded-objects.h"

#include "model/references.h"

#include <glib/gi18n-lib.h>

#define ID(id) GUINT_TO_POINTER (id)

static PienaReferenceAction
note_id (PienaReference *reference, gpointer ids)
{
  if (!reference->map)
    g_hash_table_add (ids, ID (reference->id));
  return PIENA_REFERENCE_KEEP;
}

/* The ids that the map or the loose objects refer to. Counted ids go on above them, so that a reference whose
 * target is gone finds no new one. */
static GHashTable *
list_named_ids (PienaMap *map, GArray *loose)
{
  GHashTable *ids = g_hash_table_new (NULL, NULL);
  const PienaVisitor visitor = { PIENA_REFERENCE_OBJECT, note_id, ids };
  PienaCounters *counters = piena_map_get_counters (map);
  GHashTableIter iter;
  gpointer id;

  piena_map_visit_references (map, visitor.types, visitor.func, visitor.data);
  for (guint i = 0; i < loose->len; i++)
    {
      const PienaObject *object = g_array_index (loose, PienaLooseObject, i).object;

      counters->object = MAX (counters->object, object->id);
      if (object->parent || object->properties)
        piena_object_rewrite_references (object, map, &visitor);
    }
  g_hash_table_iter_init (&iter, ids);
  while (g_hash_table_iter_next (&iter, &id, NULL))
    counters->object = MAX (counters->object, MIN (GPOINTER_TO_UINT (id), PIENA_MAX_ID));
  return ids;
}

static void
give_up_named_ids (PienaMap *map, GArray *loose)
{
  g_autoptr (GHashTable) named = list_named_ids (map, loose);
  g_autoptr (GHashTable) holders = g_hash_table_new (NULL, NULL); /* a named id, to the first that has it */

  for (guint i = 0; g_hash_table_size (named) > 0 && i < loose->len; i++)
    {
      PienaObject *object = g_array_index (loose, PienaLooseObject, i).object;
      PienaObject *first = g_hash_table_lookup (holders, ID (object->id));

      if (first)
        {
          first->former_id = object->former_id = object->id;
          first->id = object->id = 0;
        }
      else if (g_hash_table_contains (named, ID (object->id)))
        g_hash_table_insert (holders, ID (object->id), object);
    }
}

static void
add_objects (PienaMap *map, const PienaIo *io, GArray *loose)
{
  guint count = 0, example = 0;

  for (guint i = 0; i < loose->len; i++)
    {
      PienaLooseObject *entry = &g_array_index (loose, PienaLooseObject, i);
      guint id = entry->object->id ?: entry->object->former_id;

      piena_map_add_object (map, entry->layer, entry->object);
      if (id && id != entry->object->id)
        example = count++ ? example : id;
    }
  if (count)
    piena_io_warn (
        io,
        g_dngettext (
            GETTEXT_PACKAGE, "%u object repeated the id %u, as happens in a merge, and was given a new one.",
            "%u objects repeated ids such as %u, as happens in a merge, and were given new ones.", count),
        count, example);
}

static void
break_circles (PienaMap *map, const PienaIo *io, GArray *loose)
{
  g_autoptr (GHashTable) walks = g_hash_table_new (NULL, NULL); /* an id, to the walk that first reached it */
  guint count = 0, example = 0;

  for (guint walk = 1; walk <= loose->len; walk++)
    {
      PienaObject *object = g_array_index (loose, PienaLooseObject, walk - 1).object;

      while (object->parent && !g_hash_table_contains (walks, ID (object->id)))
        {
          PienaObject *parent = piena_map_get_object (map, object->parent);

          g_hash_table_insert (walks, ID (object->id), ID (walk));
          if (!parent)
            break;
          if (g_hash_table_lookup (walks, ID (parent->id)) != ID (walk))
            object = parent;
          else
            {
              object->parent = 0;
              example = count++ ? example : object->id;
            }
        }
    }
  if (count)
    piena_io_warn (
        io,
        g_dngettext (
            GETTEXT_PACKAGE, "%u object (id %u) had a parent that leads back to it, and now has none.",
            "%u objects (such as id %u) had a parent that leads back to them, and now have none.", count),
        count, example);
}

void
piena_settle_objects (PienaMap *map, const PienaIo *io, GArray *loose)
{
  give_up_named_ids (map, loose);
  add_objects (map, io, loose);
  break_circles (map, io, loose);
}
