#include "export/bundle/private.h"

#include "base/paths.h"
#include "formats/files.h"
#include "play/check.h"

#include <glib/gi18n-lib.h>

#define VERSION 1

static PienaTable
table_new (void)
{
  return (PienaTable){ g_ptr_array_new_with_free_func (g_free), g_hash_table_new (g_str_hash, g_str_equal) };
}

static void
table_clear (PienaTable *table)
{
  g_hash_table_unref (table->numbers);
  g_ptr_array_unref (table->texts);
}

int
piena_table_add (PienaTable *table, PienaJsonWriter *value)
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

static void
put_table (PienaJsonWriter *json, const char *name, const PienaTable *table)
{
  piena_json_begin_array (json, name, PIENA_JSON_LINES);
  for (guint i = 0; i < table->texts->len; i++)
    g_string_append (piena_json_put_raw (json, NULL), table->texts->pdata[i]);
  piena_json_end (json);
}

static gboolean
counts_upwards (PienaExport *self)
{
  return self->settings->vertical == PIENA_VERTICAL_UP;
}

void
piena_export_put_pixel (PienaExport *self, PienaJsonWriter *json, const char *name, PienaPoint point)
{
  double y = point.y - self->picture.y;

  piena_json_put_pair (json, name, point.x - self->picture.x,
                       counts_upwards (self) ? self->picture.height - y : y);
}

void
piena_export_put_offset (PienaExport *self, PienaJsonWriter *json, PienaPoint distance)
{
  /* Subtracting from 0 gives no negative zero. */
  piena_json_put_pair (json, "offset", distance.x, counts_upwards (self) ? 0 - distance.y : distance.y);
}

static PienaMap *
copy_without_layers (PienaMap *map, GStrv names, const PienaIo *io)
{
  PienaMap *copy = piena_map_copy (map);

  for (char **name = names; *name; name++)
    {
      g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
      gboolean found = FALSE;

      for (guint i = 0; i < layers->len; i++)
        if (g_str_equal (piena_layer_get_info (layers->pdata[i])->name, *name))
          {
            /* It may have gone with its group. */
            PienaLayer *twin = piena_map_get_layer (copy, piena_layer_get_id (layers->pdata[i]));

            found = TRUE;
            if (twin)
              piena_layer_remove (twin);
          }
      if (!found)
        piena_io_warn (io, _ ("There is no layer called “%s” to leave out."), *name);
    }
  return copy;
}

static void
write_header (PienaExport *self)
{
  PienaJsonWriter *json = self->json;
  g_autofree char *name = self->io->file ? piena_export_dup_map_name (self->io->file) : g_strdup ("map");

  piena_json_put_string (json, "format", "piena-bundle");
  piena_json_put_int (json, "version", VERSION);
  piena_json_put_string (json, "name", name);
  piena_json_put_string (json, "form", self->settings->form == PIENA_FORM_BAKED ? "baked" : "tiles");
  piena_export_put_properties (self, json, NULL, piena_map_get_info (self->map)->properties);

  piena_json_begin_object (json, "picture", PIENA_JSON_INLINE);
  piena_json_put_pair (json, "size", self->picture.width, self->picture.height);
  piena_export_put_pixel (self, json, "origin", PIENA_POINT (0, 0));
  piena_json_put_string (json, "vertical", counts_upwards (self) ? "up" : "down");
  piena_json_end (json);
}

static gboolean
add_player (PienaExport *self, GBytes *document, GError **error)
{
  g_autofree char *path = piena_data_path ("player/" PIENA_BUNDLE_PLAYER);
  g_autoptr (GFile) page = g_file_new_for_path (path);
  GString *script = g_string_new ("const MAP = ");

  g_string_append_len (script, g_bytes_get_data (document, NULL), (gssize) g_bytes_get_size (document) - 1);
  g_string_append (script, ";\n");
  g_string_append (script, self->script->str);
  return piena_folder_add (self->folder, "map.js", g_string_free_to_bytes (script), error)
         && piena_folder_add (self->folder, PIENA_BUNDLE_PLAYER, piena_read_file (page, NULL, error), error);
}

static gboolean
write_bundle (PienaExport *self, GError **error)
{
  PienaProgress *progress = self->io->progress;

  piena_json_begin_object (self->json, NULL, PIENA_JSON_LINES);
  write_header (self);
  piena_progress_set_stage (progress, 0.05, 0.1);
  if (!piena_export_write_preview (self, error) || !piena_export_write_grids (self, error))
    return FALSE;
  piena_export_write_objects (self);
  if (!piena_export_write_layers (self, error))
    return FALSE;
  put_table (self->json, "tiles", &self->tiles);
  put_table (self->json, "animations", &self->animations);
  put_table (self->json, "characters", &self->characters);
  piena_progress_set_stage (progress, 0.9, 1);
  if (!piena_atlas_write (self->atlas, self->json, self->folder, progress, error))
    return FALSE;
  piena_json_end (self->json);

  g_autoptr (GBytes) document = piena_json_writer_steal_bytes (self->json);
  return piena_folder_add (self->folder, "map.json", g_bytes_ref (document), error)
         && (!self->settings->player || add_player (self, document, error))
         && piena_progress_step (progress, 1, error) && piena_folder_commit (self->folder, error);
}

gboolean
piena_export_bundle (PienaMap *map, PienaArt *art, const PienaExportSettings *settings, GFile *folder,
                     const PienaIo *io, GError **error)
{
  g_autoptr (PienaMap) copy = copy_without_layers (map, settings->omit_layers, io);

  piena_progress_set_stage (io->progress, 0, 0.05);
  if (!piena_art_preload (art, copy, io->progress, error))
    return FALSE;

  g_autoptr (GPtrArray) missing = piena_check_missing_art (copy);
  for (guint i = 0; i < missing->len; i++)
    piena_io_warn (io, "%s", ((PienaProblem *) missing->pdata[i])->message);

  g_autoptr (PienaScene) scene = piena_scene_new (copy, art);
  PienaExport self = { .map = copy, .art = art, .scene = scene, .settings = settings, .io = io };
  self.picture = piena_scene_get_bounds (scene);
  if (piena_rect_is_empty (self.picture))
    self.picture = piena_grid_area_bounds (piena_map_get_grid (copy), piena_map_get_area (copy));
  if (piena_rect_is_empty (self.picture))
    return piena_io_fail (io, error, PIENA_FORMAT_ERROR_UNSUPPORTED, 0,
                          _ ("The map holds nothing to export."));
  if (!piena_export_measure_grid (&self, error))
    return FALSE;

  g_autofree char *name = io->file ? piena_export_dup_map_name (io->file) : NULL;
  g_autoptr (PienaFolder) files = self.folder = piena_folder_new (folder, name, error);
  if (!files)
    return FALSE;

  self.logic = piena_logic_new (copy);
  self.json = piena_json_writer_new ();
  self.script = g_string_new (NULL);
  self.atlas = piena_atlas_new (settings->atlas_size, settings->atlas_padding);
  self.character_numbers = g_hash_table_new (NULL, NULL);
  self.tiles = table_new ();
  self.animations = table_new ();
  self.characters = table_new ();

  gboolean written = write_bundle (&self, error);
  piena_logic_free (self.logic);
  piena_json_writer_free (self.json);
  g_string_free (self.script, TRUE);
  piena_atlas_free (self.atlas);
  g_hash_table_unref (self.character_numbers);
  table_clear (&self.tiles);
  table_clear (&self.animations);
  table_clear (&self.characters);
  return written;
}
