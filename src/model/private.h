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
  GPtrArray *elements; /* in the order that they show */
  GPtrArray *by_id;    /* the same, unowned, by rising id */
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
  char identity[37];
  int reach;
  PienaChange change;
  GPtrArray *frozen; /* the layers and palettes whose notifications wait for the next flush */
};

/* Records a change for the next flush. A NULL map, or one that nothing listens to, records nothing. */
void piena_map_note (PienaMap *self, PienaChangeFlags flags);

/* Records for the next flush that an object was added, replaced or removed. */
void piena_map_note_object (PienaMap *self, PienaObject *before, PienaObject *after);

/* Records for the next flush that the element of @tile is now @element, or NULL. @self may be NULL. */
void piena_map_note_element (PienaMap *self, PienaTile tile, const PienaElement *element);

/* Notifies @property of a layer or palette: at the next flush, or at once if nothing listens to the map. */
void piena_map_notify (PienaMap *self, gpointer object, GParamSpec *property);

/* Enters a layer and all that it holds in the map's tables. */
void piena_map_attach_layer (PienaMap *self, PienaLayer *layer);

/* Takes a layer and all that it holds out of the map's tables. */
void piena_map_detach_layer (PienaMap *self, PienaLayer *layer);

/* Takes @object into the layer, at the place that its `order` gives. */
void piena_layer_link_object (PienaLayer *self, PienaObject *object);

/* Takes @object out of the layer, and passes its reference to the caller. */
void piena_layer_unlink_object (PienaLayer *self, PienaObject *object);

/* Takes @object in place of @old, whose reference passes to the caller. */
void piena_layer_relink_object (PienaLayer *self, PienaObject *old, PienaObject *object);

/* Whether new ids in @self come in runs, and are not counted. */
gboolean piena_palette_uses_runs (PienaPalette *self);
