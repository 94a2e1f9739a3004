/* What a picture's outline says about it: where it stands, on how many cells, and how high it is. */
#pragma once

#include "import/analysis/outline.h"
#include "model/element.h"

typedef enum
{
  PIENA_BUILD_FLAT,  /* ground */
  PIENA_BUILD_BOX,   /* its base fills its cells, as a block's or a house's does */
  PIENA_BUILD_CROWN, /* much wider above than where it stands */
  PIENA_BUILD_OTHER,
} PienaBuild;

typedef struct
{
  PienaCell footprint;
  PienaPoint anchor;
  double height; /* levels */
  PienaBuild build;
  int top;        /* the first row that shows anything solid */
  guint32 colour; /* the mean of what is solid */
} PienaProposal;

/* Where an outline meets the ground. Positions on the lattice count from the picture's top left. */
typedef struct
{
  PienaSpot back, front; /* the least and the greatest Pie and Na of all solid pixels */
  PienaSpot sides;       /* of the base, in cells */
  PienaSpot touching;    /* how much of each side is straight and on the ground, in cells */
} PienaBase;

/* Measures the base of @outline, which is not empty, on the cells of @grid. */
PienaBase piena_find_base (const PienaOutline *outline, const PienaGrid *grid);

/* The whole levels, at least one, that a thing of @pixels' height fills. */
double piena_count_levels (const PienaGrid *grid, double pixels);

/* Sorts the @values and returns the middle one; NAN if there are none. */
double piena_median (double *values, guint count);

/* piena_propose() for a picture that has been traced. */
PienaProposal piena_propose_outline (const PienaOutline *outline, const PienaGrid *grid);

/* Proposes a footprint, anchor and height for the picture @pixels on the cells of @grid. */
PienaProposal piena_propose (const PienaPixels *pixels, const PienaGrid *grid);

/* Gives a common anchor to the @proposals for a sheet's frames, which measure @frame pixels. The clear cases
 * decide it for those that say little by themselves, such as half a cliff or a character in mid-stride. */
void piena_proposals_agree (PienaProposal *proposals, guint n_proposals, PienaPoint frame,
                            const PienaGrid *grid);

/* Sets the footprint, anchor and height of @element, whose part is @part pixels, and its kind and
 * passability. Words of @name, such as "wall" or "water", count for more than the build; it may be NULL. */
void piena_proposal_apply (const PienaProposal *proposal, PienaElement *element, const char *name,
                           PienaPoint part, const PienaGrid *grid);
