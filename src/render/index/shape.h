/* The geometry of objects without a picture: hotspots, markers, shapes and text. In each function @vertex is
 * the map pixel at which the object's `at` shows. */
#pragma once

#include "model/map.h"

/* Decides the sign on a shape's badge, and its colour unless its class has one. */
typedef enum
{
  PIENA_MARKER_PLAIN,
  PIENA_MARKER_HOTSPOT,
  PIENA_MARKER_SPAWN,
  PIENA_MARKER_NPC,
  PIENA_MARKER_TELEPORT,
} PienaMarkerKind;

/* In map pixels. */
typedef struct
{
  GArray *corners; /* PienaPoint; for a point, those of its cell */
  gboolean closed;
  gboolean pinned; /* a plain point: its badge stands on a pin at the vertex */
  gboolean has_badge;
  PienaPoint badge;
  double radius; /* of the badge */
  PienaMarkerKind kind;
  guint32 colour; /* of its class, or 0 */
} PienaObjectShape;

/* The outline and badge that show @object. Clear the result. */
PienaObjectShape piena_object_shape_make (const PienaObject *object, PienaMap *map, PienaPoint vertex);

/* Frees the corners of @shape. */
void piena_object_shape_clear (PienaObjectShape *shape);

/* The map pixels around the outline and badge of @object. */
PienaRect piena_object_shape_get_box (const PienaObject *object, PienaMap *map, PienaPoint vertex);

/* Whether @point is inside the shape of @object or on its badge, or within @tolerance map pixels of its
 * outline. */
gboolean piena_object_shape_is_hit (const PienaObject *object, PienaMap *map, PienaPoint vertex,
                                    PienaPoint point, double tolerance);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PienaObjectShape, piena_object_shape_clear)
