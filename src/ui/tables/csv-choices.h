/* What the dialogs for CSV files share: the choice of a file and of its encoding. */
#pragma once

#include "ui/widgets/prompts.h"

/* Returns a drop-down of the encodings that spreadsheets write, at @encoding; NULL is UTF-8. */
GtkWidget *piena_encoding_choice_new (const char *encoding);

/* The encoding that @choice shows, as iconv names it, or NULL for UTF-8. Unowned. */
const char *piena_encoding_choice_get (GtkWidget *choice);

/* Asks for a CSV file to open, starting in @folder, which may be NULL. */
void piena_choose_csv_file (GtkWidget *parent, const char *title, GFile *folder, PienaChosenFunc func,
                            gpointer data);
