#include "play/check/other-maps.h"

#include "base/links.h"

struct _PienaOtherMaps
{
  const PienaCheckReaders *readers;
  GHashTable *maps; /* GFile to Other */
};

typedef struct
{
  PienaObjectIndex *object_index;
  GError *error;
} Other;

static void
free_other (gpointer data)
{
  Other *other = data;

  g_clear_pointer (&other->object_index, piena_object_index_free);
  g_clear_error (&other->error);
  g_free (other);
}

PienaOtherMaps *
piena_other_maps_new (const PienaCheckReaders *readers)
{
  PienaOtherMaps *self = g_new (PienaOtherMaps, 1);

  self->readers = readers;
  self->maps = g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, free_other);
  return self;
}

void
piena_other_maps_free (PienaOtherMaps *self)
{
  g_hash_table_unref (self->maps);
  g_free (self);
}

static Other *
read_other (const PienaCheckReaders *readers, GFile *file)
{
  Other *other = g_new0 (Other, 1);

  if (readers->load_map)
    {
      g_autoptr (PienaMap) map = readers->load_map (file, readers->load_data, &other->error);
      other->object_index = map ? piena_object_index_new (map) : NULL;
    }
  else
    {
      GFileInfo *info = g_file_query_info (file, G_FILE_ATTRIBUTE_STANDARD_TYPE, 0, NULL, &other->error);
      g_clear_object (&info);
    }
  return other;
}

const PienaObjectIndex *
piena_other_maps_get (PienaOtherMaps *self, GFile *file, GError **error)
{
  Other *other = g_hash_table_lookup (self->maps, file);

  if (!other)
    g_hash_table_insert (self->maps, g_object_ref (file), other = read_other (self->readers, file));
  if (other->error)
    g_propagate_error (error, g_error_copy (other->error));
  return other->object_index;
}

GArray *
piena_other_maps_list_arrivals (PienaOtherMaps *self, const PienaObjectIndex *object_index)
{
  GArray *arrivals = g_array_new (FALSE, FALSE, sizeof (PienaPlace));
  GHashTableIter iter;
  gpointer value;

  g_hash_table_iter_init (&iter, self->maps);
  while (self->readers->file && g_hash_table_iter_next (&iter, NULL, &value))
    {
      const Other *other = value;
      const GPtrArray *teleports =
          other->object_index ? piena_object_index_list (other->object_index, PIENA_ROLE_TELEPORT) : NULL;

      for (guint i = 0; teleports && i < teleports->len; i++)
        {
          GFile *target = piena_object_get_target_map (teleports->pdata[i]);
          PienaPlace place;

          if (target && piena_file_is_same (target, self->readers->file)
              && piena_object_index_find_arrival (object_index, teleports->pdata[i], &place))
            g_array_append_val (arrivals, place);
        }
    }
  return arrivals;
}
