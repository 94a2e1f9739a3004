#include "render/paint/shapes.h"

#include "render/index/shape.h"
#include "render/paint/text.h"

/* In the view's pixels. */
#define LINE_WIDTH 1.5
#define HALO_WIDTH 3.5
#define MIN_BADGE_RADIUS 3.0

/* Cairo's coordinates overflow silently a little beyond this. */
#define MAX_DEVICE_COORDINATE 4e6

/* By PienaMarkerKind. */
static const guint32 kind_colours[] = { 0x3584e4, 0xf5a211, 0x26a269, 0xe66100, 0xa347ba };

static guint32
get_colour (const PienaObjectShape *shape)
{
  return shape->colour ?: kind_colours[shape->kind];
}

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

/* Each kind has its own sign, so that colour is not the only cue. It fits a circle of radius 1. */
static void
draw_sign (cairo_t *cr, PienaMarkerKind kind)
{
  static const PienaPoint flag[] = {
    { -0.38, 0.62 }, { -0.38, -0.58 }, { 0.62, -0.22 }, { -0.2, 0.12 }, { -0.2, 0.62 }
  };
  static const PienaPoint bolt[] = { { 0.18, -0.7 }, { -0.42, 0.12 }, { -0.04, 0.12 },
                                     { -0.18, 0.7 }, { 0.42, -0.14 }, { 0.04, -0.14 } };

  switch (kind)
    {
    case PIENA_MARKER_PLAIN:
      cairo_arc (cr, 0, 0, 0.38, 0, 2 * G_PI);
      break;
    case PIENA_MARKER_HOTSPOT:
      for (guint i = 0; i < G_N_ELEMENTS (bolt); i++)
        cairo_line_to (cr, bolt[i].x, bolt[i].y);
      break;
    case PIENA_MARKER_SPAWN:
      for (guint i = 0; i < G_N_ELEMENTS (flag); i++)
        cairo_line_to (cr, flag[i].x, flag[i].y);
      break;
    case PIENA_MARKER_NPC:
      cairo_arc (cr, 0, -0.3, 0.28, 0, 2 * G_PI);
      cairo_new_sub_path (cr);
      cairo_arc (cr, 0, 0.55, 0.48, G_PI, 2 * G_PI);
      break;
    case PIENA_MARKER_TELEPORT:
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
draw_badge (cairo_t *cr, const PienaObjectShape *shape, const PienaView *view, double opacity)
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
  set_colour (cr, get_colour (shape), opacity);
  cairo_fill_preserve (cr);
  if (radius < MIN_BADGE_RADIUS)
    {
      stroke_with_halo (cr, get_colour (shape), opacity);
      return;
    }
  set_colour (cr, 0xffffff, 0.9 * opacity);
  cairo_set_line_width (cr, 1);
  cairo_stroke (cr);

  cairo_save (cr);
  cairo_translate (cr, centre.x, centre.y);
  cairo_scale (cr, radius, radius);
  set_colour (cr, shape->colour ? piena_colour_get_contrasting (shape->colour) : 0xffffff, opacity);
  draw_sign (cr, shape->kind);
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

/* An instance is seen by its contents, so its own figure keeps in the background. */
static void
draw_outline (cairo_t *cr, double opacity)
{
  cairo_close_path (cr);
  set_colour (cr, 0, 0.25 * opacity);
  cairo_set_line_width (cr, 2.5);
  cairo_stroke_preserve (cr);
  set_colour (cr, 0xffffff, 0.6 * opacity);
  cairo_set_line_width (cr, 1);
  cairo_stroke (cr);
}

/* Faint, since a painting may have hundreds. */
static void
draw_mask_outline (cairo_t *cr, const GPtrArray *outline, const PienaView *view, double opacity)
{
  for (guint i = 0; i < outline->len; i++)
    {
      const GArray *ring = outline->pdata[i];

      cairo_new_sub_path (cr);
      for (guint j = 0; j < ring->len; j++)
        {
          PienaPoint corner = to_view (view, g_array_index (ring, PienaPoint, j));

          cairo_line_to (cr, corner.x, corner.y);
        }
      cairo_close_path (cr);
    }
  draw_outline (cr, opacity);
}

static void
draw_shape (cairo_t *cr, const PienaSceneState *state, const PienaSceneLayer *scene_layer,
            const PienaObject *object, const PienaView *view)
{
  PienaPoint vertex = piena_object_get_vertex (object, state->map, scene_layer->offset);
  double opacity = (scene_layer->tint >> 24) / 255.0 * object->opacity;
  g_auto (PienaObjectShape) shape = piena_object_shape_make (object, state->map, vertex);

  if (piena_object_is_mask (object))
    {
      g_autoptr (GPtrArray) outline =
          piena_object_dup_mask_outline (object, state->grid, scene_layer->offset);

      draw_mask_outline (cr, outline, view, opacity);
    }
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
  /* Its walls show where it is. */
  if (object->building.type != PIENA_BUILDING_NONE)
    {
      cairo_new_path (cr);
      return;
    }
  if (object->instance && !shape.pinned)
    {
      draw_outline (cr, opacity);
      return;
    }
  if (shape.closed)
    {
      cairo_close_path (cr);
      set_colour (cr, get_colour (&shape), 0.22 * opacity);
      cairo_fill_preserve (cr);
    }
  if (shape.pinned)
    cairo_new_path (cr);
  else
    stroke_with_halo (cr, get_colour (&shape), opacity);
  if (shape.has_badge)
    draw_badge (cr, &shape, view, opacity);
}

void
piena_shapes_draw (const PienaSceneState *state, const PienaPixels *pixels, const PienaView *view)
{
  g_autoptr (cairo_surface_t) surface = NULL;
  g_autoptr (cairo_t) cr = NULL;

  for (guint i = 0; i < state->layers->len; i++)
    {
      const PienaSceneLayer *scene_layer = state->layers->pdata[i];
      g_autoptr (GPtrArray) found =
          piena_scene_state_find_shapes (state, scene_layer, piena_view_get_rect (view, PIENA_SPREAD));

      if (found->len > 0 && !cr)
        {
          cr = cairo_create (surface = piena_pixels_wrap (pixels));
          cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
          cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
          cairo_set_fill_rule (cr, CAIRO_FILL_RULE_EVEN_ODD);
        }
      for (guint j = 0; j < found->len; j++)
        draw_shape (cr, state, scene_layer, found->pdata[j], view);
    }
}
