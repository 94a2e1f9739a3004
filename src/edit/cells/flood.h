/* Finds the cells of a tile or walk layer that hold the same as one cell. On a tile layer an element's
 * variants (mix.h) count as the same, however they are flipped.
 *
 * The empty cells of an infinite map have no end, so only those within the block around the layer's contents
 * count, at most PIENA_FLOOD_REACH cells away; outside that block, those at most PIENA_FLOOD_PATCH away. */
#pragma once

#include "edit/cells/region.h"
#include "model/map.h"

#define PIENA_FLOOD_REACH 2048
#define PIENA_FLOOD_PATCH 16

/* The region of like cells that is reached from @cell across edges, without leaving @within, which may be
 * NULL. Free it. */
PienaCells *piena_flood_from (PienaLayer *layer, PienaCell cell, const PienaCells *within);

/* The region of all cells like @cell, joined to it or not. Free it. */
PienaCells *piena_flood_all (PienaLayer *layer, PienaCell cell);
