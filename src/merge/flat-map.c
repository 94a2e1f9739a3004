#include "merge/flat-map.h"

#include "formats/json/writer.h"
#include "merge/cell-runs.h"
#include "model/object.h"

#include <string.h>

#define ID(id) GUINT_TO_POINTER (id)

/* A layer or object of one version. */
typedef struct
{
  guint id, holder;
  PienaTextSpan text;
  GArray *members;    /* of a layer: PienaJsonItem */
  GPtrArray *objects; /* of a layer, unowned */
  gboolean is_written;
} Thing;

typedef struct
{
  GPtrArray *all;
  GHashTable *by_id;
} Things;

typedef struct
{
  GArray *members;
  Things layers, objects;
} FlatMap;

static void
free_thing (gpointer data)
{
  Thing *thing = data;

  g_clear_pointer (&thing->members, g_array_unref);
  g_clear_pointer (&thing->objects, g_ptr_array_unref);
  g_free (thing);
}

static FlatMap
flat_map_make (PienaTextSpan text)
{
  return (FlatMap){ piena_text_list (text),
                    { g_ptr_array_new_with_free_func (free_thing), g_hash_table_new (NULL, NULL) },
                    { g_ptr_array_new_with_free_func (free_thing), g_hash_table_new (NULL, NULL) } };
}

static void
flat_map_clear (FlatMap *map)
{
  g_array_unref (map->members);
  g_ptr_array_unref (map->layers.all);
  g_ptr_array_unref (map->objects.all);
  g_hash_table_unref (map->layers.by_id);
  g_hash_table_unref (map->objects.by_id);
}

static PienaTextSpan
find_member (const GArray *members, const char *name)
{
  for (guint i = 0; i < members->len; i++)
    if (g_strcmp0 (g_array_index (members, PienaJsonItem, i).name, name) == 0)
      return g_array_index (members, PienaJsonItem, i).value;
  return PIENA_ABSENT;
}

static Thing *
find (const Things *things, guint id)
{
  return g_hash_table_lookup (things->by_id, ID (id));
}

static guint
to_id (PienaTextSpan value)
{
  double id = piena_text_to_number (value);

  return id >= 1 && id <= PIENA_MAX_ID ? (guint) id : 0;
}

/* NULL if it has no id of its own. */
static Thing *
add_thing (Things *things, PienaTextSpan text, guint holder, gboolean is_layer)
{
  Thing *thing = g_new (Thing, 1);

  *thing = (Thing){ to_id (piena_text_get (text, "id")), holder, text,
                    is_layer ? piena_text_list (text) : NULL, is_layer ? g_ptr_array_new () : NULL };
  g_ptr_array_add (things->all, thing);
  return g_hash_table_insert (things->by_id, ID (thing->id), thing) && thing->id ? thing : NULL;
}

/* Appends those of @members that do not say what holds what. */
static void
put_own_members (GString *out, const GArray *members)
{
  static const char *const others[] = { "layers", "objects", PIENA_IN, NULL };

  for (guint i = 0; i < members->len; i++)
    {
      const PienaJsonItem *member = &g_array_index (members, PienaJsonItem, i);

      if (member->name && !g_strv_contains (others, member->name))
        piena_text_put (out, member->name, member->value);
    }
}

/* Flattening */

static gboolean
read_layers (FlatMap *map, PienaTextSpan list, guint group)
{
  g_autoptr (GArray) layers = piena_text_list (list);

  for (guint i = 0; i < layers->len; i++)
    {
      Thing *layer = add_thing (&map->layers, g_array_index (layers, PienaJsonItem, i).value, group, TRUE);

      if (!layer || !read_layers (map, find_member (layer->members, "layers"), layer->id))
        return FALSE;

      g_autoptr (GArray) objects = piena_text_list (find_member (layer->members, "objects"));
      for (guint j = 0; j < objects->len; j++)
        {
          Thing *object =
              add_thing (&map->objects, g_array_index (objects, PienaJsonItem, j).value, layer->id, FALSE);

          if (!object)
            return FALSE;
          g_ptr_array_add (layer->objects, object);
        }
    }
  return TRUE;
}

/* Whether every version that lacks @layer lacks the object @id too, and some version does. */
static gboolean
goes_with_layer (const FlatMap *maps, guint count, guint layer, guint id)
{
  gboolean is_lacking = FALSE;

  for (guint i = 0; i < count; i++)
    if (!find (&maps[i].layers, layer))
      {
        if (find (&maps[i].objects, id))
          return FALSE;
        is_lacking = TRUE;
      }
  return is_lacking;
}

static void
begin_flat_thing (GString *out, const Thing *thing)
{
  piena_text_begin (out, NULL);
  piena_append_int (g_string_append (out, "{\"" PIENA_IN "\":"), thing->holder);
}

static void
put_flat_layer (GString *out, const Thing *layer, const FlatMap *maps, guint count)
{
  begin_flat_thing (out, layer);
  put_own_members (out, layer->members);
  if (layer->objects->len > 0 && goes_with_layer (maps, count, layer->id, 0))
    {
      g_string_append (out, ",\"objects\":[");
      for (guint i = 0; i < layer->objects->len; i++)
        {
          Thing *object = layer->objects->pdata[i];

          object->is_written = goes_with_layer (maps, count, layer->id, object->id);
          piena_text_put (out, NULL, object->is_written ? object->text : piena_text_get (object->text, "id"));
        }
      g_string_append_c (out, ']');
    }
  g_string_append_c (out, '}');
}

static int
compare_holders (gconstpointer first, gconstpointer second)
{
  const Thing *a = *(Thing *const *) first, *b = *(Thing *const *) second;

  return (a->holder > b->holder) - (a->holder < b->holder);
}

/* Things go by the ids of their holders, so that moving a holder does not move them in their list. */
static char *
print_flat (FlatMap *map, const FlatMap *maps, guint count)
{
  GString *out = g_string_new ("{");

  put_own_members (out, map->members);
  g_ptr_array_sort (map->layers.all, compare_holders);
  g_ptr_array_sort (map->objects.all, compare_holders);
  piena_text_begin (out, "layers");
  g_string_append_c (out, '[');
  for (guint i = 0; i < map->layers.all->len; i++)
    put_flat_layer (out, map->layers.all->pdata[i], maps, count);
  g_string_append (out, "],\"objects\":[");
  for (guint i = 0; i < map->objects.all->len; i++)
    {
      const Thing *object = map->objects.all->pdata[i];

      if (object->is_written)
        continue;
      begin_flat_thing (out, object);
      g_string_append_len (g_string_append_c (out, ','), object->text.start + 1,
                           object->text.end - object->text.start - 1);
    }
  return g_string_free (g_string_append (out, "]}"), FALSE);
}

static void
find_repeated (const Things *base, const Things *ours, const Things *theirs, GHashTable *layers,
               GHashTable *repeated)
{
  for (guint i = 0; i < ours->all->len; i++)
    {
      const Thing *a = ours->all->pdata[i], *b = find (base, a->id) ? NULL : find (theirs, a->id);

      if (b
          && (a->holder != b->holder || g_hash_table_contains (layers, ID (a->holder))
              || !piena_text_equal (a->text, b->text)))
        g_hash_table_add (repeated, ID (a->id));
    }
}

gboolean
piena_flatten_maps (const PienaTextSpan *texts, guint count, char **flat, PienaRepeatedIds *repeated)
{
  FlatMap maps[PIENA_MAX_VERSIONS];
  gboolean good = TRUE;

  for (guint i = 0; i < count; i++)
    {
      maps[i] = flat_map_make (texts[i]);
      good = good && read_layers (&maps[i], find_member (maps[i].members, "layers"), 0);
    }
  if (good && repeated && count == PIENA_MAX_VERSIONS)
    {
      find_repeated (&maps[0].layers, &maps[1].layers, &maps[2].layers, repeated->layers, repeated->layers);
      find_repeated (&maps[0].objects, &maps[1].objects, &maps[2].objects, repeated->layers,
                     repeated->objects);
    }
  for (guint i = 0; i < count; i++)
    flat[i] = good ? print_flat (&maps[i], maps, count) : NULL;
  for (guint i = 0; i < count; i++)
    flat_map_clear (&maps[i]);
  return good;
}

/* Nesting */

static FlatMap
read_flat (PienaTextSpan text)
{
  FlatMap map = flat_map_make (text);

  for (int is_layer = 0; is_layer < 2; is_layer++)
    {
      g_autoptr (GArray) items = piena_text_list (find_member (map.members, is_layer ? "layers" : "objects"));

      for (guint i = 0; i < items->len; i++)
        {
          PienaTextSpan item = g_array_index (items, PienaJsonItem, i).value;

          add_thing (is_layer ? &map.layers : &map.objects, item, to_id (piena_text_get (item, PIENA_IN)),
                     is_layer);
        }
    }
  return map;
}

typedef struct
{
  FlatMap map;
  PienaTextSpan earlier_text;
  FlatMap earlier; /* read when it is first needed */
  GPtrArray *moves;
} Nesting;

static const Thing *
find_earlier (Nesting *self, const Thing *thing)
{
  if (!self->earlier.members)
    self->earlier = read_flat (self->earlier_text);
  return find (thing->members ? &self->earlier.layers : &self->earlier.objects, thing->id);
}

static void
move_thing (Nesting *self, Thing *thing, guint holder)
{
  g_autofree char *id = g_strdup_printf ("%u", thing->id), *shown = g_strdup_printf ("%u", holder),
                  *other = g_strdup_printf ("%u", thing->holder);
  g_auto (PienaTrail) trail = piena_trail_make ();

  piena_trail_enter (&trail, thing->members ? "layers" : "objects", PIENA_ABSENT);
  piena_trail_enter (&trail, id, thing->text);
  piena_trail_enter (&trail, PIENA_IN, PIENA_ABSENT);
  if (self->moves)
    piena_trail_add_change (&trail, piena_text_of (shown), piena_text_of (other), self->moves);
  thing->holder = holder;
}

static gboolean
is_astray (const FlatMap *map, const Thing *layer)
{
  const Thing *group = find (&map->layers, layer->holder);

  if (layer->holder && !group)
    return TRUE;
  for (guint steps = 0; group && group != layer && steps < map->layers.all->len; steps++)
    group = find (&map->layers, group->holder);
  return group == layer;
}

/* A group may be gone, or each side may have put one group into the other. */
static void
rescue_layers (Nesting *self)
{
  const GPtrArray *layers = self->map.layers.all;

  for (guint i = 0; i < 2 * layers->len; i++)
    {
      Thing *layer = layers->pdata[i % layers->len];

      if (!is_astray (&self->map, layer))
        continue;

      const Thing *earlier = find_earlier (self, layer);
      if (i >= layers->len)
        move_thing (self, layer, 0);
      else if (earlier && earlier->holder != layer->holder)
        move_thing (self, layer, earlier->holder);
    }
}

static Thing *
find_object_layer (const FlatMap *map)
{
  for (guint i = 0; i < map->layers.all->len; i++)
    if (piena_text_equal (find_member (((Thing *) map->layers.all->pdata[i])->members, "type"),
                          piena_text_of ("\"objects\"")))
      return map->layers.all->pdata[i];
  return NULL;
}

static gboolean
hand_out_objects (Nesting *self, gboolean drops)
{
  for (guint i = 0; i < self->map.objects.all->len; i++)
    {
      Thing *object = self->map.objects.all->pdata[i], *layer = find (&self->map.layers, object->holder);

      if (!layer)
        {
          const Thing *earlier = find_earlier (self, object);

          if (!earlier && drops)
            continue;
          layer =
              (earlier ? find (&self->map.layers, earlier->holder) : NULL) ?: find_object_layer (&self->map);
          if (!layer)
            return FALSE;
          move_thing (self, object, layer->id);
        }
      g_ptr_array_add (layer->objects, object);
    }
  return TRUE;
}

static void
put_object (GString *out, Thing *object)
{
  if (object->is_written)
    return;
  object->is_written = TRUE;
  piena_text_begin (out, NULL);
  g_string_append_c (out, '{');

  /* Nearly always it still begins with its holder, and the rest can be copied. */
  if (strncmp (object->text.start, "{\"" PIENA_IN "\":", strlen (PIENA_IN) + 4) == 0)
    {
      const char *rest = piena_text_get (object->text, PIENA_IN).end;

      rest += *rest == ',';
      g_string_append_len (out, rest, object->text.end - rest);
      return;
    }

  g_autoptr (GArray) members = piena_text_list (object->text);
  put_own_members (out, members);
  g_string_append_c (out, '}');
}

static void
put_objects (GString *out, const FlatMap *map, const Thing *layer)
{
  g_autoptr (GArray) kept = piena_text_list (find_member (layer->members, "objects"));

  if (kept->len + layer->objects->len == 0)
    return;
  g_string_append (out, ",\"objects\":[");
  for (guint i = 0; i < kept->len; i++)
    {
      PienaTextSpan item = g_array_index (kept, PienaJsonItem, i).value;
      Thing *object = find (&map->objects, to_id (item));

      if (piena_text_is (item, '{'))
        piena_text_put (out, NULL, item);
      else if (object && object->holder == layer->id)
        put_object (out, object);
    }
  for (guint i = 0; i < layer->objects->len; i++)
    put_object (out, layer->objects->pdata[i]);
  g_string_append_c (out, ']');
}

static void
put_layers (GString *out, const FlatMap *map, guint group)
{
  gboolean is_open = FALSE;

  for (guint i = 0; i < map->layers.all->len; i++)
    {
      const Thing *layer = map->layers.all->pdata[i];

      if (layer->holder != group || !layer->id)
        continue;
      piena_text_begin (out, is_open ? NULL : "layers");
      g_string_append (out, is_open ? "{" : "[{");
      is_open = TRUE;
      put_own_members (out, layer->members);
      put_objects (out, map, layer);
      put_layers (out, map, layer->id);
      g_string_append_c (out, '}');
    }
  if (is_open)
    g_string_append_c (out, ']');
}

char *
piena_nest_map (PienaTextSpan flat, PienaTextSpan earlier, gboolean drops, GPtrArray *moves)
{
  Nesting self = { .map = read_flat (flat), .earlier_text = earlier, .moves = moves };
  GString *out = g_string_new ("{");

  rescue_layers (&self);

  gboolean good = g_hash_table_size (self.map.layers.by_id) == self.map.layers.all->len
                  && hand_out_objects (&self, drops);
  put_own_members (out, self.map.members);
  if (good)
    put_layers (out, &self.map, 0);
  flat_map_clear (&self.map);
  if (self.earlier.members)
    flat_map_clear (&self.earlier);
  return g_string_free (g_string_append_c (out, '}'), !good);
}
