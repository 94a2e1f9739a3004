/* What a scene knows about one layer that has something to draw: how it shows, and where its pictures lie. */
#pragma once

#include "render/art/mask-art.h"
#include "render/art/tile-art.h"
#include "render/index/heights.h"

/* An object, and the map pixels around its picture or shape. */
typedef struct
{
  PienaRect box;
  PienaObject *object;
  PienaTileArt *tile_art; /* NULL for a shape */
  PienaMaskArt *mask_art; /* for a mask, which is also a shape */
  gboolean is_labelled;   /* it has a caption */
} PienaIndexedObject;

typedef struct
{
  PienaLayer *layer;
  PienaLayerType type;
  PienaTileArtTable *tile_arts;
  const PienaHeights *heights;
  PienaPoint offset;
  double level;           /* above the ground, with that of its groups */
  PienaPoint tile_offset; /* `offset`, lifted by `level` */

  /* The scene sets these. */
  PienaSort sort;
  guint position; /* among the visible scene layers, from the bottom */
  guint32 tint;   /* premultiplied, with opacity and dimming */
  cairo_operator_t blend;
  GArray *paintings; /* PienaBlit: the image layers below it, which its masks are cut from */

  PienaRect overhang; /* from a cell's top vertex, around whatever has stood on a cell; it only grows */
  PienaArea area;     /* around the chunks that have held something */
  int reach;          /* the longest footprint so far */
  guint n_shapes, n_off_lattice, n_labelled;

  /* Private. */
  GHashTable *chunks;           /* chunk key → PienaRect for tiles, or a bucket of entries */
  GHashTable *stale;            /* chunk keys */
  GPtrArray *painting_surfaces; /* that keep `paintings` alive */
  PienaRect bounds;
  gboolean bounds_stale;
  cairo_surface_t *surface; /* of an image layer */
  PienaPoint image_size;    /* that it stands for */
} PienaSceneLayer;

/* Indexes all of @layer as it is now. */
PienaSceneLayer *piena_scene_layer_new (PienaLayer *layer, PienaTileArtTable *tile_arts,
                                        const PienaHeights *heights);

/* Frees the index of the layer. */
void piena_scene_layer_free (PienaSceneLayer *self);

/* Takes note that tiles in @area, or the ground under them, have changed. */
void piena_scene_layer_touch (PienaSceneLayer *self, PienaArea area);

/* Measures again the chunks that were touched. */
void piena_scene_layer_refresh (PienaSceneLayer *self);

/* The map pixels around all that the layer draws, shapes included. */
PienaRect piena_scene_layer_get_bounds (PienaSceneLayer *self);

/* The map pixels around whatever may stand on @area at @levels. */
PienaRect piena_scene_layer_get_reach (const PienaSceneLayer *self, PienaArea area, PienaLevels levels);

/* Indexes @object, unless it is hidden, and returns the map pixels around it. */
PienaRect piena_scene_layer_add_object (PienaSceneLayer *self, PienaObject *object);

/* Removes the entry with the id and place of @object, and returns the map pixels that were around it. */
PienaRect piena_scene_layer_remove_object (PienaSceneLayer *self, const PienaObject *object);

typedef void (*PienaIndexedObjectFunc) (const PienaIndexedObject *entry, gpointer data);

/* Calls @func, in no order, for the objects whose box meets @rect. */
void piena_scene_layer_foreach_in_rect (const PienaSceneLayer *self, PienaRect rect,
                                        PienaIndexedObjectFunc func, gpointer data);

/* Calls @func, in no order, for the objects whose `at` lies in @area. */
void piena_scene_layer_foreach_in_area (const PienaSceneLayer *self, PienaArea area,
                                        PienaIndexedObjectFunc func, gpointer data);

/* Sets the sprite, box and warp of @blit for an image layer. FALSE if it has no picture. */
gboolean piena_scene_layer_place_image (const PienaSceneLayer *self, PienaBlit *blit);

/* Takes the image layers among the first @count PienaSceneLayers of @layers as its `paintings`. */
void piena_scene_layer_set_paintings (PienaSceneLayer *self, const GPtrArray *layers, guint count);

/* The map pixel at which the top vertex of @object shows in a layer with @offset. */
PienaPoint piena_object_get_vertex (const PienaObject *object, PienaMap *map, PienaPoint offset);

/* What the label of @object says: its name, or else that of its class if the project defines it. NULL if it
 * has no label. Unowned. */
const char *piena_object_get_caption (const PienaObject *object, PienaMap *map);

/* The map pixels around the picture or shape of @object in a layer with @offset. */
PienaRect piena_object_get_box (const PienaObject *object, PienaTileArtTable *tile_arts, PienaPoint offset);

/* Whether @object has a picture and stands between cells, on the ground or on its layer's floor. */
static inline gboolean
piena_object_is_off_lattice (const PienaObject *object)
{
  return object->tile && object->z <= 0
         && (object->at.pie != (int) object->at.pie || object->at.na != (int) object->at.na);
}
