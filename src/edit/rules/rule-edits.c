#include "edit/rules/rule-edits.h"

#include "edit/editor/storeys.h"
#include "edit/objects/references.h"
#include "edit/rules/forms.h"
#include "model/prefab.h"
#include "model/rules/exceptions.h"

#include <glib/gi18n-lib.h>

/* Takes @rules. */
static void
change_rules (PienaHistory *history, PienaLayer *layer, PienaLayerRules *rules, const char *label)
{
  PienaMapChanger changer = piena_edit_get_changer (history);

  piena_history_begin (history, label);
  piena_layer_change_rules (&changer, layer, rules);
  piena_history_commit (history);
}

static PienaLayerRules *
copy_rules (PienaLayer *layer)
{
  return piena_layer_rules_copy (piena_layer_get_rules (layer));
}

static gboolean
has_id (const GArray *sets, guint id)
{
  for (guint i = 0; i < sets->len; i++)
    {
      const PienaRuleSet *set = &g_array_index (sets, PienaRuleSet, i);

      for (guint j = 0; j < set->rules->len; j++)
        if (((PienaRule *) set->rules->pdata[j])->id == id)
          return TRUE;
    }
  return piena_rule_sets_find (sets, id) != NULL;
}

/* Rules and sets take their ids from the run of the objects, so that two branches give out different ones. */
static guint
new_id (PienaMap *map, const GArray *sets)
{
  guint id = piena_map_new_object_id (map);

  while (has_id (sets, id))
    id = id % PIENA_MAX_ID + 1;
  return id;
}

static void
add_output (PienaRule *rule, PienaTile tile, GFile *prefab, double weight)
{
  for (guint i = 0; i < rule->outputs->len; i++)
    {
      const PienaRuleOutput *output = &g_array_index (rule->outputs, PienaRuleOutput, i);

      if (prefab ? output->prefab && g_file_equal (prefab, output->prefab) : output->tile == tile)
        return;
    }
  if (rule->outputs->len < PIENA_MAX_RULE_ITEMS)
    g_array_append_vals (rule->outputs,
                         &(PienaRuleOutput){ tile, prefab ? g_object_ref (prefab) : NULL, weight }, 1);
}

void
piena_editor_add_chosen_outputs (PienaEditor *editor, PienaRule *rule)
{
  PienaMap *map = piena_editor_get_map (editor), *stamp = piena_editor_get_stamp (editor);
  g_autoptr (GPtrArray) instances = stamp ? piena_map_list_instances (stamp) : g_ptr_array_new ();
  const GArray *tiles = piena_editor_get_tiles (editor);

  for (guint i = 0; i < instances->len; i++)
    {
      piena_map_share_prefabs (map, stamp);
      add_output (rule, 0, ((PienaObject *) instances->pdata[i])->instance->prefab, 1);
    }
  for (guint i = 0; instances->len == 0 && i < tiles->len; i++)
    {
      const PienaElement *element = piena_map_get_element (map, g_array_index (tiles, PienaTile, i));

      if (element)
        add_output (rule, g_array_index (tiles, PienaTile, i), NULL,
                    element->weight > 0 ? element->weight : 1);
    }
}

/* Tiles go above the ground, and objects next to the things, with which they are sorted by depth. */
static PienaLayer *
find_layer_below (PienaEditor *editor, PienaLayerType type)
{
  g_autoptr (GPtrArray) layers = piena_editor_list_layers (editor);
  PienaLayer *found = NULL;

  for (guint i = 0; i < layers->len; i++)
    {
      PienaLayerType other = piena_layer_get_layer_type (layers->pdata[i]);

      /* Walls and trees may be tiles too, on a layer above the ground that is sorted by depth. */
      gboolean has_things = piena_layer_get_info (layers->pdata[i])->sort == PIENA_SORT_DEPTH
                            && !piena_layer_get_rules (layers->pdata[i])
                            && (other == PIENA_LAYER_OBJECTS || (other == PIENA_LAYER_TILES && found));

      if (has_things && type == PIENA_LAYER_TILES)
        break;
      if (has_things
          || (other == PIENA_LAYER_OBJECTS && piena_layer_get_rules (layers->pdata[i]) && type == other))
        found = layers->pdata[i];
      else if ((other == PIENA_LAYER_TILES || (other == PIENA_LAYER_IMAGE && !found))
               && (!found || piena_layer_get_layer_type (found) != PIENA_LAYER_OBJECTS))
        found = layers->pdata[i];
    }
  return found;
}

/* The current layer if it is a rule layer of @type with room for a set, or else a new one. */
static PienaLayer *
ensure_layer (PienaEditor *editor, PienaLayerType type, const char *name)
{
  PienaHistory *history = piena_editor_get_history (editor);
  PienaLayer *current = piena_editor_get_layer (editor), *below = find_layer_below (editor, type);

  if (piena_layer_get_rules (current) && piena_layer_get_layer_type (current) == type
      && piena_layer_get_rules (current)->sets->len < PIENA_MAX_RULE_ITEMS)
    return current;

  g_autoptr (PienaLayer) layer = piena_layer_new (type, 0, name ?: _ ("Rules"));
  PienaLayerInfo *info = piena_layer_get_info (layer);

  info->rules = piena_layer_rules_copy (NULL);
  info->level = below ? piena_layer_get_info (below)->level : 0;
  if (type == PIENA_LAYER_OBJECTS || (below && piena_layer_get_info (below)->sort == PIENA_SORT_DEPTH))
    info->sort = PIENA_SORT_DEPTH;
  if (below)
    piena_edit_insert_layer (history, piena_layer_get_parent (below),
                             (int) piena_layer_get_position (below) + 1, layer);
  else
    piena_edit_insert_layer (history, piena_edit_ensure_storey (history, piena_editor_get_level (editor)), 0,
                             layer);
  return layer;
}

static PienaRuleSet *
append_set (PienaMap *map, GArray *sets, const char *name)
{
  PienaRuleSet set = piena_rule_set_make (new_id (map, sets), name);

  g_array_append_val (sets, set);
  return &g_array_index (sets, PienaRuleSet, sets->len - 1);
}

guint
piena_editor_add_rule (PienaEditor *editor, PienaRule *rule, PienaLayerType type)
{
  PienaHistory *history = piena_editor_get_history (editor);

  piena_history_begin (history, _ ("Add Rule"));

  PienaLayer *layer = ensure_layer (editor, type, rule->name);
  PienaLayerRules *rules = copy_rules (layer);
  PienaRuleSet *set =
      rules->sets->len ? &g_array_index (rules->sets, PienaRuleSet, rules->sets->len - 1) : NULL;

  if (!set || set->palette || !set->is_on || set->rules->len == PIENA_MAX_RULE_ITEMS)
    set = append_set (piena_editor_get_map (editor), rules->sets, _ ("Rule set"));

  guint id = rule->id = new_id (piena_editor_get_map (editor), rules->sets);
  g_ptr_array_add (set->rules, rule);
  change_rules (history, layer, rules, NULL);
  piena_history_commit (history);
  piena_editor_set_layer (editor, layer);
  return id;
}

guint
piena_editor_add_rule_set (PienaEditor *editor)
{
  PienaLayer *layer = piena_editor_get_layer (editor);
  PienaLayerRules *rules = copy_rules (layer);
  guint id = rules->sets->len < PIENA_MAX_RULE_ITEMS
                 ? append_set (piena_editor_get_map (editor), rules->sets, _ ("Rule set"))->id
                 : 0;

  change_rules (piena_editor_get_history (editor), layer, rules, _ ("Add Rule Set"));
  return id;
}

guint
piena_editor_use_shared_rule_set (PienaEditor *editor, PienaPalette *palette, guint id)
{
  PienaHistory *history = piena_editor_get_history (editor);
  PienaMap *map = piena_editor_get_map (editor);
  g_auto (PienaRuleSet) shared =
      piena_rule_set_copy (piena_rule_sets_find (piena_palette_get_info (palette)->rule_sets, id));
  PienaLayerType type = PIENA_LAYER_TILES;

  piena_rule_set_change_slot (&shared, piena_palette_get_slot (palette));
  for (guint i = 0; i < shared.rules->len; i++)
    if (piena_rule_get_layer_type (shared.rules->pdata[i], map) == PIENA_LAYER_OBJECTS)
      type = PIENA_LAYER_OBJECTS;
  piena_history_begin (history, _ ("Add Rule Set"));

  PienaLayer *layer = ensure_layer (editor, type, shared.name);
  PienaLayerRules *rules = copy_rules (layer);
  PienaRuleSet *set = append_set (map, rules->sets, NULL);
  guint own = set->id;

  set->palette = g_strdup (piena_palette_get_key (palette));
  set->shared = id;
  change_rules (history, layer, rules, NULL);
  piena_history_commit (history);
  piena_editor_set_layer (editor, layer);
  return own;
}

static guint
join_slots (guint slot, PienaTile tile)
{
  return !tile || slot == piena_tile_slot (tile) ? slot : slot ? G_MAXUINT : piena_tile_slot (tile);
}

/* The slot of all its tiles; 0 if it has none, and G_MAXUINT if they differ. */
static guint
find_slot (const PienaRuleSet *set)
{
  guint slot = 0;

  for (guint i = 0; i < set->rules->len; i++)
    {
      const PienaRule *rule = set->rules->pdata[i];

      for (guint j = 0; j < rule->conditions->len; j++)
        slot = join_slots (slot, g_array_index (rule->conditions, PienaCondition, j).match.tile);
      for (guint j = 0; j < rule->outputs->len; j++)
        slot = join_slots (slot, g_array_index (rule->outputs, PienaRuleOutput, j).tile);
    }
  return slot;
}

static gboolean
check_fit (const PienaRuleSet *set, PienaPalette *palette, GError **error)
{
  guint slot = find_slot (set);

  if (palette && (!slot || slot == piena_palette_get_slot (palette))
      && !piena_palette_get_info (palette)->missing)
    return TRUE;
  g_set_error_literal (
      error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
      _ ("A shared rule set is kept in a palette, so all its elements must come from that one palette."));
  return FALSE;
}

/* With an @id of 0 it is added. Returns its id there. */
static guint
store_in_palette (PienaHistory *history, PienaPalette *palette, guint id, const PienaRuleSet *set)
{
  g_autoptr (PienaPaletteInfo) info = piena_palette_info_copy (piena_palette_get_info (palette));
  g_auto (PienaRuleSet) copy = piena_rule_set_copy (set);
  PienaRuleSet *stored = piena_rule_sets_find (info->rule_sets, id)
                             ?: append_set (piena_history_get_map (history), info->rule_sets, NULL);

  id = stored->id;
  piena_rule_set_change_slot (&copy, PIENA_OWN_SLOT);
  PIENA_SWAP (stored->name, copy.name);
  PIENA_SWAP (stored->rules, copy.rules);
  if (!piena_rule_sets_equal (info->rule_sets, piena_palette_get_info (palette)->rule_sets))
    piena_edit_set_palette_info (history, palette, g_steal_pointer (&info));
  return id;
}

static gboolean
check_storable (PienaMap *map, const PienaRuleSet *set, GError **error)
{
  return !piena_map_find_shared_rule_set (map, set)
         || check_fit (set, piena_map_find_palette (map, set->palette), error);
}

gboolean
piena_edit_store_rule_set (PienaHistory *history, PienaLayer *layer, const PienaRuleSet *set, const char *key,
                           GError **error)
{
  PienaMap *map = piena_history_get_map (history);
  g_autoptr (PienaLayerRules) rules = copy_rules (layer);
  g_auto (PienaRuleSet) copy = piena_rule_set_copy (set);
  PienaRuleSet *own = piena_rule_sets_find (rules->sets, set->id);

  if (!check_storable (map, set, error))
    return FALSE;
  piena_history_begin (history, _ ("Change Rule"));
  own->is_on = set->is_on;
  if (piena_map_find_shared_rule_set (map, set))
    store_in_palette (history, piena_map_find_palette (map, set->palette), set->shared, set);
  else
    PIENA_SWAP (*own, copy);
  if (!piena_rule_sets_equal (rules->sets, piena_layer_get_rules (layer)->sets))
    change_rules (history, layer, g_steal_pointer (&rules), NULL);
  piena_history_commit_merging (history, key);
  return TRUE;
}

gboolean
piena_edit_move_rule (PienaHistory *history, PienaLayer *layer, guint set, guint rule, int step,
                      GError **error)
{
  PienaMap *map = piena_history_get_map (history);
  g_autoptr (PienaLayerRules) rules = copy_rules (layer);
  PienaRuleSet *first = (PienaRuleSet *) rules->sets->data, *own = piena_rule_sets_find (rules->sets, set);
  PienaRuleSet *next = (guint) (own - first + step) < rules->sets->len ? own + step : NULL;

  if (!rule && next)
    {
      PIENA_SWAP (*own, *next);
      change_rules (history, layer, g_steal_pointer (&rules), _ ("Move Rule Set"));
    }
  if (!rule)
    return TRUE;

  g_auto (PienaRuleSet) from = piena_map_resolve_rule_set (map, own), to = { 0 };
  guint at = 0;

  while (((PienaRule *) from.rules->pdata[at])->id != rule)
    at++;
  if (at + step < from.rules->len)
    PIENA_SWAP (from.rules->pdata[at], from.rules->pdata[at + step]);
  else if (next)
    {
      to = piena_map_resolve_rule_set (map, next);
      if (to.rules->len == PIENA_MAX_RULE_ITEMS || (to.palette && !piena_map_find_shared_rule_set (map, &to)))
        return TRUE;
      g_ptr_array_insert (to.rules, step > 0 ? 0 : -1, g_ptr_array_steal_index (from.rules, at));
    }
  if (!check_storable (map, &from, error) || (to.rules && !check_storable (map, &to, error)))
    return FALSE;
  piena_history_begin (history, _ ("Move Rule"));
  piena_edit_store_rule_set (history, layer, &from, NULL, NULL);
  if (to.rules)
    piena_edit_store_rule_set (history, layer, &to, NULL, NULL);
  piena_history_commit (history);
  return TRUE;
}

void
piena_edit_remove_rule_set (PienaHistory *history, PienaLayer *layer, guint id)
{
  PienaLayerRules *rules = copy_rules (layer);

  g_array_remove_index (rules->sets,
                        piena_rule_sets_find (rules->sets, id) - (PienaRuleSet *) rules->sets->data);
  change_rules (history, layer, rules, _ ("Remove Rule Set"));
}

PienaPalette *
piena_edit_share_rule_set (PienaHistory *history, PienaLayer *layer, guint id, GError **error)
{
  PienaMap *map = piena_history_get_map (history);
  g_autoptr (PienaLayerRules) rules = copy_rules (layer);
  PienaRuleSet *set = piena_rule_sets_find (rules->sets, id);
  guint slot = find_slot (set);
  PienaPalette *palette = slot == 0           ? piena_map_get_nth_palette (map, 0)
                          : slot == G_MAXUINT ? NULL
                                              : piena_map_get_palette (map, piena_tile_make (slot, 0));

  if (!check_fit (set, palette, error))
    return NULL;
  if (piena_palette_get_info (palette)->rule_sets->len == PIENA_MAX_RULE_ITEMS)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE, _ ("A palette holds at most %d rule sets."),
                   PIENA_MAX_RULE_ITEMS);
      return NULL;
    }
  piena_history_begin (history, _ ("Share Rule Set"));
  set->shared = store_in_palette (history, palette, 0, set);
  set->palette = g_strdup (piena_palette_get_key (palette));
  g_clear_pointer (&set->name, g_free);
  g_ptr_array_set_size (set->rules, 0);
  change_rules (history, layer, g_steal_pointer (&rules), NULL);
  piena_history_commit (history);
  return palette;
}

void
piena_edit_unshare_rule_set (PienaHistory *history, PienaLayer *layer, guint id)
{
  PienaLayerRules *rules = copy_rules (layer);
  PienaRuleSet *set = piena_rule_sets_find (rules->sets, id);
  g_auto (PienaRuleSet) copy = piena_map_resolve_rule_set (piena_history_get_map (history), set);

  PIENA_SWAP (*set, copy);
  g_clear_pointer (&set->palette, g_free);
  set->shared = 0;
  change_rules (history, layer, rules, _ ("Copy Rule Set into Map"));
}

void
piena_edit_reshuffle_rules (PienaHistory *history, PienaLayer *layer)
{
  PienaLayerRules *rules = copy_rules (layer);

  rules->seed = rules->seed % G_MAXINT + 1;
  change_rules (history, layer, rules, _ ("Reshuffle"));
}

static void
forget_if_empty (PienaCell cell, guint32 value, gpointer data)
{
  PienaCells **planes = data; /* the layer's cells or NULL, and the exceptions */

  if (!planes[0] || !piena_cells_get (planes[0], cell))
    piena_cells_set (planes[1], cell, 0);
}

void
piena_edit_restore_rule_results (PienaHistory *history, PienaLayer *layer)
{
  PienaLayerRules *rules = copy_rules (layer);

  piena_cells_foreach (piena_layer_get_rules (layer)->exceptions, forget_if_empty,
                       (PienaCells *[]){ piena_layer_get_cells (layer), rules->exceptions });
  change_rules (history, layer, rules, _ ("Restore Erased Results"));
}

void
piena_edit_bake_rules (PienaHistory *history, PienaLayer *layer)
{
  PienaMapChanger changer = piena_edit_get_changer (history);

  piena_history_begin (history, _ ("Bake Rules"));
  piena_layer_bake_rules (&changer, layer);
  piena_history_commit (history);
}
