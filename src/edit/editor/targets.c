#include "edit/editor/targets.h"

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
      || piena_layer_get_info (layer)->sort == PIENA_SORT_DEPTH)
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
  g_autoptr (GPtrArray) layers = piena_map_list_layers (piena_editor_get_map (editor));
  PienaLayer *layer = piena_editor_find_layer (editor, type);

  for (guint i = 0; !layer && i < layers->len; i++)
    if (piena_layer_get_layer_type (layers->pdata[i]) == type)
      layer = layers->pdata[i];
  return layer;
}

PienaLayer *
piena_editor_find_things (PienaEditor *editor)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (piena_editor_get_map (editor));
  PienaLayer *layer = piena_editor_find_target (editor, PIENA_LAYER_OBJECTS);

  if (!layer || !holds_hotspots (layer))
    return layer;
  for (guint i = layers->len; i-- > 0;)
    if (piena_layer_get_layer_type (layers->pdata[i]) == PIENA_LAYER_OBJECTS
        && !holds_hotspots (layers->pdata[i]))
      return layers->pdata[i];
  return NULL;
}

PienaLayer *
piena_editor_find_hotspots (PienaEditor *editor)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (piena_editor_get_map (editor));

  if (piena_layer_suits_hotspots (piena_editor_get_layer (editor)))
    return piena_editor_get_layer (editor);
  for (guint i = layers->len; i-- > 0;)
    if (holds_hotspots (layers->pdata[i]))
      return layers->pdata[i];
  return NULL;
}

static PienaLayer *
add_layer (PienaHistory *history, PienaLayerType type, const char *name, PienaSort sort)
{
  PienaLayer *root = piena_map_get_root (piena_history_get_map (history));
  const GPtrArray *others = piena_layer_get_children (root);
  g_autoptr (PienaLayer) layer = piena_layer_new (type, 0, name);
  guint position = type == PIENA_LAYER_TILES ? 0 : others->len;

  /* The ground lies above a painted background and below all else. */
  while (position < others->len && piena_layer_get_layer_type (others->pdata[position]) == PIENA_LAYER_IMAGE)
    position++;
  piena_layer_get_info (layer)->sort = sort;
  piena_edit_insert_layer (history, root, (int) position, layer);
  return layer;
}

PienaLayer *
piena_edit_add_target (PienaHistory *history, PienaLayerType type)
{
  if (type == PIENA_LAYER_OBJECTS)
    return add_layer (history, type, _ ("Things"), PIENA_SORT_DEPTH);
  return add_layer (history, type, type == PIENA_LAYER_WALK ? _ ("Paths") : _ ("Ground"), PIENA_SORT_PLAIN);
}

PienaLayer *
piena_edit_add_hotspots (PienaHistory *history)
{
  return add_layer (history, PIENA_LAYER_OBJECTS, _ ("Hotspots"), PIENA_SORT_PLAIN);
}
