#include "formats/tiled/read/layer-reader.h"

#include "formats/native/members.h"
#include "formats/tiled/mapping/coordinates.h"
#include "formats/tiled/mapping/extras.h"
#include "formats/tiled/mapping/metadata.h"
#include "formats/tiled/mapping/properties.h"
#include "formats/tiled/read/cell-reader.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_OFFSET (1 << 28)

static PienaLayer *read_layer (PienaMapReader *reader, PienaNode *node, PienaLayer *group, int depth);

static void
note_helper (PienaHelperIds *ids, const PienaNode *node)
{
  double id = piena_node_get_number (node, "id", 0);

  ids->count++;
  ids->largest = MAX (ids->largest, CLAMP (id, 0, PIENA_MAX_ID));
}

static double
take_offset (PienaTree *tree, PienaNode *node, const char *name, double fallback)
{
  double offset = piena_tree_take_number (tree, node, name, fallback);

  if (fabs (offset) > MAX_OFFSET)
    piena_tree_fail (tree, node, PIENA_FORMAT_ERROR_LIMIT, _ ("“%s” goes past the limit of %d."), name,
                     MAX_OFFSET);
  return offset;
}

static void
read_common (PienaMapReader *reader, PienaNode *node, PienaLayerInfo *info, gboolean is_image)
{
  PienaTree *tree = reader->tree;
  const char *members = piena_metadata_take_text (node, "piena:layer");
  g_autoptr (GError) error = NULL;

  if (members && !piena_native_parse_layer (info, members, &tree->io, &error))
    piena_metadata_warn (tree, node, "piena:layer", error);
  g_free (info->class_name);
  g_free (info->blend);
  info->class_name = piena_tree_dup_text (tree, node, "class");
  info->blend = piena_tree_dup_text (tree, node, "mode");
  if (g_strcmp0 (info->blend, "normal") == 0)
    g_clear_pointer (&info->blend, g_free);
  info->visible = piena_tree_take_flag (tree, node, "visible", TRUE);
  info->locked = piena_tree_take_flag (tree, node, "locked", FALSE);
  info->opacity = fmin (1, fmax (0, piena_tree_take_number (tree, node, "opacity", 1)));
  info->tint = piena_tree_take_colour (tree, node, "tintcolor");
  info->offset = PIENA_POINT (take_offset (tree, node, "offsetx", 0), take_offset (tree, node, "offsety", 0));
  if (info->level != 0 && !is_image)
    info->offset.y = piena_tiled_tidy (info->offset.y + reader->grid->rise * info->level);
}

static void
read_image_layer (PienaMapReader *reader, PienaNode *node, PienaLayerInfo *info)
{
  PienaTree *tree = reader->tree;
  PienaPoint origin = piena_tiled_get_origin (reader->grid);

  if (!piena_node_find (node, "offsetx"))
    info->offset =
        PIENA_POINT (take_offset (tree, node, "x", 0), take_offset (tree, node, "y", info->offset.y));
  if (!info->offset.y)
    info->offset.y = take_offset (tree, node, "offsety", 0);
  info->offset = PIENA_POINT (piena_tiled_tidy (info->offset.x - origin.x),
                              piena_tiled_tidy (info->offset.y - origin.y));

  g_autoptr (PienaImage) image = piena_tiled_read_image (tree, node);
  if (image || !info->image || !info->image->slices.is_sliced)
    PIENA_SWAP (info->image, image);
  if (info->image)
    piena_picture_forget_size (reader->sizes, info->image);
  info->repeat_x = piena_tree_take_flag (tree, node, "repeatx", FALSE);
  info->repeat_y = piena_tree_take_flag (tree, node, "repeaty", FALSE);
}

/* The tile of the one tile object that stands for a scaled picture. NULL if the layer has others, or the
 * object was given what a picture cannot keep. */
static const PienaObjectTile *
find_picture (PienaMapReader *reader, const PienaNode *node)
{
  const PienaNode *object = piena_node_first (piena_node_find (node, "objects"));
  double gid = piena_node_get_number (object, "gid", 0);

  if (gid < 1 || gid > PIENA_GID_MASK || object->next || piena_node_get_number (object, "rotation", 0)
      || piena_node_find (object, "properties") || *piena_node_get_text (object, "name", "")
      || *piena_node_get_text (object, "type", "") || !piena_node_get_number (object, "visible", 1)
      || piena_node_get_number (object, "opacity", 1) != 1)
    return NULL;

  const PienaObjectTile *shown = piena_gid_table_get_object_tile (reader->gids, gid, FALSE);
  return shown && shown->element && shown->element->image && piena_rect_is_empty (shown->element->rect)
             ? shown
             : NULL;
}

static void
read_scaled_picture (PienaMapReader *reader, PienaNode *node, PienaLayerInfo *info)
{
  PienaTree *tree = reader->tree;
  const PienaObjectTile *shown = find_picture (reader, node);
  PienaNode *object = piena_node_first (piena_node_take (node, "objects"));
  PienaPoint stored = { take_offset (tree, object, "x", 0), take_offset (tree, object, "y", 0) };
  PienaPoint corner = piena_grid_project (reader->grid, piena_tiled_read_position (reader->grid, stored), 0);
  PienaPoint size = { take_offset (tree, object, "width", 0), take_offset (tree, object, "height", 0) };

  note_helper (&reader->helper_objects, object);

  /* Tiled saves six digits; the scale that Piena noted counts while it agrees with them. */
  if (size.x > 0 && fabs (size.x / shown->part.x / info->scale.x - 1) > 1e-5)
    info->scale.x = size.x / shown->part.x;
  if (size.y > 0 && fabs (size.y / shown->part.y / info->scale.y - 1) > 1e-5)
    info->scale.y = size.y / shown->part.y;
  info->offset = PIENA_POINT (piena_tiled_tidy (info->offset.x + corner.x),
                              piena_tiled_tidy (info->offset.y + corner.y));
  piena_image_unref (info->image);
  info->image = piena_image_ref (shown->element->image);
}

static void
read_object_layer (PienaMapReader *reader, PienaNode *node, PienaLayer *layer)
{
  PienaTree *tree = reader->tree;
  PienaLayerInfo *info = piena_layer_get_info (layer);
  const char *draw_order = piena_tree_take_text (tree, node, "draworder", "topdown");
  gboolean by_index = g_ascii_strcasecmp (draw_order, "index") == 0;
  PienaObjectGroup group = { .layer = layer,
                             .objects = piena_tree_take_items (tree, node, "objects"),
                             .order = piena_metadata_take_ids (node, "piena:order"),
                             .is_sorted = piena_metadata_take_flag (node, "piena:sorted") && by_index };

  if (!by_index && g_ascii_strcasecmp (draw_order, "topdown") != 0)
    piena_tree_fail (tree, node, PIENA_FORMAT_ERROR_BROKEN, _ ("“draworder” must be “topdown” or “index”."));
  if (info->sort != PIENA_SORT_DEPTH)
    info->sort = by_index && !group.is_sorted ? PIENA_SORT_FILE : PIENA_SORT_PLAIN;
  g_array_append_val (reader->object_groups, group);
}

static gboolean
is_type (const PienaNode *node, const char *type)
{
  return g_ascii_strcasecmp (piena_node_get_text (node, "type", ""), type) == 0;
}

/* Whether the layer of a level still has the name and the settings that Piena gave it. */
static gboolean
is_as_written (PienaMapReader *reader, PienaNode *node, int level)
{
  static const char *const settings[] = { "class", "tintcolor", "mode", "parallaxx", "parallaxy" };
  g_autofree char *name = g_strdup_printf (PIENA_TILED_LEVEL_NAME, level);

  for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
    if (piena_node_find (node, settings[i]))
      return FALSE;
  PIENA_FOR_NODES (property, piena_node_find (node, "properties"))
    if (!g_str_has_prefix (piena_node_get_text (property, "name", ""), "piena:"))
      return FALSE;
  return g_str_equal (piena_node_get_text (node, "name", ""), name)
         && piena_node_get_number (node, "visible", 1) && piena_node_get_number (node, "opacity", 1) == 1
         && !piena_node_get_number (node, "offsetx", 0)
         && fabs (piena_node_get_number (node, "offsety", 0) + level * reader->grid->rise) < 0.1;
}

/* Reads what was put into a group of levels as a layer above it, which looks as it did in there. */
static void
read_above (PienaMapReader *reader, PienaNode *node, PienaLayer *below, int level, int depth)
{
  PienaLayer *layer = read_layer (reader, node, piena_layer_get_parent (below), depth);

  if (!layer)
    return;

  const PienaLayerInfo *group = piena_layer_get_info (below);
  PienaLayerInfo *info = piena_layer_get_info (layer);
  info->visible &= group->visible;
  info->opacity *= group->opacity;
  info->tint = info->tint ?: group->tint;
  info->level += group->level;
  info->offset.x += group->offset.x;
  info->offset.y += group->offset.y;
  if (level == G_MAXINT)
    return;
  info->offset.y = piena_tiled_tidy (info->offset.y + level * reader->grid->rise);
  info->sort = group->sort;
}

/* A group with a layer for each level is one tile layer. A level that was given settings of its own needs a
 * layer of its own. */
static void
read_levels (PienaMapReader *reader, PienaNode *node, PienaLayer *layer, int depth)
{
  PIENA_FOR_NODES (child, piena_tree_take_items (reader->tree, node, "layers"))
    {
      gboolean is_cliffs = piena_metadata_take_flag (child, "piena:cliffs");
      double foot = round (-piena_node_get_number (child, "offsety", 0) / (reader->grid->rise ?: 1));
      int level =
          piena_metadata_take_number (child, "piena:level", -PIENA_MAX_LEVEL, PIENA_MAX_LEVEL,
                                      is_cliffs ? CLAMP (foot, -PIENA_MAX_LEVEL, PIENA_MAX_LEVEL) : G_MAXINT);

      if (level == G_MAXINT || !is_type (child, "tilelayer"))
        read_above (reader, child, layer, G_MAXINT, depth);
      else if (!is_cliffs && !is_as_written (reader, child, level))
        read_above (reader, child, layer, level, depth);
      else
        {
          piena_tiled_plan_cells (reader, child, layer, level);
          note_helper (&reader->helper_layers, child);
        }
    }
}

static PienaLayerType
find_type (PienaMapReader *reader, PienaNode *node)
{
  const char *own = piena_metadata_take_text (node, "piena:type") ?: "";

  piena_node_take (node, "type");
  if (is_type (node, "tilelayer") || (is_type (node, "group") && g_str_equal (own, "tiles")))
    return PIENA_LAYER_TILES;
  if (is_type (node, "objectgroup") && g_str_equal (own, "walk"))
    return PIENA_LAYER_WALK;
  if (is_type (node, "imagelayer")
      || (is_type (node, "objectgroup") && g_str_equal (own, "image") && find_picture (reader, node)))
    return PIENA_LAYER_IMAGE;
  if (is_type (node, "objectgroup"))
    return PIENA_LAYER_OBJECTS;
  if (!is_type (node, "group"))
    piena_tree_fail (reader->tree, node, PIENA_FORMAT_ERROR_BROKEN,
                     _ ("The layer’s type “%.40s” is unknown."), piena_node_get_text (node, "type", ""));
  return PIENA_LAYER_GROUP;
}

static void
read_contents (PienaMapReader *reader, PienaNode *node, PienaLayer *layer, int depth)
{
  PienaLayerInfo *info = piena_layer_get_info (layer);

  switch (piena_layer_get_layer_type (layer))
    {
    case PIENA_LAYER_TILES:
      if (is_type (node, "group"))
        read_levels (reader, node, layer, depth);
      else
        piena_tiled_plan_cells (reader, node, layer, G_MAXINT);
      break;
    case PIENA_LAYER_IMAGE:
      (is_type (node, "imagelayer") ? read_image_layer : read_scaled_picture) (reader, node, info);
      break;
    case PIENA_LAYER_OBJECTS:
      read_object_layer (reader, node, layer);
      break;
    case PIENA_LAYER_WALK:
      piena_metadata_take_rows (reader->tree, node, "piena:rows", piena_layer_get_cells (layer), FALSE);
      if (piena_node_first (piena_node_take (node, "objects")))
        read_object_layer (reader, node,
                           piena_map_add_layer (reader->map, piena_layer_get_parent (layer),
                                                PIENA_LAYER_OBJECTS, info->name));
      break;
    default:
      PIENA_FOR_NODES (child, piena_tree_take_items (reader->tree, node, "layers"))
        read_layer (reader, child, layer, depth + 1);
    }
}

static PienaLayer *
read_layer (PienaMapReader *reader, PienaNode *node, PienaLayer *group, int depth)
{
  static const char *const meaningless[] = { "x", "y", "width", "height", "draworder" };
  PienaTree *tree = reader->tree;

  if (depth > PIENA_MAX_LAYER_DEPTH)
    piena_tree_fail (tree, node, PIENA_FORMAT_ERROR_LIMIT,
                     _ ("Groups are nested deeper than the limit of %d."), PIENA_MAX_LAYER_DEPTH);
  if (++reader->n_layers > PIENA_MAX_LAYERS)
    piena_tree_fail (tree, node, PIENA_FORMAT_ERROR_LIMIT,
                     _ ("The map has more layers than the limit of %d."), PIENA_MAX_LAYERS);
  if (tree->error)
    return NULL;

  g_autoptr (PienaLayer) layer =
      piena_layer_new (find_type (reader, node), piena_tree_take_int (tree, node, "id", 0, PIENA_MAX_ID, 0),
                       piena_tree_take_text (tree, node, "name", ""));
  PienaLayerInfo *info = piena_layer_get_info (layer);

  piena_layer_insert (group, -1, layer);
  read_common (reader, node, info, piena_layer_get_layer_type (layer) == PIENA_LAYER_IMAGE);
  read_contents (reader, node, layer, depth);
  for (guint i = 0; i < G_N_ELEMENTS (meaningless); i++)
    piena_node_take (node, meaningless[i]);
  piena_properties_unref (info->properties);
  info->properties = piena_tiled_read_properties (tree, node);
  piena_tiled_keep_extras (tree, node, &info->extra, FALSE);
  return layer;
}

void
piena_tiled_read_layers (PienaMapReader *reader)
{
  PIENA_FOR_NODES (node, piena_tree_take_items (reader->tree, reader->tree->root, "layers"))
    read_layer (reader, node, piena_map_get_root (reader->map), 1);
}
