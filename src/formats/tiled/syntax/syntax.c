#include "formats/tiled/syntax/syntax.h"

#include <glib/gi18n-lib.h>

#define TEXT(member, value)                                                                                  \
  {                                                                                                          \
    .name = (member), .type = PIENA_NODE_TEXT, .text = (value)                                               \
  }
#define NUMBER(member, value)                                                                                \
  {                                                                                                          \
    .name = (member), .type = PIENA_NODE_NUMBER, .number = (value)                                           \
  }
#define VISIBLE                                                                                              \
  {                                                                                                          \
    .name = "visible", .type = PIENA_NODE_FLAG, .number = 1                                                  \
  }

const PienaNode *
piena_tiled_get_defaults (const char *holder, const PienaNode *record)
{
  static const PienaNode layer[] = { TEXT ("name", ""), NUMBER ("opacity", 1), VISIBLE,
                                     NUMBER ("x", 0),   NUMBER ("y", 0),       { 0 } };
  static const PienaNode object[] = { TEXT ("name", ""),
                                      TEXT ("type", ""),
                                      NUMBER ("width", 0),
                                      NUMBER ("height", 0),
                                      NUMBER ("rotation", 0),
                                      VISIBLE,
                                      { 0 } };
  static const PienaNode property[] = { TEXT ("type", "string"), { 0 } };

  if (g_str_equal (holder, "layers") || g_str_equal (holder, "objectgroup"))
    return layer;
  /* What an instance states, it no longer takes from its template. */
  if (g_str_equal (holder, "objects") && !piena_node_find (record, "template"))
    return object;
  return g_str_equal (holder, "properties") || g_str_equal (holder, "value") ? property : property + 1;
}

gboolean
piena_tiled_is_json (GBytes *bytes)
{
  gsize size, at = 0;
  const guchar *data = g_bytes_get_data (bytes, &size);

  /* The bytes from 0x80 on are those of a byte order mark. */
  while (at < size && (g_ascii_isspace (data[at]) || data[at] >= 0x80))
    at++;
  return at < size && (data[at] == '{' || data[at] == '[');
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
  return piena_tree_finish (tree, error) ? g_steal_pointer (&tree) : NULL;
}
