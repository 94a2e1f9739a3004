/* A scene taken apart for a game: the ground, then cutouts and characters sorted by one number, then what is
 * overhead. Drawn in that order they give the scene's own picture. */
#pragma once

#include "render/crowd/actors.h"

typedef struct
{
  cairo_surface_t *surface; /* NULL if it is blank */
  PienaRect rect;
  int duration; /* as in a PienaFrame */
} PienaBakedFrame;

typedef struct
{
  cairo_surface_t *surface; /* trimmed, with tint and opacity applied; equal pictures share one surface */
  PienaRect rect;           /* where it goes */
  PienaParts part;
  double depth;   /* for things; see piena_actor_depth() */
  PienaHit of;    /* all 0 for the crest of a hill, which is a thing because it can hide a character */
  GArray *frames; /* the PienaBakedFrames that replace it in turn, or NULL if it is still */
} PienaBakedPiece;

/* The PienaBakedPieces of @parts in the order of drawing; an image layer has one without a surface. Among
 * things `depth` never falls. NULL only if cancelled. Free the array, which owns the surfaces. */
GArray *piena_scene_cut (PienaScene *self, PienaParts parts, PienaProgress *progress, GError **error);

/* The PienaBakedFrames for PienaFrames of the element of @tile, placed around an actor's feet at (0,0).
 * Free the array. */
GArray *piena_scene_cut_frames (PienaScene *self, PienaTile tile, const GArray *frames);
