#include "formats/loaded-objects.h"

#include <glib/gi18n-lib.h>

#define ID(id) GUINT_TO_POINTER (id)

static void
add_objects (PienaMap *map, const PienaIo *io, GArray *loose)
{
  PienaCounters *counters = piena_map_get_counters (map);
  g_autoptr (GHashTable) renumbered = g_hash_table_new (NULL, NULL); /* a repeated id, to its latest object */
  guint count = 0, example = 0;

  for (guint i = 0; i < loose->len; i++)
    counters->object = MAX (counters->object, g_array_index (loose, PienaLooseObject, i).object->id);
  for (guint i = 0; i < loose->len; i++)
    {
      PienaLooseObject *entry = &g_array_index (loose, PienaLooseObject, i);
      PienaObject *object = entry->object;
      guint id = object->id;

      piena_map_add_object (map, entry->layer, object);

      /* Each side of a merge numbered its new objects alike, and its lines stay together. So a child that is
       * itself repeated, or follows the repeated parent in its layer, belongs to that one. */
      gboolean repeated = id && id != object->id;
      const PienaObject *parent = count ? g_hash_table_lookup (renumbered, ID (object->parent)) : NULL;
      if (parent && (repeated || parent->layer == object->layer))
        object->parent = parent->id;
      if (repeated)
        {
          g_hash_table_insert (renumbered, ID (id), object);
          example = count++ ? example : id;
        }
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
repair_parents (PienaMap *map, const PienaIo *io, GArray *loose)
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
          if (parent && g_hash_table_lookup (walks, ID (parent->id)) != ID (walk))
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
        g_dngettext (GETTEXT_PACKAGE,
                     "%u object (id %u) had a parent that is missing or leads back to it, and now has none.",
                     "%u objects (such as id %u) had a parent that is missing or leads back to them, and "
                     "now have none.",
                     count),
        count, example);
}

void
piena_settle_objects (PienaMap *map, const PienaIo *io, GArray *loose)
{
  add_objects (map, io, loose);
  repair_parents (map, io, loose);
}
