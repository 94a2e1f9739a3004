#include "edit/cells/flood.h"
#include "tools/parts.h"

void
piena_shape_line (PienaToolContext *context, PienaCells *region)
{
  g_autoptr (GArray) cells = piena_tool_context_trace (context);

  for (guint i = 0; i < cells->len; i++)
    piena_region_add_line (region, g_array_index (cells, PienaCell, i), g_array_index (cells, PienaCell, i),
                           context->plan.size);
}

static gboolean
is_hollow (const PienaToolContext *context)
{
  return context->tool->options & PIENA_OPTION_HOLLOW && context->options.hollow;
}

static void
add_between_ends (PienaToolContext *context, PienaCells *region, void (*add) (PienaCells *, PienaArea))
{
  PienaArea area = piena_area_between (piena_tool_context_get_cell (context, 0),
                                       piena_tool_context_get_cell (context, -1));
  g_autoptr (PienaCells) inside = piena_cells_new ();

  add (region, area);
  if (is_hollow (context) && !piena_area_is_empty (piena_area_grow (area, -1)))
    add (inside, piena_area_grow (area, -1));
  piena_region_combine (region, PIENA_REGION_SUBTRACT, inside);
}

void
piena_shape_block (PienaToolContext *context, PienaCells *region)
{
  add_between_ends (context, region, piena_region_add_area);
}

void
piena_shape_ellipse (PienaToolContext *context, PienaCells *region)
{
  add_between_ends (context, region, piena_region_add_ellipse);
}

void
piena_shape_polygon (PienaToolContext *context, PienaCells *region)
{
  guint count = context->path->len;
  g_autofree PienaCell *corners = g_new (PienaCell, count);

  for (guint i = 0; i < count; i++)
    corners[i] = piena_tool_context_get_cell (context, (int) i);
  if (!is_hollow (context))
    piena_region_add_polygon (region, corners, count);
  for (guint i = 0; is_hollow (context) && i < count; i++)
    piena_region_add_line (region, corners[i], corners[(i + 1) % count], 1);
}

/* Things are filled onto a stretch of ground, so the ground is what bounds them. */
static PienaLayer *
layer_to_search (PienaToolContext *context)
{
  if (context->plan.layer && piena_layer_get_cells (context->plan.layer))
    return context->plan.layer;
  return context->plan.medium == PIENA_MEDIUM_TILES && context->tool->ink->apply
             ? piena_tool_context_ensure_layer (context)
             : piena_editor_find_layer (context->editor, PIENA_LAYER_TILES);
}

void
piena_shape_flood (PienaToolContext *context, PienaCells *region)
{
  const PienaCells *selected = piena_editor_get_cells (context->editor);
  PienaLayer *layer = layer_to_search (context);

  if (!layer)
    return;

  g_autoptr (PienaCells) found =
      piena_flood_from (layer, piena_tool_context_get_cell (context, 0),
                        context->plan.confined && !piena_cells_is_empty (selected) ? selected : NULL);
  piena_region_combine (region, PIENA_REGION_ADD, found);
}

void
piena_shape_same (PienaToolContext *context, PienaCells *region)
{
  PienaLayer *layer = layer_to_search (context);

  if (!layer
      || !piena_grid_contains (piena_map_get_grid (context->map), piena_tool_context_get_cell (context, 0)))
    return;

  g_autoptr (PienaCells) found = piena_flood_all (layer, piena_tool_context_get_cell (context, 0));
  piena_region_combine (region, PIENA_REGION_ADD, found);
}
