/* A map being played: the player, the crowd, and the things that react. It never changes the map. */
#pragma once

#include "play/world/characters.h"
#include "play/world/crowd.h"
#include "play/world/report.h"

typedef struct _PienaWorld PienaWorld;

/* Begins to play @map, which it references and which must not change any more: give it a snapshot. @func,
 * which may be NULL, hears what happens. */
PienaWorld *piena_world_new (PienaMap *map, PienaReportFunc func, gpointer data);

/* Frees the world and all its characters. */
void piena_world_free (PienaWorld *self);

/* The index of the objects that mean something in play. Unowned. */
const PienaObjectIndex *piena_world_get_object_index (const PienaWorld *self);

/* The NPCs and the extras. Unowned. */
PienaCrowd *piena_world_get_crowd (PienaWorld *self);

/* Where the player is and goes. Unowned. */
const PienaWalker *piena_world_get_player (const PienaWorld *self);

/* The map without the objects that have come to life, with the same ids and slots. Its doors and levers
 * change their pictures in it. Unowned. */
PienaMap *piena_world_get_scenery (const PienaWorld *self);

/* What the player looks like: the character on the spawn, else the map's first, else 0. */
PienaTile piena_world_get_player_tile (const PienaWorld *self);

/* Puts the player at the first spawn. Returns FALSE if there is none. */
gboolean piena_world_start_at_spawn (PienaWorld *self);

/* Puts the player at @place, or if that is blocked at the nearest cell that is not. FALSE if none is near;
 * the player stands there all the same. A teleport there does not act until it is entered again. */
gboolean piena_world_start_at (PienaWorld *self, PienaPlace place);

/* Lets up to @count extra characters wander in the part of the map around the player. */
void piena_world_set_extras (PienaWorld *self, guint count);

/* Sends the player to @place along the shortest path. Returns FALSE if there is none. */
gboolean piena_world_walk_to (PienaWorld *self, PienaPlace place);

/* Clicks on the interactive object @clicked, and sends the player to its nearest entrance. Returns FALSE if
 * there is no way there. */
gboolean piena_world_use (PienaWorld *self, const PienaObject *clicked);

/* Sends the player through @door, or up to it if it is locked. Returns FALSE if there is no way there. */
gboolean piena_world_pass_door (PienaWorld *self, const PienaObject *door);

/* Clicks on @hotspot where it shows at the map pixel @point, and sends the player to that part of it. Returns
 * FALSE if there is no way there. */
gboolean piena_world_use_at_pixel (PienaWorld *self, const PienaObject *hotspot, PienaPoint point);

/* Keeps the player walking in a PienaDirection, sliding along what is in the way, until @direction is -1. */
void piena_world_steer (PienaWorld *self, int direction);

/* Clicks on what is in the cell ahead of the player, or else on what they stand in. Returns FALSE if nothing
 * there reacts. */
gboolean piena_world_use_nearby (PienaWorld *self);

/* Lists the interactive hotspots that show at the map pixel @point, in the order of the file. Free the
 * array. */
GPtrArray *piena_world_list_hotspots_at_pixel (PienaWorld *self, PienaPoint point);

/* The interactive PienaObjects that the player stands in. */
const GPtrArray *piena_world_get_entered (const PienaWorld *self);

/* Moves the player and the crowd on by @seconds, and reports what happens. Returns FALSE if nobody and no
 * door moved. */
gboolean piena_world_advance (PienaWorld *self, double seconds);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaWorld, piena_world_free)
