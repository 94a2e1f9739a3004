#include "ui/rules/overlays.h"

#include "render/art/element-pictures.h"

#define SIDE 24      /* pixels: a cell is looked at as a square */
#define INSET 1      /* pixels from its sides to those that stand for a corner */
#define SAMPLE 2     /* pixels a side of those */
#define MIN_SHAPES 4 /* different ones, in a set of overlays */

/* How opaque the picture is near the top, right, bottom and left corner of its cell. */
static void
measure (PienaPage *page, PienaTile tile, int opacities[4])
{
  const PienaGrid *grid = piena_map_get_grid (piena_page_get_map (page));
  const PienaElement *element = piena_map_get_element (piena_page_get_map (page), tile);
  const double across = (double) SIDE / grid->cell_width, down = (double) SIDE / grid->cell_height;
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_A8, SIDE, SIDE);
  cairo_t *cr = cairo_create (surface);

  cairo_set_matrix (cr, &(cairo_matrix_t){ .xx = across, .yx = -across, .xy = down, .yy = down });
  if (element)
    piena_art_draw_element (piena_page_get_art (page), cr, element, tile & PIENA_FLIPS, grid);
  cairo_destroy (cr);
  cairo_surface_flush (surface);

  const guchar *pixels = cairo_image_surface_get_data (surface);
  for (int corner = 0; corner < 4; corner++)
    {
      const int far = SIDE - INSET - SAMPLE;
      const PienaArea sample = { corner == 1 || corner == 2 ? far : INSET, corner >= 2 ? far : INSET, SAMPLE,
                                 SAMPLE };

      opacities[corner] = 0;
      PIENA_FOR_CELLS (pixel, sample)
        opacities[corner] += pixels[pixel.na * cairo_image_surface_get_stride (surface) + pixel.pie];
    }
  cairo_surface_destroy (surface);
}

static void
add_namesakes (PienaMap *map, GArray *outputs)
{
  PienaTile own = g_array_index (outputs, PienaRuleOutput, 0).tile;
  const PienaElement *element = piena_map_get_element (map, own), *other;

  for (guint i = 0; element && element->name && outputs->len < PIENA_MAX_RULE_ITEMS
                    && (other = piena_palette_get_nth (piena_map_get_palette (map, own), i));
       i++)
    if (other != element && g_strcmp0 (other->name, element->name) == 0)
      g_array_append_vals (
          outputs,
          &(PienaRuleOutput){ .tile = piena_tile_make (piena_tile_slot (own), other->id), .weight = 1 }, 1);
}

/* Shadows are never opaque, so a corner counts as covered if it is half as dark as the darkest. */
gboolean
piena_page_find_overlays (PienaPage *page, PienaRule *rule)
{
  g_autoptr (PienaRule) trial = piena_rule_copy (rule);
  int opacities[PIENA_MAX_RULE_ITEMS][4], darkest = 0;
  guint shapes = 0;

  if (trial->outputs->len == 1)
    add_namesakes (piena_page_get_map (page), trial->outputs);

  const guint count = trial->outputs->len;
  for (guint i = 0; i < count; i++)
    {
      measure (page, g_array_index (trial->outputs, PienaRuleOutput, i).tile, opacities[i]);
      for (int corner = 0; corner < 4; corner++)
        darkest = MAX (darkest, opacities[i][corner]);
    }
  for (guint i = 0; i < count; i++)
    {
      guint *corners = &g_array_index (trial->outputs, PienaRuleOutput, i).corners;

      for (int corner = 0; corner < 4; corner++)
        *corners |= (guint) (2 * opacities[i][corner] > darkest) << corner;
      shapes |= 1u << *corners;
    }
  if (__builtin_popcount (shapes) < MIN_SHAPES)
    return FALSE;
  PIENA_SWAP (rule->outputs, trial->outputs);
  return TRUE;
}
