/* The numbers of where the chosen elements stand and where one can walk on them. It shows the first, and a
 * change goes to all. */
#pragma once

#include "ui/element-editor/element-view.h"

#define PIENA_TYPE_SHAPE_FORM (piena_shape_form_get_type ())
G_DECLARE_FINAL_TYPE (PienaShapeForm, piena_shape_form, PIENA, SHAPE_FORM, GtkBox)

/* @page has a chosen element, and @view knows which of its cells is meant. */
void piena_shape_form_refresh (PienaShapeForm *self, PienaPage *page, PienaElementView *view);
