/* The members of an object. */
#include "formats/native/parts.h"

#include <glib/gi18n-lib.h>

#define MAX_ROTATION 1e6
#define MAX_REACH (2 * PIENA_MAX_COORDINATE) /* cells from an object to one of its points */
#define AT(member) offsetof (PienaObject, member)

static const char *const figures[] = { "point",   "area",     "ellipse", "capsule",
                                       "polygon", "polyline", "text",    NULL };

static void
read_element (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  if (!reader->map)
    return;

  const char *text = piena_json_get_string (reader->json, object, field->name, "");
  *(PienaTile *) value = piena_read_reference (reader, &text);
  if (!*(PienaTile *) value || *text)
    piena_json_fail (reader->json, piena_json_get (reader->json, object, field->name),
                     PIENA_FORMAT_ERROR_BROKEN,
                     _ ("An element is named by its palette's key and its id, such as a12 or a12:h."));
}

static void
write_element (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  PienaTile tile = *(const PienaTile *) value;
  PienaPalette *palette = writer->map ? piena_map_get_palette (writer->map, tile) : NULL;

  if (!palette)
    return;

  GString *text = g_string_append_c (piena_json_put_raw (writer->json, field->name), '"');
  piena_append_reference (text, palette, tile);
  g_string_append_c (text, '"');
}

static void
read_at (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  piena_codec_pair.read (reader, field, object, value);
}

static void
write_at (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  piena_codec_pair.write (writer, field, value);
}

/* The figure that an object has if the member "shape" is left out. */
static PienaFigure
implied_figure (const PienaObject *object)
{
  if (object->points && object->points->len > 0)
    return PIENA_FIGURE_POLYGON;
  if (object->text)
    return PIENA_FIGURE_TEXT;
  return object->size.pie != 0 || object->size.na != 0 ? PIENA_FIGURE_AREA : PIENA_FIGURE_POINT;
}

static void
read_shape (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  ((PienaObject *) value)->figure = piena_json_get_choice (reader->json, object, field->name, 0, figures);
}

static void
write_shape (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  const PienaObject *object = value;

  if (object->figure != implied_figure (object))
    piena_json_put_string (writer->json, field->name, figures[object->figure]);
}

static void
read_points (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  JsonNode *list = piena_json_get_array (reader->json, object, field->name);
  GArray *points = g_array_new (FALSE, FALSE, sizeof (PienaSpot));
  double point[2];

  for (guint i = 0; i < piena_json_count (list); i++)
    if (piena_json_get_doubles (reader->json, piena_json_item (list, i), NULL, point, 2, -MAX_REACH,
                                MAX_REACH))
      g_array_append_vals (points, &PIENA_SPOT (point[0], point[1]), 1);
  piena_replace_array (value, points);
}

static void
write_points (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  static const PienaMember item = { .min = -MAX_REACH, .max = MAX_REACH };
  const GArray *points = *(GArray *const *) value;

  if (points->len == 0)
    return;
  piena_json_begin_array (writer->json, field->name, PIENA_JSON_INLINE);
  for (guint i = 0; i < points->len; i++)
    piena_codec_pair.write (writer, &item, &g_array_index (points, PienaSpot, i));
  piena_json_end (writer->json);
}

static void
read_interactive (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  *(guint8 *) value = piena_json_get_bool (reader->json, object, field->name, FALSE) ? PIENA_INTERACTIVE_YES
                                                                                     : PIENA_INTERACTIVE_NO;
}

static void
write_interactive (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  piena_json_put_bool (writer->json, field->name, *(const guint8 *) value == PIENA_INTERACTIVE_YES);
}

static void
read_events (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  JsonNode *node = piena_json_get_object (reader->json, object, field->name);
  const char *names[PIENA_N_EVENTS + 1] = { NULL };
  char **events = value;

  for (int i = 0; i < PIENA_N_EVENTS; i++)
    {
      names[i] = piena_event_name (i);
      g_free (events[i]);
      events[i] = g_strdup (piena_json_get_string (reader->json, node, names[i], NULL));
    }

  g_autoptr (GVariant) unknown = piena_json_dup_extra (node, names);
  if (unknown)
    piena_keep_unknown (reader, field->name, unknown);
}

static void
write_events (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  g_autoptr (GVariant) unknown = piena_dup_unknown (writer, field->name, G_VARIANT_TYPE_VARDICT);
  char *const *events = value;
  gboolean any = unknown != NULL;

  for (int i = 0; i < PIENA_N_EVENTS; i++)
    any = any || events[i];
  if (!any)
    return;
  piena_json_begin_object (writer->json, field->name, PIENA_JSON_INLINE);
  for (int i = 0; i < PIENA_N_EVENTS; i++)
    piena_json_put_string (writer->json, piena_event_name (i), events[i]);
  piena_json_put_members (writer->json, unknown);
  piena_json_end (writer->json);
}

const PienaCodec piena_codec_element = { sizeof (PienaTile), read_element, write_element };
static const PienaCodec at_codec = { 0, read_at, write_at };
static const PienaCodec shape_codec = { 0, read_shape, write_shape };
static const PienaCodec points_codec = { sizeof (GArray *), read_points, write_points };
static const PienaCodec interactive_codec = { sizeof (guint8), read_interactive, write_interactive };
static const PienaCodec events_codec = { 0, read_events, write_events };

static const PienaMember fields[] = {
  { .name = "id" },
  { .name = "former_id", &piena_codec_int, AT (former_id), 0, PIENA_MAX_ID },
  { .name = "element", &piena_codec_element, AT (tile) },
  { .name = "class", &piena_codec_string, AT (class_name) },
  { .name = "own_class", &piena_codec_flag, AT (own_class) },
  { .name = "name", &piena_codec_string, AT (name) },
  { .name = "at", &at_codec, AT (at), -PIENA_MAX_COORDINATE, PIENA_MAX_COORDINATE },
  { .name = "z", &piena_codec_double, AT (z), -PIENA_MAX_LEVEL, PIENA_MAX_LEVEL },
  { .name = "size", &piena_codec_pair, AT (size), -PIENA_MAX_PIXELS, PIENA_MAX_PIXELS },
  { .name = "shape", &shape_codec },
  { .name = "points", &points_codec, AT (points) },
  { .name = "building", &piena_codec_building, AT (building) },
  { .name = "mask", &piena_codec_mask, AT (mask) },
  { .name = "upright", &piena_codec_flag, AT (upright) },
  { .name = "text", &piena_codec_string, AT (text) },
  { .name = "offset", &piena_codec_pair, AT (offset), -PIENA_MAX_PIXELS, PIENA_MAX_PIXELS },
  { .name = "scale", &piena_codec_pair, AT (scale), -PIENA_MAX_SCALE, PIENA_MAX_SCALE },
  { .name = "rotation", &piena_codec_double, AT (rotation), -MAX_ROTATION, MAX_ROTATION },
  { .name = "opacity", &piena_codec_double, AT (opacity), 0, 1 },
  { .name = "visible", &piena_codec_flag, AT (visible) },
  { .name = "parent", &piena_codec_int, AT (parent), 0, PIENA_MAX_ID },
  { .name = "interactive", &interactive_codec, AT (interactive) },
  { .name = "events", &events_codec, AT (events) },
  { .name = "properties", &piena_codec_properties, AT (properties) },
  { 0 },
};

static const PienaObject blank = { .visible = TRUE, .scale = { 1, 1 }, .opacity = 1 };

const PienaSchema piena_object_schema = { fields, &blank, AT (extra) };

void
piena_read_object (PienaNativeReader *reader, JsonNode *node, PienaObject *object, const char *const *others)
{
  PienaFigure before = implied_figure (object);

  piena_read_record (reader, &piena_object_schema, node, object, others);
  if (implied_figure (object) != before && !piena_json_get (reader->json, node, "shape"))
    object->figure = implied_figure (object);
  if (object->figure == PIENA_FIGURE_TEXT && !object->text)
    object->text = g_strdup ("");
  if ((object->figure == PIENA_FIGURE_POLYGON || object->figure == PIENA_FIGURE_POLYLINE) && !object->points)
    object->points = g_array_new (FALSE, FALSE, sizeof (PienaSpot));
}
