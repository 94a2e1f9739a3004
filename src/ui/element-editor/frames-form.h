/* The animation of the first chosen element, and its frames for each direction if it is a character. */
#pragma once

#include "ui/shell/page.h"

#define PIENA_TYPE_FRAMES_FORM (piena_frames_form_get_type ())
G_DECLARE_FINAL_TYPE (PienaFramesForm, piena_frames_form, PIENA, FRAMES_FORM, GtkBox)

/* Shows the frames of the first element that is chosen in @page, of which there must be one. */
void piena_frames_form_refresh (PienaFramesForm *self, PienaPage *page);
