#include "formats/tiled/write/layer-writer.h"

#include "formats/native/members.h"
#include "formats/tiled/mapping/coordinates.h"
#include "formats/tiled/mapping/extras.h"
#include "formats/tiled/mapping/metadata.h"
#include "formats/tiled/mapping/properties.h"
#include "formats/tiled/write/cell-writer.h"
#include "formats/tiled/write/level-layers.h"
#include "formats/tiled/write/object-writer.h"

#include <glib/gi18n-lib.h>

/* Tiled has no picture that is made of several files, so only Piena's own members name it. */
static gboolean
is_sliced (const PienaLayerInfo *info)
{
  return info->image && info->image->slices.is_sliced;
}

static gboolean
is_scaled (const PienaLayerInfo *info)
{
  return info->image && !is_sliced (info) && (info->scale.x != 1 || info->scale.y != 1);
}

gboolean
piena_tiled_is_scaled_picture (const PienaMapWriter *writer, const PienaLayerInfo *info)
{
  return is_scaled (info) && !info->repeat_x && !info->repeat_y
         && piena_picture_get_size (writer->sizes, info->image).x > 0;
}

static PienaNode *
add_layer (PienaMapWriter *writer, PienaNode *parent, const char *type, guint id, const char *name)
{
  PienaTree *tree = writer->tree;
  PienaNode *node = piena_tree_add_item (tree, parent, "layers");

  piena_tree_add_text (tree, node, "type", type);
  piena_tree_add_number (tree, node, "id", id);
  piena_tree_add_text (tree, node, "name", name);
  if (g_str_equal (type, "tilelayer"))
    {
      piena_tree_add_number (tree, node, "width", writer->grid->width);
      piena_tree_add_number (tree, node, "height", writer->grid->height);
    }
  return node;
}

/* For what only the file has. With 0, Tiled chooses one. */
static guint
next_id (guint *last)
{
  return *last < PIENA_MAX_ID ? ++*last : 0;
}

static void
write_offset (PienaTree *tree, PienaNode *node, PienaPoint offset)
{
  if (!offset.x && !offset.y)
    return;
  piena_tree_add_number (tree, node, "offsetx", piena_tiled_tidy (offset.x));
  piena_tree_add_number (tree, node, "offsety", piena_tiled_tidy (offset.y));
}

static void
write_common (PienaTree *tree, PienaNode *node, const PienaLayerInfo *info)
{
  const char *except[] = { "name",
                           "class",
                           is_sliced (info) ? "name" : "image",
                           "offset",
                           "repeat_x",
                           "repeat_y",
                           "visible",
                           "locked",
                           "opacity",
                           "tint",
                           "blend",
                           "properties",
                           "tiled",
                           info->sort == PIENA_SORT_DEPTH ? NULL : "sort",
                           NULL };

  if (info->class_name)
    piena_tree_add_text (tree, node, "class", info->class_name);
  if (!info->visible)
    piena_tree_add_flag (tree, node, "visible", FALSE);
  if (info->locked)
    piena_tree_add_flag (tree, node, "locked", TRUE);
  if (info->opacity != 1)
    piena_tree_add_number (tree, node, "opacity", info->opacity);
  piena_tree_add_colour (tree, node, "tintcolor", info->tint);
  if (info->blend)
    piena_tree_add_text (tree, node, "mode", info->blend);
  piena_tiled_write_properties (tree, node, info->properties);
  piena_metadata_put_json (tree, node, "piena:layer", piena_native_print_layer (info, except, &tree->io));
}

static void
write_level_layers (PienaMapWriter *writer, PienaNode *group, const GArray *level_layers,
                    PienaEncoding encoding)
{
  PienaTree *tree = writer->tree;

  for (guint i = 0; i < level_layers->len; i++)
    {
      const PienaLevelLayer *level_layer = &g_array_index (level_layers, PienaLevelLayer, i);
      g_autofree char *name =
          g_strdup_printf (level_layer->is_cliffs ? "Cliffs %d" : PIENA_TILED_LEVEL_NAME, level_layer->level);
      PienaNode *node = add_layer (writer, group, "tilelayer", next_id (&writer->last_layer_id), name);

      write_offset (tree, node, PIENA_POINT (0, -writer->grid->rise * level_layer->level));
      if (level_layer->is_cliffs)
        {
          piena_tree_add_flag (tree, node, "locked", TRUE);
          piena_metadata_put_number (tree, node, "piena:cliffs", "bool", TRUE);
          piena_metadata_put_ids (tree, node, "piena:elements", level_layer->cliff_ids);
        }
      else
        piena_metadata_put_number (tree, node, "piena:level", "int", level_layer->level);
      piena_tiled_write_cells (writer, node, level_layer->cells, encoding);
    }
}

static void
write_scaled_picture (PienaMapWriter *writer, PienaNode *node, const PienaLayerInfo *info)
{
  PienaTree *tree = writer->tree;
  PienaNode *object = piena_tree_add_item (tree, node, "objects");
  PienaPoint size = piena_picture_get_size (writer->sizes, info->image);
  PienaPoint stored =
      piena_tiled_write_position (writer->grid, piena_grid_unproject (writer->grid, info->offset, 0));

  piena_tree_add_number (tree, object, "id", next_id (&writer->last_object_id));
  piena_tree_add_number (tree, object, "gid", piena_gid_plan_get_picture (writer->gids, info->image));
  piena_tree_add_number (tree, object, "x", piena_tiled_tidy (stored.x));
  piena_tree_add_number (tree, object, "y", piena_tiled_tidy (stored.y));
  piena_tree_add_number (tree, object, "width", piena_tiled_tidy (size.x * info->scale.x));
  piena_tree_add_number (tree, object, "height", piena_tiled_tidy (size.y * info->scale.y));
}

static void
write_image_layer (PienaMapWriter *writer, PienaNode *node, const PienaLayerInfo *info)
{
  PienaTree *tree = writer->tree;
  PienaPoint origin = piena_tiled_get_origin (writer->grid);

  write_offset (tree, node, PIENA_POINT (info->offset.x + origin.x, info->offset.y + origin.y));
  piena_tiled_write_image (tree, node, is_sliced (info) ? NULL : info->image,
                           piena_picture_get_size (writer->sizes, is_sliced (info) ? NULL : info->image));
  if (is_sliced (info))
    piena_io_warn (&tree->io, _ ("Tiled does not show the layer “%s”, whose picture is a folder of slices."),
                   info->name);
  if (info->repeat_x)
    piena_tree_add_flag (tree, node, "repeatx", TRUE);
  if (info->repeat_y)
    piena_tree_add_flag (tree, node, "repeaty", TRUE);
  if (is_scaled (info))
    piena_io_warn (&tree->io, _ ("Tiled shows the picture of the layer “%s” without its scale."), info->name);
}

static void
write_layer (PienaMapWriter *writer, PienaNode *parent, PienaLayer *layer)
{
  static const char *const types[] = { "imagelayer", "tilelayer", "objectgroup", "objectgroup", "group" };
  PienaTree *tree = writer->tree;
  const PienaLayerInfo *info = piena_layer_get_info (layer);
  PienaLayerType type = piena_layer_get_layer_type (layer);
  const GArray *level_layers = g_hash_table_lookup (writer->level_layers, layer);
  gboolean is_picture = type == PIENA_LAYER_IMAGE && piena_tiled_is_scaled_picture (writer, info);
  PienaNode *node = add_layer (writer, parent,
                               level_layers ? "group"
                               : is_picture ? "objectgroup"
                                            : types[type],
                               piena_layer_get_id (layer), info->name);
  PienaNode *extras = piena_tiled_get_extras (tree, info->extra);
  PienaEncoding encoding = writer->encoding;

  piena_encoding_parse (piena_node_get_text (extras, "encoding", ""), &encoding);
  piena_node_take (extras, "encoding");
  write_common (tree, node, info);
  /* Tiled shows a storey at its height by an offset. */
  if (type != PIENA_LAYER_IMAGE)
    write_offset (tree, node,
                  PIENA_POINT (info->offset.x, info->offset.y - writer->grid->rise * info->level));
  piena_metadata_put_text (tree, node, "piena:type", "string",
                           level_layers               ? "tiles"
                           : is_picture               ? "image"
                           : type == PIENA_LAYER_WALK ? "walk"
                                                      : NULL);

  if (level_layers)
    write_level_layers (writer, node, level_layers, encoding);
  else if (type == PIENA_LAYER_TILES)
    piena_tiled_write_cells (writer, node, piena_layer_get_cells (layer), encoding);
  else if (type == PIENA_LAYER_IMAGE)
    (is_picture ? write_scaled_picture : write_image_layer) (writer, node, info);
  else if (type == PIENA_LAYER_GROUP)
    piena_tiled_write_layers (writer, node, layer);
  else if (type == PIENA_LAYER_OBJECTS)
    piena_tiled_write_objects (writer, node, layer);
  else
    {
      piena_metadata_put_json (tree, node, "piena:rows",
                               piena_native_print_rows (piena_layer_get_cells (layer), FALSE));
      piena_tree_add (tree, node, "objects", PIENA_NODE_ARRAY);
    }
  piena_tiled_restore_extras (node, extras);
}

void
piena_tiled_write_layers (PienaMapWriter *writer, PienaNode *parent, PienaLayer *group)
{
  const GPtrArray *children = piena_layer_get_children (group);

  piena_tree_add (writer->tree, parent, "layers", PIENA_NODE_ARRAY);
  for (guint i = 0; i < children->len && !writer->tree->error; i++)
    write_layer (writer, parent, children->pdata[i]);
}
