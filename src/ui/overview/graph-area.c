#include "ui/overview/graph-area.h"

#include "ui/overview/graph-drawing.h"
#include "ui/thumbnails/thumbnails.h"

#include <math.h>

#define MAX_ZOOM 2.0
#define MAX_FITTED_ZOOM 1.25
#define READABLE_ZOOM 0.6
#define ZOOM_STEP 1.4
#define WHEEL_PIXELS 60
#define DRAG_THRESHOLD 4
#define REDRAW_DELAY 120 /* milliseconds, during which thumbnails gather */

struct _PienaGraphArea
{
  GtkDrawingArea parent_instance;
  PienaMapGraph *graph;
  PienaGraphView view, at_gesture;
  gboolean fits, is_dragged;
  PienaPoint pointer;
  guint redraw_source;
};

G_DEFINE_FINAL_TYPE (PienaGraphArea, piena_graph_area, GTK_TYPE_DRAWING_AREA)

static PienaPoint
get_middle (PienaGraphArea *self)
{
  return PIENA_POINT (gtk_widget_get_width (GTK_WIDGET (self)) / 2.0,
                      gtk_widget_get_height (GTK_WIDGET (self)) / 2.0);
}

static double
get_fitting_zoom (PienaGraphArea *self)
{
  graphene_size_t size = self->graph->bounds.size;

  return CLAMP (2 * MIN (get_middle (self).x / size.width, get_middle (self).y / size.height), 0.005,
                MAX_FITTED_ZOOM);
}

/* Some of the graph always stays in the middle. */
static void
set_view (PienaGraphArea *self, double left, double top, double zoom)
{
  const graphene_rect_t *bounds = &self->graph->bounds;
  PienaPoint most = { get_middle (self).x - bounds->origin.x * zoom,
                      get_middle (self).y - bounds->origin.y * zoom };

  self->view =
      (PienaGraphView){ CLAMP (left, most.x - bounds->size.width * zoom, most.x),
                        CLAMP (top, most.y - bounds->size.height * zoom, most.y), zoom, self->view.chosen };
  self->fits = FALSE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
centre_on (PienaGraphArea *self, const graphene_rect_t *box, double zoom)
{
  set_view (self, get_middle (self).x - (box->origin.x + box->size.width / 2) * zoom,
            get_middle (self).y - (box->origin.y + box->size.height / 2) * zoom, zoom);
}

void
piena_graph_area_fit (PienaGraphArea *self)
{
  centre_on (self, &self->graph->bounds, get_fitting_zoom (self));
  self->fits = TRUE;
}

static void
resized (PienaGraphArea *self)
{
  if (self->fits)
    piena_graph_area_fit (self);
}

static void
zoom_at (PienaGraphArea *self, PienaPoint at, double zoom)
{
  double factor = CLAMP (zoom, get_fitting_zoom (self) / 2, MAX_ZOOM) / self->view.zoom;

  set_view (self, at.x - (at.x - self->view.left) * factor, at.y - (at.y - self->view.top) * factor,
            self->view.zoom * factor);
}

/* In the widget's pixels. */
static PienaPoint
locate_chosen (PienaGraphArea *self)
{
  const graphene_rect_t *box = &piena_map_graph_get_card (self->graph, self->view.chosen)->box;

  return PIENA_POINT ((box->origin.x + box->size.width / 2) * self->view.zoom + self->view.left,
                      (box->origin.y + box->size.height / 2) * self->view.zoom + self->view.top);
}

/* Whether a card is chosen, and all of it shows. */
static gboolean
shows_chosen (PienaGraphArea *self)
{
  PienaPoint middle = get_middle (self);

  return self->view.chosen >= 0
         && fabs (locate_chosen (self).x - middle.x) + PIENA_CARD_WIDTH * self->view.zoom / 2 <= middle.x
         && fabs (locate_chosen (self).y - middle.y) + PIENA_CARD_HEIGHT * self->view.zoom / 2 <= middle.y;
}

void
piena_graph_area_zoom_in (PienaGraphArea *self)
{
  zoom_at (self, shows_chosen (self) ? locate_chosen (self) : get_middle (self), self->view.zoom * ZOOM_STEP);
}

void
piena_graph_area_zoom_out (PienaGraphArea *self)
{
  zoom_at (self, get_middle (self), self->view.zoom / ZOOM_STEP);
}

static void
choose (PienaGraphArea *self, int number)
{
  self->view.chosen = number;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit_by_name (self, "chosen");
}

PienaProjectMap *
piena_graph_area_get_chosen (PienaGraphArea *self)
{
  return self->view.chosen >= 0 ? piena_map_graph_get_card (self->graph, self->view.chosen)->map : NULL;
}

static int
pick (PienaGraphArea *self, double x, double y)
{
  return piena_map_graph_pick (self->graph, GRAPHENE_POINT_INIT ((x - self->view.left) / self->view.zoom,
                                                                 (y - self->view.top) / self->view.zoom));
}

static void
released (PienaGraphArea *self, int clicks, double x, double y)
{
  if (self->is_dragged)
    return;
  gtk_widget_grab_focus (GTK_WIDGET (self));
  choose (self, pick (self, x, y));
  if (clicks == 2 && self->view.chosen >= 0)
    g_signal_emit_by_name (self, "activated", piena_graph_area_get_chosen (self));
}

static void
gesture_begun (PienaGraphArea *self)
{
  self->at_gesture = self->view;
  self->is_dragged = FALSE;
}

static void
dragged (PienaGraphArea *self, double dx, double dy)
{
  self->is_dragged |= hypot (dx, dy) > DRAG_THRESHOLD;
  if (self->is_dragged)
    set_view (self, self->at_gesture.left + dx, self->at_gesture.top + dy, self->view.zoom);
}

static void
pinched (PienaGraphArea *self, double scale, GtkGesture *gesture)
{
  PienaPoint at = get_middle (self);

  gtk_gesture_get_bounding_box_center (gesture, &at.x, &at.y);
  zoom_at (self, at, self->at_gesture.zoom * scale);
}

static void
moved (PienaGraphArea *self, double x, double y)
{
  self->pointer = PIENA_POINT (x, y);
}

static gboolean
scrolled (PienaGraphArea *self, double dx, double dy, GtkEventControllerScroll *wheel)
{
  GdkModifierType held = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (wheel));
  double unit = gtk_event_controller_scroll_get_unit (wheel) == GDK_SCROLL_UNIT_WHEEL ? WHEEL_PIXELS : 1;

  if (held & GDK_SHIFT_MASK)
    PIENA_SWAP (dx, dy);
  if (held & GDK_CONTROL_MASK)
    zoom_at (self, self->pointer, self->view.zoom * pow (ZOOM_STEP, -dy * unit / WHEEL_PIXELS));
  else
    set_view (self, self->view.left - dx * unit, self->view.top - dy * unit, self->view.zoom);
  return GDK_EVENT_STOP;
}

static gboolean
key_pressed (PienaGraphArea *self, guint key, guint keycode, GdkModifierType held)
{
  int dx = (key == GDK_KEY_Right) - (key == GDK_KEY_Left), dy = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);

  if ((dx || dy) && self->graph->cards->len > 0)
    {
      choose (self,
              self->view.chosen < 0 ? 0 : piena_map_graph_step (self->graph, self->view.chosen, dx, dy));
      if (!shows_chosen (self))
        centre_on (self, &piena_map_graph_get_card (self->graph, self->view.chosen)->box, self->view.zoom);
    }
  else if ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && self->view.chosen >= 0)
    g_signal_emit_by_name (self, "activated", piena_graph_area_get_chosen (self));
  else if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
    piena_graph_area_zoom_in (self);
  else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
    piena_graph_area_zoom_out (self);
  else if (key == GDK_KEY_0 || key == GDK_KEY_Home)
    piena_graph_area_fit (self);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static gboolean
query_tooltip (GtkWidget *widget, int x, int y, gboolean by_key, GtkTooltip *tooltip)
{
  PienaGraphArea *self = PIENA_GRAPH_AREA (widget);
  int number = by_key ? -1 : pick (self, x, y);

  if (number >= 0)
    gtk_tooltip_set_text (tooltip,
                          piena_project_map_get_path (piena_map_graph_get_card (self->graph, number)->map));
  return number >= 0;
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  piena_map_graph_draw (PIENA_GRAPH_AREA (area)->graph, &PIENA_GRAPH_AREA (area)->view, GTK_WIDGET (area),
                        cr);
}

static void
redraw (gpointer self)
{
  PIENA_GRAPH_AREA (self)->redraw_source = 0;
  gtk_widget_queue_draw (self);
}

static void
redraw_soon (PienaGraphArea *self)
{
  self->redraw_source = self->redraw_source ?: g_timeout_add_once (REDRAW_DELAY, redraw, self);
}

static void
piena_graph_area_finalize (GObject *object)
{
  g_clear_handle_id (&PIENA_GRAPH_AREA (object)->redraw_source, g_source_remove);
  piena_map_graph_free (PIENA_GRAPH_AREA (object)->graph);
  G_OBJECT_CLASS (piena_graph_area_parent_class)->finalize (object);
}

static void
piena_graph_area_class_init (PienaGraphAreaClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_graph_area_finalize;
  GTK_WIDGET_CLASS (klass)->query_tooltip = query_tooltip;
  g_signal_new ("chosen", PIENA_TYPE_GRAPH_AREA, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("activated", PIENA_TYPE_GRAPH_AREA, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                PIENA_TYPE_PROJECT_MAP);
}

/* Returns @controller. */
static gpointer
listen_to (PienaGraphArea *self, gpointer controller, const char *signal, GCallback func)
{
  g_signal_connect_swapped (controller, signal, func, self);
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
  return controller;
}

static void
piena_graph_area_init (PienaGraphArea *self)
{
  GtkGestureSingle *drag = listen_to (self, gtk_gesture_drag_new (), "drag-update", G_CALLBACK (dragged));
  GtkGesture *pinch = listen_to (self, gtk_gesture_zoom_new (), "scale-changed", G_CALLBACK (pinched));

  self->graph = piena_map_graph_new (NULL);
  self->view = (PienaGraphView){ .zoom = 1, .chosen = -1 };
  self->fits = TRUE;
  g_object_set (self, "focusable", TRUE, "has-tooltip", TRUE, "hexpand", TRUE, "vexpand", TRUE, NULL);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self), draw, NULL, NULL);
  gtk_gesture_single_set_button (drag, 0);
  listen_to (self, gtk_gesture_click_new (), "released", G_CALLBACK (released));
  listen_to (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (moved));
  listen_to (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (key_pressed));
  listen_to (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), "scroll",
             G_CALLBACK (scrolled));
  g_signal_connect_swapped (drag, "begin", G_CALLBACK (gesture_begun), self);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (gesture_begun), self);
  g_signal_connect (self, "resize", G_CALLBACK (resized), NULL);
  g_signal_connect_object (piena_thumbnails_get (), "changed", G_CALLBACK (redraw_soon), self,
                           G_CONNECT_SWAPPED);
}

void
piena_graph_area_set_graph (PienaGraphArea *self, PienaMapGraph *graph)
{
  int chosen = piena_map_graph_find (graph, piena_graph_area_get_chosen (self));
  PienaPoint before = chosen >= 0 ? locate_chosen (self) : PIENA_POINT (0, 0);

  piena_map_graph_free (self->graph);
  self->graph = graph;
  self->view.chosen = chosen;

  PienaPoint after = chosen >= 0 ? locate_chosen (self) : before;
  if (self->fits)
    piena_graph_area_fit (self);
  else
    set_view (self, self->view.left + before.x - after.x, self->view.top + before.y - after.y,
              self->view.zoom);
  choose (self, chosen);
}

void
piena_graph_area_go_to (PienaGraphArea *self, PienaProjectMap *map)
{
  choose (self, piena_map_graph_find (self->graph, map));
  if (self->view.chosen >= 0 && gtk_widget_get_width (GTK_WIDGET (self)) > 0
      && (!shows_chosen (self) || self->view.zoom < READABLE_ZOOM))
    centre_on (self, &piena_map_graph_get_card (self->graph, self->view.chosen)->box,
               MAX (self->view.zoom, READABLE_ZOOM));
}

char *
piena_graph_area_describe (PienaGraphArea *self)
{
  return piena_map_graph_describe (self->graph, self->view.chosen);
}
