#include "edit/cells/flood.h"
#include "tools/parts.h"

void
piena_shape_line (PienaToolContext *work, PienaCells *region)
{
  g_autoptr (GArray) cells = piena_tool_context_trace (work);

  for (guint i = 0; i < cells->len; i++)
    piena_region_add_line (region, g_array_index (cells, PienaCell, i), g_array_index (cells, PienaCell, i),
                           work->plan.size);
}

static gboolean
is_hollow (const PienaToolContext *work)
{
  return work->tool->options & PIENA_OPTION_HOLLOW && work->options.hollow;
}

static void
add_between_ends (PienaToolContext *work, PienaCells *region, void (*add) (PienaCells *, PienaArea))
{
  PienaArea area =
      piena_area_between (piena_tool_context_get_cell (work, 0), piena_tool_context_get_cell (work, -1));
  g_autoptr (PienaCells) inside = piena_cells_new ();

  add (region, area);
  if (is_hollow (work) && !piena_area_is_empty (piena_area_grow (area, -1)))
    add (inside, piena_area_grow (area, -1));
  piena_region_combine (region, PIENA_REGION_SUBTRACT, inside);
}

void
piena_shape_block (PienaToolContext *work, PienaCells *region)
{
  add_between_ends (work, region, piena_region_add_area);
}

void
piena_shape_ellipse (PienaToolContext *work, PienaCells *region)
{
  add_between_ends (work, region, piena_region_add_ellipse);
}

void
piena_shape_polygon (PienaToolContext *work, PienaCells *region)
{
  guint count = work->path->len;
  g_autofree PienaCell *corners = g_new (PienaCell, count);

  for (guint i = 0; i < count; i++)
    corners[i] = piena_tool_context_get_cell (work, (int) i);
  if (!is_hollow (work))
    piena_region_add_polygon (region, corners, count);
  for (guint i = 0; is_hollow (work) && i < count; i++)
    piena_region_add_line (region, corners[i], corners[(i + 1) % count], 1);
}

/* Things are filled onto a stretch of ground, so the ground is what bounds them. */
static PienaLayer *
layer_to_search (PienaToolContext *work)
{
  if (work->plan.layer && piena_layer_get_cells (work->plan.layer))
    return work->plan.layer;
  return work->plan.medium == PIENA_MEDIUM_TILES && work->tool->ink->apply
             ? piena_tool_context_ensure_layer (work)
             : piena_editor_find_layer (work->editor, PIENA_LAYER_TILES);
}

void
piena_shape_flood (PienaToolContext *work, PienaCells *region)
{
  const PienaCells *selected = piena_editor_get_cells (work->editor);
  PienaLayer *layer = layer_to_search (work);

  if (!layer)
    return;

  g_autoptr (PienaCells) found =
      piena_flood_from (layer, piena_tool_context_get_cell (work, 0),
                        work->plan.confined && !piena_cells_is_empty (selected) ? selected : NULL);
  piena_region_combine (region, PIENA_REGION_ADD, found);
}

void
piena_shape_same (PienaToolContext *work, PienaCells *region)
{
  PienaLayer *layer = layer_to_search (work);

  if (!layer || !piena_grid_contains (piena_map_get_grid (work->map), piena_tool_context_get_cell (work, 0)))
    return;

  g_autoptr (PienaCells) found = piena_flood_all (layer, piena_tool_context_get_cell (work, 0));
  piena_region_combine (region, PIENA_REGION_ADD, found);
}
