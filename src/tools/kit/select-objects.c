/* Selects and moves objects, and reshapes figures by their handles. */
#include "edit/building/rooms.h"
#include "edit/editor/selection.h"
#include "model/building/figures.h"
#include "tools/handles.h"
#include "tools/overlay.h"
#include "tools/parts.h"

#include <math.h>

#define GRIP 7        /* screen pixels around a handle or an edge */
#define FINE_STEPS 32 /* a cell */

/* In screen pixels. A traced outline has so many corners that all their handles would hide it. */
#define MASK_HANDLE_GAP 20

/* Without an object, a box is being dragged. */
typedef struct
{
  PienaObject *object; /* as it was when it was grabbed */
  int handle;          /* or -1 for the whole object */
  GPtrArray *family;   /* what moves, once the drag has begun */
  PienaSpot by;
  gboolean dragged;
} Grab;

static void
grab_free (gpointer data)
{
  Grab *grab = data;

  piena_object_unref (grab->object);
  g_clear_pointer (&grab->family, g_ptr_array_unref);
  g_free (grab);
}

static int
find_handle (PienaToolContext *context, int (*find) (PienaMap *, const PienaObject *, PienaPoint, double))
{
  const PienaObject *object = piena_handles_find_object (context->editor);

  return object && context->pointer.button != PIENA_BUTTON_SECONDARY
             ? find (context->map, object, context->pointer.point, GRIP / context->pointer.zoom)
             : -1;
}

static gboolean
prepare (PienaToolContext *context, GError **error)
{
  gboolean reshapes =
      find_handle (context, context->pointer.clicks == 2 ? piena_handles_find_edge : piena_handles_find) >= 0;

  context->plan.label = reshapes ? _ ("Reshape") : _ ("Move Objects");
  context->plan.medium = PIENA_MEDIUM_FIGURES;
  context->plan.touches = TRUE;
  return TRUE;
}

/* A double click takes a corner away, or adds one on an edge. */
static gboolean
edit_corner (PienaToolContext *context)
{
  const PienaObject *object = piena_handles_find_object (context->editor);
  int handle = find_handle (context, piena_handles_find),
      edge = find_handle (context, piena_handles_find_edge);
  PienaObject *changed = NULL;

  if (handle >= 0)
    changed = piena_handles_remove (object, handle);
  else if (edge >= 0)
    changed = piena_handles_insert (context->map, object, edge, context->pointer.point);
  if (changed)
    piena_edit_set_object (context->history, changed);
  return changed != NULL;
}

/* Whether a part of the instance @owner is selected, and so clicks reach its other parts. */
static gboolean
is_entered (PienaToolContext *context, guint owner)
{
  const GArray *ids = piena_editor_get_objects (context->editor);
  const PienaObject *first =
      ids->len ? piena_map_get_object (context->map, g_array_index (ids, guint, 0)) : NULL;

  return first && first->part && first->part->owner == owner
         && !piena_editor_is_selected (context->editor, owner);
}

static void
add_once (GArray *ids, guint id)
{
  for (guint i = 0; i < ids->len; i++)
    if (g_array_index (ids, guint, i) == id)
      return;
  g_array_append_val (ids, id);
}

/* The objects under the pointer, front first. A part stands for its instance, until a double click enters
 * that. The block of an instance counts only where nothing else is. */
static GArray *
list_candidates (PienaToolContext *context)
{
  g_autoptr (GArray) hits = piena_tool_context_pick_objects (context, TRUE);
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < hits->len; i++)
    {
      const PienaObject *object = piena_map_get_object (context->map, g_array_index (hits, guint, i));
      gboolean is_closed =
          piena_map_is_built_part (context->map, object)
          || (object->part && context->pointer.clicks != 2 && !is_entered (context, object->part->owner));

      if (!object->instance)
        add_once (ids, is_closed ? object->part->owner : object->id);
    }
  if (ids->len == 0)
    g_array_append_vals (ids, hits->data, hits->len);
  return ids;
}

/* The front object under the pointer. With Alt it is the one beneath the selected one; without, a selected
 * one comes first, so that what Alt has reached can be dragged. */
static guint
choose_object (PienaToolContext *context)
{
  g_autoptr (GArray) ids = list_candidates (context);

  for (guint i = 0; i < ids->len && !piena_tool_context_holds (context, PIENA_MOD_SHIFT); i++)
    if (piena_editor_is_selected (context->editor, g_array_index (ids, guint, i)))
      return g_array_index (ids, guint, (i + piena_tool_context_holds (context, PIENA_MOD_ALT)) % ids->len);
  return ids->len
             ? g_array_index (ids, guint, piena_tool_context_holds (context, PIENA_MOD_ALT) && ids->len > 1)
             : 0;
}

static void
toggle (PienaEditor *editor, guint id)
{
  g_autoptr (GArray) ids = g_array_copy ((GArray *) piena_editor_get_objects (editor));

  if (!piena_editor_is_selected (editor, id))
    g_array_append_val (ids, id);
  else
    for (guint i = ids->len; i-- > 0;)
      if (g_array_index (ids, guint, i) == id)
        g_array_remove_index (ids, i);
  piena_editor_select_objects (editor, (guint *) ids->data, ids->len);
}

/* A double click on a room selects its whole building, with all that stands in it. */
static gboolean
select_building (PienaToolContext *context)
{
  g_autoptr (GArray) ids = piena_map_list_whole_building (context->map, choose_object (context));

  if (ids->len == 0)
    return FALSE;
  piena_editor_set_whole (context->editor, TRUE);
  piena_editor_select_objects (context->editor, (guint *) ids->data, ids->len);
  return TRUE;
}

static void
begin (PienaToolContext *context)
{
  if (!context->pressed
      || (context->pointer.clicks == 2 && (edit_corner (context) || select_building (context))))
    return;

  int handle = find_handle (context, piena_handles_find);
  PienaObject *object = handle >= 0 ? piena_handles_find_object (context->editor)
                                    : piena_map_get_object (context->map, choose_object (context));

  /* The context menu is for the selected cells, if it is opened on them. */
  if (context->pointer.button == PIENA_BUTTON_SECONDARY
      && (!object
          || piena_cells_get (piena_editor_get_cells (context->editor), piena_spot_cell (context->aim.at))))
    return;
  piena_editor_select_cells (context->editor, NULL);
  if (object && handle < 0 && piena_tool_context_holds (context, PIENA_MOD_SHIFT))
    {
      toggle (context->editor, object->id);
      return;
    }
  if (object && !piena_editor_is_selected (context->editor, object->id))
    piena_editor_select_objects (context->editor, &object->id, 1);
  if (context->pointer.button == PIENA_BUTTON_PRIMARY)
    context->state =
        g_memdup2 (&(Grab){ .object = piena_object_ref (object), .handle = handle }, sizeof (Grab));
}

/* The object's foot keeps its distance from the pointer, and goes up and down hills. */
static PienaSpot
measure_drag (PienaToolContext *context, const Grab *grab)
{
  const PienaObject *object = grab->object;
  PienaSpot held = { object->at.pie + 0.5, object->at.na + 0.5 };
  PienaPoint foot = piena_grid_project (piena_map_get_grid (context->map), held,
                                        piena_map_get_level (context->map, piena_object_get_cell (object)));
  PienaPoint from = context->first_pointer.point, to = context->pointer.point;
  PienaSpot spot =
      piena_scene_pick_ground (context->scene, PIENA_POINT (foot.x + to.x - from.x, foot.y + to.y - from.y));
  const PienaGrid *grid = piena_map_get_grid (context->map);

  if (!piena_grid_contains (grid, piena_spot_cell (spot))
      && piena_grid_contains (grid, piena_spot_cell (held)))
    return grab->by;
  if (!piena_tool_context_holds (context, PIENA_MOD_CTRL))
    return PIENA_SPOT (floor (spot.pie) - object->at.pie, floor (spot.na) - object->at.na);
  return PIENA_SPOT (round ((spot.pie - held.pie) * FINE_STEPS) / FINE_STEPS,
                     round ((spot.na - held.na) * FINE_STEPS) / FINE_STEPS);
}

static void
move (PienaToolContext *context, Grab *grab)
{
  PienaSpot by = measure_drag (context, grab);
  g_autoptr (GError) error = NULL;

  if (grab->family && by.pie == grab->by.pie && by.na == grab->by.na)
    return;
  piena_tool_context_rewind (context);
  if (!grab->family && !(grab->family = piena_selection_dup_family (context->editor, &error)))
    {
      piena_tool_context_set_notice (context, g_strdup (error->message));
      return;
    }
  grab->by = by;
  context->plan.offset =
      piena_layer_get_effect (piena_map_get_layer (context->map, grab->object->layer)).offset;
  piena_edit_move_family (context->history, grab->family, by, 0);
  piena_tool_context_mark_family (context, grab->family, TRUE);
}

static void
update (PienaToolContext *context)
{
  Grab *grab = context->state;

  if (!grab)
    return;
  grab->dragged = TRUE;
  if (grab->handle >= 0)
    {
      piena_tool_context_rewind (context);
      piena_edit_set_object (context->history,
                             piena_handles_move (context->map, grab->object, grab->handle,
                                                 context->pointer.point,
                                                 !piena_tool_context_holds (context, PIENA_MOD_CTRL)));
    }
  else if (grab->object)
    move (context, grab);
}

static void
add_touched (PienaToolContext *context, PienaRect box, GArray *ids)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (context->map);

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = 0; j < objects->len && piena_editor_reaches (context->editor, layers->pdata[i]); j++)
        {
          const PienaObject *object = objects->pdata[j];

          if (object->visible && !piena_map_is_built_part (context->map, object)
              && piena_rect_overlaps (box, piena_scene_get_object_bounds (context->scene, object)))
            g_array_append_val (ids, object->id);
        }
    }
}

static gboolean
end (PienaToolContext *context)
{
  g_autoptr (GArray) ids = g_array_copy ((GArray *) piena_editor_get_objects (context->editor));
  const Grab *grab = context->state;

  if (!grab || (grab->object && grab->dragged))
    return TRUE;
  if (!piena_tool_context_holds (context, PIENA_MOD_SHIFT))
    g_array_set_size (ids, 0);
  if (grab->object)
    g_array_append_val (ids, grab->object->id);
  else if (grab->dragged)
    add_touched (context, piena_rect_between (context->first_pointer.point, context->pointer.point), ids);
  piena_editor_select_objects (context->editor, (guint *) ids->data, ids->len);
  return TRUE;
}

/* Leaves out those that are less than @gap map pixels from the last one drawn. They can still be dragged. */
static void
draw_handles (cairo_t *cr, const GArray *handles, double gap, double zoom)
{
  PienaPoint last = { INFINITY, INFINITY };

  for (guint i = 0; i < handles->len; i++)
    {
      PienaPoint point = g_array_index (handles, PienaPoint, i);

      if (hypot (point.x - last.x, point.y - last.y) >= gap)
        piena_overlay_draw_handle (cr, last = point, zoom);
    }
}

static void
draw (PienaToolContext *context, cairo_t *cr, double zoom)
{
  const PienaObject *hovered =
      context->pressed ? NULL : piena_map_get_object (context->map, context->aim.object);
  const PienaObject *figure = piena_handles_find_object (context->editor);
  g_autoptr (GArray) handles = figure ? piena_handles_list (context->map, figure) : NULL;
  const Grab *grab = context->state;

  if (hovered && !piena_editor_is_selected (context->editor, hovered->id))
    piena_overlay_draw_object (cr, context->scene, hovered, PIENA_OVERLAY_CURSOR, zoom);
  if (handles)
    draw_handles (cr, handles, piena_object_is_mask (figure) ? MASK_HANDLE_GAP / zoom : 0, zoom);
  if (grab && !grab->object && grab->dragged)
    {
      PienaRect box = piena_rect_between (context->first_pointer.point, context->pointer.point);

      cairo_rectangle (cr, box.x, box.y, box.width, box.height);
      piena_overlay_fill (cr, PIENA_OVERLAY_SELECTION);
      cairo_rectangle (cr, box.x, box.y, box.width, box.height);
      piena_overlay_stroke (cr, PIENA_OVERLAY_SELECTION, zoom);
    }
}

static const PienaGesture gesture = {
  .begin = begin, .update = update, .end = end, .draw = draw, .clear = grab_free, .is_fine = TRUE
};
static const PienaInk ink = { .prepare = prepare };

const PienaTool piena_tool_select_objects = {
  .id = "select-objects",
  .label = N_ ("Select Objects"),
  .hint = N_ ("Click or drag a box to select, drag to move. Shift adds, Alt reaches underneath, Ctrl turns "
              "snapping off."),
  .icon = "piena-select-objects-symbolic",
  .shortcut = "s",
  .has_menu = TRUE,
  .gesture = &gesture,
  .ink = &ink,
};
