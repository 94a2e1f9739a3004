/* Which part of the map the canvas shows. */
#include "ui/canvas/canvas-private.h"
#include "ui/widgets/scale.h"

#include <math.h>

#define MIN_ZOOM (1.0 / 65536)
#define FIT_MARGIN 16  /* widget pixels */
#define EMPTY_CELLS 20 /* a side of what an empty infinite map shows */

double
piena_canvas_get_zoom (PienaCanvas *self)
{
  return self->zoom > 0 ? self->zoom : 1;
}

double
piena_canvas_get_scale (PienaCanvas *self)
{
  return piena_widget_get_scale (GTK_WIDGET (self));
}

PienaView
piena_canvas_get_view (PienaCanvas *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  double factor = piena_canvas_get_scale (self);
  /* At a fractional scale the widget may begin and end within a screen pixel. */
  int spare = factor != floor (factor);
  PienaView view = {
    .width = (int) ceil (gtk_widget_get_width (widget) * factor) + spare,
    .height = (int) ceil (gtk_widget_get_height (widget) * factor) + spare,
    .scale = piena_canvas_get_zoom (self) * factor,
  };

  view.left = llround (self->centre.x * view.scale) - view.width / 2;
  view.top = llround (self->centre.y * view.scale) - view.height / 2;
  return view;
}

PienaPoint
piena_canvas_to_map (PienaCanvas *self, double x, double y)
{
  PienaView view = piena_canvas_get_view (self);
  double factor = piena_canvas_get_scale (self);

  return PIENA_POINT ((view.left + x * factor) / view.scale, (view.top + y * factor) / view.scale);
}

graphene_point_t
piena_canvas_to_widget (PienaCanvas *self, PienaPoint point)
{
  PienaView view = piena_canvas_get_view (self);
  double factor = piena_canvas_get_scale (self);

  return GRAPHENE_POINT_INIT ((point.x * view.scale - view.left) / factor,
                              (point.y * view.scale - view.top) / factor);
}

PienaRect
piena_canvas_get_visible (PienaCanvas *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  return piena_rect_between (
      piena_canvas_to_map (self, 0, 0),
      piena_canvas_to_map (self, gtk_widget_get_width (widget), gtk_widget_get_height (widget)));
}

/* For an infinite map, the cells at its origin. */
static PienaRect
get_grid_bounds (PienaCanvas *self)
{
  const PienaGrid *grid = piena_map_get_grid (piena_scene_get_map (self->scene));

  if (grid->shape == PIENA_SHAPE_INFINITE)
    return piena_grid_area_bounds (grid, PIENA_AREA (0, 0, EMPTY_CELLS, EMPTY_CELLS));
  return piena_grid_get_bounds (grid);
}

PienaRect
piena_canvas_get_extent (PienaCanvas *self)
{
  PienaRect drawn = piena_scene_get_bounds (self->scene);
  gboolean infinite = piena_map_get_grid (piena_scene_get_map (self->scene))->shape == PIENA_SHAPE_INFINITE;

  return infinite && !piena_rect_is_empty (drawn) ? drawn : piena_rect_union (drawn, get_grid_bounds (self));
}

/* The scroll bars span the map, and whatever the view shows beyond it. */
static void
configure_adjustment (GtkAdjustment *adjustment, double start, double length, double centre, int page)
{
  if (adjustment)
    gtk_adjustment_configure (adjustment, centre - page / 2.0, MIN (start, centre) - page / 2.0,
                              MAX (start + length, centre) + page / 2.0, page / 10.0, page * 0.9, page);
}

static void
configure_adjustments (PienaCanvas *self)
{
  PienaRect box = piena_rect_union (self->extent, get_grid_bounds (self));
  double zoom = piena_canvas_get_zoom (self);

  self->configuring = TRUE;
  configure_adjustment (self->adjustments[GTK_ORIENTATION_HORIZONTAL], box.x * zoom, box.width * zoom,
                        self->centre.x * zoom, gtk_widget_get_width (GTK_WIDGET (self)));
  configure_adjustment (self->adjustments[GTK_ORIENTATION_VERTICAL], box.y * zoom, box.height * zoom,
                        self->centre.y * zoom, gtk_widget_get_height (GTK_WIDGET (self)));
  self->configuring = FALSE;
}

static void
announce_view (PienaCanvas *self)
{
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit_by_name (self, "view-changed");
  piena_canvas_refresh_preview (self);
}

static void
view_changed (PienaCanvas *self)
{
  PienaGrid world = *piena_map_get_grid (piena_scene_get_map (self->scene));

  world.shape = PIENA_SHAPE_INFINITE;
  PienaRect limit = piena_grid_get_bounds (&world);
  self->centre.x = CLAMP (self->centre.x, limit.x, limit.x + limit.width);
  self->centre.y = CLAMP (self->centre.y, limit.y, limit.y + limit.height);
  configure_adjustments (self);
  announce_view (self);
}

static void
scrolled (PienaCanvas *self, GtkAdjustment *adjustment)
{
  if (self->configuring || self->zoom == 0)
    return;

  double centre =
      (gtk_adjustment_get_value (adjustment) + gtk_adjustment_get_page_size (adjustment) / 2) / self->zoom;
  *(adjustment == self->adjustments[GTK_ORIENTATION_HORIZONTAL] ? &self->centre.x : &self->centre.y) = centre;
  announce_view (self);
}

void
piena_canvas_set_adjustment (PienaCanvas *self, GtkOrientation orientation, GtkAdjustment *adjustment)
{
  GtkAdjustment **slot = &self->adjustments[orientation];

  if (*slot)
    g_signal_handlers_disconnect_by_func (*slot, scrolled, self);
  g_clear_object (slot);
  if (!adjustment)
    return;
  *slot = g_object_ref_sink (adjustment);
  g_signal_connect_swapped (adjustment, "value-changed", G_CALLBACK (scrolled), self);
}

PienaPoint
piena_canvas_get_centre (PienaCanvas *self)
{
  return self->centre;
}

void
piena_canvas_set_centre (PienaCanvas *self, PienaPoint point)
{
  self->centre = point;
  self->zoom = piena_canvas_get_zoom (self);
  view_changed (self);
}

void
piena_canvas_set_view (PienaCanvas *self, PienaPoint centre, double zoom)
{
  self->zoom = CLAMP (zoom, MIN_ZOOM, PIENA_MAX_ZOOM);
  piena_canvas_set_centre (self, centre);
}

void
piena_canvas_pan (PienaCanvas *self, double dx, double dy)
{
  double zoom = piena_canvas_get_zoom (self);

  piena_canvas_set_centre (self, PIENA_POINT (self->centre.x + dx / zoom, self->centre.y + dy / zoom));
}

static double
get_fitting_zoom (PienaCanvas *self, PienaRect box)
{
  double width = MAX (gtk_widget_get_width (GTK_WIDGET (self)) - 2 * FIT_MARGIN, FIT_MARGIN);
  double height = MAX (gtk_widget_get_height (GTK_WIDGET (self)) - 2 * FIT_MARGIN, FIT_MARGIN);

  return CLAMP (MIN (width / box.width, height / box.height), MIN_ZOOM, PIENA_MAX_ZOOM);
}

void
piena_canvas_set_zoom (PienaCanvas *self, double zoom)
{
  double old = piena_canvas_get_zoom (self);
  double least =
      MIN (get_fitting_zoom (self, piena_rect_union (self->extent, get_grid_bounds (self))) / 2, 1.0 / 16);
  PienaPoint fixed = self->centre;

  piena_canvas_get_pointer (self, &fixed);
  self->zoom = CLAMP (zoom, MIN (least, old), PIENA_MAX_ZOOM);
  piena_canvas_set_centre (self, PIENA_POINT (fixed.x + (self->centre.x - fixed.x) * old / self->zoom,
                                              fixed.y + (self->centre.y - fixed.y) * old / self->zoom));
}

/* The powers of two, and halfway between them. */
static double
zoom_of_step (int step)
{
  return ldexp (step & 1 ? 1.5 : 1, step >> 1);
}

void
piena_canvas_step_zoom (PienaCanvas *self, int steps)
{
  double zoom = piena_canvas_get_zoom (self);
  int below = 2 * (int) floor (log2 (zoom) + 1e-6);

  if (zoom_of_step (below + 1) <= zoom * (1 + 1e-6))
    below++;
  if (steps < 0 && zoom > zoom_of_step (below) * (1 + 1e-6))
    steps++;
  piena_canvas_set_zoom (self, zoom_of_step (below + steps));
}

static void
fit_within (PienaCanvas *self, double most)
{
  PienaRect box = self->extent = piena_canvas_get_extent (self);

  self->zoom = MIN (get_fitting_zoom (self, box), most);
  self->centre = PIENA_POINT (box.x + box.width / 2.0, box.y + box.height / 2.0);
}

void
piena_canvas_fit (PienaCanvas *self)
{
  /* Before it has a size, the first allocation fits it. */
  if (gtk_widget_get_width (GTK_WIDGET (self)) == 0)
    return;
  fit_within (self, PIENA_MAX_ZOOM);
  view_changed (self);
}

static gboolean
announce_allocation (gpointer canvas)
{
  if (gtk_widget_get_mapped (canvas))
    announce_view (canvas);
  return G_SOURCE_REMOVE;
}

void
piena_canvas_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  PienaCanvas *self = PIENA_CANVAS (widget);

  if (self->zoom == 0)
    fit_within (self, 1);
  else if (piena_rect_is_empty (self->extent))
    self->extent = piena_canvas_get_extent (self);
  configure_adjustments (self);

  /* Listeners change labels, which must not happen during layout. */
  g_idle_add_full (G_PRIORITY_HIGH, announce_allocation, g_object_ref (self), g_object_unref);
}

void
piena_view_fit (PienaView *view, PienaRect box)
{
  view->scale = MIN ((double) view->width / MAX (box.width, 1), (double) view->height / MAX (box.height, 1));
  view->left = llround ((box.x + box.width / 2.0) * view->scale) - view->width / 2;
  view->top = llround ((box.y + box.height / 2.0) * view->scale) - view->height / 2;
}
