/* What the map, its layers and its palettes know of each other. Only src/model includes this. */
#pragma once

#include "model/map.h"

struct _PienaPalette
{
  GObject parent_instance;
  PienaMap *map; /* unowned; NULL while it is in none */
  char *key;
  guint slot, revision;
  PienaPaletteInfo *info;
  GPtrArray *elements; /* by rising id */
};

struct _PienaLayer
{
  GObject parent_instance;
  PienaMap *map;      /* unowned; NULL while it is in none */
  PienaLayer *parent; /* unowned */
  guint id;
  PienaLayerType type;
  PienaLayerInfo *info;
  PienaCells *cells;
  GPtrArray *children;
  GPtrArray *objects;  /* by rising order */
  GHashTable *buckets; /* the key of the chunk that holds `at`, to a GPtrArray of unowned objects */
};

struct _PienaMap
{
  GObject parent_instance;
  PienaMapInfo *info;
  PienaLayer *root;
  PienaCells *elevation;
  GPtrArray *palettes;
  PienaPalette *slots[PIENA_MAX_SLOT + 1]; /* unowned */
  GHashTable *layers, *objects;            /* by id, unowned */
  GHashTable
      *children; /* an object's id, to the set of the ids of those that ever named it as their parent */
  PienaCounters counters;
  int reach;
  PienaChange change;
};

/* These take a NULL map, and collect only while something listens. */
void piena_map_note (PienaMap *self, PienaChangeFlags flags);
void piena_map_note_object (PienaMap *self, PienaObject *before, PienaObject *after);
void piena_map_note_element (PienaMap *self, PienaTile tile, const PienaElement *element);

/* Enters a layer and all that it holds in the map's tables, or takes them out. */
void piena_map_attach_layer (PienaMap *self, PienaLayer *layer);
void piena_map_detach_layer (PienaMap *self, PienaLayer *layer);

/* The layer takes @object; removing passes it back. */
void piena_layer_link_object (PienaLayer *self, PienaObject *object);
void piena_layer_unlink_object (PienaLayer *self, PienaObject *object);
void piena_layer_relink_object (PienaLayer *self, PienaObject *old, PienaObject *object);
