/* A picture file that is to become a background, with its pixels. */
#pragma once

#include "formats/grids/walk-table.h"
#include "ui/shell/window.h"

typedef struct
{
  PienaPage *page; /* that it is for, referenced; NULL for a new map */
  char *name;      /* for its layer */
  PienaImage *image;
  cairo_surface_t *surface;
  PienaPoint size;
  guint n_slices; /* 0 for a single picture */

  /* For a new map: a walk grid that lies beside the picture, and its file; or NULL. */
  PienaWalkTable *walk;
  GFile *walk_file;
} PienaPainting;

/* Takes @painting, which has been read. */
typedef void (*PienaPaintingFunc) (PienaWindow *window, PienaPainting *painting);

/* Reads @file, which may be a folder of slices or any one of them, in the background for @page, which may be
 * NULL, and calls @func. If the file cannot be used it tells the user why, and calls nothing. */
void piena_painting_load (PienaWindow *window, PienaPage *page, GFile *file, PienaPaintingFunc func);

/* Reads the walk grid in @file, to lie over @painting in a new map. For any thread. */
PienaWalkTable *piena_painting_load_walk_grid (const PienaPainting *painting, GFile *file,
                                               PienaProgress *progress, GError **error);

/* Frees @data, a PienaPainting. */
void piena_painting_free (gpointer data);
