#include "formats/json/writer.h"

#include <math.h>
#include <string.h>

typedef struct
{
  char closer;
  gboolean lines, filled;
} Container;

struct _PienaJsonWriter
{
  GString *text;
  GArray *open; /* Container, outermost first */
  int indent;
  gboolean compact;
  char *invalid_text;
};

PienaJsonWriter *
piena_json_writer_new (void)
{
  PienaJsonWriter *self = g_new0 (PienaJsonWriter, 1);

  self->text = g_string_new (NULL);
  self->open = g_array_new (FALSE, FALSE, sizeof (Container));
  return self;
}

PienaJsonWriter *
piena_json_writer_new_compact (void)
{
  PienaJsonWriter *self = piena_json_writer_new ();

  self->compact = TRUE;
  return self;
}

void
piena_json_writer_free (PienaJsonWriter *self)
{
  if (self->text)
    g_string_free (self->text, TRUE);
  g_array_unref (self->open);
  g_free (self->invalid_text);
  g_free (self);
}

GBytes *
piena_json_writer_steal_bytes (PienaJsonWriter *self)
{
  g_string_append_c (self->text, '\n');
  return g_string_free_to_bytes (g_steal_pointer (&self->text));
}

char *
piena_json_writer_steal_text (PienaJsonWriter *self)
{
  return g_string_free (g_steal_pointer (&self->text), FALSE);
}

guint
piena_json_writer_get_depth (PienaJsonWriter *self)
{
  return self->open->len;
}

const char *
piena_json_writer_get_invalid_text (PienaJsonWriter *self)
{
  return self->invalid_text;
}

void
piena_append_int (GString *text, gint64 value)
{
  /* Maps hold millions of these, and printf() takes five times as long. */
  char digits[20];
  int count = 0;

  if (value < 0)
    g_string_append_c (text, '-');
  for (guint64 rest = value < 0 ? -(guint64) value : (guint64) value; count == 0 || rest > 0; rest /= 10)
    digits[count++] = (char) ('0' + rest % 10);
  while (count > 0)
    g_string_append_c (text, digits[--count]);
}

void
piena_append_double (GString *text, double value)
{
  static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (value == floor (value) && fabs (value) < 1e15)
    {
      piena_append_int (text, (gint64) value);
      return;
    }
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_ascii_strtod (g_ascii_formatd (digits, sizeof digits, formats[i], value), NULL) == value)
      break;
  g_string_append (text, digits);
}

static void
append_quoted (GString *text, const char *value)
{
  g_string_append_c (text, '"');
  for (const char *at = value; *at; at++)
    if (*at == '"' || *at == '\\')
      g_string_append_c (g_string_append_c (text, '\\'), *at);
    else if (*at == '\n' || *at == '\t')
      g_string_append (text, *at == '\n' ? "\\n" : "\\t");
    else if ((guchar) *at < ' ')
      g_string_append_printf (text, "\\u%04x", *at);
    else
      g_string_append_c (text, *at);
  g_string_append_c (text, '"');
}

/* A file's name may be in any encoding, and must not make the whole text unreadable. */
static void
append_string (PienaJsonWriter *self, const char *value)
{
  g_autofree char *valid = g_utf8_validate (value, -1, NULL) ? NULL : g_utf8_make_valid (value, -1);

  if (valid && !self->invalid_text)
    self->invalid_text = g_strdup (value);
  append_quoted (self->text, valid ?: value);
}

static void
break_line (PienaJsonWriter *self)
{
  g_string_append_c (self->text, '\n');
  for (int i = 0; i < 2 * self->indent; i++)
    g_string_append_c (self->text, ' ');
}

GString *
piena_json_put_raw (PienaJsonWriter *self, const char *name)
{
  if (self->open->len > 0)
    {
      Container *container = &g_array_index (self->open, Container, self->open->len - 1);

      if (container->filled)
        g_string_append_c (self->text, ',');
      if (container->lines)
        break_line (self);
      else if (container->filled && !self->compact)
        g_string_append_c (self->text, ' ');
      container->filled = TRUE;
    }
  if (name)
    {
      append_string (self, name);
      g_string_append_c (self->text, ':');
      if (!self->compact)
        g_string_append_c (self->text, ' ');
    }
  return self->text;
}

static void
begin (PienaJsonWriter *self, const char *name, const char *brackets, PienaJsonLayout layout)
{
  Container container = { brackets[1], layout == PIENA_JSON_LINES && !self->compact, FALSE };

  g_string_append_c (piena_json_put_raw (self, name), brackets[0]);
  g_array_append_val (self->open, container);
  self->indent += container.lines;
}

void
piena_json_begin_object (PienaJsonWriter *self, const char *name, PienaJsonLayout layout)
{
  begin (self, name, "{}", layout);
}

void
piena_json_begin_array (PienaJsonWriter *self, const char *name, PienaJsonLayout layout)
{
  begin (self, name, "[]", layout);
}

void
piena_json_end (PienaJsonWriter *self)
{
  g_return_if_fail (self->open->len > 0);

  Container container = g_array_index (self->open, Container, self->open->len - 1);
  g_array_set_size (self->open, self->open->len - 1);
  self->indent -= container.lines;
  if (container.lines && container.filled)
    break_line (self);
  g_string_append_c (self->text, container.closer);
}

void
piena_json_put_string (PienaJsonWriter *self, const char *name, const char *value)
{
  if (!value)
    return;
  piena_json_put_raw (self, name);
  append_string (self, value);
}

void
piena_json_put_int (PienaJsonWriter *self, const char *name, gint64 value)
{
  piena_append_int (piena_json_put_raw (self, name), value);
}

void
piena_json_put_bool (PienaJsonWriter *self, const char *name, gboolean value)
{
  g_string_append (piena_json_put_raw (self, name), value ? "true" : "false");
}

void
piena_json_put_null (PienaJsonWriter *self, const char *name)
{
  g_string_append (piena_json_put_raw (self, name), "null");
}

void
piena_json_put_double (PienaJsonWriter *self, const char *name, double value)
{
  if (isfinite (value))
    piena_append_double (piena_json_put_raw (self, name), value);
  else
    piena_json_put_null (self, name);
}

void
piena_json_put_pair (PienaJsonWriter *self, const char *name, double first, double second)
{
  piena_json_begin_array (self, name, PIENA_JSON_INLINE);
  piena_json_put_double (self, NULL, first);
  piena_json_put_double (self, NULL, second);
  piena_json_end (self);
}

void
piena_json_put_ints (PienaJsonWriter *self, const char *name, const int *values, gsize count)
{
  piena_json_begin_array (self, name, PIENA_JSON_INLINE);
  for (gsize i = 0; i < count; i++)
    piena_json_put_int (self, NULL, values[i]);
  piena_json_end (self);
}

/* Without a point or an exponent it would come back as an integer. */
static void
put_fraction (PienaJsonWriter *self, const char *name, double value)
{
  GString *text = piena_json_put_raw (self, name);
  gsize start = text->len;

  piena_append_double (text, isfinite (value) ? value : 0);
  if (!strpbrk (text->str + start, ".e"))
    g_string_append (text, ".0");
}

static void
put_container (PienaJsonWriter *self, const char *name, GVariant *value)
{
  if (g_variant_is_of_type (value, G_VARIANT_TYPE_VARDICT))
    {
      piena_json_begin_object (self, name, PIENA_JSON_INLINE);
      piena_json_put_members (self, value);
    }
  else
    {
      piena_json_begin_array (self, name, PIENA_JSON_INLINE);
      for (gsize i = 0; i < g_variant_n_children (value); i++)
        {
          g_autoptr (GVariant) item = g_variant_get_child_value (value, i);
          piena_json_put_variant (self, NULL, item);
        }
    }
  piena_json_end (self);
}

void
piena_json_put_variant (PienaJsonWriter *self, const char *name, GVariant *value)
{
  g_autoptr (GVariant) inner = NULL;

  if (!value)
    return;
  switch (g_variant_classify (value))
    {
    case G_VARIANT_CLASS_VARIANT:
      inner = g_variant_get_variant (value);
      piena_json_put_variant (self, name, inner);
      break;
    case G_VARIANT_CLASS_STRING:
      piena_json_put_string (self, name, g_variant_get_string (value, NULL));
      break;
    case G_VARIANT_CLASS_BOOLEAN:
      piena_json_put_bool (self, name, g_variant_get_boolean (value));
      break;
    case G_VARIANT_CLASS_INT64:
      piena_json_put_int (self, name, g_variant_get_int64 (value));
      break;
    case G_VARIANT_CLASS_INT32:
      piena_json_put_int (self, name, g_variant_get_int32 (value));
      break;
    case G_VARIANT_CLASS_UINT32:
      piena_json_put_int (self, name, g_variant_get_uint32 (value));
      break;
    case G_VARIANT_CLASS_DOUBLE:
      put_fraction (self, name, g_variant_get_double (value));
      break;
    case G_VARIANT_CLASS_ARRAY:
      put_container (self, name, value);
      break;
    default:
      piena_json_put_null (self, name);
    }
}

void
piena_json_put_members (PienaJsonWriter *self, GVariant *members)
{
  GVariantIter iter;
  const char *name;
  GVariant *value;

  if (!members)
    return;
  g_variant_iter_init (&iter, members);
  while (g_variant_iter_loop (&iter, "{&sv}", &name, &value))
    piena_json_put_variant (self, name, value);
}
