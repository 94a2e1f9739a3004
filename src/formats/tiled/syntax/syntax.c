#include "formats/tiled/syntax/syntax.h"

#include <glib/gi18n-lib.h>

/* clang-format off */
#define TEXT(member, value) { .name = (member), .type = PIENA_NODE_TEXT, .text = (value) }
#define NUMBER(member, value) { .name = (member), .type = PIENA_NODE_NUMBER, .number = (value) }
#define LIST(member) { .name = (member), .type = PIENA_NODE_ARRAY }
#define VISIBLE { .name = "visible", .type = PIENA_NODE_FLAG, .number = 1 }
#define LAYER TEXT ("name", ""), NUMBER ("opacity", 1), VISIBLE, NUMBER ("x", 0), NUMBER ("y", 0)
#define TILESET NUMBER ("columns", 0), NUMBER ("margin", 0), NUMBER ("spacing", 0), NUMBER ("tilecount", 0)
#define DEFAULTS(name, ...) static const PienaNode name[] = { __VA_ARGS__, { 0 } }
/* clang-format on */

DEFAULTS (map, NUMBER ("compressionlevel", -1), LIST ("layers"), LIST ("tilesets"));
DEFAULTS (collection, TILESET);
DEFAULTS (sheet, TILESET, NUMBER ("imagewidth", 0), NUMBER ("imageheight", 0));
DEFAULTS (tile_layer, LAYER);
DEFAULTS (base64_layer, LAYER, TEXT ("compression", ""));
DEFAULTS (image_layer, LAYER, TEXT ("image", ""));
DEFAULTS (object_layer, LAYER, TEXT ("draworder", "topdown"), LIST ("objects"));
DEFAULTS (group_layer, LAYER, LIST ("layers"));
DEFAULTS (object, TEXT ("name", ""), TEXT ("type", ""), NUMBER ("width", 0), NUMBER ("height", 0),
          NUMBER ("rotation", 0), VISIBLE, NUMBER ("x", 0), NUMBER ("y", 0));
DEFAULTS (property, TEXT ("type", "string"));
static const PienaNode no_defaults[] = { { 0 } };

static gboolean
has_text (const PienaNode *record, const char *name, const char *text)
{
  return g_str_equal (piena_node_get_text (record, name, ""), text);
}

const PienaNode *
piena_tiled_get_defaults (const char *holder, const PienaNode *record)
{
  /* What an instance states, it does not take from its template. */
  if (g_str_equal (holder, "objects"))
    return piena_node_find (record, "template") ? no_defaults : object;
  if (g_str_equal (holder, "properties") || g_str_equal (holder, "value"))
    return property;
  if (g_str_equal (holder, "objectgroup"))
    return object_layer;
  if (g_str_equal (holder, "layers"))
    return has_text (record, "type", "objectgroup")  ? object_layer
           : has_text (record, "type", "imagelayer") ? image_layer
           : has_text (record, "type", "group")      ? group_layer
           : has_text (record, "encoding", "base64") ? base64_layer
                                                     : tile_layer;
  if (*holder ? g_str_equal (holder, "tilesets") && !piena_node_find (record, "source")
              : has_text (record, "type", "tileset"))
    return piena_node_find (record, "image") ? sheet : collection;
  return !*holder && has_text (record, "type", "map") ? map : no_defaults;
}

const char *
piena_tiled_get_class_name (const PienaTree *tree)
{
  return has_text (tree->root, "version", "1.9") ? "class" : "type";
}

gboolean
piena_tiled_check_text (PienaTree *tree, const char *text)
{
  if (g_utf8_validate (text, -1, NULL))
    return TRUE;
  piena_tree_fail (tree, NULL, PIENA_FORMAT_ERROR_UNSUPPORTED,
                   _ ("“%.200s” is not valid UTF-8, so the file cannot hold it. If it is the name of a file, "
                      "rename that file."),
                   text);
  return FALSE;
}

/* Tiled 1.9 called the class of an object or a tile "class". As in Tiled, that wins over "type". */
static void
rename_classes (PienaNode *record, gboolean has_type)
{
  static const char *const holders[] = { "layers", "tilesets", "objects", "tiles", NULL };
  const char *class = has_type ? piena_node_get_text (record, "class", NULL) : NULL;

  if (class)
    piena_node_remove (record, *class ? "type" : "class");
  if (class && *class)
    piena_node_find (record, "class")->name = "type";
  PIENA_FOR_NODES (member, record)
    if (member->type < PIENA_NODE_ARRAY || !member->name)
      continue;
    else if (g_str_equal (member->name, "object") || g_str_equal (member->name, "objectgroup"))
      rename_classes (member, g_str_equal (member->name, "object"));
    else if (g_strv_contains (holders, member->name))
      PIENA_FOR_NODES (item, member)
        rename_classes (item, g_strv_contains (holders + 2, member->name));
}

gboolean
piena_tiled_is_json (GBytes *bytes)
{
  gsize size, at = 0;
  const guchar *data = g_bytes_get_data (bytes, &size);

  /* The bytes from 0x80 on are those of a byte order mark. */
  while (at < size && (g_ascii_isspace (data[at]) || data[at] >= 0x80))
    at++;
  /* A comment is no JSON, but only that parser can say what is wrong with it. */
  return at < size && (data[at] == '{' || data[at] == '[' || data[at] == '/');
}

PienaTree *
piena_tiled_parse (GBytes *bytes, const char *type, const PienaIo *io, GError **error)
{
  g_autoptr (PienaTree) tree = piena_tree_new (io);

  if (g_bytes_get_size (bytes) == 0)
    piena_tree_fail (tree, NULL, PIENA_FORMAT_ERROR_BROKEN, _ ("The file is empty."));
  else if (piena_tiled_is_json (bytes))
    piena_tiled_parse_json (tree, bytes);
  else
    piena_tiled_parse_xml (tree, bytes);

  const char *found = piena_node_get_text (tree->root, "type", "");
  if (!g_str_equal (found, type))
    piena_tree_fail (tree, tree->root, PIENA_FORMAT_ERROR_UNSUPPORTED, "%s",
                     g_str_equal (type, "tileset")    ? _ ("This is not a Tiled tileset.")
                     : g_str_equal (type, "template") ? _ ("This is not a Tiled template.")
                     : g_str_equal (found, "tileset")
                         ? _ ("This is a Tiled tileset, not a map. Add it to a map as a palette.")
                         : _ ("This is not a Piena or Tiled map."));
  piena_node_take (tree->root, "type");
  rename_classes (tree->root, FALSE);
  return piena_tree_finish (tree, error) ? g_steal_pointer (&tree) : NULL;
}
