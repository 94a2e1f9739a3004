#include "merge/json-pairing.h"

#include "model/field-conflicts.h"

#include <string.h>

static gboolean
is_one_of (const char *name, const char *const *names)
{
  return name && g_strv_contains (names, name);
}

#define IS_ONE_OF(name, ...) is_one_of (name, (const char *const[]){ __VA_ARGS__, NULL })

char *
piena_item_dup_key (PienaTextSpan item, guint position, const char *list)
{
  /* Marks name terrains by their positions. */
  if (IS_ONE_OF (list, "terrains"))
    return g_strdup_printf ("%u", position);
  /* Other lists of pairs are lines, whose order counts. */
  if (IS_ONE_OF (list, "erased"))
    return g_strdup_printf ("(%g, %g)", piena_text_to_number (piena_text_get_nth (item, 0)),
                            piena_text_to_number (piena_text_get_nth (item, 1)));
  if (piena_text_is (item, '"') || IS_ONE_OF (list, "conflicts", PIENA_FIELD_CONFLICTS))
    return piena_text_dup_string (item);

  /* An override may have an id beside its part. Objects are many, so they skip the search for others. */
  static const char *const names[] = { "key", "part", "id", "name" };
  for (guint i = IS_ONE_OF (list, "objects") ? 2 : 0; i < G_N_ELEMENTS (names); i++)
    {
      PienaTextSpan key = piena_text_get (item, names[i]);

      /* Of something that has a place and no id, such as a rule's condition, the name is just a member. */
      if (key.start)
        return g_str_equal (names[i], "name") && piena_text_get (item, "at").start
                   ? NULL
                   : piena_text_dup_string (key);
    }
  return NULL;
}

static void
free_pair (gpointer data)
{
  g_free (((PienaJsonPair *) data)->key);
  g_free (data);
}

/* FALSE if a key is missing or repeated. */
static gboolean
add_version (PienaJsonPairing *self, PienaTextSpan value, guint version, const char *name)
{
  g_autoptr (GArray) items = piena_text_list (value);

  for (guint i = 0; i < items->len; i++)
    {
      PienaJsonItem *item = &g_array_index (items, PienaJsonItem, i);
      g_autofree char *key = g_steal_pointer (&item->name) ?: piena_item_dup_key (item->value, i, name);
      PienaJsonPair *pair = key ? g_hash_table_lookup (self->pairs, key) : NULL;

      if (!key || (pair && pair->positions[version] >= 0))
        return FALSE;
      if (!pair)
        {
          pair = g_new (PienaJsonPair, 1);
          *pair = (PienaJsonPair){ .key = g_steal_pointer (&key), .positions = { -1, -1, -1 } };
          g_hash_table_insert (self->pairs, pair->key, pair);
        }
      pair->values[version] = item->value;
      pair->positions[version] = (int) i;
      g_ptr_array_add (self->orders[version], pair);
    }
  return TRUE;
}

/* The longest subsequence that is in the first version's order has stayed, and all else was placed. */
static void
mark_placed (PienaJsonPairing *self, guint version)
{
  PienaJsonPair **pairs = (PienaJsonPair **) self->orders[version]->pdata;
  int count = (int) self->orders[version]->len, length = 0;
  g_autofree int *tails = g_new (int, count + 1), *before = g_new (int, count + 1);

  for (int i = 0; i < count; i++)
    {
      int low = 0, high = length;

      pairs[i]->is_placed[version] = TRUE;
      if (pairs[i]->positions[0] < 0)
        continue;
      while (low < high)
        if (pairs[tails[(low + high) / 2]]->positions[0] < pairs[i]->positions[0])
          low = (low + high) / 2 + 1;
        else
          high = (low + high) / 2;
      before[i] = low ? tails[low - 1] : -1;
      tails[low] = i;
      length = MAX (length, low + 1);
    }
  for (int i = length ? tails[length - 1] : -1; i >= 0; i = before[i])
    pairs[i]->is_placed[version] = FALSE;
}

static gboolean
lies_in_values (const GPtrArray *path)
{
  for (guint i = 0; i < path->len; i++)
    if (IS_ONE_OF (path->pdata[i], "properties", "default"))
      return TRUE;
  return FALSE;
}

/* Whether the members of @object only make sense together: a grid, a frame of an atlas, a typed value. */
static gboolean
is_indivisible (PienaTextSpan object, const char *name, const GPtrArray *path)
{
  if (!lies_in_values (path))
    return IS_ONE_OF (name, "grid", "atlas", "sheet");

  PienaTextSpan type = piena_text_get (object, "type");
  return !IS_ONE_OF (name, "properties", "value") && type.start
         && !piena_text_equal (type, piena_text_of ("\"class\""));
}

static PienaJsonPairingType
find_type (const PienaTextSpan *values, guint count, const char *name, const GPtrArray *path)
{
  gboolean are_objects = TRUE, are_lists = !lies_in_values (path), are_rows = are_lists;

  for (guint i = 0; i < count; i++)
    if (values[i].start)
      {
        are_objects =
            are_objects && piena_text_is (values[i], '{') && !is_indivisible (values[i], name, path);
        are_lists = are_lists && piena_text_is (values[i], '[');
        are_rows = are_rows && piena_text_is_rows (values[i]);
      }
  if (are_objects || are_rows)
    return are_objects ? PIENA_PAIRED_MEMBERS : PIENA_PAIRED_ROWS;
  return are_lists ? PIENA_PAIRED_ITEMS : PIENA_PAIRED_WHOLE;
}

void
piena_json_pairing_init (PienaJsonPairing *self, const PienaTextSpan *values, guint count,
                         const GPtrArray *path)
{
  const char *name = path->len ? path->pdata[path->len - 1] : NULL;

  *self = (PienaJsonPairing){ .type = find_type (values, count, name, path) };
  if (self->type == PIENA_PAIRED_WHOLE || self->type == PIENA_PAIRED_ROWS)
    return;
  self->pairs = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_pair);
  for (guint i = 0; i < count; i++)
    {
      self->orders[i] = g_ptr_array_new ();
      if (!add_version (self, values[i], i, name)
          || (IS_ONE_OF (name, "terrains") && self->orders[i]->len != self->orders[0]->len))
        {
          self->type = PIENA_PAIRED_WHOLE;
          return;
        }
      mark_placed (self, i);
    }
}

void
piena_json_pairing_clear (PienaJsonPairing *self)
{
  for (guint i = 0; i < PIENA_MAX_VERSIONS; i++)
    g_clear_pointer (&self->orders[i], g_ptr_array_unref);
  g_clear_pointer (&self->pairs, g_hash_table_unref);
}

const char *
piena_json_pairing_get_previous (const PienaJsonPairing *self, const PienaJsonPair *pair, guint version)
{
  int position = pair->positions[version];

  return position > 0 ? ((PienaJsonPair *) self->orders[version]->pdata[position - 1])->key : "";
}

/* What neither side has moved stays in order, and carries what they have placed after it. */
static gboolean
is_anchor (const PienaJsonPair *pair)
{
  return !pair->is_placed[1] && !pair->is_placed[2];
}

/* Fills @chain with what @side has placed between @anchor, which is NULL for the start, and the next one. */
static void
find_chain (const PienaJsonPairing *self, const PienaJsonPair *anchor, guint side, GPtrArray *chain)
{
  const GPtrArray *order = self->orders[side];

  g_ptr_array_set_size (chain, 0);
  if (anchor && anchor->positions[side] < 0)
    return;
  for (guint i = anchor ? anchor->positions[side] + 1 : 0; i < order->len && !is_anchor (order->pdata[i]);
       i++)
    if (((PienaJsonPair *) order->pdata[i])->is_placed[side])
      g_ptr_array_add (chain, order->pdata[i]);
}

static gboolean
comes_first (const GPtrArray *a, const GPtrArray *b)
{
  for (guint i = 0; i < MIN (a->len, b->len); i++)
    if (a->pdata[i] != b->pdata[i])
      return strcmp (((PienaJsonPair *) a->pdata[i])->key, ((PienaJsonPair *) b->pdata[i])->key) < 0;
  return TRUE;
}

static void
add_chain (GPtrArray *order, const GPtrArray *chain)
{
  for (guint i = 0; i < chain->len; i++)
    {
      PienaJsonPair *pair = chain->pdata[i];

      if (!pair->is_listed)
        g_ptr_array_add (order, pair);
      pair->is_listed = TRUE;
    }
}

static void
drop_disputed (GPtrArray *theirs, const GPtrArray *ours, GPtrArray *disputed)
{
  for (guint i = theirs->len; i-- > 0;)
    {
      PienaJsonPair *pair = theirs->pdata[i];

      if (!pair->is_placed[1] || g_ptr_array_find ((GPtrArray *) ours, pair, NULL))
        continue;
      if (pair->positions[0] >= 0)
        g_ptr_array_add (disputed, pair);
      g_ptr_array_remove_index (theirs, i);
    }
}

GPtrArray *
piena_json_pairing_merge_orders (PienaJsonPairing *self, GPtrArray *disputed)
{
  GPtrArray *order = g_ptr_array_new ();
  g_autoptr (GPtrArray) ours = g_ptr_array_new (), theirs = g_ptr_array_new ();

  for (guint i = 0; i <= self->orders[0]->len; i++)
    {
      PienaJsonPair *anchor = i ? self->orders[0]->pdata[i - 1] : NULL;

      if (anchor && !is_anchor (anchor))
        continue;
      if (anchor)
        g_ptr_array_add (order, anchor);
      find_chain (self, anchor, 1, ours);
      find_chain (self, anchor, 2, theirs);
      drop_disputed (theirs, ours, disputed);
      add_chain (order, comes_first (ours, theirs) ? ours : theirs);
      add_chain (order, ours);
      add_chain (order, theirs);
    }
  return order;
}
