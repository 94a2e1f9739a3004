#include "formats/tiled/mapping/atlas-frames.h"

#include "formats/native/members.h"
#include "formats/png.h"
#include "formats/tiled/mapping/metadata.h"

#define METADATA "piena:atlas-frame"

PienaImage *
piena_tiled_dup_shown_image (PienaArt *art, PienaImage *image)
{
  if (!piena_image_has_window (image))
    return piena_image_ref (image);

  g_autoptr (cairo_surface_t) surface = piena_art_dup_surface (art, image, NULL);
  PienaImage *shown = surface ? piena_image_new (NULL) : NULL;

  if (shown)
    shown->data = piena_png_encode (surface);
  return shown;
}

void
piena_tiled_write_atlas_frame (PienaTree *tree, PienaNode *tile, PienaImage *image)
{
  if (!image || !image->frame.name)
    return;

  g_autoptr (PienaElement) holder = piena_element_new (0, image);
  piena_metadata_put_json (tree, tile, METADATA, piena_native_print_element (holder, NULL, &tree->io));
}

void
piena_tiled_read_atlas_frame (PienaTree *tree, PienaNode *tile, PienaElement *element)
{
  const char *members = piena_metadata_take_text (tile, METADATA);

  if (!members)
    return;

  g_autoptr (PienaElement) holder = piena_element_new (0, NULL);
  g_autoptr (GError) error = NULL;

  /* Tiled drops an embedded picture when it saves JSON. */
  if (!piena_native_parse_element (holder, members, &tree->io, &error))
    piena_metadata_warn (tree, tile, METADATA, error);
  else if (piena_image_has_window (holder->image) ? !element->image || !element->image->file
                                                  : piena_image_equal (holder->image, element->image))
    PIENA_SWAP (element->image, holder->image);
}
