#include "formats/tiled/syntax/pairing.h"

#include <string.h>

gboolean
piena_markup_is_layer (const PienaMarkup *markup)
{
  if (markup->kind != PIENA_MARKUP_ELEMENT)
    return markup->is_item && piena_text_span_is (markup->name, "layers");
  return piena_text_span_is (markup->name, "layer") || piena_text_span_is (markup->name, "objectgroup")
         || piena_text_span_is (markup->name, "imagelayer") || piena_text_span_is (markup->name, "group");
}

PienaMarkupKey
piena_markup_get_key (const PienaMarkup *parent, const PienaMarkup *markup)
{
  static const struct
  {
    const char *tag, *json_name, *value;
    gboolean is_fixed;
  } keyed[] = {
    { "object", "objects", "id", TRUE },         { "tile", "tiles", "id", TRUE },
    { "property", "properties", "name", FALSE }, { "chunk", "chunks", "x", TRUE },
    { "wangtile", "wangtiles", "tileid", TRUE }, { "tileset", "tilesets", "source", FALSE },
    { "wangset", "wangsets", "name", FALSE },    { "wangcolor", "colors", "name", FALSE },
  };
  static const char type[] = "type";
  PienaMarkupKey key = { .name = markup->name };

  if (markup->kind != PIENA_MARKUP_ELEMENT && !markup->is_item)
    {
      /* Both spellings of an object's or a tile's class are one thing. */
      if (piena_text_span_is (key.name, "class")
          && (piena_markup_is (parent, "object", "objects") || piena_markup_is (parent, "tile", "tiles")))
        key.name = (PienaTextSpan){ type, type + strlen (type) };
      return key;
    }
  for (guint i = 0; i < G_N_ELEMENTS (keyed); i++)
    if (piena_markup_is (markup, keyed[i].tag, keyed[i].json_name))
      {
        key.values[0] = piena_markup_find_value (markup, keyed[i].value);
        key.is_fixed = keyed[i].is_fixed && key.values[0].start;
        if (piena_markup_is (markup, "chunk", "chunks"))
          key.values[1] = piena_markup_find_value (markup, "y");
        else if (!key.values[0].start && piena_markup_is (markup, "tileset", "tilesets"))
          key.values[0] = piena_markup_find_value (markup, "name");
        return key;
      }
  if (piena_markup_is_layer (markup) && !piena_markup_is (parent, "tile", "tiles"))
    key.values[0] = piena_markup_find_value (markup, "id");
  key.is_fixed = key.values[0].start != NULL;
  return key;
}

static guint
hash_key (gconstpointer data)
{
  const PienaMarkupKey *key = data;
  const PienaTextSpan spans[] = { key->name, key->values[0], key->values[1] };
  guint hash = 0;

  for (guint i = 0; i < G_N_ELEMENTS (spans); i++, hash *= 131)
    for (const char *at = spans[i].start; at != spans[i].end; at++)
      hash = hash * 31 + (guchar) *at;
  return hash;
}

static gboolean
are_keys_equal (gconstpointer first, gconstpointer second)
{
  const PienaMarkupKey *a = first, *b = second;

  return piena_text_span_equal (a->name, b->name) && piena_text_span_equal (a->values[0], b->values[0])
         && piena_text_span_equal (a->values[1], b->values[1]);
}

/* One of the two lists. */
typedef struct
{
  const PienaMarkup *items;
  int count;
  PienaMarkupKey *keys; /* one without a name takes no part */
  int *partners;
} Side;

/* Pairs up, in order, the things that have no partner yet and equal keys. */
static void
pair_by_keys (Side *first, Side *second)
{
  g_autoptr (GHashTable) earliest = g_hash_table_new (hash_key, are_keys_equal); /* positions, from 1 */
  g_autofree int *later = g_new (int, first->count);

  for (int i = first->count - 1; i >= 0; i--)
    if (first->partners[i] < 0 && first->keys[i].name.start)
      {
        later[i] = GPOINTER_TO_INT (g_hash_table_lookup (earliest, &first->keys[i]));
        g_hash_table_insert (earliest, &first->keys[i], GINT_TO_POINTER (i + 1));
      }
  for (int k = 0; k < second->count; k++)
    {
      int i = second->partners[k] < 0 && second->keys[k].name.start
                  ? GPOINTER_TO_INT (g_hash_table_lookup (earliest, &second->keys[k])) - 1
                  : -1;

      if (i < 0)
        continue;
      first->partners[i] = k;
      second->partners[k] = i;
      g_hash_table_insert (earliest, &first->keys[i], GINT_TO_POINTER (later[i]));
    }
}

/* A file's objects and layers may lack ids or repeat them, and get others on reading. */
static gboolean
may_have_other_key (const PienaMarkup *markup, const PienaMarkupKey *key, PienaPairing how)
{
  return !key->is_fixed
         || (how == PIENA_PAIR_SAME_MAP
             && (piena_markup_is_layer (markup) || piena_markup_is (markup, "object", "objects")));
}

/* Frames, points and the items of lists have no key, so an edit is told by their texts. */
static gboolean
is_known_by_text (const PienaMarkup *markup, const PienaMarkupKey *key)
{
  return !key->values[0].start
         && (markup->is_item
                 ? markup->kind == PIENA_MARKUP_RECORD
                 : piena_text_span_is (markup->name, "frame") || piena_text_span_is (markup->name, "item"));
}

int *
piena_markup_pair (const PienaMarkup *parent, const GArray *first, const GArray *second, PienaPairing how)
{
  int *partners = g_new (int, second->len + 1);
  guint alike = 0;

  /* Most lists begin with the same things in both versions, and many go on so. */
  for (; alike < MIN (first->len, second->len); alike++)
    {
      const PienaMarkup *a = &g_array_index (first, PienaMarkup, alike),
                        *b = &g_array_index (second, PienaMarkup, alike);

      if (!piena_text_span_equal ((PienaTextSpan){ a->start, a->end }, (PienaTextSpan){ b->start, b->end })
          || !piena_text_span_equal (a->name, b->name))
        {
          PienaMarkupKey keys[] = { piena_markup_get_key (parent, a), piena_markup_get_key (parent, b) };

          if (!are_keys_equal (&keys[0], &keys[1])
              || (how == PIENA_PAIR_EDITED && is_known_by_text (a, keys)))
            break;
        }
      partners[alike] = (int) alike;
    }
  for (guint k = alike; k < second->len; k++)
    partners[k] = -1;
  if (alike == MIN (first->len, second->len))
    return partners;

  g_autofree int *own_partners = g_new (int, first->len - alike);
  g_autofree PienaMarkupKey *keys = g_new (PienaMarkupKey, first->len + second->len);
  Side sides[] = {
    { &g_array_index (first, PienaMarkup, alike), (int) (first->len - alike), keys, own_partners },
    { &g_array_index (second, PienaMarkup, alike), (int) (second->len - alike), keys + first->len,
      partners + alike },
  };
  for (Side *side = sides; side < sides + 2; side++)
    for (int i = 0; i < side->count; i++)
      {
        side->partners[i] = -1;
        side->keys[i] = piena_markup_get_key (parent, &side->items[i]);
        if (how == PIENA_PAIR_EDITED && is_known_by_text (&side->items[i], &side->keys[i]))
          side->keys[i].values[0] = (PienaTextSpan){ side->items[i].start, side->items[i].end };
      }
  pair_by_keys (&sides[0], &sides[1]);

  if (how != PIENA_PAIR_BY_KEY)
    {
      for (Side *side = sides; side < sides + 2; side++)
        for (int i = 0; i < side->count; i++)
          side->keys[i] = may_have_other_key (&side->items[i], &side->keys[i], how)
                              ? (PienaMarkupKey){ .name = side->keys[i].name }
                              : (PienaMarkupKey){ 0 };
      pair_by_keys (&sides[0], &sides[1]);
    }
  for (guint k = alike; k < second->len; k++)
    partners[k] += partners[k] < 0 ? 0 : (int) alike;
  return partners;
}
