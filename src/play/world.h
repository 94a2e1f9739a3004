/* A map being played: the player, the crowd, and the things that react. It never changes the map. */
#pragma once

#include "play/crowd.h"

typedef enum
{
  PIENA_REPORT_ENTER = PIENA_EVENT_ENTER,
  PIENA_REPORT_LEAVE = PIENA_EVENT_LEAVE,
  PIENA_REPORT_CLICK = PIENA_EVENT_CLICK,
  PIENA_REPORT_ARRIVE,   /* at what was clicked, an object or a cell */
  PIENA_REPORT_NO_WAY,   /* to what was clicked */
  PIENA_REPORT_TELEPORT, /* within the map */
  PIENA_REPORT_DANGLE,   /* a teleport has no target, or a blocked one */
  PIENA_REPORT_DEPART,   /* a teleport leads to another map, which it is for the listener to open */
} PienaReportType;

typedef struct
{
  PienaReportType type;
  const PienaObject *object; /* NULL if it is about a cell */
  PienaCell cell;            /* the player's, or the one that there is no way to */
} PienaReport;

/* It must not free the world. */
typedef void (*PienaReportFunc) (const PienaReport *report, gpointer data);

typedef struct _PienaWorld PienaWorld;

/* References @map, which must not change from now on: give it a snapshot. @func may be NULL. */
PienaWorld *piena_world_new (PienaMap *map, PienaReportFunc func, gpointer data);
void piena_world_free (PienaWorld *self);

const PienaLogic *piena_world_get_logic (const PienaWorld *self);
PienaCrowd *piena_world_get_crowd (PienaWorld *self);
const PienaWalker *piena_world_get_player (const PienaWorld *self);

/* The map without the objects that have come to life, with the same ids and slots. */
PienaMap *piena_world_get_scenery (const PienaWorld *self);

/* The element of the spawn, or else the map's first character; 0 if there is neither. */
PienaTile piena_world_get_player_tile (const PienaWorld *self);

/* The PienaTiles of the elements that have a walk for their directions. Free the array. */
GArray *piena_map_list_characters (PienaMap *map);

/* The character on the first spawn, else the first in the palettes, else 0. */
PienaTile piena_logic_choose_player (const PienaLogic *logic);

/* Puts the player at the first spawn; FALSE if there is none. */
gboolean piena_world_start_at_spawn (PienaWorld *self);

/* Puts the player at @place, or if that is blocked at the nearest cell that is not. FALSE if none is near;
 * the player stands there all the same. A teleport there does not act until it is entered again. */
gboolean piena_world_start_at (PienaWorld *self, PienaPlace place);

/* Has up to @count extras wander in the part of the map around the player. */
void piena_world_set_extras (PienaWorld *self, guint count);

/* These send the player along the shortest path, and fail if there is none. The second is a click on an
 * interactive object, and leads to its entrance. The third is a click on a @place within a hotspot. */
gboolean piena_world_walk_to (PienaWorld *self, PienaPlace place);
gboolean piena_world_use (PienaWorld *self, const PienaObject *object);
gboolean piena_world_use_at (PienaWorld *self, const PienaObject *hotspot, PienaPlace place);

/* Walks in a PienaDirection until it is given -1, and slides along what is in the way. */
void piena_world_steer (PienaWorld *self, int direction);

/* Clicks on what is in the cell ahead, or else on what the player stands in. FALSE if nothing there reacts.
 */
gboolean piena_world_use_nearby (PienaWorld *self);

/* The interactive PienaObjects at @place, apart from NPCs, which may have walked off. Free the array. */
GPtrArray *piena_world_list_at (PienaWorld *self, PienaPlace place);

/* The interactive PienaObjects that the player stands in. */
const GPtrArray *piena_world_get_entered (const PienaWorld *self);

/* FALSE if nobody moved. */
gboolean piena_world_advance (PienaWorld *self, double seconds);

/* A sentence for the log. Free it. */
char *piena_world_describe (const PienaWorld *self, const PienaReport *report);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaWorld, piena_world_free)
