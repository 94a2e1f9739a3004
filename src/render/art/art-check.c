#include "render/art/art-check.h"

#include "render/art/element-pictures.h"

#include <glib/gi18n-lib.h>

gboolean
piena_art_check_picture (PienaArt *self, const PienaImage *image, PienaRect part, GError **error)
{
  if (!image)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_INITIALIZED, _ ("It has no picture."));
      return FALSE;
    }

  g_autoptr (cairo_surface_t) surface = piena_art_dup_surface (self, image, error);
  if (!surface)
    return FALSE;

  PienaPixels pixels = piena_pixels_of_surface (surface);
  PienaRect inside = piena_rect_intersect (part, piena_pixels_get_rect (&pixels));
  if (piena_rect_is_empty (part) || (inside.width == part.width && inside.height == part.height))
    return TRUE;

  g_autofree char *name = image->file ? g_file_get_parse_name (image->file) : NULL;
  if (name)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                 _ ("The part of %d × %d pixels at (%d, %d) reaches outside the picture “%s”, which measures "
                    "%d × %d."),
                 part.width, part.height, part.x, part.y, name, pixels.width, pixels.height);
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                 _ ("The part of %d × %d pixels at (%d, %d) reaches outside an embedded picture, which "
                    "measures %d × %d."),
                 part.width, part.height, part.x, part.y, pixels.width, pixels.height);
  return FALSE;
}

gboolean
piena_art_check_image (PienaArt *self, const PienaImage *image, GError **error)
{
  return piena_art_check_picture (self, image, PIENA_RECT (0, 0, 0, 0), error);
}

static gboolean
check_frames (PienaArt *self, const PienaElement *element, PienaPalette *palette, const GArray *frames,
              GError **error)
{
  for (guint i = 0; frames && i < frames->len; i++)
    {
      PienaRect part;
      const PienaImage *image =
          piena_frame_get_picture (&g_array_index (frames, PienaFrame, i), element, palette, &part);

      if (!piena_art_check_picture (self, image, part, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
piena_art_check_element (PienaArt *self, const PienaElement *element, PienaPalette *palette, GError **error)
{
  /* An animation shows only its frames, so it can do without a picture of its own. */
  gboolean frames_suffice = !element->image && element->frames && element->frames->len > 0;
  gboolean shows = (frames_suffice || piena_art_check_picture (self, element->image, element->rect, error))
                   && check_frames (self, element, palette, element->frames, error);

  for (int direction = 0; shows && direction < PIENA_N_DIRECTIONS; direction++)
    shows = check_frames (self, element, palette, element->directions[direction], error);
  return shows;
}
