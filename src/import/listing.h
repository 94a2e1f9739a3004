/* Finds the pictures that files and folders hold, and the atlas definitions that describe them. */
#pragma once

#include "formats/atlas/definition.h"
#include "model/progress.h"

#define PIENA_MAX_IMPORT_FILES 10000

/* A picture to import, or a definition that is broken. */
typedef struct
{
  GFile *file;
  GFile *pack;                 /* the folder that was chosen, or else the file's own */
  PienaAtlasDefinition *atlas; /* of which it is a page, or NULL */
  PienaImage *slices;          /* if `file` is a folder whose pictures make one together; else NULL */
  char *fault;                 /* why the definition in `file` cannot be read, or NULL */
  gboolean was_chosen;         /* by itself, and not as part of a folder */
  gboolean lacks_atlas;        /* it is the picture of a broken definition */
} PienaListedFile;

/* Returns PienaListedFiles, in the order of their names, for the GFiles @files and all in and below those
 * that are folders. A picture comes once for each definition of it. It fails if a folder cannot be listed or
 * there are too many. */
GArray *piena_import_list_files (const GPtrArray *files, PienaProgress *progress, GError **error);

/* Orders names as people do, "tile2" before "tile10", and alike in every locale. */
int piena_compare_names (const char *first, const char *second);
