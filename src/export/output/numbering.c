#include "export/output/numbering.h"

typedef struct
{
  char *key; /* NULL if the number is free */
  gboolean is_used;
} Number;

struct _PienaNumbering
{
  GArray *numbers;
  GHashTable *by_key;
  guint first_free; /* no lower number is free */
  guint count;      /* one more than the highest in use */
};

static void
give_number (PienaNumbering *self, guint number, const char *key)
{
  char *copy = g_strdup (key);

  g_array_set_size (self->numbers, MAX (self->numbers->len, number + 1));
  g_array_index (self->numbers, Number, number).key = copy;
  g_hash_table_insert (self->by_key, copy, GUINT_TO_POINTER (number));
}

PienaNumbering *
piena_numbering_new (const char *const *earlier)
{
  PienaNumbering *self = g_new0 (PienaNumbering, 1);

  self->numbers = g_array_new (FALSE, TRUE, sizeof (Number));
  self->by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; earlier[i]; i++)
    if (*earlier[i] && !g_hash_table_contains (self->by_key, earlier[i]))
      give_number (self, i, earlier[i]);
  return self;
}

void
piena_numbering_free (PienaNumbering *self)
{
  g_array_unref (self->numbers);
  g_hash_table_unref (self->by_key);
  g_free (self);
}

guint
piena_numbering_get (PienaNumbering *self, const char *key)
{
  if (!g_hash_table_contains (self->by_key, key))
    {
      while (self->first_free < self->numbers->len
             && g_array_index (self->numbers, Number, self->first_free).key)
        self->first_free++;
      give_number (self, self->first_free, key);
    }

  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (self->by_key, key));
  g_array_index (self->numbers, Number, number).is_used = TRUE;
  self->count = MAX (self->count, number + 1);
  return number;
}

GStrv
piena_numbering_dup_keys (const PienaNumbering *self)
{
  GStrv keys = g_new0 (char *, self->count + 1);

  for (guint i = 0; i < self->count; i++)
    {
      const Number *number = &g_array_index (self->numbers, Number, i);

      keys[i] = g_strdup (number->is_used ? number->key : "");
    }
  return keys;
}
