/* Fits an element's picture and frames to where they lie in their atlas. An element draws all its frames in
 * one box, while a packer trims and turns each by itself. So a frame that does not fill the common box, or is
 * turned, is shown through a window (model/image.h), and any other is a plain part of its picture. */
#pragma once

#include "model/element.h"

/* Returns a new reference to the image that takes the place of @image, which is a frame of an atlas; NULL if
 * it stays. */
typedef PienaImage *(*PienaFrameLookup) (const PienaImage *image, gpointer data);

/* Gives the unshared @element the smallest box that holds its frames, after @lookup, which may be NULL, has
 * replaced them. Its art stands where it stood and is as large, and a part that was cut out of a frame stays
 * that part. */
void piena_element_lay_out_frames (PienaElement *element, const PienaGrid *grid, PienaFrameLookup lookup,
                                   gpointer data);

/* Whether @test holds for the image of @element or of one of its frames. It is called for frames of atlases
 * only. */
gboolean piena_element_any_atlas_frame (const PienaElement *element,
                                        gboolean (*test) (const PienaImage *image, gpointer data),
                                        gpointer data);
