/* The steps by which pack.c reads a pack, in their order. @items holds all its PienaPackItems. */
#pragma once

#include "import/pack/item.h"

/* Makes one character of each series whose names tell directions and poses (characters.c). */
void piena_pack_find_characters (const GPtrArray *items, const char *pack_name);

/* Makes one animation of each numbered series that shows a movement (animations.c). */
void piena_pack_find_animations (const GPtrArray *items, const char *pack_name);

/* Links the four facings of each thing through `turns` (facings.c). */
void piena_pack_find_facings (const GPtrArray *items);

/* Gives the pictures of each canvas one anchor, and takes the artist's pivots (canvases.c). */
void piena_pack_share_anchors (const GPtrArray *items, const PienaGrid *grid);

/* Makes the element of @item a slope, stairs or a bridge if it is one (slopes.c). */
void piena_pack_recognise_slope (PienaPackItem *item, const PienaGrid *grid);

/* Makes a set of the walls that fill part of their cell and are black where they are cut, and says whether
 * there were enough of them (cut-walls.c). */
gboolean piena_pack_find_cut_walls (const GPtrArray *items, const char *pack_name, const PienaGrid *grid);

/* Whether the names tell the walls; what is not named so is then a bookcase or a banner (walls.c). */
gboolean piena_pack_names_walls (const GPtrArray *items);

/* Makes the element of @item a wall, fence, door or window if it is one, on its edges or with its joins. Its
 * name must say so, unless @by_look (walls.c). */
void piena_pack_recognise_wall (PienaPackItem *item, gboolean by_look, const PienaGrid *grid);

/* Sorts the walls, doors and windows into sets with a floor each, and pairs closed doors with open ones
 * (wall-sets.c). */
void piena_pack_make_wall_sets (const GPtrArray *items, const char *pack_name);
