#include "formats/tiled-values.h"

#include "formats/field-values.h"
#include "formats/tiled/mapping/type-names.h"

typedef struct
{
  const PienaDefinitions *definitions;
  const PienaIo *io;      /* to give values their types; or else */
  PienaTiledTypes *names; /* to give or take their names */
  gboolean are_named;
} Pass;

/* Returns changed properties, or NULL if all stay as they are. */
static PienaProperties *
rewrite (const Pass *pass, const char *class_name, const PienaProperties *properties)
{
  const PienaClass *class = properties ? piena_definitions_find_class (pass->definitions, class_name) : NULL;
  PienaProperties *changed = NULL;

  for (guint i = 0; i < piena_properties_count (properties); i++)
    {
      const PienaProperty *value = properties->pdata[i];
      const PienaClassField *field =
          class ? piena_definitions_find_field (pass->definitions, class_name, value->name) : NULL;
      g_autoptr (PienaProperty) fresh = NULL;
      PienaClassField own;

      /* A class that only shares a built-in name may have no built-in fields in Tiled. */
      if (field && !class->extends && field == piena_definitions_find_field (NULL, class_name, value->name))
        continue;
      if (!field && pass->io && piena_property_get_own_field (value, pass->definitions, &own))
        field = &own;
      if (!field)
        continue;
      fresh = pass->io          ? piena_class_field_type_value (field, value, PIENA_ALPHA_FIRST, pass->io)
              : pass->are_named ? piena_tiled_types_name_value (pass->names, field, value)
                                : piena_tiled_types_unname_value (pass->names, field, value);
      if (piena_property_equal (fresh, value))
        continue;
      changed = changed ?: piena_properties_ref ((PienaProperties *) properties);
      piena_properties_set (&changed, value->name, g_steal_pointer (&fresh));
    }
  return changed;
}

/* Takes @changed, which may be NULL. */
static void
replace (PienaProperties **properties, PienaProperties *changed)
{
  if (!changed)
    return;
  piena_properties_unref (*properties);
  *properties = changed;
}

static void
rewrite_palette (const Pass *pass, PienaPalette *palette)
{
  for (guint i = 0; i < piena_palette_count (palette); i++)
    {
      const PienaElement *element = piena_palette_get_nth (palette, i);
      PienaProperties *changed = rewrite (pass, element->class_name, element->properties);
      g_autoptr (PienaElement) copy = changed ? piena_element_copy (element) : NULL;

      if (!copy)
        continue;
      replace (&copy->properties, changed);
      piena_palette_swap_element (palette, copy->id, &copy, &(guint){ i });
    }
}

static void
rewrite_layer (const Pass *pass, PienaMap *map, PienaLayer *layer)
{
  PienaLayerInfo *info = piena_layer_get_info (layer);
  const GPtrArray *objects = piena_layer_get_objects (layer);

  replace (&info->properties, rewrite (pass, info->class_name, info->properties));
  for (guint i = 0; i < objects->len; i++, objects = piena_layer_get_objects (layer))
    {
      const PienaObject *object = objects->pdata[i];
      PienaProperties *changed =
          object->properties
              ? rewrite (pass, piena_object_get_class (object, piena_map_get_element (map, object->tile)),
                         object->properties)
              : NULL;
      g_autoptr (PienaObject) copy = changed ? piena_object_copy (object) : NULL;

      if (!copy)
        continue;
      replace (&copy->properties, changed);
      piena_map_swap_object (map, copy->id, &copy);
    }
}

/* A palette with a file of its own got its types when that was read. */
static void
rewrite_map (const Pass *pass, PienaMap *map)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  PienaMapInfo *info = piena_map_get_info (map);

  replace (&info->properties, rewrite (pass, info->class_name, info->properties));
  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    if (!pass->io || !piena_palette_get_info (piena_map_get_nth_palette (map, i))->source)
      rewrite_palette (pass, piena_map_get_nth_palette (map, i));
  for (guint i = 0; i < layers->len; i++)
    rewrite_layer (pass, map, layers->pdata[i]);
}

static gboolean
has_classes (const PienaDefinitions *definitions)
{
  return definitions && definitions->classes->len > 0;
}

void
piena_tiled_type_map (PienaMap *map, const PienaIo *io)
{
  if (!has_classes (io->definitions))
    return;
  rewrite_map (&(Pass){ io->definitions, io }, map);
  piena_map_flush (map);
}

void
piena_tiled_type_palette (PienaPalette *palette, const PienaIo *io)
{
  if (has_classes (io->definitions))
    rewrite_palette (&(Pass){ io->definitions, io }, palette);
}

PienaMap *
piena_tiled_dup_named_map (PienaMap *map, const PienaDefinitions *definitions, gboolean are_named)
{
  if (!has_classes (definitions))
    return g_object_ref (map);

  g_autoptr (PienaTiledTypes) names = piena_tiled_types_new (definitions);
  PienaMap *copy = piena_map_copy (map);
  rewrite_map (&(Pass){ definitions, NULL, names, are_named }, copy);
  return copy;
}

PienaPalette *
piena_tiled_dup_named_palette (PienaPalette *palette, const PienaDefinitions *definitions)
{
  if (!has_classes (definitions))
    return g_object_ref (palette);

  g_autoptr (PienaTiledTypes) names = piena_tiled_types_new (definitions);
  PienaPalette *copy = piena_palette_copy (palette, NULL);
  rewrite_palette (&(Pass){ definitions, NULL, names, TRUE }, copy);
  return copy;
}
