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

/* Those reached from @cell across edges, without leaving the region @within, which may be NULL. */
PienaCells *piena_flood_from (PienaLayer *layer, PienaCell cell, const PienaCells *within);

/* All of them, joined or not. */
PienaCells *piena_flood_all (PienaLayer *layer, PienaCell cell);
