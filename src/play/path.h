/* Shortest paths. A step along Pie or Na costs 1 and may change the level by at most one. A diagonal costs
 * √2, and is allowed only if both ways round its corner can be walked. */
#pragma once

#include "play/regions.h"

typedef enum
{
  PIENA_MOVES_4 = 4,
  PIENA_MOVES_8 = 8,
} PienaMoves;

/* The PienaPlaces from @from to @to, both included, or NULL if there is no way. Where an end has a deck too,
 * the path starts on the floor and ends on either. Free the array. @length may be NULL. */
GArray *piena_path_find (PienaWalkGrid *walk, PienaCell from, PienaCell to, PienaMoves moves, double *length);

/* The cell that lies from (0,0) in a direction on the screen, and the reverse for any neighbour's @step. */
PienaCell piena_direction_step (PienaDirection direction);
PienaDirection piena_step_direction (PienaCell step);

/* Whether one can go from @from to its neighbour in @direction, and where that is. */
gboolean piena_path_step (PienaWalkGrid *walk, PienaPlace from, PienaDirection direction, PienaPlace *to);

/* For many searches on a map that does not change: it keeps its working memory. */
typedef struct _PienaPathfinder PienaPathfinder;

typedef struct
{
  PienaPlace from;
  const PienaPlace *goals; /* the nearest one is taken */
  guint n_goals;
  PienaMoves moves;
  guint limit; /* of places to visit; 0 for none */
} PienaSearch;

typedef enum
{
  PIENA_SEARCH_FOUND,
  PIENA_SEARCH_NO_WAY,
  PIENA_SEARCH_GAVE_UP,
} PienaSearchResult;

PienaPathfinder *piena_pathfinder_new (PienaWalkGrid *walk);
void piena_pathfinder_free (PienaPathfinder *self);

/* Once found, @path holds the PienaPlaces, both ends included. */
PienaSearchResult piena_pathfinder_search (PienaPathfinder *self, const PienaSearch *search, GArray *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaPathfinder, piena_pathfinder_free)
