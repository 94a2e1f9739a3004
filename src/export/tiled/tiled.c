#include "export/tiled/tiled.h"

#include "export/tiled/collision.h"
#include "export/tiled/entities.h"
#include "export/tiled/picture.h"
#include "formats/tiled/syntax/syntax.h"

#include <glib/gi18n-lib.h>

static gboolean
add_file (PienaPlainMap *map, const char *extension, GBytes *(*print) (PienaTree *tree), PienaFolder *folder,
          GError **error)
{
  g_autofree char *stem = map->io->file ? piena_export_dup_map_name (map->io->file) : g_strdup ("map"),
                  *name = g_strconcat (stem, extension, NULL),
                  *fallback = g_strconcat ("map", extension, NULL);
  g_autoptr (GBytes) bytes = print (map->tree);

  return piena_tree_finish (map->tree, error)
         && piena_folder_add (folder, piena_is_plain_file_name (name) ? name : fallback,
                              g_steal_pointer (&bytes), error);
}

static gboolean
write_maps (const PienaBakedMap *baked, const PienaExportSettings *settings, PienaFolder *folder,
            const PienaIo *io, GError **error)
{
  g_autoptr (PienaPlainMap) map = piena_plain_map_new (baked, settings, io, error);

  piena_progress_set_stage (io->progress, 0, 0.1);

  g_autoptr (PienaPlanes) planes = map ? piena_planes_new (baked, io->progress, error) : NULL;
  piena_progress_set_stage (io->progress, 0.1, 0.6);
  if (!planes || !piena_plain_map_add_picture (map, planes, error))
    return FALSE;
  piena_plain_map_add_entities (map);
  piena_progress_set_stage (io->progress, 0.6, 0.7);
  if (!piena_plain_map_add_collision (map, planes, error))
    return FALSE;
  piena_progress_set_stage (io->progress, 0.7, 1);
  return piena_plain_map_finish (map, folder, error)
         && add_file (map, ".tmx", piena_tiled_print_xml, folder, error)
         && add_file (map, ".tmj", piena_tiled_print_json, folder, error);
}

const PienaExportTarget piena_tiled_target = {
  "tiled",
  write_maps,
  .title = N_ ("Tiled’s loaders (TMX, TMJ)"),
  .summary = N_ ("A plain Tiled map with collision, for the loader that your engine has already."),
  .settings = (const char *const[]){ "atlas_size", "atlas_padding", NULL },
};
