/* Measures the chunks of a tile layer, and makes the artworks of their tiles on the way. */
#pragma once

#include "render/stratum.h"

#define PIENA_SURVEY_SLOTS 1024

/* Both ends are included. */
typedef struct
{
  int left, top, right, bottom;
} PienaExtent;

/* Set `stratum`, and the rest to 0. The layer must not change while it is in use. */
typedef struct
{
  PienaStratum *stratum;
  PienaTile noted[PIENA_SURVEY_SLOTS]; /* tiles that the stratum's overhang allows for */
  const PienaArtwork *usual;           /* the first one met */
  PienaTile alike[PIENA_SURVEY_SLOTS]; /* tiles with the same box as that */
  const PienaChunk *last;              /* the last chunk that held only those, and its columns and rows */
  PienaExtent last_extent;
} PienaSurvey;

/* The map pixels around all that @chunk draws, cliffs included; @first is its first cell. It widens the
 * stratum's `overhang` and `reach` as needed. */
PienaRect piena_survey_chunk (PienaSurvey *survey, const PienaChunk *chunk, PienaCell first);
