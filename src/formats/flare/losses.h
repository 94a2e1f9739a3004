/* What a map may have that a Flare map has no place for. */
#pragma once

#include "formats/io.h"
#include "model/map.h"

typedef enum
{
  PIENA_FLARE_LOSES_OTHER_TILES = 1 << 0,
  PIENA_FLARE_LOSES_FLIPS = 1 << 1,
  PIENA_FLARE_LOSES_TILESET_ART = 1 << 2,
  PIENA_FLARE_LOSES_PICTURES = 1 << 3, /* of objects and image layers */
  PIENA_FLARE_LOSES_LAYER_LOOKS = 1 << 4,
  PIENA_FLARE_LOSES_HEIGHTS = 1 << 5,
  PIENA_FLARE_LOSES_ART = (1 << 6) - 1, /* any of the above: the map would look different */

  PIENA_FLARE_LOSES_PALETTE_DATA = 1 << 6,
  PIENA_FLARE_LOSES_WALK_VALUES = 1 << 7,
  PIENA_FLARE_LOSES_FIGURES = 1 << 8,
  PIENA_FLARE_LOSES_OBJECT_DATA = 1 << 9,
  PIENA_FLARE_LOSES_PROPERTIES = 1 << 10,
  PIENA_FLARE_LOSES_SPAWNS = 1 << 11,
  PIENA_FLARE_LOSES_LINKS = 1 << 12,
  PIENA_FLARE_LOSES_REGIONS = 1 << 13,
  PIENA_FLARE_LOSES_RULES = 1 << 14,
} PienaFlareLosses;

/* What the layers, palettes and pictures of @map would lose. The writer finds the rest as it goes. */
PienaFlareLosses piena_flare_find_losses (PienaMap *map);

/* Adds a sentence for each of @losses to the warnings of @io. */
void piena_flare_warn_of_losses (PienaFlareLosses losses, const PienaIo *io);

/* Whether Flare draws @object itself, because it names an NPC's file. */
gboolean piena_flare_is_own_npc (const PienaObject *object);
