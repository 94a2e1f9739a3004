#include "export/bundle/bundle.h"

#include "base/paths.h"
#include "export/bundle/buildings.h"
#include "export/bundle/definitions.h"
#include "export/bundle/drawing.h"
#include "export/bundle/grids.h"
#include "export/bundle/objects.h"
#include "export/bundle/properties.h"
#include "export/bundle/regions.h"
#include "export/bundle/sprites.h"
#include "export/bundle/user-data.h"
#include "export/output/slices.h"
#include "formats/files.h"

#include <glib/gi18n-lib.h>

#define VERSION 1

static void
put_header (PienaBundleWriter *self)
{
  PienaJsonWriter *json = self->json;
  const PienaMapInfo *info = piena_map_get_info (self->baked->map);
  g_autofree char *name = self->io->file ? piena_export_dup_map_name (self->io->file) : g_strdup ("map");

  piena_json_put_string (json, "format", "piena-bundle");
  piena_json_put_int (json, "version", VERSION);
  piena_json_put_string (json, "name", name);
  piena_json_put_string (json, "form", self->settings->form == PIENA_FORM_BAKED ? "baked" : "tiles");
  piena_bundle_put_class (self, json, info->class_name);
  piena_bundle_put_properties (self, json, info->class_name, info->properties);

  piena_json_begin_object (json, "picture", PIENA_JSON_INLINE);
  piena_json_put_pair (json, "size", self->baked->picture.width, self->baked->picture.height);
  piena_bundle_put_pixel (self, "origin", PIENA_POINT (0, 0));
  piena_json_put_string (json, "vertical", self->settings->vertical == PIENA_VERTICAL_UP ? "up" : "down");
  piena_json_end (json);
}

static gboolean
put_preview (PienaBundleWriter *self, GError **error)
{
  PienaView view;
  g_autofree char *file = piena_write_preview (self->baked, self->settings, self->folder, &view, error);

  if (!file)
    return FALSE;
  piena_json_begin_object (self->json, "preview", PIENA_JSON_INLINE);
  piena_json_put_string (self->json, "file", file);
  piena_json_put_pair (self->json, "size", view.width, view.height);
  piena_json_end (self->json);
  return TRUE;
}

static gboolean
add_player (PienaBundleWriter *self, GBytes *document, GError **error)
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
write_bundle (const PienaBakedMap *baked, const PienaExportSettings *settings, PienaFolder *folder,
              const PienaIo *io, GError **error)
{
  g_autoptr (PienaBundleWriter) self = piena_bundle_writer_new (baked, settings, folder, io);

  if (!piena_grid_layout_init (&self->layout, baked, settings, io, error))
    return FALSE;
  piena_json_begin_object (self->json, NULL, PIENA_JSON_LINES);
  put_header (self);
  piena_progress_set_stage (io->progress, 0, 0.1);
  if (!put_preview (self, error) || !piena_bundle_put_walk_grids (self, error)
      || !piena_bundle_put_regions (self, error) || !piena_bundle_put_floors (self, error)
      || !piena_bundle_put_rooms (self, error))
    return FALSE;
  piena_bundle_put_definitions (self);
  piena_bundle_put_objects (self);
  piena_bundle_put_layer_data (self);
  piena_bundle_put_palette_data (self);
  if (!piena_bundle_put_drawing (self, error))
    return FALSE;
  piena_value_table_put (&self->tiles, self->json, "tiles");
  piena_value_table_put (&self->animations, self->json, "animations");
  piena_value_table_put (&self->characters, self->json, "characters");
  piena_progress_set_stage (io->progress, 0.9, 1);
  if (!piena_bundle_put_atlas (self, error))
    return FALSE;
  piena_json_end (self->json);

  g_autoptr (GBytes) document = piena_json_writer_steal_bytes (self->json);
  return piena_folder_add (folder, "map.json", g_bytes_ref (document), error)
         && (!settings->player || add_player (self, document, error));
}

const PienaExportTarget piena_bundle_target = {
  "bundle",
  write_bundle,
  .title = N_ ("Any engine (bundle)"),
  .summary =
      N_ ("JSON and atlases for a loader of your own, with a web page on which the map can be walked."),
  .settings = (const char *const[]){ "form", "vertical", "atlas_size", "atlas_padding", "slice_width",
                                     "slice_height", "slice_format", "jpeg_quality", "slice_name",
                                     "first_index", "grid_rows", "grid_format", "walk_open", "walk_blocked",
                                     "walk_see_through", "walk_hidden", "player", NULL },
  .engine = { .page = PIENA_BUNDLE_PLAYER },
};

gboolean
piena_export_bundle (PienaMap *map, PienaArt *art, const PienaExportSettings *settings, GFile *folder,
                     const PienaIo *io, GError **error)
{
  return piena_export_target_run (&piena_bundle_target, map, art, settings, folder, io, error);
}
