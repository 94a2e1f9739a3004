#include "formats/tiled/mapping/pictures.h"

#include "formats/tiled/mapping/properties.h"
#include "render/art/decode.h"

#define MAX_SIDE (1 << 20) /* pixels that a file may declare */

PienaPictureSizes *
piena_picture_sizes_new (void)
{
  return g_hash_table_new_full (piena_image_hash, piena_image_equal, (GDestroyNotify) piena_image_unref,
                                g_free);
}

PienaPoint
piena_picture_get_real_size (PienaPictureSizes *sizes, PienaImage *image)
{
  PienaPoint *size = image ? g_hash_table_lookup (sizes, image) : NULL;

  if (image && !size)
    {
      g_hash_table_insert (sizes, piena_image_ref (image), size = g_new0 (PienaPoint, 1));
      *size = piena_image_measure (image);
    }
  return size ? *size : PIENA_POINT (0, 0);
}

PienaPoint
piena_picture_get_size (PienaPictureSizes *sizes, PienaImage *image)
{
  PienaPoint size = piena_picture_get_real_size (sizes, image);

  return size.x > 0 || !image ? size : PIENA_POINT (image->width, image->height);
}

PienaPoint
piena_picture_get_part (PienaPictureSizes *sizes, const PienaElement *element, const PienaGrid *grid)
{
  PienaPoint size = piena_rect_is_empty (element->rect)
                        ? piena_picture_get_size (sizes, element->image)
                        : PIENA_POINT (element->rect.width, element->rect.height);

  return size.x > 0 && size.y > 0 ? size : PIENA_POINT (grid->cell_width, grid->cell_height);
}

const PienaElement *
piena_element_if_measured (PienaPictureSizes *sizes, const PienaElement *element)
{
  if (element && element->flips_in_box && piena_rect_is_empty (element->rect)
      && !piena_picture_get_size (sizes, element->image).x)
    return NULL;
  return element;
}

void
piena_picture_forget_size (PienaPictureSizes *sizes, PienaImage *image)
{
  if (piena_picture_get_real_size (sizes, image).x > 0)
    image->width = image->height = 0;
}

PienaImage *
piena_tiled_read_image (PienaTree *tree, PienaNode *owner)
{
  const char *path = piena_tree_take_text (tree, owner, "image", "");
  const char *data = piena_tree_take_text (tree, owner, "imagedata", "");
  g_autoptr (GFile) file = *path ? piena_io_resolve (&tree->io, path) : NULL;
  gsize length;

  if (!file && !*data)
    return NULL;

  PienaImage *image = piena_image_new (file);
  if (!file)
    {
      guchar *bytes = g_base64_decode (data, &length);
      image->data = g_bytes_new_take (bytes, length);
    }
  piena_node_take (owner, "imageformat");
  image->colour_key = piena_tree_take_colour (tree, owner, "transparentcolor");
  image->width = piena_tree_take_int (tree, owner, "imagewidth", -1, MAX_SIDE, 0);
  image->height = piena_tree_take_int (tree, owner, "imageheight", -1, MAX_SIDE, 0);
  if (image->width <= 0 || image->height <= 0)
    image->width = image->height = 0;
  return image;
}

/* Tiled needs the name of an embedded picture's format. */
static void
write_embedded (PienaTree *tree, PienaNode *owner, GBytes *bytes)
{
  gsize size;
  const guchar *data = g_bytes_get_data (bytes, &size);
  g_autofree char *type = g_content_type_guess (NULL, data, size, NULL);
  g_autofree char *text = g_base64_encode (data, size);

  piena_tree_add_text (tree, owner, "imageformat", g_str_has_prefix (type, "image/") ? type + 6 : "png");
  piena_tree_add_text (tree, owner, "imagedata", text);
}

void
piena_tiled_write_image (PienaTree *tree, PienaNode *owner, PienaImage *image, PienaPoint size)
{
  if (!image)
    return;
  if (image->file)
    piena_tree_add_text (tree, owner, "image", piena_tiled_get_path (tree, image->file));
  else
    write_embedded (tree, owner, image->data);
  piena_tree_add_colour (tree, owner, "transparentcolor", image->colour_key);
  if (size.x > 0)
    {
      piena_tree_add_number (tree, owner, "imagewidth", size.x);
      piena_tree_add_number (tree, owner, "imageheight", size.y);
    }
}
