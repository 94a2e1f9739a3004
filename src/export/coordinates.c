#include "export/coordinates.h"

#include "export/bake/entity.h"
#include "export/cocos/items.h"
#include "export/targets.h"

gboolean
piena_map_is_exported_on_nodes (PienaMap *map)
{
  GVariant *settings = piena_map_get_info (map)->export_settings;
  const char *target;

  return settings && g_variant_lookup (settings, "target", "&s", &target)
         && g_ascii_strcasecmp (target, PIENA_COCOS_TARGET) == 0;
}

/* A bundle's picture ends where the layers that it holds do. */
static PienaRect
find_picture (PienaScene *scene, GStrv omit_layers)
{
  g_autoptr (PienaMap) map =
      *omit_layers ? piena_map_copy_without_layers (piena_scene_get_map (scene), omit_layers, &(PienaIo){ 0 })
                   : NULL;
  g_autoptr (PienaScene) reduced = map ? piena_scene_new (map, piena_scene_get_art (scene)) : NULL;

  return piena_find_exported_picture (reduced ?: scene);
}

gboolean
piena_game_coordinates_init (PienaGameCoordinates *self, PienaScene *scene)
{
  PienaMap *map = piena_scene_get_map (scene);
  const PienaIo quiet = { 0 };
  g_autoptr (PienaExportSettings) settings = piena_export_settings_recall (map, &quiet, NULL);

  *self = (PienaGameCoordinates){ .has_nodes = piena_map_is_exported_on_nodes (map) };
  if (!settings)
    return FALSE;
  if (self->has_nodes)
    {
      piena_cocos_get_nodes (map, settings, &self->nodes);
      return TRUE;
    }

  const PienaExportTarget *target =
      settings->target ? piena_export_find_target (settings->target) : piena_export_targets ()[0];
  if (!target || !piena_export_target_uses (target, "vertical"))
    return FALSE;
  self->nodes.picture = find_picture (scene, settings->omit_layers);
  self->nodes.from_top = settings->vertical == PIENA_VERTICAL_DOWN;
  return piena_grid_layout_init (
      &self->layout, &(PienaBakedMap){ .map = map, .picture = self->nodes.picture }, settings, &quiet, NULL);
}

PienaIndex
piena_game_coordinates_get_index (const PienaGameCoordinates *self, PienaCell cell, PienaPoint point)
{
  PienaIndex index;

  if (self->has_nodes)
    return piena_node_grid_find (&self->nodes, point);
  piena_grid_layout_locate (&self->layout, cell, &index);
  return index;
}

PienaCell
piena_game_coordinates_get_cell (const PienaGameCoordinates *self, PienaScene *scene, PienaIndex index)
{
  return self->has_nodes ? piena_spot_cell (
             piena_scene_pick_ground (scene, piena_node_grid_get_centre (&self->nodes, index)))
                         : piena_grid_layout_get_cell (&self->layout, index.column, index.row);
}

PienaPoint
piena_game_coordinates_locate_object (const PienaGameCoordinates *self, PienaMap *map,
                                      const PienaObject *object)
{
  return self->has_nodes ? piena_cocos_locate_object (map, &self->nodes, object, NULL)
                         : piena_object_find_centre (map, object);
}
