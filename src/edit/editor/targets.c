#include "edit/editor/targets.h"

#include "edit/editor/storeys.h"
#include "model/region-layers.h"

#include <glib/gi18n-lib.h>

gboolean
piena_layer_check_editable (PienaLayer *layer, GError **error)
{
  PienaLayerEffect effect = piena_layer_get_effect (layer);

  if (effect.visible && !effect.locked)
    return TRUE;

  /* It may be a group around it that has to be unlocked or shown. */
  while (effect.locked ? !piena_layer_get_info (layer)->locked : piena_layer_get_info (layer)->visible)
    layer = piena_layer_get_parent (layer);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_READ_ONLY,
               effect.locked ? _ ("The layer “%s” is locked. Unlock it in the Layers panel to change it.")
                             : _ ("The layer “%s” is hidden. Show it in the Layers panel to change it."),
               piena_layer_get_info (layer)->name);
  return FALSE;
}

gboolean
piena_layer_suits_hotspots (PienaLayer *layer)
{
  if (!layer || piena_layer_get_layer_type (layer) != PIENA_LAYER_OBJECTS
      || piena_layer_get_info (layer)->sort == PIENA_SORT_DEPTH || piena_layer_get_info (layer)->rules)
    return FALSE;

  const GPtrArray *objects = piena_layer_get_objects (layer);
  for (guint i = 0; i < objects->len; i++)
    if (((PienaObject *) objects->pdata[i])->tile)
      return FALSE;
  return TRUE;
}

static gboolean
holds_hotspots (PienaLayer *layer)
{
  const char *name = piena_layer_get_info (layer)->name;

  return piena_layer_suits_hotspots (layer)
         && (piena_layer_get_objects (layer)->len > 0 || g_str_equal (name, "Hotspots")
             || g_str_equal (name, _ ("Hotspots")));
}

PienaLayer *
piena_editor_find_target (PienaEditor *editor, PienaLayerType type)
{
  g_autoptr (GPtrArray) layers = piena_editor_list_layers (editor);
  PienaLayer *layer = piena_editor_find_layer (editor, type);

  for (guint i = 0; !layer && i < layers->len; i++)
    if (piena_layer_get_layer_type (layers->pdata[i]) == type && !piena_layer_is_region (layers->pdata[i])
        && !piena_layer_get_info (layers->pdata[i])->rules)
      layer = layers->pdata[i];
  return layer;
}

PienaLayer *
piena_editor_find_things (PienaEditor *editor)
{
  return piena_editor_find_things_at (editor, piena_editor_get_level (editor));
}

PienaLayer *
piena_editor_find_things_at (PienaEditor *editor, double level)
{
  g_autoptr (GPtrArray) layers = piena_map_list_storey_layers (piena_editor_get_map (editor), level);
  PienaLayer *layer = piena_editor_find_target (editor, PIENA_LAYER_OBJECTS);

  if (layer && piena_layer_is_on_storey (layer, level) && !holds_hotspots (layer))
    return layer;
  for (guint i = layers->len; i-- > 0;)
    if (piena_layer_get_layer_type (layers->pdata[i]) == PIENA_LAYER_OBJECTS
        && !holds_hotspots (layers->pdata[i]) && !piena_layer_get_info (layers->pdata[i])->rules)
      return layers->pdata[i];
  return NULL;
}

PienaLayer *
piena_editor_find_hotspots (PienaEditor *editor)
{
  g_autoptr (GPtrArray) layers = piena_editor_list_layers (editor);

  if (piena_layer_suits_hotspots (piena_editor_get_layer (editor)))
    return piena_editor_get_layer (editor);
  for (guint i = layers->len; i-- > 0;)
    if (holds_hotspots (layers->pdata[i]))
      return layers->pdata[i];
  return NULL;
}

static PienaLayer *
add_layer (PienaHistory *history, double level, PienaLayerType type, const char *name, PienaSort sort)
{
  PienaLayer *group = piena_edit_ensure_storey (history, level);
  const GPtrArray *others = piena_layer_get_children (group);
  g_autoptr (PienaLayer) layer = piena_layer_new (type, 0, name);
  guint position = type == PIENA_LAYER_TILES ? 0 : others->len;

  /* The ground lies above a painted background and the cellars, and below all else. */
  while (position < others->len
         && (piena_layer_get_layer_type (others->pdata[position]) == PIENA_LAYER_IMAGE
             || piena_layer_get_info (others->pdata[position])->level < 0))
    position++;
  piena_layer_get_info (layer)->sort = sort;
  piena_edit_insert_layer (history, group, (int) position, layer);
  return layer;
}

PienaLayer *
piena_edit_add_target (PienaHistory *history, double level, PienaLayerType type)
{
  if (type == PIENA_LAYER_OBJECTS)
    return add_layer (history, level, type, _ ("Things"), PIENA_SORT_DEPTH);
  if (type == PIENA_LAYER_WALK)
    return add_layer (history, level, type, _ ("Paths"), PIENA_SORT_PLAIN);
  /* A floor covers some of what stands on the storey below, and is covered by some. */
  return piena_levels_equal (level, 0) ? add_layer (history, level, type, _ ("Ground"), PIENA_SORT_PLAIN)
                                       : add_layer (history, level, type, _ ("Floor"), PIENA_SORT_DEPTH);
}

PienaLayer *
piena_edit_add_hotspots (PienaHistory *history, double level)
{
  return add_layer (history, level, PIENA_LAYER_OBJECTS, _ ("Hotspots"), PIENA_SORT_PLAIN);
}
