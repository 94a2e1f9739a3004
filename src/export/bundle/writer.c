#include "export/bundle/writer.h"

#define KEY_LENGTH 20 /* hexadecimal digits */

static PienaNumbering *
recall_numbering (PienaBundleWriter *self, const char *name)
{
  return piena_numbering_new (piena_folder_get_note (self->folder, name));
}

static PienaValueTable
table_new (PienaBundleWriter *self, const char *name, const char *unused)
{
  return (PienaValueTable){ name, unused, g_ptr_array_new_with_free_func (g_free),
                            g_hash_table_new (g_str_hash, g_str_equal), recall_numbering (self, name) };
}

static void
table_clear (PienaValueTable *table)
{
  g_hash_table_unref (table->numbers);
  g_ptr_array_unref (table->texts);
  piena_numbering_free (table->numbering);
}

int
piena_value_table_add (PienaValueTable *table, PienaJsonWriter *value)
{
  g_autofree char *text = piena_json_writer_steal_text (value);
  gpointer known;

  piena_json_writer_free (value);
  if (g_hash_table_lookup_extended (table->numbers, text, NULL, &known))
    return GPOINTER_TO_INT (known);

  g_autofree char *key = g_compute_checksum_for_string (G_CHECKSUM_SHA256, text, -1);
  key[KEY_LENGTH] = '\0';

  int number = (int) piena_numbering_get (table->numbering, key);
  g_hash_table_insert (table->numbers, text, GINT_TO_POINTER (number));
  g_ptr_array_set_size (table->texts, MAX ((int) table->texts->len, number + 1));
  table->texts->pdata[number] = g_steal_pointer (&text);
  return number;
}

void
piena_bundle_put_table (PienaBundleWriter *self, const PienaValueTable *table)
{
  piena_json_begin_array (self->json, table->name, PIENA_JSON_LINES);
  for (guint i = 0; i < table->texts->len; i++)
    g_string_append (piena_json_put_raw (self->json, NULL),
                     (const char *) table->texts->pdata[i] ?: table->unused);
  piena_json_end (self->json);
  piena_folder_set_note (self->folder, table->name, piena_numbering_dup_keys (table->numbering));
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
    .standing = g_hash_table_new (NULL, NULL),
    .json = piena_json_writer_new (),
    .script = g_string_new (NULL),
    .atlas = piena_atlas_new (settings->atlas_size, settings->atlas_padding),
    .character_numbers = g_hash_table_new (NULL, NULL),
  };
  self->sprites = recall_numbering (self, "sprites");
  self->tiles = table_new (self, "tiles", "{\"parts\":[]}");
  self->animations = table_new (self, "animations", "[{\"ms\":0}]");
  self->characters = table_new (self, "characters", "{\"directions\":{}}");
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
  g_clear_pointer (&self->rooms, piena_baked_rooms_free);
  g_clear_pointer (&self->blockers, piena_blockers_free);
  g_clear_pointer (&self->chunks, g_hash_table_unref);
  g_hash_table_unref (self->standing);
  piena_numbering_free (self->sprites);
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
piena_bundle_put_box (PienaBundleWriter *self, PienaRect rect)
{
  piena_bundle_put_pixel (self, "pixel", PIENA_POINT (rect.x, rect.y));
  piena_json_put_pair (self->json, "size", rect.width, rect.height);
}

void
piena_bundle_put_place_triple (PienaJsonWriter *json, PienaCell cell, double level)
{
  piena_json_begin_array (json, NULL, PIENA_JSON_INLINE);
  piena_json_put_int (json, NULL, cell.pie);
  piena_json_put_int (json, NULL, cell.na);
  piena_json_put_double (json, NULL, level);
  piena_json_end (json);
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
