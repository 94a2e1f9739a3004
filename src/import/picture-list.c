#include "import/picture-list.h"

#include "formats/atlas/elements.h"
#include "render/art/unpack.h"

static void
clear_picture (gpointer data)
{
  PienaPackPicture *picture = data;

  g_free ((char *) picture->name);
  piena_image_unref (picture->image);
}

PienaPictureList *
piena_picture_list_new (void)
{
  PienaPictureList *self = g_new0 (PienaPictureList, 1);

  self->array = g_array_new (FALSE, FALSE, sizeof (PienaPackPicture));
  g_array_set_clear_func (self->array, clear_picture);
  self->surfaces = g_ptr_array_new_with_free_func ((GDestroyNotify) cairo_surface_destroy);
  return self;
}

void
piena_picture_list_free (PienaPictureList *self)
{
  g_array_unref (self->array);
  g_ptr_array_unref (self->surfaces);
  g_free (self);
}

PienaPackPicture *
piena_picture_list_add (PienaPictureList *self, const char *name, PienaImage *image, PienaRect rect,
                        cairo_surface_t *sheet)
{
  PienaPixels all = piena_pixels_of_surface (sheet);
  PienaPackPicture picture = { .name = g_strdup (name),
                               .image = piena_image_ref (image),
                               .rect = rect,
                               .pixels = piena_rect_is_empty (rect) ? all : piena_pixels_crop (&all, rect),
                               .element = PIENA_NO_ELEMENT };

  self->pictures = (PienaPackPicture *) g_array_append_val (self->array, picture)->data;
  return &self->pictures[self->count++];
}

PienaPackPicture *
piena_picture_list_add_frame (PienaPictureList *self, const char *name, const PienaAtlasDefinition *atlas,
                              const PienaAtlasFrame *frame, cairo_surface_t *sheet, GError **error)
{
  g_autoptr (PienaImage) image = piena_atlas_make_image (atlas, frame);
  cairo_surface_t *surface = piena_unpack_frame (sheet, image, error);

  if (!surface)
    return NULL;
  g_ptr_array_add (self->surfaces, surface);

  PienaPackPicture *picture = piena_picture_list_add (self, name, image, PIENA_RECT (0, 0, 0, 0), surface);
  const PienaImageFrame *placed = &image->frame;
  picture->has_pivot = placed->has_pivot;
  picture->pivot = PIENA_POINT (placed->pivot.x - placed->window.x, placed->pivot.y - placed->window.y);
  picture->duration = frame->duration;
  return picture;
}
