/* Turning picture files into elements. A source is one file with the way that it is cut and what comes of
 * that: a value (see model/types.h). All but the last function may run in any thread. */
#pragma once

#include "edit/history/edit.h"
#include "import/analysis/sheet.h"

#define PIENA_MAX_IMPORT_FILES 10000
#define PIENA_MAX_IMPORT_PIECES 65536 /* of one file */

typedef enum
{
  PIENA_CUT_WHOLE,
  PIENA_CUT_GRID,
  PIENA_CUT_ISLANDS,
} PienaCutMode;

/* What the pieces become. */
typedef enum
{
  PIENA_USE_ELEMENTS,
  PIENA_USE_ANIMATION,
  PIENA_USE_CHARACTER,  /* each row of pieces is a direction */
  PIENA_USE_BACKGROUND, /* the whole picture, as an image layer */
  PIENA_USE_NOTHING,
} PienaUse;

typedef struct
{
  PienaCutMode mode;
  PienaSheet sheet;
  guint32 colour_key;
  PienaUse use;
  PienaDirection first_row; /* where a character faces in it; the later rows turn from there */
  gboolean anticlockwise;
} PienaCut;

typedef struct
{
  char *name; /* the file's, without its extension, as a title */
  PienaImage *image;
  cairo_surface_t *surface; /* NULL if it cannot be read */
  PienaCut cut;
  GArray *pieces;      /* PienaRect, in the picture's pixels */
  GPtrArray *elements; /* PienaElement, without ids */
  char *problem;       /* a translated sentence on why it gives nothing, or NULL */
} PienaImportFile;

PienaImportFile *piena_import_file_ref (PienaImportFile *source);
void piena_import_file_unref (PienaImportFile *source);

/* "old_well.png" gives "Old well". Free it. */
char *piena_file_dup_title (GFile *file);

/* Whether the file's name ends as that of a picture that can be read. */
gboolean piena_file_is_picture (GFile *file);

/* The PienaImportFiles of @files, and of the pictures in and below those that are folders, each cut as seems
 * best. A bad picture is a source with a problem. It fails if a folder cannot be listed or there are too
 * many. */
GPtrArray *piena_import_read (const GPtrArray *files, const PienaGrid *grid, PienaProgress *progress,
                              GError **error);

/* The same file cut another way. It fails only by being cancelled. */
PienaImportFile *piena_import_file_recut (const PienaImportFile *source, const PienaCut *cut,
                                          const PienaGrid *grid, PienaProgress *progress, GError **error);

/* As one undo step, adds the elements of @sources to @palette, or to a new one called @name if that is NULL,
 * and their backgrounds to the map. @art gets their pixels. Returns the tiles of the elements that were new.
 */
GArray *piena_import_apply (PienaHistory *history, PienaArt *art, const GPtrArray *sources,
                            PienaPalette *palette, const char *name, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaImportFile, piena_import_file_unref)
