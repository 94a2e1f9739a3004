#include "ui/links/links.h"

#include "model/references.h"
#include "play/walk/coverage.h"
#include "ui/files/files.h"
#include "ui/logic/background-check.h"
#include "ui/logic/drawing.h"
#include "ui/logic/other-map.h"

#include <math.h>

#define TELEPORT_COLOUR 0xffd9a8ffu
#define ROUTE_COLOUR 0xffffd23fu
#define HEAD 10 /* widget pixels */
#define STUB 30 /* the length of an arrow that leaves the map */
#define LABEL_HEIGHT 16
#define MAX_HOLDERS 500 /* of a larger selection, only the first show their references */
#define FARTHEST 30000  /* surface pixels from the origin that Cairo is asked to draw at */

/* The background check says what leads where. The ends are read from the live map, so that arrows follow a
 * drag. */
typedef struct
{
  PienaPage *page;
  PienaMap *map;
  PienaCanvas *canvas;
  const PienaObjectIndex *logic;
  cairo_t *cr; /* in widget pixels */
  int n_exits; /* how many arrows to other maps the current object has so far */
} Painter;

static PienaPoint
locate_spot (const Painter *painter, PienaSpot spot, double level, PienaPoint offset)
{
  PienaPoint pixel = piena_grid_project (piena_map_get_grid (painter->map), spot, level);
  graphene_point_t point =
      piena_canvas_to_widget (painter->canvas, PIENA_POINT (pixel.x + offset.x, pixel.y + offset.y));

  return PIENA_POINT (point.x, point.y);
}

static PienaPoint
locate_cell (const Painter *painter, PienaCell cell)
{
  return locate_spot (painter, piena_cell_centre (cell), piena_map_get_level (painter->map, cell),
                      PIENA_POINT (0, 0));
}

/* Where it shows, with its layer's offset. */
static PienaPoint
locate_object (const Painter *painter, const PienaObject *object)
{
  PienaArea area = piena_object_get_cells (object, painter->map);
  PienaSpot spot = { area.pie + area.n_pie / 2.0, area.na + area.n_na / 2.0 };

  if (object->points && object->points->len > 0 && object->figure == PIENA_FIGURE_POLYLINE)
    {
      PienaSpot first = g_array_index (object->points, PienaSpot, 0);

      spot = PIENA_SPOT (object->at.pie + first.pie, object->at.na + first.na);
    }
  return locate_spot (painter, spot, piena_map_get_object_level (painter->map, object),
                      piena_layer_get_effect (piena_map_get_layer (painter->map, object->layer)).offset);
}

static gboolean
crosses_view (const Painter *painter, PienaPoint from, PienaPoint to, int margin)
{
  GtkWidget *canvas = GTK_WIDGET (painter->canvas);

  return piena_rect_overlaps (
      piena_rect_grow (piena_rect_between (from, to), margin),
      PIENA_RECT (0, 0, gtk_widget_get_width (canvas), gtk_widget_get_height (canvas)));
}

/* Pulls a far end in along the line. */
static PienaPoint
keep_near (PienaPoint end, PienaPoint other)
{
  double length = hypot (end.x - other.x, end.y - other.y), excess = hypot (end.x, end.y) - FARTHEST;

  if (excess <= 0 || excess >= length)
    return end;
  return PIENA_POINT (end.x + (other.x - end.x) * excess / length,
                      end.y + (other.y - end.y) * excess / length);
}

/* It bows to its left, so that the ways there and back lie apart. */
static void
draw_arrow (const Painter *painter, PienaPoint from, PienaPoint to, guint32 colour, gboolean is_selected)
{
  from = keep_near (from, to);
  to = keep_near (to, from);

  double dx = to.x - from.x, dy = to.y - from.y, length = hypot (dx, dy);
  if (length < HEAD || !crosses_view (painter, from, to, 2 * STUB))
    return;

  /* Unless it is selected, an arrow that leaves the view only hints at its direction. */
  gboolean shows_start = crosses_view (painter, from, from, STUB),
           shows_tip = crosses_view (painter, to, to, STUB);
  if (!is_selected && !(shows_start && shows_tip) && length > 2 * STUB)
    {
      dx *= 2 * STUB / length;
      dy *= 2 * STUB / length;
      length = 2 * STUB;
      from = shows_start ? from : PIENA_POINT (to.x - dx, to.y - dy);
      to = PIENA_POINT (from.x + dx, from.y + dy);
    }

  double bow = MIN (0.12, STUB / length);
  PienaPoint middle = { from.x + dx / 2 + dy * bow, from.y + dy / 2 - dx * bow };
  double angle = atan2 (to.y - middle.y, to.x - middle.x);
  cairo_move_to (painter->cr, from.x, from.y);
  cairo_curve_to (painter->cr, middle.x, middle.y, middle.x, middle.y, to.x, to.y);
  cairo_move_to (painter->cr, to.x - HEAD * cos (angle - 0.45), to.y - HEAD * sin (angle - 0.45));
  cairo_line_to (painter->cr, to.x, to.y);
  cairo_line_to (painter->cr, to.x - HEAD * cos (angle + 0.45), to.y - HEAD * sin (angle + 0.45));
  piena_stroke_rimmed (painter->cr, is_selected ? 0xffffffff : colour, is_selected ? 2.2 : 1.2);
}

static void
draw_exit (const Painter *painter, PienaPoint from, GFile *file, int place, gboolean is_selected)
{
  if (!crosses_view (painter, from, from, 10 * STUB))
    return;

  g_autofree char *name = piena_file_dup_name (file);
  draw_arrow (painter, from, PIENA_POINT (from.x + STUB, from.y - STUB + place * LABEL_HEIGHT),
              TELEPORT_COLOUR, is_selected);
  cairo_save (painter->cr);
  cairo_translate (painter->cr, from.x + STUB + 6, from.y - STUB - 4 + place * LABEL_HEIGHT);
  piena_draw_rimmed_text (painter->cr, name, 11, 0);
  cairo_restore (painter->cr);
}

static const PienaObject *
resolve_live (const Painter *painter, const PienaObject *object, const char *key)
{
  const PienaObject *known = piena_object_index_resolve (painter->logic, object, key);

  return known ? piena_map_get_object (painter->map, known->id) : NULL;
}

static void
draw_link (const Painter *painter, const PienaObject *stored)
{
  g_autoptr (PienaObject) object = piena_map_resolve_object (painter->map, stored);
  gboolean is_selected = piena_editor_is_selected (piena_page_get_editor (painter->page), object->id);
  gboolean is_teleport = piena_object_get_role (object) == PIENA_ROLE_TELEPORT;
  PienaCell cell;

  if (!object->visible || !piena_layer_get_effect (piena_map_get_layer (painter->map, object->layer)).visible
      || (!is_teleport && piena_object_get_behavior (object) != PIENA_BEHAVIOR_ROUTE))
    return;

  const PienaObject *target =
      resolve_live (painter, object, is_teleport ? PIENA_KEY_TARGET : PIENA_KEY_ROUTE);
  PienaPoint from = locate_object (painter, object);
  if (is_teleport && piena_object_get_target_map (object))
    draw_exit (painter, from, piena_object_get_target_map (object), 0, is_selected);
  else if (target)
    draw_arrow (painter, from, locate_object (painter, target), is_teleport ? TELEPORT_COLOUR : ROUTE_COLOUR,
                is_selected);
  else if (is_teleport && piena_object_get_target_cell (object, &cell))
    draw_arrow (painter, from, locate_cell (painter, cell), TELEPORT_COLOUR, is_selected);
}

static PienaReferenceAction
draw_reference (PienaReference *reference, gpointer data)
{
  Painter *painter = data;
  const PienaObject *target =
      reference->type == PIENA_REFERENCE_OBJECT ? piena_map_get_object (painter->map, reference->id) : NULL;

  if (reference->is_built_in)
    return PIENA_REFERENCE_KEEP;

  PienaPoint from = locate_object (painter, reference->holder.object);
  if (!piena_other_map_is_own (painter->page, reference->map))
    draw_exit (painter, from, reference->map, painter->n_exits++, TRUE);
  else if (target || reference->type == PIENA_REFERENCE_CELL)
    draw_arrow (painter, from,
                target ? locate_object (painter, target) : locate_cell (painter, reference->cell), 0, TRUE);
  return PIENA_REFERENCE_KEEP;
}

/* To the objects and cells that the user's properties of @stored name, at any depth. */
static void
draw_references (Painter *painter, const PienaObject *stored)
{
  g_autoptr (PienaObject) object = piena_map_resolve_object (painter->map, stored);

  painter->n_exits =
      piena_object_get_role (object) == PIENA_ROLE_TELEPORT && piena_object_get_target_map (object);
  piena_object_rewrite_references (
      object, painter->map,
      &(PienaVisitor){ PIENA_REFERENCE_OBJECT | PIENA_REFERENCE_CELL, draw_reference, painter });
}

static void
draw_links (PienaPage *page, cairo_t *cr, PienaCanvas *canvas)
{
  static const PienaRole roles[] = { PIENA_ROLE_NPC, PIENA_ROLE_TELEPORT };
  Painter painter = { page, piena_page_get_map (page), canvas,
                      piena_background_check_get_logic (piena_background_check_get (page)), .cr = cr };

  if (!painter.logic || !piena_scene_get_display_options (piena_page_get_scene (page))->shapes
      || piena_other_map_is_shown (page))
    return;
  cairo_save (cr);
  piena_use_widget_pixels (cr, canvas);
  for (guint i = 0; i < G_N_ELEMENTS (roles); i++)
    {
      const GPtrArray *known = piena_object_index_list (painter.logic, roles[i]);

      for (guint j = 0; j < known->len; j++)
        {
          const PienaObject *object =
              piena_map_get_object (painter.map, ((PienaObject *) known->pdata[j])->id);

          if (object)
            draw_link (&painter, object);
        }
    }

  const GArray *selected = piena_editor_get_objects (piena_page_get_editor (page));
  for (guint i = 0; i < MIN (selected->len, MAX_HOLDERS); i++)
    {
      const PienaObject *object = piena_map_get_object (painter.map, g_array_index (selected, guint, i));

      if (object)
        draw_references (&painter, object);
    }
  cairo_restore (cr);
}

static void
page_added (PienaWindow *window, PienaPage *page)
{
  g_signal_connect_object (piena_page_get_canvas (page), "draw-overlay", G_CALLBACK (draw_links), page,
                           G_CONNECT_SWAPPED);
}

void
piena_links_attach (PienaWindow *window)
{
  g_signal_connect (window, "page-added", G_CALLBACK (page_added), NULL);
}
