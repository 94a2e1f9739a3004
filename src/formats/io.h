/* What every reader and writer shares: its context, its messages, and paths between files. */
#pragma once

#include "formats/limits.h"
#include "model/definitions.h"
#include "model/progress.h"

#define PIENA_FORMAT_ERROR (piena_format_error_quark ())

/* The error domain of PienaFormatError. */
GQuark piena_format_error_quark (void);

typedef enum
{
  PIENA_FORMAT_ERROR_BROKEN,
  PIENA_FORMAT_ERROR_UNSUPPORTED,
  PIENA_FORMAT_ERROR_LIMIT,
} PienaFormatError;

/* Supplies the maps and palettes that a file refers to (format.h). */
typedef struct _PienaLoader PienaLoader;

typedef struct
{
  GFile *file;             /* where the bytes are from or go: paths are relative to its folder */
  PienaProgress *progress; /* or NULL */
  GPtrArray *warnings;     /* or NULL; gets translated sentences: what was repaired, or what cannot be held */
  PienaLoader *loader;     /* or NULL, to read other maps and shared palettes straight from their files */

  /* Those of the project whose map is read, or NULL. They know the types that Tiled's JSON leaves out. */
  PienaDefinitions *definitions;
} PienaIo;

/* Adds a sentence to `io->warnings`, unless it repeats the last one. */
void piena_io_warn (const PienaIo *io, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Sets @error to "FILE:LINE: cause", without the line if that is 0. Returns FALSE. */
gboolean piena_io_fail (const PienaIo *io, GError **error, PienaFormatError code, guint line,
                        const char *format, ...) G_GNUC_PRINTF (5, 6);

/* Returns the file that @path names when it stands in `io->file`, with symbolic links treated as the system
 * treats them. If no file has that name, backslashes count as slashes, and a name that differs only in letter
 * case is taken if there is just one. A "file:" URI names its local file; any other URI, or a path with a
 * drive, gives a PienaAddress (base/address.h), which is never fetched. */
GFile *piena_io_resolve (const PienaIo *io, const char *path);

/* Returns the path by which `io->file` names @file. With a NULL `io->file`, as on the clipboard, it is
 * absolute, and a name that is not UTF-8 is escaped. Free it. */
char *piena_io_relative (const PienaIo *io, GFile *file);
