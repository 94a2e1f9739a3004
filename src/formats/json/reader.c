#include "formats/json/reader.h"

#include "formats/json/scan.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

struct _PienaJson
{
  const PienaIo *io;
  GBytes *bytes;
  PienaTextSpan text; /* within the bytes */
  JsonParser *parser;
  GError *error;

  /* In the outline, a list that is read in parts holds only the number of its first part. */
  GArray *parts;
  GString *outline; /* NULL if there are none; it has the lines of the text */

  const PienaJsonPart *part; /* the one that is unfolded, of `part_list` */
  JsonNode *part_list;
  GString *part_text;
  JsonParser *part_parser;
};

static const PienaJsonPart *
get_part (PienaJson *self, guint number)
{
  return number < self->parts->len ? &g_array_index (self->parts, PienaJsonPart, number) : NULL;
}

static GString *
make_outline (PienaJson *self)
{
  GString *outline = g_string_new (NULL);
  const char *done = self->text.start;

  for (guint i = 0; i < self->parts->len; i++)
    {
      const PienaJsonPart *part = get_part (self, i);

      if (part->first == 0)
        g_string_append_printf (g_string_append_len (outline, done, part->start - done), "%u", i);
      for (guint lines = piena_count_line_breaks (part->start, part->end); lines > 0; lines--)
        g_string_append_c (outline, '\n');
      done = part->end;
    }
  return g_string_append_len (outline, done, self->text.end - done);
}

static PienaTextSpan
get_span (const GString *text)
{
  return (PienaTextSpan){ text->str, text->str + text->len };
}

static PienaTextSpan
get_parsed_text (PienaJson *self)
{
  return self->outline ? get_span (self->outline) : self->text;
}

static gboolean
load (PienaJson *self, JsonParser *parser, PienaTextSpan text, GError **error)
{
  g_autoptr (GError) cause = NULL;

  return json_parser_load_from_data (parser, text.start, text.end - text.start, &cause)
         || piena_io_fail (self->io, error, PIENA_FORMAT_ERROR_BROKEN, 0, "%s", cause->message);
}

static PienaJson *
parse (GBytes *bytes, gboolean in_parts, const PienaIo *io, GError **error)
{
  g_autoptr (PienaJson) self = g_new0 (PienaJson, 1);

  self->io = io;
  self->bytes = g_bytes_ref (bytes);
  self->parser = json_parser_new ();
  self->parts = g_array_new (FALSE, FALSE, sizeof (PienaJsonPart));
  self->text = piena_text_span_of_bytes (bytes);
  if (!piena_json_scan_for (self->text, (PienaJsonFindings){ .parts = in_parts ? self->parts : NULL }, io,
                            error))
    return NULL;
  if (self->parts->len > 0)
    self->outline = make_outline (self);
  return load (self, self->parser, get_parsed_text (self), error) ? g_steal_pointer (&self) : NULL;
}

PienaJson *
piena_json_parse (GBytes *bytes, const PienaIo *io, GError **error)
{
  return parse (bytes, FALSE, io, error);
}

PienaJson *
piena_json_parse_in_parts (GBytes *bytes, const PienaIo *io, GError **error)
{
  return parse (bytes, TRUE, io, error);
}

static void
drop_part (PienaJson *self)
{
  g_clear_object (&self->part_parser);
  if (self->part_text)
    g_string_free (g_steal_pointer (&self->part_text), TRUE);
}

void
piena_json_free (PienaJson *self)
{
  drop_part (self);
  if (self->outline)
    g_string_free (self->outline, TRUE);
  g_array_unref (self->parts);
  g_bytes_unref (self->bytes);
  g_object_unref (self->parser);
  g_clear_error (&self->error);
  g_free (self);
}

guint
piena_json_count_in_parts (PienaJson *self)
{
  guint count = 0;

  for (guint i = 0; i < self->parts->len; i++)
    count += get_part (self, i)->count;
  return count;
}

JsonNode *
piena_json_next_part (PienaJson *self, JsonNode *list, guint *position)
{
  JsonNode *only = piena_json_count (list) == 1 ? piena_json_item (list, 0) : NULL;
  const PienaJsonPart *part =
      piena_json_is (only, G_TYPE_INT64) ? get_part (self, json_node_get_int (only)) : NULL;

  drop_part (self);
  if (self->error || (!part && *position >= piena_json_count (list)))
    return NULL;
  if (!part)
    {
      *position = piena_json_count (list);
      return list;
    }
  if (*position > 0)
    part = get_part (self, self->part - get_part (self, 0) + 1);
  if (!part || part->first != *position)
    return NULL;

  *position += part->count;
  self->part = part;
  self->part_list = list;
  self->part_text =
      g_string_append_c (g_string_append_len (g_string_new ("["), part->start, part->end - part->start), ']');
  self->part_parser = json_parser_new ();
  return load (self, self->part_parser, get_span (self->part_text), &self->error)
             ? json_parser_get_root (self->part_parser)
             : NULL;
}

JsonNode *
piena_json_get_root (PienaJson *self)
{
  return json_parser_get_root (self->parser);
}

gboolean
piena_json_is_good (PienaJson *self)
{
  return !self->error;
}

gboolean
piena_json_check (PienaJson *self, GError **error)
{
  if (self->error)
    g_propagate_error (error, g_error_copy (self->error));
  return !self->error;
}

/* Searches from @node in the order of the text, counting the values passed, and spells the way to @wanted. */
static gboolean
locate (JsonNode *node, JsonNode *wanted, guint *passed, GString *place)
{
  if (node == wanted)
    return TRUE;
  ++*passed;

  if (JSON_NODE_HOLDS_ARRAY (node))
    for (guint i = 0; i < piena_json_count (node); i++)
      if (locate (piena_json_item (node, i), wanted, passed, place))
        {
          g_autofree char *step = g_strdup_printf ("[%u]", i);
          g_string_prepend (place, step);
          return TRUE;
        }
  if (JSON_NODE_HOLDS_OBJECT (node))
    {
      JsonObjectIter iter;
      const char *name;
      JsonNode *member;

      json_object_iter_init_ordered (&iter, json_node_get_object (node));
      while (json_object_iter_next_ordered (&iter, &name, &member))
        if (locate (member, wanted, passed, place))
          {
            g_string_prepend_c (g_string_prepend (place, name), '.');
            return TRUE;
          }
    }
  return FALSE;
}

/* Spells the way to @node, and returns its line, or 0 if it is nowhere. */
static guint
find_place (PienaJson *self, JsonNode *node, GString *place)
{
  JsonNode *items = self->part_parser ? json_parser_get_root (self->part_parser) : NULL;
  guint passed = 0;

  if (locate (piena_json_get_root (self), node, &passed, place))
    return piena_json_scan_to_value (get_parsed_text (self), passed);

  passed = 1;
  for (guint i = 0; i < piena_json_count (items); i++)
    if (locate (piena_json_item (items, i), node, &passed, place))
      {
        g_autofree char *step = g_strdup_printf ("[%u]", self->part->first + i);

        find_place (self, self->part_list, g_string_prepend (place, step));
        return piena_count_line_breaks (self->text.start, self->part->start)
               + piena_json_scan_to_value (get_span (self->part_text), passed);
      }
  return 0;
}

void
piena_json_fail (PienaJson *self, JsonNode *node, PienaFormatError code, const char *format, ...)
{
  va_list arguments;

  if (self->error)
    return;
  va_start (arguments, format);
  g_autofree char *cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autoptr (GString) place = g_string_new (NULL);
  guint line = find_place (self, node, place);
  piena_io_fail (self->io, &self->error, code, line, "%s%s%s", place->str + (place->str[0] == '.'),
                 place->len ? ": " : "", cause);
}

void
piena_json_take_error (PienaJson *self, GError *error)
{
  if (self->error)
    g_error_free (error);
  else
    self->error = error;
}

gboolean
piena_json_is (JsonNode *node, GType type)
{
  return node && json_node_get_value_type (node) == type;
}

static JsonNode *
expect (PienaJson *self, JsonNode *node, GType type, const char *complaint)
{
  if (!node || piena_json_is (node, type))
    return node;
  piena_json_fail (self, node, PIENA_FORMAT_ERROR_BROKEN, "%s", _ (complaint));
  return NULL;
}

JsonNode *
piena_json_get (PienaJson *self, JsonNode *node, const char *name)
{
  if (node && name)
    {
      JsonNode *object = JSON_NODE_HOLDS_OBJECT (node) ? node : piena_json_get_object (self, node, NULL);
      node = object ? json_object_get_member (json_node_get_object (object), name) : NULL;
    }
  return node && !JSON_NODE_HOLDS_NULL (node) ? node : NULL;
}

JsonNode *
piena_json_require (PienaJson *self, JsonNode *node, const char *name)
{
  JsonNode *found = piena_json_get (self, node, name);

  if (!found && name)
    piena_json_fail (self, node, PIENA_FORMAT_ERROR_BROKEN, _ ("The member \"%s\" is missing."), name);
  else if (!found)
    piena_json_fail (self, node, PIENA_FORMAT_ERROR_BROKEN, _ ("This must not be null."));
  return found;
}

JsonNode *
piena_json_get_object (PienaJson *self, JsonNode *node, const char *name)
{
  return expect (self, piena_json_get (self, node, name), JSON_TYPE_OBJECT,
                 N_ ("This must be a JSON object, in { }."));
}

JsonNode *
piena_json_get_array (PienaJson *self, JsonNode *node, const char *name)
{
  return expect (self, piena_json_get (self, node, name), JSON_TYPE_ARRAY,
                 N_ ("This must be a list, in [ ]."));
}

const char *
piena_json_get_string (PienaJson *self, JsonNode *node, const char *name, const char *fallback)
{
  node = expect (self, piena_json_get (self, node, name), G_TYPE_STRING,
                 N_ ("This must be a text, in quotation marks."));
  return node ? json_node_get_string (node) : fallback;
}

gboolean
piena_json_get_bool (PienaJson *self, JsonNode *node, const char *name, gboolean fallback)
{
  node = expect (self, piena_json_get (self, node, name), G_TYPE_BOOLEAN, N_ ("This must be true or false."));
  return node ? json_node_get_boolean (node) : fallback;
}

gint64
piena_json_get_int (PienaJson *self, JsonNode *node, const char *name, gint64 fallback, gint64 min,
                    gint64 max)
{
  node = piena_json_get (self, node, name);
  if (!node)
    return fallback;

  double number = piena_json_is (node, G_TYPE_DOUBLE) ? json_node_get_double (node) : NAN;
  gboolean whole = number == floor (number) && fabs (number) < 0x1p63;
  if (!whole && !expect (self, node, G_TYPE_INT64, N_ ("This must be a whole number.")))
    return fallback;

  gint64 value = whole ? (gint64) number : json_node_get_int (node);
  if (value >= min && value <= max)
    return value;
  piena_json_fail (self, node, PIENA_FORMAT_ERROR_LIMIT, _ ("%lld is outside the limits of %lld to %lld."),
                   (long long) value, (long long) min, (long long) max);
  return fallback;
}

double
piena_json_get_double (PienaJson *self, JsonNode *node, const char *name, double fallback, double min,
                       double max)
{
  node = piena_json_get (self, node, name);
  if (!piena_json_is (node, G_TYPE_INT64)
      && !expect (self, node, G_TYPE_DOUBLE, N_ ("This must be a number.")))
    return fallback;

  double value = json_node_get_double (node);
  if (value >= min && value <= max)
    return value;
  piena_json_fail (self, node, PIENA_FORMAT_ERROR_LIMIT, _ ("%.12g is outside the limits of %.12g to %.12g."),
                   value, min, max);
  return fallback;
}

int
piena_json_get_choice (PienaJson *self, JsonNode *node, const char *name, int fallback,
                       const char *const *choices)
{
  const char *text = piena_json_get_string (self, node, name, NULL);

  if (!text)
    return fallback;
  for (int i = 0; choices[i]; i++)
    if (g_ascii_strcasecmp (text, choices[i]) == 0)
      return i;

  g_autofree char *list = g_strjoinv (", ", (char **) choices);
  piena_json_fail (self, piena_json_get (self, node, name), PIENA_FORMAT_ERROR_UNSUPPORTED,
                   _ ("\"%.80s\" is not one of: %s."), text, list);
  return fallback;
}

static JsonNode *
get_tuple (PienaJson *self, JsonNode *node, const char *name, guint count)
{
  JsonNode *array = piena_json_get_array (self, node, name);

  if (!array || piena_json_count (array) == count)
    return array;
  piena_json_fail (self, array, PIENA_FORMAT_ERROR_BROKEN,
                   g_dngettext (GETTEXT_PACKAGE, "This must be a list of %u number.",
                                "This must be a list of %u numbers.", count),
                   count);
  return NULL;
}

gboolean
piena_json_get_ints (PienaJson *self, JsonNode *node, const char *name, int *values, guint count, int min,
                     int max)
{
  JsonNode *array = get_tuple (self, node, name, count);
  int *read = g_newa (int, count);

  for (guint i = 0; array && i < count; i++)
    read[i] = (int) piena_json_get_int (self, piena_json_require (self, piena_json_item (array, i), NULL),
                                        NULL, 0, min, max);
  if (!array || self->error)
    return FALSE;
  memcpy (values, read, count * sizeof *values);
  return TRUE;
}

gboolean
piena_json_get_doubles (PienaJson *self, JsonNode *node, const char *name, double *values, guint count,
                        double min, double max)
{
  JsonNode *array = get_tuple (self, node, name, count);
  double *read = g_newa (double, count);

  for (guint i = 0; array && i < count; i++)
    read[i] = piena_json_get_double (self, piena_json_require (self, piena_json_item (array, i), NULL), NULL,
                                     0, min, max);
  if (!array || self->error)
    return FALSE;
  memcpy (values, read, count * sizeof *values);
  return TRUE;
}

guint
piena_json_count (JsonNode *array)
{
  return array ? json_array_get_length (json_node_get_array (array)) : 0;
}

JsonNode *
piena_json_item (JsonNode *array, guint position)
{
  return json_array_get_element (json_node_get_array (array), position);
}

GVariant *
piena_json_dup_extra (JsonNode *object, const char *const *known)
{
  g_autoptr (GVariantBuilder) builder = NULL;
  JsonObjectIter iter;
  const char *name;
  JsonNode *member;

  if (!piena_json_is (object, JSON_TYPE_OBJECT))
    return NULL;
  json_object_iter_init_ordered (&iter, json_node_get_object (object));
  while (json_object_iter_next_ordered (&iter, &name, &member))
    {
      if (known && g_strv_contains (known, name))
        continue;
      if (!builder)
        builder = g_variant_builder_new (G_VARIANT_TYPE_VARDICT);
      g_variant_builder_add (builder, "{sv}", name, piena_json_to_variant (member));
    }
  return builder ? g_variant_ref_sink (g_variant_builder_end (builder)) : NULL;
}

GVariant *
piena_json_to_variant (JsonNode *node)
{
  GVariantBuilder builder;

  if (piena_json_is (node, G_TYPE_STRING))
    return g_variant_new_string (json_node_get_string (node));
  if (piena_json_is (node, G_TYPE_INT64))
    return g_variant_new_int64 (json_node_get_int (node));
  if (piena_json_is (node, G_TYPE_DOUBLE))
    return g_variant_new_double (json_node_get_double (node));
  if (piena_json_is (node, G_TYPE_BOOLEAN))
    return g_variant_new_boolean (json_node_get_boolean (node));
  if (piena_json_is (node, JSON_TYPE_ARRAY))
    {
      g_variant_builder_init (&builder, G_VARIANT_TYPE ("av"));
      for (guint i = 0; i < piena_json_count (node); i++)
        g_variant_builder_add (&builder, "v", piena_json_to_variant (piena_json_item (node, i)));
      return g_variant_builder_end (&builder);
    }
  if (piena_json_is (node, JSON_TYPE_OBJECT))
    {
      JsonObjectIter iter;
      const char *name;
      JsonNode *member;

      g_variant_builder_init (&builder, G_VARIANT_TYPE_VARDICT);
      json_object_iter_init_ordered (&iter, json_node_get_object (node));
      while (json_object_iter_next_ordered (&iter, &name, &member))
        g_variant_builder_add (&builder, "{sv}", name, piena_json_to_variant (member));
      return g_variant_builder_end (&builder);
    }
  return g_variant_new_tuple (NULL, 0);
}
