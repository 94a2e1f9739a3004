/* The part of a map that its layers and palettes write to: who has which id, and what has changed. It lets
 * them keep the map up to date without knowing it. Only src/model includes this. */
#pragma once

#include "model/change.h"
#include "model/ids.h"

typedef struct
{
  PienaMap *map;                /* that it is a part of */
  guint changed_signal;         /* the map's */
  GHashTable *layers, *objects; /* by id, unowned */
  GHashTable
      *children; /* NULL, or an object's id to the set of the ids of those that ever had it as parent */
  PienaCounters counters;
  int reach; /* no footprint is longer */
  PienaChange change;
  GPtrArray *frozen; /* the layers and palettes whose notifications wait for the next flush */
} PienaRegistry;

/* Makes the empty registry of @map. */
void piena_registry_init (PienaRegistry *self, PienaMap *map, guint changed_signal);

/* Frees what the registry owns. */
void piena_registry_clear (PienaRegistry *self);

/* Records a change for the next flush. A NULL registry, or one whose map nothing listens to, records nothing.
 */
void piena_registry_note (PienaRegistry *self, PienaChangeFlags flags);

/* Records for the next flush that an object was added, replaced or removed. */
void piena_registry_note_object (PienaRegistry *self, PienaObject *before, PienaObject *after);

/* Records for the next flush that the element of @tile is now @element, or NULL. @self may be NULL. */
void piena_registry_note_element (PienaRegistry *self, PienaTile tile, const PienaElement *element);

/* Records for the next flush that cells of one chunk changed, in the layer with that id or with 0 in the
 * elevation. */
void piena_registry_note_area (PienaRegistry *self, guint layer, PienaArea area);

/* Notifies @property of a layer or palette: at the next flush, or at once if nothing listens to the map. */
void piena_registry_notify (PienaRegistry *self, gpointer object, GParamSpec *property);

/* Emits the map's "changed" if anything has, and then the notifications that waited. */
void piena_registry_flush (PienaRegistry *self);

/* Counts the id and the footprint of an element that enters the palette in @slot. */
void piena_registry_enter_element (PienaRegistry *self, guint slot, const PienaElement *element);

/* Enters @object under its id, in place of any other. */
void piena_registry_enter_object (PienaRegistry *self, PienaObject *object);

/* Builds the index of children if there is none yet, and returns it. */
GHashTable *piena_registry_get_children (PienaRegistry *self);

/* Gives out an id that no object has. */
guint piena_registry_new_object_id (PienaRegistry *self);

/* Gives out an id that no layer has. */
guint piena_registry_new_layer_id (PienaRegistry *self);
