#include "edit/classes/conversion.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_EXACT 9007199254740992.0 /* up to here a double holds every whole number */
#define MAX_FLAGS 63

/* The values that @number stands for in an enum that stores numbers. NULL if it stands for others too. */
static char *
spell_choice (gint64 number, const PienaEnum *type, gboolean is_flags)
{
  guint count = g_strv_length (type->values);
  g_autoptr (GString) text = g_string_new (NULL);

  if (!is_flags)
    return number >= 0 && number < count ? g_strdup (type->values[number]) : NULL;
  if (number < 0 || number >> MIN (count, MAX_FLAGS))
    return NULL;
  for (guint i = 0; i < MIN (count, MAX_FLAGS); i++)
    if (number >> i & 1)
      g_string_append (g_string_append (text, text->len ? "," : ""), type->values[i]);
  return g_strdup (text->str);
}

/* NULL for a value that has no plain spelling. */
static char *
spell (const PienaProperty *value, const PienaClassField *field, const PienaDefinitions *definitions)
{
  const PienaEnum *type = piena_class_field_find_enum (field, definitions);
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  switch (value->type)
    {
    case PIENA_PROPERTY_STRING:
      return g_strdup (value->text);
    case PIENA_PROPERTY_INT:
      return type && type->stores_numbers
                 ? spell_choice (value->integer, type, field->type == PIENA_VALUE_FLAGS)
                 : g_strdup_printf ("%" G_GINT64_FORMAT, value->integer);
    case PIENA_PROPERTY_FLOAT:
      if (g_ascii_strtod (g_ascii_formatd (digits, sizeof digits, "%.15g", value->number), NULL)
          != value->number)
        g_ascii_dtostr (digits, sizeof digits, value->number);
      return g_strdup (digits);
    case PIENA_PROPERTY_BOOL:
      return g_strdup (value->integer ? "true" : "false");
    case PIENA_PROPERTY_COLOR:
      return value->integer < 0 ? g_strdup ("") : g_strdup_printf ("#%08x", (guint) value->integer);
    default:
      return NULL;
    }
}

static gboolean
is_word (const char *text, const char *word)
{
  g_autofree char *a = g_utf8_casefold (text, -1), *b = g_utf8_casefold (word, -1);

  return g_str_equal (a, b);
}

/* 1, 0, or else -1. */
static int
read_truth (const char *text)
{
  if (is_word (text, "true") || is_word (text, "yes") || is_word (text, _ ("yes")))
    return 1;
  return is_word (text, "false") || is_word (text, "no") || is_word (text, _ ("no")) ? 0 : -1;
}

static gboolean
read_number (const char *text, double *number)
{
  char *end;

  *number = g_ascii_strtod (text, &end);
  return end != text && !*end && fabs (*number) < MAX_EXACT && !strpbrk (text, "xX");
}

static gboolean
read_colour (const char *text, gint64 *colour)
{
  guint64 digits;

  if (*text != '#' || (strlen (text) != 7 && strlen (text) != 9)
      || !g_ascii_string_to_unsigned (text + 1, 16, 0, G_MAXUINT32, &digits, NULL))
    return FALSE;
  *colour = (gint64) (digits | (strlen (text) == 7 ? 0xff000000u : 0));
  return TRUE;
}

static gboolean
read_choice (const char *text, const PienaEnum *type, gboolean is_flags, gint64 *number)
{
  g_auto (GStrv) words = g_strsplit (text, ",", is_flags ? -1 : 1);

  for (char **word = words; *word; word++)
    {
      guint at = 0;

      while (type->values[at] && !g_str_equal (type->values[at], g_strstrip (*word)))
        at++;
      if (!type->values[at] || (is_flags && at >= MAX_FLAGS))
        return FALSE;
      *number |= is_flags ? (gint64) 1 << at : at;
    }
  return is_flags || *words;
}

/* Fills in @value, which has its type already. */
static gboolean
read_value (PienaProperty *value, const char *spelling, const PienaClassField *field,
            const PienaDefinitions *definitions)
{
  g_autofree char *text = g_strstrip (g_strdup (spelling));
  const PienaEnum *type = piena_class_field_find_enum (field, definitions);
  int truth = read_truth (text);
  double number = truth;
  gboolean is_number = truth >= 0 || read_number (text, &number);

  switch (value->type)
    {
    case PIENA_PROPERTY_STRING:
      g_free (value->text);
      value->text = g_strdup (spelling);
      return TRUE;
    case PIENA_PROPERTY_INT:
      if (type)
        return read_choice (text, type, field->type == PIENA_VALUE_FLAGS, &value->integer);
      value->integer = is_number ? (gint64) number : 0;
      return is_number && number == floor (number);
    case PIENA_PROPERTY_FLOAT:
      value->number = number;
      return is_number;
    case PIENA_PROPERTY_BOOL:
      value->integer = number == 1;
      return is_number && (number == 0 || number == 1);
    case PIENA_PROPERTY_COLOR:
      return !*text || read_colour (text, &value->integer);
    default:
      return FALSE;
    }
}

static PienaProperty *
convert_item (const PienaProperty *item, const char *name, const PienaClassField *from,
              const PienaClassField *to, const PienaDefinitions *definitions)
{
  PienaPropertyType type = piena_class_field_get_item_type (to, definitions);

  if (item->type == type
      && (type != PIENA_PROPERTY_INT
          || (!piena_class_field_find_enum (from, definitions)
              && !piena_class_field_find_enum (to, definitions))))
    {
      PienaProperty *copy = piena_property_copy (item);

      g_free (copy->name);
      copy->name = g_strdup (name);
      g_clear_pointer (&copy->type_name, g_free);
      return copy;
    }

  g_autofree char *text = spell (item, from, definitions);
  g_autoptr (PienaProperty) converted = piena_property_new (name, type);
  return text && read_value (converted, text, to, definitions) ? g_steal_pointer (&converted) : NULL;
}

PienaProperty *
piena_property_convert (const PienaProperty *value, const PienaClassField *from, const PienaClassField *to,
                        const PienaDefinitions *definitions)
{
  gboolean is_list = value->type == PIENA_PROPERTY_LIST;
  guint count = is_list ? piena_properties_count (value->members) : 1;

  if (!to->is_list)
    return count == 1
               ? convert_item (is_list ? value->members->pdata[0] : value, value->name, from, to, definitions)
               : NULL;

  g_autoptr (PienaProperty) list = piena_property_new (value->name, PIENA_PROPERTY_LIST);
  for (guint i = 0; i < count; i++)
    {
      PienaProperty *item =
          convert_item (is_list ? value->members->pdata[i] : value, "", from, to, definitions);

      if (!item)
        return NULL;
      list->members = list->members ?: piena_properties_new ();
      g_ptr_array_add (list->members, item);
    }
  return g_steal_pointer (&list);
}

PienaClassField *
piena_class_field_parse (const char *text)
{
  g_auto (GStrv) parts = g_strsplit (text, "=", 2);
  PienaClassField *field = piena_class_field_new (parts[0] ? g_strstrip (parts[0]) : "", PIENA_VALUE_TEXT);
  double number;
  gint64 colour;

  if (!parts[0] || !parts[1] || !*g_strstrip (parts[1]))
    return field;
  if (read_truth (parts[1]) >= 0)
    field->type = PIENA_VALUE_BOOL;
  else if (read_number (parts[1], &number))
    field->type = strpbrk (parts[1], ".eE") ? PIENA_VALUE_FLOAT : PIENA_VALUE_INT;
  else if (read_colour (parts[1], &colour))
    field->type = PIENA_VALUE_COLOR;
  field->initial = piena_property_new (field->name, piena_class_field_get_item_type (field, NULL));
  read_value (field->initial, parts[1], field, NULL);
  return field;
}
