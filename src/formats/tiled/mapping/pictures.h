/* The pictures that a Tiled file names. Tiled goes by their real sizes and not by the declared ones. */
#pragma once

#include "formats/tiled/syntax/tree.h"

/* A cache of the sizes that were looked up. For one thread. */
typedef GHashTable PienaPictureSizes;

/* Makes an empty cache. Free it with g_hash_table_unref(). */
PienaPictureSizes *piena_picture_sizes_new (void);

/* Returns the size of the picture itself; 0 by 0 if it cannot be read or @image is NULL. */
PienaPoint piena_picture_get_real_size (PienaPictureSizes *sizes, PienaImage *image);

/* Returns the real size of the picture, or the declared one if it cannot be read. */
PienaPoint piena_picture_get_size (PienaPictureSizes *sizes, PienaImage *image);

/* Returns the size of the element's part of its picture, or a cell's size if that is not known. */
PienaPoint piena_picture_get_part (PienaPictureSizes *sizes, const PienaElement *element,
                                   const PienaGrid *grid);

/* Returns @element, or NULL if it came from Tiled and its place depends on a picture of unknown size. */
const PienaElement *piena_element_if_measured (PienaPictureSizes *sizes, const PienaElement *element);

/* Drops the declared size of a picture that nothing shares yet, if the real size is known. */
void piena_picture_forget_size (PienaPictureSizes *sizes, PienaImage *image);

/* Reads the picture of a tileset, tile or layer. Returns NULL if it has none. */
PienaImage *piena_tiled_read_image (PienaTree *tree, PienaNode *owner);

/* Gives a tileset, tile or layer the picture @image, which may be NULL. @size is declared unless it is 0. */
void piena_tiled_write_image (PienaTree *tree, PienaNode *owner, PienaImage *image, PienaPoint size);
