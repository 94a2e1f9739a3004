#include "formats/tiled/mapping/cell-properties.h"

typedef void (*PathFunc) (PienaProperty *property, const char *path, gpointer data);

/* Calls @func for each property of @type at any depth. Members are named in @path, and items are counted. */
static void
visit (const PienaProperties *properties, gboolean is_list, GString *path, PienaPropertyType type,
       PathFunc func, gpointer data)
{
  gsize length = path->len;

  for (guint i = 0; i < piena_properties_count (properties); i++)
    {
      PienaProperty *property = properties->pdata[i];

      if (property->type != type && !property->members)
        continue;
      if (is_list)
        g_string_append_printf (path, "/%u", i);
      else
        g_string_append_uri_escaped (g_string_append_c (path, '/'), property->name, NULL, TRUE);
      if (property->type == type)
        func (property, path->str, data);
      visit (property->members, property->type == PIENA_PROPERTY_LIST, path, type, func, data);
      g_string_truncate (path, length);
    }
}

static void
add_to_list (PienaProperty *property, const char *path, gpointer data)
{
  GString *list = data;

  g_string_append (g_string_append (list, list->len ? " " : ""), path);
}

char *
piena_tiled_list_cell_properties (const PienaProperties *properties)
{
  g_autoptr (GString) path = g_string_new (NULL);
  GString *list = g_string_new (NULL);

  visit (properties, FALSE, path, PIENA_PROPERTY_CELL, add_to_list, list);
  return g_string_free (list, list->len == 0);
}

static gboolean
parse_coordinate (char *text, int *coordinate)
{
  gint64 number = 0;
  gboolean good = g_ascii_string_to_signed (g_strstrip (text), 10, -PIENA_MAX_COORDINATE,
                                            PIENA_MAX_COORDINATE, &number, NULL);

  *coordinate = (int) number;
  return good;
}

static void
restore (PienaProperty *property, const char *path, gpointer paths)
{
  if (!g_hash_table_contains (paths, path))
    return;

  g_auto (GStrv) words = g_strsplit (property->text, ",", 2);
  PienaCell cell = { 0, 0 };
  if (words[0]
      && !(words[1] && parse_coordinate (words[0], &cell.pie) && parse_coordinate (words[1], &cell.na)))
    return;
  property->type = PIENA_PROPERTY_CELL;
  property->integer = words[0] != NULL;
  property->cell = cell;
  g_clear_pointer (&property->text, g_free);
}

void
piena_tiled_restore_cell_properties (PienaProperties *properties, const char *list)
{
  g_auto (GStrv) words = g_strsplit (list, " ", -1);
  g_autoptr (GHashTable) paths = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GString) path = g_string_new (NULL);

  for (guint i = 0; words[i]; i++)
    g_hash_table_add (paths, words[i]);
  visit (properties, FALSE, path, PIENA_PROPERTY_STRING, restore, paths);
}
