#include "export/cocos/data.h"

#include "export/bake/entity.h"
#include "export/cocos/items.h"
#include "formats/cocos/lattice.h"
#include "formats/grids/walk-table.h"
#include "model/region-layers.h"

/* The numbers of a grid, for each node. */
typedef struct
{
  const PienaCocosExport *export;
  GPtrArray *regions, *walk_regions; /* the user's own, and those that came from the game's walk grid */
  double walk_numbers[PIENA_WALK_GROUND];
} Grids;

static gint64
get_region_number (const Grids *self, PienaIndex node)
{
  return piena_region_layers_get_number (self->regions, piena_cocos_find_cell (self->export, node));
}

static gint64
get_walk_number (const Grids *self, PienaIndex node)
{
  PienaWalk walk = piena_cocos_get_walk (self->export, node);

  for (guint i = self->walk_regions->len; walk == PIENA_WALK_OPEN && i-- > 0;)
    if (piena_region_layer_holds (self->walk_regions->pdata[i], piena_cocos_find_cell (self->export, node),
                                  0))
      {
        const PienaLayerInfo *info = piena_layer_get_info (self->walk_regions->pdata[i]);
        gint64 read = 1;

        /* A region cannot have every number that a walk grid can. */
        g_variant_lookup (info->extra, PIENA_WALK_NUMBER, "x", &read);
        return read > 0 && read <= PIENA_MAX_REGION_NUMBER ? info->region.number : read;
      }
  return (gint64) self->walk_numbers[walk];
}

static void
put_grid (const Grids *self, PienaJsonWriter *json, const char *name,
          gint64 (*get_number) (const Grids *, PienaIndex))
{
  piena_json_begin_array (json, piena_cocos_member (self->export, name), PIENA_JSON_LINES);
  for (int row = 0; row < self->export->nodes.rows; row++)
    {
      GString *text = piena_json_put_raw (json, NULL);

      for (int column = 0; column < self->export->nodes.columns; column++)
        piena_append_int (g_string_append_c (text, column ? ',' : '['),
                          get_number (self, (PienaIndex){ column, row }));
      g_string_append_c (text, ']');
    }
  piena_json_end (json);
}

static void
put_regions (const Grids *self, PienaJsonWriter *json)
{
  piena_json_begin_array (json, piena_cocos_member (self->export, "regions"), PIENA_JSON_LINES);
  for (guint i = 0; i < self->regions->len; i++)
    {
      const PienaLayerInfo *info = piena_layer_get_info (self->regions->pdata[i]);

      piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
      piena_json_put_int (json, "number", info->region.number);
      piena_json_put_string (json, piena_cocos_member (self->export, "name"), info->name);
      piena_json_put_string (json, "kind", info->region.kind);
      piena_json_put_double (json, "cost", info->region.cost);
      piena_json_end (json);
    }
  piena_json_end (json);
  put_grid (self, json, "regionDataArr", get_region_number);
}

static void
put_grids (const PienaCocosExport *export, PienaJsonWriter *json)
{
  g_autoptr (GPtrArray) all = piena_map_list_regions (export->baked->map), regions = g_ptr_array_new (),
                        walk_regions = g_ptr_array_new ();
  const Grids self = {
    export,
    regions,
    walk_regions,
    {
        [PIENA_WALK_BLOCKED] = piena_cocos_get_option (export->settings, PIENA_COCOS_WALK_BLOCKED),
        [PIENA_WALK_OPEN] = piena_cocos_get_option (export->settings, PIENA_COCOS_WALK_OPEN),
        [PIENA_WALK_SEE_THROUGH] = piena_cocos_get_option (export->settings, PIENA_COCOS_WALK_SEE_THROUGH),
        [PIENA_WALK_HIDDEN] = piena_cocos_get_option (export->settings, PIENA_COCOS_WALK_HIDDEN),
    },
  };

  for (guint i = 0; i < all->len; i++)
    {
      GVariant *extra = piena_layer_get_info (all->pdata[i])->extra;

      g_ptr_array_add (extra && g_variant_lookup (extra, PIENA_WALK_NUMBER, "x", NULL) ? walk_regions
                                                                                       : regions,
                       all->pdata[i]);
    }
  put_grid (&self, json, "roadDataArr", get_walk_number);
  if (regions->len > 0)
    put_regions (&self, json);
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
      piena_bake_properties (self->baked, info->class_name, info->properties);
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
  put_grids (self, json);
  piena_cocos_put_items (self, json);
  piena_cocos_put_properties (self, json, properties, (const char *const[]){ NULL }, written);
  piena_json_end (json);
  return piena_folder_add (self->folder, path, piena_json_writer_steal_bytes (json), error);
}
