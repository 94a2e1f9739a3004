/* A map as it shows. One draw list serves the canvas, the minimap, picking, pictures and exports. A scene
 * follows the "changed" signals of its map and art.
 *
 *   void damaged (PienaScene *scene, const PienaRect *rect)    map pixels that look different; NULL for all
 */
#pragma once

#include "render/art/art.h"

/* What part of the map a surface shows. Its pixel (x, y) begins at map pixel ((left + x) / scale,
 * (top + y) / scale): views of one scale lie on one pixel lattice, and so join exactly. */
typedef struct
{
  gint64 left, top;
  int width, height;
  double scale; /* surface pixels a map pixel */
} PienaView;

typedef struct
{
  gboolean smooth;   /* interpolates enlarged art */
  guint32 grid;      /* the colour of the grid, which lies on the ground and not across roofs; 0 for none */
  gboolean figures;  /* shows hotspots, markers and text */
  guint focus_layer; /* the id of the layer outside which all is dimmed, or 0 */
  gboolean cutaway;  /* hides what is above `cutaway_level` */
  int cutaway_level;
} PienaLook;

/* What shows at a pixel. */
typedef struct
{
  PienaLayer *layer;
  guint object;   /* its id, or 0 for a tile */
  PienaCell cell; /* the tile's, or the first of the object's footprint */
  PienaTile tile;
} PienaHit;

/* The three parts of a scene's picture, for games that draw characters between them. */
typedef enum
{
  PIENA_PART_GROUND = 1 << 0,   /* under every character: lower layers, flat things, cliffs */
  PIENA_PART_THINGS = 1 << 1,   /* what characters walk among */
  PIENA_PART_OVERHEAD = 1 << 2, /* the layers above those */
  PIENA_PART_ALL = PIENA_PART_GROUND | PIENA_PART_THINGS | PIENA_PART_OVERHEAD,
} PienaParts;

#define PIENA_TYPE_SCENE (piena_scene_get_type ())
G_DECLARE_FINAL_TYPE (PienaScene, piena_scene, PIENA, SCENE, GObject)

/* Its look starts as all 0. */
PienaScene *piena_scene_new (PienaMap *map, PienaArt *art);
PienaMap *piena_scene_get_map (PienaScene *self);
PienaArt *piena_scene_get_art (PienaScene *self);

const PienaLook *piena_scene_get_look (PienaScene *self);
void piena_scene_set_look (PienaScene *self, const PienaLook *look);

/* Sets the clock of the animations, which starts at 0, and damages those within @visible whose frame changes.
 * Returns the milliseconds until the next one there does, or -1 if none ever will. */
int piena_scene_set_time (PienaScene *self, gint64 milliseconds, PienaRect visible);

/* Around all that is drawn, nothing cut off; empty for an empty map. */
PienaRect piena_scene_get_bounds (PienaScene *self);

/* Around an object's picture or figure. */
PienaRect piena_scene_get_object_bounds (PienaScene *self, const PienaObject *object);

/* Draws over @target, an ARGB32 image surface of the view's size. */
void piena_scene_draw (PienaScene *self, cairo_surface_t *target, const PienaView *view);

/* The PienaHits of the tiles and objects that have a visible pixel at @point, front first; figures count if
 * the look shows them, lines and points within @tolerance map pixels. Free the array. */
GArray *piena_scene_pick (PienaScene *self, PienaPoint point, double tolerance);

/* The spot of the ground that shows at @point, hills considered; a cliff face gives the cell above it. */
PienaSpot piena_scene_pick_ground (PienaScene *self, PienaPoint point);

/* Like piena_scene_draw(), but only @parts. */
void piena_scene_draw_parts (PienaScene *self, cairo_surface_t *target, const PienaView *view,
                             PienaParts parts);
