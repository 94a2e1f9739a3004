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
  cairo_surface_t *surface; /* NULL if it is blank */
  PienaRect rect;
  int duration; /* as in a PienaFrame */
} PienaCutoutFrame;

typedef struct
{
  cairo_surface_t *surface; /* trimmed, with tint and opacity applied; equal pictures share one surface */
  PienaRect rect;           /* where it goes */
  PienaParts part;
  double depth;   /* for things; see piena_actor_depth() */
  PienaHit of;    /* all 0 for the crest of a hill, which is a thing because it can hide a character */
  GArray *frames; /* the PienaCutoutFrames that replace it in turn, or NULL if it is still */
} PienaCutout;

/* The PienaCutouts of @parts in the order of drawing; an image layer has one without a surface. Among things
 * `depth` never falls. NULL only if cancelled. Free the array, which owns the surfaces. */
GArray *piena_scene_cut (PienaScene *self, PienaParts parts, PienaProgress *progress, GError **error);

/* The PienaCutoutFrames for PienaFrames of the element of @tile, placed around an actor's feet at (0,0). Free
 * the array. */
GArray *piena_scene_cut_frames (PienaScene *self, PienaTile tile, const GArray *frames);

/* Like piena_scene_draw(), but only @parts. */
void piena_scene_draw_parts (PienaScene *self, cairo_surface_t *target, const PienaView *view,
                             PienaParts parts);
