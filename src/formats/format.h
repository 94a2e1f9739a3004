/* A file format for maps or palettes: one descriptor, and a line in the list in format.c. Readers and writers
 * run in any thread, work on bytes, and touch no file but to read what a map refers to. */
#pragma once

#include "formats/limits.h"
#include "model/map.h"
#include "model/progress.h"

#define PIENA_FORMAT_ERROR (piena_format_error_quark ())
GQuark piena_format_error_quark (void);

typedef enum
{
  PIENA_FORMAT_ERROR_BROKEN,
  PIENA_FORMAT_ERROR_UNSUPPORTED,
  PIENA_FORMAT_ERROR_LIMIT,
} PienaFormatError;

typedef struct
{
  GFile *file;             /* where the bytes are from or go: paths are relative to its folder */
  PienaProgress *progress; /* or NULL */
  GPtrArray *warnings;     /* or NULL; gets translated sentences: what was repaired, or what cannot be held */
} PienaIo;

typedef struct
{
  const char *id;
  const char *name;                                              /* untranslated */
  const char *const *map_extensions, *const *palette_extensions; /* such as ".tmx", the usual one first */

  /* Whether a file of unclear name, which begins with these bytes, is in this format. */
  gboolean (*sniff) (GBytes *bytes);

  PienaMap *(*read_map) (GBytes *bytes, const PienaIo *io, GError **error);
  GBytes *(*write_map) (PienaMap *map, const PienaIo *io, GError **error);
  PienaPalette *(*read_palette) (GBytes *bytes, const char *key, const PienaGrid *grid, const PienaIo *io,
                                 GError **error);
  GBytes *(*write_palette) (PienaPalette *palette, const PienaGrid *grid, const PienaIo *io, GError **error);
} PienaFormat;

/* Ends with NULL; Piena's own comes first. */
const PienaFormat *const *piena_formats (void);

/* By the file's extension, in any letter case; NULL if there is none. */
const PienaFormat *piena_format_for_map (GFile *file);
const PienaFormat *piena_format_for_palette (GFile *file);

/* Reads `io->file` in whichever format it has; @format, if given, receives that. */
PienaMap *piena_load_map (const PienaIo *io, const PienaFormat **format, GError **error);

/* A shared palette, with `io->file` as its `source`. */
PienaPalette *piena_load_palette (const char *key, const PienaGrid *grid, const PienaIo *io, GError **error);

/* The same, but if that fails it warns and gives an empty palette that is `missing`. */
PienaPalette *piena_load_palette_or_placeholder (const char *key, const PienaGrid *grid, const PienaIo *io);

/* Writes `io->file`, by its extension if @format is NULL. A failure leaves the old file whole. */
gboolean piena_save_map (PienaMap *map, const PienaFormat *format, const PienaIo *io, GError **error);

void piena_io_warn (const PienaIo *io, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Sets @error to "FILE:LINE: cause", without the line if that is 0. Returns FALSE. */
gboolean piena_io_fail (const PienaIo *io, GError **error, PienaFormatError code, guint line,
                        const char *format, ...) G_GNUC_PRINTF (5, 6);

/* The file that @path names within `io->file`, and the other way. A path is never an address to fetch. If no
 * file has that name, backslashes count as slashes, and a name that differs only in letter case is taken if
 * there is just one. With a NULL `io->file`, paths are absolute. */
GFile *piena_io_resolve (const PienaIo *io, const char *path);
char *piena_io_relative (const PienaIo *io, GFile *file);
