#include "merge/renumber.h"

#include "formats/json/writer.h"
#include "model/equal.h"
#include "model/references.h"
#include "model/rule.h"

#define ID(id) GUINT_TO_POINTER (id)

static guint
translate (GHashTable *ids, guint id)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (ids, ID (id))) ?: id;
}

/* Palettes */

static gboolean
is_same_palette (PienaPalette *palette, PienaPalette *other)
{
  const PienaPaletteInfo *a = piena_palette_get_info (palette), *b = piena_palette_get_info (other);

  if (a->source || b->source)
    return a->source && b->source && g_file_equal (a->source, b->source);
  return g_strcmp0 (a->name, b->name) == 0;
}

static gboolean
has_palette_like (PienaMap *map, PienaPalette *palette)
{
  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    if (is_same_palette (piena_map_get_nth_palette (map, i), palette))
      return TRUE;
  return FALSE;
}

typedef enum
{
  MATCH_BOTH,
  MATCH_SOURCE, /* or the name, where keys go by position */
  MATCH_KEY,    /* it was renamed, or its file moved */
  N_MATCHES,
} Match;

static const char *
find_key (PienaMap *map, PienaPalette *palette, PienaMap *model, Match match, GHashTable *taken)
{
  PienaPalette *other;

  for (guint i = 0; (other = piena_map_get_nth_palette (model, i)); i++)
    {
      const char *key = piena_palette_get_key (other);
      gboolean has_key = g_str_equal (key, piena_palette_get_key (palette));
      gboolean is_named = piena_palette_get_info (palette)->source || piena_map_get_info (map)->origin.text;

      if (g_hash_table_contains (taken, key))
        continue;
      if (match == MATCH_KEY ? has_key && !has_palette_like (map, other)
                             : is_same_palette (palette, other) && (match == MATCH_BOTH ? has_key : is_named))
        return key;
    }
  return NULL;
}

static char *
dup_free_key (const char *wanted, PienaMap *const *models, guint count, GHashTable *taken)
{
  for (GString *key = g_string_new (wanted);; g_string_append_c (key, 'a'))
    {
      gboolean is_free = !g_hash_table_contains (taken, key->str);

      for (guint i = 0; i < count; i++)
        is_free = is_free && !piena_map_find_palette (models[i], key->str);
      if (is_free)
        return g_string_free (key, FALSE);
    }
}

static PienaReferenceAction
change_slot (PienaReference *reference, gpointer data)
{
  const guint *slots = data;

  if (reference->holder.palette || piena_tile_slot (reference->tile) != slots[0])
    return PIENA_REFERENCE_KEEP;
  reference->tile = piena_tile_make (slots[1], piena_tile_id (reference->tile));
  return PIENA_REFERENCE_CHANGE;
}

static void
change_key (PienaMap *map, guint position, const char *key)
{
  PienaPalette *old = piena_map_get_nth_palette (map, position);
  g_autoptr (PienaPalette) copy = piena_palette_copy (old, key);

  if (g_str_equal (key, piena_palette_get_key (old)) || !piena_map_insert_palette (map, (int) position, copy))
    return;

  guint slots[] = { piena_palette_get_slot (old), piena_palette_get_slot (copy) };
  piena_map_rewrite_references (map, &(PienaVisitor){ PIENA_REFERENCE_ELEMENT, change_slot, slots }, NULL,
                                NULL);
  piena_map_remove_palette (map, old);
}

/* A rule layer names the palettes of shared sets by their keys. */
static void
change_rule_keys (PienaMap *map, PienaLayerInfo *info, char *const *keys)
{
  g_autoptr (PienaLayerRules) old = info->rules;

  info->rules = piena_layer_rules_copy (old);
  for (guint i = 0; i < old->sets->len; i++)
    for (guint j = 0; keys[j]; j++)
      if (g_strcmp0 (g_array_index (old->sets, PienaRuleSet, i).palette,
                     piena_palette_get_key (piena_map_get_nth_palette (map, j)))
          == 0)
        {
          g_free (g_array_index (info->rules->sets, PienaRuleSet, i).palette);
          g_array_index (info->rules->sets, PienaRuleSet, i).palette = g_strdup (keys[j]);
        }
}

/* @keys has one for each palette. */
static void
change_keys (PienaMap *map, char *const *keys)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);

  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_info (layers->pdata[i])->rules)
      change_rule_keys (map, piena_layer_get_info (layers->pdata[i]), keys);
  for (guint i = 0; keys[i]; i++)
    change_key (map, i, keys[i]);
}

void
piena_align_palette_keys (PienaMap *map, PienaMap *const *models, guint count)
{
  guint n_palettes = piena_map_count_palettes (map);
  g_auto (GStrv) keys = g_new0 (char *, n_palettes + 1);
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);

  /* Only the first model is an ancestor, in which a key alone can name the same palette. */
  for (guint model = 0; model < count; model++)
    for (Match match = 0; match < (model ? MATCH_KEY : N_MATCHES); match++)
      for (guint i = 0; i < n_palettes; i++)
        {
          keys[i] = keys[i]
                        ?: g_strdup (
                            find_key (map, piena_map_get_nth_palette (map, i), models[model], match, taken));
          if (keys[i])
            g_hash_table_add (taken, keys[i]);
        }
  for (guint i = 0; i < n_palettes; i++)
    {
      keys[i] = keys[i]
                    ?: dup_free_key (piena_palette_get_key (piena_map_get_nth_palette (map, i)), models,
                                     count, taken);
      g_hash_table_add (taken, keys[i]);
    }
  change_keys (map, keys);
}

static GStrv
dup_keys_by_position (PienaMap *map)
{
  g_autoptr (PienaMap) counted = piena_map_new (piena_map_get_grid (map));
  GStrv keys = g_new0 (char *, piena_map_count_palettes (map) + 1);

  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    {
      keys[i] = piena_map_dup_free_key (counted);

      g_autoptr (PienaPalette) palette = piena_palette_new (keys[i], NULL);
      piena_map_insert_palette (counted, -1, palette);
    }
  return keys;
}

gboolean
piena_map_has_keys_by_position (PienaMap *map)
{
  g_auto (GStrv) keys = dup_keys_by_position (map);

  for (guint i = 0; keys[i]; i++)
    if (!g_str_equal (keys[i], piena_palette_get_key (piena_map_get_nth_palette (map, i))))
      return FALSE;
  return TRUE;
}

void
piena_map_give_keys_by_position (PienaMap *map)
{
  g_auto (GStrv) keys = dup_keys_by_position (map);

  change_keys (map, keys);
}

/* Elements */

typedef struct
{
  guint slot;
  GHashTable *ids;
} ElementIds;

static PienaReferenceAction
change_element (PienaReference *reference, gpointer data)
{
  const ElementIds *renamed = data;
  PienaTile old = reference->tile;

  if (piena_tile_slot (old) == renamed->slot)
    reference->tile = piena_tile_make (renamed->slot, translate (renamed->ids, piena_tile_id (old)));
  return reference->tile != old ? PIENA_REFERENCE_CHANGE : PIENA_REFERENCE_KEEP;
}

static void
replace_element (PienaPalette *palette, guint position, PienaElement *element)
{
  g_autoptr (PienaElement) old = NULL, new = element;

  piena_palette_swap_element (palette, piena_palette_get_nth (palette, position)->id, &old, &position);
  piena_palette_swap_element (palette, new->id, &new, &position);
}

static const PienaTerrainSet *
find_set (PienaPalette *palette, guint id)
{
  const GArray *sets = palette ? piena_palette_get_info (palette)->terrain_sets : NULL;

  for (guint i = 0; sets && i < sets->len; i++)
    if (g_array_index (sets, PienaTerrainSet, i).id == id)
      return &g_array_index (sets, PienaTerrainSet, i);
  return NULL;
}

static void
move_marks (PienaPalette *palette, guint from, guint to)
{
  for (guint i = 0; i < piena_palette_count (palette); i++)
    {
      const PienaElement *old = piena_palette_get_nth (palette, i);
      const PienaMarks *marks = piena_element_get_marks (old, from);

      if (!marks)
        continue;

      PienaElement *element = piena_element_copy (old);
      g_array_unref (element->marks);
      element->marks = g_array_copy (old->marks);
      g_array_index (element->marks, PienaMarks, marks - (const PienaMarks *) old->marks->data).set = to;
      replace_element (palette, i, element);
    }
}

static void
renumber_sets (PienaPalette *palette, PienaPalette *rival, PienaPalette *base)
{
  GArray *sets = piena_palette_get_info (palette)->terrain_sets;

  for (guint i = 0; i < sets->len; i++)
    {
      PienaTerrainSet *set = &g_array_index (sets, PienaTerrainSet, i);
      const PienaTerrainSet *other = find_set (base, set->id) ? NULL : find_set (rival, set->id);
      guint id = set->id;

      if (!other || g_strcmp0 (other->name, set->name) == 0)
        continue;
      while (find_set (palette, id) || find_set (rival, id) || find_set (base, id))
        id = id % PIENA_MAX_ID + 1;
      move_marks (palette, set->id, id);
      set->id = id;
    }
}

static guint
renumber_palette (PienaMap *map, PienaPalette *palette, PienaPalette *rival, PienaPalette *base,
                  gboolean remembers)
{
  g_autoptr (GHashTable) ids = g_hash_table_new (NULL, NULL);
  guint next = MAX (piena_palette_next_id (palette), piena_palette_next_id (rival));

  renumber_sets (palette, rival, base);
  next = MAX (next, base ? piena_palette_next_id (base) : 0);
  for (guint i = 0; i < piena_palette_count (palette) && next <= PIENA_MAX_ELEMENT_ID; i++)
    {
      const PienaElement *old = piena_palette_get_nth (palette, i),
                         *other = piena_palette_lookup (rival, old->id);

      if (!other || (base && piena_palette_lookup (base, old->id)) || piena_element_equal (old, other))
        continue;

      PienaElement *element = piena_element_copy (old);
      element->former_id = remembers ? (int) old->id : old->former_id;
      element->id = next++;
      g_hash_table_insert (ids, ID (old->id), ID (element->id));
      replace_element (palette, i, element);
    }
  if (g_hash_table_size (ids) > 0)
    piena_map_rewrite_references (map,
                                  &(PienaVisitor){ PIENA_REFERENCE_ELEMENT, change_element,
                                                   &(ElementIds){ piena_palette_get_slot (palette), ids } },
                                  NULL, NULL);
  return g_hash_table_size (ids);
}

guint
piena_renumber_elements (PienaMap *map, PienaMap *rival, PienaMap *base, gboolean remembers)
{
  PienaPalette *palette;
  guint count = 0;

  for (guint i = 0; (palette = piena_map_get_nth_palette (map, i)); i++)
    {
      const char *key = piena_palette_get_key (palette);
      PienaPalette *other = piena_map_find_palette (rival, key);

      if (other && !piena_palette_get_info (palette)->source)
        count += renumber_palette (map, palette, other, piena_map_find_palette (base, key), remembers);
    }
  return count;
}

/* Layers and objects */

static gboolean
has_id (PienaMap *const *maps, guint id, gboolean is_layer)
{
  for (guint i = 0; i < 3; i++)
    if (is_layer ? piena_map_get_layer (maps[i], id) != NULL : piena_map_get_object (maps[i], id) != NULL)
      return TRUE;
  return FALSE;
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  return (GPOINTER_TO_UINT (a) > GPOINTER_TO_UINT (b)) - (GPOINTER_TO_UINT (a) < GPOINTER_TO_UINT (b));
}

/* New ids go on from the largest, as in Tiled, unless that is one of a part. */
static void
choose_ids (PienaMap *const *maps, GHashTable *ids, gboolean is_layer)
{
  g_autoptr (GList) old = g_list_sort (g_hash_table_get_keys (ids), compare_ids);
  guint next = 0;

  for (guint i = 0; i < 3; i++)
    next = MAX (next, is_layer ? piena_map_get_counters (maps[i])->layer
                               : piena_map_get_counters (maps[i])->object);
  if (old && next >= PIENA_MAX_ID / 2 - g_hash_table_size (ids))
    next = GPOINTER_TO_UINT (g_list_last (old)->data);
  for (const GList *link = old; link; link = link->next)
    {
      do
        next = next % PIENA_MAX_ID + 1;
      while (has_id (maps, next, is_layer));
      g_hash_table_insert (ids, link->data, ID (next));
    }
}

typedef struct
{
  PienaMap *map;
  GHashTable *ids;
} ObjectIds;

static PienaReferenceAction
change_object (PienaReference *reference, gpointer data)
{
  const ObjectIds *renamed = data;
  const PienaObject *target = reference->map ? NULL : piena_map_get_object (renamed->map, reference->id);
  const PienaPart *holder = reference->holder.object ? reference->holder.object->part : NULL;
  guint owner = target && target->part ? target->part->owner : reference->id;
  guint new_owner = translate (renamed->ids, owner);

  /* References within an instance come from its prefab, and are derived again. */
  if (!target || new_owner == owner || (holder && holder->owner == owner))
    return PIENA_REFERENCE_KEEP;
  if (!target->part)
    reference->id = new_owner;
  else if (target->id == piena_part_get_usual_id (owner, target->part->key))
    reference->id = piena_part_get_usual_id (new_owner, target->part->key);
  return PIENA_REFERENCE_CHANGE;
}

void
piena_renumber_references (PienaMap *map, PienaMap *rival, PienaMap *base, PienaRepeatedIds *repeated)
{
  PienaMap *maps[] = { map, rival, base };

  choose_ids (maps, repeated->layers, TRUE);
  choose_ids (maps, repeated->objects, FALSE);
  piena_map_rewrite_references (
      map, &(PienaVisitor){ PIENA_REFERENCE_OBJECT, change_object, &(ObjectIds){ map, repeated->objects } },
      NULL, NULL);
}

/* Which ids the number under @name is one of, in something that is an item of the list @list. A member that
 * is called "layer", or ends so, names one. */
static GHashTable *
find_ids (const PienaRepeatedIds *repeated, const char *list, const char *name, guint position)
{
  if (!name)
    return g_str_equal (list, "on_layers") && position == 1 ? repeated->layers : NULL;
  if (g_str_equal (name, "id") && g_str_equal (list, "objects"))
    return repeated->objects;
  return g_str_has_suffix (name, "layer") || (g_str_equal (name, "id") && g_str_equal (list, "layers"))
             ? repeated->layers
             : NULL;
}

static void
put_renumbered (GString *out, PienaTextSpan value, const char *list, const PienaRepeatedIds *repeated)
{
  static const char *const foreign[] = { "properties", "palettes", "rows", "elevation", "tiled", NULL };
  g_autoptr (GArray) items = piena_text_list (value);

  g_string_append_c (out, *value.start);
  for (guint i = 0; i < items->len; i++)
    {
      const PienaJsonItem *item = &g_array_index (items, PienaJsonItem, i);
      GHashTable *ids =
          g_ascii_isdigit (*item->value.start) ? find_ids (repeated, list, item->name, i) : NULL;
      double number = ids ? piena_text_to_number (item->value) : 0;

      piena_text_begin (out, item->name);
      if (ids && number <= PIENA_MAX_ID && g_hash_table_contains (ids, ID ((guint) number)))
        piena_append_int (out, translate (ids, (guint) number));
      else if ((piena_text_is (item->value, '{') || piena_text_is (item->value, '['))
               && !g_strv_contains (foreign, item->name ?: ""))
        put_renumbered (out, item->value, item->name ?: list, repeated);
      else
        g_string_append_len (out, item->value.start, item->value.end - item->value.start);
    }
  g_string_append_c (out, value.end[-1]);
}

char *
piena_renumber_text (PienaTextSpan map, const PienaRepeatedIds *repeated)
{
  GString *out = g_string_new (NULL);

  put_renumbered (out, map, "", repeated);
  return g_string_free (out, FALSE);
}
