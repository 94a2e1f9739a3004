/* What the rooms, corridors and walls of one storey come to together: whose each cell is, and where walls
 * stand. It has no pictures yet; walls.h and roofs.h choose those. */
#pragma once

#include "model/building/figures.h"
#include "model/building/piece-set.h"

/* In the blocks around the buildings of a map; later ones are left out. */
#define PIENA_MAX_PLAN_CELLS (1 << 19)

/* A room, a corridor or a wall. */
typedef struct
{
  PienaObject *object;
  const PienaPieceSet *walls;
  gboolean fills_cells;
} PienaPlanOwner;

/* The planes hold places in `owners`, from 1. */
typedef struct
{
  PienaMap *map;
  double level;
  GArray *owners;                        /* PienaPlanOwner, in file order */
  GHashTable *sets;                      /* the PienaPieceSets of the owners, by tile */
  PienaCells *spaces;                    /* the room or corridor that has each cell */
  PienaCells *walls[PIENA_N_WALL_LIES];  /* whose wall belongs at each place */
  PienaCells *gaps[PIENA_N_WALL_LIES];   /* not 0 where it is left out, for a gap or a corridor */
  PienaCells *pieces[PIENA_N_WALL_LIES]; /* the id of the user's own door, window or wall there */
} PienaFloorPlan;

/* A wall or roof piece that a plan asks for. */
typedef struct
{
  const PienaObject *owner;
  PienaTile tile;
  PienaCell cell;
  double z;    /* levels above the storey */
  guint tier;  /* 0 for a wall; in a roof, from 1 at the eaves */
  guint edges; /* PienaEdges */
} PienaPlannedPiece;

/* Works out the plan of the storey at @level. It references the owners, and does not follow edits. */
PienaFloorPlan *piena_floor_plan_new (PienaMap *map, double level);

/* The same, of only the buildings that come near @scope. */
PienaFloorPlan *piena_floor_plan_new_within (PienaMap *map, double level, PienaArea scope);

/* Such a PienaFloorPlan for each storey that has buildings, highest first. Free the array. */
GPtrArray *piena_map_list_floor_plans (PienaMap *map, PienaArea scope);

/* Frees the plan. */
void piena_floor_plan_free (PienaFloorPlan *self);

/* The owner with the @number that a plane holds. NULL for 0. */
static inline const PienaPlanOwner *
piena_floor_plan_get_owner (const PienaFloorPlan *self, guint number)
{
  return number ? &g_array_index (self->owners, PienaPlanOwner, number - 1) : NULL;
}

/* The room or corridor that has @cell, or NULL. */
const PienaObject *piena_floor_plan_get_space (const PienaFloorPlan *self, PienaCell cell);

/* The owner whose wall belongs at @place, even if a gap or a door is there; or NULL. */
const PienaPlanOwner *piena_floor_plan_get_wall (const PienaFloorPlan *self, PienaWallPlace place);

/* The cells that rooms and corridors cover, with their full-cell walls, as a plane like `spaces`. Free it. */
PienaCells *piena_floor_plan_dup_cover (const PienaFloorPlan *self);

/* A number that chooses among variants on @cell. It stays the same when @owner moves. */
guint32 piena_building_get_variant (const PienaObject *owner, PienaCell cell);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaFloorPlan, piena_floor_plan_free)
