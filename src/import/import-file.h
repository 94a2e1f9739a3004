/* One picture on its way into a map: its pixels, and how it is cut. A PienaImportFile is a value (see
 * model/types.h). Any thread may call these functions. */
#pragma once

#include "import/analysis/cutting.h"
#include "import/file-names.h"
#include "import/listing.h"

#define PIENA_MAX_IMPORT_PIECES 65536 /* of one file */

/* What the pieces become. */
typedef enum
{
  PIENA_USE_ELEMENTS, /* whole pictures and an atlas's frames are grouped by their names */
  PIENA_USE_SEPARATE, /* an element each, whatever their names say */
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
  guint joint; /* whole pictures with the same number here, other than 0, make one animation or character */
} PienaCut;

typedef struct
{
  char *name;  /* the file's or its definition's, without the extension, as a title */
  GFile *pack; /* whole pictures with the same folder here are one pack */
  PienaImage *image;
  cairo_surface_t *surface;    /* NULL if it cannot be read */
  PienaAtlasDefinition *atlas; /* of which it is a page, or NULL */
  PienaCut cut;
  GArray *pieces;   /* PienaRect, in the picture's pixels */
  gboolean refused; /* for its name or as a broken definition, so that no other cut can help */
  char *problem;    /* a translated sentence on why it gives nothing, or NULL */
} PienaImportFile;

/* Reads the picture @listed and cuts it as its definition says, or else as seems best. A file that cannot be
 * used gets a `problem`; see piena_file_check_name() for @map_file. */
PienaImportFile *piena_import_file_read (const PienaListedFile *listed, GFile *map_file,
                                         const PienaGrid *grid, PienaProgress *progress);

/* A new PienaImportFile for the picture of @source, cut as @cut says. A cut by hand gives the PienaRects
 * @pieces, which are referenced, or if that is NULL those that @source has. */
PienaImportFile *piena_import_file_recut (const PienaImportFile *source, const PienaCut *cut, GArray *pieces,
                                          PienaProgress *progress);

/* Whether @source gives elements, and so is neither faulty, nor left out, nor a background. */
gboolean piena_import_file_has_pieces (const PienaImportFile *source);

/* Adds a reference to @source and returns it. */
PienaImportFile *piena_import_file_ref (PienaImportFile *source);

/* Drops a reference to @source. */
void piena_import_file_unref (PienaImportFile *source);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaImportFile, piena_import_file_unref)
