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
  cairo_surface_t *frames[3]; /* reused once the renderer has let go of them */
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

/* In the frame's own pixels, which on a HiDPI screen are smaller than the widget's. */
PienaView piena_canvas_get_view (PienaCanvas *self);

void piena_canvas_pan (PienaCanvas *self, double dx, double dy);
void piena_canvas_set_adjustment (PienaCanvas *self, GtkOrientation orientation, GtkAdjustment *adjustment);
void piena_canvas_allocate (GtkWidget *widget, int width, int height, int baseline);
void piena_canvas_init_input (PienaCanvas *self);
void piena_canvas_drop_pointer (PienaCanvas *self);
