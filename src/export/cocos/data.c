#include "export/cocos/data.h"

#include "export/cocos/items.h"
#include "formats/cocos/lattice.h"

/* The numbers that the game has given its own meaning, by the position of their node. */
static GHashTable *
read_own_numbers (const PienaCocosExport *self)
{
  GHashTable *numbers = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  g_autoptr (GVariant) pairs = piena_cocos_note_dup (piena_map_get_info (self->baked->map)->extra,
                                                     "own_numbers", G_VARIANT_TYPE ("av"));

  for (gsize i = 0; pairs && self->has_own_nodes && i + 1 < g_variant_n_children (pairs); i += 2)
    {
      gint64 *pair = g_new0 (gint64, 2);

      for (int j = 0; j < 2; j++)
        {
          g_autoptr (GVariant) item = NULL;

          g_variant_get_child (pairs, i + j, "v", &item);
          pair[j] = g_variant_is_of_type (item, G_VARIANT_TYPE_INT64) ? g_variant_get_int64 (item) : 0;
        }
      g_hash_table_add (numbers, pair);
    }
  return numbers;
}

static void
put_walk_grid (const PienaCocosExport *self, PienaJsonWriter *json)
{
  const double numbers[] = {
    [PIENA_WALK_BLOCKED] = piena_cocos_get_option (self->settings, PIENA_COCOS_WALK_BLOCKED),
    [PIENA_WALK_OPEN] = piena_cocos_get_option (self->settings, PIENA_COCOS_WALK_OPEN),
    [PIENA_WALK_SEE_THROUGH] = piena_cocos_get_option (self->settings, PIENA_COCOS_WALK_SEE_THROUGH),
    [PIENA_WALK_HIDDEN] = piena_cocos_get_option (self->settings, PIENA_COCOS_WALK_HIDDEN),
  };
  g_autoptr (GHashTable) own_numbers = read_own_numbers (self);
  gint64 position = 0;

  piena_json_begin_array (json, piena_cocos_member (self, "roadDataArr"), PIENA_JSON_LINES);
  for (int row = 0; row < self->nodes.rows; row++)
    {
      GString *text = piena_json_put_raw (json, NULL);

      for (int column = 0; column < self->nodes.columns; column++, position++)
        {
          PienaWalk walk = piena_cocos_get_walk (self, (PienaIndex){ column, row });
          const gint64 *own = walk == PIENA_WALK_OPEN ? g_hash_table_lookup (own_numbers, &position) : NULL;

          g_string_append_c (text, column ? ',' : '[');
          piena_append_int (text, own ? own[1] : (gint64) numbers[walk]);
        }
      g_string_append_c (text, ']');
    }
  piena_json_end (json);
}

gboolean
piena_cocos_add_data (const PienaCocosExport *self, GError **error)
{
  static const char *const written[] = {
    "name",      "bgName",     "type",          "mapWidth",    "mapHeight", "nodeWidth", "nodeHeight",
    "heroScale", "birthPlace", "transportData", "roadDataArr", "mapItem",   NULL,
  };
  g_autofree char *path =
      piena_cocos_dup_path (self->settings, PIENA_COCOS_DATA_FILE, self->name, NULL, 0, error);

  if (!path)
    return FALSE;

  PienaMap *map = self->baked->map;
  const PienaMapInfo *info = piena_map_get_info (map);
  g_autoptr (PienaProperties) properties =
      piena_definitions_resolve (piena_map_get_definitions (map), info->class_name, info->properties, NULL);
  g_autoptr (GVariant) title = piena_cocos_note_dup (info->extra, "name", G_VARIANT_TYPE_STRING);
  g_autoptr (PienaJsonWriter) json = piena_json_writer_new ();

  piena_json_begin_object (json, NULL, PIENA_JSON_LINES);
  piena_json_put_string (json, piena_cocos_member (self, "name"),
                         title ? g_variant_get_string (title, NULL) : self->name);
  piena_json_put_string (json, piena_cocos_member (self, "bgName"), self->name);
  piena_json_put_int (json, piena_cocos_member (self, "type"), self->nodes.shape);
  piena_json_put_int (json, piena_cocos_member (self, "mapWidth"), self->nodes.picture.width);
  piena_json_put_int (json, piena_cocos_member (self, "mapHeight"), self->nodes.picture.height);
  piena_json_put_double (json, piena_cocos_member (self, "nodeWidth"), self->nodes.width);
  piena_json_put_double (json, piena_cocos_member (self, "nodeHeight"), self->nodes.height);
  piena_json_put_double (json, piena_cocos_member (self, "heroScale"), info->character_scale);
  piena_cocos_put_teleports (self, json);
  piena_cocos_put_spawn (self, json);
  put_walk_grid (self, json);
  piena_cocos_put_items (self, json);
  piena_cocos_put_properties (self, json, properties, (const char *const[]){ NULL }, written);
  piena_json_end (json);
  return piena_folder_add (self->folder, path, piena_json_writer_steal_bytes (json), error);
}
