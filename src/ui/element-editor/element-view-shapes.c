/* Drawing and changing collision shapes in the element editor's view. The first chosen element shows its
 * shapes, and a change gives them to all. */
#include "ui/art/chosen-elements.h"
#include "ui/art/controls.h"
#include "ui/art/drawing.h"
#include "ui/element-editor/element-view-private.h"
#include "ui/shell/edits.h"

#include <glib/gi18n.h>
#include <math.h>

#define GRAB_DISTANCE 7 /* the widget's pixels */
#define SNAP 16         /* steps a cell */
#define ELLIPSE_CORNERS 16
#define SHAPE_COLOUR 0xffc061cbu

static GArray *
get_shape (PienaElementView *self, int position)
{
  const PienaElement *element = piena_element_view_get_element (self);

  return element && element->collision && position >= 0 && position < (int) element->collision->len
             ? g_array_index (element->collision, GArray *, position)
             : NULL;
}

static double
snap (double cells, double steps)
{
  return round (CLAMP (cells, -PIENA_MAX_FOOTPRINT, PIENA_MAX_FOOTPRINT) * steps) / steps + 0;
}

static PienaSpot
spot_at (PienaElementView *self, PienaPoint place)
{
  PienaSpot spot = piena_grid_unproject (piena_element_view_get_grid (self),
                                         piena_element_view_to_map (self, place.x, place.y), 0);

  return PIENA_SPOT (snap (spot.pie, SNAP), snap (spot.na, SNAP));
}

/* The corner of @corners, which may be NULL, that shows at @place, or -1. */
static int
find_corner (PienaElementView *self, const GArray *corners, PienaPoint place)
{
  PienaPoint point = piena_element_view_to_map (self, place.x, place.y);

  for (guint i = 0; corners && i < corners->len; i++)
    {
      PienaPoint at =
          piena_grid_project (piena_element_view_get_grid (self), g_array_index (corners, PienaSpot, i), 0);

      if (hypot (at.x - point.x, at.y - point.y) * piena_element_view_get_matrix (self).xx <= GRAB_DISTANCE)
        return (int) i;
    }
  return -1;
}

/* The topmost shape at @place, or -1. */
static int
find_shape (PienaElementView *self, PienaPoint place)
{
  const GArray *corners;
  int found = -1;

  for (int i = 0; (corners = get_shape (self, i)); i++)
    if (find_corner (self, corners, place) >= 0
        || piena_polygon_contains (&g_array_index (corners, PienaSpot, 0), corners->len,
                                   spot_at (self, place)))
      found = i;
  return found;
}

static GArray *
make_box (PienaSpot a, PienaSpot b, gboolean is_ellipse)
{
  GArray *corners = g_array_new (FALSE, FALSE, sizeof (PienaSpot));

  for (int i = 0; i < (is_ellipse ? ELLIPSE_CORNERS : 4); i++)
    {
      double angle = 2 * G_PI * i / ELLIPSE_CORNERS;
      PienaSpot unit = is_ellipse ? PIENA_SPOT ((1 + cos (angle)) / 2, (1 + sin (angle)) / 2)
                                  : PIENA_SPOT (i == 1 || i == 2, i >= 2);
      PienaSpot corner = { snap (fmin (a.pie, b.pie) + unit.pie * fabs (a.pie - b.pie), 1e4),
                           snap (fmin (a.na, b.na) + unit.na * fabs (a.na - b.na), 1e4) };

      g_array_append_val (corners, corner);
    }
  return corners;
}

/* Moves one @corner, or with -1 all. */
static GArray *
copy_moved (GArray *old, int corner, PienaSpot by)
{
  GArray *corners = g_array_copy (old);

  for (int i = 0; i < (int) corners->len; i++)
    {
      PienaSpot *at = &g_array_index (corners, PienaSpot, i);

      if (corner < 0 || corner == i)
        *at = PIENA_SPOT (snap (at->pie + by.pie, 1e4), snap (at->na + by.na, 1e4));
    }
  return corners;
}

static gboolean
copy_shapes (PienaElement *element, gconstpointer model)
{
  const GArray *shapes = ((const PienaElement *) model)->collision;
  gboolean changed = FALSE;

  while (piena_element_set_shape (element, 0, NULL))
    changed = TRUE;
  for (guint i = 0; shapes && i < shapes->len; i++)
    changed |= piena_element_set_shape (element, i, g_array_index (shapes, GArray *, i));
  return changed;
}

/* Puts @corners in place of the shape at @position, which becomes the chosen one. NULL removes it. */
static void
set_shape (PienaElementView *self, guint position, GArray *corners, const char *label, const char *key)
{
  g_autoptr (PienaElement) model = piena_element_copy (piena_element_view_get_element (self));

  if (!piena_element_set_shape (model, position, corners))
    return;
  self->shape = model->collision ? (int) MIN (position + 1, model->collision->len) - 1 : -1;
  piena_page_change_elements (self->page, label, key, copy_shapes, model);
}

static void
drop_sketch (PienaElementView *self)
{
  g_clear_pointer (&self->sketch, g_array_unref);
  self->sketching = PIENA_SKETCH_NONE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
finish_sketch (PienaElementView *self)
{
  g_autoptr (GArray) corners = g_steal_pointer (&self->sketch);
  gboolean is_new = self->sketching != PIENA_SKETCH_CHANGE;

  drop_sketch (self);
  if (corners && corners->len >= 3 && piena_element_view_get_element (self))
    set_shape (self, is_new ? PIENA_MAX_COLLISION_CORNERS : (guint) self->shape, corners,
               is_new ? _ ("Draw Collision Shape") : _ ("Change Collision Shape"), NULL);
}

static void
add_corner (PienaElementView *self, PienaPoint place)
{
  PienaSpot spot = spot_at (self, place);

  if (find_corner (self, self->sketch, place) < 0)
    {
      self->sketch = self->sketch ?: g_array_new (FALSE, FALSE, sizeof (PienaSpot));
      g_array_append_val (self->sketch, spot);
    }
  else if (self->sketch->len >= 3)
    finish_sketch (self);
}

void
piena_element_view_press_shapes (PienaElementView *self, PienaPoint place)
{
  self->press = place;
  if (self->sketching != PIENA_SKETCH_POLYGON)
    {
      drop_sketch (self);
      if (find_corner (self, get_shape (self, self->shape), place) < 0)
        self->shape = find_shape (self, place);
      self->sketching = self->shape >= 0                               ? PIENA_SKETCH_CHANGE
                        : self->shape_tool == PIENA_SHAPE_TOOL_POLYGON ? PIENA_SKETCH_POLYGON
                                                                       : PIENA_SKETCH_BOX;
    }
  if (self->sketching == PIENA_SKETCH_POLYGON)
    add_corner (self, place);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
piena_element_view_drag_shapes (PienaElementView *self, PienaPoint by)
{
  PienaSpot from = spot_at (self, self->press);
  PienaSpot to = spot_at (self, PIENA_POINT (self->press.x + by.x, self->press.y + by.y));
  GArray *old = get_shape (self, self->shape);

  if (self->sketching != PIENA_SKETCH_BOX && self->sketching != PIENA_SKETCH_CHANGE)
    return;
  g_clear_pointer (&self->sketch, g_array_unref);
  if (self->sketching == PIENA_SKETCH_CHANGE && old)
    self->sketch = copy_moved (old, find_corner (self, old, self->press),
                               PIENA_SPOT (to.pie - from.pie, to.na - from.na));
  else if (self->sketching == PIENA_SKETCH_BOX && from.pie != to.pie && from.na != to.na)
    self->sketch = make_box (from, to, self->shape_tool == PIENA_SHAPE_TOOL_ELLIPSE);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
piena_element_view_release_shapes (PienaElementView *self)
{
  if (self->sketching != PIENA_SKETCH_POLYGON)
    finish_sketch (self);
}

gboolean
piena_element_view_key_shapes (PienaElementView *self, guint keyval, gboolean far)
{
  PienaPoint step = piena_arrow_step (keyval, far);

  if (keyval == GDK_KEY_Escape && self->sketching)
    drop_sketch (self);
  else if ((keyval == GDK_KEY_Return || keyval == GDK_KEY_KP_Enter) && self->sketching)
    finish_sketch (self);
  else if (keyval == GDK_KEY_Delete || keyval == GDK_KEY_KP_Delete)
    piena_element_view_remove_shape (self);
  else if ((step.x != 0 || step.y != 0) && get_shape (self, self->shape))
    {
      g_autoptr (GArray) moved =
          copy_moved (get_shape (self, self->shape), -1,
                      piena_grid_unproject (piena_element_view_get_grid (self), step, 0));

      set_shape (self, self->shape, moved, _ ("Change Collision Shape"), "nudge-shape");
    }
  else
    return FALSE;
  return TRUE;
}

void
piena_element_view_set_shape_tool (PienaElementView *self, PienaShapeTool tool)
{
  self->shape_tool = tool;
  drop_sketch (self);
}

void
piena_element_view_cover_footprint (PienaElementView *self)
{
  g_autoptr (GArray) corners =
      make_box (PIENA_SPOT (0, 0), piena_cell_spot (piena_element_view_get_element (self)->footprint),
                self->shape_tool == PIENA_SHAPE_TOOL_ELLIPSE);

  set_shape (self, PIENA_MAX_COLLISION_CORNERS, corners, _ ("Draw Collision Shape"), NULL);
}

void
piena_element_view_remove_shape (PienaElementView *self)
{
  drop_sketch (self);
  set_shape (self, get_shape (self, self->shape) ? self->shape : 0, NULL, _ ("Remove Collision Shape"), NULL);
}

static void
draw_shape (PienaElementView *self, cairo_t *cr, const GArray *corners, gboolean is_chosen)
{
  const PienaGrid *grid = piena_element_view_get_grid (self);

  cairo_new_path (cr);
  for (guint i = 0; i < corners->len; i++)
    piena_drawing_line_to (cr, grid, g_array_index (corners, PienaSpot, i), 0);
  cairo_close_path (cr);
  piena_drawing_set_colour (cr, SHAPE_COLOUR, 0.3);
  cairo_fill_preserve (cr);
  piena_drawing_set_colour (cr, SHAPE_COLOUR, 1);
  piena_drawing_stroke (cr, is_chosen ? 2 : 1);
  for (guint i = 0; is_chosen && i < corners->len; i++)
    piena_drawing_handle (cr, piena_grid_project (grid, g_array_index (corners, PienaSpot, i), 0),
                          SHAPE_COLOUR);
}

void
piena_element_view_draw_shapes (PienaElementView *self, cairo_t *cr)
{
  const PienaElement *element = piena_element_view_get_element (self);
  PienaArea ground = piena_element_get_ground (element, 0);
  const GArray *corners;

  PIENA_FOR_CELLS (cell, ground)
    if (piena_element_collides (element, 0, cell))
      piena_drawing_trace_area (cr, piena_element_view_get_grid (self), PIENA_AREA (cell.pie, cell.na, 1, 1),
                                0);
  piena_drawing_set_colour (cr, PIENA_BLOCKED_COLOUR, 1);
  piena_drawing_stroke (cr, 1);
  for (int i = 0; (corners = get_shape (self, i)); i++)
    if (i != self->shape || !self->sketch)
      draw_shape (self, cr, corners, self->shape_tool && i == self->shape);
  if (self->sketch)
    draw_shape (self, cr, self->sketch, TRUE);
}
