/* Names a picture; render/art/art.h has its pixels. A value (see types.h), shared by the elements of a sheet.
 */
#pragma once

#include "model/types.h"

/* A frame of an atlas, as its definition last placed it in the picture. */
typedef struct
{
  GFile *atlas;     /* the definition, in which `name` finds the frame again; NULL if it is not followed */
  char *name;       /* NULL if the image is no frame */
  PienaRect rect;   /* as it lies in the picture */
  int rotation;     /* degrees clockwise that the packer turned it by */
  PienaRect canvas; /* the picture before it was trimmed, from the upright frame's top left; or empty */
  gboolean has_pivot;
  PienaPoint pivot; /* from the top left of the upright frame */
  gboolean is_gone; /* the definition no longer has it, so the image has no pixels */

  /* Unless this is empty, the image is not the whole picture but this box around the upright frame, from the
   * frame's top left. The box shows nothing of the frame's neighbours. */
  PienaRect window;
} PienaImageFrame;

/* How the numbers in the names of a folder's slices lie on the picture that they make together. */
typedef struct
{
  gboolean is_sliced;               /* the image's `file` is that folder */
  gboolean from_bottom, from_right; /* the corner at which the numbers begin */
  gboolean by_columns; /* the first of two numbers is the column; a single number runs along a column */
  int per_line;        /* slices in a row or column, if their names have a single number; else 0 */
  int width, height;   /* pixels that show, from that corner; 0 for all */
} PienaSliceOrder;

typedef struct
{
  GFile *file;        /* NULL if the picture is embedded */
  GBytes *data;       /* the bytes of an embedded picture's file */
  guint32 colour_key; /* the colour that counts as transparent */
  int width, height;  /* as a file declared them, for placeholders; 0 if unknown */
  PienaImageFrame frame;
  PienaSliceOrder slices;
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

/* Whether two PienaImages are equal, and are also the same frame of the same atlas. Either may be NULL. */
gboolean piena_image_identical (gconstpointer first, gconstpointer second);

/* Whether @image, which may be NULL, shows a frame through a window instead of its whole picture. */
gboolean piena_image_has_window (const PienaImage *image);

/* A new image of the whole picture that @image lies in, which is no frame of an atlas. */
PienaImage *piena_image_dup_sheet (const PienaImage *image);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaImage, piena_image_unref)
