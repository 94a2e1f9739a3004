#include "ui/forms/property-sets.h"

#include "model/equal.h"

static void
clear_set (gpointer data)
{
  PienaPropertySet *set = data;

  piena_properties_unref (set->own);
  piena_properties_unref (set->inherited);
  g_clear_object (&set->target_map);
}

GArray *
piena_property_sets_new (void)
{
  GArray *sets = g_array_new (FALSE, FALSE, sizeof (PienaPropertySet));

  g_array_set_clear_func (sets, clear_set);
  return sets;
}

void
piena_property_sets_add (GArray *sets, PienaPropertySet set)
{
  piena_properties_ref (set.own);
  piena_properties_ref (set.inherited);
  if (set.target_map)
    g_object_ref (set.target_map);
  g_array_append_val (sets, set);
}

static void
add_keys (GArray *keys, GHashTable *names, const PienaProperties *list, gboolean is_list)
{
  for (guint i = 0; i < piena_properties_count (list); i++)
    {
      PienaPropertyKey key = { is_list ? NULL : ((PienaProperty *) list->pdata[i])->name, keys->len };

      if (is_list ? i == keys->len : g_hash_table_add (names, (gpointer) key.name))
        g_array_append_val (keys, key);
    }
}

GArray *
piena_property_sets_list_keys (const GArray *sets, gboolean is_list)
{
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (PienaPropertyKey));
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < sets->len; i++)
    add_keys (keys, names, g_array_index (sets, PienaPropertySet, i).inherited, is_list);
  for (guint i = 0; i < sets->len; i++)
    add_keys (keys, names, g_array_index (sets, PienaPropertySet, i).own, is_list);
  return keys;
}

static PienaProperty *
find_in_list (const PienaProperties *list, PienaPropertyKey key)
{
  if (key.name)
    return piena_properties_find (list, key.name);
  return key.position < piena_properties_count (list) ? list->pdata[key.position] : NULL;
}

PienaProperty *
piena_property_set_find (const PienaPropertySet *set, PienaPropertyKey key)
{
  return find_in_list (set->own, key) ?: find_in_list (set->inherited, key);
}

static gboolean
are_equal (PienaProperty *a, PienaProperty *b)
{
  return a == b
         || piena_properties_equal (&(PienaProperties){ (gpointer[]){ a }, 1 },
                                    &(PienaProperties){ (gpointer[]){ b }, 1 });
}

PienaPropertySummary
piena_property_sets_summarize (const GArray *sets, PienaPropertyKey key)
{
  PienaPropertySummary summary = { .is_alike = TRUE, .is_equal = TRUE };

  for (guint i = 0; i < sets->len; i++)
    {
      const PienaPropertySet *set = &g_array_index (sets, PienaPropertySet, i);
      PienaProperty *property = piena_property_set_find (set, key);

      summary.first = summary.first ?: property;
      summary.is_owned |= find_in_list (set->own, key) != NULL;
      summary.is_inherited |= find_in_list (set->inherited, key) != NULL;
      summary.is_alike = summary.is_alike && property && property->type == summary.first->type;
      summary.is_equal = summary.is_equal && summary.is_alike && are_equal (property, summary.first);
    }
  return summary;
}

void
piena_property_set_put (PienaPropertySet *set, PienaPropertyKey key, PienaProperty *property)
{
  g_autoptr (PienaProperties) old = g_steal_pointer (&set->own);
  g_autoptr (PienaProperties) list = piena_properties_new ();
  guint count = piena_properties_count (old), position = key.name ? 0 : MIN (key.position, count);

  while (key.name && position < count
         && !g_str_equal (((PienaProperty *) old->pdata[position])->name, key.name))
    position++;
  for (guint i = 0; i <= count; i++)
    if (i == position && property)
      g_ptr_array_add (list, property);
    else if (i != position && i < count)
      g_ptr_array_add (list, piena_property_ref (old->pdata[i]));
  set->own = list->len ? piena_properties_ref (list) : NULL;
}
