/* Parses TMX, TSX and TX files into the tree, through libxml2's streaming parser. Elements that Tiled does
 * not know are skipped. */
#include "formats/tiled/syntax/syntax.h"

#include <glib/gi18n-lib.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <math.h>
#include <string.h>

#define STEP ((gsize) 1 << 18) /* bytes between two looks at the progress */

typedef struct
{
  const char *tag;
  PienaNode *node;         /* NULL within an element that is skipped */
  const char *text_member; /* what its text becomes, or NULL */
} Level;

/* An attribute's name in the tree, and its type where it is no text. */
typedef struct
{
  const char *name;
  PienaNodeType type;
} Attribute;

typedef struct
{
  PienaTree *tree;
  xmlParserCtxt *context;
  Level levels[PIENA_MAX_NESTING + 1];
  guint depth;
  GHashTable *attributes; /* by libxml2's pointer to the name, of which it has one a name */
  GString *text, *value;
  gboolean has_gids; /* `text` was gathered from one element a cell */
} Reader;

static const char *const numbers[] = {
  "columns",
  "compressionlevel",
  "duration",
  "firstgid",
  "gid",
  "height",
  "hexsidelength",
  "id",
  "margin",
  "nextlayerid",
  "nextobjectid",
  "offsetx",
  "offsety",
  "opacity",
  "parallaxoriginx",
  "parallaxoriginy",
  "parallaxx",
  "parallaxy",
  "pixelsize",
  "probability",
  "rotation",
  "skewx",
  "skewy",
  "spacing",
  "tile",
  "tilecount",
  "tileheight",
  "tileid",
  "tilewidth",
  "width",
  "x",
  "y",
  NULL,
};
static const char *const flags[] = {
  "bold",    "dflip",   "hflip",  "infinite",  "italic",    "kerning", "locked",  "preferuntransformed",
  "repeatx", "repeaty", "rotate", "strikeout", "underline", "vflip",   "visible", "wrap",
  NULL,
};

/* Elements that only hold others. */
static const char *const wrappers[] = { "properties", "animation", "wangsets", "terraintypes", NULL };
static const char *const shapes[] = { "ellipse", "point", "capsule", NULL };
static const char *const records[] = { "tileoffset",     "grid",      "transformations",
                                       "editorsettings", "chunksize", "export",
                                       "text",           NULL };

/* Elements that become items of an array. */
static const struct
{
  const char *tag, *array, *type;
} items[] = {
  { "object", "objects", NULL },
  { "property", "properties", NULL },
  { "item", "value", NULL },
  { "chunk", "chunks", NULL },
  { "tile", "tiles", NULL },
  { "frame", "animation", NULL },
  { "tileset", "tilesets", NULL },
  { "layer", "layers", "tilelayer" },
  { "objectgroup", "layers", "objectgroup" },
  { "imagelayer", "layers", "imagelayer" },
  { "group", "layers", "group" },
  { "wangset", "wangsets", NULL },
  { "wangcolor", "colors", NULL },
  { "wangcornercolor", "cornercolors", NULL },
  { "wangedgecolor", "edgecolors", NULL },
  { "wangtile", "wangtiles", NULL },
  { "terrain", "terrains", NULL },
};

/* An image's attributes are members of what holds it. */
static const char *const image_members[][2] = {
  { "source", "image" },           { "width", "imagewidth" },   { "height", "imageheight" },
  { "trans", "transparentcolor" }, { "format", "imageformat" },
};

gboolean
piena_tiled_is_known_tag (const char *tag)
{
  static const char *const others[] = { "data", "image", "polygon", "polyline", NULL };

  for (guint i = 0; i < G_N_ELEMENTS (items); i++)
    if (g_str_equal (tag, items[i].tag))
      return TRUE;
  return g_strv_contains (wrappers, tag) || g_strv_contains (shapes, tag) || g_strv_contains (records, tag)
         || g_strv_contains (others, tag);
}

static const Attribute *
get_attribute (Reader *reader, const char *name)
{
  Attribute *attribute = g_hash_table_lookup (reader->attributes, name);

  if (!attribute)
    {
      attribute = g_new (Attribute, 1);
      attribute->name = piena_tree_copy_text (reader->tree, name, strlen (name));
      attribute->type = g_strv_contains (numbers, name) ? PIENA_NODE_NUMBER
                        : g_strv_contains (flags, name) ? PIENA_NODE_FLAG
                                                        : PIENA_NODE_TEXT;
      g_hash_table_insert (reader->attributes, (gpointer) name, attribute);
    }
  return attribute;
}

/* What does not parse stays text, for whoever needs it to complain of. */
static void
set_value (PienaTree *tree, PienaNode *node, PienaNodeType type, const char *text)
{
  gboolean flag;
  gint64 integer;

  node->type = type;
  if (type == PIENA_NODE_FLAG && piena_tiled_parse_flag (text, &flag))
    node->number = flag;
  else if (type != PIENA_NODE_NUMBER || !piena_tiled_parse_number (text, &node->number))
    {
      node->type = PIENA_NODE_TEXT;
      node->text = piena_tree_copy_text (tree, text, strlen (text));
    }
  else if (fabs (node->number) > G_MAXUINT32
           && g_ascii_string_to_signed (text, 10, G_MININT64, G_MAXINT64, &integer, NULL))
    piena_node_set_integer (node, integer);
}

/* libxml2 gives five pointers an attribute: name, prefix, namespace, and the value's start and end. */
static const char *
get_value (Reader *reader, const xmlChar **attribute)
{
  g_string_truncate (reader->value, 0);
  return g_string_append_len (reader->value, (const char *) attribute[3], attribute[4] - attribute[3])->str;
}

static const char *
find_value (Reader *reader, const xmlChar **attributes, int count, const char *name, const char *fallback)
{
  for (int i = 0; i < count; i++)
    if (g_str_equal (attributes[5 * i], name))
      return get_value (reader, attributes + 5 * i);
  return fallback;
}

static void
add_attributes (Reader *reader, PienaNode *node, const xmlChar **attributes, int count, gboolean of_image)
{
  for (int i = 0; i < count; i++)
    {
      const Attribute *attribute = get_attribute (reader, (const char *) attributes[5 * i]);
      const char *name = of_image ? NULL : attribute->name;

      for (guint k = 0; !name && k < G_N_ELEMENTS (image_members); k++)
        if (g_str_equal (attribute->name, image_members[k][0]))
          name = image_members[k][1];
      /* Those with a prefix belong to other vocabularies, such as a schema's location. */
      if (name && !attributes[5 * i + 1])
        set_value (reader->tree, piena_tree_add (reader->tree, node, name, PIENA_NODE_NULL), attribute->type,
                   get_value (reader, attributes + 5 * i));
    }
}

static void
add_points (Reader *reader, PienaNode *object, const char *name, const char *text)
{
  PienaTree *tree = reader->tree;
  PienaNode *points = piena_tree_add (tree, object, name, PIENA_NODE_ARRAY);

  for (text += strspn (text, " \t\r\n"); *text && piena_tree_check_limits (tree, 0);
       text += strspn (text, " \t\r\n"))
    {
      PienaNode *point = piena_tree_add (tree, points, NULL, PIENA_NODE_RECORD);
      char *comma, *end = NULL;
      double x = g_ascii_strtod (text, &comma), y = *comma == ',' ? g_ascii_strtod (comma + 1, &end) : 0;

      if (comma == text || !end || end == comma + 1 || !isfinite (x) || !isfinite (y))
        {
          piena_tree_fail (tree, NULL, PIENA_FORMAT_ERROR_BROKEN,
                           _ ("“points” must be pairs of numbers, such as “0,0 32,0.5”."));
          return;
        }
      piena_tree_add_number (tree, point, "x", x);
      piena_tree_add_number (tree, point, "y", y);
      text = end;
    }
}

/* The record that an element with @tag becomes within @parent, or NULL. */
static PienaNode *
add_record (Reader *reader, const Level *parent, const char *tag)
{
  PienaTree *tree = reader->tree;
  gboolean is_nested = g_str_equal (tag, "property") && reader->depth >= 2
                       && (g_str_equal (parent[-1].tag, "property") || g_str_equal (parent[-1].tag, "item"));

  for (guint i = 0; i < G_N_ELEMENTS (items); i++)
    if (g_str_equal (tag, items[i].tag))
      {
        gboolean is_single =
            g_str_equal (parent->tag, "template") || (items[i].type && g_str_equal (parent->tag, "tile"));
        PienaNode *node =
            is_single ? piena_tree_add (tree, parent->node, items[i].tag, PIENA_NODE_RECORD)
                      : piena_tree_add_item (tree, parent->node, is_nested ? "value" : items[i].array);

        if (items[i].type)
          piena_tree_add_text (tree, node, "type", items[i].type);
        return node;
      }
  if (g_strv_contains (records, tag))
    return piena_tree_add (tree, parent->node, get_attribute (reader, tag)->name, PIENA_NODE_RECORD);
  return NULL;
}

static void
open_element (Reader *reader, const Level *parent, Level *level, const xmlChar **attributes, int count)
{
  const char *tag = level->tag;

  if (g_strcmp0 (parent->text_member, "data") == 0 && g_str_equal (tag, "tile"))
    {
      if (!reader->has_gids)
        g_string_truncate (reader->text, 0);
      else
        g_string_append_c (reader->text, ',');
      g_string_append (reader->text, find_value (reader, attributes, count, "gid", "0"));
      reader->has_gids = TRUE;
    }
  else if ((level->node = add_record (reader, parent, tag)))
    {
      add_attributes (reader, level->node, attributes, count, FALSE);
      level->text_member = g_str_equal (tag, "chunk")                                   ? "data"
                           : g_str_equal (tag, "text")                                  ? "text"
                           : g_str_equal (tag, "property") || g_str_equal (tag, "item") ? "value"
                                                                                        : NULL;
    }
  else if (g_str_equal (tag, "data") && g_str_equal (parent->tag, "image"))
    *level = (Level){ tag, parent->node, "imagedata" };
  else if (g_str_equal (tag, "data"))
    {
      *level = (Level){ tag, parent->node, "data" };
      add_attributes (reader, level->node, attributes, count, FALSE);
      if (!piena_node_find (level->node, "encoding"))
        piena_tree_add_text (reader->tree, level->node, "encoding", "xml");
    }
  else if (g_str_equal (tag, "image"))
    add_attributes (reader, level->node = parent->node, attributes, count, TRUE);
  else if (g_str_equal (tag, "polygon") || g_str_equal (tag, "polyline"))
    add_points (reader, parent->node, get_attribute (reader, tag)->name,
                find_value (reader, attributes, count, "points", ""));
  else if (g_strv_contains (shapes, tag))
    piena_tree_add_flag (reader->tree, parent->node, get_attribute (reader, tag)->name, TRUE);
  else if (g_strv_contains (wrappers, tag))
    level->node = parent->node;
}

static void
start_element (void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri, int n_namespaces,
               const xmlChar **namespaces, int count, int n_defaulted, const xmlChar **attributes)
{
  Reader *reader = data;
  PienaTree *tree = reader->tree;
  Level *level = &reader->levels[reader->depth];

  tree->line = xmlSAX2GetLineNumber (reader->context);
  if (!piena_tree_check_limits (tree, reader->depth))
    {
      xmlStopParser (reader->context);
      return;
    }
  *level = (Level){ .tag = (const char *) name };
  if (reader->depth == 0)
    {
      tree->root = level->node = piena_tree_add (tree, NULL, NULL, PIENA_NODE_RECORD);
      piena_tree_add_text (tree, tree->root, "type", level->tag);
      add_attributes (reader, tree->root, attributes, count, FALSE);
    }
  else if (level[-1].node)
    open_element (reader, level - 1, level, attributes, count);
  if (level->text_member)
    {
      g_string_truncate (reader->text, 0);
      reader->has_gids = FALSE;
    }
  reader->depth++;
}

/* Gives a property's value the type that JSON would. */
static void
close_property (Reader *reader, PienaNode *property)
{
  PienaTree *tree = reader->tree;
  const char *type = piena_node_get_text (property, "type", "string");
  gboolean has_members = g_str_equal (type, "class") || g_str_equal (type, "list");
  PienaNode *value = piena_node_find (property, "value");

  if (!value && has_members)
    value = piena_tree_add (tree, property, "value", PIENA_NODE_ARRAY);
  else if (!value)
    value = piena_tree_add_text (tree, property, "value", reader->text->str);

  if (value->type == PIENA_NODE_TEXT && g_str_equal (type, "bool"))
    set_value (tree, value, PIENA_NODE_FLAG, value->text);
  else if (value->type == PIENA_NODE_TEXT
           && (g_str_equal (type, "int") || g_str_equal (type, "float") || g_str_equal (type, "object")))
    set_value (tree, value, PIENA_NODE_NUMBER, value->text);
}

static void
end_element (void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
  Reader *reader = data;
  const Level *level = &reader->levels[--reader->depth];

  if (!level->text_member)
    return;
  if (g_str_equal (level->text_member, "value"))
    close_property (reader, level->node);
  else if (!piena_node_find (level->node, "chunks"))
    piena_tree_add_text (reader->tree, level->node, level->text_member, reader->text->str);
}

static void
characters (void *data, const xmlChar *text, int length)
{
  Reader *reader = data;

  if (reader->depth > 0 && reader->levels[reader->depth - 1].text_member)
    g_string_append_len (reader->text, (const char *) text, length);
}

static void
refuse_entity (void *data, const xmlChar *name, int type, const xmlChar *public_id, const xmlChar *system_id,
               xmlChar *content)
{
  Reader *reader = data;

  reader->tree->line = xmlSAX2GetLineNumber (reader->context);
  piena_tree_fail (reader->tree, NULL, PIENA_FORMAT_ERROR_UNSUPPORTED,
                   _ ("The file declares the XML entity “%s”, and entities are not read."), name);
  xmlStopParser (reader->context);
}

static void
note_error (void *data, const xmlError *error)
{
  Reader *reader = data;

  if (error->level != XML_ERR_FATAL || reader->tree->error)
    return;

  g_autofree char *cause = g_strdelimit (g_strchomp (g_strdup (error->message ?: "")), "\n", ' ');
  reader->tree->line = MAX (error->line, 1);
  if (error->code == XML_ERR_DOCUMENT_END && (reader->depth > 0 || !reader->tree->root))
    piena_tree_fail (reader->tree, NULL, PIENA_FORMAT_ERROR_BROKEN, _ ("The file ends too early."));
  else
    piena_tree_fail (reader->tree, NULL, PIENA_FORMAT_ERROR_BROKEN, _ ("This is not valid XML: %s"), cause);
}

void
piena_tiled_parse_xml (PienaTree *tree, GBytes *bytes)
{
  /* Without handlers for them, no document type and no entity is ever loaded. The cast is for versions of
   * libxml2 whose error is not const. */
  xmlSAXHandler handler = {
    .initialized = XML_SAX2_MAGIC,
    .startElementNs = start_element,
    .endElementNs = end_element,
    .characters = characters,
    .ignorableWhitespace = characters,
    .cdataBlock = characters,
    .entityDecl = refuse_entity,
    .serror = (xmlStructuredErrorFunc) note_error,
  };
  g_autoptr (GHashTable) attributes = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) value = g_string_new (NULL);
  Reader reader = { .tree = tree, .attributes = attributes, .text = text, .value = value };
  gsize size, done = 0;
  const char *data = g_bytes_get_data (bytes, &size);

  xmlInitParser ();
  reader.context = xmlCreatePushParserCtxt (&handler, &reader, NULL, 0, NULL);
  xmlCtxtUseOptions (reader.context, XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_HUGE);
  do
    {
      gsize length = MIN (STEP, size - done);

      xmlParseChunk (reader.context, data + done, length, done + length == size);
      done += length;
    }
  while (done < size && !tree->error
         && piena_progress_step (tree->io.progress, 0.5 * done / size, &tree->error));
  if (!tree->root || reader.depth > 0)
    piena_tree_fail (tree, NULL, PIENA_FORMAT_ERROR_BROKEN, _ ("The file ends too early."));
  xmlFreeDoc (reader.context->myDoc);
  xmlFreeParserCtxt (reader.context);
}
