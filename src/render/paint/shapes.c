#include "render/paint/shapes.h"

#include "render/paint/painter.h"

/* In the view's pixels. */
#define LINE_WIDTH 1.5
#define HALO_WIDTH 3.5
#define MIN_BADGE_RADIUS 3.0

/* Cairo's coordinates overflow silently a little beyond this. */
#define MAX_DEVICE_COORDINATE 4e6

typedef enum
{
  ROLE_SHAPE,
  ROLE_HOTSPOT,
  ROLE_SPAWN,
  ROLE_NPC,
  ROLE_TELEPORT,
} Role;

static const guint32 role_colours[] = { 0x3584e4, 0xf5a211, 0x26a269, 0xe66100, 0xa347ba };

/* In map pixels. */
typedef struct
{
  GArray *corners; /* PienaPoint; for a point, those of its cell */
  gboolean closed;
  gboolean pinned; /* a plain point: its badge stands on a pin at `vertex` */
  gboolean has_badge;
  PienaPoint badge;
  double radius;
  Role role;
} Shape;

static void
shape_clear (Shape *shape)
{
  g_array_unref (shape->corners);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Shape, shape_clear)

static Role
get_role (const PienaObject *object)
{
  if (g_strcmp0 (object->class_name, PIENA_CLASS_SPAWN) == 0)
    return ROLE_SPAWN;
  if (g_strcmp0 (object->class_name, PIENA_CLASS_NPC) == 0)
    return ROLE_NPC;
  if (g_strcmp0 (object->class_name, PIENA_CLASS_TELEPORT) == 0)
    return ROLE_TELEPORT;
  return piena_object_is_interactive (object, NULL) ? ROLE_HOTSPOT : ROLE_SHAPE;
}

static Shape
shape_make (const PienaObject *object, const PienaGrid *grid, PienaPoint vertex)
{
  g_autoptr (GArray) spots = piena_object_get_outline (object, NULL, grid);
  gboolean is_point = object->figure == PIENA_FIGURE_POINT;
  Shape shape = {
    .corners = g_array_new (FALSE, FALSE, sizeof (PienaPoint)),
    .closed = object->figure != PIENA_FIGURE_POLYLINE,
    .radius = fmax (0.28 * MIN (grid->cell_width, grid->cell_height), 5),
    .role = get_role (object),
  };

  if (is_point)
    {
      PienaSpot first = piena_cell_spot (piena_spot_cell (object->at));
      PienaSpot cell[] = {
        first, { first.pie + 1, first.na }, { first.pie + 1, first.na + 1 }, { first.pie, first.na + 1 }
      };

      g_array_append_vals (g_array_set_size (spots, 0), cell, G_N_ELEMENTS (cell));
    }
  for (guint i = 0; i < spots->len; i++)
    {
      PienaSpot spot = g_array_index (spots, PienaSpot, i);
      PienaPoint corner =
          piena_grid_project (grid, PIENA_SPOT (spot.pie - object->at.pie, spot.na - object->at.na), 0);

      corner = PIENA_POINT (vertex.x + corner.x, vertex.y + corner.y);
      shape.badge =
          PIENA_POINT (shape.badge.x + corner.x / spots->len, shape.badge.y + corner.y / spots->len);
      g_array_append_val (shape.corners, corner);
    }

  /* A shape of no size would have nothing to see or click. */
  gboolean has_no_size =
      spots->len == 1 || (!object->points && object->size.pie == 0 && object->size.na == 0);
  shape.pinned = shape.role == ROLE_SHAPE && (is_point || has_no_size);
  shape.has_badge =
      shape.pinned || (shape.role != ROLE_SHAPE && shape.closed && object->figure != PIENA_FIGURE_TEXT);
  if (shape.pinned)
    {
      shape.radius *= 0.7;
      shape.badge = PIENA_POINT (vertex.x, vertex.y - 2 * shape.radius);
    }
  return shape;
}

PienaRect
piena_figure_get_box (const PienaObject *object, const PienaGrid *grid, PienaPoint vertex)
{
  g_auto (Shape) shape = shape_make (object, grid, vertex);
  double reach = shape.has_badge ? shape.radius : 0;
  PienaPoint low = { shape.badge.x - reach, shape.badge.y - reach },
             high = { shape.badge.x + reach, shape.badge.y + reach };

  for (guint i = 0; i < shape.corners->len; i++)
    {
      PienaPoint corner = g_array_index (shape.corners, PienaPoint, i);

      low = PIENA_POINT (fmin (low.x, corner.x), fmin (low.y, corner.y));
      high = PIENA_POINT (fmax (high.x, corner.x), fmax (high.y, corner.y));
    }
  return piena_rect_grow (piena_rect_between (low, high), 1);
}

static double
distance_to_segment (PienaPoint point, PienaPoint a, PienaPoint b)
{
  double dx = b.x - a.x, dy = b.y - a.y, length = dx * dx + dy * dy;
  double along = length > 0 ? CLAMP (((point.x - a.x) * dx + (point.y - a.y) * dy) / length, 0, 1) : 0;

  return hypot (a.x + along * dx - point.x, a.y + along * dy - point.y);
}

gboolean
piena_figure_is_hit (const PienaObject *object, const PienaGrid *grid, PienaPoint vertex, PienaPoint point,
                     double tolerance)
{
  g_auto (Shape) shape = shape_make (object, grid, vertex);
  const PienaPoint *corners = (const PienaPoint *) shape.corners->data;
  guint count = shape.corners->len;

  if (shape.has_badge && hypot (point.x - shape.badge.x, point.y - shape.badge.y) <= shape.radius)
    return TRUE;
  if (shape.pinned)
    return distance_to_segment (point, vertex, shape.badge) <= fmax (tolerance, shape.radius / 2);
  for (guint i = shape.closed ? 0 : 1; i < count; i++)
    if (distance_to_segment (point, corners[(i + count - 1) % count], corners[i]) <= tolerance)
      return TRUE;

  PienaSpot apart = piena_grid_unproject (grid, PIENA_POINT (point.x - vertex.x, point.y - vertex.y), 0);
  return shape.closed
         && piena_object_contains (object, NULL, grid,
                                   PIENA_SPOT (object->at.pie + apart.pie, object->at.na + apart.na));
}

static void
collect_figure (const PienaEntry *entry, gpointer found)
{
  if (!entry->tile_art)
    g_ptr_array_add (found, entry->object);
}

static int
compare_order (gconstpointer first, gconstpointer second)
{
  gint64 a = (*(PienaObject *const *) first)->order, b = (*(PienaObject *const *) second)->order;

  return (a > b) - (a < b);
}

GPtrArray *
piena_figures_find (const PienaSceneState *scene_state, const PienaSceneLayer *scene_layer, PienaRect rect)
{
  GPtrArray *found = g_ptr_array_new ();

  if (scene_layer->n_figures > 0)
    piena_scene_layer_foreach_in_rect (scene_layer, rect, collect_figure, found);
  for (guint i = found->len; i-- > 0;)
    if (piena_scene_state_cuts_away (scene_state, found->pdata[i]))
      g_ptr_array_remove_index_fast (found, i);
  g_ptr_array_sort (found, compare_order);
  return found;
}

/* Drawing */

static void
set_colour (cairo_t *cr, guint32 colour, double alpha)
{
  cairo_set_source_rgba (cr, (colour >> 16 & 0xff) / 255.0, (colour >> 8 & 0xff) / 255.0,
                         (colour & 0xff) / 255.0, alpha);
}

static PienaPoint
to_view (const PienaView *view, PienaPoint point)
{
  double x = point.x * view->scale - (double) view->left, y = point.y * view->scale - (double) view->top;

  return PIENA_POINT (CLAMP (x, -MAX_DEVICE_COORDINATE, MAX_DEVICE_COORDINATE),
                      CLAMP (y, -MAX_DEVICE_COORDINATE, MAX_DEVICE_COORDINATE));
}

/* A dark halo keeps the line visible on any art. */
static void
stroke_with_halo (cairo_t *cr, guint32 colour, double opacity)
{
  set_colour (cr, 0, 0.45 * opacity);
  cairo_set_line_width (cr, HALO_WIDTH);
  cairo_stroke_preserve (cr);
  set_colour (cr, colour, opacity);
  cairo_set_line_width (cr, LINE_WIDTH);
  cairo_stroke (cr);
}

/* Each role has its own sign, so that colour is not the only cue. It fits a circle of radius 1. */
static void
draw_sign (cairo_t *cr, Role role)
{
  static const PienaPoint flag[] = {
    { -0.38, 0.62 }, { -0.38, -0.58 }, { 0.62, -0.22 }, { -0.2, 0.12 }, { -0.2, 0.62 }
  };
  static const PienaPoint bolt[] = { { 0.18, -0.7 }, { -0.42, 0.12 }, { -0.04, 0.12 },
                                     { -0.18, 0.7 }, { 0.42, -0.14 }, { 0.04, -0.14 } };

  switch (role)
    {
    case ROLE_SHAPE:
      cairo_arc (cr, 0, 0, 0.38, 0, 2 * G_PI);
      break;
    case ROLE_HOTSPOT:
      for (guint i = 0; i < G_N_ELEMENTS (bolt); i++)
        cairo_line_to (cr, bolt[i].x, bolt[i].y);
      break;
    case ROLE_SPAWN:
      for (guint i = 0; i < G_N_ELEMENTS (flag); i++)
        cairo_line_to (cr, flag[i].x, flag[i].y);
      break;
    case ROLE_NPC:
      cairo_arc (cr, 0, -0.3, 0.28, 0, 2 * G_PI);
      cairo_new_sub_path (cr);
      cairo_arc (cr, 0, 0.55, 0.48, G_PI, 2 * G_PI);
      break;
    case ROLE_TELEPORT:
      for (int turn = 0; turn < 3; turn++)
        cairo_arc (cr, turn % 2 ? -0.14 : 0.04, 0.06, 0.18 * (turn + 1), G_PI * (turn + 1),
                   G_PI * (turn + 2));
      cairo_set_line_width (cr, 0.17);
      cairo_stroke (cr);
      break;
    }
  cairo_fill (cr);
}

static void
draw_badge (cairo_t *cr, const Shape *shape, const PienaView *view, double opacity)
{
  PienaPoint centre = to_view (view, shape->badge);
  double radius = shape->radius * view->scale;

  if (shape->pinned)
    {
      cairo_move_to (cr, centre.x, centre.y + 2 * radius);
      cairo_arc (cr, centre.x, centre.y, radius, G_PI * 5 / 6, G_PI / 6);
    }
  else
    cairo_arc (cr, centre.x, centre.y, radius, 0, 2 * G_PI);
  cairo_close_path (cr);
  set_colour (cr, role_colours[shape->role], opacity);
  cairo_fill_preserve (cr);
  if (radius < MIN_BADGE_RADIUS)
    {
      stroke_with_halo (cr, role_colours[shape->role], opacity);
      return;
    }
  set_colour (cr, 0xffffff, 0.9 * opacity);
  cairo_set_line_width (cr, 1);
  cairo_stroke (cr);

  cairo_save (cr);
  cairo_translate (cr, centre.x, centre.y);
  cairo_scale (cr, radius, radius);
  set_colour (cr, 0xffffff, opacity);
  draw_sign (cr, shape->role);
  cairo_restore (cr);
}

static void
draw_text (cairo_t *cr, const PienaObject *object, const PienaView *view, PienaPoint vertex, double opacity)
{
  cairo_save (cr);
  cairo_translate (cr, vertex.x * view->scale - (double) view->left,
                   vertex.y * view->scale - (double) view->top);
  cairo_scale (cr, view->scale, view->scale);
  cairo_rotate (cr, object->rotation * G_PI / 180);
  piena_text_draw (cr, object, opacity);
  cairo_restore (cr);
}

static void
draw_figure (cairo_t *cr, const PienaSceneState *scene_state, const PienaSceneLayer *scene_layer,
             const PienaObject *object, const PienaView *view)
{
  PienaPoint vertex = piena_object_get_vertex (object, scene_state->map, scene_layer->offset);
  double opacity = (scene_layer->tint >> 24) / 255.0 * object->opacity;
  g_auto (Shape) shape = shape_make (object, scene_state->grid, vertex);

  if (object->figure == PIENA_FIGURE_TEXT && object->text && *object->text && !shape.pinned)
    {
      draw_text (cr, object, view, vertex, opacity);
      return;
    }

  for (guint i = 0; i < shape.corners->len; i++)
    {
      PienaPoint corner = to_view (view, g_array_index (shape.corners, PienaPoint, i));
      cairo_line_to (cr, corner.x, corner.y);
    }
  if (shape.closed)
    {
      cairo_close_path (cr);
      set_colour (cr, role_colours[shape.role], 0.22 * opacity);
      cairo_fill_preserve (cr);
    }
  if (shape.pinned)
    cairo_new_path (cr);
  else
    stroke_with_halo (cr, role_colours[shape.role], opacity);
  if (shape.has_badge)
    draw_badge (cr, &shape, view, opacity);
}

void
piena_figures_draw (const PienaSceneState *scene_state, const PienaPixels *pixels, const PienaView *view)
{
  g_autoptr (cairo_surface_t) surface = NULL;
  g_autoptr (cairo_t) cr = NULL;

  for (guint i = 0; i < scene_state->scene_layers->len; i++)
    {
      const PienaSceneLayer *scene_layer = scene_state->scene_layers->pdata[i];
      g_autoptr (GPtrArray) found =
          piena_figures_find (scene_state, scene_layer, piena_view_get_rect (view, PIENA_SPREAD));

      if (found->len > 0 && !cr)
        {
          cr = cairo_create (surface = piena_pixels_wrap (pixels));
          cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
          cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
          cairo_set_fill_rule (cr, CAIRO_FILL_RULE_EVEN_ODD);
        }
      for (guint j = 0; j < found->len; j++)
        draw_figure (cr, scene_state, scene_layer, found->pdata[j], view);
    }
}
