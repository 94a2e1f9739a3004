/* The pieces that a scene is taken apart into for a game: trimmed pictures with a place and a depth. */
#pragma once

#include "render/raster/blit.h"
#include "render/scene.h"

typedef struct
{
  cairo_surface_t *surface; /* NULL if it is blank */
  PienaRect rect;           /* map pixels */
  int duration;             /* milliseconds; 0 halts there */
} PienaBakedFrame;

typedef struct
{
  cairo_surface_t *surface; /* trimmed, with tint and opacity applied; equal pictures share one surface */
  PienaRect rect;           /* map pixels */
  PienaParts part;
  double depth;   /* for PIENA_PART_THINGS; see piena_actor_depth() */
  PienaHit of;    /* the tile or object that it shows; all 0 if it is made of several, as a hill's crest is */
  GArray *frames; /* the PienaBakedFrames that replace it in turn, or NULL if it is still */
  gboolean is_surface; /* it is part of a ground, floor or roof whose cells join without a gap */

  /* What a game needs to hide it inside a building; see render/index/interior.h. */
  PienaArea cells; /* that the tile or object stands on */
  double level;    /* of its base, above the ground */
  gboolean is_wall;
  PienaEdges edge; /* the one of its cell on which it is a wall, or 0 */
} PienaBakedPiece;

/* Makes an empty array of PienaBakedFrames, which owns their surfaces. */
GArray *piena_baked_frames_new (void);

/* Makes an empty array of PienaBakedPieces, which owns their surfaces and frames. */
GArray *piena_baked_pieces_new (void);

/* Appends @piece to @pieces with @picture as its surface and rectangle, unless it is blank in every frame.
 * It takes the surface of @picture and the frames of @piece. */
void piena_baked_pieces_add (GArray *pieces, PienaBakedFrame picture, PienaBakedPiece piece);

/* Makes an empty set of surfaces, through which piena_baked_frame_trim() shares equal pictures. */
GHashTable *piena_surface_set_new (void);

/* Makes a transparent raster that covers @rect of the map. Free its `pixels.data`. */
PienaRaster piena_blank_raster_new (PienaRect rect);

/* Copies the part of @raster that is not transparent into a frame. If @surfaces is not NULL, an equal
 * picture in that set is shared, and a new one is added to it. */
PienaBakedFrame piena_baked_frame_trim (const PienaRaster *raster, GHashTable *surfaces);
