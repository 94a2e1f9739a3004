/* Shared by the canvas's parts: the widget and its drawing, the view, and input. */
#pragma once

#include "render/cache/cache.h"
#include "render/labels.h"
#include "ui/canvas/canvas.h"

struct _PienaCanvas
{
  GtkDrawingArea parent_instance;
  PienaLabels *labels;
  PienaScene *scene, *own_scene; /* the one shown, and the page's */
  PienaCache *cache, *own_cache;
  PienaToolbox *toolbox;
  guint idle, animation;
  gboolean sharp, animate;
  gint64 frame_start, frame_end;

  double zoom; /* 0 until the first size is known */
  PienaPoint centre;
  PienaRect extent;              /* as the last fit found it; finding it anew would slow every pan */
  GtkAdjustment *adjustments[2]; /* by GtkOrientation */
  gboolean configuring;

  const PienaCanvasMode *mode;
  gpointer mode_data;
  gboolean has_pointer;
  graphene_point_t pointer, mouse; /* in the widget; they differ while the keys hold the pointer */
  PienaCell key_cell;
  PienaModifiers modifiers;
  PienaButton button; /* that is held for the tool or mode */
  gboolean by_keys;   /* the arrow keys move the pointer, and Enter is its button */
  gboolean space, panning;
  graphene_point_t last_press;
  guint32 last_press_time;
  double pinch_zoom;
};

/* Returns the part of the map that the canvas shows, in screen pixels. On a HiDPI screen those are smaller
 * than the widget's. */
PienaView piena_canvas_get_view (PienaCanvas *self);

/* Moves the view by a distance in widget pixels. */
void piena_canvas_pan (PienaCanvas *self, double dx, double dy);

/* Ties one axis of the view to the @adjustment of a scroll bar, or to none if it is NULL. */
void piena_canvas_set_adjustment (PienaCanvas *self, GtkOrientation orientation, GtkAdjustment *adjustment);

/* Adapts the view and the scroll bars to the widget's new size. The first size also fits the map. */
void piena_canvas_allocate (GtkWidget *widget, int width, int height, int baseline);

/* Adds the controllers for the mouse, the wheel and the touchpad. */
void piena_canvas_init_mouse (PienaCanvas *self);

/* Adds the controllers for the keys and the focus. */
void piena_canvas_init_keys (PienaCanvas *self);

/* Returns the modifier keys that are down in an event's @state. */
PienaModifiers piena_modifiers_from_state (GdkModifierType state);

/* Presses @button at the pointer, for the mode or else the tool. @clicks is 2 for a double click. */
void piena_canvas_press (PienaCanvas *self, PienaButton button, int clicks);

/* Releases the button that is held, if any. The tool may answer that with the context menu. */
void piena_canvas_release (PienaCanvas *self);

/* Lets go of the button that is held. A tool's drag is taken back; a mode sees a release. */
void piena_canvas_cancel_press (PienaCanvas *self);

/* Shows a hand as the cursor while the user pans, or holds Space to do so. */
void piena_canvas_update_cursor (PienaCanvas *self);

/* Acts as if the pointer had left the canvas: cancels any drag, and takes the preview away. */
void piena_canvas_drop_pointer (PienaCanvas *self);
