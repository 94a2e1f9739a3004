/* The members of a layer. Only src/model includes this. */
#pragma once

#include "model/layer.h"
#include "model/registry.h"

struct _PienaLayer
{
  GObject parent_instance;
  PienaRegistry *registry; /* its map's; NULL while it is in none */
  PienaLayer *parent;      /* unowned */
  guint id;
  PienaLayerType type;
  PienaLayerInfo *info;
  PienaCells *cells;
  GPtrArray *children;
  GPtrArray *objects;  /* by rising order */
  GHashTable *buckets; /* the key of the chunk that holds `at`, to a GPtrArray of unowned objects */
};

/* Takes @object into the layer, at the place that its `order` gives. */
void piena_layer_link_object (PienaLayer *self, PienaObject *object);

/* Takes @object out of the layer, and passes its reference to the caller. */
void piena_layer_unlink_object (PienaLayer *self, PienaObject *object);

/* Takes @object in place of @old, whose reference passes to the caller. */
void piena_layer_relink_object (PienaLayer *self, PienaObject *old, PienaObject *object);

/* Adds to @found, unowned and in no order, the objects whose `at` lies in @area, and all figures that have a
 * size. */
void piena_layer_find_near (PienaLayer *self, PienaArea area, GPtrArray *found);
