/* Lays a wall of a wall set, or a row of an element that is in none. */
#include "edit/building/wall-edits.h"
#include "model/building/figures.h"
#include "model/building/piece-set.h"
#include "model/facings.h"
#include "tools/building.h"
#include "tools/parts.h"

static PienaTile
get_set (PienaToolContext *context)
{
  return piena_wall_tool_get_set (context->editor, &context->options);
}

static gboolean
fills_cells (PienaToolContext *context)
{
  g_autoptr (PienaPieceSet) set = piena_piece_set_new (context->map, get_set (context));

  return piena_piece_set_fills_cells (set);
}

static gboolean
prepare (PienaToolContext *context, GError **error)
{
  if (get_set (context))
    {
      if (!fills_cells (context))
        piena_tool_context_aim_exactly (context);
      return piena_tool_context_plan_building (
          context, piena_tool_context_holds (context, PIENA_MOD_CTRL) ? _ ("Erase Wall") : _ ("Lay Wall"),
          error);
    }

  gboolean ready = piena_prepare_things (context, error);

  context->plan.label = _ ("Lay Wall");
  return ready;
}

/* A piece runs along its edge, or else its longer side. A square one is taken to run along Pie as it is
 * chosen, flipped or not. */
static PienaTile
turn (PienaToolContext *context, PienaTile tile, gboolean along_pie)
{
  const PienaElement *element = piena_map_get_element (context->map, tile);
  PienaCell size = piena_element_get_footprint (element, tile);
  PienaEdges edges = piena_element_get_edges (element, tile);

  if ((edges ? (edges & (PIENA_EDGE_NE | PIENA_EDGE_SW)) != 0 : size.pie >= size.na) == along_pie)
    return tile;
  return element && element->turns != PIENA_NO_ELEMENT ? piena_map_turn_tile (context->map, tile, 1)
                                                       : tile ^ PIENA_FLIP_H;
}

static void
lay_row (PienaToolContext *context)
{
  PienaCell from = piena_tool_context_get_cell (context, 0),
            span = piena_cell_subtract (piena_tool_context_get_cell (context, -1), from);
  gboolean along_pie = ABS (span.pie) >= ABS (span.na);
  int length = along_pie ? span.pie : span.na;

  for (int done = 0, piece = 0; done <= ABS (length); done += piece)
    {
      PienaTile tile =
          turn (context, piena_mix_choose (context->plan.mix, piena_cell_add (from, PIENA_CELL (done, 0))),
                along_pie);
      PienaCell size = piena_element_get_footprint (piena_map_get_element (context->map, tile), tile);

      piece = along_pie ? size.pie : size.na;
      if (done > 0 && done + piece / 2 > ABS (length))
        break;

      int start = length < 0 ? 1 - done - piece : done;
      piena_tool_context_place (context, tile,
                                PIENA_SPOT (from.pie + along_pie * start, from.na + !along_pie * start),
                                length == 0);
    }
}

/* Fills @corners, which has room for five, with those of the wall that the drag stands for, and returns how
 * many they are. On edges, a drag from a vertex to itself stands for the nearest edge. */
static guint
find_corners (PienaToolContext *context, gboolean in_cells, PienaCell *corners)
{
  PienaSpot first = g_array_index (context->path, PienaSpot, 0),
            last = g_array_index (context->path, PienaSpot, 1);
  PienaCell from = piena_spot_nearest_cell (first),
            to = piena_building_limit_span (from, piena_spot_nearest_cell (last));

  if (!in_cells && piena_cell_equal (from, to))
    {
      from = piena_spot_nearest_edge (first).cell;
      to = piena_wall_place_along (piena_spot_nearest_edge (first), 1).cell;
    }

  gboolean encloses =
      piena_tool_context_holds (context, PIENA_MOD_SHIFT) && from.pie != to.pie && from.na != to.na;
  corners[0] = corners[4] = from;
  corners[1] = PIENA_CELL (to.pie, from.na);
  corners[2] = to;
  corners[3] = PIENA_CELL (from.pie, to.na);
  if (!encloses && ABS (to.pie - from.pie) < ABS (to.na - from.na))
    corners[1] = corners[3];
  return encloses ? 5 : 2;
}

/* Marks the line, and returns how many of its pieces are on the map. */
static guint
mark_line (PienaToolContext *context, const PienaCell *corners, guint n_corners, gboolean in_cells)
{
  const PienaGrid *grid = piena_map_get_grid (context->map);
  g_autoptr (PienaObject) line = piena_object_new ();

  piena_building_set_line (line, corners, n_corners, in_cells);

  g_autoptr (GArray) places = piena_building_list_places (line, grid, in_cells);
  for (guint i = 0; i + (in_cells && n_corners > 2) < places->len; i++)
    {
      PienaWallPlace place = g_array_index (places, PienaWallPlace, i);

      if (piena_grid_contains (grid, place.cell)
          || piena_grid_contains (
              grid, piena_cell_toward (place.cell, piena_wall_lie_get_back (place.lie), !in_cells)))
        piena_tool_context_mark_wall (context, place, context->plan.level);
    }
  return context->footprints->len;
}

static void
lay_set (PienaToolContext *context)
{
  gboolean in_cells = fills_cells (context);
  PienaCell corners[5];
  guint n_corners = find_corners (context, in_cells, corners),
        length = mark_line (context, corners, n_corners, in_cells);
  PienaLayer *layer = length > 0 ? piena_tool_context_ensure_layer (context) : NULL;

  if (context->pressed)
    piena_tool_context_set_notice (context,
                                   g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u piece. Escape cancels.",
                                                                 "%u pieces. Escape cancels.", length),
                                                    length));
  if (layer && piena_tool_context_holds (context, PIENA_MOD_CTRL))
    piena_edit_erase_wall (context->history, context->plan.level, corners, n_corners, in_cells);
  else if (layer)
    piena_edit_draw_wall (context->history, layer, corners, n_corners, get_set (context));
}

static void
apply (PienaToolContext *context, const PienaCells *region)
{
  (get_set (context) ? lay_set : lay_row) (context);
}

static const PienaInk ink = { .prepare = prepare, .apply = apply };

const PienaTool piena_tool_wall = {
  .id = "wall",
  .label = N_ ("Wall"),
  .hint = N_ ("Drag along Pie or Na to lay a wall or fence. With a wall set, Shift+drag encloses a yard and "
              "Ctrl+drag erases."),
  .icon = "piena-wall-symbolic",
  .shortcut = "k",
  .options = PIENA_OPTION_ELEMENTS | PIENA_OPTION_RANDOM | PIENA_OPTION_WALLS,
  .gesture = &piena_gesture_span,
  .ink = &ink,
};
