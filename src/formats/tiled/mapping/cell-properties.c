#include "formats/tiled/mapping/cell-properties.h"

#include "formats/field-values.h"
#include "formats/native/members.h"
#include "formats/tiled/mapping/metadata.h"

typedef void (*PathFunc) (PienaProperty *property, const char *path, gpointer data);

gboolean
piena_tiled_is_place (const PienaProperty *property)
{
  return property->type == PIENA_PROPERTY_CELL
         || (property->type == PIENA_PROPERTY_OBJECT && property->file && property->integer);
}

/* Calls @func for each property that @is_wanted at any depth. Members are named in @path, and items are
 * counted. */
static void
visit (const PienaProperties *properties, gboolean is_list, GString *path,
       gboolean (*is_wanted) (const PienaProperty *property), PathFunc func, gpointer data)
{
  gsize length = path->len;

  for (guint i = 0; i < piena_properties_count (properties); i++)
    {
      PienaProperty *property = properties->pdata[i];

      if (!is_wanted (property) && !property->members)
        continue;
      if (is_list)
        g_string_append_printf (path, "/%u", i);
      else
        g_string_append_uri_escaped (g_string_append_c (path, '/'), property->name, NULL, TRUE);
      if (is_wanted (property))
        func (property, path->str, data);
      visit (property->members, property->type == PIENA_PROPERTY_LIST, path, is_wanted, func, data);
      g_string_truncate (path, length);
    }
}

static void
add_to_list (PienaProperty *property, const char *path, gpointer data)
{
  GString *list = data;

  g_string_append (g_string_append (list, list->len ? " " : ""), path);
}

static gboolean
holds_place (const PienaProperties *properties)
{
  for (guint i = 0; i < piena_properties_count (properties); i++)
    {
      const PienaProperty *property = properties->pdata[i];

      if (piena_tiled_is_place (property) || holds_place (property->members))
        return TRUE;
    }
  return FALSE;
}

void
piena_tiled_note_cell_properties (PienaTree *tree, PienaNode *owner, const PienaProperties *properties)
{
  if (!holds_place (properties))
    return;

  g_autoptr (GString) path = g_string_new (NULL), list = g_string_new (NULL);
  visit (properties, FALSE, path, piena_tiled_is_place, add_to_list, list);
  piena_metadata_put_text (tree, owner, PIENA_TILED_CELLS, "string", list->str);

  /* An element without art is the smallest thing that carries properties. */
  g_autoptr (PienaElement) carrier = piena_element_new (0, NULL);
  for (guint i = 0; i < properties->len; i++)
    {
      PienaProperty *property = properties->pdata[i];

      if (holds_place (property->members))
        piena_properties_set (&carrier->properties, property->name, piena_property_ref (property));
    }
  piena_metadata_put_json (tree, owner, PIENA_TILED_NESTED,
                           piena_native_print_element (carrier, NULL, &tree->io));
}

typedef struct
{
  GHashTable *paths;
  const PienaIo *io;
} Restoring;

static gboolean
is_text (const PienaProperty *property)
{
  return property->type == PIENA_PROPERTY_STRING;
}

static void
restore (PienaProperty *property, const char *path, gpointer data)
{
  const Restoring *restoring = data;

  if (g_hash_table_contains (restoring->paths, path))
    piena_property_parse_place (property, property->text, restoring->io);
}

static void
refill (PienaProperties *properties, const PienaProperties *copies)
{
  for (guint i = 0; i < piena_properties_count (properties); i++)
    {
      PienaProperty *property = properties->pdata[i], *copy = piena_properties_find (copies, property->name);

      if (!copy || !copy->members)
        continue;
      if (property->type == PIENA_PROPERTY_CLASS && property->members)
        refill (property->members, copy->members);
      else if (property->type == PIENA_PROPERTY_CLASS || (property->text && !*property->text))
        {
          properties->pdata[i] = piena_property_ref (copy);
          piena_property_unref (property);
        }
    }
}

void
piena_tiled_restore_cell_properties (PienaTree *tree, PienaNode *owner, PienaProperties *properties)
{
  const char *list = piena_metadata_take_text (owner, PIENA_TILED_CELLS);

  if (!list)
    return;

  const char *copies = piena_metadata_take_text (owner, PIENA_TILED_NESTED);
  g_auto (GStrv) words = g_strsplit (list, " ", -1);
  g_autoptr (GHashTable) paths = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GString) path = g_string_new (NULL);
  g_autoptr (PienaElement) carrier = piena_element_new (0, NULL);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; words[i]; i++)
    g_hash_table_add (paths, words[i]);
  visit (properties, FALSE, path, is_text, restore, &(Restoring){ paths, &tree->io });
  if (copies && !piena_native_parse_element (carrier, copies, &tree->io, &error))
    piena_metadata_warn (tree, owner, PIENA_TILED_NESTED, error);
  refill (properties, carrier->properties);
}
