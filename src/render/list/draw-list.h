/* The draw list: the pieces that make a part of the map's picture, back to front. It is never stored;
 * painting, picking, animation and baking each walk it with a function of their own. */
#pragma once

#include "render/list/depth-key.h"
#include "render/list/piece.h"

/* Calls @func for each piece that @query asks for, back to front. */
void piena_draw_list_walk (const PienaSceneState *state, const PienaDrawQuery *query, PienaPieceFunc func,
                           gpointer data);

/* Calls @func for the pieces of one actor alone: all of it, or the parts that no hill hides. */
void piena_draw_list_walk_actor (const PienaSceneState *state, const PienaRaster *raster,
                                 const PienaPlacedActor *placed, PienaPieceFunc func, gpointer data);
