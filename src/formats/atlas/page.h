/* What readers share while they fill a definition: finding the picture of a page, and checking frames against
 * it. A fault comes back as a translated sentence, which the reader reports with its line and then frees. */
#pragma once

#include "formats/atlas/definition.h"
#include "formats/io.h"

/* One picture of an atlas. */
typedef struct
{
  PienaAtlasDefinition *atlas;
  const PienaIo *io;
  guint picture;
  PienaPoint size; /* 0 by 0 if it cannot be told */
} PienaAtlasPage;

/* Makes the picture @path the one that later frames lie in. If @path is NULL or names no file, a picture with
 * the definition's own name serves, since people rename the two files without packing again. Returns the
 * fault, or NULL. */
char *piena_atlas_page_open (PienaAtlasPage *self, const char *path);

/* Adds @frame to the page, unless it is 0 by 0 pixels, as packers write an empty one. Returns the fault, or
 * NULL. */
char *piena_atlas_page_add_frame (PienaAtlasPage *self, PienaAtlasFrame frame);

/* Sets the rotation of @frame, whose `rect` has the upright size so far. */
void piena_atlas_frame_turn (PienaAtlasFrame *frame, int rotation);

/* Gives @frame a pivot at the fractions @x and @y of its canvas, from the top left. */
void piena_atlas_frame_set_relative_pivot (PienaAtlasFrame *frame, double x, double y);

/* Drops the pivots if all lie in the middle or in one corner. Packers write those where the artist has set
 * none. */
void piena_atlas_drop_default_pivots (PienaAtlasDefinition *atlas);
