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

/* Makes an image that names @file. For an embedded picture, pass NULL and set `data`. */
PienaImage *piena_image_new (GFile *file);

/* Makes a copy that may be changed until it is shared. */
PienaImage *piena_image_copy (const PienaImage *image);

/* Adds a reference to @image, which may be NULL. */
PienaImage *piena_image_ref (PienaImage *image);

/* Drops a reference to @image, which may be NULL. */
void piena_image_unref (PienaImage *image);

/* A hash of a PienaImage for GHashTable, to go with piena_image_equal(). */
guint piena_image_hash (gconstpointer data);

/* Whether two PienaImages have the same source and colour key, and so the same pixels. Either may be NULL. */
gboolean piena_image_equal (gconstpointer first, gconstpointer second);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaImage, piena_image_unref)
