/* The file formats for maps and palettes. Each is one descriptor, and a line in format-list.c. Readers and
 * writers run in any thread, work on bytes, and touch no file but to read what a map refers to. */
#pragma once

#include "formats/io.h"
#include "model/map.h"

typedef struct
{
  const char *id;
  const char *name;                                              /* untranslated */
  const char *const *map_extensions, *const *palette_extensions; /* such as ".tmx", the usual one first */
  gboolean has_common_extension; /* most files with its extension are something else, as with ".txt" */
  gboolean is_read_only;         /* its maps are saved in another format, and `write_map` only says so */

  /* Whether a file of unclear name, which begins with these bytes, is in this format. */
  gboolean (*sniff) (GBytes *bytes);

  PienaMap *(*read_map) (GBytes *bytes, const PienaIo *io, GError **error);
  GBytes *(*write_map) (PienaMap *map, const PienaIo *io, GError **error);

  /* NULL for a format without palette files. */
  PienaPalette *(*read_palette) (GBytes *bytes, const char *key, const PienaGrid *grid, const PienaIo *io,
                                 GError **error);
  GBytes *(*write_palette) (PienaPalette *palette, const PienaGrid *grid, const PienaIo *io, GError **error);
} PienaFormat;

/* Keeps the prefabs that have been read (prefabs.h). */
typedef struct _PienaPrefabCache PienaPrefabCache;

/* What knows better than the disk: project/loader.h makes one. Its functions run in any thread. */
struct _PienaLoader
{
  PienaMap *(*load_map) (PienaLoader *self, GFile *file, GError **error);
  PienaPalette *(*load_palette) (PienaLoader *self, const char *key, const PienaGrid *grid, const PienaIo *io,
                                 GError **error);
  PienaPrefabCache *prefabs; /* or NULL */
};

/* Returns the list of all formats, which ends with NULL. Piena's own comes first. */
const PienaFormat *const *piena_formats (void);

/* Returns the format whose maps have the extension of @file, in any letter case, or NULL. With a common
 * extension, the file must also begin as such a map does. */
const PienaFormat *piena_format_for_map (GFile *file);

/* Returns the format in which a map is saved as @file, going by its extension alone, or NULL. */
const PienaFormat *piena_format_for_new_map (GFile *file);

/* Returns the format whose palettes have the extension of @file, in any letter case, or NULL. */
const PienaFormat *piena_format_for_palette (GFile *file);

/* Returns the format that reads @bytes. Contents count for more than the file's name, whose format is @named;
 * that is returned if no format knows the bytes, and may be NULL. */
const PienaFormat *piena_format_for_contents (GBytes *bytes, const PienaFormat *named);

/* Reads the map in `io->file`, in whichever format it has; @format, if given, receives that. */
PienaMap *piena_load_map (const PienaIo *io, const PienaFormat **format, GError **error);

/* Returns the map in @file, which another map refers to, from the PienaLoader @loader; if that is NULL, it
 * reads the file. This is a PienaMapLoader. */
PienaMap *piena_load_other_map (GFile *file, gpointer loader, GError **error);

/* Reads the shared palette in `io->file`, which becomes its `source`, or takes it from `io->loader`. */
PienaPalette *piena_load_palette (const char *key, const PienaGrid *grid, const PienaIo *io, GError **error);

/* Reads the shared palette in `io->file`. If that fails, it warns and returns an empty one that is `missing`.
 */
PienaPalette *piena_load_palette_or_placeholder (const char *key, const PienaGrid *grid, const PienaIo *io);

/* Writes @map to `io->file`, by its extension if @format is NULL. What could not be read back is refused, and
 * any failure leaves the old file whole. */
gboolean piena_save_map (PienaMap *map, const PienaFormat *format, const PienaIo *io, GError **error);

/* Writes @palette to `io->file`, in the format of its extension or else in Piena's own. What could not be
 * read back is refused, and any failure leaves the old file whole. */
gboolean piena_save_palette (PienaPalette *palette, const PienaGrid *grid, const PienaIo *io, GError **error);
