/* The members of an element. */
#include "formats/native/parts.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_HEIGHT 1e6 /* levels; a picture's own height in the smallest of them */
#define AT(member) offsetof (PienaElement, member)

void
piena_replace_array (GArray **place, GArray *array)
{
  g_clear_pointer (place, g_array_unref);
  if (array->len > 0)
    *place = array;
  else
    g_array_unref (array);
}

static void
read_anchor (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  PienaElement *element = value;

  piena_codec_pair.read (reader, field, object, &element->anchor);
  element->has_anchor = TRUE;
}

static void
write_anchor (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  const PienaElement *element = value;

  if (element->has_anchor)
    piena_codec_pair.write (writer, field, &element->anchor);
}

static void
read_height (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  piena_codec_double.read (reader, field, object, value);
}

static void
write_height (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  if (*(const double *) value >= 0)
    piena_codec_double.write (writer, field, value);
}

static void
read_exceptions (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  JsonNode *list = piena_json_get_array (reader->json, object, field->name);
  GArray *cells = g_array_new (FALSE, FALSE, sizeof (PienaCell));
  int cell[2];

  for (guint i = 0; i < piena_json_count (list); i++)
    if (piena_json_get_ints (reader->json, piena_json_item (list, i), NULL, cell, 2, 0, (int) field->max))
      g_array_append_vals (cells, &PIENA_CELL (cell[0], cell[1]), 1);
  piena_replace_array (value, cells);
}

static void
write_exceptions (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  const GArray *cells = *(GArray *const *) value;

  if (cells->len == 0)
    return;
  piena_json_begin_array (writer->json, field->name, PIENA_JSON_INLINE);
  for (guint i = 0; i < cells->len; i++)
    piena_codec_cell.write (writer, &(PienaMember){ .max = field->max },
                            &g_array_index (cells, PienaCell, i));
  piena_json_end (writer->json);
}

static void
read_top (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  JsonNode *node = piena_json_get (reader->json, object, field->name);
  gboolean list = piena_json_is (node, JSON_TYPE_ARRAY);
  GArray *levels = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 0; i < (list ? piena_json_count (node) : 1); i++)
    {
      double level = piena_json_get_double (reader->json, list ? piena_json_item (node, i) : node, NULL, NAN,
                                            field->min, field->max);
      g_array_append_val (levels, level);
    }
  piena_replace_array (value, levels);
}

static void
write_top (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  const GArray *levels = *(GArray *const *) value;
  gboolean list = levels->len > 1;

  if (list)
    piena_json_begin_array (writer->json, field->name, PIENA_JSON_INLINE);
  for (guint i = 0; i < levels->len; i++)
    {
      double level = g_array_index (levels, double, i);

      if (list || !isnan (level))
        piena_json_put_double (writer->json, list ? NULL : field->name,
                               CLAMP (level, field->min, field->max));
    }
  if (list)
    piena_json_end (writer->json);
}

static void
read_slope (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  JsonNode *list = piena_json_get_array (reader->json, object, field->name);

  if (list && piena_json_count (list) != 4)
    piena_json_fail (reader->json, list, PIENA_FORMAT_ERROR_BROKEN,
                     _ ("A slope has four levels: at its top, right, bottom and left corner."));
  else if (list)
    for (guint i = 0; i < 4; i++)
      ((double *) value)[i] =
          piena_json_get_double (reader->json, piena_json_item (list, i), NULL, 0, field->min, field->max);
}

static void
write_slope (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  piena_json_begin_array (writer->json, field->name, PIENA_JSON_INLINE);
  for (guint i = 0; i < 4; i++)
    piena_json_put_double (writer->json, NULL, CLAMP (((const double *) value)[i], field->min, field->max));
  piena_json_end (writer->json);
}

static void
read_collision (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  JsonNode *list = piena_json_get_array (reader->json, object, field->name);
  GArray *shapes = piena_collision_new ();
  guint total = 0;

  for (guint i = 0; i < piena_json_count (list) && piena_json_is_good (reader->json); i++)
    {
      JsonNode *points = piena_json_get_array (reader->json, piena_json_item (list, i), NULL);
      GArray *corners = g_array_new (FALSE, TRUE, sizeof (PienaSpot));

      g_array_append_val (shapes, corners);
      total += piena_json_count (points);
      if (piena_json_count (points) < 3)
        piena_json_fail (reader->json, piena_json_item (list, i), PIENA_FORMAT_ERROR_BROKEN,
                         _ ("A collision shape needs three corners or more."));
      else if (total > PIENA_MAX_COLLISION_CORNERS)
        piena_json_fail (reader->json, points, PIENA_FORMAT_ERROR_LIMIT,
                         _ ("The collision shapes have more corners than the limit of %d."),
                         PIENA_MAX_COLLISION_CORNERS);
      else
        g_array_set_size (corners, piena_json_count (points));
      for (guint j = 0; j < corners->len; j++)
        piena_codec_pair.read (reader, &(PienaMember){ .min = field->min, .max = field->max },
                               piena_json_item (points, j), &g_array_index (corners, PienaSpot, j));
    }
  g_clear_pointer ((GArray **) value, g_array_unref);
  *(GArray **) value = shapes;
}

static void
write_collision (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  const GArray *shapes = *(GArray *const *) value;

  piena_json_begin_array (writer->json, field->name, PIENA_JSON_INLINE);
  for (guint i = 0; i < shapes->len; i++)
    {
      const GArray *corners = g_array_index (shapes, GArray *, i);

      piena_json_begin_array (writer->json, NULL, PIENA_JSON_INLINE);
      for (guint j = 0; j < corners->len; j++)
        piena_codec_pair.write (writer, &(PienaMember){ .min = field->min, .max = field->max },
                                &g_array_index (corners, PienaSpot, j));
      piena_json_end (writer->json);
    }
  piena_json_end (writer->json);
}

static void
read_tags (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  JsonNode *list = piena_json_get_array (reader->json, object, field->name);
  GStrv tags = list && piena_json_count (list) ? g_new0 (char *, piena_json_count (list) + 1) : NULL;

  for (guint i = 0; tags && i < piena_json_count (list); i++)
    tags[i] = g_strdup (piena_json_get_string (reader->json, piena_json_item (list, i), NULL, ""));
  g_strfreev (*(GStrv *) value);
  *(GStrv *) value = tags;
}

static void
write_tags (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  char *const *tags = *(char *const *const *) value;

  if (!*tags)
    return;
  piena_json_begin_array (writer->json, field->name, PIENA_JSON_INLINE);
  for (; *tags; tags++)
    piena_json_put_string (writer->json, NULL, *tags);
  piena_json_end (writer->json);
}

static void
read_edges (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  JsonNode *list = piena_json_get_array (reader->json, object, field->name);
  guint edges = 0;

  for (guint i = 0; list && i < piena_json_count (list); i++)
    {
      JsonNode *item = piena_json_item (list, i);
      PienaEdges edge = piena_edge_from_name (piena_json_get_string (reader->json, item, NULL, ""));

      if (!edge)
        piena_json_fail (reader->json, item, PIENA_FORMAT_ERROR_BROKEN,
                         _ ("An edge is “ne”, “se”, “sw” or “nw”."));
      edges |= edge;
    }
  *(guint *) value = edges;
}

static void
write_edges (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  piena_json_begin_array (writer->json, field->name, PIENA_JSON_INLINE);
  for (guint edge = PIENA_EDGE_NE; edge <= PIENA_EDGE_NW; edge <<= 1)
    if (*(const guint *) value & edge)
      piena_json_put_string (writer->json, NULL, piena_edge_name (edge));
  piena_json_end (writer->json);
}

static void
read_marks (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value)
{
  JsonNode *node = piena_json_get_object (reader->json, object, field->name), *member;
  JsonObjectIter iter;
  const char *name;

  if (!node)
    return;

  GArray *all = g_array_new (FALSE, FALSE, sizeof (PienaMarks));
  json_object_iter_init_ordered (&iter, json_node_get_object (node));
  while (json_object_iter_next_ordered (&iter, &name, &member))
    {
      PienaMarks marks;
      int terrains[G_N_ELEMENTS (marks.terrains)];
      guint64 set;

      if (name[0] == '0' || !g_ascii_string_to_unsigned (name, 10, 1, PIENA_MAX_ID, &set, NULL))
        piena_json_fail (reader->json, member, PIENA_FORMAT_ERROR_BROKEN,
                         _ ("Marks are listed under the id of their terrain set."));
      else if (piena_json_get_ints (reader->json, member, NULL, terrains, G_N_ELEMENTS (terrains), 0,
                                    G_MAXUINT8))
        {
          marks.set = set;
          for (guint i = 0; i < G_N_ELEMENTS (terrains); i++)
            marks.terrains[i] = terrains[i];
          g_array_append_val (all, marks);
        }
    }
  piena_replace_array (value, all);
}

static void
write_marks (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value)
{
  const GArray *all = *(GArray *const *) value;

  if (all->len == 0)
    return;
  piena_json_begin_object (writer->json, field->name, PIENA_JSON_INLINE);
  for (guint i = 0; i < all->len; i++)
    {
      const PienaMarks *marks = &g_array_index (all, PienaMarks, i);
      g_autofree char *name = g_strdup_printf ("%u", marks->set);

      piena_json_begin_array (writer->json, name, PIENA_JSON_INLINE);
      for (guint j = 0; j < G_N_ELEMENTS (marks->terrains); j++)
        piena_json_put_int (writer->json, NULL, marks->terrains[j]);
      piena_json_end (writer->json);
    }
  piena_json_end (writer->json);
}

static const PienaCodec anchor_codec = { 0, read_anchor, write_anchor };
static const PienaCodec height_codec = { 0, read_height, write_height };
static const PienaCodec exceptions_codec = { sizeof (GArray *), read_exceptions, write_exceptions };
static const PienaCodec top_codec = { sizeof (GArray *), read_top, write_top };
static const PienaCodec slope_codec = { 4 * sizeof (double), read_slope, write_slope };
static const PienaCodec collision_codec = { sizeof (GArray *), read_collision, write_collision };
const PienaCodec piena_codec_texts = { sizeof (GStrv), read_tags, write_tags };
static const PienaCodec edges_codec = { sizeof (guint), read_edges, write_edges };
static const PienaCodec marks_codec = { sizeof (GArray *), read_marks, write_marks };

static const char *const set_pieces[] = { "none", "wall", "door", "window", "floor", "roof", "gable", NULL };

static const PienaMember fields[] = {
  { .name = "id" },
  { .name = "former_id", &piena_codec_int, AT (former_id), 0, PIENA_MAX_ELEMENT_ID },
  { .name = "name", &piena_codec_string, AT (name) },
  PIENA_IMAGE_FIELDS (AT (image)),
  { .name = "rect", &piena_codec_rect, AT (rect) },
  { .name = "size", &piena_codec_pair, AT (size), 0, PIENA_MAX_PIXELS },
  { .name = "anchor", &anchor_codec, 0, -PIENA_MAX_PIXELS, PIENA_MAX_PIXELS },
  { .name = "footprint", &piena_codec_cell, AT (footprint), 1, PIENA_MAX_FOOTPRINT },
  { .name = "height", &height_codec, AT (height), 0, MAX_HEIGHT },
  { .name = "flips_in_box", &piena_codec_bool, AT (flips_in_box) },
  { .name = "kind", &piena_codec_string, AT (kind) },
  { .name = "class", &piena_codec_string, AT (class_name) },
  { .name = "passable", &piena_codec_bool, AT (passable) },
  { .name = "exceptions", &exceptions_codec, AT (exceptions), 0, PIENA_MAX_FOOTPRINT - 1 },
  { .name = "collision", &collision_codec, AT (collision), -PIENA_MAX_FOOTPRINT, PIENA_MAX_FOOTPRINT },
  { .name = "top", &top_codec, AT (top), -PIENA_MAX_LEVEL, PIENA_MAX_LEVEL },
  { .name = "slope", &slope_codec, AT (slope), -PIENA_MAX_LEVEL, PIENA_MAX_LEVEL },
  { .name = "interactive", &piena_codec_bool, AT (interactive) },
  { .name = "tags", &piena_codec_texts, AT (tags) },
  { .name = "weight", &piena_codec_double, AT (weight), 0, PIENA_MAX_WEIGHT },
  { .name = "cliff", &piena_codec_int, AT (cliff), 0, PIENA_MAX_ELEMENT_ID },
  { .name = "turns", &piena_codec_int, AT (turns), 0, PIENA_MAX_ELEMENT_ID },
  { .name = "open", &piena_codec_int, AT (open), 0, PIENA_MAX_ELEMENT_ID },
  { .name = "edges", &edges_codec, AT (edges) },
  { .name = "set", &piena_codec_string, AT (set_name) },
  { .name = "piece", &piena_codec_choice, AT (piece), .choices = set_pieces },
  { .name = "joins", &edges_codec, AT (joins) },
  { .name = "faces", &piena_codec_faces, AT (faces) },
  { .name = "marks", &marks_codec, AT (marks) },
  { .name = "frames", &piena_codec_frames, AT (frames) },
  { .name = "directions", &piena_codec_directions, AT (directions) },
  { .name = "properties", &piena_codec_properties, AT (properties) },
  { 0 },
};

static const PienaElement blank = { .former_id = PIENA_NO_ELEMENT,
                                    .footprint = { 1, 1 },
                                    .passable = TRUE,
                                    .weight = 1,
                                    .cliff = PIENA_NO_ELEMENT,
                                    .open = PIENA_NO_ELEMENT,
                                    .turns = PIENA_NO_ELEMENT };

const PienaSchema piena_element_schema = { fields, &blank, AT (extra) };
