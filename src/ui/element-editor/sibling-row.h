/* A control for a member of the chosen elements that names another element of their palette, such as their
 * cliff: a button that picks one, and a button that clears it. */
#pragma once

#include "ui/shell/page.h"

/* The texts are untranslated. */
typedef struct
{
  gsize offset; /* of the int in a PienaElement */
  const char *none;
  const char *title;          /* of the picker */
  const char *choose, *clear; /* the buttons' names */
  const char *step;
} PienaSibling;

#define PIENA_TYPE_SIBLING_ROW (piena_sibling_row_get_type ())
G_DECLARE_FINAL_TYPE (PienaSiblingRow, piena_sibling_row, PIENA, SIBLING_ROW, GtkBox)

/* Makes a control for @sibling, which must outlive it. */
GtkWidget *piena_sibling_row_new (const PienaSibling *sibling);

/* Shows what the elements that are chosen in @page name. There is at least one. */
void piena_sibling_row_refresh (PienaSiblingRow *self, PienaPage *page);
