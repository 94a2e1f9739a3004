#include "formats/tiled/write/object-writer.h"

#include "formats/native/members.h"
#include "formats/tiled/mapping/classes.h"
#include "formats/tiled/mapping/coordinates.h"
#include "formats/tiled/mapping/extras.h"
#include "formats/tiled/mapping/metadata.h"
#include "formats/tiled/mapping/properties.h"
#include "formats/tiled/mapping/shapes.h"
#include "formats/tiled/mapping/templates.h"
#include "formats/tiled/read/late-pictures.h"
#include "formats/tiled/write/object-order.h"

#include <math.h>

#define STEP_OBJECTS 4096 /* between two looks at the progress */

static int
get_ground (const PienaMapWriter *writer, const PienaObject *object)
{
  return writer->lifts ? piena_map_get_level (writer->map, piena_spot_cell (object->at)) : 0;
}

static gboolean
is_same (PienaPoint a, PienaPoint b)
{
  return fabs (a.x - b.x) < 1e-6 && fabs (a.y - b.y) < 1e-6;
}

/* A tileset that keeps its pictures' shape can have a box that is larger than the picture. */
static PienaPoint
get_box (const PienaObjectTile *shown, const PienaObject *object, PienaNode *extras)
{
  PienaPoint kept = { piena_node_get_number (extras, "boxwidth", 0),
                      piena_node_get_number (extras, "boxheight", 0) };

  if (!shown->element)
    return PIENA_POINT (0, 0);
  return kept.x && is_same (piena_object_tile_get_scale (shown, kept), object->scale)
             ? kept
             : piena_object_tile_get_box (shown, object->scale);
}

static void
write_position (PienaMapWriter *writer, PienaNode *node, const PienaObject *object, PienaPoint lead)
{
  PienaSpot way = piena_grid_unproject (writer->grid, lead, -(get_ground (writer, object) + object->z));
  PienaPoint stored = piena_tiled_write_position (
      writer->grid, PIENA_SPOT (object->at.pie + way.pie, object->at.na + way.na));

  piena_tree_add_number (writer->tree, node, "x", piena_tiled_tidy (stored.x));
  piena_tree_add_number (writer->tree, node, "y", piena_tiled_tidy (stored.y));
}

/* Returns the offset that a reader would give it. */
static PienaPoint
write_picture (PienaMapWriter *writer, PienaNode *node, const PienaObject *object,
               const PienaObjectTile *shown, PienaNode *extras)
{
  PienaPoint box = get_box (shown, object, extras);
  PienaPoint pivot = piena_object_tile_get_pivot (shown, object, box, writer->grid);

  piena_tree_add_number (writer->tree, node, "gid", shown->gid);
  write_position (writer, node, object, PIENA_POINT (object->offset.x + pivot.x, object->offset.y + pivot.y));
  if (shown->element)
    {
      piena_tree_add_number (writer->tree, node, "width", piena_tiled_tidy (box.x));
      piena_tree_add_number (writer->tree, node, "height", piena_tiled_tidy (box.y));
    }
  return piena_object_tile_get_usual_offset (shown, pivot, box, writer->grid);
}

static void
write_members (PienaMapWriter *writer, PienaNode *node, const PienaObject *object,
               const PienaObjectTile *shown)
{
  const char *except[24] = {
    "class",   "name",    "at",     "points",     "text",      "offset", "rotation",
    "opacity", "visible", "parent", "properties", "own_class", "tiled",  "building"
  };
  gboolean has_shape = piena_tiled_needs_polygon (object, writer->grid);
  gboolean has_scale = shown && !shown->element && !is_same (object->scale, PIENA_POINT (1, 1));
  gboolean has_any = has_shape || has_scale || object->z || object->interactive || object->former_id
                     || object->extra || object->mask.outline;

  for (int i = 0; i < PIENA_N_EVENTS; i++)
    has_any |= object->events[i] != NULL;
  if (!has_any)
    return;

  guint count = g_strv_length ((char **) except);
  if (!has_scale)
    except[count++] = "scale";
  if (!has_shape)
    {
      except[count++] = "shape";
      except[count++] = "size";
      except[count++] = "upright";
    }
  piena_metadata_put_json (writer->tree, node, "piena:object",
                           piena_native_print_object (object, NULL, except, &writer->tree->io));
}

static gboolean
has_tile_of (const PienaMapWriter *writer, const PienaObject *object, const PienaTemplate *template)
{
  PienaPalette *palette = piena_map_get_palette (writer->map, object->tile);
  GFile *source = palette ? piena_palette_get_info (palette)->source : NULL;

  return source && template->tileset && g_file_equal (source, template->tileset)
         && template->tile == (piena_tile_id (object->tile) | (object->tile & PIENA_FLIPS));
}

static void
write_landmark (PienaMapWriter *writer, PienaNode *node, const PienaObject *object)
{
  for (int i = 0; i < PIENA_N_LANDMARKS; i++)
    if (writer->landmarks[i] == object->id)
      {
        PienaSpot at =
            piena_tiled_read_distance (writer->grid, PIENA_POINT (piena_node_get_number (node, "x", 0),
                                                                  piena_node_get_number (node, "y", 0)));

        piena_metadata_put_numbers (writer->tree, node, "piena:at",
                                    (double[]){ piena_tiled_tidy (at.pie), piena_tiled_tidy (at.na) }, 2);
      }
}

static void
write_object (PienaMapWriter *writer, PienaNode *node, const PienaObject *object)
{
  PienaTree *tree = writer->tree;
  PienaNode *extras = piena_tiled_get_extras (tree, object->extra);
  const PienaObjectTile *shown = piena_gid_plan_get_object_tile (writer->gids, object->tile);
  const PienaProperty *reference = piena_properties_find (object->properties, PIENA_TILED_TEMPLATE);
  const char *path = reference && reference->file ? piena_tiled_get_path (tree, reference->file) : NULL;
  PienaPoint usual = { 0, 0 };

  piena_tree_add_number (tree, node, "id", object->id);
  if (path)
    piena_tree_add_text (tree, node, "template", path);
  if (object->name)
    piena_tree_add_text (tree, node, "name", object->name);
  if (object->class_name)
    piena_tree_add_text (tree, node, "type", object->class_name);
  if (shown)
    usual = write_picture (writer, node, object, shown, extras);
  else
    {
      write_position (writer, node, object, PIENA_POINT (0, 0));
      piena_tiled_write_shape (tree, node, object, extras, writer->grid);
    }
  if (object->rotation)
    piena_tree_add_number (tree, node, "rotation", object->rotation);
  if (object->opacity != 1)
    piena_tree_add_number (tree, node, "opacity", object->opacity);
  if (!object->visible)
    piena_tree_add_flag (tree, node, "visible", FALSE);

  piena_tiled_write_properties (tree, node, object->properties);
  write_members (writer, node, object, shown);
  if ((object->own_class != 0)
      != piena_tiled_guess_own_class (object, piena_map_get_element (writer->map, object->tile)))
    piena_metadata_put_number (tree, node, PIENA_TILED_OWN_CLASS, "bool", object->own_class);
  if (object->parent)
    piena_metadata_put_number (tree, node, "piena:parent", "object", object->parent);
  if (get_ground (writer, object))
    piena_metadata_put_number (tree, node, "piena:ground", "int", get_ground (writer, object));
  if (!is_same (object->offset, usual))
    piena_metadata_put_numbers (tree, node, "piena:offset", (double[]){ object->offset.x, object->offset.y },
                                2);
  write_landmark (writer, node, object);

  if (path)
    {
      const PienaTemplate *template = piena_templates_get (writer->templates, tree, path, FALSE);

      piena_template_subtract (template, tree, node, extras, has_tile_of (writer, object, template));
    }
  piena_node_take (extras, PIENA_TILED_OVERRIDES);
  piena_node_take (extras, "boxwidth");
  piena_node_take (extras, "boxheight");
  piena_tiled_restore_extras (node, extras);
}

/* Whether Tiled, going by positions, would come to another order than Piena. */
static gboolean
needs_sorting (const PienaMapWriter *writer, PienaLayer *layer)
{
  const GPtrArray *objects = piena_layer_get_objects (layer);
  PienaSort sort = piena_layer_get_info (layer)->sort;

  for (guint i = 0; sort == PIENA_SORT_PLAIN && i < objects->len; i++)
    {
      const PienaObject *object = objects->pdata[i];
      const PienaObjectTile *shown = piena_gid_plan_get_object_tile (writer->gids, object->tile);

      if (shown && (!piena_object_tile_is_from_tiled (shown) || object->z || get_ground (writer, object)))
        return TRUE;
    }
  return sort == PIENA_SORT_DEPTH;
}

static void
write_order (PienaTree *tree, PienaNode *node, const GPtrArray *objects)
{
  g_autoptr (GArray) ids = g_array_sized_new (FALSE, FALSE, sizeof (guint), objects->len);
  gboolean is_by_id = TRUE;

  for (guint i = 0; i < objects->len; i++)
    {
      guint id = ((PienaObject *) objects->pdata[i])->id;

      is_by_id &= i == 0 || id > g_array_index (ids, guint, i - 1);
      g_array_append_val (ids, id);
    }
  piena_metadata_put_number (tree, node, "piena:sorted", "bool", TRUE);
  if (!is_by_id)
    piena_metadata_put_ids (tree, node, "piena:order", ids);
}

void
piena_tiled_write_objects (PienaMapWriter *writer, PienaNode *node, PienaLayer *layer)
{
  PienaTree *tree = writer->tree;
  g_autoptr (GPtrArray) sorted =
      needs_sorting (writer, layer) ? piena_tiled_sort_objects (writer->map, layer) : NULL;
  const GPtrArray *objects = sorted ?: piena_layer_get_objects (layer);

  if (sorted || piena_layer_get_info (layer)->sort == PIENA_SORT_FILE)
    piena_tree_add_text (tree, node, "draworder", "index");
  if (sorted)
    write_order (tree, node, piena_layer_get_objects (layer));

  PienaNode *array = piena_tree_add (tree, node, "objects", PIENA_NODE_ARRAY);
  for (guint i = 0; i < objects->len && !tree->error; i++)
    {
      g_autoptr (PienaObject) placed = piena_tiled_place_relinked_object (writer->map, objects->pdata[i]);

      write_object (writer, piena_tree_add (tree, array, NULL, PIENA_NODE_RECORD),
                    placed ?: objects->pdata[i]);
      if (++writer->n_objects % STEP_OBJECTS == 0 && !tree->error)
        piena_progress_step (tree->io.progress,
                             0.5 * writer->n_objects / piena_map_count_objects (writer->map), &tree->error);
    }
}
