/* One map as it is played and seen: its world, the scene of its scenery, and what lies under the pointer. */
#pragma once

#include "play/world/world.h"
#include "render/scene.h"

typedef struct _PienaPlayedMap PienaPlayedMap;

/* Prepares @map for playing, and references it. It must be a copy: if it has no character, it gets those of
 * the starter art. NULL if they are needed and cannot be read. @func is told of what happens in the world. */
PienaPlayedMap *piena_played_map_new (PienaMap *map, PienaArt *art, PienaReportFunc func, gpointer data,
                                      GError **error);

/* Frees @self with its world and scene. */
void piena_played_map_free (PienaPlayedMap *self);

/* Returns the world in which the characters move. Unowned. */
PienaWorld *piena_played_map_get_world (PienaPlayedMap *self);

/* Returns the scene of all that does not move. Unowned. */
PienaScene *piena_played_map_get_scene (PienaPlayedMap *self);

/* Returns the level above the ground of the storey that the player is on. */
double piena_played_map_get_storey (PienaPlayedMap *self);

/* Opens the building that the player is in, and closes the one that they have left. */
void piena_played_map_follow_player (PienaPlayedMap *self);

/* Returns the place to stand on that shows at the map pixel @point: the ground, a bridge, or a storey that is
 * not hidden. */
PienaPlace piena_played_map_pick_place (PienaPlayedMap *self, PienaPoint point);

/* Sends the player to the interactive thing at @point, or else to the ground there. */
void piena_played_map_click (PienaPlayedMap *self, PienaPoint point);

/* Begins a frame. If a crowd is in view, it fills @frame with scenery and characters over @background, and
 * returns TRUE. Otherwise the caller draws the scenery; always so if it @needs_scenery by itself, to draw on.
 */
gboolean piena_played_map_paint (PienaPlayedMap *self, cairo_surface_t *frame, const PienaView *view,
                                 guint32 background, gboolean needs_scenery);

/* Adds the characters to @frame, which shows the scenery over @background, unless piena_played_map_paint()
 * drew them. */
void piena_played_map_compose (PienaPlayedMap *self, cairo_surface_t *frame, const PienaView *view,
                               guint32 background);

/* Lights up what the player has entered and what is at @pointer, which may be NULL. Returns whether there is
 * something at it. @cr is in map pixels. */
gboolean piena_played_map_light_up (PienaPlayedMap *self, cairo_t *cr, const PienaPoint *pointer,
                                    double zoom);
