/* Shared by the canvas's three parts: the widget and its frames, the view, and input. */
#pragma once

#include "render/cache/cache.h"
#include "ui/canvas/canvas.h"

struct _PienaCanvas
{
  GtkDrawingArea parent_instance;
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

/* Adds the controllers for the mouse, the wheel and the keys. */
void piena_canvas_init_input (PienaCanvas *self);

/* Acts as if the pointer had left the canvas: cancels any drag, and takes the preview away. */
void piena_canvas_drop_pointer (PienaCanvas *self);
