#include "ui/play/marks.h"

#include "model/words.h"

#include <glib/gi18n.h>
#include <pango/pangocairo.h>

#define RIM 0xb0101418u
#define TINT 0x80000000u
#define NARROWEST_LETTERED 30 /* pixels; on narrower cells the letters run into each other */

/* They differ in lightness too, for the zooms at which no sign fits. */
static const guint32 hues[] = { 0x2f9e6e, 0x8c5a2b, 0xf0e442, 0xf5c98a, 0x0060b0, 0xd55e00,
                                0x56b4e9, 0x5a2a82, 0xe69f00, 0xcc79a7, 0x30343a, 0xeeeeee };

PienaMark
piena_mark_for_walk (PienaWalk walk, gboolean faint)
{
  switch (walk)
    {
    case PIENA_WALK_BLOCKED:
      return (
          PienaMark){ .colour = faint ? 0x50500818 : 0x90800c20, .sign = PIENA_SIGN_CROSS, .faint = faint };
    case PIENA_WALK_SEE_THROUGH:
      return (PienaMark){ .colour = 0x9056b4e9, .sign = PIENA_SIGN_RING };
    case PIENA_WALK_HIDDEN:
      return (PienaMark){ .colour = 0x905a2a82, .sign = PIENA_SIGN_SQUARE };
    default:
      return (PienaMark){ .colour = faint ? 0x18ffffff : 0x80f4ffe0, .sign = PIENA_SIGN_DOT, .faint = faint };
    }
}

PienaMark
piena_mark_for_kind (const char *kind)
{
  static const char *const usual[] = { "grass",  "dirt", "road", "sand",  "water", "building",
                                       "bridge", "tree", "prop", "plant", "wall" };
  PienaMark mark = { .colour = TINT | hues[g_str_hash (kind) % G_N_ELEMENTS (hues)],
                     .sign = PIENA_SIGN_TEXT };

  for (guint i = 0; i < G_N_ELEMENTS (usual); i++)
    if (g_str_equal (kind, usual[i]))
      mark.colour = TINT | hues[i];
  kind = piena_translate_kind (kind);
  g_utf8_strncpy (mark.text, kind, g_unichar_iswide (g_utf8_get_char (kind)) ? 1 : 3);
  return mark;
}

PienaMark
piena_mark_for_region (guint region)
{
  PienaMark mark = { .colour = 0x30ffffff, .sign = PIENA_SIGN_TEXT, .faint = region == 1 };

  if (region > 1)
    mark.colour = 0xa0000000 | hues[2 + region % (G_N_ELEMENTS (hues) - 4)];
  g_snprintf (mark.text, sizeof mark.text, "%u", region);
  return mark;
}

void
piena_set_source_colour (cairo_t *cr, guint32 colour)
{
  cairo_set_source_rgba (cr, (colour >> 16 & 255) / 255.0, (colour >> 8 & 255) / 255.0,
                         (colour & 255) / 255.0, (colour >> 24) / 255.0);
}

void
piena_stroke_rimmed (cairo_t *cr, guint32 colour, double width)
{
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  piena_set_source_colour (cr, RIM);
  cairo_set_line_width (cr, 2 * width);
  cairo_stroke_preserve (cr);
  piena_set_source_colour (cr, colour);
  cairo_set_line_width (cr, width);
  cairo_stroke (cr);
}

static PangoLayout *
lay_out (cairo_t *cr, const char *text, double size)
{
  PangoLayout *layout = pango_cairo_create_layout (cr);
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string ("Sans Bold");

  pango_font_description_set_absolute_size (font, size * PANGO_SCALE);
  pango_layout_set_font_description (layout, font);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_text (layout, text, -1);
  return layout;
}

int
piena_measure_rimmed_text (cairo_t *cr, const char *text, double size)
{
  g_autoptr (PangoLayout) layout = lay_out (cr, text, size);
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  return width;
}

void
piena_draw_rimmed_text (cairo_t *cr, const char *text, double size, double align)
{
  g_autoptr (PangoLayout) layout = lay_out (cr, text, size);
  int width, height;

  pango_layout_get_pixel_size (layout, &width, &height);
  cairo_move_to (cr, -width * align, -height / 2.0);
  pango_cairo_layout_path (cr, layout);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_width (cr, size / 4);
  piena_set_source_colour (cr, RIM);
  cairo_stroke_preserve (cr);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_fill (cr);
}

static void
draw_sign (const PienaMark *mark, cairo_t *cr, double width, double height)
{
  double radius = MIN (height, width / 2) / 6, line = CLAMP (radius / 3, 1, 4);

  if (mark->sign == PIENA_SIGN_TEXT)
    {
      if (width >= NARROWEST_LETTERED)
        piena_draw_rimmed_text (cr, mark->text,
                                MIN (CLAMP (2.2 * radius, 8, 28), 1.1 * width / strlen (mark->text)), 0.5);
      return;
    }
  if (mark->sign == PIENA_SIGN_CROSS)
    for (int side = -1; side <= 1; side += 2)
      {
        cairo_move_to (cr, -1.3 * radius, -0.8 * side * radius);
        cairo_line_to (cr, 1.3 * radius, 0.8 * side * radius);
      }
  else if (mark->sign == PIENA_SIGN_SQUARE)
    cairo_rectangle (cr, -0.8 * radius, -0.8 * radius, 1.6 * radius, 1.6 * radius);
  else
    cairo_arc (cr, 0, 0, mark->sign == PIENA_SIGN_RING ? radius : line / 2, 0, 2 * G_PI);
  if (mark->sign == PIENA_SIGN_SQUARE)
    {
      piena_set_source_colour (cr, 0xff101418);
      cairo_fill_preserve (cr);
    }
  piena_stroke_rimmed (cr, 0xffffffff, line);
}

void
piena_mark_draw (const PienaMark *mark, cairo_t *cr, double width, double height)
{
  double gap = MIN (1, height / 24);

  cairo_move_to (cr, 0, gap - height / 2);
  cairo_line_to (cr, width / 2 - 2 * gap, 0);
  cairo_line_to (cr, 0, height / 2 - gap);
  cairo_line_to (cr, 2 * gap - width / 2, 0);
  piena_set_source_colour (cr, mark->colour);
  cairo_fill (cr);

  cairo_push_group (cr);
  draw_sign (mark, cr, width, height);
  cairo_pop_group_to_source (cr);
  cairo_paint_with_alpha (cr, mark->faint ? 0.5 : 1);
}

const char *
piena_walk_label (PienaWalk walk)
{
  static const char *const labels[] = { NULL, N_ ("blocked"), N_ ("passable"), N_ ("passable, see-through"),
                                        N_ ("passable, hidden") };

  return _ (labels[walk]);
}

static void
trace (cairo_t *cr, const PienaGrid *grid, const PienaSpot *corners, guint n_corners, double level)
{
  cairo_new_sub_path (cr);
  for (guint i = 0; i < n_corners; i++)
    {
      PienaPoint point = piena_grid_project (grid, corners[i], level);
      cairo_line_to (cr, point.x, point.y);
    }
}

void
piena_trace_cell (cairo_t *cr, const PienaGrid *grid, PienaCell cell, double level)
{
  PienaSpot corners[] = {
    { cell.pie, cell.na }, { cell.pie + 1, cell.na }, { cell.pie + 1, cell.na + 1 }, { cell.pie, cell.na + 1 }
  };

  trace (cr, grid, corners, G_N_ELEMENTS (corners), level);
  cairo_close_path (cr);
}

void
piena_trace_object (cairo_t *cr, PienaMap *map, const PienaObject *object, double level)
{
  const PienaGrid *grid = piena_map_get_grid (map);
  g_autoptr (GArray) corners =
      piena_object_get_outline (object, piena_map_get_element (map, object->tile), grid);

  if (corners->len == 1)
    {
      piena_trace_cell (cr, grid, piena_spot_cell (object->at), level);
      return;
    }
  trace (cr, grid, &g_array_index (corners, PienaSpot, 0), corners->len, level);
  if (object->tile || object->figure != PIENA_FIGURE_POLYLINE)
    cairo_close_path (cr);
}
