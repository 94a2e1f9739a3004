/* Draws a comparison: its marks, and the picture for a review. */
#include "merge/comparison.h"

#include <glib/gi18n-lib.h>
#include <pango/pangocairo.h>

#define PANE_WIDTH 800
#define MIN_PANE_HEIGHT 300
#define MAX_PANE_HEIGHT 900
#define GAP 8
#define CAPTION_HEIGHT 32
#define SURROUNDINGS 3 /* cell widths that show around the changes */

void
piena_comparison_draw (const PienaComparison *self, cairo_t *cr, const PienaDifference *current)
{
  static const guint32 colours[] = {
    [PIENA_DIFFERENCE_CELLS] = PIENA_COLOUR_CHANGED,       [PIENA_DIFFERENCE_ADDED] = PIENA_COLOUR_ADDED,
    [PIENA_DIFFERENCE_REMOVED] = PIENA_COLOUR_REMOVED,     [PIENA_DIFFERENCE_CHANGED] = PIENA_COLOUR_CHANGED,
    [PIENA_DIFFERENCE_UNREACHABLE] = PIENA_COLOUR_REMOVED, [PIENA_DIFFERENCE_REACHABLE] = PIENA_COLOUR_ADDED,
  };

  for (guint i = 0; i < self->differences->len; i++)
    {
      const PienaDifference *difference = self->differences->pdata[i];

      piena_marks_draw (difference->marks, cr, piena_map_get_grid (self->new_map), colours[difference->type],
                        difference == current);
    }
}

/* With no change that has a place, it is all of both maps. */
static PienaRect
find_changed_part (const PienaComparison *self, PienaScene *old, PienaScene *new)
{
  const PienaGrid *grid = piena_map_get_grid (self->new_map);
  PienaRect rect = { 0 };

  for (guint i = 0; i < self->differences->len; i++)
    rect = piena_rect_union (
        rect, piena_marks_get_bounds (((PienaDifference *) self->differences->pdata[i])->marks, grid));
  if (piena_rect_is_empty (rect))
    rect = piena_rect_union (piena_scene_get_bounds (old), piena_scene_get_bounds (new));
  return piena_rect_grow (rect, SURROUNDINGS * grid->cell_width);
}

static void
draw_pane (const PienaComparison *self, cairo_t *cr, PienaScene *scene, PienaRect rect, int height,
           const char *caption)
{
  g_autoptr (PangoLayout) layout = pango_cairo_create_layout (cr);
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string ("Sans Bold 16px");
  cairo_t *on_map;
  cairo_surface_t *pane = piena_draw_excerpt (scene, rect, PANE_WIDTH, height, &on_map);

  piena_comparison_draw (self, on_map, NULL);
  cairo_destroy (on_map);
  cairo_set_source_surface (cr, pane, 0, CAPTION_HEIGHT);
  cairo_paint (cr);
  cairo_surface_destroy (pane);
  pango_layout_set_font_description (layout, font);
  pango_layout_set_text (layout, caption, -1);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_move_to (cr, GAP, GAP);
  pango_cairo_show_layout (cr, layout);
}

cairo_surface_t *
piena_comparison_draw_picture (const PienaComparison *self, PienaArt *art)
{
  g_autoptr (PienaScene) old = piena_scene_new (self->old_map, art),
                         new = piena_scene_new (self->new_map, art);
  PienaRect rect = find_changed_part (self, old, new);
  int height =
      (int) CLAMP ((double) PANE_WIDTH * rect.height / MAX (rect.width, 1), MIN_PANE_HEIGHT, MAX_PANE_HEIGHT);
  cairo_surface_t *picture =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 2 * PANE_WIDTH + GAP, height + CAPTION_HEIGHT);
  cairo_t *cr = cairo_create (picture);

  cairo_set_source_rgb (cr, 0.14, 0.14, 0.16);
  cairo_paint (cr);
  draw_pane (self, cr, old, rect, height, C_ ("version", "Before"));
  cairo_translate (cr, PANE_WIDTH + GAP, 0);
  draw_pane (self, cr, new, rect, height, C_ ("version", "After"));
  cairo_destroy (cr);
  cairo_surface_flush (picture);
  return picture;
}
