#include "export/bundle/loaders.h"

#include "base/paths.h"
#include "export/bundle/bundle.h"
#include "formats/files.h"
#include "play/world/characters.h"

#include <glib/gi18n-lib.h>

/* The files of one engine, named from its folder in data/loaders. */
typedef struct
{
  const char *folder;
  const char *const *modules, *const *example;
} Loader;

static const Loader phaser = {
  "web",
  (const char *const[]){ "piena/bundle.d.ts", "piena/floors.js", "piena/character.js", "piena/map.js",
                         "piena/picture.js", "piena/picking.js", "piena/phaser.js", NULL },
  (const char *const[]){ "index.html", "game.js", "package.json", NULL },
};

static const Loader love = {
  "love",
  (const char *const[]){ "piena/init.lua", "piena/json.lua", "piena/floors.lua", "piena/character.lua",
                         "piena/map.lua", "piena/picture.lua", "piena/picking.lua", NULL },
  (const char *const[]){ "main.lua", "conf.lua", NULL },
};

/* The example's copy opens @start in place of a lone map's file; @start is NULL for a module. */
static GBytes *
read_source (const Loader *loader, const char *name, const char *start, GError **error)
{
  g_autofree char *relative = g_build_filename ("loaders", loader->folder, name, NULL);
  g_autofree char *path = piena_data_path (relative);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GBytes) bytes = piena_read_file (file, NULL, error);

  if (!bytes || !start)
    return g_steal_pointer (&bytes);

  GString *text = g_string_new_len (g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes));
  g_string_replace (text, PIENA_BUNDLE_FILE, start, 0);
  return g_string_free_to_bytes (text);
}

static gboolean
add_code (const Loader *loader, PienaFolder *folder, const char *start, GError **error)
{
  for (const char *const *name = loader->modules; *name; name++)
    if (!piena_folder_add (folder, *name, read_source (loader, *name, NULL, error), error))
      return FALSE;
  for (const char *const *name = loader->example; *name; name++)
    if (!piena_folder_add_once (folder, *name, read_source (loader, *name, start, error), error))
      return FALSE;
  return TRUE;
}

/* The loaders read one dialect of the bundle, and always have a character to walk. */
static gboolean
write_game (const Loader *loader, const PienaBakedMap *baked, const PienaExportSettings *settings,
            PienaFolder *folder, const PienaIo *io, GError **error)
{
  g_autoptr (PienaExportSettings) plain = piena_export_settings_copy (settings);
  PienaBakedMap with_player = *baked;

  plain->vertical = PIENA_VERTICAL_DOWN;
  plain->grid_format = PIENA_GRIDS_JSON;
  plain->grid_rows = PIENA_ROWS_AS_MAP;
  plain->player = FALSE;
  with_player.player = piena_object_index_choose_player (baked->object_index);
  return piena_bundle_write (&with_player, plain, TRUE, folder, io, error)
         && (settings->project_maps || add_code (loader, folder, PIENA_BUNDLE_FILE, error));
}

static gboolean
write_phaser (const PienaBakedMap *baked, const PienaExportSettings *settings, PienaFolder *folder,
              const PienaIo *io, GError **error)
{
  return write_game (&phaser, baked, settings, folder, io, error);
}

static gboolean
write_love (const PienaBakedMap *baked, const PienaExportSettings *settings, PienaFolder *folder,
            const PienaIo *io, GError **error)
{
  return write_game (&love, baked, settings, folder, io, error);
}

static gboolean
add_phaser_code (PienaFolder *folder, const char *list, GError **error)
{
  return add_code (&phaser, folder, list, error);
}

static gboolean
add_love_code (PienaFolder *folder, const char *list, GError **error)
{
  return add_code (&love, folder, list, error);
}

static const char *const setting_names[] = { "form",         "atlas_size",   "atlas_padding", "slice_width",
                                             "slice_height", "slice_format", "jpeg_quality",  NULL };

const PienaExportTarget piena_phaser_target = {
  "phaser",
  write_phaser,
  .finish_project = add_phaser_code,
  .title = N_ ("Phaser"),
  .summary =
      N_ ("The map, a loader and an example game. Run “npm install” in the folder once, to get Phaser."),
  .settings = setting_names,
  .engine = { .page = "index.html", .package = "phaser" },
};

const PienaExportTarget piena_love_target = {
  "love",
  write_love,
  .finish_project = add_love_code,
  .title = N_ ("LÖVE"),
  .summary = N_ ("The map, a loader and an example game that LÖVE runs as it is."),
  .settings = setting_names,
  .engine = { .programs = (const char *const[]){ "love", NULL },
              .arguments = (const char *const[]){ PIENA_ENGINE_FOLDER, NULL } },
};
