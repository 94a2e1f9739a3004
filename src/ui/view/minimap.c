#include "ui/view/minimap.h"

#include "render/cache/cache.h"
#include "tools/overlay.h"
#include "ui/widgets/form.h"
#include "ui/widgets/scale.h"

#include <glib/gi18n.h>
#include <math.h>

#define CACHE_BYTES ((gsize) 16 << 20)
#define FRAME_BUDGET 4000 /* microseconds */
#define REDRAW_DELAY 120  /* milliseconds */

#define PIENA_TYPE_MINIMAP (piena_minimap_get_type ())
G_DECLARE_FINAL_TYPE (PienaMinimap, piena_minimap, PIENA, MINIMAP, GtkDrawingArea)

struct _PienaMinimap
{
  GtkDrawingArea parent_instance;
  PienaWindow *window;
  PienaScene *scene; /* only while the minimap can be seen */
  PienaCache *cache;
  PienaRect extent; /* empty when it must be found again */
  PienaView view;
  guint redraw;
};

G_DEFINE_FINAL_TYPE (PienaMinimap, piena_minimap, GTK_TYPE_DRAWING_AREA)

static gboolean
redraw (gpointer self)
{
  PIENA_MINIMAP (self)->redraw = 0;
  gtk_widget_queue_draw (self);
  return G_SOURCE_REMOVE;
}

static void
redraw_soon (PienaMinimap *self)
{
  if (!self->redraw && self->scene)
    self->redraw = g_timeout_add (REDRAW_DELAY, redraw, self);
}

static void
forget_extent (PienaMinimap *self)
{
  self->extent = PIENA_RECT (0, 0, 0, 0);
  redraw_soon (self);
}

static void
forget_scene (PienaMinimap *self)
{
  g_clear_handle_id (&self->redraw, g_source_remove);
  g_clear_object (&self->cache);
  g_clear_object (&self->scene);
  forget_extent (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* So that a map shows its shape before anything is painted. */
static void
draw_backing (PienaMinimap *self, cairo_t *cr)
{
  const PienaGrid *grid = piena_map_get_grid (piena_scene_get_map (self->scene));

  cairo_save (cr);
  cairo_translate (cr, -self->view.left, -self->view.top);
  cairo_scale (cr, self->view.scale, self->view.scale);
  if (grid->shape == PIENA_SHAPE_DIAMOND)
    piena_overlay_trace_block (cr, grid, PIENA_SPOT (0, 0), PIENA_SPOT (grid->width, grid->height), 0);
  else if (grid->shape == PIENA_SHAPE_STAGGERED)
    cairo_rectangle (cr, self->extent.x, self->extent.y, self->extent.width, self->extent.height);
  cairo_set_source_rgba (cr, 0.5, 0.5, 0.5, 0.25);
  cairo_fill (cr);
  cairo_restore (cr);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  PienaMinimap *self = PIENA_MINIMAP (area);
  PienaPage *page = piena_window_get_page (self->window);
  double factor = piena_widget_get_scale (GTK_WIDGET (area));
  PienaView *view = &self->view;

  if (!page || width <= 0 || height <= 0)
    return;
  if (!self->scene)
    {
      self->scene = piena_scene_new (piena_page_get_map (page), piena_page_get_art (page));
      self->cache = piena_cache_new (self->scene, CACHE_BYTES);
      g_signal_connect_object (self->scene, "damaged", G_CALLBACK (redraw_soon), self, G_CONNECT_SWAPPED);
    }
  if (piena_rect_is_empty (self->extent))
    self->extent = piena_canvas_get_extent (piena_page_get_canvas (page));
  *view = (PienaView){ .width = (int) ceil (width * factor), .height = (int) ceil (height * factor) };
  piena_view_fit (view, self->extent);

  g_autoptr (cairo_surface_t) picture =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, view->width, view->height);
  if (!piena_cache_paint (self->cache, picture, view, FRAME_BUDGET) && !self->redraw)
    self->redraw = g_idle_add_full (G_PRIORITY_LOW, redraw, self, NULL);
  piena_widget_use_screen_pixels (GTK_WIDGET (area), cr);
  draw_backing (self, cr);
  cairo_set_source_surface (cr, picture, 0, 0);
  cairo_paint (cr);

  PienaRect visible = piena_canvas_get_visible (piena_page_get_canvas (page));
  cairo_rectangle (cr, visible.x * view->scale - view->left, visible.y * view->scale - view->top,
                   visible.width * view->scale, visible.height * view->scale);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.6);
  cairo_set_line_width (cr, 3 * factor);
  cairo_stroke_preserve (cr);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_set_line_width (cr, 1.2 * factor);
  cairo_stroke (cr);
}

static void
dragged (PienaMinimap *self, double a, double b, GtkGesture *gesture)
{
  double factor = piena_widget_get_scale (GTK_WIDGET (self));
  const PienaView *view = &self->view;
  double x, y;

  if (self->scene
      && gtk_gesture_get_point (
          gesture, gtk_gesture_single_get_current_sequence (GTK_GESTURE_SINGLE (gesture)), &x, &y))
    piena_canvas_set_centre (
        piena_page_get_canvas (piena_window_get_page (self->window)),
        PIENA_POINT ((view->left + x * factor) / view->scale, (view->top + y * factor) / view->scale));
}

static void
piena_minimap_class_init (PienaMinimapClass *klass)
{
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
piena_minimap_init (PienaMinimap *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self), draw, NULL, NULL);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), _ ("Click or drag to move the view"));
  piena_widget_set_name (GTK_WIDGET (self), _ ("Minimap"));
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (dragged), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (dragged), self);
  g_signal_connect (self, "unmap", G_CALLBACK (forget_scene), NULL);
}

GtkWidget *
piena_minimap_new (PienaWindow *window)
{
  PienaMinimap *self = g_object_new (PIENA_TYPE_MINIMAP, NULL);

  self->window = window;
  piena_window_follow (window, "page-changed", G_CALLBACK (forget_scene), self);
  piena_window_follow (window, "history-changed", G_CALLBACK (forget_extent), self);
  piena_window_follow (window, "view-changed", G_CALLBACK (gtk_widget_queue_draw), self);
  return GTK_WIDGET (self);
}
