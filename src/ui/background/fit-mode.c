#include "ui/background/fit-mode.h"

#include "edit/map/background.h"
#include "ui/art/controls.h"
#include "ui/art/drawing.h"
#include "ui/shell/edits.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>
#include <math.h>

/* In the widget's pixels. */
#define GRAB_DISTANCE 10
#define DRAG_DISTANCE 4

#define SCALE_STEP 1.002

#define PIENA_TYPE_FIT_MODE (piena_fit_mode_get_type ())
G_DECLARE_FINAL_TYPE (PienaFitMode, piena_fit_mode, PIENA, FIT_MODE, GtkBox)

/* The bar that floats over the map, and the state of the mode. Pixels are the picture's. */
struct _PienaFitMode
{
  GtkBox parent_instance;
  GtkLabel *advice;
  GtkSpinButton *count;

  PienaPage *page;
  PienaLayer *layer;
  PienaPoint size;
  PienaPoint marks[2];
  guint n_marks;
  PienaPoint first_mark; /* where on the map it was made */

  gboolean pressed, dragging, scaling;
  PienaPoint press, held, start_scale;
  PienaPoint pivot, pivot_pixel; /* the corner that stays while another is dragged */
};

G_DEFINE_FINAL_TYPE (PienaFitMode, piena_fit_mode, GTK_TYPE_BOX)

static const PienaGrid *
grid_of (PienaFitMode *self)
{
  return piena_map_get_grid (piena_page_get_map (self->page));
}

static PienaPoint
scale_of (PienaFitMode *self)
{
  return piena_layer_get_info (self->layer)->scale;
}

/* Clockwise from the top left. */
static PienaPoint
corner (PienaFitMode *self, int number)
{
  return PIENA_POINT (number == 1 || number == 2 ? self->size.x : 0, number >= 2 ? self->size.y : 0);
}

static double
distance (PienaPoint a, PienaPoint b)
{
  return hypot (a.x - b.x, a.y - b.y);
}

static void
show (PienaFitMode *self)
{
  static const char *const advice[] = {
    N_ ("Click a corner of a cell in the picture. Or drag the picture, and scale it by its corners."),
    N_ ("Click another corner, far away along the same grid line."),
    N_ ("How many cells apart are the marks?"),
  };

  gtk_label_set_text (self->advice, _ (advice[self->n_marks]));
  gtk_widget_set_visible (GTK_WIDGET (self->count), self->n_marks == 2);
  piena_map_flush (piena_page_get_map (self->page));
  gtk_widget_queue_draw (GTK_WIDGET (piena_page_get_canvas (self->page)));
}

static void
pin (PienaFitMode *self, PienaPoint scale, PienaPoint pixel, PienaPoint point)
{
  piena_history_rewind (piena_page_get_history (self->page));
  piena_edit_pin_background (piena_page_get_history (self->page), self->layer, scale, pixel, point);
}

static PienaCell
marked_step (PienaFitMode *self)
{
  return piena_background_guess_step (
      grid_of (self), PIENA_POINT (self->marks[1].x - self->marks[0].x, self->marks[1].y - self->marks[0].y));
}

static void
fit (PienaFitMode *self)
{
  if (self->n_marks < 2)
    return;

  int count = gtk_spin_button_get_value_as_int (self->count);
  PienaCell step = marked_step (self);

  pin (self, scale_of (self), self->marks[0], self->first_mark);
  gboolean fitted =
      piena_edit_fit_background (piena_page_get_history (self->page), self->layer, self->marks[0],
                                 self->marks[1], PIENA_CELL (step.pie * count, step.na * count));
  show (self);
  if (!fitted)
    gtk_label_set_text (self->advice,
                        _ ("The picture cannot be scaled that far. How many cells apart are the marks?"));
}

static void
mark (PienaFitMode *self, PienaPoint point)
{
  self->n_marks %= 2;
  self->marks[self->n_marks++] = piena_background_to_picture (self->layer, point);
  if (self->n_marks == 2 && distance (self->marks[0], self->marks[1]) < 1)
    self->n_marks = 1;
  show (self);
  if (self->n_marks < 2)
    return;

  PienaPoint step = piena_grid_project (grid_of (self), piena_cell_spot (marked_step (self)), 0);
  self->first_mark = piena_background_to_map (self->layer, self->marks[0]);
  gtk_spin_button_set_value (self->count,
                             round (distance (point, self->first_mark) / hypot (step.x, step.y)));
  fit (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->count));
}

static void
press (gpointer data, const PienaPointer *pointer)
{
  PienaFitMode *self = data;

  self->pressed = pointer->button == PIENA_BUTTON_PRIMARY;
  self->dragging = self->scaling = FALSE;
  self->press = pointer->point;
  self->held = piena_background_to_picture (self->layer, pointer->point);
  self->start_scale = scale_of (self);
  for (int i = 0; i < 4; i++)
    if (distance (piena_background_to_map (self->layer, corner (self, i)), pointer->point) * pointer->zoom
        <= GRAB_DISTANCE)
      {
        self->scaling = TRUE;
        self->pivot_pixel = corner (self, (i + 2) % 4);
        self->pivot = piena_background_to_map (self->layer, self->pivot_pixel);
      }
}

static PienaPoint
scaled (PienaPoint scale, double x, double y)
{
  return PIENA_POINT (CLAMP (scale.x * x, PIENA_MIN_IMAGE_SCALE, PIENA_MAX_IMAGE_SCALE),
                      CLAMP (scale.y * y, PIENA_MIN_IMAGE_SCALE, PIENA_MAX_IMAGE_SCALE));
}

static void
drag_corner (PienaFitMode *self, const PienaPointer *pointer)
{
  PienaPoint from = { self->press.x - self->pivot.x, self->press.y - self->pivot.y };
  PienaPoint to = { pointer->point.x - self->pivot.x, pointer->point.y - self->pivot.y };
  double even = (to.x * from.x + to.y * from.y) / (from.x * from.x + from.y * from.y);

  if (from.x != 0 && from.y != 0)
    pin (self,
         pointer->modifiers & PIENA_MOD_SHIFT ? scaled (self->start_scale, to.x / from.x, to.y / from.y)
                                              : scaled (self->start_scale, even, even),
         self->pivot_pixel, self->pivot);
}

static void
motion (gpointer data, const PienaPointer *pointer)
{
  PienaFitMode *self = data;

  self->dragging |= self->pressed && distance (pointer->point, self->press) * pointer->zoom > DRAG_DISTANCE;
  if (!self->dragging)
    return;
  if (self->scaling)
    drag_corner (self, pointer);
  else
    pin (self, self->start_scale, self->held,
         PIENA_POINT (self->press.x + round (pointer->point.x - self->press.x),
                      self->press.y + round (pointer->point.y - self->press.y)));
  self->n_marks = 0;
  show (self);
}

static void
release (gpointer data, const PienaPointer *pointer)
{
  PienaFitMode *self = data;
  gboolean clicked = self->pressed && !self->dragging;

  self->pressed = self->dragging = FALSE;
  if (clicked)
    mark (self, self->press);
}

static void
drop (gpointer self)
{
  piena_history_rewind (piena_page_get_history (PIENA_FIT_MODE (self)->page));
}

static void
cancel (PienaFitMode *self)
{
  piena_canvas_cancel_mode (piena_page_get_canvas (self->page));
}

static void
finish (PienaFitMode *self)
{
  PienaCanvas *canvas = piena_page_get_canvas (self->page);

  gtk_spin_button_update (self->count);
  gtk_widget_grab_focus (GTK_WIDGET (canvas));
  piena_canvas_set_mode (canvas, NULL, NULL);
}

static gboolean
bar_key_pressed (PienaFitMode *self, guint keyval)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));

  if ((keyval != GDK_KEY_Return && keyval != GDK_KEY_KP_Enter) || GTK_IS_BUTTON (focus))
    return GDK_EVENT_PROPAGATE;
  finish (self);
  return GDK_EVENT_STOP;
}

static gboolean
key (gpointer data, guint keyval, PienaModifiers modifiers, gboolean pressed)
{
  PienaFitMode *self = data;
  PienaPoint move = piena_arrow_step (keyval, modifiers & PIENA_MOD_SHIFT);
  double factor = keyval == GDK_KEY_Page_Up ? SCALE_STEP : keyval == GDK_KEY_Page_Down ? 1 / SCALE_STEP : 1;
  PienaPoint centre = piena_canvas_get_centre (piena_page_get_canvas (self->page));

  if (!pressed || (move.x == 0 && move.y == 0 && factor == 1))
    return pressed && bar_key_pressed (self, keyval);
  pin (self, scaled (scale_of (self), factor, factor), piena_background_to_picture (self->layer, centre),
       PIENA_POINT (centre.x + move.x, centre.y + move.y));
  self->n_marks = 0;
  show (self);
  return TRUE;
}

static void
draw_overlay (PienaFitMode *self, cairo_t *cr)
{
  cairo_new_path (cr);
  for (int i = 0; i < 4; i++)
    {
      PienaPoint point = piena_background_to_map (self->layer, corner (self, i));
      cairo_line_to (cr, point.x, point.y);
    }
  cairo_close_path (cr);
  cairo_new_sub_path (cr);
  for (guint i = 0; i < self->n_marks; i++)
    {
      PienaPoint point = piena_background_to_map (self->layer, self->marks[i]);
      cairo_line_to (cr, point.x, point.y);
    }
  piena_drawing_set_colour (cr, PIENA_HANDLE_COLOUR, 1);
  piena_drawing_stroke (cr, 2);
  for (int i = 0; i < 4; i++)
    piena_drawing_handle (cr, piena_background_to_map (self->layer, corner (self, i)), PIENA_HANDLE_COLOUR);
  for (guint i = 0; i < self->n_marks; i++)
    piena_drawing_handle (cr, piena_background_to_map (self->layer, self->marks[i]), PIENA_BLOCKED_COLOUR);
}

static void
end (gpointer data)
{
  PienaFitMode *self = data;
  PienaCanvas *canvas = piena_page_get_canvas (self->page);

  /* The number field reports once more as it loses the focus. */
  self->n_marks = 0;
  if (piena_history_is_busy (piena_page_get_history (self->page)))
    piena_history_commit (piena_page_get_history (self->page));
  g_signal_handlers_disconnect_by_data (canvas, self);
  gtk_widget_queue_draw (GTK_WIDGET (canvas));
  gtk_overlay_remove_overlay (piena_page_get_overlay (self->page), GTK_WIDGET (self));
}

static void
piena_fit_mode_class_init (PienaFitModeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/background/fit-mode.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaFitMode, advice);
  gtk_widget_class_bind_template_child (widget_class, PienaFitMode, count);
  gtk_widget_class_bind_template_callback (widget_class, fit);
  gtk_widget_class_bind_template_callback (widget_class, finish);
  gtk_widget_class_bind_template_callback (widget_class, cancel);
  gtk_widget_class_bind_template_callback (widget_class, bar_key_pressed);
}

static void
piena_fit_mode_init (PienaFitMode *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_editable_set_enable_undo (GTK_EDITABLE (self->count), FALSE);
}

void
piena_fit_mode_start (PienaPage *page, PienaLayer *layer)
{
  static const PienaCanvasMode mode = {
    N_ ("Arrows nudge, Page Up and Page Down scale, Shift frees the proportions. Enter keeps the result."),
    .press = press,
    .motion = motion,
    .release = release,
    .key = key,
    .end = end,
    .drop = drop,
  };
  PienaCanvas *canvas = piena_page_get_canvas (page);
  g_autoptr (GError) error = NULL;
  g_autoptr (cairo_surface_t) surface =
      piena_art_dup_surface (piena_page_get_art (page), piena_layer_get_info (layer)->image, &error);

  if (!surface)
    {
      piena_page_show_notice (page, "background", error->message, NULL, NULL);
      return;
    }

  PienaFitMode *self = g_object_new (PIENA_TYPE_FIT_MODE, NULL);
  self->page = page;
  self->layer = layer;
  self->size =
      PIENA_POINT (cairo_image_surface_get_width (surface), cairo_image_surface_get_height (surface));
  gtk_overlay_add_overlay (piena_page_get_overlay (page), GTK_WIDGET (self));
  piena_canvas_set_mode (canvas, &mode, self);
  piena_page_open_edit (page, _ ("Fit Background"), PIENA_UNLESS_BUSY);
  g_signal_connect_swapped (canvas, "draw-overlay", G_CALLBACK (draw_overlay), self);
  gtk_widget_grab_focus (GTK_WIDGET (canvas));
  show (self);
}
