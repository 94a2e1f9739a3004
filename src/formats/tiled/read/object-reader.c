#include "formats/tiled/read/object-reader.h"

#include "formats/loaded-objects.h"
#include "formats/native/members.h"
#include "formats/tiled/mapping/classes.h"
#include "formats/tiled/mapping/coordinates.h"
#include "formats/tiled/mapping/extras.h"
#include "formats/tiled/mapping/metadata.h"
#include "formats/tiled/mapping/properties.h"
#include "formats/tiled/mapping/shapes.h"
#include "formats/tiled/mapping/templates.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define SNAP 0.1 /* pixels: what Tiled's six digits can be off by */
#define MAX_SCALE 1e4
#define STEP_OBJECTS 4096 /* between two looks at the progress */

void
piena_tiled_read_templates (PienaMapReader *reader)
{
  for (guint i = 0; i < reader->object_groups->len; i++)
    PIENA_FOR_NODES (node, g_array_index (reader->object_groups, PienaObjectGroup, i).objects)
      {
        const char *path = piena_tree_take_text (reader->tree, node, "template", "");
        PienaTemplate *template =
            *path ? piena_templates_get (reader->templates, reader->tree, path, TRUE) : NULL;

        if (template && template->tileset && !template->map_gid)
          {
            guint32 first = piena_map_tilesets_include (reader->tilesets, template->tileset);

            template->map_gid = first ? first + template->tile : 0;
          }
      }
}

PienaPoint
piena_tiled_fit_picture (PienaTree *tree, PienaNode *node, PienaObject *object, const PienaObjectTile *shown,
                         gboolean has_offset, const PienaGrid *grid)
{
  PienaPoint box = { 0, 0 };

  /* The size of a missing element's object is kept among the extras, until the element is there. */
  if (shown->element)
    {
      box = PIENA_POINT (piena_tree_take_number (tree, node, "width", 0) ?: shown->part.x,
                         piena_tree_take_number (tree, node, "height", 0) ?: shown->part.y);
      object->scale = piena_object_tile_get_scale (shown, box);
      if (fabs (object->scale.x) > MAX_SCALE || fabs (object->scale.y) > MAX_SCALE)
        piena_tree_fail (tree, node, PIENA_FORMAT_ERROR_LIMIT,
                         _ ("The picture is scaled past the limit of %d."), (int) MAX_SCALE);

      PienaPoint drawn = piena_object_tile_get_box (shown, object->scale);
      if (fabs (drawn.x - box.x) + fabs (drawn.y - box.y) > 1e-3)
        {
          piena_tree_add_number (tree, node, "boxwidth", box.x);
          piena_tree_add_number (tree, node, "boxheight", box.y);
        }
    }

  PienaPoint pivot = piena_object_tile_get_pivot (shown, object, box, grid);
  if (!has_offset)
    object->offset = piena_object_tile_get_usual_offset (shown, pivot, box, grid);
  return PIENA_POINT (object->offset.x + pivot.x, object->offset.y + pivot.y);
}

static double
snap (double position, double tolerance)
{
  return fabs (round (position * 2) / 2 - position) < tolerance ? round (position * 2) / 2 + 0.0
                                                                : piena_tiled_tidy (position);
}

/* The spot on the ground that shows where @shown does at level 0. On hills there can be several: the one on
 * the @known level, or else the one that is seen. */
static PienaSpot
find_ground (const PienaMapReader *reader, PienaSpot shown, int known, double tolerance)
{
  double step = reader->grid->rise / reader->grid->cell_height;
  PienaSpot first = { snap (shown.pie + known * step, tolerance), snap (shown.na + known * step, tolerance) };

  if (reader->lowest == reader->highest
      || piena_map_get_level (reader->map, piena_spot_cell (first)) == known)
    return first;
  for (int level = reader->highest; level >= reader->lowest; level--)
    {
      PienaSpot spot = { snap (shown.pie + level * step, tolerance),
                         snap (shown.na + level * step, tolerance) };

      if (piena_map_get_level (reader->map, piena_spot_cell (spot)) == level)
        return spot;
    }
  return first;
}

static void
read_place (PienaMapReader *reader, PienaNode *node, PienaObject *object, const double *own_offset,
            int ground)
{
  PienaTree *tree = reader->tree;
  const PienaGrid *grid = reader->grid;
  guint32 gid = piena_tree_take_int (tree, node, "gid", 0, G_MAXUINT32, 0);
  const PienaObjectTile *shown =
      gid & PIENA_GID_MASK ? piena_gid_table_get_object_tile (reader->gids, gid, TRUE) : NULL;
  PienaPoint stored = { piena_tree_take_number (tree, node, "x", 0),
                        piena_tree_take_number (tree, node, "y", 0) };
  PienaPoint lead = { 0, 0 };

  object->tile = shown ? shown->tile : 0;
  if (own_offset)
    object->offset = PIENA_POINT (own_offset[0], own_offset[1]);
  if (shown)
    lead = piena_tiled_fit_picture (tree, node, object, shown, own_offset != NULL, grid);
  else if (gid & PIENA_GID_MASK)
    piena_tree_fail (tree, node, PIENA_FORMAT_ERROR_BROKEN, _ ("No tileset has the tile %u."),
                     gid & PIENA_GID_MASK);
  else
    piena_tiled_read_shape (tree, node, object, grid);

  /* Only positions that Piena has worked out are snapped; those from Tiled stay as they are. */
  gboolean is_computed =
      own_offset || ground || object->z || (shown && !piena_object_tile_is_from_tiled (shown));
  PienaSpot position = piena_tiled_read_position (grid, stored),
            way = piena_grid_unproject (grid, lead, -object->z);
  object->at = find_ground (reader, PIENA_SPOT (position.pie - way.pie, position.na - way.na), ground,
                            is_computed ? SNAP / grid->cell_height : 0);
  if (fabs (object->at.pie) > PIENA_MAX_COORDINATE || fabs (object->at.na) > PIENA_MAX_COORDINATE)
    piena_tree_fail (tree, node, PIENA_FORMAT_ERROR_LIMIT,
                     _ ("This lies past the limit of %d cells from the origin."), PIENA_MAX_COORDINATE);
}

static void
replace_text (char **place, char *text)
{
  g_free (*place);
  *place = text;
}

static PienaObject *
read_object (PienaMapReader *reader, PienaNode *node)
{
  PienaTree *tree = reader->tree;
  PienaObject *object = piena_object_new ();
  const char *path = piena_node_get_text (node, "template", "");
  gboolean has_offset = FALSE;
  double offset[2];
  int ground = 0, own_class = -1;

  if (piena_node_find (node, "properties"))
    {
      const char *members = piena_metadata_take_text (node, "piena:object");
      g_autoptr (GError) error = NULL;

      if (members && !piena_native_parse_object (object, NULL, members, &tree->io, &error))
        piena_metadata_warn (tree, node, "piena:object", error);
      object->parent = piena_metadata_take_number (node, "piena:parent", 0, PIENA_MAX_ID, 0);
      ground = piena_metadata_take_number (node, "piena:ground", -PIENA_MAX_LEVEL, PIENA_MAX_LEVEL, 0);
      own_class = piena_metadata_take_number (node, PIENA_TILED_OWN_CLASS, 0, 1, -1);
      piena_metadata_take_text (node, "piena:at");
      has_offset = piena_metadata_take_numbers (node, "piena:offset", offset, 2);
    }
  piena_properties_unref (object->properties);
  object->properties =
      *path ? piena_template_apply (piena_templates_get (reader->templates, tree, path, TRUE), tree, node)
            : piena_tiled_read_properties (tree, node);

  char *type = piena_tree_dup_text (tree, node, "type");
  replace_text (&object->class_name, piena_tree_dup_text (tree, node, "class") ?: g_steal_pointer (&type));
  g_free (type);
  replace_text (&object->name, piena_tree_dup_text (tree, node, "name"));
  object->id = piena_tree_take_int (tree, node, "id", 0, PIENA_MAX_ID, 0);
  object->rotation = piena_tree_take_number (tree, node, "rotation", 0);
  object->opacity = fmin (1, fmax (0, piena_tree_take_number (tree, node, "opacity", 1)));
  object->visible = piena_tree_take_flag (tree, node, "visible", TRUE);
  read_place (reader, node, object, has_offset ? offset : NULL, ground);
  object->own_class =
      own_class >= 0
          ? own_class
          : !reader->has_only_built_in_classes
                && piena_tiled_guess_own_class (object, piena_map_get_element (reader->map, object->tile));
  piena_tiled_keep_extras (tree, node, &object->extra, FALSE);
  return object;
}

static int
compare_places (gconstpointer first, gconstpointer second, gpointer data)
{
  gint64 a = ((const PienaLooseObject *) first)->object->order,
         b = ((const PienaLooseObject *) second)->object->order;

  return (a > b) - (a < b);
}

static void
restore_order (PienaLooseObject *objects, guint count, const GArray *ids)
{
  g_autoptr (GHashTable) places = g_hash_table_new (NULL, NULL);

  for (guint i = 0; ids && i < ids->len; i++)
    g_hash_table_insert (places, GUINT_TO_POINTER (g_array_index (ids, guint, i)), GUINT_TO_POINTER (i + 1));
  for (guint i = 0; i < count; i++)
    {
      PienaObject *object = objects[i].object;

      object->order = GPOINTER_TO_UINT (g_hash_table_lookup (places, GUINT_TO_POINTER (object->id)))
                          ?: (gint64) G_MAXUINT + object->id;
    }
  g_qsort_with_data (objects, count, sizeof *objects, compare_places, NULL);
}

void
piena_tiled_read_objects (PienaMapReader *reader)
{
  PienaTree *tree = reader->tree;
  g_autoptr (GArray) loose = g_array_new (FALSE, FALSE, sizeof (PienaLooseObject));
  guint total = 0;

  for (guint i = 0; i < reader->object_groups->len; i++)
    total += piena_node_count (g_array_index (reader->object_groups, PienaObjectGroup, i).objects);
  if (total > PIENA_MAX_OBJECTS)
    piena_tree_fail (tree, tree->root, PIENA_FORMAT_ERROR_LIMIT,
                     _ ("The map has more objects than the limit of %d."), PIENA_MAX_OBJECTS);

  for (guint i = 0; i < reader->object_groups->len; i++)
    {
      const PienaObjectGroup *group = &g_array_index (reader->object_groups, PienaObjectGroup, i);
      guint first = loose->len;

      for (PienaNode *node = piena_node_first (group->objects); node && !tree->error; node = node->next)
        {
          PienaLooseObject entry = { group->layer, read_object (reader, node) };

          g_array_append_val (loose, entry);
          if (loose->len % STEP_OBJECTS == 0 && !tree->error)
            piena_progress_step (tree->io.progress, 0.5 + 0.5 * loose->len / total, &tree->error);
        }
      if (group->is_sorted && loose->len > first)
        restore_order (&g_array_index (loose, PienaLooseObject, first), loose->len - first, group->order);
    }
  piena_settle_objects (reader->map, &tree->io, loose);
}
