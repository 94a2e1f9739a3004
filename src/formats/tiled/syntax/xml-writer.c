/* TMX and TSX, laid out as Tiled lays them out, so that a save changes few lines. */
#include "formats/json/writer.h"
#include "formats/tiled/syntax/syntax.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct
{
  PienaTree *tree;
  GString *out;
  gboolean dropped_characters;
} Writer;

/* Writes @member of @owner as elements at @depth. */
typedef void (*MemberFunc) (Writer *writer, const PienaNode *owner, const PienaNode *member, const char *tag,
                            int depth);

static void write_element (Writer *writer, const char *tag, const PienaNode *node, int depth);

static void
append_text (Writer *writer, const char *text, gboolean in_attribute)
{
  for (const guchar *c = (const guchar *) text; *c; c++)
    if (*c == '&' || *c == '<' || *c == '>' || *c == '"')
      g_string_append (writer->out, *c == '&' ? "&amp;" : *c == '<' ? "&lt;" : *c == '>' ? "&gt;" : "&quot;");
    else if (*c == '\r' || (in_attribute && (*c == '\n' || *c == '\t')))
      g_string_append_printf (writer->out, "&#%d;", *c);
    else if (*c < ' ' && *c != '\n' && *c != '\t')
      writer->dropped_characters = TRUE;
    else if (c[0] == 0xef && c[1] == 0xbf && c[2] >= 0xbe) /* U+FFFE and U+FFFF */
      {
        writer->dropped_characters = TRUE;
        c += 2;
      }
    else
      g_string_append_c (writer->out, *c);
}

static void
write_attribute (Writer *writer, const char *name, const PienaNode *value)
{
  GString *out = writer->out;

  if (!value || value->type == PIENA_NODE_NULL || value->type == PIENA_NODE_RECORD)
    return;
  g_string_append_c (out, ' ');
  g_string_append (out, name);
  g_string_append_c (out, '=');
  g_string_append_c (out, '"');
  if (value->type == PIENA_NODE_TEXT)
    append_text (writer, value->text, TRUE);
  else if (value->type == PIENA_NODE_FLAG && g_str_equal (name, "value"))
    g_string_append (out, value->number ? "true" : "false");
  else if (value->type != PIENA_NODE_ARRAY)
    piena_append_double (out, value->number);
  PIENA_FOR_NODES (item, value)
    {
      piena_append_double (out, item->type == PIENA_NODE_NUMBER ? item->number : 0);
      g_string_append (out, item->next ? "," : "");
    }
  g_string_append_c (out, '"');
}

static void
begin_line (Writer *writer, int depth, const char *start, const char *tag)
{
  for (int i = 0; i < depth; i++)
    g_string_append_c (writer->out, ' ');
  g_string_append (writer->out, start);
  g_string_append (writer->out, tag);
}

static void
write_end (Writer *writer, int depth, const char *tag)
{
  begin_line (writer, depth, "</", tag);
  g_string_append (writer->out, ">\n");
}

static void
write_record (Writer *writer, const PienaNode *owner, const PienaNode *member, const char *tag, int depth)
{
  write_element (writer, tag, member, depth);
}

static void
write_items (Writer *writer, const PienaNode *owner, const PienaNode *member, const char *tag, int depth)
{
  PIENA_FOR_NODES (item, member)
    write_element (writer, tag, item, depth);
}

static void
write_wrapped (Writer *writer, const PienaNode *owner, const PienaNode *member, const char *tag, int depth)
{
  const char *wrapper = g_str_equal (tag, "property") ? "properties" : member->name;

  if (!piena_node_first (member))
    return;
  begin_line (writer, depth, "<", wrapper);
  g_string_append (writer->out, ">\n");
  write_items (writer, owner, member, tag, depth + 1);
  write_end (writer, depth, wrapper);
}

static void
write_members (Writer *writer, const PienaNode *owner, const PienaNode *member, const char *tag, int depth)
{
  if (g_str_equal (piena_node_get_text (owner, "type", ""), "list"))
    write_items (writer, owner, member, "item", depth);
  else
    write_wrapped (writer, owner, member, "property", depth);
}

static void
write_layers (Writer *writer, const PienaNode *owner, const PienaNode *member, const char *tag, int depth)
{
  PIENA_FOR_NODES (layer, member)
    {
      const char *type = piena_node_get_text (layer, "type", "");

      write_element (writer, g_str_equal (type, "tilelayer") ? "layer" : type, layer, depth);
    }
}

static void
write_shape (Writer *writer, const PienaNode *owner, const PienaNode *member, const char *tag, int depth)
{
  if (member->type == PIENA_NODE_FLAG && !member->number)
    return;
  begin_line (writer, depth, "<", tag);
  if (member->type == PIENA_NODE_ARRAY)
    {
      g_string_append (writer->out, " points=\"");
      PIENA_FOR_NODES (point, member)
        {
          piena_append_double (writer->out, piena_node_get_number (point, "x", 0));
          g_string_append_c (writer->out, ',');
          piena_append_double (writer->out, piena_node_get_number (point, "y", 0));
          g_string_append (writer->out, point->next ? " " : "");
        }
      g_string_append_c (writer->out, '"');
    }
  g_string_append (writer->out, "/>\n");
}

static void
write_image (Writer *writer, const PienaNode *owner, const PienaNode *member, const char *tag, int depth)
{
  const char *key = piena_node_get_text (owner, "transparentcolor", NULL);
  const char *data = piena_node_get_text (owner, "imagedata", NULL);

  begin_line (writer, depth, "<", tag);
  write_attribute (writer, "format", piena_node_find (owner, "imageformat"));
  write_attribute (writer, "source", piena_node_find (owner, "image"));
  if (key)
    write_attribute (writer, "trans", &(PienaNode){ .type = PIENA_NODE_TEXT, .text = key + (*key == '#') });
  write_attribute (writer, "width", piena_node_find (owner, "imagewidth"));
  write_attribute (writer, "height", piena_node_find (owner, "imageheight"));
  g_string_append (writer->out, data ? ">\n" : "/>\n");
  if (data)
    {
      begin_line (writer, depth + 1, "<", "data encoding=\"base64\">");
      append_text (writer, data, FALSE);
      write_end (writer, 0, "data");
      write_end (writer, depth, tag);
    }
}

static void
write_cells (Writer *writer, const char *encoding, const char *text, const char *tag, int depth)
{
  g_string_append (writer->out, ">\n");
  if (g_str_equal (encoding, "xml"))
    for (gsize length; (length = strspn (text, "0123456789")); text += length, text += strspn (text, ",\n"))
      {
        begin_line (writer, depth + 1, "<", *text == '0' ? "tile" : "tile gid=\"");
        g_string_append_len (writer->out, text, *text == '0' ? 0 : length);
        g_string_append (writer->out, *text == '0' ? "/>\n" : "\"/>\n");
      }
  else
    {
      begin_line (writer, g_str_equal (encoding, "csv") ? 0 : 3, text, "\n");
      depth = g_str_equal (encoding, "csv") ? 0 : 2;
    }
  write_end (writer, depth, tag);
}

static void
write_data (Writer *writer, const PienaNode *owner, const PienaNode *member, const char *tag, int depth)
{
  const char *encoding = piena_node_get_text (owner, "encoding", "csv");

  begin_line (writer, depth, "<", tag);
  if (!g_str_equal (encoding, "xml"))
    write_attribute (writer, "encoding", &(PienaNode){ .type = PIENA_NODE_TEXT, .text = encoding });
  write_attribute (writer, "compression", piena_node_find (owner, "compression"));
  if (member->type == PIENA_NODE_TEXT)
    {
      write_cells (writer, encoding, member->text, tag, depth);
      return;
    }
  g_string_append (writer->out, ">\n");
  PIENA_FOR_NODES (chunk, member)
    {
      begin_line (writer, depth + 1, "<", "chunk");
      PIENA_FOR_NODES (bound, chunk)
        if (bound->type == PIENA_NODE_NUMBER)
          write_attribute (writer, bound->name, bound);
      write_cells (writer, encoding, piena_node_get_text (chunk, "data", ""), "chunk", depth + 1);
    }
  write_end (writer, depth, tag);
}

/* The members that are elements, in the order that Tiled needs. */
static const struct
{
  const char *member, *tag;
  MemberFunc write;
} children[] = {
  { "editorsettings", "editorsettings", write_record },
  { "chunksize", "chunksize", write_record },
  { "export", "export", write_record },
  { "tileoffset", "tileoffset", write_record },
  { "grid", "grid", write_record },
  { "transformations", "transformations", write_record },
  { "properties", "property", write_wrapped },
  { "value", NULL, write_members },
  { "image", "image", write_image },
  { "imagedata", "image", write_image },
  { "tilesets", "tileset", write_items },
  { "layers", NULL, write_layers },
  { "data", "data", write_data },
  { "chunks", "data", write_data },
  { "objects", "object", write_items },
  { "tiles", "tile", write_items },
  { "objectgroup", "objectgroup", write_record },
  { "animation", "frame", write_wrapped },
  { "wangsets", "wangset", write_wrapped },
  { "colors", "wangcolor", write_items },
  { "wangtiles", "wangtile", write_items },
  { "ellipse", "ellipse", write_shape },
  { "capsule", "capsule", write_shape },
  { "point", "point", write_shape },
  { "polygon", "polygon", write_shape },
  { "polyline", "polyline", write_shape },
  { "text", "text", write_record },
};

/* Members of one value that belong to a child element, or that only JSON has. */
static const char *const not_attributes[] = {
  "image",   "imagedata", "imageformat", "imagewidth", "imageheight", "transparentcolor",
  "data",    "encoding",  "compression", "startx",     "starty",      "ellipse",
  "capsule", "point",     NULL,
};

/* The elements whose "type" is their tag. */
static const char *const typed_tags[] = { "map",        "tileset", "layer", "objectgroup",
                                          "imagelayer", "group",   NULL };

/* The member that is written as the element's text, or NULL. */
static const PienaNode *
find_content (const char *tag, const PienaNode *node)
{
  gboolean is_text = g_str_equal (tag, "text");
  const PienaNode *member = piena_node_find (node, is_text ? "text" : "value");

  return member && member->type == PIENA_NODE_TEXT && (is_text || strchr (member->text, '\n')) ? member
                                                                                               : NULL;
}

static gboolean
is_attribute (const PienaNode *member)
{
  if (member->type >= PIENA_NODE_ARRAY)
    return g_str_equal (member->name, "wangid");
  for (const char *const *name = not_attributes; *name; name++)
    if (**name == *member->name && g_str_equal (*name, member->name))
      return FALSE;
  return TRUE;
}

/* What JSON always states and XML leaves out, and names from JSON that XML cannot spell. */
static gboolean
is_left_out (const char *tag, const PienaNode *member)
{
  for (const char *c = member->name; *c; c++)
    if (!g_ascii_isalpha (*c) && *c != '_' && (c == member->name || !strchr ("0123456789-.", *c)))
      return TRUE;
  if (member->type == PIENA_NODE_TEXT && g_str_equal (member->name, "type"))
    return g_strv_contains (typed_tags, tag)
           || (g_str_equal (member->text, "string")
               && (g_str_equal (tag, "property") || g_str_equal (tag, "item")));
  return !*member->name;
}

static void
write_element (Writer *writer, const char *tag, const PienaNode *node, int depth)
{
  GString *out = writer->out;
  const PienaNode *content = find_content (tag, node);
  gboolean may_have_children = FALSE;

  if (node->type != PIENA_NODE_RECORD)
    return;
  begin_line (writer, depth, "<", tag);
  PIENA_FOR_NODES (member, node)
    if (!is_attribute (member))
      may_have_children = TRUE;
    else if (member != content && !is_left_out (tag, member))
      write_attribute (writer, member->name, member);
  if (content)
    {
      g_string_append_c (out, '>');
      append_text (writer, content->text, FALSE);
      write_end (writer, 0, tag);
      return;
    }

  gsize start = out->len;
  g_string_append (out, ">\n");
  for (guint i = 0; may_have_children && i < G_N_ELEMENTS (children); i++)
    {
      const PienaNode *member = piena_node_find (node, children[i].member);

      if (member && !is_attribute (member))
        children[i].write (writer, node, member, children[i].tag, depth + 1);
    }
  if (out->len == start + 2)
    g_string_insert_c (out, start, '/');
  else
    write_end (writer, depth, tag);
}

GBytes *
piena_tiled_print_xml (PienaTree *tree)
{
  Writer writer = { tree, g_string_new ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"), FALSE };

  write_element (&writer, piena_node_get_text (tree->root, "type", ""), tree->root, 0);
  if (writer.dropped_characters)
    piena_io_warn (&tree->io, _ ("XML cannot hold control characters; they are left out of the text."));
  return g_string_free_to_bytes (writer.out);
}
