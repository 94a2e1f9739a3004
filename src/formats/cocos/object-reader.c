#include "formats/cocos/object-reader.h"

#include "formats/cocos/lattice.h"
#include "formats/files.h"
#include "render/art/decode.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_POSITION 20000 /* keeps even the place of a stray object within the cells that a map can name */

typedef struct
{
  PienaJson *json;
  const PienaNodeGrid *nodes;
  PienaLayer *layer;
  const PienaGrid *grid;
  const PienaIo *io;
} Reading;

static double
require_number (PienaJson *json, JsonNode *root, const char *name, double min, double max)
{
  return piena_json_get_double (json, piena_json_require (json, root, name), NULL, min, min, max);
}

gboolean
piena_cocos_read_lattice (PienaJson *json, JsonNode *root, PienaNodeGrid *nodes, PienaGrid *grid)
{
  JsonNode *rows = piena_json_get_array (json, piena_json_require (json, root, "roadDataArr"), NULL);
  g_autoptr (GError) error = NULL;

  *nodes = (PienaNodeGrid){ .rows = (int) piena_json_count (rows) };
  nodes->shape = (PienaNodeShape) piena_json_get_int (json, root, "type", 0, 0, PIENA_NODES_HEXAGONS);
  nodes->picture.width = (int) ceil (require_number (json, root, "mapWidth", 1, PIENA_MAX_PICTURE_SIDE));
  nodes->picture.height = (int) ceil (require_number (json, root, "mapHeight", 1, PIENA_MAX_PICTURE_SIDE));
  nodes->width = require_number (json, root, "nodeWidth", PIENA_MIN_NODE_SIZE, PIENA_MAX_NODE_SIZE);
  nodes->height = require_number (json, root, "nodeHeight", PIENA_MIN_NODE_SIZE, PIENA_MAX_NODE_SIZE);
  if (nodes->rows)
    nodes->columns = (int) piena_json_count (piena_json_get_array (json, piena_json_item (rows, 0), NULL));
  if (piena_json_is_good (json) && !piena_node_grid_make_cells (nodes, grid, &error))
    piena_json_fail (json, piena_json_get (json, root, "nodeWidth"), error->code, "%s", error->message);
  return piena_json_is_good (json);
}

/* A file that is unset is the one value that an export writes as null. */
static PienaProperty *
read_property (const char *name, JsonNode *node)
{
  if (piena_json_is (node, G_TYPE_STRING))
    return piena_property_new_string (name, json_node_get_string (node));

  PienaProperty *property =
      piena_property_new (name, piena_json_is (node, G_TYPE_INT64)       ? PIENA_PROPERTY_INT
                                : piena_json_is (node, G_TYPE_DOUBLE)    ? PIENA_PROPERTY_FLOAT
                                : piena_json_is (node, G_TYPE_BOOLEAN)   ? PIENA_PROPERTY_BOOL
                                : piena_json_is (node, JSON_TYPE_ARRAY)  ? PIENA_PROPERTY_LIST
                                : piena_json_is (node, JSON_TYPE_OBJECT) ? PIENA_PROPERTY_CLASS
                                                                         : PIENA_PROPERTY_FILE);

  if (property->type == PIENA_PROPERTY_INT || property->type == PIENA_PROPERTY_BOOL)
    property->integer = json_node_get_int (node);
  else if (property->type == PIENA_PROPERTY_FLOAT)
    property->number = json_node_get_double (node);
  else if (property->type == PIENA_PROPERTY_CLASS)
    property->members = piena_cocos_read_properties (node, (const char *const[]){ NULL });
  for (guint i = 0; property->type == PIENA_PROPERTY_LIST && i < piena_json_count (node); i++)
    g_ptr_array_add (property->members = property->members ?: piena_properties_new (),
                     read_property ("", piena_json_item (node, i)));
  return property;
}

PienaProperties *
piena_cocos_read_properties (JsonNode *object, const char *const *known)
{
  PienaProperties *properties = NULL;
  JsonObjectIter iter;
  const char *name;
  JsonNode *member;

  json_object_iter_init_ordered (&iter, json_node_get_object (object));
  while (json_object_iter_next_ordered (&iter, &name, &member))
    if (!g_strv_contains (known, name))
      g_ptr_array_add (properties = properties ?: piena_properties_new (), read_property (name, member));
  return properties;
}

/* Gives the spot in the middle of the node that the member @name of @object names. FALSE if it names none. */
static gboolean
read_spot (PienaJson *json, JsonNode *object, const char *name, const PienaNodeGrid *nodes,
           const PienaGrid *grid, PienaSpot *spot)
{
  int pair[2];

  if (!piena_json_count (piena_json_get_array (json, object, name))
      || !piena_json_get_ints (json, object, name, pair, 2, -MAX_POSITION, MAX_POSITION))
    return FALSE;

  PienaIndex node = piena_cocos_position_to_node (nodes, (PienaIndex){ pair[0], pair[1] });
  *spot = piena_grid_unproject (grid, piena_node_grid_get_centre (nodes, node), 0);
  return TRUE;
}

/* It lies on a whole cell, as the objects that the tools make do. */
static void
add_spawn (const Reading *self, PienaSpot spot)
{
  PienaObject *object = piena_object_new ();

  object->class_name = g_strdup (PIENA_CLASS_SPAWN);
  object->at = piena_cell_spot (piena_spot_cell (spot));
  piena_map_add_object (piena_layer_get_map (self->layer), self->layer, object);
}

/* Gives the cell that the member "targetPos" of @item names in the Cocos map in @file. */
static gboolean
find_target_cell (const Reading *self, JsonNode *item, GFile *file, PienaCell *cell)
{
  const PienaIo io = { .file = file };
  g_autoptr (GBytes) bytes =
      file && piena_json_get (self->json, item, "targetPos") ? piena_read_file (file, NULL, NULL) : NULL;
  g_autoptr (PienaJson) json = bytes ? piena_json_parse (bytes, &io, NULL) : NULL;
  JsonNode *root = json ? piena_json_get_object (json, piena_json_get_root (json), NULL) : NULL;
  PienaNodeGrid nodes;
  PienaGrid grid;
  PienaSpot spot;

  if (!root || !piena_cocos_read_lattice (json, root, &nodes, &grid)
      || !read_spot (self->json, item, "targetPos", &nodes, &grid, &spot))
    return FALSE;
  *cell = piena_spot_cell (spot);
  return TRUE;
}

static GFile *
dup_map_file (const Reading *self, const char *name, const char *extension)
{
  g_autofree char *path = g_strconcat (name, extension, NULL);

  return self->io->file && *name ? piena_io_resolve (self->io, path) : NULL;
}

/* A map that has been saved as Piena's own is the one that is worked on. */
static void
set_target (const Reading *self, PienaObject *object, JsonNode *item, const char *name)
{
  g_autoptr (GFile) original = dup_map_file (self, name, ".json"),
                    saved = dup_map_file (self, name, ".piena");
  PienaCell cell;

  if (!original)
    return;

  gboolean has_cell = find_target_cell (self, item, original, &cell);
  GFile *other = has_cell && g_file_equal (original, self->io->file) ? NULL
                 : g_file_query_exists (saved, NULL)                 ? saved
                                                                     : original;
  piena_properties_set (&object->properties, "targetMap", NULL);
  if (other)
    {
      PienaProperty *map = piena_property_new (PIENA_KEY_MAP, PIENA_PROPERTY_FILE);

      map->file = g_object_ref (other);
      piena_properties_set (&object->properties, PIENA_KEY_MAP, map);
    }
  if (has_cell)
    {
      PienaProperty *target = piena_property_new (PIENA_KEY_TARGET, PIENA_PROPERTY_CELL);

      target->integer = 1;
      target->cell = cell;
      g_set_object (&target->file, other);
      piena_properties_set (&object->properties, "targetPos", NULL);
      piena_properties_set (&object->properties, PIENA_KEY_TARGET, target);
    }
}

static void
read_teleport (const Reading *self, JsonNode *item)
{
  PienaSpot spot;

  if (!item || !piena_json_require (self->json, item, "pos"))
    return;
  if (!read_spot (self->json, item, "pos", self->nodes, self->grid, &spot))
    {
      piena_json_fail (self->json, item, PIENA_FORMAT_ERROR_BROKEN, _ ("The teleport has no position."));
      return;
    }

  /* It takes as many cells as its node, around that node's middle. */
  int side = self->nodes->width > self->grid->cell_width ? 2 : 1;
  PienaObject *object = piena_object_new ();
  const char *target = piena_json_get_string (self->json, item, "targetMap", "");

  object->class_name = g_strdup (PIENA_CLASS_TELEPORT);
  object->figure = PIENA_FIGURE_AREA;
  object->size = PIENA_SPOT (side, side);
  object->at = side == 1 ? piena_cell_spot (piena_spot_cell (spot))
                         : PIENA_SPOT (round (spot.pie) - 1, round (spot.na) - 1);
  object->properties = piena_cocos_read_properties (item, (const char *const[]){ "pos", NULL });
  piena_cocos_note_set (&object->extra, "read", g_variant_new_boolean (TRUE));
  set_target (self, object, item, target);
  piena_map_add_object (piena_layer_get_map (self->layer), self->layer, object);
}

static gboolean
is_number (PienaJson *json, JsonNode *item, const char *name)
{
  JsonNode *node = piena_json_get (json, item, name);

  return (piena_json_is (node, G_TYPE_INT64) || piena_json_is (node, G_TYPE_DOUBLE))
         && fabs (json_node_get_double (node)) <= 2 * PIENA_MAX_PICTURE_SIDE;
}

/* Returns the text of the member @name and drops its property, unless it is empty or no text. */
static char *
take_text (PienaObject *object, const char *name)
{
  const char *text = piena_properties_get_string (object->properties, name);
  char *taken = text && *text ? g_strdup (text) : NULL;

  if (taken)
    piena_properties_set (&object->properties, name, NULL);
  return taken;
}

/* FALSE if @item has no place on the picture. The note has its own numbers, which are written again for as
 * long as it stays on its cell. */
static gboolean
read_item (const Reading *self, JsonNode *item)
{
  static const char *const numbers[] = { "x", "y", "cx", "cy", NULL };

  if (!JSON_NODE_HOLDS_OBJECT (item) || !is_number (self->json, item, "x")
      || !is_number (self->json, item, "y"))
    return FALSE;

  PienaPoint pixel = { json_node_get_double (piena_json_get (self->json, item, "x")),
                       json_node_get_double (piena_json_get (self->json, item, "y")) };
  PienaObject *object = piena_object_new ();

  object->at =
      piena_cell_spot (piena_grid_cell_at (self->grid, piena_node_grid_from_pixel (self->nodes, pixel)));
  object->properties = piena_cocos_read_properties (item, numbers);
  object->name = take_text (object, "name");
  object->class_name = take_text (object, "type");
  object->own_class = piena_class_get_role (object->class_name) != PIENA_ROLE_NONE;
  for (const char *const *name = numbers; *name; name++)
    if (json_object_has_member (json_node_get_object (item), *name))
      piena_cocos_note_set (
          &object->extra, *name,
          piena_json_to_variant (json_object_get_member (json_node_get_object (item), *name)));
  piena_map_add_object (piena_layer_get_map (self->layer), self->layer, object);
  return TRUE;
}

void
piena_cocos_read_objects (PienaJson *json, JsonNode *root, const PienaNodeGrid *nodes, PienaLayer *layer,
                          const PienaIo *io)
{
  PienaMap *map = piena_layer_get_map (layer);
  const Reading self = { json, nodes, layer, piena_map_get_grid (map), io };
  JsonNode *teleports = piena_json_get_array (json, root, "transportData"),
           *items = piena_json_get_array (json, root, "mapItem");
  g_autoptr (GPtrArray) unplaced = g_ptr_array_new ();
  PienaSpot spot;

  if (read_spot (json, root, "birthPlace", nodes, self.grid, &spot))
    add_spawn (&self, spot);
  for (guint i = 0; i < piena_json_count (teleports) && piena_json_is_good (json); i++)
    read_teleport (&self, piena_json_get_object (json, piena_json_item (teleports, i), NULL));
  for (guint i = 0; i < piena_json_count (items); i++)
    if (!read_item (&self, piena_json_item (items, i)))
      g_ptr_array_add (unplaced, g_variant_new_variant (piena_json_to_variant (piena_json_item (items, i))));
  if (unplaced->len)
    piena_cocos_note_set (
        &piena_map_get_info (map)->extra, "items",
        g_variant_new_array (G_VARIANT_TYPE_VARIANT, (GVariant **) unplaced->pdata, unplaced->len));
}
