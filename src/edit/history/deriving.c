#include "edit/history/deriving.h"

#include "model/building/construction.h"
#include "model/building/figures.h"
#include "model/derived.h"
#include "model/prefab.h"
#include "model/rules/results.h"

typedef struct
{
  PienaMap *map;
  GArray *records;
} Recorder;

static void
apply (Recorder *recorder, PienaRecord record)
{
  if (record.target)
    g_object_ref (record.target);
  piena_record_swap (&record, recorder->map);
  g_array_append_val (recorder->records, record);
}

static void
set_map_info (gpointer recorder, PienaMapInfo *info)
{
  apply (recorder, (PienaRecord){ .type = PIENA_RECORD_MAP_INFO, .state = info });
}

static void
set_layer_info (gpointer recorder, PienaLayer *layer, PienaLayerInfo *info)
{
  apply (recorder, (PienaRecord){ .type = PIENA_RECORD_LAYER_INFO, .target = layer, .state = info });
}

static void
set_chunk (gpointer recorder, PienaLayer *layer, PienaCell cell, PienaChunk *chunk)
{
  apply (recorder,
         (PienaRecord){ .type = PIENA_RECORD_CHUNK, .target = layer, .state = chunk, .cell = cell });
}

static void
set_object (gpointer recorder, PienaObject *object)
{
  apply (recorder, (PienaRecord){ .type = PIENA_RECORD_OBJECT, .id = object->id, .state = object });
}

static void
set_element (gpointer recorder, PienaPalette *palette, PienaElement *element)
{
  apply (recorder, (PienaRecord){ .type = PIENA_RECORD_ELEMENT,
                                  .id = element->id,
                                  .target = palette,
                                  .state = element,
                                  .position = G_MAXUINT });
}

static void
remove_object (gpointer recorder, guint id)
{
  apply (recorder, (PienaRecord){ .type = PIENA_RECORD_OBJECT, .id = id });
}

static void
insert_layer (gpointer recorder, PienaLayer *group, int position, PienaLayer *layer)
{
  apply (recorder, (PienaRecord){ .type = PIENA_RECORD_LAYER,
                                  .id = (guint) position,
                                  .target = layer,
                                  .state = g_object_ref (group) });
}

static void
add_palette (gpointer recorder, PienaPalette *palette)
{
  apply (recorder, (PienaRecord){ .type = PIENA_RECORD_PALETTE, .id = G_MAXUINT, .target = palette });
}

static const PienaMapSetters setters = {
  .set_map_info = set_map_info,
  .set_layer_info = set_layer_info,
  .set_chunk = set_chunk,
  .set_object = set_object,
  .set_element = set_element,
  .remove_object = remove_object,
  .insert_layer = insert_layer,
  .add_palette = add_palette,
};

void
piena_deriving_restart (PienaDeriving *self)
{
  self->n_seen = 0;
  piena_rule_following_clear (&self->rules);
}

static void
note_object (PienaDerivedChanges *changes, PienaMap *map, const PienaObject *object)
{
  changes->buildings = piena_area_union (changes->buildings, piena_map_find_building_change (map, object));
  if (object && (object->instance || object->part))
    g_hash_table_add (changes->owners,
                      GUINT_TO_POINTER (object->instance ? object->id : object->part->owner));
}

void
piena_deriving_update (PienaDeriving *self, PienaMap *map, GArray *records)
{
  g_autoptr (GHashTable) owners = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) removed = g_ptr_array_new ();
  PienaDerivedChanges changes = { self->is_stale, owners, removed };
  const PienaMapChanger changer = { map, &setters, &(Recorder){ map, records } };

  for (guint i = self->n_seen; i < records->len; i++)
    {
      const PienaRecord *record = &g_array_index (records, PienaRecord, i);

      if (record->type == PIENA_RECORD_OBJECT)
        {
          PienaObject *before = record->state, *after = piena_map_get_object (map, record->id);

          note_object (&changes, map, before);
          note_object (&changes, map, after);
          if (before && before->part && !after)
            g_ptr_array_add (removed, before);
        }
      else if (record->type != PIENA_RECORD_CHUNK)
        {
          changes.everything |= record->type != PIENA_RECORD_LAYER_INFO && piena_map_has_prefabs (map);
          changes.buildings = PIENA_EVERYWHERE;
        }
    }
  if (records->len > 0)
    {
      piena_map_update_derived (&changer, &changes);
      piena_rule_following_update (&self->rules, &changer, records, self->n_seen, self->is_stale);
    }
  self->n_seen = records->len;
}

void
piena_deriving_follow (PienaDeriving *self, PienaMap *map)
{
  if (!self->followed)
    {
      self->followed = g_array_new (FALSE, FALSE, sizeof (PienaRecord));
      g_array_set_clear_func (self->followed, piena_record_clear);
    }
  self->is_stale = FALSE;

  const PienaMapChanger changer = { map, &setters, &(Recorder){ map, self->followed } };
  piena_map_update_derived (&changer, &(PienaDerivedChanges){ .everything = piena_map_has_prefabs (map) });
  piena_map_apply_rules (&changer, &(PienaRuleChanges){ .everything = TRUE });
}

gboolean
piena_deriving_take_back (PienaDeriving *self, PienaMap *map)
{
  PienaCounters *counters = piena_map_get_counters (map);

  if (!self->followed)
    return self->is_stale;
  for (guint i = self->followed->len; i-- > 0;)
    {
      PienaRecord *record = &g_array_index (self->followed, PienaRecord, i);

      piena_record_swap (record, map);
      /* Otherwise every undo would use up a slot. */
      if (record->type == PIENA_RECORD_PALETTE && piena_palette_get_slot (record->target) == counters->slot)
        counters->slot--;
    }
  g_array_set_size (self->followed, 0);
  return TRUE;
}

void
piena_deriving_join (PienaDeriving *self, GArray *records)
{
  gsize count = 0;
  g_autofree PienaRecord *followed = self->followed ? g_array_steal (self->followed, &count) : NULL;

  g_array_prepend_vals (records, followed, count);
}

void
piena_deriving_clear (PienaDeriving *self)
{
  g_clear_pointer (&self->followed, g_array_unref);
  piena_rule_following_clear (&self->rules);
}
