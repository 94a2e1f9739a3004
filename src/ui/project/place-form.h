/* Fields for the name and the folder of a file that is to be made or moved, above a line that says what will
 * happen or what is wrong.
 *
 * Signal: "changed", when the user has changed either field. */
#pragma once

#include "ui/widgets/form.h"

#define PIENA_TYPE_PLACE_FORM (piena_place_form_get_type ())
G_DECLARE_FINAL_TYPE (PienaPlaceForm, piena_place_form, PIENA, PLACE_FORM, GtkBox)

/* Returns a form that holds @name and @folder. Folders in @base show as paths from there; it may be NULL. A
 * NULL
 * @folder leaves that field out, and means @base. */
PienaPlaceForm *piena_place_form_new (const char *name, GFile *folder, GFile *base);

/* Appends a control below the two fields. */
void piena_place_form_add (PienaPlaceForm *self, GtkWidget *control);

/* Gives the focus to the folder's field if @folder is set, and else to the name's. */
void piena_place_form_focus (PienaPlaceForm *self, gboolean folder);

/* Returns the name, without spaces at its ends, and without @extension if that was typed too. Free it. */
char *piena_place_form_dup_name (PienaPlaceForm *self, const char *extension);

/* Returns the folder, which need not exist. */
GFile *piena_place_form_dup_folder (PienaPlaceForm *self);

/* Returns a sentence on why @name cannot be a file's name in the form's folder, or NULL if it can. */
const char *piena_place_form_check (PienaPlaceForm *self, const char *name);

/* Shows @text below the fields, as a warning if it @is_fault. */
void piena_place_form_say (PienaPlaceForm *self, const char *text, gboolean is_fault);
