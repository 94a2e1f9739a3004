#include "ui/overview/graph-drawing.h"

#include "ui/thumbnails/thumbnails.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>
#include <math.h>

#define LEAST_NAMED_ZOOM 0.22
#define LEAST_PICTURED_ZOOM 0.08 /* once the maps are read, which hundreds of thumbnails would hold up */

static const GdkRGBA broken_colour = { 0.92f, 0.2f, 0.2f, 1 }, chosen_colour = { 0.21f, 0.52f, 0.89f, 1 };

typedef struct
{
  const PienaMapGraph *graph;
  const PienaGraphView *view;
  GtkWidget *widget;
  cairo_t *cr;
  GdkRGBA ink, paper;
  graphene_rect_t visible;
  double head; /* the length of an arrow's head */
} Painting;

static void
set_colour (cairo_t *cr, const GdkRGBA *colour, double alpha)
{
  cairo_set_source_rgba (cr, colour->red, colour->green, colour->blue, alpha);
}

static graphene_rect_t
locate (const Painting *painting, guint card)
{
  const graphene_rect_t *box = &piena_map_graph_get_card (painting->graph, card)->box;
  const PienaGraphView *view = painting->view;

  return GRAPHENE_RECT_INIT (round (box->origin.x * view->zoom + view->left),
                             round (box->origin.y * view->zoom + view->top),
                             ceil (box->size.width * view->zoom), ceil (box->size.height * view->zoom));
}

static void
draw_head (cairo_t *cr, PienaPoint from, PienaPoint tip, double length)
{
  double angle = atan2 (from.y - tip.y, from.x - tip.x);

  cairo_move_to (cr, tip.x, tip.y);
  cairo_line_to (cr, tip.x + length * cos (angle - 0.45), tip.y + length * sin (angle - 0.45));
  cairo_line_to (cr, tip.x + length * cos (angle + 0.45), tip.y + length * sin (angle + 0.45));
  cairo_fill (cr);
}

static PienaPoint
advance (PienaPoint from, PienaPoint towards, double length)
{
  double share = length / MAX (hypot (towards.x - from.x, towards.y - from.y), 1e-6);

  return PIENA_POINT (from.x + (towards.x - from.x) * share, from.y + (towards.y - from.y) * share);
}

/* A curve between two @ends that is drawn towards @bend. A broken arrow is dashed, and its broken head red.
 */
static void
draw_arrow (cairo_t *cr, const PienaMapArrow *arrow, const PienaPoint *ends, PienaPoint bend, double head,
            const GdkRGBA *colour)
{
  gboolean is_broken = arrow->broken[0] || arrow->broken[1];
  PienaPoint a = advance (ends[0], bend, arrow->leads[0] * head * 0.7),
             b = advance (ends[1], bend, arrow->leads[1] * head * 0.7);

  set_colour (cr, is_broken ? &broken_colour : colour, is_broken ? 1 : colour->alpha);
  cairo_set_line_width (cr, MAX (head / 6, 1));
  cairo_set_dash (cr, (double[]){ head / 2.5 }, is_broken, 0);
  cairo_move_to (cr, a.x, a.y);
  cairo_curve_to (cr, (a.x + 2 * bend.x) / 3, (a.y + 2 * bend.y) / 3, (b.x + 2 * bend.x) / 3,
                  (b.y + 2 * bend.y) / 3, b.x, b.y);
  cairo_stroke (cr);
  cairo_set_dash (cr, NULL, 0, 0);
  for (int end = 0; end < 2; end++)
    if (arrow->leads[end])
      {
        set_colour (cr, arrow->broken[end] ? &broken_colour : colour, arrow->broken[end] ? 1 : colour->alpha);
        draw_head (cr, bend, ends[end], head);
      }
}

static PienaPoint
get_centre (const graphene_rect_t *box)
{
  return PIENA_POINT (box->origin.x + box->size.width / 2, box->origin.y + box->size.height / 2);
}

/* Where the line from the centre of @box to @target leaves it. */
static PienaPoint
leave (const graphene_rect_t *box, PienaPoint target)
{
  PienaPoint centre = get_centre (box);
  double dx = target.x - centre.x, dy = target.y - centre.y;
  double share = 0.52 / MAX (MAX (fabs (dx) / box->size.width, fabs (dy) / box->size.height), 1e-6);

  return PIENA_POINT (centre.x + dx * share, centre.y + dy * share);
}

/* An arrow that passes other cards is bent, so that it does not seem to join them. */
static void
draw_link (const Painting *painting, const PienaMapArrow *arrow, const GdkRGBA *colour)
{
  graphene_rect_t boxes[2] = { locate (painting, arrow->cards[0]), locate (painting, arrow->cards[1]) },
                  around;
  PienaPoint a = get_centre (&boxes[0]), b = get_centre (&boxes[1]);
  double zoom = painting->view->zoom, length = hypot (b.x - a.x, b.y - a.y);
  gboolean is_short =
      fabs (b.x - a.x) < 1.5 * PIENA_CARD_STEP_X * zoom && fabs (b.y - a.y) < 1.5 * PIENA_CARD_STEP_Y * zoom;
  double aside = is_short ? 0 : PIENA_CARD_STEP_Y * zoom / length;
  PienaPoint bend = { (a.x + b.x) / 2 + (b.y - a.y) * aside * 1.2,
                      (a.y + b.y) / 2 - (b.x - a.x) * aside * 0.8 };

  graphene_rect_union (&boxes[0], &boxes[1], &around);
  graphene_rect_inset (&around, -boxes[0].size.width, -boxes[0].size.width);
  if (graphene_rect_intersection (&around, &painting->visible, NULL))
    draw_arrow (painting->cr, arrow, (PienaPoint[]){ leave (&boxes[0], bend), leave (&boxes[1], bend) }, bend,
                painting->head, colour);
}

static void
draw_sign (const Painting *painting, const char *sign, PienaPoint centre, double size)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (painting->widget, sign);
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string ("Bold");
  int width, height;

  pango_font_description_set_absolute_size (font, MAX (round (size * painting->view->zoom), 6) * PANGO_SCALE);
  pango_layout_set_font_description (layout, font);
  pango_layout_get_pixel_size (layout, &width, &height);
  set_colour (painting->cr, &broken_colour, 1);
  cairo_move_to (painting->cr, centre.x - width / 2.0, centre.y - height / 2.0);
  pango_cairo_show_layout (painting->cr, layout);
  cairo_new_path (painting->cr);
}

/* A short arrow from the card's top, for teleports to what has no card. It points at none. */
static void
draw_stub (const Painting *painting, const graphene_rect_t *box, gboolean is_broken)
{
  double zoom = painting->view->zoom, side = is_broken ? 1 : -1;
  PienaPoint start = { get_centre (box).x + side * box->size.width * 0.22, box->origin.y };
  PienaPoint tip = { start.x + side * 32 * zoom, start.y - 24 * zoom };

  draw_arrow (painting->cr, &(PienaMapArrow){ .leads[1] = TRUE, .broken[1] = is_broken },
              (PienaPoint[]){ start, tip }, PIENA_POINT ((start.x + tip.x) / 2, (start.y + tip.y) / 2),
              painting->head, &painting->ink);
  if (is_broken)
    draw_sign (painting, "?", PIENA_POINT (tip.x + 9 * zoom, tip.y - 5 * zoom), 20);
}

static void
draw_name (const Painting *painting, PienaProjectMap *map, const graphene_rect_t *box)
{
  cairo_t *cr = painting->cr;
  g_autoptr (PangoLayout) layout =
      gtk_widget_create_pango_layout (painting->widget, piena_project_map_get_name (map));
  g_autoptr (PangoFontDescription) font = pango_font_description_new ();
  int height;

  pango_font_description_set_absolute_size (font,
                                            round (CLAMP (14 * painting->view->zoom, 9, 16)) * PANGO_SCALE);
  pango_layout_set_font_description (layout, font);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_width (layout, (int) box->size.width * PANGO_SCALE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
  pango_layout_set_alignment (layout, PANGO_ALIGN_CENTER);
  pango_layout_get_pixel_size (layout, NULL, &height);

  double band = MAX (height, (PIENA_CARD_HEIGHT - PIENA_THUMBNAIL_HEIGHT) * painting->view->zoom);
  set_colour (cr, &painting->paper, 0.85);
  cairo_rectangle (cr, box->origin.x, box->origin.y + box->size.height - band, box->size.width, band);
  cairo_fill (cr);
  set_colour (cr, &painting->ink, 1);
  cairo_move_to (cr, box->origin.x, round (box->origin.y + box->size.height - (band + height) / 2));
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);
}

static void
draw_card (const Painting *painting, guint number)
{
  const PienaMapCard *card = piena_map_graph_get_card (painting->graph, number);
  const PienaSummary *summary = piena_project_map_get_summary (card->map);
  gboolean is_chosen = (int) number == painting->view->chosen,
           is_faulty = card->n_broken || (summary && summary->fault);
  graphene_rect_t box = locate (painting, number), picture = box;
  cairo_t *cr = painting->cr;

  if (!graphene_rect_intersection (&box, &painting->visible, NULL))
    return;
  picture.size.height = picture.size.width * PIENA_THUMBNAIL_HEIGHT / PIENA_THUMBNAIL_WIDTH;
  set_colour (cr, &painting->paper, 1);
  cairo_rectangle (cr, box.origin.x, box.origin.y, box.size.width, box.size.height);
  cairo_fill (cr);
  if (summary && summary->fault)
    draw_sign (painting, "!", get_centre (&picture), 56);
  else if (painting->view->zoom >= (painting->graph->n_unread ? LEAST_NAMED_ZOOM : LEAST_PICTURED_ZOOM))
    piena_thumbnails_draw (cr, piena_project_map_get_file (card->map), &picture,
                           gtk_widget_get_scale_factor (painting->widget));
  if (painting->view->zoom >= LEAST_NAMED_ZOOM)
    draw_name (painting, card->map, &box);

  double width = is_chosen ? 3 : 1;
  set_colour (cr,
              is_chosen   ? &chosen_colour
              : is_faulty ? &broken_colour
                          : &painting->ink,
              is_chosen || is_faulty ? 1 : 0.3);
  cairo_set_line_width (cr, width);
  cairo_rectangle (cr, box.origin.x - 0.5, box.origin.y - 0.5, box.size.width + 1, box.size.height + 1);
  cairo_stroke (cr);
  if (card->lost->len > 0)
    draw_stub (painting, &box, TRUE);
  if (card->outside->len > 0)
    draw_stub (painting, &box, FALSE);
}

/* The arrows of the chosen card, or all the others. */
static void
draw_links (const Painting *painting, gboolean of_chosen)
{
  const GArray *arrows = painting->graph->arrows;
  int chosen = painting->view->chosen;
  GdkRGBA colour = of_chosen ? chosen_colour : painting->ink;

  if (!of_chosen)
    colour.alpha = chosen >= 0 ? 0.55f : 0.8f;
  for (guint i = 0; i < arrows->len; i++)
    {
      const PienaMapArrow *arrow = &g_array_index (arrows, PienaMapArrow, i);

      if (((int) arrow->cards[0] == chosen || (int) arrow->cards[1] == chosen) == of_chosen)
        draw_link (painting, arrow, &colour);
    }
}

void
piena_map_graph_draw (const PienaMapGraph *graph, const PienaGraphView *view, GtkWidget *widget, cairo_t *cr)
{
  float paper = piena_widget_is_dark (widget) ? 0.16f : 1;
  Painting painting = { graph,
                        view,
                        widget,
                        cr,
                        piena_widget_get_colour (widget),
                        { paper, paper, paper, 1 },
                        GRAPHENE_RECT_INIT (-40, -40, gtk_widget_get_width (widget) + 80,
                                            gtk_widget_get_height (widget) + 80),
                        CLAMP (16 * view->zoom, 3.5, 15) };

  draw_links (&painting, FALSE);
  for (guint i = 0; i < graph->cards->len; i++)
    draw_card (&painting, i);
  draw_links (&painting, TRUE);
}

static void
draw_sample (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer arrow)
{
  GdkRGBA ink = piena_widget_get_colour (GTK_WIDGET (area));

  draw_arrow (cr, arrow, (PienaPoint[]){ { 0, height / 2.0 }, { width, height / 2.0 } },
              PIENA_POINT (width / 2.0, height / 2.0), 9, &ink);
}

GtkWidget *
piena_map_graph_make_legend (void)
{
  static const struct
  {
    const char *meaning;
    PienaMapArrow arrow;
  } samples[] = {
    { N_ ("One way"), { .leads = { FALSE, TRUE } } },
    { N_ ("Both ways"), { .leads = { TRUE, TRUE } } },
    { N_ ("Broken"), { .leads = { FALSE, TRUE }, .broken = { FALSE, TRUE } } },
  };
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 5);

  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      GtkWidget *area = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", 28, "margin-start", 8,
                                      "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

      gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw_sample, (gpointer) &samples[i].arrow,
                                      NULL);
      gtk_box_append (GTK_BOX (row), area);
      gtk_box_append (GTK_BOX (row), g_object_new (GTK_TYPE_LABEL, "label", _ (samples[i].meaning),
                                                   "ellipsize", PANGO_ELLIPSIZE_END, NULL));
    }
  return row;
}
