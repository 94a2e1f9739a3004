#include "tables/value-text.h"

#include "formats/csv/writer.h"
#include "formats/io.h"
#include "formats/json/writer.h"
#include "model/lookup-rows.h"

static char *spell (const PienaClassField *field, const PienaProperty *value,
                    const PienaValueContext *context, gboolean for_people);

static char *
spell_integer (const PienaClassField *field, gint64 integer, const PienaValueContext *context)
{
  gboolean is_flags = field && field->type == PIENA_VALUE_FLAGS;
  const PienaEnum *type = is_flags || (field && field->type == PIENA_VALUE_ENUM)
                              ? piena_definitions_find_enum (context->definitions, field->of)
                              : NULL;
  guint count = type && type->stores_numbers ? g_strv_length (type->values) : 0;

  if (!is_flags && integer >= 0 && integer < count)
    return g_strdup (type->values[integer]);
  if (!is_flags || count == 0 || integer < 0 || integer >> MIN (count, 63))
    return g_strdup_printf ("%" G_GINT64_FORMAT, integer);

  GString *text = g_string_new (NULL);
  for (guint i = 0; i < MIN (count, 63); i++)
    if (integer >> i & 1)
      g_string_append_printf (text, "%s%s", text->len ? "," : "", type->values[i]);
  return g_string_free (text, FALSE);
}

static char *
spell_number (double number, PienaDecimalMark mark)
{
  GString *text = g_string_new (NULL);

  piena_append_double (text, number);
  if (g_str_has_suffix (text->str, ".0"))
    g_string_truncate (text, text->len - 2);
  if (mark == PIENA_DECIMAL_COMMA || mark == PIENA_DECIMAL_LIKELY_COMMA)
    g_strdelimit (text->str, ".", ',');
  return g_string_free (text, FALSE);
}

static char *
spell_colour (gint64 colour)
{
  guint alpha = (guint) (colour >> 24 & 0xff), rgb = (guint) (colour & 0xffffff);

  return colour < 0      ? g_strdup ("")
         : alpha == 0xff ? g_strdup_printf ("#%06x", rgb)
                         : g_strdup_printf ("#%06x%02x", rgb, alpha);
}

static char *
spell_path (GFile *file, const PienaValueContext *context)
{
  g_autofree char *path = file ? piena_io_relative (&(PienaIo){ .file = context->base }, file) : NULL;

  return g_utf8_make_valid (path ?: "", -1);
}

static char *
spell_reference (const PienaProperty *value, const PienaValueContext *context, gboolean for_people)
{
  g_autofree char *path = spell_path (value->file, context);

  if (value->integer == 0)
    return g_strdup ("");
  if (value->type == PIENA_PROPERTY_CELL)
    return g_strdup_printf ("%s%s(%d, %d)", path, *path ? " " : "", value->cell.pie, value->cell.na);

  const PienaObject *object = for_people && context->map && !value->file
                                  ? piena_map_get_object (context->map, (guint) value->integer)
                                  : NULL;
  if (object && object->name && *object->name)
    return g_strdup (object->name);
  return g_strdup_printf ("%s#%" G_GINT64_FORMAT, path, value->integer);
}

/* The items of a list, or the members of a class as NAME=VALUE, are themselves a row of CSV. */
static char *
spell_members (const PienaClassField *field, const PienaProperty *value, const PienaValueContext *context,
               gboolean for_people)
{
  gboolean is_class = value->type == PIENA_PROPERTY_CLASS;
  g_autoptr (GPtrArray) fields =
      piena_definitions_list_fields (context->definitions, is_class && field ? field->of : NULL);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < piena_properties_count (value->members); i++)
    {
      const PienaProperty *member = value->members->pdata[i];
      const PienaClassField *own = is_class ? NULL : field;

      for (guint j = 0; j < fields->len; j++)
        if (g_str_equal (((PienaClassField *) fields->pdata[j])->name, member->name))
          own = fields->pdata[j];

      g_autofree char *spelled = spell (own, member, context, for_people);
      g_autofree char *item = is_class ? g_strconcat (member->name, "=", spelled, NULL) : g_strdup (spelled);
      g_string_append (text, i > 0 ? "; " : "");
      if (for_people)
        g_string_append (text, item);
      else
        piena_csv_append_cell (text, item);
    }
  return g_string_free (text, FALSE);
}

static char *
spell (const PienaClassField *field, const PienaProperty *value, const PienaValueContext *context,
       gboolean for_people)
{
  if (!value)
    return g_strdup ("");
  switch (value->type)
    {
    case PIENA_PROPERTY_INT:
      return spell_integer (field, value->integer, context);
    case PIENA_PROPERTY_FLOAT:
      return spell_number (value->number, context->mark);
    case PIENA_PROPERTY_BOOL:
      return g_strdup (value->integer ? "true" : "false");
    case PIENA_PROPERTY_COLOR:
      return spell_colour (value->integer);
    case PIENA_PROPERTY_FILE:
      return spell_path (value->file, context);
    case PIENA_PROPERTY_CELL:
    case PIENA_PROPERTY_OBJECT:
      return spell_reference (value, context, for_people);
    case PIENA_PROPERTY_CLASS:
    case PIENA_PROPERTY_LIST:
      return spell_members (field, value, context, for_people);
    default:
      break;
    }

  const PienaLookupTable *table = for_people && field && field->type == PIENA_VALUE_ROW
                                      ? piena_definitions_find_table (context->definitions, field->of)
                                      : NULL;
  int row = piena_lookup_table_find_row (table, value->text);
  return g_strdup (row < 0 ? value->text : piena_lookup_table_get_label (table, row));
}

char *
piena_value_dup_text (const PienaClassField *field, const PienaProperty *value,
                      const PienaValueContext *context)
{
  return spell (field, value, context, FALSE);
}

char *
piena_value_dup_label (const PienaClassField *field, const PienaProperty *value,
                       const PienaValueContext *context)
{
  return spell (field, value, context, TRUE);
}
