/* What a picture's outline says about it: where it stands, on how many cells, and how high it is. */
#pragma once

#include "model/element.h"
#include "render/art/pixel-scan.h"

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
