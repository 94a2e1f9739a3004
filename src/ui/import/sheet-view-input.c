/* The pointer and the keys on a sheet view. */
#include "ui/import/sheet-view-private.h"

#include "ui/art/controls.h"

#include <math.h>

#define REACH 6          /* widget pixels from an edge at which it can be grabbed */
#define DRAG_THRESHOLD 3 /* widget pixels that a click may move */
#define WHEEL_STEP 40    /* widget pixels */

enum
{
  LEFT = 1 << 0,
  TOP = 1 << 1,
  RIGHT = 1 << 2,
  BOTTOM = 1 << 3,
  ALL_SIDES = LEFT | TOP | RIGHT | BOTTOM,
};

static PienaPoint
to_sheet (PienaSheetView *self, double x, double y)
{
  return PIENA_POINT ((x - self->matrix.x0) / self->matrix.xx, (y - self->matrix.y0) / self->matrix.yy);
}

/* The sides of @rect that a drag from @at would move: all of them inside it, and none far outside. */
static guint
find_sides (PienaRect rect, PienaPoint at, double reach)
{
  double left = at.x - rect.x, top = at.y - rect.y, right = rect.width - left, bottom = rect.height - top;
  double across = fmin (reach, rect.width / 4.0), down = fmin (reach, rect.height / 4.0);

  if (piena_rect_is_empty (rect) || fmin (fmin (left, right), fmin (top, bottom)) < -reach)
    return 0;
  return (left < across    ? LEFT
          : right < across ? RIGHT
                           : 0)
                 | (top < down      ? TOP
                    : bottom < down ? BOTTOM
                                    : 0)
             ?: ALL_SIDES;
}

/* The smallest wins, since a larger one around it can be reached beside it. */
static int
find_piece (PienaSheetView *self, PienaPoint at)
{
  PienaRect pixel = { (int) floor (at.x), (int) floor (at.y), 1, 1 };
  int found = PIENA_NO_PIECE;
  double least = INFINITY;

  for (guint i = 0; i < self->pieces->len; i++)
    {
      PienaRect rect = g_array_index (self->pieces, PienaSheetPiece, i).rect;

      if (piena_rect_overlaps (rect, pixel) && (double) rect.width * rect.height < least)
        {
          least = (double) rect.width * rect.height;
          found = (int) i;
        }
    }
  return found;
}

/* A rectangle that moves as a whole stops at the sheet's edges. */
static PienaRect
move_sides (PienaSheetView *self, PienaRect rect, guint sides, int x, int y)
{
  PienaRect bounds = piena_sheet_view_get_bounds (self);

  if (sides == ALL_SIDES)
    return PIENA_RECT (MAX (MIN (rect.x + x, bounds.width - rect.width), 0),
                       MAX (MIN (rect.y + y, bounds.height - rect.height), 0), rect.width, rect.height);

  int left = rect.x + (sides & LEFT ? x : 0), right = rect.x + rect.width + (sides & RIGHT ? x : 0);
  int top = rect.y + (sides & TOP ? y : 0), bottom = rect.y + rect.height + (sides & BOTTOM ? y : 0);
  return piena_rect_intersect (
      PIENA_RECT (MIN (left, right), MIN (top, bottom), ABS (right - left), ABS (bottom - top)), bounds);
}

static void
drag_began (GtkGestureDrag *gesture, double x, double y, PienaSheetView *self)
{
  gboolean draws =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture)) & GDK_SHIFT_MASK;

  gtk_widget_grab_focus (self->area);
  self->start = to_sheet (self, x, y);
  self->sides =
      draws ? 0
            : find_sides (piena_sheet_view_get_selected_rect (self), self->start, REACH / self->matrix.xx);
  if (!self->sides || self->sides == ALL_SIDES)
    {
      self->selected = draws ? PIENA_NO_PIECE : find_piece (self, self->start);
      self->sides = self->selected < 0 ? RIGHT | BOTTOM : ALL_SIDES;
    }
  self->grabbed = self->selected < 0
                      ? PIENA_RECT ((int) lround (self->start.x), (int) lround (self->start.y), 0, 0)
                      : piena_sheet_view_get_selected_rect (self);
  piena_sheet_view_update (self);
}

static void
drag_moved (GtkGestureDrag *gesture, double x, double y, PienaSheetView *self)
{
  if (!self->sides || (piena_rect_is_empty (self->dragged) && hypot (x, y) < DRAG_THRESHOLD))
    return;
  self->dragged = move_sides (self, self->grabbed, self->sides, (int) lround (x / self->matrix.xx),
                              (int) lround (y / self->matrix.yy));
  gtk_widget_queue_draw (self->area);
}

static void
drag_ended (GtkGestureDrag *gesture, double x, double y, PienaSheetView *self)
{
  drag_moved (gesture, x, y, self);

  PienaRect rect = self->dragged;
  self->dragged = PIENA_RECT (0, 0, 0, 0);
  self->sides = 0;
  piena_sheet_view_set_rect (self, rect);
}

static void
pan_began (GtkGestureDrag *gesture, double x, double y, PienaSheetView *self)
{
  self->start = PIENA_POINT (self->matrix.x0, self->matrix.y0);
}

static void
pan_moved (GtkGestureDrag *gesture, double x, double y, PienaSheetView *self)
{
  piena_sheet_view_pan (self, PIENA_POINT (self->start.x + x, self->start.y + y));
}

static void
pointer_moved (GtkEventControllerMotion *motion, double x, double y, PienaSheetView *self)
{
  static const char *const cursors[ALL_SIDES + 1] = {
    [0] = "crosshair",
    [LEFT] = "ew-resize",
    [RIGHT] = "ew-resize",
    [TOP] = "ns-resize",
    [BOTTOM] = "ns-resize",
    [LEFT | TOP] = "nwse-resize",
    [RIGHT | TOP] = "nesw-resize",
    [LEFT | BOTTOM] = "nesw-resize",
    [RIGHT | BOTTOM] = "nwse-resize",
    [ALL_SIDES] = "move",
  };

  self->pointer = PIENA_POINT (x, y);
  gtk_widget_set_cursor_from_name (
      self->area, cursors[self->sides
                              ?: find_sides (piena_sheet_view_get_selected_rect (self), to_sheet (self, x, y),
                                             REACH / self->matrix.xx)]);
}

static gboolean
scrolled (GtkEventControllerScroll *scroll, double x, double y, PienaSheetView *self)
{
  GdkModifierType state = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (scroll));
  double step = gtk_event_controller_scroll_get_unit (scroll) == GDK_SCROLL_UNIT_WHEEL ? WHEEL_STEP : 1;

  if (state & GDK_SHIFT_MASK)
    PIENA_SWAP (x, y);
  if (state & GDK_CONTROL_MASK)
    piena_sheet_view_zoom (self, pow (G_SQRT2, -y * step / WHEEL_STEP), &self->pointer);
  else
    piena_sheet_view_pan (self, PIENA_POINT (self->matrix.x0 - x * step, self->matrix.y0 - y * step));
  return TRUE;
}

static gboolean
key_pressed (GtkEventControllerKey *keys, guint key, guint code, GdkModifierType state, PienaSheetView *self)
{
  PienaPoint step = piena_arrow_step (key, state & GDK_SHIFT_MASK);
  guint count = self->pieces->len;

  if (self->sides && key == GDK_KEY_Escape)
    {
      self->sides = 0;
      self->dragged = PIENA_RECT (0, 0, 0, 0);
      piena_sheet_view_update (self);
    }
  else if (self->sides)
    return TRUE;
  else if ((step.x || step.y) && self->selected >= 0)
    piena_sheet_view_set_rect (self, move_sides (self, piena_sheet_view_get_selected_rect (self),
                                                 state & GDK_CONTROL_MASK ? RIGHT | BOTTOM : ALL_SIDES,
                                                 (int) step.x, (int) step.y));
  else if ((key == GDK_KEY_Page_Down || key == GDK_KEY_Page_Up) && count)
    piena_sheet_view_select (
        self,
        (key == GDK_KEY_Page_Down ? self->selected + 1 : MAX (self->selected, 0) + (int) count - 1) % count);
  else if (key == GDK_KEY_Delete || key == GDK_KEY_BackSpace)
    piena_sheet_view_remove_selected (self);
  else if (key == GDK_KEY_z && state & GDK_CONTROL_MASK)
    piena_sheet_view_undo (self);
  else if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_minus)
    piena_sheet_view_zoom (self, key == GDK_KEY_minus ? 0.5 : 2, NULL);
  else
    return FALSE;
  return TRUE;
}

void
piena_sheet_view_add_input (PienaSheetView *self)
{
  GtkGesture *drag = gtk_gesture_drag_new (), *pan = gtk_gesture_drag_new ();
  GtkEventController *motion = gtk_event_controller_motion_new (), *keys = gtk_event_controller_key_new ();
  GtkEventController *scroll = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (pan), GDK_BUTTON_MIDDLE);
  g_signal_connect (drag, "drag-begin", G_CALLBACK (drag_began), self);
  g_signal_connect (drag, "drag-update", G_CALLBACK (drag_moved), self);
  g_signal_connect (drag, "drag-end", G_CALLBACK (drag_ended), self);
  g_signal_connect (pan, "drag-begin", G_CALLBACK (pan_began), self);
  g_signal_connect (pan, "drag-update", G_CALLBACK (pan_moved), self);
  g_signal_connect (motion, "motion", G_CALLBACK (pointer_moved), self);
  g_signal_connect (scroll, "scroll", G_CALLBACK (scrolled), self);
  g_signal_connect (keys, "key-pressed", G_CALLBACK (key_pressed), self);
  gtk_widget_add_controller (self->area, GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (self->area, GTK_EVENT_CONTROLLER (pan));
  gtk_widget_add_controller (self->area, motion);
  gtk_widget_add_controller (self->area, scroll);
  gtk_widget_add_controller (self->area, keys);
}
