/* The files of a picture that was cut into slices: those in one folder whose names differ only in their last
 * two numbers, as "3_7.jpg" or "town_r2_c5.png", or in a single one, as "town_12.jpg". */
#pragma once

#include "model/image.h"

#define PIENA_MAX_SLICE_FILES 65536

typedef struct
{
  GFile *file;
  gint64 numbers[2]; /* in its name; the first is 0 if there is only one */
  int width, height; /* 0 if it is no picture */
} PienaSliceFile;

/* Lists and measures the PienaSliceFiles of @folder, in the order of their numbers. If its pictures are named
 * in several ways, the most common way counts. It fails if there is none, or if one is missing among them.
 * *@per_line is how many share their first number, or 0 if they have a single one. Free the array. */
GArray *piena_slice_files_list (GFile *folder, int *per_line, GError **error);

/* Where each of @files lies in the whole picture if they are in @order, whose `per_line` must be set, and in
 * *@whole the rectangle around them. It fails if their sizes do not fit together. Free the PienaRects. */
GArray *piena_slice_files_place (const GArray *files, const PienaSliceOrder *order, PienaRect *whole,
                                 GError **error);
