#include "tools/parts.h"

static gboolean
prepare (PienaToolContext *context, GError **error)
{
  gboolean ready = piena_prepare_things (context, error);

  context->plan.label = _ ("Lay Wall");
  return ready;
}

/* A piece runs along its longer side. A square one is taken to run along Pie as it is chosen, flipped or not.
 */
static PienaTile
turn (PienaToolContext *context, PienaTile tile, gboolean along_pie)
{
  PienaCell size = piena_element_get_footprint (piena_map_get_element (context->map, tile), tile);

  return (size.pie >= size.na) == along_pie ? tile : tile ^ PIENA_FLIP_H;
}

static void
apply (PienaToolContext *context, const PienaCells *region)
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

static const PienaInk ink = { .prepare = prepare, .apply = apply };

const PienaTool piena_tool_wall = {
  .id = "wall",
  .label = N_ ("Wall"),
  .hint = N_ ("Drag along Pie or Na to lay a wall or fence. Its pieces turn to follow the line."),
  .icon = "piena-wall-symbolic",
  .shortcut = "k",
  .options = PIENA_OPTION_ELEMENTS | PIENA_OPTION_RANDOM,
  .gesture = &piena_gesture_span,
  .ink = &ink,
};
