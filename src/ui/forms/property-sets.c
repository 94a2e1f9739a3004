#include "ui/forms/property-sets.h"

#include "model/values.h"

static void
clear_set (gpointer data)
{
  PienaPropertySet *set = data;

  piena_properties_unref (set->own);
  piena_properties_unref (set->inherited);
  piena_properties_unref (set->defaults);
  piena_properties_unref (set->original);
  g_free ((char *) set->class_name);
  g_clear_pointer (&set->fields, g_ptr_array_unref);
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
  piena_properties_ref (set.defaults);
  piena_properties_ref (set.original);
  set.class_name = g_strdup (set.class_name);
  set.fields = NULL;
  g_array_append_val (sets, set);
}

gboolean
piena_class_field_is_part_of_role (const PienaClassField *field)
{
  const GPtrArray *classes = piena_definitions_get_built_in ()->classes;

  for (guint i = 0; i < classes->len; i++)
    if (g_ptr_array_find (((PienaClass *) classes->pdata[i])->fields, field, NULL))
      return TRUE;
  return FALSE;
}

static PienaClassField *
find_field (const GPtrArray *fields, const char *name)
{
  for (guint i = 0; fields && i < fields->len; i++)
    if (g_str_equal (((PienaClassField *) fields->pdata[i])->name, name))
      return fields->pdata[i];
  return NULL;
}

static GPtrArray *
make_field_array (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) piena_class_field_unref);
}

static void
add_field (PienaPropertySet *set, const PienaDefinitions *definitions, const PienaClassField *field)
{
  g_ptr_array_add (set->fields, g_atomic_rc_box_acquire ((gpointer) field));
  if (!field->is_required && !piena_properties_find (set->defaults, field->name))
    piena_properties_set (&set->defaults, field->name, piena_class_field_dup_default (field, definitions));
}

static void
apply_class (PienaPropertySet *set, const PienaDefinitions *definitions, const PienaClassField *extra)
{
  g_autoptr (GPtrArray) fields = piena_definitions_list_fields (definitions, set->class_name);

  set->fields = make_field_array ();
  set->role = set->has_no_role ? PIENA_ROLE_NONE : piena_definitions_get_role (definitions, set->class_name);
  for (guint i = 0; i < fields->len; i++)
    if (!set->has_no_role || !piena_class_field_is_part_of_role (fields->pdata[i]))
      add_field (set, definitions, fields->pdata[i]);
  if (extra && !find_field (set->fields, extra->name))
    add_field (set, definitions, extra);
}

/* Drops from @shared what @fields lacks. */
static void
intersect_fields (GPtrArray *shared, const GPtrArray *fields)
{
  for (guint i = shared->len; i-- > 0;)
    {
      PienaClassField *field = shared->pdata[i];
      const PienaClassField *other = find_field (fields, field->name);

      if (!other || other->type != field->type || other->is_list != field->is_list
          || g_strcmp0 (other->of, field->of) != 0 || other->min > field->max || other->max < field->min)
        g_ptr_array_remove_index (shared, i);
      else if (other->min > field->min || other->max < field->max)
        {
          PienaClassField *narrow = shared->pdata[i] = piena_class_field_copy (field);

          narrow->min = MAX (field->min, other->min);
          narrow->max = MIN (field->max, other->max);
          piena_class_field_unref (field);
        }
    }
}

/* A set whose class has been worked out, for the others that began like it. */
typedef struct
{
  const PienaPropertySet *set;
  PienaProperties *given_defaults;
} Precedent;

static void
clear_precedent (gpointer data)
{
  piena_properties_unref (((Precedent *) data)->given_defaults);
}

static const PienaPropertySet *
find_precedent (const GArray *precedents, const PienaPropertySet *set)
{
  for (guint i = precedents->len; i-- > 0;)
    {
      const Precedent *one = &g_array_index (precedents, Precedent, i);

      if (one->given_defaults == set->defaults && one->set->has_no_role == set->has_no_role
          && g_strcmp0 (one->set->class_name, set->class_name) == 0)
        return one->set;
    }
  return NULL;
}

GPtrArray *
piena_property_sets_apply_classes (GArray *sets, const PienaDefinitions *definitions,
                                   const PienaClassField *extra)
{
  g_autoptr (GArray) precedents = g_array_new (FALSE, FALSE, sizeof (Precedent));
  GPtrArray *shared = make_field_array ();

  g_array_set_clear_func (precedents, clear_precedent);
  for (guint i = 0; i < sets->len; i++)
    {
      PienaPropertySet *set = &g_array_index (sets, PienaPropertySet, i);

      /* A name that is no class costs nothing to work out, and there may be thousands of such. */
      gboolean is_remembered =
          !set->class_name || piena_definitions_find_class (definitions, set->class_name);
      const PienaPropertySet *precedent = find_precedent (precedents, set);
      if (precedent)
        {
          piena_properties_unref (set->defaults);
          set->defaults = piena_properties_ref (precedent->defaults);
          set->fields = g_ptr_array_ref (precedent->fields);
          set->role = precedent->role;
          continue;
        }
      if (is_remembered)
        g_array_append_vals (precedents, &(Precedent){ set, piena_properties_ref (set->defaults) }, 1);
      apply_class (set, definitions, extra);
      for (guint j = 0; i == 0 && j < set->fields->len; j++)
        g_ptr_array_add (shared, g_atomic_rc_box_acquire (set->fields->pdata[j]));
      intersect_fields (shared, set->fields);
    }
  return shared;
}

static void
add_keys (GArray *keys, GHashTable *names, const PienaPropertySet *set, const PienaProperties *list,
          gboolean is_list)
{
  for (guint i = 0; i < piena_properties_count (list); i++)
    {
      PienaPropertyKey key = { is_list ? NULL : ((PienaProperty *) list->pdata[i])->name, keys->len };

      if (is_list ? i == keys->len
                  : !find_field (set->fields, key.name) && g_hash_table_add (names, (gpointer) key.name))
        g_array_append_val (keys, key);
    }
}

GArray *
piena_property_sets_list_keys (const GArray *sets, gboolean is_list)
{
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (PienaPropertyKey));
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  const PienaPropertySet *all = (const PienaPropertySet *) sets->data;

  for (guint i = 0; i < sets->len; i++)
    add_keys (keys, names, &all[i], all[i].inherited, is_list);
  for (guint i = 0; i < sets->len; i++)
    add_keys (keys, names, &all[i], all[i].own, is_list);
  return keys;
}

gboolean
piena_property_sets_use_name (const GArray *sets, const char *name)
{
  for (guint i = 0; i < sets->len; i++)
    {
      const PienaPropertySet *set = &g_array_index (sets, PienaPropertySet, i);

      if (find_field (set->fields, name) || piena_property_set_find (set, (PienaPropertyKey){ .name = name }))
        return TRUE;
    }
  return FALSE;
}

static PienaProperty *
find_in_list (const PienaProperties *list, PienaPropertyKey key)
{
  if (key.name)
    return piena_properties_find (list, key.name);
  return key.position < piena_properties_count (list) ? list->pdata[key.position] : NULL;
}

PienaProperty *
piena_property_set_find_own (const PienaPropertySet *set, PienaPropertyKey key)
{
  return find_in_list (set->own, key);
}

PienaProperty *
piena_property_set_find_inherited (const PienaPropertySet *set, PienaPropertyKey key)
{
  return find_in_list (set->inherited, key) ?: find_in_list (set->defaults, key);
}

PienaProperty *
piena_property_set_find (const PienaPropertySet *set, PienaPropertyKey key)
{
  return find_in_list (set->own, key) ?: piena_property_set_find_inherited (set, key);
}

void
piena_property_set_put (PienaPropertySet *set, PienaPropertyKey key, PienaProperty *property)
{
  if (!property && !find_in_list (set->own, key))
    return;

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

void
piena_property_set_assign (PienaPropertySet *set, PienaPropertyKey key, PienaProperty *value)
{
  const PienaProperty *inherited = piena_property_set_find_inherited (set, key);
  PienaProperty *original = find_in_list (set->original, key);

  g_free (value->name);
  value->name = g_strdup (key.name ?: "");
  if (original && piena_property_same_value (value, original))
    {
      piena_property_unref (value);
      value = piena_property_ref (original);
    }
  else if (inherited && piena_property_same_value (value, inherited))
    g_clear_pointer (&value, piena_property_unref);
  piena_property_set_put (set, key, value);
}

gboolean
piena_property_set_overrides (const PienaPropertySet *set, PienaPropertyKey key)
{
  const PienaProperty *own = find_in_list (set->own, key), *original = find_in_list (set->original, key);

  return own && original ? !piena_property_same_value (own, original) : own != original;
}

void
piena_property_set_reset (PienaPropertySet *set, PienaPropertyKey key)
{
  PienaProperty *original = find_in_list (set->original, key);

  piena_property_set_put (set, key, original ? piena_property_ref (original) : NULL);
}
