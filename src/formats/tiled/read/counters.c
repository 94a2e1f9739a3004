#include "formats/tiled/read/counters.h"

#include "model/references.h"

static guint
take_counter (PienaTree *tree, const char *name)
{
  gint64 next = piena_tree_take_int (tree, tree->root, name, 0, PIENA_MAX_ID + 1ll, 1);

  return MAX (next, 1) - 1;
}

/* Layers without an id must not take one that the file uses later. */
static void
raise_counter (PienaCounters *counters, const PienaNode *parent)
{
  PIENA_FOR_NODES (node, piena_node_find (parent, "layers"))
    {
      double id = piena_node_get_number (node, "id", 0);

      counters->layer = MAX (counters->layer, CLAMP (id, 0, PIENA_MAX_ID));
      raise_counter (counters, node);
    }
}

void
piena_tiled_read_counters (PienaMapReader *reader)
{
  PienaCounters *counters = piena_map_get_counters (reader->map);

  counters->layer = take_counter (reader->tree, "nextlayerid");
  counters->object = take_counter (reader->tree, "nextobjectid");
  raise_counter (counters, reader->tree->root);
}

/* Helpers are numbered after the counter whenever the map is written, so those at its end do not count. A
 * counter that is ahead of the @largest id is an extra, which takes it through a .piena file. */
static void
keep_counter (PienaTree *tree, const char *name, guint *counter, guint largest, PienaHelperIds helpers)
{
  if (helpers.largest == *counter && *counter >= largest + helpers.count)
    *counter -= helpers.count;
  piena_node_remove (tree->root, name);
  if (*counter > largest)
    piena_tree_add_number (tree, tree->root, name, *counter + 1.0);
}

static PienaReferenceAction
note_named_id (PienaReference *reference, gpointer data)
{
  guint *largest = data;

  if (!reference->map)
    *largest = MAX (*largest, reference->id);
  return PIENA_REFERENCE_KEEP;
}

void
piena_tiled_keep_counters (PienaMapReader *reader)
{
  PienaCounters *counters = piena_map_get_counters (reader->map);
  g_autoptr (GPtrArray) layers = piena_map_list_layers (reader->map);
  guint largest_layer = 0, largest_object = 0;

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      largest_layer = MAX (largest_layer, piena_layer_get_id (layers->pdata[i]));
      for (guint k = 0; k < objects->len; k++)
        largest_object = MAX (largest_object, ((const PienaObject *) objects->pdata[k])->id);
    }

  /* Every reader counts on above the ids that references name, so those need no extra. */
  if (counters->object > largest_object)
    piena_map_visit_references (reader->map, PIENA_REFERENCE_OBJECT, note_named_id, &largest_object);
  keep_counter (reader->tree, "nextlayerid", &counters->layer, largest_layer, reader->helper_layers);
  keep_counter (reader->tree, "nextobjectid", &counters->object, largest_object, reader->helper_objects);
}
