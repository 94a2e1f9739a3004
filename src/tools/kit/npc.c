#include "tools/parts.h"

static PienaTile
find_character (PienaMap *map)
{
  const PienaElement *element;
  PienaPalette *palette;

  for (guint i = 0; (palette = piena_map_get_nth_palette (map, i)); i++)
    for (guint j = 0; (element = piena_palette_get_nth (palette, j)); j++)
      if (piena_element_is_character (element))
        return piena_tile_make (piena_palette_get_slot (palette), element->id);
  return 0;
}

/* The chosen element if it may be a character, else the map's first; 0 if it has none. */
static PienaTile
choose_look (PienaToolContext *context)
{
  const GArray *tiles = piena_editor_get_tiles (context->editor);
  PienaTile tile = tiles->len ? g_array_index (tiles, PienaTile, 0) : 0;
  const PienaElement *element = piena_map_get_element (context->map, tile);

  if (piena_tool_context_is_thing (context, element)
      && (piena_element_is_character (element)
          || (!element->kind && element->footprint.pie * element->footprint.na == 1)))
    return tile;
  return find_character (context->map);
}

static gboolean
prepare (PienaToolContext *context, GError **error)
{
  PienaTile tile = choose_look (context);

  if (!tile)
    return piena_tool_context_plan_figure (context, PIENA_CLASS_NPC, error);
  context->plan.class_name = PIENA_CLASS_NPC;
  context->plan.mix = piena_mix_new (0);
  piena_mix_add (context->plan.mix, tile, 1);
  return piena_tool_context_plan_things (context, error);
}

static void
apply (PienaToolContext *context, const PienaCells *region)
{
  if (context->plan.mix)
    piena_tool_context_place_along (context);
  else
    piena_apply_point (context, region);
}

static const PienaInk ink = { .prepare = prepare, .apply = apply, .finish = piena_finish_figure };

const PienaTool piena_tool_npc = {
  .id = "npc",
  .label = N_ ("NPC"),
  .hint = N_ ("Click to place the chosen character, or else the first in the palette."),
  .icon = "piena-npc-symbolic",
  .shortcut = "n",
  .options = PIENA_OPTION_STACK,
  .has_menu = TRUE,
  .gesture = &piena_gesture_click,
  .ink = &ink,
};
