/* Shows a scene through the tile cache, pans and zooms, and hands the pointer and keys to the toolbox, or to
 * a mode that stands in for it.
 *
 *   "compose" (cairo_surface_t *frame, const PienaView *view)   draw into the frame's own pixels
 *   "draw-overlay" (cairo_t *cr)                                then over them; @cr is in map pixels
 *   "view-changed", "pointer-moved", "mode-changed", "context-menu" (double x, double y) */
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
G_DECLARE_FINAL_TYPE (PienaCanvas, piena_canvas, PIENA, CANVAS, GtkWidget)

PienaCanvas *piena_canvas_new (PienaScene *scene, PienaToolbox *toolbox);

/* Widget pixels a map pixel. Setting keeps the point under the pointer, or else the centre, where it is. */
double piena_canvas_get_zoom (PienaCanvas *self);
void piena_canvas_set_zoom (PienaCanvas *self, double zoom);
void piena_canvas_step_zoom (PienaCanvas *self, int steps);
void piena_canvas_fit (PienaCanvas *self);

PienaPoint piena_canvas_get_centre (PienaCanvas *self);
void piena_canvas_set_centre (PienaCanvas *self, PienaPoint point);
void piena_canvas_set_view (PienaCanvas *self, PienaPoint centre, double zoom);
PienaRect piena_canvas_get_visible (PienaCanvas *self);

/* The grid's box and all that is drawn. */
PienaRect piena_canvas_get_extent (PienaCanvas *self);

/* Between map pixels and the widget's. */
graphene_point_t piena_canvas_to_widget (PienaCanvas *self, PienaPoint point);
PienaPoint piena_canvas_to_map (PienaCanvas *self, double x, double y);

/* FALSE if the pointer is not over the canvas. */
gboolean piena_canvas_get_pointer (PienaCanvas *self, PienaPoint *point);

/* Ends the mode there is; NULL gives the input back to the tools. */
void piena_canvas_set_mode (PienaCanvas *self, const PienaCanvasMode *mode, gpointer data);

/* Ends any mode, and takes its edit back. */
void piena_canvas_cancel_mode (PienaCanvas *self);

/* Before the map is saved, closed or played: ends a mode that edits, which keeps its edit. */
void piena_canvas_keep_edit (PienaCanvas *self);
const PienaCanvasMode *piena_canvas_get_mode (PienaCanvas *self);

/* Shows @scene, through a cache of its own, in place of the page's until it is NULL or the mode ends. */
void piena_canvas_show_scene (PienaCanvas *self, PienaScene *scene);

/* The opaque colour behind the map. */
guint32 piena_canvas_get_background (PienaCanvas *self);

/* The mode's or the tool's, translated. */
const char *piena_canvas_get_hint (PienaCanvas *self);

/* Shows the tool's preview again, after a command has taken it away. */
void piena_canvas_refresh_preview (PienaCanvas *self);

/* Sets the scale and place of @view, whose size is given, so that @box fills its middle. */
void piena_view_fit (PienaView *view, PienaRect box);
