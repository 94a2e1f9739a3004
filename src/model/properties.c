#include "model/properties.h"

static const char *const type_names[] = { "string", "int",    "float", "bool", "color",
                                          "file",   "object", "class", "list", "cell" };

PienaProperty *
piena_property_new (const char *name, PienaPropertyType type)
{
  PienaProperty *property = g_atomic_rc_box_new0 (PienaProperty);

  property->name = g_strdup (name);
  property->type = type;
  property->text = type == PIENA_PROPERTY_STRING ? g_strdup ("") : NULL;
  property->integer = type == PIENA_PROPERTY_COLOR ? -1 : 0;
  return property;
}

PienaProperty *
piena_property_new_string (const char *name, const char *text)
{
  PienaProperty *property = piena_property_new (name, PIENA_PROPERTY_STRING);

  g_free (property->text);
  property->text = g_strdup (text);
  return property;
}

PienaProperty *
piena_property_copy (const PienaProperty *property)
{
  PienaProperty *copy = g_atomic_rc_box_dup (sizeof *property, (PienaProperty *) property);

  copy->name = g_strdup (property->name);
  copy->type_name = g_strdup (property->type_name);
  copy->text = g_strdup (property->text);
  if (copy->file)
    g_object_ref (copy->file);
  piena_properties_ref (copy->members);
  piena_extra_ref (copy->extra);
  return copy;
}

PienaProperty *
piena_property_ref (PienaProperty *property)
{
  return g_atomic_rc_box_acquire (property);
}

static void
clear (gpointer data)
{
  PienaProperty *property = data;

  g_free (property->name);
  g_free (property->type_name);
  g_free (property->text);
  g_clear_object (&property->file);
  piena_properties_unref (property->members);
  g_clear_pointer (&property->extra, g_variant_unref);
}

void
piena_property_unref (PienaProperty *property)
{
  g_atomic_rc_box_release_full (property, clear);
}

const char *
piena_property_type_name (PienaPropertyType type)
{
  return type_names[type];
}

gboolean
piena_property_type_parse (const char *name, PienaPropertyType *type)
{
  for (guint i = 0; i < G_N_ELEMENTS (type_names); i++)
    if (g_ascii_strcasecmp (name, type_names[i]) == 0)
      {
        *type = i;
        return TRUE;
      }
  return FALSE;
}

PienaProperties *
piena_properties_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) piena_property_unref);
}

PienaProperties *
piena_properties_ref (PienaProperties *properties)
{
  return properties ? g_ptr_array_ref (properties) : NULL;
}

void
piena_properties_unref (PienaProperties *properties)
{
  if (properties)
    g_ptr_array_unref (properties);
}

PienaProperty *
piena_properties_find (const PienaProperties *properties, const char *name)
{
  for (guint i = 0; i < piena_properties_count (properties); i++)
    {
      PienaProperty *property = properties->pdata[i];

      if (g_str_equal (property->name, name))
        return property;
    }
  return NULL;
}

const char *
piena_properties_get_string (const PienaProperties *properties, const char *name)
{
  const PienaProperty *property = piena_properties_find (properties, name);

  return property && property->type == PIENA_PROPERTY_STRING ? property->text : NULL;
}

void
piena_properties_set (PienaProperties **properties, const char *name, PienaProperty *property)
{
  g_autoptr (PienaProperties) old = g_steal_pointer (properties);
  g_autoptr (PienaProperties) list = piena_properties_new ();
  const PienaProperty *replaced = piena_properties_find (old, name);

  for (guint i = 0; i < piena_properties_count (old); i++)
    if (old->pdata[i] != replaced)
      g_ptr_array_add (list, piena_property_ref (old->pdata[i]));
    else if (property)
      g_ptr_array_add (list, g_steal_pointer (&property));
  if (property)
    g_ptr_array_add (list, property);
  if (list->len > 0)
    *properties = g_steal_pointer (&list);
}

gboolean
piena_property_equal (const PienaProperty *a, const PienaProperty *b)
{
  if (!g_str_equal (a->name, b->name) || a->type != b->type || g_strcmp0 (a->type_name, b->type_name) != 0
      || g_strcmp0 (a->text, b->text) != 0 || a->integer != b->integer || a->number != b->number
      || !piena_cell_equal (a->cell, b->cell)
      || (a->file && b->file ? !g_file_equal (a->file, b->file) : a->file != b->file)
      || piena_properties_count (a->members) != piena_properties_count (b->members))
    return FALSE;
  for (guint i = 0; i < piena_properties_count (a->members); i++)
    if (!piena_property_equal (a->members->pdata[i], b->members->pdata[i]))
      return FALSE;
  return TRUE;
}

void
piena_properties_follow (PienaProperties **properties, const PienaProperties *before,
                         const PienaProperties *after)
{
  for (guint i = 0; i < piena_properties_count (before); i++)
    {
      const char *name = ((PienaProperty *) before->pdata[i])->name;

      if (!piena_properties_find (after, name))
        piena_properties_set (properties, name, NULL);
    }
  for (guint i = 0; i < piena_properties_count (after); i++)
    {
      PienaProperty *property = after->pdata[i];
      const PienaProperty *old = piena_properties_find (before, property->name);

      if (old ? property != old : !piena_properties_find (*properties, property->name))
        piena_properties_set (properties, property->name, piena_property_ref (property));
    }
}
