#include "formats/field-values.h"

#include "base/address.h"
#include "model/classes.h"

#include <math.h>
#include <string.h>

static gboolean
parse_coordinate (char *text, int *coordinate)
{
  gint64 number = 0;
  gboolean good = g_ascii_string_to_signed (g_strstrip (text), 10, -PIENA_MAX_COORDINATE,
                                            PIENA_MAX_COORDINATE, &number, NULL);

  *coordinate = (int) number;
  return good;
}

static gboolean
parse_cell (const char *text, PienaCell *cell)
{
  g_auto (GStrv) words = g_strsplit (text, ",", 2);

  return words[0] && words[1] && parse_coordinate (words[0], &cell->pie)
         && parse_coordinate (words[1], &cell->na);
}

gboolean
piena_property_parse_place (PienaProperty *property, const char *text, const PienaIo *io)
{
  const char *mark = strrchr (text, '#'), *place = mark ? mark + 1 : text;
  g_autofree char *path = mark && mark > text ? g_strndup (text, mark - text) : NULL;
  PienaCell cell = { 0, 0 };
  gint64 id = 0;

  if (*text && !parse_cell (place, &cell)
      && !(path && g_ascii_string_to_signed (place, 10, 1, PIENA_MAX_ID, &id, NULL)))
    return FALSE;
  property->type = id ? PIENA_PROPERTY_OBJECT : PIENA_PROPERTY_CELL;
  property->integer = id ?: *text != '\0';
  property->cell = cell;
  property->file = path ? piena_io_resolve (io, path) : NULL;
  g_clear_pointer (&property->text, g_free);
  return TRUE;
}

static gboolean
parse_colour (const char *text, PienaAlphaPlace alpha, gint64 *colour)
{
  gsize digits = *text == '#' ? strspn (text + 1, "0123456789abcdefABCDEF") : 0;

  if ((digits != 6 && digits != 8) || text[digits + 1])
    return FALSE;

  guint32 bits = (guint32) g_ascii_strtoull (text + 1, NULL, 16);
  *colour = digits == 6 ? 0xff000000 | bits : alpha == PIENA_ALPHA_FIRST ? bits : bits << 24 | bits >> 8;
  return TRUE;
}

static gboolean
get_coordinate (const PienaProperty *item, int *coordinate)
{
  *coordinate = (int) CLAMP (item->integer, -PIENA_MAX_COORDINATE, PIENA_MAX_COORDINATE);
  return item->type == PIENA_PROPERTY_INT && *coordinate == item->integer;
}

/* Sets the empty property @typed from @value, which has another type. FALSE if that does not spell one. */
static gboolean
convert (PienaProperty *typed, const PienaProperty *value, PienaAlphaPlace alpha, const PienaIo *io)
{
  const char *text = value->text;

  switch (typed->type)
    {
    case PIENA_PROPERTY_INT:
      if (value->type != PIENA_PROPERTY_FLOAT || value->number != floor (value->number)
          || fabs (value->number) >= 0x1p63)
        return FALSE;
      typed->integer = (gint64) value->number;
      return TRUE;
    case PIENA_PROPERTY_FLOAT:
      typed->number = (double) value->integer;
      return value->type == PIENA_PROPERTY_INT;
    case PIENA_PROPERTY_COLOR:
      return text && (!*text || parse_colour (text, alpha, &typed->integer));
    case PIENA_PROPERTY_FILE:
      typed->file = text && *text ? piena_io_resolve (io, text) : NULL;
      return text && (alpha == PIENA_ALPHA_LAST || !PIENA_IS_ADDRESS (typed->file));
    case PIENA_PROPERTY_OBJECT:
      if (text)
        return piena_property_parse_place (typed, text, io) && typed->type == PIENA_PROPERTY_OBJECT;
      typed->integer = value->integer;
      return value->type == PIENA_PROPERTY_INT && value->integer >= 0 && value->integer <= PIENA_MAX_ID;
    case PIENA_PROPERTY_CELL:
      if (text)
        return piena_property_parse_place (typed, text, io) && typed->type == PIENA_PROPERTY_CELL;
      typed->integer = TRUE;
      return value->type == PIENA_PROPERTY_LIST && piena_properties_count (value->members) == 2
             && get_coordinate (value->members->pdata[0], &typed->cell.pie)
             && get_coordinate (value->members->pdata[1], &typed->cell.na);
    default:
      return FALSE;
    }
}

static PienaProperty *
type_members (const PienaClassField *field, const PienaProperty *value, PienaAlphaPlace alpha,
              const PienaIo *io)
{
  PienaClassField item = *field;
  PienaProperty *copy = piena_property_copy (value);

  item.is_list = FALSE;
  piena_properties_unref (copy->members);
  copy->members = piena_properties_new ();
  for (guint i = 0; i < value->members->len; i++)
    {
      PienaProperty *member = value->members->pdata[i];
      const PienaClassField *inner =
          field->is_list ? &item : piena_definitions_find_field (io->definitions, field->of, member->name);

      g_ptr_array_add (copy->members, inner ? piena_class_field_type_value (inner, member, alpha, io)
                                            : piena_property_ref (member));
    }
  return copy;
}

PienaProperty *
piena_class_field_type_value (const PienaClassField *field, const PienaProperty *value, PienaAlphaPlace alpha,
                              const PienaIo *io)
{
  PienaPropertyType type =
      field->is_list ? PIENA_PROPERTY_LIST : piena_class_field_get_item_type (field, io->definitions);

  if (value->type == type && value->members)
    return type_members (field, value, alpha, io);

  g_autoptr (PienaProperty) typed =
      value->type == type || value->extra || value->type_name ? NULL : piena_property_new (value->name, type);
  return typed && convert (typed, value, alpha, io) ? g_steal_pointer (&typed)
                                                    : piena_property_ref ((PienaProperty *) value);
}
