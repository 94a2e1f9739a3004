/* PienaPackPictures together with what they point to. */
#pragma once

#include "formats/atlas/definition.h"
#include "import/pack/pack.h"

typedef struct
{
  PienaPackPicture *pictures;
  guint count;

  GArray *array;       /* private, as are the next */
  GPtrArray *surfaces; /* of unpacked frames */
} PienaPictureList;

/* Makes an empty list. */
PienaPictureList *piena_picture_list_new (void);

/* Frees the list. */
void piena_picture_list_free (PienaPictureList *self);

/* Adds the part @rect of @image, which may be empty for all of it. @sheet has the pixels, and must outlive
 * the list. Returns the picture, which lasts until the next is added. */
PienaPackPicture *piena_picture_list_add (PienaPictureList *self, const char *name, PienaImage *image,
                                          PienaRect rect, cairo_surface_t *sheet);

/* Adds @frame of @atlas, whose page has the pixels @sheet, upright on its whole canvas. It fails if the frame
 * reaches outside the page. */
PienaPackPicture *piena_picture_list_add_frame (PienaPictureList *self, const char *name,
                                                const PienaAtlasDefinition *atlas,
                                                const PienaAtlasFrame *frame, cairo_surface_t *sheet,
                                                GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaPictureList, piena_picture_list_free)
