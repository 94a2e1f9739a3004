#include "ui/view/numbers.h"

#include <glib/gi18n.h>
#include <math.h>

#define LABEL_SPACING 56 /* screen pixels between numbered cells, at least */
#define AXIS_LENGTH 130  /* screen pixels */
#define MOST_LABELS 4000

/* Centred on @at, and of one size at every zoom. */
static void
draw_label (cairo_t *cr, PangoLayout *layout, const char *text, PienaPoint at, double zoom)
{
  int width, height;

  pango_layout_set_text (layout, text, -1);
  pango_layout_get_pixel_size (layout, &width, &height);
  cairo_save (cr);
  cairo_translate (cr, at.x, at.y);
  cairo_scale (cr, 1 / zoom, 1 / zoom);
  cairo_rectangle (cr, -width / 2.0 - 2, -height / 2.0, width + 4, height);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.5);
  cairo_fill (cr);
  cairo_move_to (cr, -width / 2.0, -height / 2.0);
  cairo_set_source_rgb (cr, 1, 1, 1);
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);
  cairo_restore (cr);
}

static void
draw_axis (cairo_t *cr, PangoLayout *layout, const char *name, PienaPoint direction, double zoom)
{
  double angle = atan2 (direction.y, direction.x), tip = AXIS_LENGTH / zoom;

  cairo_save (cr);
  cairo_rotate (cr, angle);
  cairo_scale (cr, 1 / zoom, 1 / zoom);
  cairo_move_to (cr, 0, 0);
  cairo_line_to (cr, AXIS_LENGTH, 0);
  cairo_move_to (cr, AXIS_LENGTH - 10, -5);
  cairo_line_to (cr, AXIS_LENGTH, 0);
  cairo_line_to (cr, AXIS_LENGTH - 10, 5);
  cairo_set_line_width (cr, 2.5);
  cairo_stroke (cr);
  cairo_restore (cr);
  draw_label (cr, layout, name, PIENA_POINT (tip * cos (angle), tip * sin (angle) - 18 / zoom), zoom);
}

void
piena_numbers_draw (PienaPage *page, cairo_t *cr)
{
  PienaCanvas *canvas = piena_page_get_canvas (page);
  PienaMap *map = piena_page_get_map (page);
  const PienaGrid *grid = piena_map_get_grid (map);
  double zoom = piena_canvas_get_zoom (canvas);
  PienaRect visible = piena_canvas_get_visible (canvas);
  PienaArea area = piena_area_intersect (piena_grid_rect_area (grid, visible), piena_grid_get_area (grid));
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (canvas), NULL);
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string ("7.5");
  const PienaDisplayOptions *display = piena_scene_get_display_options (piena_page_get_scene (page));
  double storey = piena_editor_get_level (piena_page_get_editor (page));
  int step = 1, ceiling = display->cutaway ? display->cutaway_level : G_MAXINT;

  pango_layout_set_font_description (layout, font);
  pango_layout_set_auto_dir (layout, FALSE);
  while (step * grid->cell_width * zoom < LABEL_SPACING
         || (double) area.n_pie * area.n_na / step / step > MOST_LABELS)
    step *= 2;
  for (int na = area.na & -step; na < area.na + area.n_na; na += step)
    for (int pie = area.pie & -step; pie < area.pie + area.n_pie; pie += step)
      {
        PienaCell cell = { pie, na };
        int level = piena_map_get_level (map, cell);
        PienaPoint at = piena_grid_project (grid, piena_cell_centre (cell), MIN (level, ceiling) + storey);
        char text[32];

        if (!piena_grid_contains (grid, cell)
            || !piena_rect_overlaps (visible, PIENA_RECT ((int) at.x, (int) at.y, 1, 1)))
          continue;
        g_snprintf (text, sizeof text, "%d,%d", pie, na);
        draw_label (cr, layout, text, at, zoom);
      }

  if (!piena_rect_overlaps (piena_rect_grow (visible, (int) (AXIS_LENGTH / zoom)), PIENA_RECT (0, 0, 1, 1)))
    return;
  pango_layout_set_font_description (layout, NULL);
  cairo_set_source_rgb (cr, 0.88, 0.25, 0.14);
  draw_axis (cr, layout, _ ("Pie"), piena_grid_project (grid, PIENA_SPOT (1, 0), 0), zoom);
  cairo_set_source_rgb (cr, 0.11, 0.44, 0.85);
  draw_axis (cr, layout, _ ("Na"), piena_grid_project (grid, PIENA_SPOT (0, 1), 0), zoom);
}
