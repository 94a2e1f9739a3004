#include "edit/turn/contents.h"

#include "edit/cells/region.h"
#include "edit/objects/objects.h"
#include "edit/objects/references.h"
#include "model/facings.h"

#include <glib/gi18n-lib.h>

#define ID(id) GUINT_TO_POINTER (id)

/* Cells */

typedef struct
{
  PienaMap *map;
  PienaTurn turn;
  const PienaCells *region;
  GHashTable *tiles; /* each tile that was met, to the turned one; NULL if the cells are no tiles */
  PienaCells *turned;
  GPtrArray *displaced; /* PienaObject */
  PienaArea area;
} CellTurning;

static CellTurning
cell_turning_make (PienaMap *map, PienaLayer *layer, const PienaCells *region, PienaTurn turn)
{
  gboolean has_tiles = layer && piena_layer_get_layer_type (layer) == PIENA_LAYER_TILES;

  return (CellTurning){ map,
                        turn,
                        region,
                        has_tiles ? g_hash_table_new (NULL, NULL) : NULL,
                        piena_cells_new (),
                        g_ptr_array_new_with_free_func ((GDestroyNotify) piena_object_unref) };
}

static void
cell_turning_clear (CellTurning *self)
{
  g_clear_pointer (&self->tiles, g_hash_table_unref);
  piena_cells_free (self->turned);
  g_ptr_array_unref (self->displaced);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CellTurning, cell_turning_clear)

/* Returns what @value becomes, and moves *@cell to where that lies. */
static guint32
turn_value (CellTurning *self, guint32 value, PienaCell *cell)
{
  if (!self->tiles)
    {
      *cell = piena_turn_cell (self->turn, *cell);
      return value;
    }

  PienaTile turned = GPOINTER_TO_UINT (g_hash_table_lookup (self->tiles, ID (value)));
  if (!turned)
    {
      turned = piena_map_turn_tile (self->map, value, self->turn.quarters);
      g_hash_table_insert (self->tiles, ID (value), ID (turned));
    }
  *cell = piena_turn_place_tile (self->turn, self->map, value, turned, *cell);
  return turned;
}

static PienaCell
get_size (const CellTurning *self, guint32 value)
{
  return piena_element_get_footprint (self->tiles ? piena_map_get_element (self->map, value) : NULL, value);
}

static void
turn_cell (PienaCell cell, guint32 value, gpointer data)
{
  CellTurning *self = data;

  if (self->region && !piena_cells_get (self->region, cell))
    return;
  value = turn_value (self, value, &cell);

  guint32 other = self->tiles ? piena_cells_get (self->turned, cell) : 0;
  if (other)
    {
      PienaObject *object = piena_object_new ();
      PienaCell size = get_size (self, value), other_size = get_size (self, other);

      if (size.pie * size.na > other_size.pie * other_size.na)
        PIENA_SWAP (value, other);
      object->tile = other;
      object->at = piena_cell_spot (cell);
      g_ptr_array_add (self->displaced, object);
    }
  piena_cells_set (self->turned, cell, value);
}

static void
add_displaced (PienaHistory *history, PienaLayer *layer, const GPtrArray *objects)
{
  /* Translators: the name of a new layer, for those tiles of the layer %s that came to lie on others. */
  g_autofree char *name = g_strdup_printf (_ ("%s (overlapping)"), piena_layer_get_info (layer)->name);
  g_autoptr (PienaLayer) above = piena_layer_new (PIENA_LAYER_OBJECTS, 0, name);
  g_autoptr (PienaLayerInfo) info = piena_layer_info_copy (piena_layer_get_info (layer));

  PIENA_SWAP (info->name, name);
  g_clear_pointer (&info->extra, g_variant_unref);
  piena_layer_swap_info (above, &info);
  piena_edit_insert_layer (history, piena_layer_get_parent (layer),
                           (int) piena_layer_get_position (layer) + 1, above);
  for (guint i = 0; i < objects->len; i++)
    piena_edit_add_object (history, above, piena_object_copy (objects->pdata[i]));
}

static void
put_cell (PienaCell cell, guint32 value, gpointer cells)
{
  piena_cells_set (cells, cell, value);
}

/* Empty tiles leave what they come to lie on, but level 0 is a level like any other. */
static PienaCells *
merge_turned (const CellTurning *self, const PienaCells *old, gboolean is_ground)
{
  PienaCells *cells = piena_cells_copy (old);
  g_autoptr (GArray) list = piena_region_list (self->region);

  for (guint i = 0; i < list->len; i++)
    {
      piena_cells_set (cells, g_array_index (list, PienaCell, i), 0);
      if (is_ground)
        piena_cells_set (cells, piena_turn_cell (self->turn, g_array_index (list, PienaCell, i)), 0);
    }
  piena_cells_foreach (self->turned, put_cell, cells);
  return cells;
}

void
piena_edit_turn_cells (PienaHistory *history, PienaLayer *layer, const PienaCells *region, PienaTurn turn)
{
  PienaMap *map = piena_history_get_map (history);
  g_auto (CellTurning) self = cell_turning_make (map, layer, region, turn);

  piena_cells_foreach (piena_map_get_cells (map, layer), turn_cell, &self);

  g_autoptr (PienaCells) merged =
      region ? merge_turned (&self, piena_map_get_cells (map, layer), !layer) : NULL;
  piena_edit_set_cells (history, layer, merged ?: self.turned);
  if (self.displaced->len > 0)
    add_displaced (history, layer, self.displaced);
}

static void
measure_cell (PienaCell cell, guint32 value, gpointer data)
{
  CellTurning *self = data;
  PienaCell size = get_size (self, turn_value (self, value, &cell));

  self->area = piena_area_union (self->area, PIENA_AREA (cell.pie, cell.na, size.pie, size.na));
}

PienaArea
piena_turn_measure_cells (PienaTurn turn, PienaMap *map, PienaLayer *layer)
{
  g_auto (CellTurning) self = cell_turning_make (map, layer, NULL, turn);

  piena_cells_foreach (piena_map_get_cells (map, layer), measure_cell, &self);
  return self.area;
}

/* Objects */

static PienaObject *
copy_turned (const PienaObject *old, PienaMap *map, PienaTurn turn)
{
  PienaObject *object = piena_object_copy (old);

  piena_object_turn (object, map, turn);
  return object;
}

PienaArea
piena_turn_measure_object (PienaTurn turn, PienaMap *map, const PienaObject *object)
{
  g_autoptr (PienaObject) turned = copy_turned (object, map, turn);

  return piena_map_get_object_area (map, turned);
}

static GHashTable *
collect_ids (const GPtrArray *family)
{
  GHashTable *ids = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < family->len; i++)
    g_hash_table_add (ids, ID (((PienaObject *) family->pdata[i])->id));
  return ids;
}

/* With its base turned too, a part differs from it in just what was overridden. */
static void
turn_base (PienaObject *object, PienaMap *map, PienaTurn turn)
{
  PienaPart *old = object->part;
  g_autoptr (PienaObject) base = old->base ? copy_turned (old->base, map, turn) : NULL;

  object->part = piena_part_new (&(PienaPart){ .owner = old->owner, .key = old->key, .base = base });
  piena_part_unref (old);
}

void
piena_edit_turn_objects (PienaHistory *history, const GPtrArray *family, PienaTurn turn,
                         const PienaCells *old_ground)
{
  PienaMap *map = piena_history_get_map (history);
  g_autoptr (GHashTable) ids = collect_ids (family);

  for (guint i = 0; i < family->len; i++)
    {
      const PienaObject *old = family->pdata[i];
      gboolean follows = old->part && g_hash_table_contains (ids, ID (old->part->owner));

      /* A room's walls are made anew from its turned outline. */
      if (follows && !piena_map_get_object (map, old->part->owner)->instance)
        continue;

      PienaObject *object = copy_turned (old, map, turn);
      if (follows)
        turn_base (object, map, turn);
      else if (old_ground && object->tile)
        object->z = CLAMP (old->z
                               + ((gint32) piena_cells_get (old_ground, piena_object_get_cell (old))
                                  - piena_map_get_level (map, piena_object_get_cell (object))),
                           -PIENA_MAX_LEVEL, PIENA_MAX_LEVEL);
      piena_edit_set_object (history, object);
    }
}

typedef struct
{
  PienaTurn turn;
  const PienaCells *region;
  GHashTable *holders; /* the ids of the objects whose references turn; NULL for all references */
} ReferenceTurning;

static PienaReferenceAction
turn_reference (PienaReference *reference, gpointer data)
{
  const ReferenceTurning *self = data;
  const PienaObject *holder = reference->holder.object;

  if (reference->map || (self->region && !piena_cells_get (self->region, reference->cell))
      || (self->holders && (!holder || !g_hash_table_contains (self->holders, ID (holder->id)))))
    return PIENA_REFERENCE_KEEP;
  reference->cell = piena_turn_cell (self->turn, reference->cell);
  return PIENA_REFERENCE_CHANGE;
}

void
piena_edit_turn_references (PienaHistory *history, const GPtrArray *family, const PienaCells *region,
                            PienaTurn turn)
{
  g_autoptr (GHashTable) holders = family ? collect_ids (family) : NULL;

  piena_edit_rewrite_references (history, PIENA_REFERENCE_CELL, turn_reference,
                                 &(ReferenceTurning){ turn, region, holders });
}

/* Children may lie far off, and what the user has chosen is what should stay in its place. */
static PienaArea
measure_parents (PienaMap *map, const GPtrArray *family, PienaTurn turn)
{
  g_autoptr (GHashTable) ids = collect_ids (family);
  PienaArea area = { 0 };

  for (guint i = 0; i < family->len; i++)
    if (!g_hash_table_contains (ids, ID (((PienaObject *) family->pdata[i])->parent)))
      area = piena_area_union (area, piena_turn_measure_object (turn, map, family->pdata[i]));
  return piena_area_is_empty (area) ? piena_turn_area (turn, piena_family_get_area (map, family)) : area;
}

/* In a whole map, those without a facing go on looking at the player. Here the user asks them to turn. */
static void
turn_usual_facing (PienaHistory *history, const PienaObject *old, int quarters)
{
  PienaMap *map = piena_history_get_map (history);
  g_autoptr (PienaObject) object = piena_object_copy (piena_map_get_object (map, old->id));

  if (old->part || piena_properties_find (old->properties, PIENA_KEY_FACING))
    return;

  const PienaProperties *before = object->properties;
  piena_object_turn_usual_facing (object, map, quarters);
  if (object->properties != before)
    piena_edit_set_object (history, g_steal_pointer (&object));
}

void
piena_edit_turn_family (PienaHistory *history, const GPtrArray *family, int quarters)
{
  PienaMap *map = piena_history_get_map (history);
  PienaArea before = measure_parents (map, family, (PienaTurn){ 0 });
  PienaTurn turn = { quarters };
  g_autoptr (PienaCells) region = piena_cells_new ();

  turn = piena_turn_centre (turn, before, measure_parents (map, family, turn));
  piena_region_add_area (region, piena_area_intersect (before, piena_map_get_area (map)));
  piena_edit_turn_objects (history, family, turn, NULL);
  for (guint i = 0; i < family->len; i++)
    turn_usual_facing (history, family->pdata[i], quarters);
  piena_edit_turn_references (history, family, region, turn);
}

void
piena_edit_swap_element (PienaHistory *history, const GArray *ids, PienaTile tile)
{
  for (guint i = 0; i < ids->len; i++)
    {
      const PienaObject *old =
          piena_map_get_object (piena_history_get_map (history), g_array_index (ids, guint, i));

      if (!old || !old->tile || old->tile == tile)
        continue;

      PienaObject *object = piena_object_copy (old);
      object->tile = tile;
      piena_edit_set_object (history, object);
    }
}
