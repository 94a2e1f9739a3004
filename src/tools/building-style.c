/* Which walls, floor and roof the building tools use. */
#include "model/building/piece-set.h"
#include "tools/tool.h"

static PienaTile
find_floor (PienaMap *map, PienaTile walls)
{
  g_autoptr (PienaPieceSet) set = piena_piece_set_new (map, walls);

  return piena_piece_set_find (set, PIENA_SET_PIECE_FLOOR);
}

/* Walls that come with a floor are meant for rooms, unlike a fence. */
static PienaTile
find_usual_set (PienaMap *map, PienaSetPiece piece)
{
  g_autoptr (GArray) sets = piena_map_list_sets (map, piece);

  for (guint i = 0; piece == PIENA_SET_PIECE_WALL && i < sets->len; i++)
    if (find_floor (map, g_array_index (sets, PienaTile, i)))
      return g_array_index (sets, PienaTile, i);
  return sets->len > 0 ? g_array_index (sets, PienaTile, 0) : 0;
}

static PienaTile
choose_set (PienaMap *map, PienaTile chosen, PienaSetPiece piece)
{
  return piena_element_get_set_piece (piena_map_get_element (map, chosen)) == piece
             ? chosen
             : find_usual_set (map, piece);
}

PienaBuilding
piena_tool_options_get_style (const PienaToolOptions *options, PienaMap *map)
{
  PienaBuilding style = options->building;

  style.walls = choose_set (map, style.walls, PIENA_SET_PIECE_WALL);
  style.roof = choose_set (map, style.roof, PIENA_SET_PIECE_ROOF);
  if (!piena_map_get_element (map, style.floor))
    style.floor = find_floor (map, style.walls);
  style.width = MIN (options->size, PIENA_MAX_CORRIDOR_WIDTH);
  return style;
}

PienaTile
piena_wall_tool_get_set (PienaEditor *editor, const PienaToolOptions *options)
{
  PienaMap *map = piena_editor_get_map (editor);
  const GArray *tiles = piena_editor_get_tiles (editor);
  PienaTile tile = tiles->len > 0 ? g_array_index (tiles, PienaTile, 0) & ~PIENA_FLIPS : 0;
  const PienaElement *chosen = piena_map_get_element (map, tile);
  PienaSetPiece piece = piena_element_get_set_piece (chosen);

  if (piece == PIENA_SET_PIECE_WALL)
    return tile;
  if (chosen && !piece && (!chosen->passable || chosen->height > 0))
    return 0;
  return piena_tool_options_get_style (options, map).walls;
}
