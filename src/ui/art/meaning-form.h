/* What the chosen elements are called and what they mean to a game. It shows the first, and a change goes to
 * all. */
#pragma once

#include "ui/shell/page.h"

#define PIENA_TYPE_MEANING_FORM (piena_meaning_form_get_type ())
G_DECLARE_FINAL_TYPE (PienaMeaningForm, piena_meaning_form, PIENA, MEANING_FORM, GtkBox)

/* @page has a chosen element. */
void piena_meaning_form_refresh (PienaMeaningForm *self, PienaPage *page);
