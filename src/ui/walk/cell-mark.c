#include "ui/walk/cell-mark.h"

#include "model/region-layers.h"
#include "model/words.h"
#include "ui/logic/drawing.h"

#include <glib/gi18n.h>

#define TINT 0x80000000u
#define NARROWEST_LETTERED 30 /* pixels; on narrower cells the letters run into each other */

/* They differ in lightness too, for the zooms at which no sign fits. */
static const guint32 hues[] = {
  0xf0e442, 0xf5c98a, 0x0060b0, 0xd55e00, 0x56b4e9, 0x5a2a82, 0xe69f00, 0xcc79a7
};

PienaCellMark
piena_cell_mark_for_walk (PienaWalk walk, gboolean faint)
{
  switch (walk)
    {
    case PIENA_WALK_BLOCKED:
      return (PienaCellMark){ .colour = faint ? 0x50500818 : 0x90800c20,
                              .sign = PIENA_CELL_SIGN_CROSS,
                              .faint = faint };
    case PIENA_WALK_SEE_THROUGH:
      return (PienaCellMark){ .colour = 0x9056b4e9, .sign = PIENA_CELL_SIGN_RING };
    case PIENA_WALK_HIDDEN:
      return (PienaCellMark){ .colour = 0x905a2a82, .sign = PIENA_CELL_SIGN_SQUARE };
    case PIENA_WALK_GROUND:
      return (PienaCellMark){ .colour = faint ? 0x80e69f00 : 0x80f4ffe0,
                              .sign = faint ? PIENA_CELL_SIGN_CROSS : PIENA_CELL_SIGN_DOT };
    default:
      return (PienaCellMark){ .colour = faint ? 0x18ffffff : 0x902f9e6e,
                              .sign = faint ? PIENA_CELL_SIGN_DOT : PIENA_CELL_SIGN_ARROW,
                              .faint = faint };
    }
}

PienaCellMark
piena_cell_mark_for_kind (const char *kind)
{
  PienaCellMark mark = { .colour = TINT | (piena_kind_get_colour (kind) & 0xffffff),
                         .sign = PIENA_CELL_SIGN_TEXT };

  kind = piena_translate_kind (kind);
  g_utf8_strncpy (mark.text, kind, g_unichar_iswide (g_utf8_get_char (kind)) ? 1 : 3);
  return mark;
}

PienaCellMark
piena_cell_mark_for_region (guint region)
{
  PienaCellMark mark = { .colour = 0x30ffffff, .sign = PIENA_CELL_SIGN_TEXT, .faint = region == 1 };

  if (region > 1)
    mark.colour = 0xa0000000 | hues[region % G_N_ELEMENTS (hues)];
  g_snprintf (mark.text, sizeof mark.text, "%u", region);
  return mark;
}

static void
draw_sign (const PienaCellMark *mark, cairo_t *cr, double width, double height)
{
  double radius = MIN (height, width / 2) / 6, line = CLAMP (radius / 3, 1, 4);

  if (mark->sign == PIENA_CELL_SIGN_TEXT)
    {
      if (width >= NARROWEST_LETTERED)
        piena_draw_rimmed_text (cr, mark->text,
                                MIN (CLAMP (2.2 * radius, 8, 28), 1.1 * width / strlen (mark->text)), 0.5);
      return;
    }
  if (mark->sign == PIENA_CELL_SIGN_CROSS)
    for (int side = -1; side <= 1; side += 2)
      {
        cairo_move_to (cr, -1.3 * radius, -0.8 * side * radius);
        cairo_line_to (cr, 1.3 * radius, 0.8 * side * radius);
      }
  else if (mark->sign == PIENA_CELL_SIGN_ARROW)
    {
      cairo_move_to (cr, -1.2 * radius, 0.5 * radius);
      cairo_line_to (cr, 0, -0.6 * radius);
      cairo_line_to (cr, 1.2 * radius, 0.5 * radius);
    }
  else if (mark->sign == PIENA_CELL_SIGN_SQUARE)
    cairo_rectangle (cr, -0.8 * radius, -0.8 * radius, 1.6 * radius, 1.6 * radius);
  else
    cairo_arc (cr, 0, 0, mark->sign == PIENA_CELL_SIGN_RING ? radius : line / 2, 0, 2 * G_PI);
  if (mark->sign == PIENA_CELL_SIGN_SQUARE)
    {
      piena_set_source_colour (cr, 0xff101418);
      cairo_fill_preserve (cr);
    }
  piena_stroke_rimmed (cr, 0xffffffff, line);
}

void
piena_cell_mark_draw (const PienaCellMark *mark, cairo_t *cr, double width, double height)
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
