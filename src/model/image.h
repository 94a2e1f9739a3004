/* Names a picture; render/art/art.h has its pixels. A value (see types.h), shared by the elements of a sheet.
 */
#pragma once

#include "model/types.h"

typedef struct
{
  GFile *file;        /* NULL if the picture is embedded */
  GBytes *data;       /* the bytes of an embedded picture's file */
  guint32 colour_key; /* the colour that counts as transparent */
  int width, height;  /* as a file declared them, for placeholders; 0 if unknown */
} PienaImage;

/* @file may be NULL; then set `data`. */
PienaImage *piena_image_new (GFile *file);
PienaImage *piena_image_copy (const PienaImage *image);

/* Both accept NULL. */
PienaImage *piena_image_ref (PienaImage *image);
void piena_image_unref (PienaImage *image);

/* Equal images have the same pixels. For GHashTable; piena_image_equal() accepts NULL. */
guint piena_image_hash (gconstpointer data);
gboolean piena_image_equal (gconstpointer first, gconstpointer second);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaImage, piena_image_unref)
