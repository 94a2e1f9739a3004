/* A text field whose text counts only once it is finished: at Enter, or when the focus leaves. Escape takes
 * the typing back. Afterwards the field has its old text again, until its owner shows the new one.
 *
 *   void entered (PienaInPlaceEntry *entry, const char *text)    @text differs, and has no blanks around it
 */
#pragma once

#include <gtk/gtk.h>

#define PIENA_TYPE_IN_PLACE_ENTRY (piena_in_place_entry_get_type ())
G_DECLARE_FINAL_TYPE (PienaInPlaceEntry, piena_in_place_entry, PIENA, IN_PLACE_ENTRY, GtkEntry)

/* Makes an empty field that calls `void entered (data, const char *text)`. @placeholder may be NULL. */
GtkWidget *piena_in_place_entry_new (const char *placeholder, GCallback entered, gpointer data);

/* Shows @text, which may be NULL. What is being typed stays if that is the text that it showed before. */
void piena_in_place_entry_show (GtkWidget *entry, const char *text);

/* Takes what has been typed, as Enter does. */
void piena_in_place_entry_finish (GtkWidget *entry);
