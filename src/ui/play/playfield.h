/* One map as it is played and seen: its world, its scenery's scene, and what lies under the pointer. */
#pragma once

#include "play/world.h"
#include "render/scene.h"

typedef struct _PienaPlayfield PienaPlayfield;

/* References @map, which must be a copy: if it has no character, it gets those of the starter art. NULL if
 * they are needed and cannot be read. */
PienaPlayfield *piena_playfield_new (PienaMap *map, PienaArt *art, PienaReportFunc func, gpointer data,
                                     GError **error);
void piena_playfield_free (PienaPlayfield *self);

PienaWorld *piena_playfield_get_world (PienaPlayfield *self);
PienaScene *piena_playfield_get_scene (PienaPlayfield *self);

PienaPlace piena_playfield_pick_place (PienaPlayfield *self, PienaPoint point);

/* Sends the player to the interactive thing at @point, or else to the ground there. */
void piena_playfield_click (PienaPlayfield *self, PienaPoint point);

/* Each frame calls the first, which fills @frame and returns TRUE if there is a crowd in view. If not, the
 * second adds the characters to it once it shows the scene over @background. */
gboolean piena_playfield_paint (PienaPlayfield *self, cairo_surface_t *frame, const PienaView *view,
                                guint32 background);
void piena_playfield_compose (PienaPlayfield *self, cairo_surface_t *frame, const PienaView *view,
                              guint32 background);

/* Lights up what the player has entered and what is at @pointer, which may be NULL; returns whether there is
 * something at it. @cr is in map pixels. */
gboolean piena_playfield_light_up (PienaPlayfield *self, cairo_t *cr, const PienaPoint *pointer, double zoom);
