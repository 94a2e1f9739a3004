#include "formats/project/tiled-project.h"

#include "formats/project/native-project.h"
#include "formats/tiled-extra.h"
#include "formats/tiled/mapping/type-names.h"
#include "formats/tiled/syntax/tree.h"
#include "model/values.h"

#include <glib/gi18n-lib.h>

#define MAX_TYPES (3 * PIENA_MAX_DEFINITIONS)

static const char *const project_members[] = { "propertyTypes", "properties", NULL };
static const char *const enum_members[] = { "name", "type", "values", "storageType", NULL };
static const char *const class_members[] = { "name", "type", "members", "color", NULL };
static const char *const field_members[] = { "name", "type", "value", "propertyType", NULL };

typedef struct
{
  PienaJson *json;
  const PienaIo *io;
  PienaDefinitions *definitions, *notes;
  GHashTable *nodes; /* the JsonNode of each PienaClass */
} Reader;

/* Makes *@extra that of the notes, @noted, with the members of @node that are not among @known. */
static void
keep_extras (GVariant **extra, GVariant *noted, JsonNode *node, const char *const *known)
{
  g_autoptr (GVariant) unknown = piena_json_dup_extra (node, known);

  g_clear_pointer (extra, g_variant_unref);
  *extra = piena_extra_ref (noted);
  piena_extra_set (extra, PIENA_EXTRA_TILED, unknown);
}

/* Keeps the items of a list that mean nothing to Piena as the member @name of Tiled's extras. */
static void
keep_items (GVariant **extra, const char *name, GPtrArray *nodes)
{
  g_autoptr (GVariant) extras = *extra ? g_variant_lookup_value (*extra, PIENA_EXTRA_TILED, NULL) : NULL;
  GVariantBuilder items = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("av"));

  if (nodes->len == 0)
    return;
  for (guint i = 0; i < nodes->len; i++)
    g_variant_builder_add (&items, "v", piena_json_to_variant (nodes->pdata[i]));
  piena_extra_set (&extras, name, g_variant_builder_end (&items));
  piena_extra_set (extra, PIENA_EXTRA_TILED, extras);
}

static PienaProperty *read_typed (Reader *reader, const char *name, JsonNode *node);

/* The value as plain JSON gives it. */
static PienaProperty *
read_plain (Reader *reader, const char *name, JsonNode *node)
{
  PienaPropertyType type = piena_json_is (node, G_TYPE_INT64)       ? PIENA_PROPERTY_INT
                           : piena_json_is (node, G_TYPE_DOUBLE)    ? PIENA_PROPERTY_FLOAT
                           : piena_json_is (node, G_TYPE_BOOLEAN)   ? PIENA_PROPERTY_BOOL
                           : piena_json_is (node, JSON_TYPE_ARRAY)  ? PIENA_PROPERTY_LIST
                           : piena_json_is (node, JSON_TYPE_OBJECT) ? PIENA_PROPERTY_CLASS
                                                                    : PIENA_PROPERTY_STRING;

  if (type == PIENA_PROPERTY_STRING)
    return piena_property_new_string (name, piena_json_get_string (reader->json, node, NULL, ""));

  PienaProperty *value = piena_property_new (name, type);
  g_autoptr (PienaProperties) members = piena_properties_new ();
  if (type == PIENA_PROPERTY_FLOAT)
    value->number = json_node_get_double (node);
  else if (type == PIENA_PROPERTY_LIST)
    for (guint i = 0; i < piena_json_count (node); i++)
      g_ptr_array_add (members, read_typed (reader, "", piena_json_item (node, i)));
  else if (type == PIENA_PROPERTY_CLASS)
    {
      JsonObjectIter iter;
      const char *key;
      JsonNode *member;

      json_object_iter_init_ordered (&iter, json_node_get_object (node));
      while (json_object_iter_next_ordered (&iter, &key, &member))
        g_ptr_array_add (members, read_plain (reader, key, member));
    }
  else
    value->integer = json_node_get_int (node);
  value->members = members->len ? g_steal_pointer (&members) : NULL;
  return value;
}

/* Gives the field that a member or a list's item calls for. FALSE if its type is not known. */
static gboolean
read_type (Reader *reader, JsonNode *node, PienaClassField *field)
{
  static const PienaValueType types[] = {
    [PIENA_PROPERTY_INT] = PIENA_VALUE_INT,     [PIENA_PROPERTY_FLOAT] = PIENA_VALUE_FLOAT,
    [PIENA_PROPERTY_BOOL] = PIENA_VALUE_BOOL,   [PIENA_PROPERTY_COLOR] = PIENA_VALUE_COLOR,
    [PIENA_PROPERTY_FILE] = PIENA_VALUE_FILE,   [PIENA_PROPERTY_OBJECT] = PIENA_VALUE_OBJECT,
    [PIENA_PROPERTY_CLASS] = PIENA_VALUE_CLASS, [PIENA_PROPERTY_CELL] = PIENA_VALUE_CELL,
  };
  const char *of = piena_json_get_string (reader->json, node, "propertyType", "");
  PienaPropertyType type;

  if (!piena_property_type_parse (piena_json_get_string (reader->json, node, "type", "string"), &type))
    return FALSE;
  field->is_list = type == PIENA_PROPERTY_LIST;
  field->type = types[type];
  if (*of && type == PIENA_PROPERTY_CLASS)
    field->of = g_strdup (of);
  else if (*of)
    piena_tiled_set_field_type (field, reader->definitions, of);
  return TRUE;
}

/* An item of a list is a record with its type and value. */
static PienaProperty *
read_typed (Reader *reader, const char *name, JsonNode *node)
{
  g_autoptr (PienaClassField) field = piena_class_field_new (name, PIENA_VALUE_TEXT);

  if (!piena_json_is (node, JSON_TYPE_OBJECT) || !piena_json_get (reader->json, node, "type")
      || !read_type (reader, node, field))
    return read_plain (reader, name, node);

  g_autoptr (PienaProperty) plain = read_plain (reader, name, piena_json_get (reader->json, node, "value"));
  PienaProperty *value = piena_class_field_type_value (
      field, plain, PIENA_ALPHA_FIRST,
      &(PienaIo){ .file = reader->io->file, .definitions = reader->definitions });
  value->type_name = g_strdup (field->of);
  return value;
}

/* Tiled's lists take any items. Those of the default tell what is meant, if there are some and they agree. */
static void
read_item_type (Reader *reader, JsonNode *items, PienaClassField *field)
{
  g_autoptr (PienaClassField) first = NULL;

  field->has_mixed_items = TRUE;
  for (guint i = 0; piena_json_is (items, JSON_TYPE_ARRAY) && i < piena_json_count (items); i++)
    {
      g_autoptr (PienaClassField) item = piena_class_field_new ("", PIENA_VALUE_TEXT);
      JsonNode *node = piena_json_item (items, i);

      if (!piena_json_is (node, JSON_TYPE_OBJECT) || !read_type (reader, node, item) || item->is_list
          || (first && (first->type != item->type || g_strcmp0 (first->of, item->of) != 0)))
        return;
      first = first ?: g_steal_pointer (&item);
    }
  if (!first || first->type == PIENA_VALUE_TEXT)
    return;
  field->has_mixed_items = FALSE;
  field->type = first->type;
  field->of = g_strdup (first->of);
}

/* Whether @model would be written with the type that Tiled has for @shown. */
static gboolean
fits (const PienaClassField *model, const PienaClassField *shown)
{
  if (model->is_list || shown->is_list)
    return model->is_list == shown->is_list;
  if (model->type == PIENA_VALUE_CELL || (model->type == PIENA_VALUE_ROW && !shown->of))
    return shown->type == PIENA_VALUE_TEXT;
  return model->type == shown->type
         && (model->type == PIENA_VALUE_OBJECT || g_ascii_strcasecmp (model->of ?: "", shown->of ?: "") == 0);
}

static const PienaClassField *
find_own_field (const PienaClass *class, const char *name)
{
  for (guint i = 0; class && i < class->fields->len; i++)
    if (g_str_equal (((PienaClassField *) class->fields->pdata[i])->name, name))
      return class->fields->pdata[i];
  return NULL;
}

/* Adds the field for the member @node, unless that only repeats an inherited one. FALSE if its type is not
 * known. */
static gboolean
read_field (Reader *reader, JsonNode *node, PienaClass *class, const PienaClass *noted)
{
  g_autoptr (PienaClassField) field =
      piena_class_field_new (piena_project_get_name (reader->json, node), PIENA_VALUE_TEXT);
  JsonNode *value = piena_json_get (reader->json, node, "value");

  if (!read_type (reader, node, field))
    return FALSE;

  const PienaClassField *own = find_own_field (noted, field->name);
  const PienaClassField *model =
      own
          ?: noted ? piena_definitions_find_field (reader->definitions, class->name, field->name)
                   : NULL;
  gboolean is_modelled = model && fits (model, field);
  gboolean has_own_default =
      !is_modelled || !piena_tiled_project_is_default (value, model, reader->definitions, reader->io);
  if (!own && !has_own_default)
    return TRUE;
  if (is_modelled)
    {
      piena_class_field_unref (field);
      field = piena_class_field_copy (model);
    }
  else if (field->is_list)
    read_item_type (reader, value, field);
  if (has_own_default)
    {
      g_clear_pointer (&field->initial, piena_property_unref);
      field->initial = value ? read_plain (reader, field->name, value) : NULL;
    }
  keep_extras (&field->extra, own ? own->extra : NULL, node, field_members);
  g_ptr_array_add (class->fields, g_steal_pointer (&field));
  return TRUE;
}

static const PienaClass *
find_noted (Reader *reader, const char *name)
{
  const PienaClass *class = piena_definitions_find_class (reader->notes, name);

  return class && !class->role && g_str_equal (class->name, name) ? class : NULL;
}

/* Tiled sorts members by name. Those that the notes know go back to their order, before the others. */
static int
compare_by_notes (gconstpointer first, gconstpointer second, gpointer noted)
{
  guint at[2] = { G_MAXUINT, G_MAXUINT };

  for (int i = 0; i < 2; i++)
    g_ptr_array_find (((PienaClass *) noted)->fields,
                      find_own_field (noted, (*(PienaClassField *const *) (i ? second : first))->name),
                      &at[i]);
  return (at[0] > at[1]) - (at[0] < at[1]);
}

/* Reads the colour and fields of @class, after those of the classes that it extends. */
static void
fill_class (Reader *reader, PienaClass *class)
{
  JsonNode *node = g_hash_table_lookup (reader->nodes, class);

  if (!g_hash_table_remove (reader->nodes, class))
    return;

  const PienaClass *noted = find_noted (reader, class->name);
  fill_class (reader, (PienaClass *) piena_definitions_find_base (reader->definitions, class));

  guint32 colour = 0;
  piena_tiled_parse_colour (piena_json_get_string (reader->json, node, "color", ""), &colour);
  if (!noted || noted->colour || colour != piena_definitions_get_colour (reader->definitions, class->name))
    class->colour = colour;

  JsonNode *members = piena_project_get_list (reader->json, node, "members", PIENA_MAX_FIELDS);
  g_autoptr (GPtrArray) unknown = g_ptr_array_new ();
  for (guint i = 0; i < piena_json_count (members) && piena_json_is_good (reader->json); i++)
    if (!read_field (reader, piena_json_item (members, i), class, noted))
      {
        piena_io_warn (reader->io,
                       _ ("The member “%s” of the class “%s” has a type that Piena does not know. It is "
                          "kept, but is no field."),
                       piena_project_get_name (reader->json, piena_json_item (members, i)), class->name);
        g_ptr_array_add (unknown, piena_json_item (members, i));
      }
  if (noted)
    g_ptr_array_sort_with_data (class->fields, compare_by_notes, (gpointer) noted);
  keep_items (&class->extra, "members", unknown);
}

static void
add_class (Reader *reader, JsonNode *node, const char *name)
{
  PienaClass *class = piena_class_new (name);
  const PienaClass *noted = find_noted (reader, name);

  class->extends = noted ? g_strdup (noted->extends) : NULL;
  class->help = noted ? g_strdup (noted->help) : NULL;
  keep_extras (&class->extra, noted ? noted->extra : NULL, node, class_members);
  g_ptr_array_add (reader->definitions->classes, class);
  g_hash_table_insert (reader->nodes, class, node);
}

static void
add_enum (Reader *reader, JsonNode *node, const char *name)
{
  JsonNode *list = piena_json_get_array (reader->json, node, "values");
  g_autofree const char **values = g_new0 (const char *, piena_json_count (list) + 1);
  const PienaEnum *noted = piena_definitions_find_enum (reader->notes, name);

  for (guint i = 0; i < piena_json_count (list); i++)
    values[i] = piena_json_get_string (reader->json, piena_json_item (list, i), NULL, "");

  PienaEnum *type = piena_enum_new (name, values);
  type->stores_numbers = g_str_equal (piena_json_get_string (reader->json, node, "storageType", ""), "int");
  keep_extras (&type->extra, noted ? noted->extra : NULL, node, enum_members);
  g_ptr_array_add (reader->definitions->enums, type);
}

/* Adds the project's other properties to @others. */
static PienaDefinitions *
read_notes (PienaJson *json, JsonNode *root, GPtrArray *others, const PienaIo *io)
{
  JsonNode *properties = piena_json_get_array (json, root, "properties");
  PienaDefinitions *notes = NULL;

  for (guint i = 0; i < piena_json_count (properties); i++)
    {
      JsonNode *property = piena_json_item (properties, i);

      if (notes || !g_str_equal (piena_json_get_string (json, property, "name", ""), PIENA_TILED_NOTES))
        {
          g_ptr_array_add (others, property);
          continue;
        }

      const char *text = piena_json_get_string (json, property, "value", "");
      g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
      g_autoptr (GError) error = NULL;
      notes = piena_native_project_read (bytes, io, &error);
      if (!notes)
        piena_json_fail (json, property, PIENA_FORMAT_ERROR_BROKEN,
                         _ ("The property “%s” is damaged; mend or remove it. %s"), PIENA_TILED_NOTES,
                         error->message);
    }
  return notes ?: piena_definitions_copy (NULL);
}

static gboolean
is_derived (const PienaDefinitions *notes, const char *name)
{
  g_autoptr (GVariant) names =
      notes->extra ? g_variant_lookup_value (notes->extra, PIENA_TILED_DERIVED, G_VARIANT_TYPE_VARDICT)
                   : NULL;

  return names && g_variant_lookup (names, name, "*", NULL);
}

static void
read_types (Reader *reader, JsonNode *types)
{
  g_autoptr (GPtrArray) unknown = g_ptr_array_new ();

  for (guint i = 0; i < piena_json_count (types); i++)
    {
      JsonNode *node = piena_json_item (types, i);
      const char *type = piena_json_get_string (reader->json, node, "type", "enum");
      const char *name = piena_json_get_string (reader->json, node, "name", "");

      if (is_derived (reader->notes, name))
        continue;
      if (*name && g_str_equal (type, "class"))
        add_class (reader, node, name);
      else if (*name && g_str_equal (type, "enum"))
        add_enum (reader, node, name);
      else
        g_ptr_array_add (unknown, node);
    }
  keep_items (&reader->definitions->extra, "propertyTypes", unknown);
  for (guint i = 0; i < reader->definitions->classes->len; i++)
    fill_class (reader, reader->definitions->classes->pdata[i]);
}

PienaDefinitions *
piena_tiled_project_read (GBytes *bytes, const PienaIo *io, GError **error)
{
  g_autoptr (PienaJson) json = piena_json_parse (bytes, io, error);

  if (!json)
    return NULL;

  JsonNode *root =
      piena_json_get_object (json, piena_json_require (json, piena_json_get_root (json), NULL), NULL);
  g_autoptr (GPtrArray) properties = g_ptr_array_new ();
  g_autoptr (PienaDefinitions) notes = read_notes (json, root, properties, io),
                               definitions = piena_definitions_copy (NULL);
  g_autoptr (GHashTable) nodes = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < notes->tables->len; i++)
    g_ptr_array_add (definitions->tables, g_atomic_rc_box_acquire (notes->tables->pdata[i]));
  keep_extras (&definitions->extra, notes->extra, root, project_members);
  piena_extra_set (&definitions->extra, PIENA_TILED_DERIVED, NULL);
  keep_items (&definitions->extra, "properties", properties);
  read_types (&(Reader){ json, io, definitions, notes, nodes },
              piena_project_get_list (json, root, "propertyTypes", MAX_TYPES));
  piena_project_type_defaults (definitions, PIENA_ALPHA_FIRST, io);
  if (*piena_json_get_string (json, root, "objectTypesFile", ""))
    piena_io_warn (io, _ ("Piena does not read the object types file of Tiled 1.8. Save the project in a "
                          "later Tiled, which makes classes of those types."));
  return piena_json_check (json, error) ? g_steal_pointer (&definitions) : NULL;
}
