/* Opening, saving and closing maps, with the questions that go with it. */
#pragma once

#include "ui/shell/window.h"

/* Opens @file in a tab, or goes to the tab that has it; but the tab that a dialog is open for stays in front.
 * @then may be NULL; it gets NULL if that failed, which the user has been told. */
typedef void (*PienaPageFunc) (PienaWindow *window, PienaPage *page, gpointer data);
void piena_files_open (PienaWindow *window, GFile *file, PienaPageFunc then, gpointer data);

/* One after the other, so that their tabs are in this order. */
void piena_files_open_all (PienaWindow *window, GFile **files, guint n_files);
void piena_files_open_sample (PienaWindow *window);

/* Reads the page's file again, without asking. @then gets the same page if it was edited meanwhile, or a
 * dialog is open. */
void piena_files_reload (PienaWindow *window, PienaPage *page, PienaPageFunc then, gpointer data);

/* Asks for a name if there is none or @as is set. @then gets NULL if it was not saved. */
void piena_files_save (PienaWindow *window, PienaPage *page, gboolean as, PienaPageFunc then, gpointer data);

/* Asks before changes are dropped. */
void piena_files_close (PienaWindow *window, PienaPage *page);

/* A filter for the files of every map format. */
GtkFileFilter *piena_files_make_filter (void);

/* The tab that has @file, or NULL. */
PienaPage *piena_files_find (PienaWindow *window, GFile *file);

/* The current map's folder, or NULL. */
GFile *piena_files_dup_folder (PienaWindow *window);

/* The last part of the path, to show to people. */
char *piena_file_dup_name (GFile *file);

/* For "close-request": asks about each unsaved map in turn, and closes the window when none is left. */
gboolean piena_files_hold_window (PienaWindow *window);

void piena_new_map_dialog_present (PienaWindow *window);
