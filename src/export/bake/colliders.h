/* The collision shapes of a baked map's tiles and objects, each in its place, for engines with physics. */
#pragma once

#include "export/bake/baked-map.h"

/* One polygon. It lasts for one call. */
typedef struct
{
  PienaLayer *layer;
  const PienaElement *element;
  guint object; /* the id of the object that has it, or 0 for a tile */
  double level;
  const GArray *outline;        /* PienaSpot */
  const GArray *outline_pixels; /* PienaPoint: where the editor shows those, with the layer's offset */
} PienaCollider;

typedef void (*PienaColliderFunc) (const PienaCollider *collider, gpointer data);

/* Calls @func for each collision shape of @baked, bottom layer first. */
void piena_bake_colliders (const PienaBakedMap *baked, PienaColliderFunc func, gpointer data);
