#include "project/change/value-rewrite.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const PienaValueRewrite *rewrite;
  char *repeated; /* a name that two values of one thing would have, or NULL */
} Walk;

static gboolean rewrite_properties (Walk *walk, const char *class_name, PienaProperties **properties);
static void rewrite_map (Walk *walk, PienaHistory *history);

PienaProperty *
piena_property_unshare (PienaProperty *value)
{
  g_autoptr (PienaProperty) taken = value;

  return piena_property_copy (taken);
}

/* Values */

/* Takes @value, as the rewrite's functions do. */
static PienaProperty *
rewrite_value (Walk *walk, const PienaClassField *field, PienaProperty *value)
{
  g_autoptr (PienaProperties) members = NULL;
  gboolean changed = FALSE;

  if (value->type == PIENA_PROPERTY_CLASS)
    {
      members = piena_properties_ref (value->members);
      changed = rewrite_properties (
          walk, field && field->type == PIENA_VALUE_CLASS ? field->of : value->type_name, &members);
    }
  else if (value->type == PIENA_PROPERTY_LIST)
    for (guint i = 0; i < piena_properties_count (value->members); i++)
      {
        PienaProperty *item = rewrite_value (walk, field, piena_property_ref (value->members->pdata[i]));

        changed |= item != value->members->pdata[i];
        if (item)
          g_ptr_array_add (members = members ?: piena_properties_new (), item);
      }
  if (changed)
    {
      value = piena_property_unshare (value);
      PIENA_SWAP (value->members, members);
    }
  return walk->rewrite->item && value->type != PIENA_PROPERTY_LIST
             ? walk->rewrite->item (walk->rewrite, field, value)
             : value;
}

static const PienaClassField *
find_field (const GPtrArray *fields, const char *name)
{
  for (guint i = 0; i < fields->len; i++)
    if (g_str_equal (((PienaClassField *) fields->pdata[i])->name, name))
      return fields->pdata[i];
  return NULL;
}

/* Returns whether *@properties was replaced. */
static gboolean
rewrite_properties (Walk *walk, const char *class_name, PienaProperties **properties)
{
  if (!*properties)
    return FALSE;

  g_autoptr (GPtrArray) fields = piena_definitions_list_fields (walk->rewrite->definitions, class_name);
  g_autoptr (PienaProperties) list = NULL;
  gboolean changed = FALSE;
  for (guint i = 0; i < (*properties)->len; i++)
    {
      PienaProperty *old = (*properties)->pdata[i];
      const PienaClassField *field = find_field (fields, old->name);
      PienaProperty *value = rewrite_value (walk, field, piena_property_ref (old));

      if (value && walk->rewrite->member)
        value = walk->rewrite->member (walk->rewrite, class_name, field, value);
      changed |= value != old;
      if (!value)
        continue;
      if (!walk->repeated && !g_str_equal (value->name, old->name)
          && piena_properties_find (*properties, value->name))
        walk->repeated = g_strdup (value->name);
      g_ptr_array_add (list = list ?: piena_properties_new (), value);
    }
  if (changed)
    PIENA_SWAP (*properties, list);
  return changed;
}

/* For whatever has a class and properties. @inherited is the class that counts if it has none. */
static gboolean
rewrite_holder (Walk *walk, char **class_name, const char *inherited, PienaProperties **properties)
{
  gboolean has_class = *class_name && **class_name;
  gboolean changed = rewrite_properties (walk, has_class ? *class_name : inherited, properties);
  const char *name =
      has_class && walk->rewrite->class_name ? walk->rewrite->class_name (walk->rewrite, *class_name) : NULL;

  if (!name || g_str_equal (name, *class_name))
    return changed;
  g_free (*class_name);
  *class_name = g_strdup (name);
  return TRUE;
}

/* The parts of a map */

static void
rewrite_layer (Walk *walk, PienaHistory *history, PienaLayer *layer)
{
  g_autoptr (PienaLayerInfo) info = piena_layer_info_copy (piena_layer_get_info (layer));
  const GPtrArray *objects = piena_layer_get_objects (layer);

  if (rewrite_holder (walk, &info->class_name, NULL, &info->properties))
    piena_edit_set_layer_info (history, layer, g_steal_pointer (&info));
  for (guint i = 0; i < objects->len; i++)
    {
      const PienaObject *old = objects->pdata[i];

      if (!old->class_name && !old->properties)
        continue;

      const PienaElement *element = piena_map_get_element (piena_history_get_map (history), old->tile);
      g_autoptr (PienaObject) object = piena_object_copy (old);
      if (rewrite_holder (walk, &object->class_name, element ? element->class_name : NULL,
                          &object->properties))
        piena_edit_set_object (history, g_steal_pointer (&object));
    }
}

static gboolean
rewrite_stamp (Walk *walk, PienaStamp *stamp)
{
  g_autoptr (PienaMap) copy = piena_map_copy (stamp->map);
  g_autoptr (PienaHistory) history = piena_history_new (copy);

  piena_history_begin (history, "");
  rewrite_map (walk, history);
  piena_history_commit (history);
  return piena_history_count (history) > 0 && g_set_object (&stamp->map, copy);
}

static void
rewrite_palette (Walk *walk, PienaHistory *history, PienaPalette *palette)
{
  g_autoptr (PienaPaletteInfo) info = piena_palette_info_copy (piena_palette_get_info (palette));
  gboolean changed = rewrite_properties (walk, NULL, &info->properties);

  for (guint i = 0; i < info->terrain_sets->len; i++)
    {
      PienaTerrainSet *set = &g_array_index (info->terrain_sets, PienaTerrainSet, i);

      changed |= rewrite_properties (walk, NULL, &set->properties);
      for (guint j = 0; j < set->terrains->len; j++)
        changed |=
            rewrite_properties (walk, NULL, &g_array_index (set->terrains, PienaTerrain, j).properties);
    }
  for (guint i = 0; i < info->stamps->len; i++)
    changed |= rewrite_stamp (walk, &g_array_index (info->stamps, PienaStamp, i));
  if (changed)
    piena_edit_set_palette_info (history, palette, g_steal_pointer (&info));
  for (guint i = 0; i < piena_palette_count (palette); i++)
    {
      const PienaElement *old = piena_palette_get_nth (palette, i);
      g_autoptr (PienaElement) element = old->class_name || old->properties ? piena_element_copy (old) : NULL;

      if (element && rewrite_holder (walk, &element->class_name, NULL, &element->properties))
        piena_edit_set_element (history, palette, g_steal_pointer (&element));
    }
}

/* Objects come before the elements from which they have their classes. */
static void
rewrite_map (Walk *walk, PienaHistory *history)
{
  PienaMap *map = piena_history_get_map (history);
  g_autoptr (PienaMapInfo) info = piena_map_info_copy (piena_map_get_info (map));
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);

  if (rewrite_holder (walk, &info->class_name, NULL, &info->properties))
    piena_edit_set_map_info (history, g_steal_pointer (&info));
  for (guint i = 0; i < layers->len; i++)
    rewrite_layer (walk, history, layers->pdata[i]);
  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    rewrite_palette (walk, history, piena_map_get_nth_palette (map, i));
}

gboolean
piena_edit_rewrite_values (PienaHistory *history, const PienaValueRewrite *rewrite, GFile *file,
                           GError **error)
{
  Walk walk = { rewrite, NULL };

  rewrite_map (&walk, history);

  g_autofree char *repeated = walk.repeated, *name = file && repeated ? g_file_get_parse_name (file) : NULL;
  if (repeated)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                 _ ("Something in %s has both this field and a property “%s” of its own. Remove or rename "
                    "that first."),
                 name ?: _ ("Untitled"), repeated);
  return !repeated;
}

PienaDefinitions *
piena_definitions_rewrite_defaults (const PienaValueRewrite *rewrite)
{
  PienaDefinitions *copy = piena_definitions_copy (rewrite->definitions);
  Walk walk = { rewrite, NULL };

  for (guint i = 0; i < copy->classes->len; i++)
    {
      g_autoptr (PienaClass) old = copy->classes->pdata[i];
      PienaClass *class = copy->classes->pdata[i] = piena_class_copy (old);

      for (guint j = 0; j < class->fields->len; j++)
        {
          g_autoptr (PienaClassField) old_field = class->fields->pdata[j];
          PienaClassField *field = class->fields->pdata[j] = piena_class_field_copy (old_field);

          if (field->initial)
            field->initial = rewrite_value (&walk, old_field, field->initial);
        }
    }
  g_free (walk.repeated);
  return copy;
}
