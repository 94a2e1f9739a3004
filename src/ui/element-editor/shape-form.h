/* The numbers of where the chosen elements stand and where one can walk on them. A field in which they differ
 * looks mixed, and what is entered reaches all. */
#pragma once

#include "ui/element-editor/element-view.h"

#define PIENA_TYPE_SHAPE_FORM (piena_shape_form_get_type ())
G_DECLARE_FINAL_TYPE (PienaShapeForm, piena_shape_form, PIENA, SHAPE_FORM, GtkBox)

/* Shows the elements that are chosen in @page, of which there must be one. @view has the highlighted cell. */
void piena_shape_form_refresh (PienaShapeForm *self, PienaPage *page, PienaElementView *view);
