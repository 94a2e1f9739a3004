/* What the chosen elements are called and what they mean to a game. It shows the first, and a change goes to
 * all. */
#pragma once

#include "ui/shell/page.h"

#define PIENA_TYPE_DETAILS_FORM (piena_details_form_get_type ())
G_DECLARE_FINAL_TYPE (PienaDetailsForm, piena_details_form, PIENA, DETAILS_FORM, GtkBox)

/* @page has a chosen element. */
void piena_details_form_refresh (PienaDetailsForm *self, PienaPage *page);
