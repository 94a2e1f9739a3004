#include "model/rules/results.h"

#include "model/equal.h"
#include "model/rules/inputs.h"
#include "model/rules/result-objects.h"

#include <string.h>

#define MAX_CHANGED_CELLS (1 << 22) /* in one area; beyond that, all is filled anew */
#define MAX_OBJECTS (1000 * 1000)   /* in a map, as a file can hold them; rules add no more */

/* Changes */

void
piena_rule_changes_add_area (PienaRuleChanges *changes, PienaArea area)
{
  changes->everything |= (gint64) area.n_pie * area.n_na > MAX_CHANGED_CELLS;
  if (changes->everything || piena_area_is_empty (area))
    return;
  changes->blocks = changes->blocks ?: g_hash_table_new_full (NULL, NULL, NULL, g_free);
  for (int na = area.na & -PIENA_CHUNK_SIZE; na < area.na + area.n_na; na += PIENA_CHUNK_SIZE)
    for (int pie = area.pie & -PIENA_CHUNK_SIZE; pie < area.pie + area.n_pie; pie += PIENA_CHUNK_SIZE)
      {
        PienaCell first = { pie, na };
        PienaArea *block = g_hash_table_lookup (changes->blocks, piena_chunk_key (first));

        if (!block)
          g_hash_table_insert (changes->blocks, piena_chunk_key (first), block = g_new0 (PienaArea, 1));
        *block = piena_area_union (*block, piena_area_intersect (area, piena_chunk_area (first)));
      }
}

void
piena_rule_changes_add_object (PienaRuleChanges *changes, PienaMap *map, const PienaObject *object)
{
  if (!object || changes->everything)
    return;

  /* A line on the border between two cells touches both. */
  PienaArea area =
      piena_object_get_area (object, piena_map_get_element (map, object->tile), piena_map_get_grid (map));
  piena_rule_changes_add_area (changes, piena_area_grow (area, object->tile ? 0 : 1));
}

void
piena_rule_changes_add_chunk (PienaRuleChanges *changes, PienaMap *map, PienaCell cell,
                              const PienaChunk *before, const PienaChunk *after)
{
  PienaArea chunk = piena_chunk_area (cell), area = piena_chunk_difference (before, after);
  int overhang = piena_map_get_reach (map) - 1;

  if (!piena_area_is_empty (area))
    piena_rule_changes_add_area (changes, PIENA_AREA (chunk.pie + area.pie, chunk.na + area.na,
                                                      area.n_pie + overhang, area.n_na + overhang));
}

void
piena_rule_changes_add_layer (PienaRuleChanges *changes, PienaLayer *layer)
{
  changes->layers = changes->layers ?: g_ptr_array_new ();
  g_ptr_array_add (changes->layers, layer);
}

void
piena_rule_changes_clear (PienaRuleChanges *changes)
{
  g_clear_pointer (&changes->layers, g_ptr_array_unref);
  g_clear_pointer (&changes->blocks, g_hash_table_unref);
}

/* Filling one layer */

typedef struct
{
  const PienaMapChanger *changer;
  PienaRuleChanges *changes; /* gets what the layer's new results mean to the next layers */
  PienaLayer *layer;
  const PienaCells *exceptions;
  PienaRuleMatcher *matcher;
} Filling;

static void
store_tiles (const Filling *self, PienaArea block, const GArray *choices, PienaCell first)
{
  const PienaChunk *old = piena_cells_get_chunk (piena_layer_get_cells (self->layer), first);
  const PienaChunk *kept = piena_cells_get_chunk (self->exceptions, first);
  PienaArea area = piena_area_intersect (block, piena_chunk_area (first));
  guint32 values[PIENA_CHUNK_CELLS] = { 0 };

  if (old)
    memcpy (values, old->values, sizeof values);
  PIENA_FOR_CELLS (cell, area)
    if (!kept || !kept->values[piena_chunk_offset (cell)])
      values[piena_chunk_offset (cell)] = 0;
  for (guint i = 0; i < choices->len; i++)
    {
      const PienaRuleChoice *choice = &g_array_index (choices, PienaRuleChoice, i);

      if (piena_area_contains (area, choice->cell)
          && (!kept || !kept->values[piena_chunk_offset (choice->cell)]))
        values[piena_chunk_offset (choice->cell)] = choice->tile;
    }
  if (old && memcmp (values, old->values, sizeof values) == 0)
    return;

  PienaChunk *chunk = piena_chunk_new (values);
  if (!chunk && !old)
    return;
  piena_rule_changes_add_chunk (self->changes, self->changer->map, first, old, chunk);
  self->changer->setters->set_chunk (self->changer->target, self->layer, first, chunk);
}

static void
remove_result (const Filling *self, const PienaObject *object)
{
  piena_rule_changes_add_object (self->changes, self->changer->map, object);
  self->changer->setters->remove_object (self->changer->target, object->id);
}

static gboolean
is_same_result (gconstpointer a, gconstpointer b)
{
  return ((const PienaObject *) a)->order == ((const PienaObject *) b)->order && piena_object_equal (a, b);
}

/* Makes @wanted the results of a cell that has those of @present. */
static void
replace_results (const Filling *self, GPtrArray *present, GPtrArray *wanted)
{
  for (guint i = 0; i < present->len; i++)
    if (!g_ptr_array_find_with_equal_func (wanted, present->pdata[i], is_same_result, NULL))
      remove_result (self, present->pdata[i]);
  for (guint i = 0; i < wanted->len; i++)
    if (!g_ptr_array_find_with_equal_func (present, wanted->pdata[i], is_same_result, NULL)
        && piena_map_count_objects (self->changer->map) < MAX_OBJECTS)
      {
        piena_rule_changes_add_object (self->changes, self->changer->map, wanted->pdata[i]);
        self->changer->setters->set_object (self->changer->target, piena_object_ref (wanted->pdata[i]));
      }
}

/* Both the results and the choices are in the order of their cells. */
static void
store_objects (const Filling *self, PienaArea block, const GArray *choices)
{
  g_autoptr (GPtrArray) all = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_object_unref);
  g_autoptr (GPtrArray) wanted = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_object_unref);
  g_autoptr (GPtrArray) present = g_ptr_array_new ();
  guint next = 0;

  piena_layer_find_rule_results (self->layer, block, all);
  for (guint i = 0; i < choices->len; i++)
    {
      const PienaRuleChoice *choice = &g_array_index (choices, PienaRuleChoice, i);

      if (piena_cells_get (self->exceptions, choice->cell))
        continue;
      while (next < all->len
             && ((PienaObject *) all->pdata[next])->order < piena_rule_result_order (choice->cell, 0))
        remove_result (self, all->pdata[next++]);
      g_ptr_array_set_size (present, 0);
      while (next < all->len
             && piena_cell_equal (piena_rule_result_get_cell (all->pdata[next]), choice->cell))
        g_ptr_array_add (present, all->pdata[next++]);
      g_ptr_array_set_size (wanted, 0);
      piena_rule_choice_list_objects (choice, self->changer, self->layer, present, wanted);
      replace_results (self, present, wanted);
    }
  while (next < all->len)
    remove_result (self, all->pdata[next++]);
}

static void
fill_block (const Filling *self, PienaArea block)
{
  const GArray *choices = piena_rule_matcher_choose (self->matcher, block);

  if (!piena_layer_get_cells (self->layer))
    {
      store_objects (self, block, choices);
      return;
    }
  for (int na = block.na & -PIENA_CHUNK_SIZE; na < block.na + block.n_na; na += PIENA_CHUNK_SIZE)
    for (int pie = block.pie & -PIENA_CHUNK_SIZE; pie < block.pie + block.n_pie; pie += PIENA_CHUNK_SIZE)
      store_tiles (self, block, choices, PIENA_CELL (pie, na));
}

static void
fill_area (const Filling *self, PienaArea area)
{
  int side = piena_rule_matcher_get_side (self->matcher);

  for (int na = area.na; na < area.na + area.n_na; na += side)
    for (int pie = area.pie; pie < area.pie + area.n_pie; pie += side)
      fill_block (self, piena_area_intersect (area, PIENA_AREA (pie, na, side, side)));
}

static int
compare_blocks (gconstpointer first, gconstpointer second)
{
  const PienaArea *a = first, *b = second;

  return a->na != b->na ? a->na - b->na : a->pie - b->pie;
}

/* Filling may add to @blocks. */
static void
fill_around (const Filling *self, GHashTable *blocks, int margin)
{
  g_autoptr (GArray) areas = g_array_new (FALSE, FALSE, sizeof (PienaArea));
  PienaArea grid = piena_grid_get_area (piena_map_get_grid (self->changer->map));
  GHashTableIter iter;
  gpointer block;

  if (!blocks)
    return;
  for (g_hash_table_iter_init (&iter, blocks); g_hash_table_iter_next (&iter, NULL, &block);)
    g_array_append_vals (areas, block, 1);
  g_array_sort (areas, compare_blocks);
  for (guint i = 0; i < areas->len; i++)
    fill_area (self,
               piena_area_intersect (grid, piena_area_grow (g_array_index (areas, PienaArea, i), margin)));
}

/* Notes in @contents where @layer holds tiles, things or results. */
static void
find_contents (PienaMap *map, PienaLayer *layer, PienaRuleChanges *contents)
{
  const GPtrArray *objects = piena_layer_get_objects (layer);
  const PienaCells *cells = piena_layer_get_cells (layer);
  g_autoptr (GArray) chunks = cells ? piena_cells_list_chunks (cells) : NULL;

  for (guint i = 0; chunks && i < chunks->len; i++)
    {
      PienaCell first = { g_array_index (chunks, PienaArea, i).pie, g_array_index (chunks, PienaArea, i).na };

      piena_rule_changes_add_chunk (contents, map, first, NULL, piena_cells_get_chunk (cells, first));
    }
  for (guint i = 0; i < objects->len; i++)
    {
      const PienaObject *object = objects->pdata[i];

      if (object->tile)
        piena_rule_changes_add_object (contents, map, object);
      if (piena_object_is_rule_result (object))
        piena_rule_changes_add_area (contents, piena_area_between (piena_rule_result_get_cell (object),
                                                                   piena_rule_result_get_cell (object)));
    }
}

static void
fill_whole (const Filling *self)
{
  PienaMap *map = self->changer->map;
  g_autoptr (GPtrArray) results = piena_layer_list_rule_results (self->layer);

  for (guint i = results->len; i-- > 0;)
    if (!piena_grid_contains (piena_map_get_grid (map), piena_rule_result_get_cell (results->pdata[i])))
      remove_result (self, results->pdata[i]);
  if (!piena_map_is_sparse_for_rules (map))
    {
      fill_area (self, piena_grid_get_area (piena_map_get_grid (map)));
      return;
    }

  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  g_auto (PienaRuleChanges) contents = { 0 };
  for (guint i = 0; i < layers->len; i++)
    find_contents (map, layers->pdata[i], &contents);
  fill_around (self, contents.blocks, 1);
}

void
piena_map_apply_rules (const PienaMapChanger *changer, PienaRuleChanges *changes)
{
  if (!changes->everything && !changes->layers && !changes->blocks)
    return;

  g_autoptr (GPtrArray) layers = piena_map_list_rule_layers (changer->map);
  for (guint i = 0; i < layers->len; i++)
    {
      PienaLayer *layer = layers->pdata[i];
      g_autoptr (PienaRuleMatcher) matcher = piena_rule_matcher_new (layer);
      const Filling self = { changer, changes, layer, piena_layer_get_rules (layer)->exceptions, matcher };

      if (changes->everything || (changes->layers && g_ptr_array_find (changes->layers, layer, NULL)))
        fill_whole (&self);
      else
        fill_around (&self, changes->blocks, piena_rule_matcher_get_margin (matcher));
    }
}

void
piena_map_remove_rule_results (PienaMap *map)
{
  g_autoptr (GPtrArray) layers = piena_map_list_rule_layers (map);
  g_autoptr (GArray) nothing = g_array_new (FALSE, FALSE, sizeof (PienaRuleChoice));
  const PienaMapChanger changer = piena_map_changer_in_place (map);

  for (guint i = 0; i < layers->len; i++)
    {
      PienaLayer *layer = layers->pdata[i];
      const Filling self = { &changer, &(PienaRuleChanges){ .everything = TRUE }, layer,
                             piena_layer_get_rules (layer)->exceptions };
      g_autoptr (GPtrArray) results = piena_layer_list_rule_results (layer);
      g_autoptr (GArray) chunks =
          piena_layer_get_cells (layer) ? piena_cells_list_chunks (piena_layer_get_cells (layer)) : NULL;

      for (guint j = results->len; j-- > 0;)
        remove_result (&self, results->pdata[j]);
      for (guint j = 0; chunks && j < chunks->len; j++)
        {
          PienaArea area = g_array_index (chunks, PienaArea, j);

          store_tiles (&self, area, nothing, PIENA_CELL (area.pie, area.na));
        }
    }
}
