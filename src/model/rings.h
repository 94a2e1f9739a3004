/* Rings: an outline in pixels, made of closed polygons. A pixel is inside if an odd number of them surround
 * its centre, so a ring within another is a hole. They are a GPtrArray of GArrays of PienaPoint, which nobody
 * changes once it is shared. */
#pragma once

#include "base/geometry.h"

/* Makes an array without rings, which owns those that are added. */
GPtrArray *piena_rings_new (void);

/* Appends a ring without corners to @rings and returns it, unowned. */
GArray *piena_rings_add (GPtrArray *rings);

/* A copy of @rings in which each corner is multiplied by @scale and then moved by @shift. */
GPtrArray *piena_rings_transform (const GPtrArray *rings, PienaPoint scale, PienaPoint shift);

/* Whether both have the same corners in the same order. Either may be NULL. */
gboolean piena_rings_equal (const GPtrArray *a, const GPtrArray *b);

/* The pixels around all corners; empty if there are none. */
PienaRect piena_rings_get_bounds (const GPtrArray *rings);

/* Sets to @value the bytes of @pixels that are inside @rings. @pixels has one for each pixel of @rect, row by
 * row. */
void piena_rings_fill (const GPtrArray *rings, PienaRect rect, guint8 *pixels, guint8 value);

/* New rings with few corners, inside which are exactly those pixels of @rect whose byte is not 0. */
GPtrArray *piena_rings_trace (PienaRect rect, const guint8 *pixels);
