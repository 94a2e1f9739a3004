/* How code in the model changes a map without knowing whether the change has to be undone later. */
#pragma once

#include "model/map.h"

/* Where the changed parts of a map go. Each function takes its last argument, but only references a layer or
 * a palette. */
typedef struct
{
  void (*set_map_info) (gpointer target, PienaMapInfo *info);
  void (*set_layer_info) (gpointer target, PienaLayer *layer, PienaLayerInfo *info);
  void (*set_chunk) (gpointer target, PienaLayer *layer, PienaCell cell, PienaChunk *chunk);
  void (*set_object) (gpointer target, PienaObject *object);
  void (*set_palette_info) (gpointer target, PienaPalette *palette, PienaPaletteInfo *info);
  void (*set_element) (gpointer target, PienaPalette *palette, PienaElement *element);
  void (*remove_object) (gpointer target, guint id);
  void (*insert_layer) (gpointer target, PienaLayer *group, int position, PienaLayer *layer);
  void (*add_palette) (gpointer target, PienaPalette *palette);
} PienaMapSetters;

/* Their target is the map itself, which they change for good. */
extern const PienaMapSetters piena_setters_in_place;

/* A map together with the way to change it. */
typedef struct
{
  PienaMap *map;
  const PienaMapSetters *setters;
  gpointer target;
} PienaMapChanger;

/* Changes @map in place, which is right for one that nothing observes. */
static inline PienaMapChanger
piena_map_changer_in_place (PienaMap *map)
{
  return (PienaMapChanger){ map, &piena_setters_in_place, map };
}
