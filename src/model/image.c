#include "model/image.h"

PienaImage *
piena_image_new (GFile *file)
{
  PienaImage *image = g_atomic_rc_box_new0 (PienaImage);

  g_set_object (&image->file, file);
  return image;
}

PienaImage *
piena_image_copy (const PienaImage *image)
{
  PienaImage *copy = g_atomic_rc_box_dup (sizeof *image, (PienaImage *) image);

  if (copy->file)
    g_object_ref (copy->file);
  if (copy->data)
    g_bytes_ref (copy->data);
  return copy;
}

PienaImage *
piena_image_ref (PienaImage *image)
{
  return image ? g_atomic_rc_box_acquire (image) : NULL;
}

static void
clear (gpointer data)
{
  PienaImage *image = data;

  g_clear_object (&image->file);
  g_clear_pointer (&image->data, g_bytes_unref);
}

void
piena_image_unref (PienaImage *image)
{
  if (image)
    g_atomic_rc_box_release_full (image, clear);
}

guint
piena_image_hash (gconstpointer data)
{
  const PienaImage *image = data;

  return (image->file ? g_file_hash (image->file) : (guint) g_bytes_get_size (image->data))
         ^ image->colour_key;
}

gboolean
piena_image_equal (gconstpointer first, gconstpointer second)
{
  const PienaImage *a = first, *b = second;

  if (a == b)
    return TRUE;
  if (!a || !b || a->colour_key != b->colour_key || !a->file != !b->file)
    return FALSE;
  return a->file ? g_file_equal (a->file, b->file) : g_bytes_equal (a->data, b->data);
}
