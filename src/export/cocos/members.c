#include "export/cocos/members.h"

#include "base/links.h"
#include "export/output/plain-values.h"
#include "formats/cocos/lattice.h"

#include <glib/gi18n-lib.h>

static const char *const members[] = {
  "name",
  "bgName",
  "type",
  "mapWidth",
  "mapHeight",
  "nodeWidth",
  "nodeHeight",
  "heroScale",
  "transportData",
  "birthPlace",
  "roadDataArr",
  "mapItem",
  "pos",
  "targetMap",
  "targetPos",
  "image",
  "scale",
  "x",
  "y",
  "cx",
  "cy",
  "points",
  "mask",
  "regions",
  "regionDataArr",
  NULL,
};

static const char *
rename_member (const PienaExportSettings *settings, const char *name)
{
  g_autoptr (GVariant) names =
      piena_target_option_dup_value (settings, PIENA_COCOS_TARGET, PIENA_COCOS_MEMBERS);
  const char *other;

  return names && g_variant_lookup (names, name, "&s", &other) ? g_intern_string (other) : name;
}

static gboolean
refuse (GError **error, const char *name)
{
  g_set_error (
      error, PIENA_FORMAT_ERROR, PIENA_FORMAT_ERROR_BROKEN,
      _ ("The export setting “members” must give members of a Cocos map new names that differ. Look at "
         "“%s”."),
      name);
  return FALSE;
}

gboolean
piena_cocos_check_members (const PienaExportSettings *settings, GError **error)
{
  g_autoptr (GVariant) names =
      piena_target_option_dup_value (settings, PIENA_COCOS_TARGET, PIENA_COCOS_MEMBERS);
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);

  if (names && !g_variant_is_of_type (names, G_VARIANT_TYPE_VARDICT))
    return refuse (error, PIENA_COCOS_MEMBERS);
  for (gsize i = 0; names && i < g_variant_n_children (names); i++)
    {
      g_autofree char *name = NULL;
      g_autoptr (GVariant) value = NULL;

      g_variant_get_child (names, i, "{sv}", &name, &value);
      if (!g_strv_contains (members, name) || !g_variant_is_of_type (value, G_VARIANT_TYPE_STRING))
        return refuse (error, name);
    }
  for (const char *const *name = members; *name; name++)
    if (!g_hash_table_add (taken, (gpointer) rename_member (settings, *name)))
      return refuse (error, rename_member (settings, *name));
  return TRUE;
}

const char *
piena_cocos_member (const PienaCocosExport *self, const char *name)
{
  return rename_member (self->settings, name);
}

char *
piena_cocos_dup_map_name (const PienaCocosExport *self, GFile *file)
{
  g_autoptr (GFile) real = piena_file_dup_real (file);
  const char *name = self->names ? g_hash_table_lookup (self->names, real) : NULL;

  return name ? g_strdup (name) : piena_export_dup_map_name (file);
}

static void
put_cell (const PienaCocosExport *self, PienaJsonWriter *json, const char *name, PienaCell cell)
{
  PienaMap *map = self->baked->map;
  PienaPoint point = piena_grid_project (piena_map_get_grid (map), piena_cell_centre (cell),
                                         piena_map_get_level (map, cell));
  PienaIndex position =
      piena_cocos_node_to_position (&self->nodes, piena_node_grid_find (&self->nodes, point));

  piena_json_put_pair (json, name, position.column, position.row);
}

static void
put_value (const PienaCocosExport *self, PienaJsonWriter *json, const char *name,
           const PienaProperty *property)
{
  gboolean is_list = property->type == PIENA_PROPERTY_LIST;

  if (property->type == PIENA_PROPERTY_CELL && property->integer && !property->file)
    put_cell (self, json, name, property->cell);
  else if (is_list || property->type == PIENA_PROPERTY_CLASS)
    {
      (is_list ? piena_json_begin_array : piena_json_begin_object) (json, name, PIENA_JSON_INLINE);
      for (guint i = 0; i < piena_properties_count (property->members); i++)
        {
          const PienaProperty *member = property->members->pdata[i];

          put_value (self, json, is_list ? NULL : member->name, member);
        }
      piena_json_end (json);
    }
  else
    piena_put_plain_value (json, name, property, self->baked->map_names);
}

/* Piena keeps these among a teleport's properties. */
static gboolean
is_teleport_member (const char *name)
{
  return g_strv_contains ((const char *const[]){ "image", "scale", "targetMap", "targetPos", NULL }, name);
}

void
piena_cocos_put_properties (const PienaCocosExport *self, PienaJsonWriter *json,
                            const PienaProperties *properties, const char *const *passed_over,
                            const char *const *written)
{
  for (guint i = 0; i < piena_properties_count (properties); i++)
    {
      const PienaProperty *property = properties->pdata[i];
      const char *const *member = written;

      while (*member && !g_str_equal (piena_cocos_member (self, *member), property->name))
        member++;
      if (g_strv_contains (passed_over, property->name))
        continue;
      if (*member)
        piena_io_warn (self->io, _ ("The property “%s” is left out, since Cocos has a member of that name."),
                       property->name);
      else
        put_value (self, json,
                   is_teleport_member (property->name) ? piena_cocos_member (self, property->name)
                                                       : property->name,
                   property);
    }
}
