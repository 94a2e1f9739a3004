#include "model/image.h"

#include <string.h>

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
  if (copy->frame.atlas)
    g_object_ref (copy->frame.atlas);
  copy->frame.name = g_strdup (image->frame.name);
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
  g_clear_object (&image->frame.atlas);
  g_free (image->frame.name);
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
  guint place = piena_image_has_window (image) ? 31u * image->frame.rect.x + 65599u * image->frame.rect.y : 0;

  return (image->file ? g_file_hash (image->file) : (guint) g_bytes_get_size (image->data))
         ^ image->colour_key ^ place;
}

static gboolean
have_same_place (const PienaImageFrame *a, const PienaImageFrame *b)
{
  return !memcmp (&a->rect, &b->rect, sizeof a->rect) && a->rotation == b->rotation
         && a->is_gone == b->is_gone && !memcmp (&a->window, &b->window, sizeof a->window);
}

gboolean
piena_image_equal (gconstpointer first, gconstpointer second)
{
  const PienaImage *a = first, *b = second;

  if (a == b)
    return TRUE;
  if (!a || !b || a->colour_key != b->colour_key || !a->file != !b->file
      || memcmp (&a->slices, &b->slices, sizeof a->slices) != 0)
    return FALSE;
  if ((piena_image_has_window (a) || piena_image_has_window (b)) && !have_same_place (&a->frame, &b->frame))
    return FALSE;
  return a->file ? g_file_equal (a->file, b->file) : g_bytes_equal (a->data, b->data);
}

gboolean
piena_image_identical (gconstpointer first, gconstpointer second)
{
  if (first == second || !piena_image_equal (first, second))
    return first == second;

  const PienaImageFrame *a = &((const PienaImage *) first)->frame, *b = &((const PienaImage *) second)->frame;
  return have_same_place (a, b) && g_strcmp0 (a->name, b->name) == 0
         && !memcmp (&a->canvas, &b->canvas, sizeof a->canvas) && a->has_pivot == b->has_pivot
         && a->pivot.x == b->pivot.x && a->pivot.y == b->pivot.y
         && (a->atlas && b->atlas ? g_file_equal (a->atlas, b->atlas) : a->atlas == b->atlas);
}

gboolean
piena_image_has_window (const PienaImage *image)
{
  return image && !piena_rect_is_empty (image->frame.window);
}

PienaImage *
piena_image_dup_sheet (const PienaImage *image)
{
  PienaImage *sheet = piena_image_copy (image);

  g_clear_object (&sheet->frame.atlas);
  g_free (sheet->frame.name);
  sheet->frame = (PienaImageFrame){ 0 };
  return sheet;
}
