/* The pictures that a Tiled file names. Tiled goes by their real sizes and not by the declared ones. */
#pragma once

#include "formats/tiled/syntax/tree.h"

/* Remembers the sizes that it has looked up. For one thread. */
typedef GHashTable PienaPictureSizes;

PienaPictureSizes *piena_picture_sizes_new (void);

/* From the head of the picture's file; 0 by 0 if that cannot be read, or @image is NULL. */
PienaPoint piena_picture_get_real_size (PienaPictureSizes *sizes, PienaImage *image);

/* That, or else the declared size. */
PienaPoint piena_picture_get_size (PienaPictureSizes *sizes, PienaImage *image);

/* The size of the element's part of its picture; a cell's if it is not known. */
PienaPoint piena_picture_get_part (PienaPictureSizes *sizes, const PienaElement *element,
                                   const PienaGrid *grid);

/* @element; or NULL if it is one of Tiled's, whose place follows from a size that is not known. */
const PienaElement *piena_picture_if_measured (PienaPictureSizes *sizes, const PienaElement *element);

/* The picture of a tileset, tile or layer; NULL if it has none. */
PienaImage *piena_tiled_read_image (PienaTree *tree, PienaNode *owner);
void piena_tiled_write_image (PienaTree *tree, PienaNode *owner, PienaImage *image, PienaPoint size);

/* Drops the declared size of a picture that nothing shares yet, if the real one is known. */
void piena_picture_forget_size (PienaPictureSizes *sizes, PienaImage *image);
