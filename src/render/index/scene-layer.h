/* What a scene knows about one layer that has something to draw: how it shows, and where its pictures lie. */
#pragma once

#include "render/art/tile-art.h"
#include "render/index/heights.h"

/* An object, and the map pixels around its picture or figure. */
typedef struct
{
  PienaRect box;
  PienaObject *object;
  PienaTileArt *tile_art; /* NULL for a figure */
} PienaEntry;

typedef struct
{
  PienaLayer *layer;
  PienaLayerType type;
  PienaTileArts *tile_arts;
  const PienaHeights *heights;
  PienaPoint offset;

  /* The scene sets these. */
  PienaSort sort;
  guint position; /* among the visible scene layers, from the bottom */
  guint32 tint;   /* premultiplied, with opacity and dimming */
  cairo_operator_t blend;

  PienaRect overhang; /* from a cell's top vertex, around whatever has stood on a cell; it only grows */
  PienaArea area;     /* around the chunks that have held something */
  int reach;          /* the longest footprint so far */
  guint n_figures, n_off_lattice;

  /* Private. */
  GHashTable *chunks; /* chunk key → PienaRect for tiles, or a bucket of entries */
  GHashTable *stale;  /* chunk keys */
  PienaRect bounds;
  gboolean bounds_stale;
  cairo_surface_t *surface; /* of an image layer */
  PienaPoint image_size;    /* that it stands for */
} PienaSceneLayer;

/* Indexes all of @layer as it is now. */
PienaSceneLayer *piena_scene_layer_new (PienaLayer *layer, PienaTileArts *tile_arts,
                                        const PienaHeights *heights);
void piena_scene_layer_free (PienaSceneLayer *self);

/* Takes note that tiles in @area, or the ground under them, have changed. The refresh does the work. */
void piena_scene_layer_touch (PienaSceneLayer *self, PienaArea area);
void piena_scene_layer_refresh (PienaSceneLayer *self);

/* Around all that it draws, figures included. */
PienaRect piena_scene_layer_get_bounds (PienaSceneLayer *self);

/* Around whatever may stand on @area at @levels. */
PienaRect piena_scene_layer_get_reach (const PienaSceneLayer *self, PienaArea area, PienaLevels levels);

/* Both return the object's box; removing finds it by its id and place. */
PienaRect piena_scene_layer_add_object (PienaSceneLayer *self, PienaObject *object);
PienaRect piena_scene_layer_remove_object (PienaSceneLayer *self, const PienaObject *object);

/* Visit, in no order, the entries whose box meets @rect, or whose footprint's first cell lies in @area. */
typedef void (*PienaEntryFunc) (const PienaEntry *entry, gpointer data);
void piena_scene_layer_foreach_in_rect (const PienaSceneLayer *self, PienaRect rect, PienaEntryFunc func,
                                        gpointer data);
void piena_scene_layer_foreach_in_area (const PienaSceneLayer *self, PienaArea area, PienaEntryFunc func,
                                        gpointer data);

/* Sets the sprite, box and warp of @blit for an image layer. FALSE if it has no picture. */
gboolean piena_scene_layer_place_image (const PienaSceneLayer *self, PienaBlit *blit);

/* Where the top vertex of @object shows in a layer with @offset, and the map pixels around the object. */
PienaPoint piena_object_get_vertex (const PienaObject *object, PienaMap *map, PienaPoint offset);
PienaRect piena_object_get_box (const PienaObject *object, PienaTileArts *tile_arts, PienaPoint offset);

/* Whether it stands on the ground between cells. */
static inline gboolean
piena_object_is_off_lattice (const PienaObject *object)
{
  return object->tile && object->z <= 0
         && (object->at.pie != (int) object->at.pie || object->at.na != (int) object->at.na);
}
