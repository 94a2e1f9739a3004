/* Prints the tree as a TMX or TSX file through libxml2, indented as Tiled indents it. */
#include "formats/json/writer.h"
#include "formats/tiled/syntax/syntax.h"

#include <glib/gi18n-lib.h>
#include <libxml/xmlwriter.h>
#include <string.h>

typedef struct
{
  PienaTree *tree;
  xmlTextWriter *xml;
  GString *value;         /* of the attribute or text that is being written */
  const char *class_name; /* of the attribute that holds an object's or a tile's class */
  int depth;              /* the number of open elements */
  gboolean has_children;  /* the innermost open element */
} Writer;

/* Writes @member of @owner as elements. */
typedef void (*MemberFunc) (Writer *writer, const PienaNode *owner, const PienaNode *member, const char *tag);

static void write_element (Writer *writer, const char *tag, const PienaNode *node);

/* Not even a character reference can name most control characters, U+FFFE or U+FFFF. */
static const char *
skip_forbidden (const char *text)
{
  const guchar *c = (const guchar *) text;

  if (*c < ' ' && *c != '\n' && *c != '\r' && *c != '\t')
    return text + 1;
  return c[0] == 0xef && c[1] == 0xbf && c[2] >= 0xbe ? text + 3 : text;
}

/* Appends to the value as much of @text as XML can hold. A path is of no use unless it is whole. */
static void
append_text (Writer *writer, const char *text, gboolean is_path)
{
  gboolean is_whole = TRUE;

  if (!piena_tiled_check_text (writer->tree, text))
    return;
  for (const char *at = text; *at;)
    if (skip_forbidden (at) == at)
      g_string_append_c (writer->value, *at++);
    else
      {
        at = skip_forbidden (at);
        is_whole = FALSE;
      }
  if (!is_whole && is_path)
    piena_tree_fail (writer->tree, NULL, PIENA_FORMAT_ERROR_UNSUPPORTED,
                     _ ("XML cannot hold the control characters in the path “%.200s”. Rename that file."),
                     writer->value->str);
  else if (!is_whole)
    piena_io_warn (&writer->tree->io, _ ("XML cannot hold control characters; they are left out of “%.80s”."),
                   writer->value->str);
}

static void
warn_of_left_out (Writer *writer, const PienaNode *member)
{
  piena_io_warn (&writer->tree->io, _ ("XML has no place for the JSON member “%.80s”, so it is left out."),
                 member->name);
}

static void
put_attribute (Writer *writer, const char *name)
{
  xmlTextWriterWriteAttribute (writer->xml, BAD_CAST name, BAD_CAST writer->value->str);
  g_string_truncate (writer->value, 0);
}

static void
write_attribute (Writer *writer, const char *name, const PienaNode *value, gboolean is_path)
{
  if (!value || value->type == PIENA_NODE_NULL || value->type == PIENA_NODE_RECORD)
    return;
  if (value->type == PIENA_NODE_TEXT)
    append_text (writer, value->text, is_path);
  else if (value->type == PIENA_NODE_FLAG && g_str_equal (name, "value"))
    g_string_append (writer->value, value->number ? "true" : "false");
  else if (value->type != PIENA_NODE_ARRAY)
    piena_node_print_number (writer->value, value);
  PIENA_FOR_NODES (item, value)
    {
      piena_append_double (writer->value, item->type == PIENA_NODE_NUMBER ? item->number : 0);
      g_string_append (writer->value, item->next ? "," : "");
    }
  put_attribute (writer, name);
}

static void
write_text (Writer *writer, const char *text)
{
  append_text (writer, text, FALSE);
  xmlTextWriterWriteString (writer->xml, BAD_CAST writer->value->str);
  g_string_truncate (writer->value, 0);
}

/* libxml2's own indenting knows nothing of the lines that Tiled puts around cells. */
static void
break_line (Writer *writer, int indent)
{
  char line[PIENA_MAX_NESTING + 8] = "\n";

  indent = MIN (indent, (int) sizeof line - 1);
  memset (line + 1, ' ', indent);
  xmlTextWriterWriteRawLen (writer->xml, BAD_CAST line, 1 + indent);
}

static void
begin_element (Writer *writer, const char *tag)
{
  piena_tree_check_limits (writer->tree, writer->depth);
  if (writer->depth > 0)
    break_line (writer, writer->depth);
  xmlTextWriterStartElement (writer->xml, BAD_CAST tag);
  writer->depth++;
  writer->has_children = FALSE;
}

static void
end_element (Writer *writer)
{
  writer->depth--;
  if (writer->has_children)
    break_line (writer, writer->depth);
  xmlTextWriterEndElement (writer->xml);
  writer->has_children = TRUE;
}

static void
write_record (Writer *writer, const PienaNode *owner, const PienaNode *member, const char *tag)
{
  write_element (writer, tag, member);
}

static void
write_items (Writer *writer, const PienaNode *owner, const PienaNode *member, const char *tag)
{
  PIENA_FOR_NODES (item, member)
    write_element (writer, tag, item);
}

static void
write_wrapped (Writer *writer, const PienaNode *owner, const PienaNode *member, const char *tag)
{
  if (!piena_node_first (member))
    return;
  begin_element (writer, g_str_equal (tag, "property") ? "properties" : member->name);
  write_items (writer, owner, member, tag);
  end_element (writer);
}

static void
write_members (Writer *writer, const PienaNode *owner, const PienaNode *member, const char *tag)
{
  if (g_str_equal (piena_node_get_text (owner, "type", ""), "list"))
    write_items (writer, owner, member, "item");
  else
    write_wrapped (writer, owner, member, "property");
}

static void
write_layers (Writer *writer, const PienaNode *owner, const PienaNode *member, const char *tag)
{
  PIENA_FOR_NODES (layer, member)
    {
      const char *type = piena_node_get_text (layer, "type", "");

      if (g_str_equal (type, "tilelayer") || piena_tiled_is_known_tag (type))
        write_element (writer, g_str_equal (type, "tilelayer") ? "layer" : type, layer);
    }
}

static void
write_shape (Writer *writer, const PienaNode *owner, const PienaNode *member, const char *tag)
{
  if (member->type == PIENA_NODE_FLAG && !member->number)
    return;
  begin_element (writer, tag);
  PIENA_FOR_NODES (point, member)
    {
      piena_append_double (writer->value, piena_node_get_number (point, "x", 0));
      g_string_append_c (writer->value, ',');
      piena_append_double (writer->value, piena_node_get_number (point, "y", 0));
      g_string_append (writer->value, point->next ? " " : "");
    }
  if (member->type >= PIENA_NODE_ARRAY)
    put_attribute (writer, "points");
  end_element (writer);
}

static void
write_image (Writer *writer, const PienaNode *owner, const PienaNode *member, const char *tag)
{
  const char *key = piena_node_get_text (owner, "transparentcolor", NULL);
  const char *data = piena_node_get_text (owner, "imagedata", NULL);

  begin_element (writer, tag);
  write_attribute (writer, "format", piena_node_find (owner, "imageformat"), FALSE);
  write_attribute (writer, "source", piena_node_find (owner, "image"), TRUE);
  if (key)
    write_attribute (writer, "trans", &(PienaNode){ .type = PIENA_NODE_TEXT, .text = key + (*key == '#') },
                     FALSE);
  write_attribute (writer, "width", piena_node_find (owner, "imagewidth"), FALSE);
  write_attribute (writer, "height", piena_node_find (owner, "imageheight"), FALSE);
  if (data)
    {
      begin_element (writer, "data");
      xmlTextWriterWriteAttribute (writer->xml, BAD_CAST "encoding", BAD_CAST "base64");
      write_text (writer, data);
      end_element (writer);
    }
  end_element (writer);
}

/* Cells are digits, commas or base64, and need no escapes. Tiled indents base64 alike at every depth. */
static void
write_cells (Writer *writer, const char *encoding, const char *text)
{
  gboolean is_csv = g_str_equal (encoding, "csv");

  if (!g_str_equal (encoding, "xml"))
    {
      break_line (writer, is_csv ? 0 : 3);
      xmlTextWriterWriteRaw (writer->xml, BAD_CAST text);
      break_line (writer, is_csv ? 0 : 2);
      return;
    }
  for (gsize length; (length = strspn (text, "0123456789")); text += length, text += strspn (text, ",\n"))
    {
      begin_element (writer, "tile");
      if (*text != '0')
        {
          g_string_append_len (writer->value, text, (gssize) length);
          put_attribute (writer, "gid");
        }
      end_element (writer);
    }
}

static void
write_data (Writer *writer, const PienaNode *owner, const PienaNode *member, const char *tag)
{
  const char *encoding = piena_node_get_text (owner, "encoding", "csv");

  /* Anywhere but in a tile layer, these are unknown members that only share the name. */
  if (!g_str_equal (piena_node_get_text (owner, "type", ""), "tilelayer")
      || !piena_node_find (owner, "encoding"))
    {
      warn_of_left_out (writer, member);
      return;
    }
  begin_element (writer, tag);
  if (!g_str_equal (encoding, "xml"))
    write_attribute (writer, "encoding", piena_node_find (owner, "encoding"), FALSE);
  write_attribute (writer, "compression", piena_node_find (owner, "compression"), FALSE);
  if (member->type == PIENA_NODE_TEXT)
    write_cells (writer, encoding, member->text);
  PIENA_FOR_NODES (chunk, member)
    {
      begin_element (writer, "chunk");
      PIENA_FOR_NODES (bound, chunk)
        if (bound->type == PIENA_NODE_NUMBER)
          write_attribute (writer, bound->name, bound, FALSE);
      write_cells (writer, encoding, piena_node_get_text (chunk, "data", ""));
      end_element (writer);
    }
  end_element (writer);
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

static gboolean
is_child (const PienaNode *member)
{
  for (guint i = 0; i < G_N_ELEMENTS (children); i++)
    if (g_str_equal (children[i].member, member->name))
      return TRUE;
  return FALSE;
}

/* A member of JSON may have any name, but an attribute may not. */
static gboolean
can_be_spelled (const char *name)
{
  for (const char *c = name; *c; c++)
    if (!g_ascii_isalpha (*c) && *c != '_' && (c == name || !strchr ("0123456789-.", *c)))
      return xmlValidateNCName (BAD_CAST name, FALSE) == 0;
  return *name != '\0';
}

/* The member "type" is the tag of some elements, the class of others, and has a default in a property. */
static void
write_type (Writer *writer, const char *tag, const PienaNode *node, const PienaNode *type)
{
  if (g_str_equal (tag, "object") || g_str_equal (tag, "tile"))
    write_attribute (writer, piena_node_find (node, "class") ? "type" : writer->class_name, type, FALSE);
  else if (!g_strv_contains (typed_tags, tag)
           && !(g_str_equal (type->text, "string")
                && (g_str_equal (tag, "property") || g_str_equal (tag, "item"))))
    write_attribute (writer, "type", type, FALSE);
}

static gboolean
is_path (const PienaNode *node, const PienaNode *member)
{
  return member->type == PIENA_NODE_TEXT
         && (g_str_equal (member->name, "source") || g_str_equal (member->name, "template")
             || (g_str_equal (member->name, "value")
                 && g_str_equal (piena_node_get_text (node, "type", ""), "file")));
}

static void
write_element (Writer *writer, const char *tag, const PienaNode *node)
{
  const PienaNode *content = find_content (tag, node);
  gboolean may_have_children = FALSE;

  if (node->type != PIENA_NODE_RECORD || writer->tree->error)
    return;
  begin_element (writer, tag);
  PIENA_FOR_NODES (member, node)
    if (member == content)
      continue;
    else if (is_attribute (member) ? !can_be_spelled (member->name)
                                   : member->type >= PIENA_NODE_ARRAY && !is_child (member))
      warn_of_left_out (writer, member);
    else if (!is_attribute (member))
      may_have_children = TRUE;
    else if (member->type == PIENA_NODE_TEXT && g_str_equal (member->name, "type"))
      write_type (writer, tag, node, member);
    else
      write_attribute (writer, member->name, member, is_path (node, member));
  if (content)
    write_text (writer, content->text);
  for (guint i = 0; may_have_children && !content && i < G_N_ELEMENTS (children); i++)
    {
      const PienaNode *member = piena_node_find (node, children[i].member);

      if (member && !is_attribute (member))
        children[i].write (writer, node, member, children[i].tag);
    }
  end_element (writer);
}

static int
append_output (void *text, const char *bytes, int length)
{
  g_string_append_len (text, bytes, length);
  return length;
}

GBytes *
piena_tiled_print_xml (PienaTree *tree)
{
  GString *text = g_string_new (NULL);
  g_autoptr (GString) value = g_string_new (NULL);

  xmlInitParser ();

  Writer writer = { .tree = tree,
                    .xml = xmlNewTextWriter (xmlOutputBufferCreateIO (append_output, NULL, text, NULL)),
                    .value = value,
                    .class_name = piena_tiled_get_class_name (tree) };
  xmlTextWriterStartDocument (writer.xml, "1.0", "UTF-8", NULL);
  write_element (&writer, piena_node_get_text (tree->root, "type", ""), tree->root);
  xmlTextWriterEndDocument (writer.xml);
  xmlFreeTextWriter (writer.xml);
  return g_string_free_to_bytes (text);
}
