#include "formats/grids/number-json.h"

#include "formats/grids/node-grid.h"

#include <glib/gi18n-lib.h>

#define WALK_NAMES "walk|road|block|collision|pass|obstacle"

typedef struct
{
  JsonNode *array;
  guint columns; /* of one long array; 0 for an array of rows */
  guint64 rank;
} Candidate;

static void
add_numbers (PienaNumberGrid *self, PienaJson *json, JsonNode *array)
{
  g_autoptr (GError) cause = NULL;

  if (self->places->len + piena_json_count (array) > PIENA_MAX_NODES)
    piena_json_fail (json, array, PIENA_FORMAT_ERROR_LIMIT, _ ("A walk grid can have at most %d numbers."),
                     PIENA_MAX_NODES);
  for (guint i = 0; i < piena_json_count (array) && piena_json_is_good (json); i++)
    {
      JsonNode *item = piena_json_item (array, i);

      if (JSON_NODE_HOLDS_NULL (item))
        piena_json_fail (json, array, PIENA_FORMAT_ERROR_BROKEN,
                         _ ("Column %u does not hold a whole number."), i + 1);
      else if (!piena_number_grid_add (
                   self,
                   piena_json_is (item, G_TYPE_BOOLEAN)
                       ? json_node_get_boolean (item)
                       : piena_json_get_int (json, item, NULL, 0, G_MININT32, G_MAXUINT32),
                   &cause))
        piena_json_fail (json, array, cause->code, "%s", cause->message);
    }
}

PienaNumberGrid *
piena_number_grid_read_rows (PienaJson *json, JsonNode *rows)
{
  g_autoptr (PienaNumberGrid) self = piena_number_grid_new ();

  self->rows = (int) piena_json_count (rows);
  for (int i = 0; i < self->rows && piena_json_is_good (json); i++)
    {
      JsonNode *row = piena_json_get_array (json, piena_json_item (rows, i), NULL);
      int count = (int) piena_json_count (row);

      self->columns = i ? self->columns : count;
      if (count != self->columns)
        piena_json_fail (json, piena_json_item (rows, i), PIENA_FORMAT_ERROR_BROKEN,
                         _ ("The rows differ in length: %d here, and %d in the first."), count,
                         self->columns);
      add_numbers (self, json, row);
    }
  if (rows && self->columns == 0)
    piena_json_fail (json, rows, PIENA_FORMAT_ERROR_BROKEN, _ ("This file holds no grid of numbers."));
  return rows && piena_json_is_good (json) ? g_steal_pointer (&self) : NULL;
}

static gboolean
begins_with_number (JsonNode *node)
{
  JsonNode *first =
      piena_json_is (node, JSON_TYPE_ARRAY) && piena_json_count (node) ? piena_json_item (node, 0) : NULL;

  return piena_json_is (first, G_TYPE_INT64) || piena_json_is (first, G_TYPE_DOUBLE)
         || piena_json_is (first, G_TYPE_BOOLEAN);
}

/* How many columns a member of @object gives to a list of @count numbers, or 0. */
static guint
find_columns (JsonObject *object, guint count)
{
  static const char *const names[] = { "columns", "cols", "col", "width", "w" };

  for (guint i = 0; object && i < G_N_ELEMENTS (names); i++)
    {
      JsonNode *node = json_object_get_member (object, names[i]);
      gint64 columns = piena_json_is (node, G_TYPE_INT64) ? json_node_get_int (node) : 0;

      if (columns > 0 && columns < count && count % columns == 0)
        return (guint) columns;
    }
  return 0;
}

static void
search (JsonNode *node, JsonObject *holder, const char *name, Candidate *best)
{
  guint count = piena_json_is (node, JSON_TYPE_ARRAY) ? piena_json_count (node) : 0;
  Candidate found = { node };

  if (begins_with_number (node))
    found.rank = (found.columns = find_columns (holder, count)) ? count : 0;
  else if (count && begins_with_number (piena_json_item (node, 0)))
    found.rank = (guint64) count * piena_json_count (piena_json_item (node, 0));
  else
    for (guint i = 0; i < count; i++)
      search (piena_json_item (node, i), NULL, "", best);
  if (found.rank && g_regex_match_simple (WALK_NAMES, name, G_REGEX_CASELESS, 0))
    found.rank += (guint64) 1 << 60;
  if (found.rank > best->rank)
    *best = found;
  if (!JSON_NODE_HOLDS_OBJECT (node))
    return;

  JsonObjectIter iter;
  JsonNode *member;
  json_object_iter_init_ordered (&iter, json_node_get_object (node));
  while (json_object_iter_next_ordered (&iter, &name, &member))
    search (member, json_node_get_object (node), name, best);
}

PienaNumberGrid *
piena_number_grid_read_json (GBytes *bytes, const PienaIo *io, GError **error)
{
  g_autoptr (PienaJson) json = piena_json_parse (bytes, io, error);
  Candidate best = { 0 };

  if (!json)
    return NULL;
  search (piena_json_get_root (json), NULL, "", &best);
  if (!best.array)
    {
      piena_io_fail (io, error, PIENA_FORMAT_ERROR_UNSUPPORTED, 0, _ ("This file holds no grid of numbers."));
      return NULL;
    }

  g_autoptr (PienaNumberGrid) self =
      best.columns ? piena_number_grid_new () : piena_number_grid_read_rows (json, best.array);
  if (best.columns)
    {
      self->columns = (int) best.columns;
      self->rows = (int) (piena_json_count (best.array) / best.columns);
      add_numbers (self, json, best.array);
    }
  return piena_json_check (json, error) ? g_steal_pointer (&self) : NULL;
}
