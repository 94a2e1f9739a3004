/* The ink of the brush and the shapes. It chooses the medium, so that the user need not change layer or tool
 * to go from grass to a house. */
#include "edit/editor/fragment.h"
#include "edit/editor/targets.h"
#include "model/region-layers.h"
#include "tools/parts.h"

#include <math.h>

#define FLAT 0.5 /* levels; what is lower lies on the ground */

gboolean
piena_tool_context_is_opaque (PienaToolContext *context, const PienaElement *element, PienaSpot spot,
                              double level)
{
  const PienaGrid *grid = piena_map_get_grid (context->map);
  g_autoptr (cairo_surface_t) pixel = cairo_image_surface_create (CAIRO_FORMAT_A8, 1, 1);
  g_autoptr (cairo_t) cr = cairo_create (pixel);
  PienaPoint point = piena_grid_project (grid, spot, level);

  cairo_translate (cr, -floor (point.x), -floor (point.y));
  piena_art_draw_element (piena_scene_get_art (context->scene), cr, element, 0, grid);
  cairo_surface_flush (pixel);
  return *cairo_image_surface_get_data (pixel) >= 0xc0;
}

/* Whether the picture hides its cell out to the four vertices, as ground does and a bush does not. */
static gboolean
covers_cell (PienaToolContext *context, const PienaElement *element)
{
  static const PienaSpot probes[] = { { 0.12, 0.12 }, { 0.88, 0.12 }, { 0.88, 0.88 }, { 0.12, 0.88 } };

  for (guint i = 0; i < G_N_ELEMENTS (probes); i++)
    if (!piena_tool_context_is_opaque (context, element, probes[i], 0))
      return FALSE;
  return TRUE;
}

gboolean
piena_tool_context_is_thing (PienaToolContext *context, const PienaElement *element)
{
  const PienaGrid *grid = piena_map_get_grid (context->map);
  double height = piena_tool_context_get_height (context, element);

  if (!element || element->marks)
    return FALSE;
  if (piena_element_is_character (element))
    return TRUE;
  /* A block of ground has thickness too, but no more than a cube's. */
  return height >= FLAT
         && (!element->passable || element->top || element->footprint.pie * element->footprint.na > 1
             || height * grid->rise > grid->cell_height || !covers_cell (context, element));
}

/* Whether the user has chosen a tile layer with another below it. */
static gboolean
is_on_upper_tiles (PienaToolContext *context)
{
  g_autoptr (GPtrArray) layers = piena_editor_list_layers (context->editor);

  for (guint i = 0; piena_tool_context_get_layer_type (context) == PIENA_LAYER_TILES && i < layers->len; i++)
    if (piena_layer_get_layer_type (layers->pdata[i]) == PIENA_LAYER_TILES)
      return layers->pdata[i] != piena_editor_get_layer (context->editor);
  return FALSE;
}

/* Tiled's tiles say nothing of what they are, and its floors often lie in tall frames. So until one is given
 * a height, it goes on the current tile layer as it does there. */
static gboolean
is_tiled_tile (PienaToolContext *context, const PienaElement *element)
{
  return element->flips_in_box && element->height < 0
         && piena_tool_context_get_layer_type (context) == PIENA_LAYER_TILES;
}

gboolean
piena_tool_context_goes_among_things (PienaToolContext *context, const PienaElement *element)
{
  return piena_tool_context_is_thing (context, element)
         && (piena_element_is_character (element)
             || !(is_on_upper_tiles (context) || is_tiled_tile (context, element)));
}

static gboolean
mix_elements (PienaToolContext *context, GError **error)
{
  const GArray *chosen = piena_editor_get_tiles (context->editor);
  g_autoptr (GArray) variants = NULL;

  if (chosen->len == 0)
    {
      g_set_error_literal (
          error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
          _ ("There is nothing to paint with. Add art, and choose an element in the palette."));
      return FALSE;
    }
  if (chosen->len == 1 && context->options.random)
    chosen = variants = piena_map_list_variants (context->map, g_array_index (chosen, PienaTile, 0));

  context->plan.mix = piena_mix_new (context->seed);
  for (guint i = 0; i < chosen->len; i++)
    {
      PienaTile tile = g_array_index (chosen, PienaTile, i);
      const PienaElement *element = piena_map_get_element (context->map, tile);

      piena_mix_add (context->plan.mix, tile, element ? element->weight : 0);
    }
  return TRUE;
}

gboolean
piena_prepare_things (PienaToolContext *context, GError **error)
{
  return mix_elements (context, error) && piena_tool_context_plan_things (context, error);
}

/* Takes @stamp. It is refused only if none of its layers can be changed. */
static gboolean
plan_stamp (PienaToolContext *context, PienaMap *stamp, GError **error)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (stamp);
  PienaPlan *plan = &context->plan;
  PienaLayer *target = NULL;

  plan->medium = PIENA_MEDIUM_STAMP;
  plan->stamp = stamp;
  plan->stamp_area = piena_fragment_get_area (stamp);
  plan->lifts = !piena_cells_is_empty (piena_map_get_elevation (stamp));
  plan->size = 1;
  if (context->tool->shape == piena_shape_line)
    {
      plan->bias = PIENA_SPOT ((1 - plan->stamp_area.n_pie) / 2.0, (1 - plan->stamp_area.n_na) / 2.0);
      plan->confined = FALSE;
    }
  for (guint i = 0; i < layers->len; i++)
    {
      target = piena_fragment_find_target (stamp, layers->pdata[i], context->editor);
      if (!target || piena_layer_is_editable (target))
        break;
    }

  gboolean usable = piena_tool_context_use_layer (context, target, error);
  /* One of several storeys is held by the part that goes on the current one. */
  plan->level = piena_editor_get_level (context->editor);
  return usable;
}

static gboolean
holds_walk (PienaMap *stamp)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (stamp);

  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_layer_type (layers->pdata[i]) == PIENA_LAYER_WALK)
      return TRUE;
  return FALSE;
}

static gboolean
prepare (PienaToolContext *context, GError **error)
{
  const GArray *tiles = piena_editor_get_tiles (context->editor);
  PienaMap *stamp = piena_editor_get_stamp (context->editor);
  PienaPlan *plan = &context->plan;

  plan->label = context->tool->shape == piena_shape_flood ? _ ("Fill") : _ ("Paint");
  plan->confined = TRUE;
  if (piena_tool_context_get_layer_type (context) == PIENA_LAYER_WALK && !(stamp && holds_walk (stamp)))
    {
      plan->medium = PIENA_MEDIUM_WALK;
      plan->mix = piena_mix_new (0);
      piena_mix_add (plan->mix,
                     piena_layer_is_region (piena_editor_get_layer (context->editor)) ? PIENA_IN_REGION
                                                                                      : context->options.walk,
                     1);
      return piena_tool_context_use_layer (context, piena_editor_get_layer (context->editor), error);
    }
  if (context->tool->options & PIENA_OPTION_JOIN && context->options.join)
    return piena_ink_terrain.prepare (context, error);
  if (stamp)
    return plan_stamp (context, g_object_ref (stamp), error);
  if (!mix_elements (context, error))
    return FALSE;

  const PienaElement *element = piena_map_get_element (context->map, g_array_index (tiles, PienaTile, 0));
  PienaCell footprint = piena_element_get_footprint (element, 0);
  if (piena_tool_context_goes_among_things (context, element))
    return piena_tool_context_plan_things (context, error);
  if (footprint.pie * footprint.na > 1 || (tiles->len > 1 && !context->options.random))
    return plan_stamp (context, piena_fragment_arrange (context->map, tiles), error);
  return piena_tool_context_use_layer (context, piena_editor_find_target (context->editor, PIENA_LAYER_TILES),
                                       error);
}

static gboolean
is_stamped (const PienaToolContext *context, PienaCell cell)
{
  for (guint i = context->footprints->len; i-- > 0;)
    if (piena_cell_equal (piena_spot_cell (g_array_index (context->footprints, PienaFootprint, i).at), cell))
      return TRUE;
  return FALSE;
}

/* Copies lie edge to edge from where the stroke began, so a pattern goes on and objects do not pile up. */
static void
stamp_along (PienaToolContext *context)
{
  g_autoptr (GArray) cells = piena_tool_context_trace (context);
  PienaArea area = context->plan.stamp_area;
  PienaCell origin = context->footprints->len
                         ? piena_spot_cell (g_array_index (context->footprints, PienaFootprint, 0).at)
                         : piena_tool_context_get_cell (context, 0);

  for (guint i = 0; !piena_area_is_empty (area) && i < cells->len; i++)
    {
      PienaCell away = piena_cell_subtract (g_array_index (cells, PienaCell, i), origin);
      PienaCell cell = { origin.pie + (int) lround ((double) away.pie / area.n_pie) * area.n_pie,
                         origin.na + (int) lround ((double) away.na / area.n_na) * area.n_na };
      PienaFootprint footprint = { piena_cell_spot (cell), PIENA_SPOT (area.n_pie, area.n_na),
                                   context->aim.level, FALSE };

      if (is_stamped (context, cell))
        continue;
      g_array_unref (piena_fragment_paste (context->plan.stamp, context->editor,
                                           piena_cell_subtract (cell, PIENA_CELL (area.pie, area.na))));
      g_array_append_val (context->footprints, footprint);
    }
  if (!context->notice)
    piena_tool_context_set_notice (context,
                                   piena_fragment_dup_paste_notice (context->plan.stamp, context->map));
}

static void
apply (PienaToolContext *context, const PienaCells *region)
{
  gboolean along = context->tool->shape == piena_shape_line;
  PienaLayer *layer;

  switch (context->plan.medium)
    {
    case PIENA_MEDIUM_TERRAIN:
      piena_ink_terrain.apply (context, region);
      break;
    case PIENA_MEDIUM_THINGS:
      if (along)
        piena_tool_context_place_along (context);
      else
        piena_tool_context_place_over (context, region, region);
      break;
    case PIENA_MEDIUM_STAMP:
      /* A fill's pattern does not depend on where it was clicked. */
      if (along)
        stamp_along (context);
      else
        piena_fragment_repeat (context->plan.stamp, context->editor, region,
                               context->tool->shape == piena_shape_flood
                                   ? PIENA_CELL (0, 0)
                                   : piena_tool_context_get_cell (context, 0));
      break;
    default:
      if (!piena_cells_is_empty (region) && (layer = piena_tool_context_ensure_layer (context)))
        piena_edit_paint (context->history, layer, region, context->plan.mix);
      break;
    }
}

void
piena_finish_cells (PienaToolContext *context)
{
  if (piena_tool_context_get_layer_type (context) == PIENA_LAYER_OBJECTS && context->plan.layer
      && piena_layer_get_cells (context->plan.layer))
    piena_editor_set_layer (context->editor, context->plan.layer);
}

const PienaInk piena_ink_paint = { .prepare = prepare, .apply = apply, .finish = piena_finish_cells };
