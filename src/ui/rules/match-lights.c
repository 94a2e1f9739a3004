#include "ui/rules/match-lights.h"

#include "model/rules/patterns.h"
#include "ui/art/drawing.h"

#include <string.h>

#define COLOUR 0xfff6d32du
#define MAX_SIDE 256 /* cells around the middle of the view; farther out they would be specks */

struct _PienaMatchLights
{
  GObject parent_instance;
  PienaPage *page;
  PienaRule *rule;
  PienaCells *cells; /* the matches in `area`, or NULL if they have to be found */
  PienaArea area;
};

G_DEFINE_FINAL_TYPE (PienaMatchLights, piena_match_lights, G_TYPE_OBJECT)

static void
forget (PienaMatchLights *self)
{
  g_clear_pointer (&self->cells, piena_cells_free);
  if (self->rule)
    gtk_widget_queue_draw (GTK_WIDGET (piena_page_get_canvas (self->page)));
}

static void
piena_match_lights_finalize (GObject *object)
{
  PienaMatchLights *self = PIENA_MATCH_LIGHTS (object);

  g_clear_pointer (&self->cells, piena_cells_free);
  g_clear_pointer (&self->rule, piena_rule_unref);
  g_object_unref (self->page);
  G_OBJECT_CLASS (piena_match_lights_parent_class)->finalize (object);
}

static void
piena_match_lights_class_init (PienaMatchLightsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_match_lights_finalize;
}

static void
piena_match_lights_init (PienaMatchLights *self)
{
}

/* Whole chunks, so that the matches last while the view moves a little, and hills in front of it count. */
static PienaArea
get_wanted_area (PienaMatchLights *self)
{
  PienaCanvas *canvas = piena_page_get_canvas (self->page);
  const PienaGrid *grid = piena_map_get_grid (piena_page_get_map (self->page));
  PienaCell middle = piena_grid_cell_at (grid, piena_canvas_get_centre (canvas));
  PienaArea area = piena_area_intersect (
      piena_area_grow (piena_grid_rect_area (grid, piena_canvas_get_visible (canvas)), 8),
      piena_area_grow (piena_area_between (middle, middle), MAX_SIDE / 2));

  return piena_area_intersect (
      piena_grid_get_area (grid),
      piena_area_union (piena_chunk_area (PIENA_CELL (area.pie, area.na)),
                        piena_chunk_area (PIENA_CELL (area.pie + area.n_pie, area.na + area.n_na))));
}

static void
trace_diamond (cairo_t *cr, const PienaGrid *grid, PienaCell cell, double level, double radius)
{
  PienaSpot centre = piena_cell_centre (cell);

  cairo_new_sub_path (cr);
  for (int i = 0; i < 4; i++)
    piena_drawing_line_to (cr, grid,
                           PIENA_SPOT (centre.pie + (i == 1 || i == 2 ? radius : -radius),
                                       centre.na + (i >= 2 ? radius : -radius)),
                           level);
  cairo_close_path (cr);
}

/* A frame in each cell leaves the results to be seen. */
static void
draw (PienaMatchLights *self, cairo_t *cr)
{
  PienaMap *map = piena_page_get_map (self->page);
  PienaLayer *layer = piena_editor_get_layer (piena_page_get_editor (self->page));

  if (!self->rule || !piena_layer_get_rules (layer)
      || piena_canvas_get_mode (piena_page_get_canvas (self->page)))
    return;

  const PienaArea area = get_wanted_area (self);
  if (!self->cells || memcmp (&area, &self->area, sizeof area) != 0)
    {
      g_clear_pointer (&self->cells, piena_cells_free);
      self->cells = piena_rule_find_matches (self->rule, layer, area);
      self->area = area;
    }

  double level = piena_layer_get_level (layer);
  cairo_save (cr);
  piena_drawing_set_colour (cr, COLOUR, 0.8);
  cairo_set_fill_rule (cr, CAIRO_FILL_RULE_EVEN_ODD);
  PIENA_FOR_CELLS (cell, area)
    if (piena_cells_get (self->cells, cell))
      {
        trace_diamond (cr, piena_map_get_grid (map), cell, level + piena_map_get_level (map, cell), 0.45);
        trace_diamond (cr, piena_map_get_grid (map), cell, level + piena_map_get_level (map, cell), 0.38);
        cairo_fill (cr);
      }
  cairo_restore (cr);
}

PienaMatchLights *
piena_match_lights_new (PienaPage *page)
{
  PienaMatchLights *self = g_object_new (PIENA_TYPE_MATCH_LIGHTS, NULL);

  self->page = g_object_ref (page);
  g_signal_connect_object (piena_page_get_canvas (page), "draw-overlay", G_CALLBACK (draw), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (piena_page_get_map (page), "changed", G_CALLBACK (forget), self,
                           G_CONNECT_SWAPPED);
  return self;
}

void
piena_match_lights_show (PienaMatchLights *self, PienaRule *rule)
{
  if (piena_page_is_open (self->page))
    gtk_widget_queue_draw (GTK_WIDGET (piena_page_get_canvas (self->page)));
  g_clear_pointer (&self->cells, piena_cells_free);
  g_clear_pointer (&self->rule, piena_rule_unref);
  self->rule = rule ? piena_rule_ref (rule) : NULL;
}
