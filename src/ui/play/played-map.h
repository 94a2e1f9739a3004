/* One map as it is played and seen: its world, its scenery's scene, and what lies under the pointer. */
#pragma once

#include "play/world.h"
#include "render/scene.h"

typedef struct _PienaPlayedMap PienaPlayedMap;

/* References @map, which must be a copy: if it has no character, it gets those of the starter art. NULL if
 * they are needed and cannot be read. */
PienaPlayedMap *piena_played_map_new (PienaMap *map, PienaArt *art, PienaReportFunc func, gpointer data,
                                      GError **error);
void piena_played_map_free (PienaPlayedMap *self);

PienaWorld *piena_played_map_get_world (PienaPlayedMap *self);
PienaScene *piena_played_map_get_scene (PienaPlayedMap *self);

PienaPlace piena_played_map_pick_place (PienaPlayedMap *self, PienaPoint point);

/* Sends the player to the interactive thing at @point, or else to the ground there. */
void piena_played_map_click (PienaPlayedMap *self, PienaPoint point);

/* Each frame calls the first, which fills @frame and returns TRUE if there is a crowd in view. If not, the
 * second adds the characters to it once it shows the scene over @background. */
gboolean piena_played_map_paint (PienaPlayedMap *self, cairo_surface_t *frame, const PienaView *view,
                                 guint32 background);
void piena_played_map_compose (PienaPlayedMap *self, cairo_surface_t *frame, const PienaView *view,
                               guint32 background);

/* Lights up what the player has entered and what is at @pointer, which may be NULL; returns whether there is
 * something at it. @cr is in map pixels. */
gboolean piena_played_map_light_up (PienaPlayedMap *self, cairo_t *cr, const PienaPoint *pointer,
                                    double zoom);
