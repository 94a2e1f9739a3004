#include "edit/editor/editor.h"

#include "model/region-layers.h"

#include <string.h>

#define MAX_MEMORIES 100

/* What was last selected in one state of the history. */
typedef struct
{
  guint64 state;
  GArray *objects;
  PienaCells *cells;
} Memory;

struct _PienaEditor
{
  GObject parent_instance;
  PienaHistory *history;
  guint layer;
  double level; /* of that layer, when "layer-changed" last told of it */
  gboolean whole;
  guint last_layers[PIENA_LAYER_GROUP + 1]; /* ids, by type */
  GArray *tiles;
  PienaMap *stamp;
  GArray *objects;
  GHashTable *selected; /* the same ids */
  PienaCells *cells;
  GArray *memories; /* oldest first */
  guint64 state;    /* the history's, when it last reported one */
};

G_DEFINE_FINAL_TYPE (PienaEditor, piena_editor, G_TYPE_OBJECT)

enum
{
  LAYER_CHANGED,
  BRUSH_CHANGED,
  SELECTION_CHANGED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static void
piena_editor_finalize (GObject *object)
{
  PienaEditor *self = PIENA_EDITOR (object);

  g_object_unref (self->history);
  g_array_unref (self->tiles);
  g_clear_object (&self->stamp);
  g_array_unref (self->objects);
  g_hash_table_unref (self->selected);
  piena_cells_free (self->cells);
  g_array_unref (self->memories);
  G_OBJECT_CLASS (piena_editor_parent_class)->finalize (object);
}

static void
piena_editor_class_init (PienaEditorClass *klass)
{
  static const char *const names[] = { "layer-changed", "brush-changed", "selection-changed" };

  G_OBJECT_CLASS (klass)->finalize = piena_editor_finalize;
  for (int i = 0; i < N_SIGNALS; i++)
    signals[i] =
        g_signal_new (names[i], PIENA_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
clear_memory (gpointer data)
{
  g_array_unref (((Memory *) data)->objects);
  piena_cells_free (((Memory *) data)->cells);
}

static void
piena_editor_init (PienaEditor *self)
{
  self->whole = TRUE;
  self->tiles = g_array_new (FALSE, FALSE, sizeof (PienaTile));
  self->objects = g_array_new (FALSE, FALSE, sizeof (guint));
  self->selected = g_hash_table_new (NULL, NULL);
  self->cells = piena_cells_new ();
  self->memories = g_array_new (FALSE, FALSE, sizeof (Memory));
  g_array_set_clear_func (self->memories, clear_memory);
}

PienaMap *
piena_editor_get_map (PienaEditor *self)
{
  return piena_history_get_map (self->history);
}

PienaHistory *
piena_editor_get_history (PienaEditor *self)
{
  return self->history;
}

PienaLayer *
piena_editor_get_layer (PienaEditor *self)
{
  return piena_map_get_layer (piena_editor_get_map (self), self->layer);
}

double
piena_editor_get_level (PienaEditor *self)
{
  PienaLayer *layer = piena_editor_get_layer (self);

  return layer ? piena_layer_get_level (layer) : self->level;
}

gboolean
piena_editor_is_whole (PienaEditor *self)
{
  return self->whole;
}

gboolean
piena_editor_reaches (PienaEditor *self, PienaLayer *layer)
{
  return piena_layer_is_editable (layer)
         && (self->whole || piena_layer_is_on_storey (layer, piena_editor_get_level (self)));
}

GPtrArray *
piena_editor_list_layers (PienaEditor *self)
{
  return piena_map_list_storey_layers (piena_editor_get_map (self), piena_editor_get_level (self));
}

/* What is hidden must not stay selected, or Delete would remove it unseen. */
static void
deselect_other_storeys (PienaEditor *self)
{
  PienaMap *map = piena_editor_get_map (self);
  g_autoptr (GArray) kept = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < self->objects->len; i++)
    {
      const PienaObject *object = piena_map_get_object (map, g_array_index (self->objects, guint, i));

      if (object && piena_layer_is_on_storey (piena_map_get_layer (map, object->layer), self->level))
        g_array_append_val (kept, object->id);
    }
  piena_editor_select_objects (self, (guint *) kept->data, kept->len);
}

void
piena_editor_set_whole (PienaEditor *self, gboolean whole)
{
  if (self->whole == whole)
    return;
  self->whole = whole;
  if (!whole)
    deselect_other_storeys (self);
  g_signal_emit (self, signals[LAYER_CHANGED], 0);
}

void
piena_editor_set_layer (PienaEditor *self, PienaLayer *layer)
{
  guint id = layer ? piena_layer_get_id (layer) : 0;
  double level = piena_layer_get_level (layer);
  gboolean same_storey = piena_levels_equal (level, self->level);

  if (id == self->layer && same_storey)
    return;
  self->layer = id;
  self->level = level;
  if (!same_storey)
    {
      self->whole = FALSE;
      deselect_other_storeys (self);
    }
  if (layer && !piena_layer_get_info (layer)->rules)
    self->last_layers[piena_layer_get_layer_type (layer)] = id;
  g_signal_emit (self, signals[LAYER_CHANGED], 0);
}

gboolean
piena_layer_is_editable (PienaLayer *layer)
{
  PienaLayerEffect effect = piena_layer_get_effect (layer);

  return layer && effect.visible && !effect.locked;
}

PienaLayer *
piena_editor_find_layer (PienaEditor *self, PienaLayerType type)
{
  PienaMap *map = piena_editor_get_map (self);
  PienaLayer *current = piena_editor_get_layer (self),
             *found = piena_map_get_layer (map, self->last_layers[type]);

  /* A rule layer is only edited while it is the current one. */
  if (current && piena_layer_get_layer_type (current) == type && piena_layer_get_info (current)->rules)
    return current;
  if (found && piena_layer_get_layer_type (found) == type && !piena_layer_is_region (found)
      && piena_layer_is_on_storey (found, piena_editor_get_level (self)))
    return found;

  g_autoptr (GPtrArray) layers = piena_editor_list_layers (self);
  found = NULL;
  for (guint i = 0; i < layers->len; i++)
    {
      PienaLayer *layer = layers->pdata[type == PIENA_LAYER_TILES ? i : layers->len - 1 - i];

      if (piena_layer_get_layer_type (layer) != type || piena_layer_is_region (layer)
          || piena_layer_get_info (layer)->rules || !piena_layer_is_editable (layer))
        continue;
      /* Things belong where they are sorted by depth, not among hotspots. */
      if (type != PIENA_LAYER_OBJECTS || piena_layer_get_info (layer)->sort == PIENA_SORT_DEPTH)
        return layer;
      found = found ?: layer;
    }
  return found;
}

const GArray *
piena_editor_get_tiles (PienaEditor *self)
{
  return self->tiles;
}

/* Of 32-bit items; @items may point into the array. FALSE if it had them already. */
static gboolean
replace_items (GArray **array, const guint32 *items, guint n_items)
{
  if ((*array)->len == n_items
      && (n_items == 0 || memcmp ((*array)->data, items, n_items * sizeof *items) == 0))
    return FALSE;

  GArray *old = *array;
  *array = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof *items), items, n_items);
  g_array_unref (old);
  return TRUE;
}

void
piena_editor_set_tiles (PienaEditor *self, const PienaTile *tiles, guint n_tiles)
{
  gboolean changed = replace_items (&self->tiles, tiles, n_tiles);

  if ((n_tiles > 0 && g_set_object (&self->stamp, NULL)) || changed)
    g_signal_emit (self, signals[BRUSH_CHANGED], 0);
}

PienaMap *
piena_editor_get_stamp (PienaEditor *self)
{
  return self->stamp;
}

void
piena_editor_set_stamp (PienaEditor *self, PienaMap *stamp)
{
  if (g_set_object (&self->stamp, stamp))
    g_signal_emit (self, signals[BRUSH_CHANGED], 0);
}

const GArray *
piena_editor_get_objects (PienaEditor *self)
{
  return self->objects;
}

gboolean
piena_editor_is_selected (PienaEditor *self, guint id)
{
  return g_hash_table_contains (self->selected, GUINT_TO_POINTER (id));
}

static Memory *
find_memory (PienaEditor *self)
{
  for (guint i = 0; i < self->memories->len; i++)
    if (g_array_index (self->memories, Memory, i).state == self->state)
      return &g_array_index (self->memories, Memory, i);
  return NULL;
}

/* Not between a step and its signal, when what no longer exists drops out. */
static void
remember_selection (PienaEditor *self)
{
  if (piena_history_get_state (self->history) != self->state)
    return;

  Memory *old = find_memory (self),
         memory = { self->state, g_array_ref (self->objects), piena_cells_copy (self->cells) };
  if (old || self->memories->len == MAX_MEMORIES)
    g_array_remove_index (self->memories, old ? old - (Memory *) self->memories->data : 0);
  g_array_append_val (self->memories, memory);
}

static void
announce_selection (PienaEditor *self)
{
  remember_selection (self);
  g_signal_emit (self, signals[SELECTION_CHANGED], 0);
}

void
piena_editor_select_objects (PienaEditor *self, const guint *ids, guint n_ids)
{
  g_autoptr (GArray) valid = g_array_new (FALSE, FALSE, sizeof (guint));

  g_hash_table_remove_all (self->selected);
  for (guint i = 0; i < n_ids; i++)
    if (piena_map_get_object (piena_editor_get_map (self), ids[i])
        && g_hash_table_add (self->selected, GUINT_TO_POINTER (ids[i])))
      g_array_append_val (valid, ids[i]);
  if (replace_items (&self->objects, (guint *) valid->data, valid->len))
    announce_selection (self);
}

const PienaCells *
piena_editor_get_cells (PienaEditor *self)
{
  return self->cells;
}

void
piena_editor_select_cells (PienaEditor *self, PienaCells *cells)
{
  g_autoptr (PienaCells) old = self->cells;

  self->cells = cells ?: piena_cells_new ();
  if (!piena_cells_is_empty (old) || !piena_cells_is_empty (self->cells))
    announce_selection (self);
}

/* On the storey that was current, if anything is left of it, or else on the ground. */
static void
choose_layer (PienaEditor *self)
{
  g_autoptr (GPtrArray) left = piena_editor_list_layers (self);

  if (left->len == 0)
    self->level = 0;

  const GPtrArray *top = piena_layer_get_children (piena_map_get_root (piena_editor_get_map (self)));
  PienaLayer *layer = piena_editor_find_layer (self, PIENA_LAYER_TILES)
                          ?: piena_editor_find_layer (self, PIENA_LAYER_OBJECTS);

  piena_editor_set_layer (self, layer || top->len == 0 ? layer : top->pdata[top->len - 1]);
}

/* Keeps the chosen elements that exist; if that leaves none, takes the map's first. */
static void
choose_tiles (PienaEditor *self)
{
  PienaMap *map = piena_editor_get_map (self);
  g_autoptr (GArray) tiles = g_array_new (FALSE, FALSE, sizeof (PienaTile));

  for (guint i = 0; i < self->tiles->len; i++)
    if (piena_map_get_element (map, g_array_index (self->tiles, PienaTile, i)))
      g_array_append_val (tiles, g_array_index (self->tiles, PienaTile, i));
  for (guint i = 0; tiles->len == 0 && i < piena_map_count_palettes (map); i++)
    {
      PienaPalette *palette = piena_map_get_nth_palette (map, i);
      const PienaElement *first = piena_palette_get_nth (palette, 0);

      if (first)
        g_array_append_vals (
            tiles, &(PienaTile){ piena_tile_make (piena_palette_get_slot (palette), first->id) }, 1);
    }
  if (replace_items (&self->tiles, (PienaTile *) tiles->data, tiles->len))
    g_signal_emit (self, signals[BRUSH_CHANGED], 0);
}

static void
map_changed (PienaEditor *self, const PienaChange *change)
{
  if (piena_history_is_previewing (self->history))
    return;
  if (change->flags & PIENA_CHANGE_LAYERS && !piena_editor_get_layer (self))
    choose_layer (self);
  else if (change->flags & (PIENA_CHANGE_LAYERS | PIENA_CHANGE_LAYER_INFO))
    piena_editor_set_layer (self, piena_editor_get_layer (self));
  if (change->flags & (PIENA_CHANGE_PALETTES | PIENA_CHANGE_ELEMENTS))
    choose_tiles (self);
  if (change->flags & (PIENA_CHANGE_LAYERS | PIENA_CHANGE_OBJECTS))
    piena_editor_select_objects (self, (guint *) self->objects->data, self->objects->len);
}

/* A state in which nothing was selected leaves the selection alone: it may have been hard to make. */
static void
history_changed (PienaEditor *self)
{
  self->state = piena_history_get_state (self->history);

  const Memory *memory = find_memory (self);
  if (memory && (memory->objects->len > 0 || !piena_cells_is_empty (memory->cells)))
    {
      g_autoptr (GArray) objects = g_array_ref (memory->objects);

      piena_editor_select_cells (self, piena_cells_copy (memory->cells));
      piena_editor_select_objects (self, (guint *) objects->data, objects->len);
    }
  remember_selection (self);
}

PienaEditor *
piena_editor_new (PienaHistory *history)
{
  PienaEditor *self = g_object_new (PIENA_TYPE_EDITOR, NULL);

  self->history = g_object_ref (history);
  self->state = piena_history_get_state (history);
  choose_layer (self);
  self->whole = TRUE;
  choose_tiles (self);
  g_signal_connect_object (history, "changed", G_CALLBACK (history_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (piena_editor_get_map (self), "changed", G_CALLBACK (map_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}
