/* The toolbox itself: it turns the pointer's events into previews and gestures of the current tool. */
#include "tools/toolbox-private.h"

#include "model/region-layers.h"

#include <math.h>

#define DRAG_THRESHOLD 4 /* screen pixels; a click that slips is still a click */

G_DEFINE_FINAL_TYPE (PienaToolbox, piena_toolbox, G_TYPE_OBJECT)

enum
{
  TOOL_CHANGED,
  OPTIONS_CHANGED,
  OVERLAY_CHANGED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static void
release_context (PienaToolbox *self)
{
  PienaToolContext *context = &self->context;

  if (context->state)
    context->tool->gesture->clear (g_steal_pointer (&context->state));
  context->pressed = FALSE;
  context->tool = self->tool;
}

static void
forget_pick (PienaToolbox *self)
{
  g_clear_pointer (&self->before_pick, piena_cells_free);
}

static void
piena_toolbox_finalize (GObject *object)
{
  PienaToolbox *self = PIENA_TOOLBOX (object);

  release_context (self);
  forget_pick (self);
  piena_tool_context_clear (&self->context);
  G_OBJECT_CLASS (piena_toolbox_parent_class)->finalize (object);
}

static void
piena_toolbox_class_init (PienaToolboxClass *klass)
{
  static const char *const names[] = { "tool-changed", "options-changed", "overlay-changed" };

  G_OBJECT_CLASS (klass)->finalize = piena_toolbox_finalize;
  for (int i = 0; i < N_SIGNALS; i++)
    signals[i] =
        g_signal_new (names[i], PIENA_TYPE_TOOLBOX, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
piena_toolbox_init (PienaToolbox *self)
{
  self->tool = piena_tool_get_nth (0);
}

static void
redraw (PienaToolbox *self)
{
  g_signal_emit (self, signals[OVERLAY_CHANGED], 0);
}

void
piena_toolbox_show (PienaToolbox *self)
{
  piena_history_derive (self->context.history);
  piena_map_flush (self->context.map);
  redraw (self);
}

/* Whether the preview changes what lies under the pointer, so that it must go before aiming. */
static gboolean
hides_aim (PienaToolContext *context)
{
  return piena_history_is_previewing (context->history)
         && (context->plan.touches || context->plan.stacks || context->plan.lifts);
}

gboolean
piena_toolbox_plan (PienaToolbox *self)
{
  PienaToolContext *context = &self->context;
  gboolean hidden = hides_aim (context);

  piena_history_end_preview (context->history);
  if (hidden)
    piena_map_flush (context->map);
  self->planned = TRUE;
  return piena_tool_context_prepare (context);
}

void
piena_toolbox_hover (PienaToolbox *self)
{
  PienaToolContext *context = &self->context;

  if (!self->inside || piena_history_is_busy (context->history))
    return;
  if (piena_toolbox_plan (self)
      && (!context->tool->ink->apply || piena_history_begin_preview (context->history)))
    context->tool->gesture->begin (context);
  piena_toolbox_show (self);
}

/* The next movement plans anew. A preview is replaced at once; without one, the caller may be in the middle
 * of a change of the map, and none is begun. */
void
piena_toolbox_invalidate (PienaToolbox *self)
{
  if (self->context.pressed)
    return;
  self->planned = FALSE;
  if (piena_history_is_previewing (self->context.history))
    piena_toolbox_hover (self);
  else
    piena_tool_context_unmark (&self->context);
  redraw (self);
}

PienaToolbox *
piena_toolbox_new (PienaEditor *editor, PienaScene *scene)
{
  PienaToolbox *self = g_object_new (PIENA_TYPE_TOOLBOX, NULL);

  piena_tool_context_init (&self->context, editor, scene);
  self->context.tool = self->tool;
  piena_toolbox_follow_editor (self);
  g_signal_connect_object (editor, "layer-changed", G_CALLBACK (piena_toolbox_invalidate), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "selection-changed", G_CALLBACK (piena_toolbox_invalidate), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "selection-changed", G_CALLBACK (forget_pick), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->context.history, "changed", G_CALLBACK (piena_toolbox_invalidate), self,
                           G_CONNECT_SWAPPED);
  return self;
}

const PienaTool *
piena_toolbox_get_tool (PienaToolbox *self)
{
  return self->tool;
}

const char *
piena_toolbox_get_tool_id (PienaToolbox *self)
{
  return self->tool->id;
}

void
piena_toolbox_set_tool_id (PienaToolbox *self, const char *id)
{
  const PienaTool *tool = piena_tool_find (id);

  g_return_if_fail (tool);

  if (tool == self->tool)
    return;
  piena_toolbox_cancel (self);
  self->tool = self->context.tool = tool;
  self->used = FALSE;
  g_signal_emit (self, signals[TOOL_CHANGED], 0);
  piena_toolbox_hover (self);
  redraw (self);
}

double
piena_toolbox_get_level (PienaToolbox *self)
{
  return piena_editor_get_level (self->context.editor);
}

PienaSpot
piena_toolbox_pick_spot (PienaToolbox *self, PienaPoint point)
{
  return piena_tool_context_pick_spot (&self->context, point, piena_toolbox_get_level (self));
}

gboolean
piena_toolbox_is_under_way (PienaToolbox *self)
{
  return self->context.pressed || self->context.corners->len > 0;
}

const PienaElement *
piena_toolbox_get_chosen (PienaToolbox *self)
{
  const GArray *tiles = piena_editor_get_tiles (self->context.editor);

  return piena_map_get_element (self->context.map, tiles->len ? g_array_index (tiles, PienaTile, 0) : 0);
}

void
piena_toolbox_begin_gesture (PienaToolbox *self)
{
  PienaToolContext *context = &self->context;

  context->pressed = TRUE;
  piena_history_seal (context->history);
  piena_history_begin (context->history, context->plan.label);
  context->tool->gesture->begin (context);
}

/* It has yet to be told its door, whichever tool has placed it. */
static void
select_new_lever (PienaToolContext *context)
{
  const PienaObject *made = context->made ? piena_map_get_object (context->map, context->made) : NULL;

  if (made
      && piena_object_find_role (made, piena_map_get_element (context->map, made->tile),
                                 piena_map_get_definitions (context->map))
             == PIENA_ROLE_LEVER)
    piena_editor_select_objects (context->editor, &context->made, 1);
}

/* What was just done gets no preview on top of it until the aim changes. */
void
piena_toolbox_end_gesture (PienaToolbox *self)
{
  PienaToolContext *context = &self->context;
  const PienaTool *tool = context->tool;
  PienaWalk walk = context->options.walk;

  if (tool->gesture->end && !tool->gesture->end (context))
    {
      piena_history_rewind (context->history);
      piena_history_commit (context->history);
      release_context (self);
      piena_toolbox_hover (self);
      return;
    }
  piena_history_commit (context->history);
  if (tool == self->tool)
    {
      self->used = TRUE;
      self->used_for_things = context->plan.medium == PIENA_MEDIUM_THINGS
                              && piena_tool_context_is_thing (context, piena_toolbox_get_chosen (self));
    }

  PienaCells *before = tool->options & PIENA_OPTION_TOLERANCE
                           ? piena_cells_copy (piena_editor_get_cells (context->editor))
                           : NULL;
  if (tool->ink->finish)
    tool->ink->finish (context);
  forget_pick (self);
  self->before_pick = before;
  self->last_pick = context->first_pointer;
  select_new_lever (context);
  context->seed++;
  release_context (self);
  if (walk != context->options.walk)
    g_signal_emit (self, signals[OPTIONS_CHANGED], 0);
  if (tool != self->tool)
    piena_toolbox_hover (self);
  else if (piena_toolbox_plan (self))
    piena_tool_context_unmark (context);
}

void
piena_toolbox_repeat_pick (PienaToolbox *self)
{
  PienaToolContext *context = &self->context;
  PienaPointer pointer = context->pointer;

  if (!self->before_pick || !(self->tool->options & PIENA_OPTION_TOLERANCE)
      || piena_history_is_busy (context->history))
    return;
  piena_editor_select_cells (context->editor, g_steal_pointer (&self->before_pick));
  context->pointer = self->last_pick;
  if (piena_toolbox_plan (self))
    {
      piena_toolbox_begin_gesture (self);
      piena_toolbox_end_gesture (self);
    }
  context->pointer = pointer;
}

void
piena_toolbox_press (PienaToolbox *self, const PienaPointer *pointer)
{
  PienaToolContext *context = &self->context;

  if (context->pressed || (pointer->button == PIENA_BUTTON_SECONDARY && context->corners->len > 0))
    {
      piena_toolbox_cancel (self);
      return;
    }
  if (piena_history_is_busy (context->history))
    return;

  context->pointer = *pointer;
  self->button = pointer->button;
  self->inside = TRUE;
  self->dragging = FALSE;
  if (pointer->button == PIENA_BUTTON_SECONDARY)
    {
      context->tool = piena_tool_find (self->tool->has_menu ? "select-objects" : "picker");
      /* These pick what shows, which must not be the preview. */
      piena_history_rollback (context->history);
    }
  if (piena_toolbox_plan (self))
    piena_toolbox_begin_gesture (self);
  else
    context->tool = self->tool;
  piena_toolbox_show (self);
}

/* A fill's preview is the same from anywhere within it. */
static gboolean
stays_within_fill (PienaToolContext *context)
{
  return (context->tool->shape == piena_shape_flood || context->tool->shape == piena_shape_same)
         && piena_cells_get (context->marked, piena_spot_cell (context->aim.at));
}

void
piena_toolbox_motion (PienaToolbox *self, const PienaPointer *pointer)
{
  PienaToolContext *context = &self->context;
  gboolean same_keys = pointer->modifiers == context->pointer.modifiers;

  context->pointer = *pointer;
  self->inside = TRUE;
  if (context->pressed)
    {
      const PienaGesture *gesture = context->tool->gesture;
      PienaPoint from = context->first_pointer.point;

      self->dragging |=
          hypot (pointer->point.x - from.x, pointer->point.y - from.y) * pointer->zoom >= DRAG_THRESHOLD;
      if (self->dragging && gesture->update
          && (piena_tool_context_aim (context) || !same_keys || gesture->is_fine))
        {
          gesture->update (context);
          piena_toolbox_show (self);
        }
    }
  else if (pointer->button == PIENA_BUTTON_NONE
           && (!self->planned || !same_keys || hides_aim (context)
               || (piena_tool_context_aim (context) && !stays_within_fill (context))))
    piena_toolbox_hover (self);
}

gboolean
piena_toolbox_release (PienaToolbox *self, const PienaPointer *pointer)
{
  gboolean wants_menu = self->button == PIENA_BUTTON_SECONDARY && self->tool->has_menu;

  self->button = PIENA_BUTTON_NONE;
  if (!self->context.pressed)
    return FALSE;
  piena_toolbox_motion (self, pointer);
  piena_toolbox_end_gesture (self);
  piena_toolbox_show (self);
  return wants_menu;
}

void
piena_toolbox_leave (PienaToolbox *self)
{
  if (self->context.pressed)
    return;
  self->inside = self->planned = FALSE;
  piena_history_end_preview (self->context.history);
  piena_tool_context_unmark (&self->context);
  piena_toolbox_show (self);
}

void
piena_toolbox_cancel (PienaToolbox *self)
{
  PienaToolContext *context = &self->context;

  if (context->pressed || piena_history_is_previewing (context->history))
    piena_history_rollback (context->history);
  release_context (self);
  self->planned = FALSE;
  g_array_set_size (context->corners, 0);
  piena_tool_context_unmark (context);
  redraw (self);
}

void
piena_toolbox_draw (PienaToolbox *self, cairo_t *cr, PienaRect visible, double zoom)
{
  cairo_save (cr);
  cairo_new_path (cr);
  piena_tool_context_draw (&self->context, cr, visible, zoom);
  if (self->context.tool->gesture->draw && (self->planned || self->tool->has_menu))
    self->context.tool->gesture->draw (&self->context, cr, zoom);
  cairo_restore (cr);
}

const char *
piena_toolbox_get_hint (PienaToolbox *self)
{
  PienaToolContext *context = &self->context;

  if (context->notice)
    return context->notice;
  if (self->tool->options & PIENA_OPTION_WALK && context->corners->len == 0
      && piena_layer_is_region (piena_editor_get_layer (context->editor)))
    return _ ("This is a region: you paint the cells that belong to it, and the eraser takes them out.");
  if (self->tool->options & PIENA_OPTION_WALK && context->corners->len == 0
      && piena_tool_context_get_layer_type (context) == PIENA_LAYER_WALK)
    return _ (
        "This is a walk layer: you paint where one can walk. Choose another layer to paint with elements.");
  if (self->tool->gesture == &piena_gesture_stroke && self->tool->ink == &piena_ink_paint
      && piena_editor_get_stamp (context->editor))
    return _ ("Click to put the stamp down. X and Y flip it, V turns it, and Escape drops it.");
  return _ (self->tool->hint);
}
