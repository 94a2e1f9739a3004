/* Recognising a folder of slices, and finding out from their seams how they are numbered. For any thread. */
#pragma once

#include "model/image.h"

/* A new image for the slices in @folder, or in its subfolder "slices". NULL if there are none, or if the
 * pictures seem to be things of their own, such as tiles or frames. @error is set only if they look like
 * slices but one is missing. */
PienaImage *piena_image_new_from_slices (GFile *folder, GError **error);
