#include "play/check/class-values.h"

#include "base/address.h"
#include "model/values.h"
#include "play/check/holders.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const PienaObjectIndex *object_index;
  PienaMap *map;
  const PienaDefinitions *definitions;
  PienaOtherMaps *others;
  GPtrArray *problems;
  GHashTable *files;   /* a GFile to whether it exists */
  GHashTable *checked; /* PienaClasses and PienaLookupTables */
  GHashTable *nearest; /* the name of a class that is not defined to that of one that is, or to NULL */

  /* Of what is being checked. */
  PienaHolder holder;
  const char *class_name;
  PienaRole role;
} ValueCheck;

static char *
check_file (ValueCheck *check, GFile *file)
{
  if (!g_hash_table_contains (check->files, file))
    g_hash_table_insert (check->files, g_object_ref (file),
                         GINT_TO_POINTER (PIENA_IS_ADDRESS (file) || g_file_query_exists (file, NULL)));
  if (g_hash_table_lookup (check->files, file))
    return NULL;

  g_autofree char *name = g_file_get_parse_name (file);
  return g_strdup_printf (_ ("The file “%s” is missing."), name);
}

/* The index of the map that holds the object which @value names, or NULL. */
static const PienaObjectIndex *
get_index_of (ValueCheck *check, const PienaProperty *value, GError **error)
{
  return value->file ? piena_other_maps_get (check->others, value->file, error) : check->object_index;
}

/* An object that is gone is found with the other references. */
static char *
check_target_class (ValueCheck *check, const PienaClassField *field, const PienaProperty *value)
{
  const PienaObjectIndex *object_index =
      field->of && *field->of && value->integer ? get_index_of (check, value, NULL) : NULL;
  const PienaObject *target =
      object_index ? piena_object_index_get_object (object_index, (guint) value->integer) : NULL;

  if (!target || piena_definitions_is_a (check->definitions, target->class_name, field->of))
    return NULL;

  g_autofree char *label = piena_object_dup_label (
      target, piena_map_get_element (piena_object_index_get_map (object_index), target->tile));
  return g_strdup_printf (_ ("“%s” is not of the class “%s”."), label, field->of);
}

static const PienaLookupTable *
find_table_of (ValueCheck *check, const PienaClassField *field)
{
  return field->type == PIENA_VALUE_ROW ? piena_definitions_find_table (check->definitions, field->of) : NULL;
}

static void
report (ValueCheck *check, PienaProblemType type, gboolean is_error, const char *path, char *sentence)
{
  if (sentence)
    piena_problems_add_at (check->problems, type, is_error, check->map, check->holder, path, sentence);
}

static void
warn_of_near_fields (ValueCheck *check, const char *class_name, const PienaProperties *properties,
                     const char *path)
{
  g_autoptr (GPtrArray) fields = NULL;

  for (guint i = 0; i < piena_properties_count (properties); i++)
    {
      const char *name = ((PienaProperty *) properties->pdata[i])->name;

      if (piena_definitions_find_field (check->definitions, class_name, name))
        continue;
      fields = fields ?: piena_definitions_list_fields (check->definitions, class_name);

      const char *nearest = piena_find_nearest_name (name, fields);
      if (!nearest || piena_properties_find (properties, nearest))
        continue;

      g_autofree char *inner = path ? g_strconcat (path, ".", name, NULL) : NULL;
      report (check, PIENA_PROBLEM_NEAR_MISS, FALSE, inner ?: name,
              piena_add_suggestion (g_strdup_printf (_ ("The class “%s” has no such field."), class_name),
                                    nearest));
    }
}

static gboolean
is_built_in (const PienaClassField *field)
{
  for (PienaRole role = PIENA_ROLE_SPAWN; role <= PIENA_ROLE_TELEPORT; role++)
    if (piena_definitions_find_field (NULL, piena_role_class (role), field->name) == field)
      return TRUE;
  return FALSE;
}

/* A target or route may also be a name, and has checks of its own. */
static gboolean
is_destination (const ValueCheck *check, const char *path)
{
  return check->role == PIENA_ROLE_TELEPORT
             ? g_str_equal (path, PIENA_KEY_TARGET) || g_str_equal (path, PIENA_KEY_MAP)
             : check->role == PIENA_ROLE_NPC && g_str_equal (path, PIENA_KEY_ROUTE);
}

static void
check_given (const PienaClassField *field, const PienaProperty *value, const char *path, gpointer data)
{
  ValueCheck *check = data;
  const PienaLookupTable *table = find_table_of (check, field);

  if (!value || (field->is_required && piena_property_is_empty (value))
      || (table && piena_lookup_table_get_id_column (table) < 0)
      || (check->role == PIENA_ROLE_NONE && is_built_in (field)))
    return;

  /* A map from elsewhere may have its own idea of what a spawn's "facing" is. */
  gboolean is_error = !(is_built_in (field) && piena_class_get_role (check->class_name));
  char *fault = is_destination (check, path)
                    ? NULL
                    : piena_class_field_check_visited (field, check->definitions, value);
  if (fault)
    report (check, PIENA_PROBLEM_BAD_VALUE, is_error, path, fault);
  else if (value->type == PIENA_PROPERTY_OBJECT)
    report (check, PIENA_PROBLEM_BAD_VALUE, TRUE, path, check_target_class (check, field, value));
  else if (value->type == PIENA_PROPERTY_FILE && value->file && !is_destination (check, path))
    report (check, PIENA_PROBLEM_MISSING_FILE, TRUE, path, check_file (check, value->file));
  else if (value->type == PIENA_PROPERTY_CLASS)
    warn_of_near_fields (check, field->of, value->members, path);
}

static void
check_required (const PienaClassField *field, const PienaProperty *value, const char *path, gpointer data)
{
  ValueCheck *check = data;

  if (field->is_required && (!value || piena_property_is_empty (value)))
    report (check, PIENA_PROBLEM_MISSING_VALUE, TRUE, path,
            piena_class_field_check_visited (field, check->definitions, value));
}

static void
report_definition (ValueCheck *check, char *message)
{
  if (message)
    piena_problems_add (check->problems, PIENA_PROBLEM_BAD_DEFINITION, TRUE, NULL, message);
}

static char *
check_default_object (ValueCheck *check, const PienaClassField *field, const PienaProperty *value)
{
  g_autoptr (GError) error = NULL;
  const PienaObjectIndex *object_index = get_index_of (check, value, &error);

  if (error)
    return g_strdup_printf (_ ("Its map cannot be read: %s"), error->message);
  if (object_index && !piena_object_index_get_object (object_index, (guint) value->integer))
    return g_strdup_printf (_ ("The object with the id %u is gone."), (guint) value->integer);
  return check_target_class (check, field, value);
}

static void
check_default (const PienaClassField *field, const PienaProperty *value, const char *path, gpointer data)
{
  ValueCheck *check = data;
  g_autofree char *fault = NULL;

  if (value && value->type == PIENA_PROPERTY_FILE && value->file)
    fault = check_file (check, value->file);
  else if (value && value->type == PIENA_PROPERTY_OBJECT && value->integer && value->file)
    fault = check_default_object (check, field, value);
  if (fault)
    report_definition (
        check, g_strdup_printf (_ ("Field “%s” of the class “%s”: %s"), path, check->class_name, fault));
}

/* Checks @class, and all that it builds on, once. */
static void
check_class (ValueCheck *check, const PienaClass *class)
{
  if (!class || class->role || !g_hash_table_add (check->checked, (gpointer) class))
    return;

  g_autoptr (GPtrArray) sentences = g_ptr_array_new ();
  piena_definitions_check_class (check->definitions, class, sentences);
  for (guint i = 0; i < sentences->len; i++)
    report_definition (check, sentences->pdata[i]);
  for (guint i = 0; i < class->fields->len; i++)
    {
      const PienaClassField *field = class->fields->pdata[i];
      const PienaLookupTable *table = find_table_of (check, field);

      check->class_name = class->name;
      piena_class_field_visit_value (field, check->definitions, field->initial, check_default, check);
      if (table && g_hash_table_add (check->checked, (gpointer) table))
        report_definition (check, piena_definitions_check_table (check->definitions, table));
      if (field->type == PIENA_VALUE_CLASS)
        check_class (check, piena_definitions_find_class (check->definitions, field->of));
    }
  check_class (check, piena_definitions_find_base (check->definitions, class));
}

static void
warn_of_near_class (ValueCheck *check, const char *name)
{
  if (!g_hash_table_contains (check->nearest, name))
    g_hash_table_insert (check->nearest, (gpointer) name,
                         (gpointer) piena_definitions_find_nearest_class (check->definitions, name));

  const char *nearest = g_hash_table_lookup (check->nearest, name);
  if (nearest)
    piena_problems_add_on (
        check->problems, PIENA_PROBLEM_NEAR_MISS, FALSE, check->holder,
        piena_add_suggestion (g_strdup_printf (_ ("There is no class called “%s”."), name), nearest));
}

/* Checks the values that @holder gives. Those that it inherits are checked where they come from. Returns
 * whether its class is defined. */
static gboolean
check_holder (ValueCheck *check, PienaHolder holder, const char *class_name, const PienaProperties *given)
{
  const PienaClass *class = piena_definitions_find_class (check->definitions, class_name);

  check->holder = holder;
  if (!class && class_name && *class_name && (!holder.object || holder.object->class_name))
    warn_of_near_class (check, class_name);
  check_class (check, class);
  check->class_name = class_name;
  check->role = holder.element || (holder.object && !holder.object->own_class)
                    ? piena_definitions_get_role (check->definitions, class_name)
                    : PIENA_ROLE_NONE;
  if (given)
    piena_definitions_visit_values (check->definitions, class_name, given, check_given, check);
  if (class)
    warn_of_near_fields (check, class_name, given, NULL);
  return class != NULL;
}

static void
check_whole (ValueCheck *check, PienaHolder holder, const char *class_name, const PienaProperties *properties)
{
  if (!check_holder (check, holder, class_name, properties))
    return;

  g_autoptr (PienaProperties) values =
      piena_definitions_resolve (check->definitions, class_name, properties, NULL);
  piena_definitions_visit_values (check->definitions, class_name, values, check_required, check);
}

static void
check_object (ValueCheck *check, PienaLayer *layer, const PienaObject *object)
{
  const PienaElement *element = piena_map_get_element (check->map, object->tile);
  const char *class_name = piena_object_get_class (object, element);

  if (!class_name && !object->properties)
    return;

  /* The values of an element of another class have not been held to this one. */
  gboolean is_other =
      element && class_name && g_ascii_strcasecmp (element->class_name ?: "", class_name) != 0;
  g_autoptr (PienaProperties) given =
      is_other ? piena_definitions_resolve (NULL, NULL, object->properties, element->properties)
               : piena_properties_ref (object->properties);
  if (check_holder (check, (PienaHolder){ .object = object, .layer = layer }, class_name, given))
    piena_definitions_visit_values (
        check->definitions, class_name,
        piena_object_index_get_object (check->object_index, object->id)->properties, check_required, check);
}

/* An element need not give a required value, since each of its objects may. */
static void
check_elements (ValueCheck *check, PienaPalette *palette)
{
  for (guint i = 0; i < piena_palette_count (palette); i++)
    {
      const PienaElement *element = piena_palette_get_nth (palette, i);

      check_holder (check, (PienaHolder){ .element = element, .palette = palette }, element->class_name,
                    element->properties);
    }
}

void
piena_check_class_values (const PienaObjectIndex *object_index, PienaOtherMaps *others, GHashTable *files,
                          GPtrArray *problems)
{
  PienaMap *map = piena_object_index_get_map (object_index);

  if (!piena_map_get_definitions (map))
    return;

  g_autoptr (GHashTable) checked = g_hash_table_new (NULL, NULL),
                         nearest = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  ValueCheck check = { object_index, map,    piena_map_get_definitions (map), others, problems, files,
                       checked,      nearest };
  check_whole (&check, (PienaHolder){ 0 }, piena_map_get_info (map)->class_name,
               piena_map_get_info (map)->properties);
  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    check_elements (&check, piena_map_get_nth_palette (map, i));
  for (guint i = 0; i < layers->len; i++)
    {
      const PienaLayerInfo *info = piena_layer_get_info (layers->pdata[i]);
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      check_whole (&check, (PienaHolder){ .layer = layers->pdata[i] }, info->class_name, info->properties);
      for (guint j = 0; j < objects->len; j++)
        check_object (&check, layers->pdata[i], objects->pdata[j]);
    }
}
