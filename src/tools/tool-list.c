#include "tools/tool.h"

#include <glib/gi18n-lib.h>

extern const PienaTool piena_tool_brush, piena_tool_eraser, piena_tool_fill, piena_tool_rectangle,
    piena_tool_ellipse, piena_tool_line, piena_tool_polygon, piena_tool_terrain, piena_tool_place,
    piena_tool_scatter, piena_tool_wall, piena_tool_raise, piena_tool_lower, piena_tool_flatten,
    piena_tool_smooth, piena_tool_area, piena_tool_outline, piena_tool_route, piena_tool_point,
    piena_tool_spawn, piena_tool_npc, piena_tool_teleport, piena_tool_picker, piena_tool_select_objects,
    piena_tool_select_cells, piena_tool_wand, piena_tool_colour_wand, piena_tool_select_same, piena_tool_move,
    piena_tool_class, piena_tool_room, piena_tool_corridor, piena_tool_door, piena_tool_window,
    piena_tool_roof, piena_tool_move_wall, piena_tool_ramp;
extern const PienaTool piena_tool_mask_lasso, piena_tool_mask_polygon, piena_tool_mask_edges,
    piena_tool_mask_brush, piena_tool_mask_base;

#define TOOLS(...) ((const PienaTool *const[]){ __VA_ARGS__, NULL })

static const PienaToolGroup groups[] = {
  { "tools.paint", NULL,
    TOOLS (&piena_tool_brush, &piena_tool_eraser, &piena_tool_fill, &piena_tool_terrain,
           &piena_tool_picker) },
  { "tools.shapes", N_ ("Shapes"),
    TOOLS (&piena_tool_rectangle, &piena_tool_ellipse, &piena_tool_line, &piena_tool_polygon) },
  { "tools.objects", NULL, TOOLS (&piena_tool_place, &piena_tool_scatter, &piena_tool_wall) },
  { "tools.buildings", N_ ("Buildings"),
    TOOLS (&piena_tool_room, &piena_tool_corridor, &piena_tool_door, &piena_tool_window,
           &piena_tool_move_wall, &piena_tool_roof) },
  { "tools.elevation", NULL,
    TOOLS (&piena_tool_raise, &piena_tool_lower, &piena_tool_flatten, &piena_tool_smooth, &piena_tool_ramp) },
  { "tools.logic", NULL, TOOLS (&piena_tool_spawn, &piena_tool_npc, &piena_tool_teleport) },
  { "tools.hotspots", N_ ("Hotspots"),
    TOOLS (&piena_tool_area, &piena_tool_outline, &piena_tool_route, &piena_tool_point) },
  { "tools.masks", N_ ("Masks"),
    TOOLS (&piena_tool_mask_lasso, &piena_tool_mask_polygon, &piena_tool_mask_edges, &piena_tool_mask_brush,
           &piena_tool_mask_base) },
  { "tools.select", NULL, TOOLS (&piena_tool_select_objects) },
  { "tools.cells", N_ ("Cell Selection"),
    TOOLS (&piena_tool_select_cells, &piena_tool_wand, &piena_tool_colour_wand, &piena_tool_select_same,
           &piena_tool_move) },
  { NULL, NULL, TOOLS (&piena_tool_class) },
};

const PienaToolGroup *
piena_tool_group_get_nth (guint position)
{
  return position < G_N_ELEMENTS (groups) ? &groups[position] : NULL;
}

const PienaTool *
piena_tool_get_nth (guint position)
{
  for (guint i = 0; i < G_N_ELEMENTS (groups); i++)
    for (const PienaTool *const *tool = groups[i].tools; *tool; tool++)
      if (position-- == 0)
        return *tool;
  return NULL;
}

const PienaTool *
piena_tool_find (const char *id)
{
  const PienaTool *tool;

  for (guint i = 0; (tool = piena_tool_get_nth (i)); i++)
    if (g_str_equal (tool->id, id))
      break;
  return tool;
}
