/* The element editor's form for collision shapes, wall edges and slopes. */
#pragma once

#include "ui/element-editor/element-view.h"

#define PIENA_TYPE_BLOCKING_FORM (piena_blocking_form_get_type ())
G_DECLARE_FINAL_TYPE (PienaBlockingForm, piena_blocking_form, PIENA, BLOCKING_FORM, GtkBox)

/* Shows the elements that are chosen in @page, of which there is at least one. While the form is in sight,
 * the pointer draws collision shapes in @view. */
void piena_blocking_form_refresh (PienaBlockingForm *self, PienaPage *page, PienaElementView *view);
