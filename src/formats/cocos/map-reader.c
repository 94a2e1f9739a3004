#include "formats/cocos/map-reader.h"

#include "formats/cocos/lattice.h"
#include "formats/cocos/object-reader.h"
#include "formats/cocos/pictures.h"
#include "formats/grids/number-json.h"
#include "formats/grids/walk-table.h"
#include "render/art/decode.h"
#include "render/art/slice-files.h"

#include <glib/gi18n-lib.h>

static const char *const known_members[] = {
  "name",      "bgName",     "type",          "mapWidth",    "mapHeight", "nodeWidth", "nodeHeight",
  "heroScale", "birthPlace", "transportData", "roadDataArr", "mapItem",   NULL,
};

/* Takes @numbers. */
static gboolean
add_paths (PienaMap *map, const PienaNodeGrid *nodes, PienaNumberGrid *numbers, const PienaIo *io,
           GError **error)
{
  g_autoptr (PienaWalkTable) table = piena_walk_table_new (numbers);

  table->nodes = *nodes;

  g_autoptr (GPtrArray) layers = piena_walk_table_make_layers (table, map, io->progress, error);
  for (guint i = 0; layers && i < layers->len; i++)
    piena_layer_insert (piena_map_get_root (map), -1, layers->pdata[i]);
  return layers != NULL;
}

static void
note_slice_size (GVariant **extra, const PienaImage *image)
{
  int per_line;
  g_autoptr (GArray) files =
      image->slices.is_sliced ? piena_slice_files_list (image->file, &per_line, NULL) : NULL;
  const PienaSliceFile *first = files && files->len > 1 ? &g_array_index (files, PienaSliceFile, 0) : NULL;
  int size = !first ? 0 : first->width < image->width ? first->width : first->height;

  if (size && size != PIENA_COCOS_SLICE_SIZE)
    piena_cocos_note_set (extra, "slice_size", g_variant_new_int64 (size));
}

static void
add_background (PienaMap *map, const char *name, PienaRect picture, const PienaIo *io)
{
  PienaLayerInfo *info =
      piena_layer_get_info (piena_map_add_layer (map, NULL, PIENA_LAYER_IMAGE, _ ("Background")));

  info->image = piena_cocos_find_background (name, picture.width, picture.height, io);
  info->offset = PIENA_POINT (picture.x, picture.y);
  note_slice_size (&piena_map_get_info (map)->extra, info->image);

  /* A single picture may be kept smaller than the map. */
  PienaPoint size = piena_image_measure (info->image);
  if (size.x > 0)
    info->scale = PIENA_POINT (picture.width / size.x, picture.height / size.y);
}

static char *
dup_stem (GFile *file)
{
  g_autofree char *name = file ? g_file_get_basename (file) : g_strdup ("");

  return g_utf8_make_valid (name, strrchr (name, '.') ? strrchr (name, '.') - name : -1);
}

PienaMap *
piena_cocos_read_map (GBytes *bytes, const PienaIo *io, GError **error)
{
  g_autoptr (PienaJson) json = piena_json_parse (bytes, io, error);
  JsonNode *root = json ? piena_json_get_object (json, piena_json_get_root (json), NULL) : NULL;
  PienaNodeGrid nodes;
  PienaGrid grid;
  g_autoptr (PienaNumberGrid) numbers =
      root && piena_cocos_read_lattice (json, root, &nodes, &grid)
          ? piena_number_grid_read_rows (json, piena_json_get (json, root, "roadDataArr"))
          : NULL;

  if (!numbers)
    {
      if (json && piena_json_check (json, error))
        piena_io_fail (io, error, PIENA_FORMAT_ERROR_BROKEN, 0, _ ("This file holds no grid of numbers."));
      return NULL;
    }

  g_autoptr (PienaMap) map = piena_map_new (&grid);
  PienaMapInfo *info = piena_map_get_info (map);
  g_autofree char *stem = dup_stem (io->file);
  const char *name = piena_json_get_string (json, root, "name", stem),
             *background = piena_json_get_string (json, root, "bgName", "");

  info->character_scale = piena_json_get_double (json, root, "heroScale", 1, PIENA_MIN_CHARACTER_SCALE,
                                                 PIENA_MAX_CHARACTER_SCALE);
  info->properties = piena_cocos_read_properties (root, known_members);
  piena_extra_set (&info->export_settings, "target", g_variant_new_string ("cocos"));
  piena_cocos_note_lattice (&info->extra, &nodes);
  if (!g_str_equal (name, stem))
    piena_cocos_note_set (&info->extra, "name", g_variant_new_string (name));
  add_background (map, *background ? background : stem, nodes.picture, io);
  if (!add_paths (map, &nodes, g_steal_pointer (&numbers), io, error))
    return NULL;

  PienaLayer *things = piena_map_add_layer (map, NULL, PIENA_LAYER_OBJECTS, _ ("Things"));
  piena_layer_get_info (things)->sort = PIENA_SORT_DEPTH;
  piena_cocos_read_objects (json, root, &nodes, things, io);
  return piena_json_check (json, error) ? g_steal_pointer (&map) : NULL;
}
