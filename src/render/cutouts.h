/* A scene taken apart for a game: the ground, then cutouts and characters sorted by one number, then what is
 * overhead. Drawn in that order they give the scene's own picture. */
#pragma once

#include "render/actors.h"

typedef enum
{
  PIENA_PART_GROUND = 1 << 0,   /* under every character: lower layers, flat things, cliffs */
  PIENA_PART_THINGS = 1 << 1,   /* what characters walk among */
  PIENA_PART_OVERHEAD = 1 << 2, /* the layers above those */
  PIENA_PART_ALL = PIENA_PART_GROUND | PIENA_PART_THINGS | PIENA_PART_OVERHEAD,
} PienaParts;

typedef struct
{
  cairo_surface_t *surface; /* trimmed, with tint and opacity applied; equal pictures share one surface */
  PienaRect rect;           /* where it goes */
  PienaParts part;
  double depth;   /* for things; see piena_actor_depth() */
  PienaHit of;    /* all 0 for the crest of a hill, which is a thing because it can hide a character */
  gboolean whole; /* it is all of its tile's picture, so the frames of an animation may replace it */
} PienaCutout;

/* The PienaCutouts of @parts in the order of drawing, without image layers; among things `depth` never
 * falls. NULL only if cancelled. Free the array, which owns the surfaces. */
GArray *piena_scene_cut (PienaScene *self, PienaParts parts, PienaProgress *progress, GError **error);

/* Like piena_scene_draw(), but only @parts. */
void piena_scene_draw_parts (PienaScene *self, cairo_surface_t *target, const PienaView *view,
                             PienaParts parts);
