#include "edit/editor/layers.h"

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

PienaLayer *
piena_layers_add (PienaEditor *editor, PienaLayerType type)
{
  piena_history_begin (piena_editor_get_history (editor), _ ("Add Layer"));

  g_autoptr (PienaLayer) layer = make_layer (piena_editor_get_map (editor), type);
  PienaLayer *below = piena_editor_get_layer (editor);

  /* A plain layer between two that are sorted by depth would part their scene. */
  if (type == PIENA_LAYER_OBJECTS
      || (type == PIENA_LAYER_TILES && below && piena_layer_get_info (below)->sort == PIENA_SORT_DEPTH))
    piena_layer_get_info (layer)->sort = PIENA_SORT_DEPTH;
  insert_above (editor, type == PIENA_LAYER_WALK ? NULL : below, layer);
  commit (editor, layer);
  return layer;
}

/* Calls @func with each object of @original and its counterpart in @copy, in groups too. */
typedef void (*PairFunc) (const PienaObject *original, const PienaObject *copy, gpointer data);

static void
foreach_pair (PienaLayer *original, PienaLayer *copy, PairFunc func, gpointer data)
{
  for (guint i = 0; i < piena_layer_get_objects (original)->len; i++)
    func (piena_layer_get_objects (original)->pdata[i], piena_layer_get_objects (copy)->pdata[i], data);
  for (guint i = 0; i < piena_layer_get_children (original)->len; i++)
    foreach_pair (piena_layer_get_children (original)->pdata[i], piena_layer_get_children (copy)->pdata[i],
                  func, data);
}

static void
note_new_id (const PienaObject *original, const PienaObject *copy, gpointer ids)
{
  g_hash_table_insert (ids, GUINT_TO_POINTER (original->id), GUINT_TO_POINTER (copy->id));
}

static void
set_parent (PienaHistory *history, guint id, guint parent)
{
  PienaObject *object = piena_object_copy (piena_map_get_object (piena_history_get_map (history), id));

  object->parent = parent;
  piena_edit_set_object (history, object);
}

void
piena_layers_duplicate (PienaEditor *editor)
{
  PienaHistory *history = piena_editor_get_history (editor);
  PienaMap *map = piena_editor_get_map (editor);

  piena_history_begin (history, _ ("Duplicate Layer"));

  PienaLayer *original = piena_editor_get_layer (editor);
  g_autoptr (PienaLayer) copy = piena_layer_copy (original);
  g_autoptr (GHashTable) ids = g_hash_table_new (NULL, NULL);
  PienaLayerInfo *info = piena_layer_get_info (copy);
  g_autofree char *stem = info->name;
  GHashTableIter iter;
  gpointer id;

  info->name = dup_free_name (map, stem);
  insert_above (editor, original, copy);

  /* The copy of a door belongs to the copy of its house. */
  foreach_pair (original, copy, note_new_id, ids);
  g_hash_table_iter_init (&iter, ids);
  while (g_hash_table_iter_next (&iter, NULL, &id))
    {
      gpointer parent = g_hash_table_lookup (
          ids, GUINT_TO_POINTER (piena_map_get_object (map, GPOINTER_TO_UINT (id))->parent));

      if (parent)
        set_parent (history, GPOINTER_TO_UINT (id), GPOINTER_TO_UINT (parent));
    }
  commit (editor, copy);
}

static void
free_orphans (PienaHistory *history)
{
  PienaMap *map = piena_history_get_map (history);
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);

  for (guint i = 0; i < layers->len; i++)
    for (guint j = 0; j < piena_layer_get_objects (layers->pdata[i])->len; j++)
      {
        const PienaObject *object = piena_layer_get_objects (layers->pdata[i])->pdata[j];

        if (object->parent && !piena_map_get_object (map, object->parent))
          set_parent (history, object->id, 0);
      }
}

void
piena_layers_remove (PienaEditor *editor)
{
  PienaHistory *history = piena_editor_get_history (editor);

  piena_history_begin (history, _ ("Remove Layer"));

  PienaLayer *layer = piena_editor_get_layer (editor), *group = piena_layer_get_parent (layer);
  const GPtrArray *siblings = piena_layer_get_children (group);
  guint position = piena_layer_get_position (layer);

  piena_edit_remove_layer (history, layer);
  free_orphans (history);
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

void
piena_layers_ungroup (PienaEditor *editor)
{
  piena_history_begin (piena_editor_get_history (editor), _ ("Ungroup Layers"));

  PienaLayer *group = piena_editor_get_layer (editor), *lowest = NULL;
  const GPtrArray *children = piena_layer_get_children (group);

  while (children->len > 0)
    insert_above (editor, group, lowest = children->pdata[children->len - 1]);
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
