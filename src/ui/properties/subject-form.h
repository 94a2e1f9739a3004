/* The form of the properties panel, for the map, one layer, or some objects. Its rows are made once, and show
 * the subject's values anew after each step. */
#pragma once

#include "ui/properties/fields.h"
#include "ui/shell/page.h"

#define PIENA_TYPE_SUBJECT_FORM (piena_subject_form_get_type ())
G_DECLARE_FINAL_TYPE (PienaSubjectForm, piena_subject_form, PIENA, SUBJECT_FORM, GtkBox)

/* Makes the form for the subjects of @page with these @ids, an array of guint that is not empty and is
 * copied. */
GtkWidget *piena_subject_form_new (PienaPage *page, PienaSubject subject, const GArray *ids);

/* Whether the form was made for exactly these subjects. */
gboolean piena_subject_form_is_for (PienaSubjectForm *self, PienaPage *page, PienaSubject subject,
                                    const GArray *ids);

/* Shows the subjects as they are in the map. Returns FALSE, and shows nothing new, if one of them is gone. */
gboolean piena_subject_form_update (PienaSubjectForm *self);
