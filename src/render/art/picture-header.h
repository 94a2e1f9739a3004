/* What the structure of a PNG, JPEG, WebP, GIF or BMP file says, read without decoding a pixel. gdk-pixbuf
 * cannot be asked: some of its loaders decode a whole picture to learn its size, and others accept a file
 * that ends early. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  int width, height; /* as stored, before `orientation` is applied; 0 for other formats and damaged files */
  int orientation;   /* as EXIF numbers it, from 1 to 8; 0 if the file has none */
  gboolean cut_off;  /* the file ends before its pixels do */
} PienaPictureHeader;

/* Reads the header from @stream, which is @size bytes long, and leaves the stream at its start. `cut_off` is
 * only found out if @check_end, which reads more of the file. A stream that cannot seek gives all 0. */
PienaPictureHeader piena_picture_header_read (GInputStream *stream, goffset size, gboolean check_end);
