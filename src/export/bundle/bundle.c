#include "export/bundle/bundle.h"

#include "base/paths.h"
#include "export/bundle/buildings.h"
#include "export/bundle/chunks.h"
#include "export/bundle/definitions.h"
#include "export/bundle/drawing.h"
#include "export/bundle/earlier.h"
#include "export/bundle/grids.h"
#include "export/bundle/objects.h"
#include "export/bundle/properties.h"
#include "export/bundle/regions.h"
#include "export/bundle/shapes.h"
#include "export/bundle/spawnable.h"
#include "export/bundle/sprites.h"
#include "export/bundle/user-data.h"
#include "export/output/slices.h"

#include <glib/gi18n-lib.h>

#define VERSION 1

/* @art is the map pixels around all that is drawn. */
static void
put_header (PienaBundleWriter *self, PienaRect art)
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
  if (memcmp (&art, &self->baked->picture, sizeof art) != 0)
    {
      piena_json_begin_object (json, "art", PIENA_JSON_INLINE);
      piena_bundle_put_box (self, art);
      piena_json_end (json);
    }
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

static char *
read_text (const char *name, GError **error)
{
  g_autofree char *path = piena_data_path (name);
  char *text = NULL;

  g_file_get_contents (path, &text, NULL, error);
  return text;
}

/* A page that is opened from disk may not import modules, so they are put into it, as one. */
static GBytes *
make_player_page (GError **error)
{
  static const char *const modules[] = {
    "loaders/web/piena/floors.js",  "loaders/web/piena/character.js", "loaders/web/piena/map.js",
    "loaders/web/piena/picture.js", "loaders/web/piena/picking.js",   "player/player.js",
  };
  g_autoptr (GRegex) imports = g_regex_new ("^import .*\n", G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GString) code = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (modules); i++)
    {
      g_autofree char *text = read_text (modules[i], error);
      g_autofree char *body = text ? g_regex_replace_literal (imports, text, -1, 0, "", 0, error) : NULL;

      if (!body)
        return NULL;
      g_string_append_printf (code, "%s\n", body);
    }

  g_autofree char *frame = read_text ("player/" PIENA_BUNDLE_PLAYER, error);
  if (!frame)
    return NULL;

  GString *page = g_string_new (frame);
  g_string_replace (page, "import \"./player.js\";\n", code->str, 1);
  return g_string_free_to_bytes (page);
}

static gboolean
add_player (PienaBundleWriter *self, GBytes *document, GError **error)
{
  GString *script = g_string_new ("const MAP = ");

  g_string_append_len (script, g_bytes_get_data (document, NULL), (gssize) g_bytes_get_size (document) - 1);
  g_string_append (script, ";\n");
  g_string_append (script, self->script->str);
  return piena_folder_add (self->folder, "map.js", g_string_free_to_bytes (script), error)
         && piena_folder_add (self->folder, PIENA_BUNDLE_PLAYER, make_player_page (error), error);
}

static gboolean
put_members (PienaBundleWriter *self, GError **error)
{
  piena_progress_set_stage (self->io->progress, 0, 0.1);
  self->blockers = piena_blockers_new (self->baked, self->io->progress, error);
  if (!self->blockers || !put_preview (self, error) || !piena_bundle_put_walk_grids (self, error)
      || !piena_bundle_put_regions (self, error) || !piena_bundle_put_floors (self, error)
      || !piena_bundle_put_rooms (self, error) || !piena_bundle_put_shapes (self, error))
    return FALSE;
  piena_bundle_put_definitions (self);
  piena_bundle_put_objects (self);
  piena_bundle_put_layer_data (self);
  piena_bundle_put_palette_data (self);
  if (!piena_bundle_put_drawing (self, error) || !piena_bundle_put_chunks (self, error)
      || !piena_bundle_put_spawnable (self, error))
    return FALSE;
  piena_bundle_put_table (self, &self->tiles);
  piena_bundle_put_table (self, &self->animations);
  piena_bundle_put_table (self, &self->characters);
  piena_progress_set_stage (self->io->progress, 0.9, 1);
  return piena_bundle_put_atlas (self, error);
}

gboolean
piena_bundle_write (const PienaBakedMap *baked, const PienaExportSettings *settings, gboolean chunk_files,
                    PienaFolder *folder, const PienaIo *io, GError **error)
{
  PienaBakedMap framed = *baked;

  piena_bundle_compare_settings (baked, settings, folder);
  framed.picture = piena_bundle_choose_picture (baked, settings, folder);

  g_autoptr (PienaBundleWriter) self = piena_bundle_writer_new (&framed, settings, folder, io);
  if (!piena_grid_layout_init (&self->layout, &framed, settings, io, error))
    return FALSE;
  self->has_chunk_files = chunk_files && piena_bundle_is_large (self);
  piena_json_begin_object (self->json, NULL, PIENA_JSON_LINES);
  put_header (self, baked->picture);
  if (!put_members (self, error))
    return FALSE;
  piena_json_end (self->json);

  g_autoptr (GBytes) document = piena_json_writer_steal_bytes (self->json);
  return piena_folder_add (folder, PIENA_BUNDLE_FILE, g_bytes_ref (document), error)
         && (!settings->player || add_player (self, document, error));
}

static gboolean
write_bundle (const PienaBakedMap *baked, const PienaExportSettings *settings, PienaFolder *folder,
              const PienaIo *io, GError **error)
{
  return piena_bundle_write (baked, settings, FALSE, folder, io, error);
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
