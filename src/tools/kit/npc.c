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
choose_look (PienaToolContext *work)
{
  const GArray *tiles = piena_editor_get_tiles (work->editor);
  PienaTile tile = tiles->len ? g_array_index (tiles, PienaTile, 0) : 0;
  const PienaElement *element = piena_map_get_element (work->map, tile);

  if (piena_tool_context_is_thing (work, element)
      && (piena_element_is_character (element)
          || (!element->kind && element->footprint.pie * element->footprint.na == 1)))
    return tile;
  return find_character (work->map);
}

static gboolean
prepare (PienaToolContext *work, GError **error)
{
  PienaTile tile = choose_look (work);

  if (!tile)
    return piena_tool_context_plan_figure (work, PIENA_CLASS_NPC, error);
  work->plan.class_name = PIENA_CLASS_NPC;
  work->plan.mix = piena_mix_new (0);
  piena_mix_add (work->plan.mix, tile, 1);
  return piena_tool_context_plan_things (work, error);
}

static void
apply (PienaToolContext *work, const PienaCells *region)
{
  if (work->plan.mix)
    piena_tool_context_place_along (work);
  else
    piena_apply_point (work, region);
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
