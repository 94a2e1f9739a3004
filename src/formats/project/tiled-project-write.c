#include "formats/project/tiled-project.h"

#include "formats/project/native-project.h"
#include "formats/tiled-extra.h"
#include "formats/tiled/mapping/type-names.h"

#include <math.h>

/* Records are built as `extra`s are, and printed at the end. */
typedef struct
{
  const PienaDefinitions *definitions;
  const PienaIo *io;
  PienaTiledTypes *names;
  PienaDefinitions *notes;
  GPtrArray *types;  /* GVariant */
  GVariant *derived; /* a{sv}, whose keys are the names */
} Writer;

static GVariant *
dup_extras (GVariant *extra)
{
  return extra ? g_variant_lookup_value (extra, PIENA_EXTRA_TILED, G_VARIANT_TYPE_VARDICT) : NULL;
}

static gboolean
has (GVariant *record, const char *name)
{
  return record && g_variant_lookup (record, name, "*", NULL);
}

static void
set_text (GVariant **record, const char *name, const char *text)
{
  piena_extra_set (record, name, text ? g_variant_new_take_string (g_utf8_make_valid (text, -1)) : NULL);
}

static GVariant *
make_texts (const char *const *texts)
{
  GVariantBuilder list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("av"));

  for (; *texts; texts++)
    g_variant_builder_add (&list, "v", g_variant_new_take_string (g_utf8_make_valid (*texts, -1)));
  return g_variant_builder_end (&list);
}

/* Makes the member @name of *@record a list of the @items, and of those that it has. */
static void
prepend_items (GVariant **record, const char *name, GPtrArray *items)
{
  g_autoptr (GVariant) kept = *record ? g_variant_lookup_value (*record, name, G_VARIANT_TYPE ("av")) : NULL;
  GVariantBuilder list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("av"));

  for (guint i = 0; i < items->len; i++)
    g_variant_builder_add (&list, "v", items->pdata[i]);
  for (gsize i = 0; kept && i < g_variant_n_children (kept); i++)
    {
      g_autoptr (GVariant) item = g_variant_get_child_value (kept, i);
      g_variant_builder_add_value (&list, item);
    }
  piena_extra_set (record, name, g_variant_builder_end (&list));
}

static void set_value (GVariant **record, const PienaProperty *value, const PienaIo *io);

/* Returns a floating value. */
static GVariant *
make_plain (const PienaProperty *value, const PienaIo *io)
{
  GVariantBuilder members;

  if (value->type == PIENA_PROPERTY_INT || value->type == PIENA_PROPERTY_OBJECT)
    return g_variant_new_int64 (value->file ? 0 : value->integer);
  if (value->type == PIENA_PROPERTY_FLOAT)
    return g_variant_new_double (value->number);
  if (value->type == PIENA_PROPERTY_BOOL)
    return g_variant_new_boolean (value->integer != 0);
  if (value->type != PIENA_PROPERTY_CLASS && value->type != PIENA_PROPERTY_LIST)
    {
      g_autofree char *text = piena_tiled_dup_property_text (value, io);

      return g_variant_new_take_string (g_utf8_make_valid (text, -1));
    }
  g_variant_builder_init (&members, G_VARIANT_TYPE (value->type == PIENA_PROPERTY_LIST ? "av" : "a{sv}"));
  for (guint i = 0; i < piena_properties_count (value->members); i++)
    {
      const PienaProperty *member = value->members->pdata[i];
      g_autoptr (GVariant) item = NULL;

      if (value->type == PIENA_PROPERTY_LIST)
        {
          set_value (&item, member, io);
          g_variant_builder_add (&members, "v", item);
        }
      else
        g_variant_builder_add (&members, "{sv}", member->name, make_plain (member, io));
    }
  return g_variant_builder_end (&members);
}

static void
set_value (GVariant **record, const PienaProperty *value, const PienaIo *io)
{
  set_text (record, "type", piena_tiled_get_property_type (value));
  set_text (record, "propertyType", value->type_name);
  piena_extra_set (record, "value", make_plain (value, io));
}

static int
compare_keys (gconstpointer first, gconstpointer second)
{
  const char *a, *b;

  g_variant_get_child (*(GVariant *const *) first, 0, "&s", &a);
  g_variant_get_child (*(GVariant *const *) second, 0, "&s", &b);
  return strcmp (a, b);
}

/* As Tiled does: a line for each value, and members in the order of their names. */
static void
print (PienaJsonWriter *json, const char *name, GVariant *value)
{
  gboolean is_record = g_variant_is_of_type (value, G_VARIANT_TYPE_VARDICT);

  if (g_variant_is_of_type (value, G_VARIANT_TYPE_DOUBLE))
    piena_json_put_double (json, name, g_variant_get_double (value));
  else if (!g_variant_is_of_type (value, G_VARIANT_TYPE_ARRAY))
    piena_json_put_variant (json, name, value);
  else
    {
      g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref);

      for (gsize i = 0; i < g_variant_n_children (value); i++)
        g_ptr_array_add (items, g_variant_get_child_value (value, i));
      if (is_record)
        g_ptr_array_sort (items, compare_keys);
      (is_record ? piena_json_begin_object : piena_json_begin_array) (json, name, PIENA_JSON_LINES);
      for (guint i = 0; i < items->len; i++)
        {
          g_autoptr (GVariant) item = NULL;
          const char *key = NULL;

          if (is_record)
            g_variant_get (items->pdata[i], "{&sv}", &key, &item);
          else
            item = g_variant_get_variant (items->pdata[i]);
          print (json, key, item);
        }
      piena_json_end (json);
    }
}

/* Takes the floating @value. */
static char *
dup_printed (GVariant *value)
{
  g_autoptr (GVariant) taken = g_variant_ref_sink (value);
  g_autoptr (PienaJsonWriter) json = piena_json_writer_new_compact ();

  print (json, NULL, taken);
  return piena_json_writer_steal_text (json);
}

static PienaProperty *
dup_named_default (const PienaClassField *field, PienaTiledTypes *names, const PienaDefinitions *definitions)
{
  g_autoptr (PienaProperty) value = piena_class_field_dup_default (field, definitions);

  return piena_tiled_types_name_value (names, field, value);
}

gboolean
piena_tiled_project_is_default (JsonNode *value, const PienaClassField *field,
                                const PienaDefinitions *definitions, const PienaIo *io)
{
  g_autoptr (PienaTiledTypes) names = piena_tiled_types_new (definitions);
  g_autoptr (PienaProperty) initial = dup_named_default (field, names, definitions);
  g_autofree char *ours = dup_printed (make_plain (initial, io));
  g_autofree char *theirs = value ? dup_printed (piena_json_to_variant (value)) : NULL;

  return !theirs || g_str_equal (ours, theirs);
}

/* Whether @extra holds more than Tiled's extras. */
static gboolean
has_own_extra (GVariant *extra)
{
  return extra && g_variant_n_children (extra) > (gsize) has (extra, PIENA_EXTRA_TILED);
}

static gboolean
needs_note (const PienaClass *class)
{
  if (class->extends || class->help || has_own_extra (class->extra)
      || (piena_class_get_role (class->name) && !has (class->extra, PIENA_EXTRA_TILED)))
    return TRUE;
  for (guint i = 0; i < class->fields->len; i++)
    {
      const PienaClassField *field = class->fields->pdata[i];

      if (isfinite (field->min) || isfinite (field->max) || field->help || field->is_required
          || has_own_extra (field->extra)
          || (field->is_list && !(field->has_mixed_items && field->type == PIENA_VALUE_TEXT))
          || field->type == PIENA_VALUE_CELL || field->type == PIENA_VALUE_ROW
          || (field->type == PIENA_VALUE_OBJECT && (field->of || (field->initial && field->initial->file))))
        return TRUE;
    }
  return FALSE;
}

static void
add_note (Writer *writer, const PienaClass *class)
{
  PienaClass *noted = piena_class_copy (class);

  piena_extra_set (&noted->extra, PIENA_EXTRA_TILED, NULL);
  g_ptr_array_add (writer->notes->classes, noted);
}

/* Takes @record. */
static void
add_type (Writer *writer, GVariant *record, const char *type, const char *name, gboolean is_derived)
{
  set_text (&record, "type", type);
  set_text (&record, "name", name);
  g_ptr_array_add (writer->types, record);
  if (is_derived)
    piena_extra_set (&writer->derived, name, g_variant_new_boolean (TRUE));
}

static void
add_class (Writer *writer, const PienaClass *class)
{
  gboolean is_noted = !class->role && needs_note (class);
  g_autoptr (GPtrArray) fields = is_noted ? piena_definitions_list_fields (writer->definitions, class->name)
                                          : g_ptr_array_ref (class->fields);
  g_autoptr (GPtrArray) members = g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref);
  GVariant *record = dup_extras (class->extra);
  guint32 colour = class->colour ?: piena_definitions_get_colour (writer->definitions, class->name);

  for (guint i = 0; i < fields->len; i++)
    {
      const PienaClassField *field = fields->pdata[i];
      g_autoptr (PienaProperty) value = dup_named_default (field, writer->names, writer->definitions);
      GVariant *member = dup_extras (field->extra);

      set_text (&member, "name", field->name);
      set_value (&member, value, writer->io);
      g_ptr_array_add (members, member);
    }
  if (!record)
    {
      piena_extra_set (&record, "drawFill", g_variant_new_boolean (TRUE));
      piena_extra_set (&record, "useAs",
                       make_texts ((const char *[]){ "property", "map", "layer", "object", "tile", NULL }));
    }
  if (colour)
    piena_extra_set (&record, "color", g_variant_new_printf ("#%08x", colour));
  prepend_items (&record, "members", members);
  add_type (writer, record, "class", class->name, class->role != PIENA_ROLE_NONE);
  if (is_noted)
    add_note (writer, class);
}

static void
add_enums (Writer *writer)
{
  const GArray *enums = piena_tiled_types_list_enums (writer->names);

  for (guint i = 0; i < enums->len; i++)
    {
      const PienaTiledEnum *shown = &g_array_index (enums, PienaTiledEnum, i);
      GVariant *record = shown->is_derived ? NULL : dup_extras (shown->type->extra);

      set_text (&record, "storageType", shown->type->stores_numbers ? "int" : "string");
      piena_extra_set (&record, "values", make_texts ((const char *const *) shown->type->values));
      piena_extra_set (&record, "valuesAsFlags", g_variant_new_boolean (shown->is_flags));
      add_type (writer, record, "enum", shown->name, shown->is_derived);
      if (!shown->is_derived && has_own_extra (shown->type->extra))
        g_ptr_array_add (writer->notes->enums, piena_enum_copy (shown->type));
    }
}

static gint64
get_id (GVariant *record)
{
  gint64 id = 0;

  return g_variant_is_of_type (record, G_VARIANT_TYPE_VARDICT) && g_variant_lookup (record, "id", "x", &id)
             ? CLAMP (id, 0, G_MAXINT32)
             : 0;
}

/* Types keep their ids. A new one, or a copy of another, gets the next that is free. */
static void
number_types (GPtrArray *types, GVariant *root)
{
  g_autoptr (GVariant) unknown =
      root ? g_variant_lookup_value (root, "propertyTypes", G_VARIANT_TYPE ("av")) : NULL;
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);
  gint64 last = 0;

  for (gsize i = 0; unknown && i < g_variant_n_children (unknown); i++)
    {
      g_autoptr (GVariant) record = NULL;

      g_variant_get_child (unknown, i, "v", &record);
      last = MAX (last, get_id (record));
    }
  for (guint i = 0; i < types->len; i++)
    last = MAX (last, get_id (types->pdata[i]));
  for (guint i = 0; i < types->len; i++)
    if (!get_id (types->pdata[i]) || !g_hash_table_add (taken, GINT_TO_POINTER (get_id (types->pdata[i]))))
      piena_extra_set ((GVariant **) &types->pdata[i], "id", g_variant_new_int64 (++last));
}

/* Tiled lists its types by name. */
static int
compare_names (gconstpointer first, gconstpointer second)
{
  const char *a = "", *b = "";

  g_variant_lookup (*(GVariant *const *) first, "name", "&s", &a);
  g_variant_lookup (*(GVariant *const *) second, "name", "&s", &b);
  return g_ascii_strcasecmp (a, b);
}

static gboolean
add_notes (Writer *writer, GVariant **root, GError **error)
{
  PienaDefinitions *notes = writer->notes;
  g_autoptr (GPtrArray) properties = g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref);
  GVariant *property = NULL;

  piena_extra_set (&notes->extra, PIENA_EXTRA_TILED, NULL);
  piena_extra_set (&notes->extra, PIENA_TILED_DERIVED, writer->derived);
  g_clear_pointer (&writer->derived, g_variant_unref);
  if (notes->classes->len || notes->enums->len || notes->tables->len || has_own_extra (notes->extra))
    {
      g_autoptr (GBytes) bytes = piena_native_project_write (notes, writer->io, error);

      if (!bytes)
        return FALSE;
      set_text (&property, "name", PIENA_TILED_NOTES);
      set_text (&property, "type", "string");
      piena_extra_set (
          &property, "value",
          g_variant_new_take_string (g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes))));
      g_ptr_array_add (properties, property);
    }
  prepend_items (root, "properties", properties);
  return TRUE;
}

/* Tiled indents by four, and ends even an empty list on a line of its own. */
static GBytes *
print_project (GVariant *root)
{
  g_autoptr (PienaJsonWriter) json = piena_json_writer_new ();
  GString *text = g_string_new (NULL);

  print (json, NULL, root);

  g_autofree char *printed = piena_json_writer_steal_text (json);
  g_auto (GStrv) lines = g_strsplit (printed, "\n", -1);
  for (char **line = lines; *line; line++)
    {
      int indent = (int) strspn (*line, " "), end = (int) strlen (*line) - g_str_has_suffix (*line, ",");
      gboolean is_empty = end >= 2 && strchr ("[{", (*line)[end - 2]) && strchr ("]}", (*line)[end - 1]);

      g_string_append_printf (text, "%*s%.*s", indent, "", end - is_empty, *line);
      if (is_empty)
        g_string_append_printf (text, "\n%*s", 2 * indent, "");
      g_string_append_printf (text, "%s\n", *line + end - is_empty);
    }
  return g_string_free_to_bytes (text);
}

GBytes *
piena_tiled_project_write (const PienaDefinitions *definitions, const PienaIo *io, GError **error)
{
  g_autoptr (PienaTiledTypes) names = piena_tiled_types_new (definitions);
  g_autoptr (PienaDefinitions) notes = piena_definitions_copy (definitions);
  g_autoptr (GPtrArray) types = g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref);
  g_autoptr (GVariant) root = dup_extras (definitions->extra);
  Writer writer = { definitions, io, names, notes, types, NULL };

  g_ptr_array_set_size (notes->classes, 0);
  g_ptr_array_set_size (notes->enums, 0);
  add_enums (&writer);
  for (guint i = 0; i < definitions->classes->len; i++)
    add_class (&writer, definitions->classes->pdata[i]);

  number_types (types, root);
  g_ptr_array_sort (types, compare_names);
  if (!root)
    piena_extra_set (&root, "folders", make_texts ((const char *[]){ ".", NULL }));
  prepend_items (&root, "propertyTypes", types);
  return add_notes (&writer, &root, error) ? print_project (root) : NULL;
}

GBytes *
piena_tiled_project_export (const PienaDefinitions *definitions, const PienaDefinitions *old,
                            const PienaIo *io, GError **error)
{
  g_autoptr (PienaDefinitions) all = piena_definitions_copy (definitions);
  const GPtrArray *built_in = piena_definitions_get_built_in ()->classes;

  for (guint i = 0; i < built_in->len; i++)
    if (piena_definitions_find_class (definitions, ((PienaClass *) built_in->pdata[i])->name)
        == built_in->pdata[i])
      g_ptr_array_add (all->classes, g_atomic_rc_box_acquire (built_in->pdata[i]));
  if (old)
    {
      g_autoptr (GVariant) settings = dup_extras (old->extra);

      piena_extra_set (&all->extra, PIENA_EXTRA_TILED, settings);
    }
  return piena_tiled_project_write (all, io, error);
}
