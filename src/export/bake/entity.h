/* An object or hotspot as a game needs it, with all that the editor would work out already worked out.
 * Positions on the screen are in map pixels, and include the offsets of the object's layer and its groups. */
#pragma once

#include "export/bake/baked-map.h"

/* Somewhere that a character can stand. */
typedef struct
{
  PienaCell cell;
  double level;
  PienaPoint centre;
} PienaBakedPlace;

typedef struct
{
  const PienaObject *object;   /* with the class and properties that it inherits */
  const PienaElement *element; /* or NULL */
  PienaLayer *layer;
  PienaRole role;
  gboolean visible;

  PienaCell cell, footprint;
  double level;
  PienaPoint vertex, centre; /* the top vertex and the middle of its footprint */
  GArray *outline;           /* PienaSpot: a hotspot's corners; NULL for an object with an element */
  GArray *outline_pixels;    /* PienaPoint: where those corners show */

  GArray *cells;     /* PienaCell: where it reacts; NULL if it is not interactive */
  GArray *entrances; /* PienaBakedPlace: from where one uses it; NULL if it is not interactive */

  gboolean has_arrival; /* it is a teleport that leads somewhere in this map */
  PienaBakedPlace arrival;
} PienaEntity;

/* Works out the level and the pixel of @place. */
PienaBakedPlace piena_bake_place (const PienaBakedMap *baked, PienaPlace place);

/* The `centre` of the entity for @object of @map. */
PienaPoint piena_object_find_centre (PienaMap *map, const PienaObject *object);

/* Works out the entity for the object with the id @id. It is valid as long as @baked. */
PienaEntity *piena_entity_new (const PienaBakedMap *baked, guint id);

/* Frees the entity and its lists. */
void piena_entity_free (PienaEntity *self);

/* Gives @properties over all defaults of the class @class_name, which may be NULL. Returns a new reference,
 * or NULL if there are none. */
PienaProperties *piena_bake_properties (const PienaBakedMap *baked, const char *class_name,
                                        const PienaProperties *properties);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaEntity, piena_entity_free)
