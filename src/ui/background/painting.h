/* A picture file that is to become a background, with its pixels. */
#pragma once

#include "ui/shell/window.h"

typedef struct
{
  PienaPage *page; /* that it is for, referenced; NULL for a new map */
  char *name;      /* for its layer */
  PienaImage *image;
  cairo_surface_t *surface;
  PienaPoint size;
} PienaPainting;

/* Takes @painting, which has been read. */
typedef void (*PienaPaintingFunc) (PienaWindow *window, PienaPainting *painting);

/* Reads @file in the background for @page, which may be NULL, and calls @func. If the file cannot be used it
 * tells the user why, and calls nothing. */
void piena_painting_load (PienaWindow *window, PienaPage *page, GFile *file, PienaPaintingFunc func);

/* Frees @data, a PienaPainting. */
void piena_painting_free (gpointer data);
