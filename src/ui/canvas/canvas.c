#include "ui/canvas/canvas-private.h"
#include "ui/widgets/prompts.h"
#include "ui/widgets/scale.h"

#include <glib/gi18n.h>

#define SHORTEST_ANIMATION_STEP 16 /* milliseconds */

/* With this in G_MESSAGES_DEBUG, every frame logs its microseconds. */
#define FRAMES_LOG_DOMAIN "Piena-frames"

G_DEFINE_FINAL_TYPE_WITH_CODE (PienaCanvas, piena_canvas, GTK_TYPE_DRAWING_AREA,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

enum
{
  PROP_ANIMATE = 1,
  PROP_HADJUSTMENT,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

static gboolean
advance_animations (gpointer data)
{
  PienaCanvas *self = data;
  static gint64 start;

  start = start ?: g_get_monotonic_time ();
  self->animation = 0;
  if (!self->animate || !gtk_window_is_active (GTK_WINDOW (gtk_widget_get_root (data))))
    return G_SOURCE_REMOVE;

  int wait = piena_scene_set_time (self->scene, (g_get_monotonic_time () - start) / 1000,
                                   piena_canvas_get_visible (self));
  if (wait >= 0)
    self->animation = g_timeout_add (MAX (wait, SHORTEST_ANIMATION_STEP), advance_animations, self);
  return G_SOURCE_REMOVE;
}

static gboolean
work_between_frames (gpointer data)
{
  PienaCanvas *self = data;

  if (!self->sharp)
    gtk_widget_queue_draw (data);
  if (piena_cache_prepare (self->cache, PIENA_IDLE_BUDGET))
    return G_SOURCE_CONTINUE;
  self->idle = 0;
  return G_SOURCE_REMOVE;
}

/* Play and the walk overlay write pixels, which they cannot do on the surface that GTK gives us: it only
 * records. */
static gboolean
needs_pixels (PienaCanvas *self)
{
  gboolean needed = self->mode && self->mode->paint;

  if (!needed)
    g_signal_emit_by_name (self, "needs-pixels", &needed);
  return needed;
}

static void
draw_through_frame (PienaCanvas *self, cairo_t *cr, const PienaView *view)
{
  /* GTK's recording takes over the pixels of a surface that ends, but copies those of one that is used again.
   */
  g_autoptr (cairo_surface_t) frame =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, view->width, view->height);

  self->sharp = (self->mode && self->mode->paint && self->mode->paint (self->mode_data, frame, view))
                || piena_cache_paint (self->cache, frame, view, PIENA_FRAME_BUDGET);
  g_signal_emit_by_name (self, "compose", frame, view);

  cairo_save (cr);
  cairo_set_operator (cr, CAIRO_OPERATOR_SOURCE);
  cairo_set_source_surface (cr, frame, 0, 0);
  cairo_paint (cr);
  cairo_restore (cr);
}

static void
draw_key_pointer (PienaCanvas *self, cairo_t *cr)
{
  PienaPoint at = piena_canvas_to_map (self, self->pointer.x, self->pointer.y);

  cairo_new_path (cr);
  cairo_arc (cr, at.x, at.y, 4 / self->zoom, 0, 2 * G_PI);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_fill_preserve (cr);
  cairo_set_source_rgb (cr, 0, 0, 0);
  cairo_set_line_width (cr, 1.5 / self->zoom);
  cairo_stroke (cr);
}

static void
draw_overlays (PienaCanvas *self, cairo_t *cr, const PienaView *view)
{
  cairo_translate (cr, (double) -view->left, (double) -view->top);
  cairo_scale (cr, view->scale, view->scale);
  cairo_save (cr);
  g_signal_emit_by_name (self, "draw-overlay", cr);
  cairo_restore (cr);
  if (!self->mode)
    piena_toolbox_draw (self->toolbox, cr, piena_canvas_get_visible (self), self->zoom);
  if (self->by_keys && self->has_pointer)
    draw_key_pointer (self, cr);
}

void
piena_canvas_draw_labels (PienaCanvas *self, cairo_t *cr, guint preferred)
{
  PienaView view = piena_canvas_get_view (self);

  cairo_save (cr);
  cairo_scale (cr, 1 / view.scale, 1 / view.scale);
  cairo_translate (cr, (double) view.left, (double) view.top);
  piena_labels_prefer (self->labels, preferred);
  piena_labels_draw (self->labels, cr, self->scene, &view, piena_canvas_get_scale (self));
  cairo_restore (cr);
}

guint32
piena_canvas_get_background (PienaCanvas *self)
{
  guint32 own = piena_map_get_info (piena_scene_get_map (self->scene))->background;

  if (own)
    return own | 0xff000000;
  return piena_widget_is_dark (GTK_WIDGET (self)) ? 0xff24272b : 0xffd9dde1;
}

static void
log_frame (PienaCanvas *self, GdkFrameClock *clock)
{
  g_log (FRAMES_LOG_DOMAIN, G_LOG_LEVEL_DEBUG,
         "canvas %" G_GINT64_FORMAT " window %" G_GINT64_FORMAT " sharp %d",
         self->frame_end - self->frame_start, g_get_monotonic_time () - self->frame_start, self->sharp);
  g_signal_handlers_disconnect_by_func (clock, log_frame, self);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  GtkWidget *widget = GTK_WIDGET (area);
  PienaCanvas *self = PIENA_CANVAS (widget);
  PienaView view = piena_canvas_get_view (self);

  if (view.width <= 0 || view.height <= 0)
    return;

  self->frame_start = g_get_monotonic_time ();
  piena_widget_use_screen_pixels (widget, cr);
  piena_cache_set_background (self->cache, piena_canvas_get_background (self));
  if (needs_pixels (self))
    draw_through_frame (self, cr, &view);
  else
    self->sharp = piena_cache_draw (self->cache, cr, &view, PIENA_FRAME_BUDGET);
  draw_overlays (self, cr, &view);

  self->frame_end = g_get_monotonic_time ();
  if (!g_log_writer_default_would_drop (G_LOG_LEVEL_DEBUG, FRAMES_LOG_DOMAIN))
    g_signal_connect_object (gtk_widget_get_frame_clock (widget), "after-paint", G_CALLBACK (log_frame), self,
                             G_CONNECT_SWAPPED);
  if (!self->idle)
    self->idle = g_idle_add (work_between_frames, self);
  if (!self->animation && self->animate)
    self->animation = g_timeout_add (SHORTEST_ANIMATION_STEP, advance_animations, self);
}

static void
scene_damaged (PienaCanvas *self, const PienaRect *rect)
{
  if (!rect || piena_rect_overlaps (*rect, piena_canvas_get_visible (self)))
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
activity_changed (PienaCanvas *self, GParamSpec *pspec, GtkWindow *window)
{
  if (!gtk_window_is_active (window))
    piena_canvas_drop_pointer (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
piena_canvas_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (piena_canvas_parent_class)->map (widget);
  g_signal_connect_swapped (gtk_widget_get_root (widget), "notify::is-active", G_CALLBACK (activity_changed),
                            widget);

  /* The window may be moved to a screen with another scale. */
  g_signal_connect_swapped (gtk_native_get_surface (gtk_widget_get_native (widget)), "notify::scale",
                            G_CALLBACK (gtk_widget_queue_draw), widget);
}

static void
piena_canvas_unmap (GtkWidget *widget)
{
  PienaCanvas *self = PIENA_CANVAS (widget);

  g_signal_handlers_disconnect_by_func (gtk_widget_get_root (widget), activity_changed, widget);
  g_signal_handlers_disconnect_by_func (gtk_native_get_surface (gtk_widget_get_native (widget)),
                                        gtk_widget_queue_draw, widget);
  piena_canvas_set_mode (self, NULL, NULL);
  piena_canvas_drop_pointer (self);
  g_clear_handle_id (&self->idle, g_source_remove);
  g_clear_handle_id (&self->animation, g_source_remove);
  piena_cache_clear (self->cache);
  GTK_WIDGET_CLASS (piena_canvas_parent_class)->unmap (widget);
}

static void
piena_canvas_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  PienaCanvas *self = PIENA_CANVAS (object);

  if (id == PROP_ANIMATE)
    g_value_set_boolean (value, self->animate);
  else if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
    g_value_set_object (value, self->adjustments[id == PROP_VADJUSTMENT]);
  else
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
}

static void
piena_canvas_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  PienaCanvas *self = PIENA_CANVAS (object);

  if (id == PROP_ANIMATE)
    self->animate = g_value_get_boolean (value);
  else if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
    piena_canvas_set_adjustment (self, id == PROP_VADJUSTMENT, g_value_get_object (value));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
piena_canvas_finalize (GObject *object)
{
  PienaCanvas *self = PIENA_CANVAS (object);

  piena_canvas_set_adjustment (self, GTK_ORIENTATION_HORIZONTAL, NULL);
  piena_canvas_set_adjustment (self, GTK_ORIENTATION_VERTICAL, NULL);
  g_object_unref (self->cache);
  g_object_unref (self->own_cache);
  piena_labels_free (self->labels);
  g_object_unref (self->own_scene);
  g_object_unref (self->toolbox);
  g_object_unref (self->scene);
  G_OBJECT_CLASS (piena_canvas_parent_class)->finalize (object);
}

static void
piena_canvas_class_init (PienaCanvasClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  static const char *const plain_signals[] = { "view-changed", "pointer-moved", "mode-changed" };

  object_class->get_property = piena_canvas_get_property;
  object_class->set_property = piena_canvas_set_property;
  object_class->finalize = piena_canvas_finalize;
  widget_class->size_allocate = piena_canvas_allocate;
  widget_class->map = piena_canvas_map;
  widget_class->unmap = piena_canvas_unmap;

  g_object_class_install_property (
      object_class, PROP_ANIMATE,
      g_param_spec_boolean ("animate", NULL, NULL, FALSE, G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");

  for (guint i = 0; i < G_N_ELEMENTS (plain_signals); i++)
    g_signal_new (plain_signals[i], PIENA_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                  0);
  g_signal_new ("needs-pixels", PIENA_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, g_signal_accumulator_true_handled,
                NULL, NULL, G_TYPE_BOOLEAN, 0);
  g_signal_new ("compose", PIENA_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                G_TYPE_POINTER, G_TYPE_POINTER);
  g_signal_new ("draw-overlay", PIENA_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_POINTER);
  g_signal_new ("context-menu", PIENA_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                G_TYPE_DOUBLE, G_TYPE_DOUBLE);
}

static void
piena_canvas_init (PienaCanvas *self)
{
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self), draw, NULL, NULL);
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Map"),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  _ ("The arrow keys move the pointer by one cell, and Enter clicks."), -1);
  self->labels = piena_labels_new ();
  piena_canvas_init_mouse (self);
  piena_canvas_init_keys (self);
}

void
piena_canvas_show_scene (PienaCanvas *self, PienaScene *scene)
{
  if ((scene ?: self->own_scene) == self->scene)
    return;
  if (self->scene)
    g_signal_handlers_disconnect_by_func (self->scene, scene_damaged, self);
  g_clear_object (&self->scene);
  self->scene = g_object_ref (scene ?: self->own_scene);
  g_clear_object (&self->cache);
  self->cache = scene ? piena_cache_new (scene, PIENA_CANVAS_CACHE_BYTES) : g_object_ref (self->own_cache);
  g_signal_connect_object (self->scene, "damaged", G_CALLBACK (scene_damaged), self, G_CONNECT_SWAPPED);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

PienaCanvas *
piena_canvas_new (PienaScene *scene, PienaToolbox *toolbox)
{
  PienaCanvas *self = g_object_new (PIENA_TYPE_CANVAS, NULL);

  self->own_scene = g_object_ref (scene);
  self->own_cache = piena_cache_new (scene, PIENA_CANVAS_CACHE_BYTES);
  self->toolbox = g_object_ref (toolbox);
  piena_canvas_show_scene (self, NULL);
  g_signal_connect_object (toolbox, "overlay-changed", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
  return self;
}
