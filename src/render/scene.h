/* A map as it shows: what the canvas, the minimap, picking, pictures and exports draw from. A scene belongs
 * to the thread that made it.
 *
 *   void damaged (PienaScene *scene, const PienaRect *rect)    map pixels that look different; NULL for all
 */
#pragma once

#include "render/art/art.h"
#include "render/index/display-options.h"
#include "render/list/parts.h"
#include "render/raster/view.h"

#define PIENA_TYPE_SCENE (piena_scene_get_type ())
G_DECLARE_FINAL_TYPE (PienaScene, piena_scene, PIENA, SCENE, GObject)

/* A scene that follows the changes of @map, which belongs to the calling thread. It follows @art only on the
 * thread that watches it; on any other it draws from a snapshot, so no signal can reach a worker's scene. */
PienaScene *piena_scene_new (PienaMap *map, PienaArt *art);

/* The map that the scene shows; unowned. */
PienaMap *piena_scene_get_map (PienaScene *self);

/* The art, or the snapshot of it, that the scene draws from; unowned. */
PienaArt *piena_scene_get_art (PienaScene *self);

/* The display options, which start as all 0. */
const PienaDisplayOptions *piena_scene_get_display_options (PienaScene *self);

/* Sets the display options, and damages what looks different with them. */
void piena_scene_set_display_options (PienaScene *self, const PienaDisplayOptions *display);

/* Brings the scene's index up to date and returns it, for walking the draw list; see index/scene-state.h. */
const struct _PienaSceneState *piena_scene_prepare (PienaScene *self);

/* Sets the clock of the animations, which starts at 0, and damages those within @visible whose frame changes.
 * Returns the milliseconds until the next one there does, or -1 if none ever will. */
int piena_scene_set_time (PienaScene *self, gint64 milliseconds, PienaRect visible);

/* The map pixels around all that is drawn; empty for an empty map. */
PienaRect piena_scene_get_bounds (PienaScene *self);

/* The map pixels around the picture or shape of @object. */
PienaRect piena_scene_get_object_bounds (PienaScene *self, const PienaObject *object);

/* Draws @view over @target, an ARGB32 image surface of its size. */
void piena_scene_draw (PienaScene *self, cairo_surface_t *target, const PienaView *view);

/* Draws only @parts of @view over @target, as they are divided for a game with characters. */
void piena_scene_draw_parts (PienaScene *self, cairo_surface_t *target, const PienaView *view,
                             PienaParts parts);

/* Whether all art that shows within the map pixels @rect can be read. The error, from art/art-check.h, is
 * about the first picture that cannot. */
gboolean piena_scene_check_art (PienaScene *self, PienaRect rect, GError **error);

/* The PienaHits of the tiles and objects that have a visible pixel at @point, front first. Shapes count if
 * the display options show them, lines and points within @tolerance map pixels. Free the array. */
GArray *piena_scene_pick (PienaScene *self, PienaPoint point, double tolerance);

/* The spot of the ground that shows at @point, hills considered; a cliff face gives the cell above it. */
PienaSpot piena_scene_pick_ground (PienaScene *self, PienaPoint point);
