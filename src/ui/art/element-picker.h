/* A dialog for choosing elements by their pictures. */
#pragma once

#include "ui/shell/page.h"

/* @tiles is of PienaTile, in the palettes' order, and not empty. */
typedef void (*PienaPickedFunc) (gpointer receiver, const GArray *tiles);

typedef struct
{
  const char *title, *accept_label;
  PienaPalette *palette; /* the only one to choose from, or NULL for all */
  gboolean many;
  PienaPickedFunc func;
} PienaPick;

/* Over the window of @receiver, a widget. Nothing is called if the user cancels. */
void piena_pick_elements (PienaPage *page, const PienaPick *pick, GtkWidget *receiver);
