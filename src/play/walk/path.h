/* Shortest paths. A step along Pie or Na costs 1; walk-floor.h says when it can be taken. A diagonal costs
 * √2, and is allowed only if both ways round its corner can be walked. Painted regions multiply that by the
 * mean of the walking costs at both ends, and the shortest path is the one that costs least. */
#pragma once

#include "play/walk/regions.h"

typedef enum
{
  PIENA_MOVES_4 = 4,
  PIENA_MOVES_8 = 8,
} PienaMoves;

/* Finds the shortest path as the PienaPlaces from @from to @to, both included; NULL if there is none. Sets
 * @length unless that is NULL. Free the array. */
GArray *piena_path_find (PienaWalkGrid *walk, PienaPlace from, PienaPlace to, PienaMoves moves,
                         double *length);

/* What the step from @from to its neighbour @to costs. */
double piena_path_get_step_cost (PienaWalkGrid *walk, PienaPlace from, PienaPlace to);

/* The neighbour of cell (0,0) that lies in @direction on the screen. */
PienaCell piena_direction_step (PienaDirection direction);

/* The direction on the screen in which @step, a neighbour of cell (0,0), lies. */
PienaDirection piena_step_direction (PienaCell step);

/* Whether one can go from @from to its neighbour in @direction. Sets @to to where that step ends. */
gboolean piena_path_step (PienaWalkGrid *walk, PienaPlace from, PienaDirection direction, PienaPlace *to);

/* If @stairs is on a flight that leads from the storey at @storey sublevels to another, sets @landing to the
 * place there at which it ends, and returns TRUE. */
gboolean piena_path_find_landing (PienaWalkGrid *walk, PienaPlace stairs, int storey, PienaPlace *landing);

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

/* Makes a pathfinder for @walk, which it references and whose map must not change. */
PienaPathfinder *piena_pathfinder_new (PienaWalkGrid *walk);

/* Frees the pathfinder and its working memory. */
void piena_pathfinder_free (PienaPathfinder *self);

/* Looks for the shortest path that @search asks for. If it is found, @path holds its PienaPlaces, both ends
 * included. */
PienaSearchResult piena_pathfinder_search (PienaPathfinder *self, const PienaSearch *search, GArray *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaPathfinder, piena_pathfinder_free)
