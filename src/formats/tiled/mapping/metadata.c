#include "formats/tiled/mapping/metadata.h"

#include "formats/json/reader.h"
#include "formats/json/writer.h"
#include "formats/native/members.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

static PienaNode *
take_property (PienaNode *owner, const char *name)
{
  PIENA_FOR_NODES (property, piena_node_find (owner, "properties"))
    if (g_str_equal (piena_node_get_text (property, "name", ""), name))
      {
        property->taken = TRUE;
        return property;
      }
  return NULL;
}

PienaNode *
piena_metadata_take_next (PienaNode *owner, const char *prefix, PienaNode *previous)
{
  PienaNode *property = previous ? previous->next : piena_node_first (piena_node_find (owner, "properties"));

  while (property && !g_str_has_prefix (piena_node_get_text (property, "name", ""), prefix))
    property = property->next;
  if (property)
    property->taken = TRUE;
  return property;
}

const char *
piena_metadata_take_text (PienaNode *owner, const char *name)
{
  return piena_node_get_text (take_property (owner, name), "value", NULL);
}

double
piena_metadata_take_number (PienaNode *owner, const char *name, double low, double high, double fallback)
{
  double number = piena_node_get_number (take_property (owner, name), "value", NAN);

  return number >= low && number <= high ? number : fallback;
}

gboolean
piena_metadata_take_flag (PienaNode *owner, const char *name)
{
  return piena_metadata_take_number (owner, name, 0, 1, 0) != 0;
}

gboolean
piena_metadata_take_numbers (PienaNode *owner, const char *name, double *numbers, guint count)
{
  const char *text = piena_metadata_take_text (owner, name);
  g_auto (GStrv) words = text ? g_strsplit (text, " ", count) : NULL;
  gboolean good = words && g_strv_length (words) == count;

  for (guint i = 0; good && i < count; i++)
    good = piena_tiled_parse_number (words[i], &numbers[i]) && fabs (numbers[i]) <= PIENA_MAX_COORDINATE;
  return good;
}

GArray *
piena_metadata_take_ids (PienaNode *owner, const char *name)
{
  const char *text = piena_metadata_take_text (owner, name);
  GArray *ids = text ? g_array_new (FALSE, FALSE, sizeof (guint)) : NULL;

  for (char *end; text; text = end)
    {
      guint id = g_ascii_strtoull (text, &end, 10);

      if (end == text)
        break;
      g_array_append_val (ids, id);
    }
  return ids;
}

void
piena_metadata_warn (PienaTree *tree, const PienaNode *owner, const char *name, const GError *error)
{
  piena_io_warn (&tree->io, _ ("The property “%s” near line %u is damaged and is left out. %s"), name,
                 owner->line, error->message);
}

GVariant *
piena_metadata_take_members (PienaTree *tree, PienaNode *owner, const char *name)
{
  const char *text = piena_metadata_take_text (owner, name);
  g_autoptr (GError) error = NULL;

  if (!text)
    return NULL;

  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (PienaJson) json = piena_json_parse (bytes, &tree->io, &error);
  JsonNode *root = json ? piena_json_get_object (json, piena_json_get_root (json), NULL) : NULL;
  if (json && piena_json_check (json, &error))
    return root ? piena_json_dup_extra (root, NULL) : NULL;
  piena_metadata_warn (tree, owner, name, error);
  return NULL;
}

void
piena_metadata_take_rows (PienaTree *tree, PienaNode *owner, const char *name, PienaCells *cells,
                          gboolean are_levels)
{
  const char *text = piena_metadata_take_text (owner, name);
  g_autoptr (GError) error = NULL;

  if (text && !piena_native_parse_rows (cells, are_levels, text, &tree->io, &error))
    piena_metadata_warn (tree, owner, name, error);
}

static PienaNode *
add_property (PienaTree *tree, PienaNode *owner, const char *name, const char *type)
{
  PienaNode *property = piena_tree_add_item (tree, owner, "properties");

  piena_tree_add_text (tree, property, "name", name);
  piena_tree_add_text (tree, property, "type", type);
  return property;
}

void
piena_metadata_put_text (PienaTree *tree, PienaNode *owner, const char *name, const char *type,
                         const char *text)
{
  if (text)
    piena_tree_add_text (tree, add_property (tree, owner, name, type), "value", text);
}

void
piena_metadata_put_number (PienaTree *tree, PienaNode *owner, const char *name, const char *type,
                           double number)
{
  PienaNode *value = piena_tree_add_number (tree, add_property (tree, owner, name, type), "value", number);

  if (g_str_equal (type, "bool"))
    value->type = PIENA_NODE_FLAG;
}

void
piena_metadata_put_numbers (PienaTree *tree, PienaNode *owner, const char *name, const double *numbers,
                            guint count)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < count; i++)
    piena_append_double (g_string_append (text, i ? " " : ""), numbers[i]);
  piena_metadata_put_text (tree, owner, name, "string", text->str);
}

void
piena_metadata_put_ids (PienaTree *tree, PienaNode *owner, const char *name, const GArray *ids)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < ids->len; i++)
    piena_append_int (g_string_append (text, i ? " " : ""), g_array_index (ids, guint, i));
  piena_metadata_put_text (tree, owner, name, "string", ids->len ? text->str : NULL);
}

void
piena_metadata_put_json (PienaTree *tree, PienaNode *owner, const char *name, char *text)
{
  piena_metadata_put_text (tree, owner, name, "string", text);
  g_free (text);
}

void
piena_metadata_put_members (PienaTree *tree, PienaNode *owner, const char *name, GVariant *members)
{
  if (!members)
    return;

  g_autoptr (PienaJsonWriter) writer = piena_json_writer_new_compact ();
  piena_json_put_variant (writer, NULL, members);
  piena_metadata_put_json (tree, owner, name, piena_json_writer_steal_text (writer));
}
