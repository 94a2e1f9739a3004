/* A dialog for choosing elements by their pictures. */
#pragma once

#include "ui/shell/page.h"

/* Gets the picked elements. @tiles is of PienaTile, in the palettes' order, and not empty. */
typedef void (*PienaPickedFunc) (gpointer receiver, const GArray *tiles);

typedef struct
{
  const char *title, *accept_label;
  PienaPalette *palette; /* the only one to choose from, or NULL for all */
  gboolean many;         /* several may be picked */
  PienaPickedFunc func;
} PienaPick;

/* Shows the picker over the window of @receiver, for something to be done to the elements that are chosen in
 * the palette. It closes if other elements become chosen, or one that it offers is removed. Nothing is called
 * then, or if the user cancels. */
void piena_pick_elements (PienaPage *page, const PienaPick *pick, GtkWidget *receiver);
