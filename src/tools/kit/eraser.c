#include "edit/editor/targets.h"
#include "edit/objects/objects.h"
#include "tools/parts.h"

static gboolean
prepare (PienaToolContext *context, GError **error)
{
  PienaLayerType type = piena_tool_context_get_layer_type (context);
  PienaLayer *layer = piena_editor_get_layer (context->editor);
  PienaPlan *plan = &context->plan;

  plan->label = _ ("Erase");
  plan->confined = TRUE;
  if (type == PIENA_LAYER_WALK)
    return piena_tool_context_use_layer (context, layer, error);

  g_autoptr (GArray) ids = piena_tool_context_pick_objects (context, type == PIENA_LAYER_OBJECTS);
  plan->touches = TRUE;
  if (ids->len > 0)
    layer = piena_map_get_layer (context->map,
                                 piena_map_get_object (context->map, g_array_index (ids, guint, 0))->layer);
  else if (type != PIENA_LAYER_OBJECTS)
    return piena_tool_context_use_layer (
        context, piena_editor_find_target (context->editor, PIENA_LAYER_TILES), error);
  plan->medium = type == PIENA_LAYER_OBJECTS ? PIENA_MEDIUM_FIGURES : PIENA_MEDIUM_THINGS;
  return piena_tool_context_use_layer (context, layer, error);
}

/* A tile of several cells goes when any of them is erased. */
static void
erase_cells (PienaToolContext *context, const PienaCells *region)
{
  const PienaCells *cells = piena_layer_get_cells (context->plan.layer);
  int reach = piena_map_get_reach (context->map) - 1;
  PienaCell last = piena_tool_context_get_cell (context, -1);
  PienaArea near = { last.pie - reach, last.na - reach, reach + 1, reach + 1 };
  gboolean covered = piena_cells_get (region, last) && !piena_cells_get (cells, last);

  piena_edit_paint (context->history, context->plan.layer, region, NULL);
  PIENA_FOR_CELLS (cell, near)
    {
      PienaTile tile = piena_cells_get (cells, cell);
      PienaCell size = piena_element_get_footprint (piena_map_get_element (context->map, tile), tile);

      if (covered && piena_area_contains (PIENA_AREA (cell.pie, cell.na, size.pie, size.na), last))
        piena_edit_set_cell (context->history, context->plan.layer, cell, 0);
    }
}

static gboolean
stands_on (PienaToolContext *context, const PienaObject *object, const PienaCells *region)
{
  PienaArea area =
      piena_area_intersect (piena_map_get_object_area (context->map, object), piena_cells_get_area (region));

  PIENA_FOR_CELLS (cell, area)
    if (piena_cells_get (region, cell))
      return TRUE;
  return FALSE;
}

static void
erase_objects (PienaToolContext *context, const PienaCells *region)
{
  const PienaObject *touched = piena_map_get_object (context->map, context->aim.object);
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GPtrArray) near = g_ptr_array_new ();
  g_autoptr (GError) error = NULL;

  /* A click on a tree's crown means the tree, and not what stands on the cell behind it. Only a click
   * erases a whole room; a stroke takes pieces from its walls. */
  if (touched
      && (!touched->building.type
          || (touched->building.type != PIENA_BUILDING_WALL && piena_cells_is_empty (context->marked))))
    g_array_append_val (ids, touched->id);
  if (!touched || context->plan.size > 1 || !piena_cells_is_empty (context->marked))
    piena_map_find_objects (context->map, context->plan.layer, piena_cells_get_area (region), near);
  for (guint i = 0; i < near->len; i++)
    if (!((PienaObject *) near->pdata[i])->building.type && stands_on (context, near->pdata[i], region))
      g_array_append_val (ids, ((PienaObject *) near->pdata[i])->id);

  g_autoptr (GPtrArray) family = piena_family_new (context->map, (guint *) ids->data, ids->len);
  PienaLayer *locked = piena_family_find_lock (context->map, family);
  if (locked && !piena_layer_check_editable (locked, &error))
    {
      piena_tool_context_set_notice (context, g_strdup (error->message));
      return;
    }
  if (!context->pressed && context->plan.size == 1)
    piena_tool_context_mark_family (context, family, FALSE);
  piena_edit_remove_family (context->history, family);
}

static void
apply (PienaToolContext *context, const PienaCells *region)
{
  if (context->plan.medium != PIENA_MEDIUM_TILES)
    erase_objects (context, region);
  else if (context->plan.layer)
    erase_cells (context, region);
}

static const PienaInk ink = { .prepare = prepare, .apply = apply };

const PienaTool piena_tool_eraser = {
  .id = "eraser",
  .label = N_ ("Eraser"),
  .hint = N_ ("Click or drag to erase. A stroke that begins on an object erases objects."),
  .icon = "piena-eraser-symbolic",
  .shortcut = "e",
  .options = PIENA_OPTION_SIZE,
  .gesture = &piena_gesture_stroke,
  .shape = piena_shape_line,
  .ink = &ink,
};
