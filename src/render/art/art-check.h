/* Says why a picture cannot be shown. Each error is a translated sentence that names the file, with a code of
 * piena_image_load() or one named here. The pictures are read if they have not been. */
#pragma once

#include "render/art/image-cache.h"

/* Whether @part of @image can be shown; an empty @part is all of it. A part that lies wholly or partly
 * outside the image gives G_IO_ERROR_INVALID_ARGUMENT, and a NULL @image gives G_IO_ERROR_NOT_INITIALIZED. */
gboolean piena_art_check_picture (PienaArt *self, const PienaImage *image, PienaRect part, GError **error);

/* Whether @image can be read, as an image layer needs it to be. */
gboolean piena_art_check_image (PienaArt *self, const PienaImage *image, GError **error);

/* Whether all pictures of @element can be shown: its own, and those of its frames and directions. @palette,
 * in which the frames' elements are looked up, may be NULL. */
gboolean piena_art_check_element (PienaArt *self, const PienaElement *element, PienaPalette *palette,
                                  GError **error);
