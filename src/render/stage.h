/* A scene's state as drawing sees it. It stays valid until the map, the art, the look or the clock changes,
 * and any number of threads may draw from it meanwhile. */
#pragma once

#include "render/cutouts.h"
#include "render/stratum.h"

typedef struct
{
  PienaMap *map;
  const PienaGrid *grid;
  PienaLook look;
  PienaArtworks *artworks; /* NULL until it is first prepared */
  PienaRelief *relief;
  GHashTable *indexed;        /* layer id → PienaStratum, for the layers that have been visible */
  GPtrArray *strata;          /* the visible ones, bottom first; empty while they need listing */
  guint first_tiles;          /* the position of the lowest tile layer */
  guint cast_start, cast_end; /* the run of strata that actors join; empty and on top if none is by depth */
} PienaStage;

static inline PienaStratum *
piena_stage_get_stratum (const PienaStage *stage, guint position)
{
  return stage->strata->pdata[position];
}

/* Brings the stage up to date, on the thread that owns the scene. */
const PienaStage *piena_scene_prepare (PienaScene *self);

void piena_stage_init (PienaStage *stage, PienaMap *map);
void piena_stage_clear (PienaStage *stage);

/* Builds whatever is missing or stale; and drops all that was built. */
void piena_stage_update (PienaStage *stage, PienaArt *art, gint64 time);
void piena_stage_forget (PienaStage *stage);

/* Takes in a change of the map, and adds to @damage the PienaRects that look different. FALSE if anything
 * may. */
gboolean piena_stage_follow (PienaStage *stage, const PienaChange *change, GArray *damage);

/* The lowest visible layer with a tile on @cell, which gives it a cliff and lets it hide things; or NULL. */
const PienaStratum *piena_stage_find_ground (const PienaStage *stage, PienaCell cell);

/* Whether the cutaway removes it. */
gboolean piena_stage_cuts_away (const PienaStage *stage, const PienaObject *object);
