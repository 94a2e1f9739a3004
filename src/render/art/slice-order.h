/* Recognising a folder of slices, and finding out from their seams how they are numbered. For any thread. */
#pragma once

#include "model/image.h"

/* A new image for the slices in @folder, or in its subfolder "slices". NULL if there are none, or if the
 * pictures seem to be things of their own, such as tiles or frames. @error is set only if they look like
 * slices but one is missing. */
PienaImage *piena_image_new_from_slices (GFile *folder, GError **error);

/* The set of the GFiles that the sliced @image is made of. Unref it. */
GHashTable *piena_image_list_slices (const PienaImage *image);

/* The file that @image, which is not embedded, is known by: its own, or the one that holds a folder that is
 * only called "slices". */
GFile *piena_image_dup_named_file (const PienaImage *image);
