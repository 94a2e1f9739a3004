#include "formats/project/native-project.h"

#include "formats/field-values.h"
#include "formats/native/native.h"
#include "formats/native/record.h"
#include "model/values.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static const char *const project_members[] = { "format", "version", "enums", "tables", "classes", NULL };
static const char *const enum_members[] = { "name", "values", "stores_numbers", NULL };
static const char *const table_members[] = { "name", "file", "encoding", "id_column", "label_column", NULL };
static const char *const class_members[] = { "name", "extends", "color", "help", "fields", NULL };
static const char *const field_members[] = { "name", "type",    "of",       "list", "mixed_items", "min",
                                             "max",  "default", "required", "help", NULL };

/* What people also call the types. */
static const struct
{
  const char *name;
  PienaValueType type;
} synonyms[] = {
  { "string", PIENA_VALUE_TEXT },  { "integer", PIENA_VALUE_INT },  { "number", PIENA_VALUE_FLOAT },
  { "boolean", PIENA_VALUE_BOOL }, { "colour", PIENA_VALUE_COLOR },
};

JsonNode *
piena_project_get_list (PienaJson *json, JsonNode *node, const char *name, guint limit)
{
  JsonNode *list = piena_json_get_array (json, node, name);

  if (piena_json_count (list) <= limit)
    return list;
  piena_json_fail (json, list, PIENA_FORMAT_ERROR_LIMIT, _ ("This list may have at most %u items."), limit);
  return NULL;
}

const char *
piena_project_get_name (PienaJson *json, JsonNode *node)
{
  JsonNode *member = piena_json_require (json, piena_json_require (json, node, NULL) ? node : NULL, "name");
  const char *name = piena_json_get_string (json, member, NULL, "");

  if (member && !*name)
    piena_json_fail (json, member, PIENA_FORMAT_ERROR_BROKEN, _ ("A name must not be empty."));
  return name;
}

/* A member that is empty counts as absent. */
static char *
dup_text (PienaJson *json, JsonNode *node, const char *name)
{
  const char *text = piena_json_get_string (json, node, name, "");

  return *text ? g_strdup (text) : NULL;
}

/* Unknown members are kept, so one that is misspelled would do nothing, and say nothing. */
static GVariant *
dup_extra (PienaNativeReader *reader, JsonNode *node, const char *const *known)
{
  GVariant *extra = piena_json_dup_extra (node, known);

  for (gsize i = 0; extra && i < g_variant_n_children (extra); i++)
    {
      const char *name;

      g_variant_get_child (extra, i, "{&sv}", &name, NULL);
      if (piena_find_nearest_word (name, known))
        piena_io_warn (reader->io,
                       _ ("The project has a member “%s”, which means nothing to Piena. Did you mean “%s”?"),
                       name, piena_find_nearest_word (name, known));
    }
  return extra;
}

static PienaEnum *
read_enum (PienaNativeReader *reader, JsonNode *node)
{
  PienaJson *json = reader->json;
  const char *name = piena_project_get_name (json, node);
  JsonNode *list = piena_json_get_array (json, node, "values");
  g_autofree const char **values = g_new0 (const char *, piena_json_count (list) + 1);

  for (guint i = 0; i < piena_json_count (list); i++)
    values[i] =
        piena_json_get_string (json, piena_json_require (json, piena_json_item (list, i), NULL), NULL, "");

  PienaEnum *type = piena_enum_new (name, values);
  type->stores_numbers = piena_json_get_bool (json, node, "stores_numbers", FALSE);
  type->extra = dup_extra (reader, node, enum_members);
  return type;
}

static PienaLookupTable *
read_table (PienaNativeReader *reader, JsonNode *node)
{
  PienaJson *json = reader->json;
  PienaLookupTable *table = piena_lookup_table_new (piena_project_get_name (json, node), NULL);

  table->file = piena_io_resolve (
      reader->io, piena_json_get_string (json, piena_json_require (json, node, "file"), NULL, "."));
  table->encoding = dup_text (json, node, "encoding");
  table->id_column = dup_text (json, node, "id_column");
  table->label_column = dup_text (json, node, "label_column");
  table->extra = dup_extra (reader, node, table_members);
  return table;
}

static PienaClass *
read_class (PienaNativeReader *reader, JsonNode *node)
{
  PienaClass *class = piena_class_new (piena_project_get_name (reader->json, node));

  class->extends = dup_text (reader->json, node, "extends");
  class->colour = piena_read_colour (reader, node, "color");
  class->help = dup_text (reader->json, node, "help");
  class->extra = dup_extra (reader, node, class_members);
  return class;
}

static gboolean
parse_type (const char *name, PienaValueType *type)
{
  for (*type = 0; piena_value_type_names[*type]; ++*type)
    if (g_ascii_strcasecmp (name, piena_value_type_names[*type]) == 0)
      return TRUE;
  for (guint i = 0; i < G_N_ELEMENTS (synonyms); i++)
    if (g_ascii_strcasecmp (name, synonyms[i].name) == 0)
      {
        *type = synonyms[i].type;
        return TRUE;
      }
  *type = PIENA_VALUE_TEXT;
  return FALSE;
}

/* Without a type, the default tells it. The name of an enum, table or class is short for a type with `of`. */
static void
read_type (PienaJson *json, JsonNode *node, PienaClassField *field, const PienaDefinitions *definitions)
{
  JsonNode *initial = piena_json_get (json, node, "default");
  const char *name = piena_json_get_string (json, node, "type",
                                            piena_json_is (initial, G_TYPE_INT64)     ? "int"
                                            : piena_json_is (initial, G_TYPE_DOUBLE)  ? "float"
                                            : piena_json_is (initial, G_TYPE_BOOLEAN) ? "bool"
                                                                                      : "text");

  g_autofree char *trimmed = g_strstrip (g_strdup (name));

  field->of = dup_text (json, node, "of");
  if (parse_type (trimmed, &field->type))
    return;
  field->type = piena_definitions_find_enum (definitions, name)    ? PIENA_VALUE_ENUM
                : piena_definitions_find_table (definitions, name) ? PIENA_VALUE_ROW
                : piena_definitions_find_class (definitions, name) ? PIENA_VALUE_CLASS
                                                                   : PIENA_VALUE_TEXT;
  if (field->type != PIENA_VALUE_TEXT)
    {
      g_free (field->of);
      field->of = g_strdup (name);
      return;
    }

  g_autofree char *list = g_strjoinv (", ", (char **) piena_value_type_names);
  g_autofree char *sentence = piena_add_suggestion (
      g_strdup_printf (_ ("\"%.80s\" is no enum, table or class, nor one of: %s."), name, list),
      piena_find_nearest_word (name, piena_value_type_names) ?: piena_find_nearest_name (name, definitions->enums)
          ?: piena_find_nearest_name (name, definitions->tables) ?: piena_find_nearest_name (name, definitions->classes));
  piena_json_fail (json, piena_json_get (json, node, "type"), PIENA_FORMAT_ERROR_UNSUPPORTED, "%s", sentence);
}

/* A default is spelled as a property of a map is, so the field's members are read as properties. */
static PienaProperty *
read_default (PienaNativeReader *reader, JsonNode *node, const char *name)
{
  g_autoptr (PienaProperties) members = NULL;

  if (piena_json_get (reader->json, node, "default"))
    piena_codec_properties.read (reader, &(PienaMember){ 0 }, node, &members);

  PienaProperty *value = piena_properties_find (members, "default");
  if (!value)
    return NULL;
  g_free (value->name);
  value->name = g_strdup (name);
  return piena_property_ref (value);
}

static PienaClassField *
read_field (PienaNativeReader *reader, JsonNode *node, const PienaDefinitions *definitions)
{
  PienaJson *json = reader->json;
  PienaClassField *field = piena_class_field_new (piena_project_get_name (json, node), PIENA_VALUE_TEXT);

  read_type (json, node, field, definitions);
  field->is_list = piena_json_get_bool (json, node, "list", FALSE);
  field->has_mixed_items = piena_json_get_bool (json, node, "mixed_items", FALSE);
  field->min = piena_json_get_double (json, node, "min", -INFINITY, -G_MAXDOUBLE, G_MAXDOUBLE);
  field->max = piena_json_get_double (json, node, "max", INFINITY, -G_MAXDOUBLE, G_MAXDOUBLE);
  field->initial = read_default (reader, node, field->name);
  field->is_required = piena_json_get_bool (json, node, "required", FALSE);
  field->help = dup_text (json, node, "help");
  field->extra = dup_extra (reader, node, field_members);
  return field;
}

void
piena_project_type_defaults (PienaDefinitions *definitions, PienaAlphaPlace alpha, const PienaIo *io)
{
  const PienaIo typed = { .file = io->file, .definitions = definitions };

  for (guint i = 0; i < definitions->classes->len; i++)
    {
      const GPtrArray *fields = ((PienaClass *) definitions->classes->pdata[i])->fields;

      for (guint j = 0; j < fields->len; j++)
        {
          PienaClassField *field = fields->pdata[j];
          g_autoptr (PienaProperty) plain = field->initial;

          field->initial = plain ? piena_class_field_type_value (field, plain, alpha, &typed) : NULL;
        }
    }
}

static void
check_format (PienaJson *json, JsonNode *root)
{
  const char *format = piena_json_get_string (json, root, "format", "");

  if (!g_str_equal (format, PIENA_PROJECT_FORMAT))
    piena_json_fail (json, root, PIENA_FORMAT_ERROR_UNSUPPORTED,
                     _ ("This is not a project of Piena: it lacks \"format\": \"%s\"."),
                     PIENA_PROJECT_FORMAT);

  int version = (int) piena_json_get_int (json, root, "version", PIENA_NATIVE_VERSION, 1, G_MAXINT);
  if (version > PIENA_NATIVE_VERSION)
    piena_json_fail (
        json, piena_json_get (json, root, "version"), PIENA_FORMAT_ERROR_UNSUPPORTED,
        _ ("The file has version %d of the format, and this Piena reads up to version %d. Open it "
           "with a newer one."),
        version, PIENA_NATIVE_VERSION);
}

PienaDefinitions *
piena_native_project_read (GBytes *bytes, const PienaIo *io, GError **error)
{
  g_autoptr (PienaJson) json = piena_json_parse (bytes, io, error);

  if (!json)
    return NULL;

  PienaNativeReader reader = { .json = json, .io = io };
  g_autoptr (PienaDefinitions) definitions = piena_definitions_copy (NULL);
  JsonNode *root = piena_json_get_root (json);
  check_format (json, root);
  definitions->extra = dup_extra (&reader, root, project_members);

  JsonNode *enums = piena_project_get_list (json, root, "enums", PIENA_MAX_DEFINITIONS);
  JsonNode *tables = piena_project_get_list (json, root, "tables", PIENA_MAX_DEFINITIONS);
  JsonNode *classes = piena_project_get_list (json, root, "classes", PIENA_MAX_DEFINITIONS);
  for (guint i = 0; i < piena_json_count (enums); i++)
    g_ptr_array_add (definitions->enums, read_enum (&reader, piena_json_item (enums, i)));
  for (guint i = 0; i < piena_json_count (tables); i++)
    g_ptr_array_add (definitions->tables, read_table (&reader, piena_json_item (tables, i)));
  for (guint i = 0; i < piena_json_count (classes); i++)
    g_ptr_array_add (definitions->classes, read_class (&reader, piena_json_item (classes, i)));
  for (guint i = 0; i < piena_json_count (classes); i++)
    {
      JsonNode *fields =
          piena_project_get_list (json, piena_json_item (classes, i), "fields", PIENA_MAX_FIELDS);
      PienaClass *class = definitions->classes->pdata[i];

      for (guint j = 0; j < piena_json_count (fields) && piena_json_is_good (json); j++)
        g_ptr_array_add (class->fields, read_field (&reader, piena_json_item (fields, j), definitions));
    }
  piena_project_type_defaults (definitions, PIENA_ALPHA_LAST, io);
  return piena_json_check (json, error) ? g_steal_pointer (&definitions) : NULL;
}
