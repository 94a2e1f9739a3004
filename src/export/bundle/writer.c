#include "export/bundle/writer.h"

static PienaValueTable
table_new (void)
{
  return (PienaValueTable){ g_ptr_array_new_with_free_func (g_free),
                            g_hash_table_new (g_str_hash, g_str_equal) };
}

static void
table_clear (PienaValueTable *table)
{
  g_hash_table_unref (table->numbers);
  g_ptr_array_unref (table->texts);
}

int
piena_value_table_add (PienaValueTable *table, PienaJsonWriter *value)
{
  g_autofree char *text = piena_json_writer_steal_text (value);
  gpointer number;

  piena_json_writer_free (value);
  if (g_hash_table_lookup_extended (table->numbers, text, NULL, &number))
    return GPOINTER_TO_INT (number);
  g_hash_table_insert (table->numbers, text, GUINT_TO_POINTER (table->texts->len));
  g_ptr_array_add (table->texts, g_steal_pointer (&text));
  return (int) table->texts->len - 1;
}

void
piena_value_table_put (const PienaValueTable *table, PienaJsonWriter *json, const char *name)
{
  piena_json_begin_array (json, name, PIENA_JSON_LINES);
  for (guint i = 0; i < table->texts->len; i++)
    g_string_append (piena_json_put_raw (json, NULL), table->texts->pdata[i]);
  piena_json_end (json);
}

PienaBundleWriter *
piena_bundle_writer_new (const PienaBakedMap *baked, const PienaExportSettings *settings, PienaFolder *folder,
                         const PienaIo *io)
{
  PienaBundleWriter *self = g_new (PienaBundleWriter, 1);

  *self = (PienaBundleWriter){
    .baked = baked,
    .settings = settings,
    .io = io,
    .folder = folder,
    .json = piena_json_writer_new (),
    .script = g_string_new (NULL),
    .atlas = piena_atlas_new (settings->atlas_size, settings->atlas_padding),
    .tiles = table_new (),
    .animations = table_new (),
    .characters = table_new (),
    .character_numbers = g_hash_table_new (NULL, NULL),
  };
  return self;
}

void
piena_bundle_writer_free (PienaBundleWriter *self)
{
  piena_json_writer_free (self->json);
  g_string_free (self->script, TRUE);
  piena_atlas_free (self->atlas);
  table_clear (&self->tiles);
  table_clear (&self->animations);
  table_clear (&self->characters);
  g_hash_table_unref (self->character_numbers);
  g_free (self);
}

static gboolean
counts_upwards (PienaBundleWriter *self)
{
  return self->settings->vertical == PIENA_VERTICAL_UP;
}

void
piena_bundle_put_pixel (PienaBundleWriter *self, const char *name, PienaPoint point)
{
  double y = point.y - self->baked->picture.y;

  piena_json_put_pair (self->json, name, point.x - self->baked->picture.x,
                       counts_upwards (self) ? self->baked->picture.height - y : y);
}

void
piena_bundle_put_offset (PienaBundleWriter *self, PienaJsonWriter *json, PienaPoint distance)
{
  /* Subtracting from 0 gives no negative zero. */
  piena_json_put_pair (json, "offset", distance.x, counts_upwards (self) ? 0 - distance.y : distance.y);
}

void
piena_bundle_put_element_key (PienaBundleWriter *self, PienaJsonWriter *json, const char *name,
                              PienaTile tile)
{
  PienaPalette *palette = piena_map_get_palette (self->baked->map, tile);
  g_autofree char *key =
      palette ? g_strdup_printf ("%s%u", piena_palette_get_key (palette), piena_tile_id (tile)) : NULL;

  piena_json_put_string (json, name, key);
}
