#include "edit/editor/layers.h"

#include "edit/objects/copies.h"
#include "edit/objects/instances.h"
#include "edit/objects/references.h"
#include "model/region-layers.h"
#include "model/rule-layers.h"
#include "model/words.h"

#include <glib/gi18n-lib.h>

static gboolean
is_name_taken (const GPtrArray *layers, const char *name)
{
  for (guint i = 0; i < layers->len; i++)
    if (g_str_equal (piena_layer_get_info (layers->pdata[i])->name, name))
      return TRUE;
  return FALSE;
}

static char *
dup_free_name (PienaMap *map, const char *stem)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  g_autoptr (GString) name = g_string_new (stem);

  for (int number = 2; is_name_taken (layers, name->str); number++)
    g_string_printf (name, "%s %d", stem, number);
  return g_strdup (name->str);
}

static PienaLayer *
make_layer (PienaMap *map, PienaLayerType type)
{
  static const char *const stems[] = {
    [PIENA_LAYER_IMAGE] = N_ ("Image"),     [PIENA_LAYER_TILES] = N_ ("Tiles"),
    [PIENA_LAYER_OBJECTS] = N_ ("Objects"), [PIENA_LAYER_WALK] = N_ ("Paths"),
    [PIENA_LAYER_GROUP] = N_ ("Group"),
  };
  g_autofree char *name = dup_free_name (map, _ (stems[type]));

  return piena_layer_new (type, 0, name);
}

static void
insert_above (PienaEditor *editor, PienaLayer *below, PienaLayer *layer)
{
  piena_edit_insert_layer (piena_editor_get_history (editor),
                           below ? piena_layer_get_parent (below)
                                 : piena_map_get_root (piena_editor_get_map (editor)),
                           below ? (int) piena_layer_get_position (below) + 1 : -1, layer);
}

static void
commit (PienaEditor *editor, PienaLayer *current)
{
  piena_history_commit (piena_editor_get_history (editor));
  if (current)
    piena_editor_set_layer (editor, current);
}

/* Puts the new @layer where it belongs, and ends the undo step. */
static PienaLayer *
add_layer (PienaEditor *editor, PienaLayer *layer)
{
  PienaLayerType type = piena_layer_get_layer_type (layer);
  PienaLayer *below = piena_editor_get_layer (editor);

  /* What is added to a storey's group belongs in it, and not beside it on the ground. */
  if (below && !piena_levels_equal (piena_layer_get_info (below)->level, 0))
    {
      const GPtrArray *inside = piena_layer_get_children (below);

      if (inside->len > 0)
        below = inside->pdata[inside->len - 1];
      else
        piena_layer_get_info (layer)->level = piena_layer_get_info (below)->level;
    }

  /* A plain layer between two that are sorted by depth would part their scene. */
  if (type == PIENA_LAYER_OBJECTS
      || (type == PIENA_LAYER_TILES && below && piena_layer_get_info (below)->sort == PIENA_SORT_DEPTH))
    piena_layer_get_info (layer)->sort = PIENA_SORT_DEPTH;
  insert_above (editor, type == PIENA_LAYER_WALK && piena_layer_is_on_storey (below, 0) ? NULL : below,
                layer);
  commit (editor, layer);
  return layer;
}

PienaLayer *
piena_layers_add (PienaEditor *editor, PienaLayerType type)
{
  piena_history_begin (piena_editor_get_history (editor), _ ("Add Layer"));

  g_autoptr (PienaLayer) layer = make_layer (piena_editor_get_map (editor), type);
  return add_layer (editor, layer);
}

PienaLayer *
piena_layers_add_region (PienaEditor *editor, const char *kind)
{
  PienaMap *map = piena_editor_get_map (editor);

  piena_history_begin (piena_editor_get_history (editor), _ ("Add Region"));
  /* Its name and numbers are to be filled in next, and selected objects would keep the form to themselves. */
  piena_editor_select_objects (editor, NULL, 0);

  g_autofree char *name = dup_free_name (map, kind ? piena_translate_kind (kind) : _ ("Region"));
  g_autoptr (PienaLayer) layer = piena_region_layer_new (map, name, kind);
  return add_layer (editor, layer);
}

/* Adds a copy of @layer without its objects to @group or, if that is NULL, above @layer. Copies of the
 * objects are added to
 * @objects. */
static PienaLayer *
copy_layer (PienaEditor *editor, PienaLayer *layer, PienaLayer *group, GPtrArray *objects)
{
  PienaHistory *history = piena_editor_get_history (editor);
  g_autoptr (PienaLayer) copy = piena_layer_new (piena_layer_get_layer_type (layer), 0, NULL);
  g_autoptr (PienaLayerInfo) info = piena_layer_info_copy (piena_layer_get_info (layer));

  if (!group)
    {
      g_autofree char *stem = info->name;

      info->name = dup_free_name (piena_editor_get_map (editor), stem);
    }
  piena_layer_swap_info (copy, &info);
  if (group)
    piena_edit_insert_layer (history, group, -1, copy);
  else
    insert_above (editor, layer, copy);
  if (piena_layer_get_cells (layer))
    piena_edit_set_cells (history, copy, piena_layer_get_cells (layer));
  for (guint i = 0; i < piena_layer_get_objects (layer)->len; i++)
    {
      if (piena_object_is_rule_result (piena_layer_get_objects (layer)->pdata[i]))
        continue;

      PienaObject *object = piena_object_copy (piena_layer_get_objects (layer)->pdata[i]);
      object->layer = piena_layer_get_id (copy);
      g_ptr_array_add (objects, object);
    }
  for (guint i = 0; i < piena_layer_get_children (layer)->len; i++)
    copy_layer (editor, piena_layer_get_children (layer)->pdata[i], copy, objects);
  return copy;
}

void
piena_layers_duplicate (PienaEditor *editor)
{
  PienaHistory *history = piena_editor_get_history (editor);
  g_autoptr (GPtrArray) objects = g_ptr_array_new ();

  piena_history_begin (history, _ ("Duplicate Layer"));

  piena_edit_lift_derived_cells (history);

  PienaLayer *copy = copy_layer (editor, piena_editor_get_layer (editor), NULL, objects);
  g_array_unref (
      piena_edit_add_copies (history, objects, &(PienaCopying){ .same_map = TRUE, .layer = copy }));
  commit (editor, copy);
}

void
piena_layers_remove (PienaEditor *editor)
{
  PienaHistory *history = piena_editor_get_history (editor);

  piena_history_begin (history, _ ("Remove Layer"));

  PienaLayer *layer = piena_editor_get_layer (editor), *group = piena_layer_get_parent (layer);
  const GPtrArray *siblings = piena_layer_get_children (group);
  guint position = piena_layer_get_position (layer);

  g_autoptr (PienaMap) before = piena_map_copy (piena_editor_get_map (editor));
  piena_edit_remove_layer (history, layer);
  piena_edit_release_orphans (history, before);
  commit (editor, siblings->len > 0                ? siblings->pdata[position - (position > 0)]
                  : piena_layer_get_parent (group) ? group
                                                   : NULL);
}

void
piena_layers_group (PienaEditor *editor)
{
  piena_history_begin (piena_editor_get_history (editor), _ ("Group Layer"));

  PienaLayer *layer = piena_editor_get_layer (editor);
  g_autoptr (PienaLayer) group = make_layer (piena_editor_get_map (editor), PIENA_LAYER_GROUP);

  insert_above (editor, layer, group);
  piena_edit_insert_layer (piena_editor_get_history (editor), group, 0, layer);
  commit (editor, group);
}

/* The layers of a storey stay at its level when their group goes. */
static void
lift (PienaEditor *editor, PienaLayer *layer, double levels)
{
  if (levels == 0 || piena_layer_get_layer_type (layer) == PIENA_LAYER_IMAGE)
    return;

  PienaLayerInfo *info = piena_layer_info_copy (piena_layer_get_info (layer));
  info->level += levels;
  piena_edit_set_layer_info (piena_editor_get_history (editor), layer, info);
}

void
piena_layers_ungroup (PienaEditor *editor)
{
  piena_history_begin (piena_editor_get_history (editor), _ ("Ungroup Layers"));

  PienaLayer *group = piena_editor_get_layer (editor), *lowest = NULL;
  const GPtrArray *children = piena_layer_get_children (group);

  while (children->len > 0)
    {
      insert_above (editor, group, lowest = children->pdata[children->len - 1]);
      lift (editor, lowest, piena_layer_get_info (group)->level);
    }
  piena_edit_remove_layer (piena_editor_get_history (editor), group);
  commit (editor, lowest);
}

static int
count_levels (PienaLayer *layer)
{
  const GPtrArray *children = piena_layer_get_children (layer);
  int most = 0;

  for (guint i = 0; i < children->len; i++)
    {
      int levels = count_levels (children->pdata[i]);
      most = MAX (most, levels);
    }
  return most + 1;
}

gboolean
piena_layers_can_group (PienaLayer *layer)
{
  int depth = count_levels (layer);

  for (PienaLayer *above = layer; (above = piena_layer_get_parent (above));)
    depth++;
  return depth <= PIENA_MAX_LAYER_DEPTH;
}

gboolean
piena_layers_can_move (PienaLayer *layer, PienaLayer *group)
{
  int depth = count_levels (layer) - 1;

  for (; group; group = piena_layer_get_parent (group), depth++)
    if (group == layer)
      return FALSE;
  return depth <= PIENA_MAX_LAYER_DEPTH;
}

void
piena_layers_move (PienaEditor *editor, PienaLayer *layer, PienaLayer *group, guint position)
{
  gboolean same_group = piena_layer_get_parent (layer) == group;

  if (same_group && piena_layer_get_position (layer) < position)
    position--;
  if (!piena_layers_can_move (layer, group) || (same_group && piena_layer_get_position (layer) == position))
    return;
  piena_history_begin (piena_editor_get_history (editor), _ ("Move Layer"));
  piena_edit_insert_layer (piena_editor_get_history (editor), group, (int) position, layer);
  commit (editor, layer);
}

gboolean
piena_layers_shift (PienaEditor *editor, PienaLayer *layer, int step)
{
  PienaLayer *group = piena_layer_get_parent (layer);
  const GPtrArray *siblings = piena_layer_get_children (group);
  guint at = piena_layer_get_position (layer) + step;
  PienaLayer *passed = at < siblings->len ? siblings->pdata[at] : group;

  if (!piena_layer_get_parent (passed))
    return FALSE;
  if (!editor)
    return TRUE;
  if (passed != group && piena_layer_get_layer_type (passed) == PIENA_LAYER_GROUP
      && piena_layers_can_move (layer, passed))
    piena_layers_move (editor, layer, passed, step > 0 ? 0 : piena_layer_get_children (passed)->len);
  else
    piena_layers_move (editor, layer, piena_layer_get_parent (passed),
                       piena_layer_get_position (passed) + (step > 0));
  return TRUE;
}
