/* The plain kinds of member: texts, numbers, pairs and colours. */
#include "formats/native/record.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

/* Also turns NAN into a number. */
static double
confine (const PienaMember *field, double value)
{
  return fmin (fmax (value, field->min), field->max);
}

static void
read_string (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  g_free (*(char **) value);
  *(char **) value = g_strdup (piena_json_get_string (reader->json, object, field->name, ""));
}

static void
write_string (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  piena_json_put_string (writer->json, field->name, *(char *const *) value);
}

const PienaCodec piena_codec_string = { sizeof (char *), read_string, write_string };

static void
read_bool (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  *(gboolean *) value = piena_json_get_bool (reader->json, object, field->name, FALSE);
}

static void
write_bool (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  piena_json_put_bool (writer->json, field->name, *(const gboolean *) value);
}

const PienaCodec piena_codec_bool = { sizeof (gboolean), read_bool, write_bool };

static void
read_flag (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  *(guint8 *) value = piena_json_get_bool (reader->json, object, field->name, FALSE);
}

static void
write_flag (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  piena_json_put_bool (writer->json, field->name, *(const guint8 *) value);
}

const PienaCodec piena_codec_flag = { sizeof (guint8), read_flag, write_flag };

static void
read_int (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  *(int *) value = (int) piena_json_get_int (reader->json, object, field->name, *(int *) value,
                                             (gint64) field->min, (gint64) field->max);
}

static void
write_int (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  piena_json_put_double (writer->json, field->name, confine (field, *(const int *) value));
}

const PienaCodec piena_codec_int = { sizeof (int), read_int, write_int };

static void
read_choice (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  *(int *) value = piena_json_get_choice (reader->json, object, field->name, 0, field->choices);
}

static void
write_choice (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  piena_json_put_string (writer->json, field->name, field->choices[*(const int *) value]);
}

const PienaCodec piena_codec_choice = { sizeof (int), read_choice, write_choice };

static void
read_double (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  *(double *) value =
      piena_json_get_double (reader->json, object, field->name, *(double *) value, field->min, field->max);
}

static void
write_double (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  piena_json_put_double (writer->json, field->name, confine (field, *(const double *) value));
}

const PienaCodec piena_codec_double = { sizeof (double), read_double, write_double };

static void
read_pair (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  piena_json_get_doubles (reader->json, object, field->name, value, 2, field->min, field->max);
}

static void
write_pair (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  const double *pair = value;

  piena_json_put_pair (writer->json, field->name, confine (field, pair[0]), confine (field, pair[1]));
}

const PienaCodec piena_codec_pair = { 2 * sizeof (double), read_pair, write_pair };

static void
read_cell (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  piena_json_get_ints (reader->json, object, field->name, value, 2, (int) field->min, (int) field->max);
}

static void
write_cell (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  const PienaCell *cell = value;

  write_pair (writer, field, (double[]){ cell->pie, cell->na });
}

const PienaCodec piena_codec_cell = { sizeof (PienaCell), read_cell, write_cell };

static void
read_rect (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  int numbers[4];

  if (piena_json_get_ints (reader->json, object, field->name, numbers, 4, 0, PIENA_MAX_PIXELS))
    *(PienaRect *) value = PIENA_RECT (numbers[0], numbers[1], numbers[2], numbers[3]);
}

static void
write_rect (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  const PienaRect *rect = value;
  int numbers[] = { rect->x, rect->y, rect->width, rect->height };

  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    numbers[i] = CLAMP (numbers[i], 0, PIENA_MAX_PIXELS);
  if (!piena_rect_is_empty (*rect))
    piena_json_put_ints (writer->json, field->name, numbers, G_N_ELEMENTS (numbers));
}

const PienaCodec piena_codec_rect = { 0, read_rect, write_rect };

guint32
piena_read_colour (PienaNativeReader *reader, JsonNode *node, const char *name)
{
  const char *text = piena_json_get_string (reader->json, node, name, "#00000000");
  gsize length = strlen (text);
  guint64 bits;

  if (text[0] == '#' && (length == 7 || length == 9)
      && strspn (text + 1, "0123456789abcdefABCDEF") == length - 1
      && g_ascii_string_to_unsigned (text + 1, 16, 0, G_MAXUINT32, &bits, NULL))
    return (guint32) (length == 7 ? 0xff000000 | bits : (bits & 0xff) << 24 | bits >> 8);
  piena_json_fail (reader->json, piena_json_get (reader->json, node, name), PIENA_FORMAT_ERROR_BROKEN,
                   _ ("A color is written as #rrggbb or #rrggbbaa."));
  return 0;
}

void
piena_write_colour (PienaNativeWriter *writer, const char *name, guint32 colour)
{
  char text[sizeof "#rrggbbaa"];

  g_snprintf (text, sizeof text, "#%06x%02x", colour & 0xffffff, colour >> 24);
  if (colour >> 24 == 0xff)
    text[strlen ("#rrggbb")] = '\0';
  piena_json_put_string (writer->json, name, text);
}

static void
read_colour (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  *(guint32 *) value = piena_read_colour (reader, object, field->name);
}

static void
write_colour (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  piena_write_colour (writer, field->name, *(const guint32 *) value);
}

const PienaCodec piena_codec_colour = { sizeof (guint32), read_colour, write_colour };
