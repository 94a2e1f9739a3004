#include "export/godot/scene-text.h"

#include "formats/json/writer.h"

#include <math.h>
#include <string.h>

void
piena_godot_append_string (GString *text, const char *value)
{
  g_autofree char *valid = g_utf8_make_valid (value, -1);

  g_string_append_c (text, '"');
  for (const char *c = valid; *c; c++)
    if (*c == '"' || *c == '\\')
      g_string_append_printf (text, "\\%c", *c);
    else if (g_ascii_iscntrl (*c))
      g_string_append_printf (text, "\\u%04x", *c);
    else
      g_string_append_c (text, *c);
  g_string_append_c (text, '"');
}

void
piena_godot_append_float (GString *text, double value)
{
  gsize start = text->len;

  if (isfinite (value))
    piena_append_double (text, value);
  else
    g_string_append (text, isnan (value) ? "nan" : value > 0 ? "inf" : "inf_neg");
  if (!strpbrk (text->str + start, ".en"))
    g_string_append (text, ".0");
}

void
piena_godot_append_colour (GString *text, guint32 colour)
{
  static const int shifts[] = { 16, 8, 0, 24 };

  for (int i = 0; i < 4; i++)
    {
      g_string_append (text, i ? ", " : "Color(");
      piena_append_double (text, (colour >> shifts[i] & 0xff) / 255.0);
    }
  g_string_append_c (text, ')');
}

void
piena_godot_append_cell (GString *text, PienaCell cell)
{
  g_string_append_printf (text, "Vector2i(%d, %d)", cell.pie, cell.na);
}

void
piena_godot_begin_node (GString *text, const char *name, const char *type, const char *parent)
{
  g_string_append (text, "\n[node name=");
  piena_godot_append_string (text, name);
  g_string_append_printf (text, " type=\"%s\"", type);
  if (parent)
    piena_godot_append_string (g_string_append (text, " parent="), parent);
  g_string_append (text, "]\n");
}

char *
piena_godot_dup_node_name (const char *name)
{
  char *result = g_utf8_make_valid (name && *name ? name : "_", -1);

  for (char *c = result; *c; c++)
    if (g_ascii_iscntrl (*c) || strchr (".:@/\"%\\", *c))
      *c = '_';
  return result;
}

void
piena_godot_put (GString *text, const char *key, const char *format, ...)
{
  va_list arguments;

  g_string_append_printf (text, "%s = ", key);
  va_start (arguments, format);
  g_string_append_vprintf (text, format, arguments);
  va_end (arguments);
  g_string_append_c (text, '\n');
}

void
piena_godot_put_string (GString *text, const char *key, const char *value)
{
  if (!value || !*value)
    return;
  g_string_append_printf (text, "%s = ", key);
  piena_godot_append_string (text, value);
  g_string_append_c (text, '\n');
}

void
piena_godot_put_float (GString *text, const char *key, double value)
{
  g_string_append_printf (text, "%s = ", key);
  piena_godot_append_float (text, value);
  g_string_append_c (text, '\n');
}

/* Godot's vectors are of 32 bits, so more digits would only make the file longer. */
static void
append_coordinates (GString *text, PienaPoint point)
{
  piena_append_double (text, round (point.x * 1e5) / 1e5 + 0.0);
  piena_append_double (g_string_append (text, ", "), round (point.y * 1e5) / 1e5 + 0.0);
}

void
piena_godot_put_point (GString *text, const char *key, PienaPoint point)
{
  g_string_append_printf (text, "%s = Vector2(", key);
  append_coordinates (text, point);
  g_string_append (text, ")\n");
}

void
piena_godot_put_points (GString *text, const char *key, const GArray *points)
{
  g_string_append_printf (text, "%s = PackedVector2Array(", key);
  for (guint i = 0; i < points->len; i++)
    append_coordinates (g_string_append (text, i ? ", " : ""), g_array_index (points, PienaPoint, i));
  g_string_append (text, ")\n");
}

void
piena_godot_put_ints (GString *text, const char *key, const GArray *numbers)
{
  if (numbers->len == 0)
    return;
  g_string_append_printf (text, "%s = PackedInt32Array(", key);
  for (guint i = 0; i < numbers->len; i++)
    g_string_append_printf (text, "%s%d", i ? ", " : "", g_array_index (numbers, int, i));
  g_string_append (text, ")\n");
}

void
piena_godot_put_bytes (GString *text, const char *key, const GByteArray *bytes)
{
  g_autofree char *encoded = g_base64_encode (bytes->data, bytes->len);

  if (bytes->len > 0)
    piena_godot_put (text, key, "PackedByteArray(\"%s\")", encoded);
}

void
piena_godot_pack_shorts (GByteArray *bytes, const int *numbers, guint count)
{
  for (guint i = 0; i < count; i++)
    g_byte_array_append (bytes, (const guint8[]){ numbers[i] & 0xff, numbers[i] >> 8 & 0xff }, 2);
}
