/* The widget that shows a map. It pans and zooms, and hands the pointer and the keys to the toolbox, or to a
 * mode that stands in for the tools. Its signals are:
 *
 *   gboolean "needs-pixels"
 *     Return TRUE to get "compose" for this frame. It always comes while a mode paints.
 *   "compose" (cairo_surface_t *frame, const PienaView *view)
 *     Change the pixels of the frame.
 *   "draw-overlay" (cairo_t *cr)
 *     Draw over the map. @cr is in map pixels; change its matrix only relative to that.
 *   "context-menu" (double x, double y)
 *   "view-changed", "pointer-moved", "mode-changed" */
#pragma once

#include "tools/toolbox.h"

#include <gtk/gtk.h>

/* Takes the input in place of the tools: playing, picking a target, fitting a background. Any function may be
 * NULL. Escape ends it, wherever the focus is. Commands that edit are disabled meanwhile. */
typedef struct
{
  const char *hint; /* untranslated, for the status bar */
  void (*press) (gpointer data, const PienaPointer *pointer);
  void (*motion) (gpointer data, const PienaPointer *pointer);
  void (*release) (gpointer data, const PienaPointer *pointer);

  /* Letters of other scripts come as the Latin letter on the same key. */
  gboolean (*key) (gpointer data, guint keyval, PienaModifiers modifiers, gboolean pressed);

  /* Offers the frame before the cache fills it; TRUE if the mode has filled it. */
  gboolean (*paint) (gpointer data, cairo_surface_t *frame, const PienaView *view);

  /* Called once, however it ends; also when the canvas is unmapped, as on a change of tab. */
  void (*end) (gpointer data);
  /* Only for a mode that edits, whose `end` keeps the edit: takes that back, before Escape ends it. */
  void (*drop) (gpointer data);
  gboolean hides_aids; /* the grid, hotspots and dimming, to show the map as a game would */
} PienaCanvasMode;

#define PIENA_MAX_ZOOM 32.0

#define PIENA_TYPE_CANVAS (piena_canvas_get_type ())
G_DECLARE_FINAL_TYPE (PienaCanvas, piena_canvas, PIENA, CANVAS, GtkDrawingArea)

/* Returns a canvas that shows @scene and edits it with @toolbox. It references both. */
PienaCanvas *piena_canvas_new (PienaScene *scene, PienaToolbox *toolbox);

/* Returns how many widget pixels one map pixel spans. */
double piena_canvas_get_zoom (PienaCanvas *self);

/* Sets the zoom. The point under the pointer, or else the centre, stays where it is. */
void piena_canvas_set_zoom (PienaCanvas *self, double zoom);

/* Zooms in by so many of the usual steps (100 %, 150 %, 200 %, 300 % and so on), or out if negative. */
void piena_canvas_step_zoom (PienaCanvas *self, int steps);

/* Zooms and pans so that the whole map shows. */
void piena_canvas_fit (PienaCanvas *self);

/* Returns how many screen pixels one widget pixel spans, which may be a fraction such as 1.25. */
double piena_canvas_get_scale (PienaCanvas *self);

/* Returns the map pixel in the middle of the canvas. */
PienaPoint piena_canvas_get_centre (PienaCanvas *self);

/* Pans so that the map pixel @point is in the middle of the canvas. */
void piena_canvas_set_centre (PienaCanvas *self, PienaPoint point);

/* Sets the centre and the zoom at once. */
void piena_canvas_set_view (PienaCanvas *self, PienaPoint centre, double zoom);

/* Returns the map pixels that the canvas shows. */
PienaRect piena_canvas_get_visible (PienaCanvas *self);

/* Returns the box, in map pixels, around the grid and all that is drawn. */
PienaRect piena_canvas_get_extent (PienaCanvas *self);

/* Returns the place in the widget where the map pixel @point shows. */
graphene_point_t piena_canvas_to_widget (PienaCanvas *self, PienaPoint point);

/* Returns the map pixel that shows at a place in the widget. */
PienaPoint piena_canvas_to_map (PienaCanvas *self, double x, double y);

/* Gets the map pixel under the pointer. Returns FALSE if the pointer is not over the canvas. */
gboolean piena_canvas_get_pointer (PienaCanvas *self, PienaPoint *point);

/* Ends the current mode, and starts @mode with @data for its functions. NULL gives the input back to the
 * tools. */
void piena_canvas_set_mode (PienaCanvas *self, const PienaCanvasMode *mode, gpointer data);

/* Ends any mode, and takes its edit back. */
void piena_canvas_cancel_mode (PienaCanvas *self);

/* Ends a mode that edits, which keeps its edit. Call it before the map is saved, closed or played. */
void piena_canvas_keep_edit (PienaCanvas *self);

/* Returns the current mode, or NULL while the tools have the input. */
const PienaCanvasMode *piena_canvas_get_mode (PienaCanvas *self);

/* Returns the data that the current mode was started with. */
gpointer piena_canvas_get_mode_data (PienaCanvas *self);

/* Shows @scene in place of the canvas's own, until this is called with NULL or the mode ends. */
void piena_canvas_show_scene (PienaCanvas *self, PienaScene *scene);

/* Draws the labels of the objects that the canvas shows. @cr is the one of "draw-overlay". That of the object
 * @preferred, unless it is 0, wins over those that it overlaps. */
void piena_canvas_draw_labels (PienaCanvas *self, cairo_t *cr, guint preferred);

/* Returns the opaque colour behind the map, as 0xAARRGGBB. */
guint32 piena_canvas_get_background (PienaCanvas *self);

/* Returns the translated sentence that says how to use the current mode or tool. */
const char *piena_canvas_get_hint (PienaCanvas *self);

/* Shows the tool's preview again, after a command has taken it away. */
void piena_canvas_refresh_preview (PienaCanvas *self);

/* Sets the scale and place of @view, whose size is given, so that @box fills its middle. */
void piena_view_fit (PienaView *view, PienaRect box);
