/* One picture file on its way into a map: how it is cut, and the elements that come of that. A
 * PienaImportFile is a value (see model/types.h). Any thread may call these functions. */
#pragma once

#include "import/analysis/sheet.h"
#include "model/element.h"
#include "model/progress.h"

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
  gboolean refused;    /* for its name, so that no other cut can help */
  char *problem;       /* a translated sentence on why it gives nothing, or NULL */
} PienaImportFile;

/* Reads @file and cuts it as seems best. A file that cannot be used gets a `problem`; see
 * piena_file_check_name() for
 * @map_file. It fails only by being cancelled. */
PienaImportFile *piena_import_file_read (GFile *file, GFile *map_file, const PienaGrid *grid,
                                         PienaProgress *progress, GError **error);

/* A new PienaImportFile for the file of @source, cut as @cut says. It fails only by being cancelled. */
PienaImportFile *piena_import_file_recut (const PienaImportFile *source, const PienaCut *cut,
                                          const PienaGrid *grid, PienaProgress *progress, GError **error);

/* Adds a reference to @source and returns it. */
PienaImportFile *piena_import_file_ref (PienaImportFile *source);

/* Drops a reference to @source. */
void piena_import_file_unref (PienaImportFile *source);

/* A title made from the name of @file: "old_well.png" gives "Old well". Free it. */
char *piena_file_dup_title (GFile *file);

/* Whether the map in @map_file, which is NULL until it is saved, can name @file. A map is UTF-8 text, so the
 * path from it to @file must be valid UTF-8. The error names the file and the cause. */
gboolean piena_file_check_name (GFile *file, GFile *map_file, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaImportFile, piena_import_file_unref)
