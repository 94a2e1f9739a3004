#include "model/rules/result-objects.h"

#include "model/adoption.h"
#include "model/expansion.h"
#include "model/facings.h"
#include "model/rule-layers.h"
#include "model/storeys.h"
#include "model/turn.h"

/* The results of one cell while they are being made. */
typedef struct
{
  const PienaMapChanger *changer;
  const PienaRuleChoice *choice;
  const GPtrArray *present;
  GPtrArray *objects;
  guint layer, id; /* the id stands for the cell, and is the same in every process */
} Making;

static PienaObject *
find_present (const Making *self, guint id)
{
  for (guint i = 0; i < self->present->len; i++)
    if (((PienaObject *) self->present->pdata[i])->id == id)
      return self->present->pdata[i];
  return NULL;
}

static void
add (const Making *self, PienaObject *object, guint index)
{
  object->layer = self->layer;
  object->order = piena_rule_result_order (self->choice->cell, index);
  g_ptr_array_add (self->objects, object);
}

static PienaObject *
make_thing (const Making *self, PienaTile tile, PienaSpot at, guint id)
{
  PienaObject *object = piena_object_new ();

  for (guint tries = 1; piena_map_get_object (self->changer->map, id) && !find_present (self, id); tries++)
    id = piena_part_get_usual_id (id, tries);
  object->id = id;
  object->tile = tile;
  object->at = at;
  return object;
}

static double
get_inner_level (const PienaPrefab *prefab, PienaLayer *layer)
{
  return piena_layer_get_level (layer) - piena_layers_get_base_level (prefab->layers);
}

static void
add_prefab_cells (const Making *self, const PienaExpander *expander, PienaTurn turn)
{
  const PienaPrefab *prefab = expander->prefab;

  for (guint i = 0; i < prefab->cells->len; i++)
    {
      const PienaPrefabCell *inner = &g_array_index (prefab->cells, PienaPrefabCell, i);

      if (!inner->layer || piena_layer_get_layer_type (inner->layer) != PIENA_LAYER_TILES)
        continue;

      PienaTile turned = piena_map_turn_tile (prefab->map, inner->value, turn.quarters);
      PienaCell cell = piena_turn_place_tile (turn, prefab->map, inner->value, turned, inner->cell);
      PienaObject *object =
          make_thing (self, piena_map_adopt_tile (self->changer, prefab->map, turned, expander->tiles),
                      piena_cell_spot (cell), piena_part_get_usual_id (self->id, G_MAXUINT - i));

      object->z = get_inner_level (prefab, inner->layer);
      add (self, object, 1 + i);
    }
}

/* They are made as the parts of an instance would be, so that their references lead to each other. */
static void
add_prefab (const Making *self)
{
  const PienaPrefab *prefab = self->choice->prefab;
  g_autoptr (GHashTable) tiles = g_hash_table_new (NULL, NULL), parts = g_hash_table_new (NULL, NULL);
  g_autoptr (PienaObject) owner = piena_object_new ();
  const PienaExpander expander = { self->changer, prefab, tiles };
  PienaTurn turn = { self->choice->turns };
  PienaArea turned = piena_turn_area (turn, prefab->area);

  turn.shift = PIENA_CELL (self->choice->cell.pie - turned.pie, self->choice->cell.na - turned.na);
  add_prefab_cells (self, &expander, turn);
  owner->id = self->id;
  owner->at = piena_cell_spot (turn.shift);
  owner->instance = piena_prefab_instance_new (prefab->file);
  owner->instance->turns = turn.quarters;
  for (guint i = 0; i < prefab->objects->len; i++)
    {
      guint key = ((PienaObject *) prefab->objects->pdata[i])->id;

      g_hash_table_insert (parts, GUINT_TO_POINTER (key),
                           find_present (self, piena_part_get_usual_id (self->id, key)));
    }

  g_autoptr (GPtrArray) bases = piena_expander_list_objects (&expander, owner, parts);
  for (guint i = 0; i < bases->len; i++)
    {
      const PienaObject *inner = prefab->objects->pdata[i];
      PienaObject *object = piena_object_copy (bases->pdata[i]);

      /* The walls of a room come with the prefab, and must not be built again. */
      object->building = (PienaBuilding){ 0 };
      object->parent = object->parent == owner->id ? 0 : object->parent;
      object->z += get_inner_level (prefab, piena_map_get_layer (prefab->map, inner->layer));
      add (self, object, 1 + prefab->cells->len + i);
    }
}

void
piena_rule_choice_list_objects (const PienaRuleChoice *choice, const PienaMapChanger *changer,
                                PienaLayer *layer, const GPtrArray *present, GPtrArray *objects)
{
  PienaCell origin = piena_layer_get_rules (layer)->origin;
  guint row = piena_part_get_usual_id (piena_layer_get_id (layer), (guint) (choice->cell.na - origin.na));
  const Making self = { changer,
                        choice,
                        present,
                        objects,
                        piena_layer_get_id (layer),
                        piena_part_get_usual_id (row, (guint) (choice->cell.pie - origin.pie)) };
  PienaSpot at = { choice->cell.pie + choice->stray.pie, choice->cell.na + choice->stray.na };

  if (choice->prefab)
    add_prefab (&self);
  else
    add (&self, make_thing (&self, choice->tile, at, self.id), 0);
}
