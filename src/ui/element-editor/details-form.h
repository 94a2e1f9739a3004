/* The Meaning tab of the element editor: the names, class, tags and custom properties of the chosen elements.
 * A field in which they differ looks mixed, and what is entered reaches all. */
#pragma once

#include "ui/shell/page.h"

#define PIENA_TYPE_DETAILS_FORM (piena_details_form_get_type ())
G_DECLARE_FINAL_TYPE (PienaDetailsForm, piena_details_form, PIENA, DETAILS_FORM, GtkBox)

/* Shows the elements that are chosen in @page, of which there must be one. */
void piena_details_form_refresh (PienaDetailsForm *self, PienaPage *page);
