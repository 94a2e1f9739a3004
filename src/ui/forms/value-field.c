#include "ui/forms/value-field.h"

#include <glib/gi18n.h>

G_DEFINE_ABSTRACT_TYPE (PienaValueField, piena_value_field, GTK_TYPE_BOX)

static void
piena_value_field_class_init (PienaValueFieldClass *klass)
{
  g_signal_new ("edited", PIENA_TYPE_VALUE_FIELD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
piena_value_field_init (PienaValueField *self)
{
}

void
piena_value_field_report (gpointer self)
{
  g_signal_emit_by_name (self, "edited");
}

PienaProperty *
piena_value_new_like (const PienaProperty *old, PienaPropertyType type)
{
  return old && old->type == type ? piena_property_copy (old) : piena_property_new ("", type);
}

char *
piena_describe_stored_value (const PienaProperty *value)
{
  guint count = piena_properties_count (value->members);

  switch (value->type)
    {
    case PIENA_PROPERTY_STRING:
      return g_strdup (value->text);
    case PIENA_PROPERTY_INT:
      return g_strdup_printf ("%" G_GINT64_FORMAT, value->integer);
    case PIENA_PROPERTY_FLOAT:
      return g_strdup_printf ("%.15g", value->number);
    case PIENA_PROPERTY_BOOL:
      return g_strdup (value->integer ? _ ("Yes") : _ ("No"));
    case PIENA_PROPERTY_COLOR:
      return value->integer < 0 ? g_strdup (_ ("None")) : g_strdup_printf ("#%08x", (guint32) value->integer);
    case PIENA_PROPERTY_FILE:
      return value->file ? g_file_get_parse_name (value->file) : g_strdup (_ ("None"));
    case PIENA_PROPERTY_OBJECT:
      return value->integer ? g_strdup_printf ("#%" G_GINT64_FORMAT, value->integer) : g_strdup (_ ("None"));
    case PIENA_PROPERTY_CELL:
      return value->integer ? g_strdup_printf ("%d, %d", value->cell.pie, value->cell.na)
                            : g_strdup (_ ("None"));
    default:
      return g_strdup_printf (ngettext ("%u value", "%u values", count), count);
    }
}

char *
piena_shown_value_dup_blank (const PienaShownValue *shown, gboolean fits)
{
  if (shown->is_mixed)
    return g_strdup (C_ ("the values differ", "Mixed"));
  if (!shown->value)
    return g_strdup (_ ("Not set"));
  return fits ? NULL : piena_describe_stored_value (shown->value);
}
