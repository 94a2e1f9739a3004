/* Opening, saving and closing maps, with the questions that go with it. */
#pragma once

#include "ui/window.h"

/* Opens @file in a tab, or goes to the tab that has it. @then may be NULL; it gets NULL if that failed, which
 * the user has been told. */
typedef void (*PienaPageFunc) (PienaWindow *window, PienaPage *page, gpointer data);
void piena_files_open (PienaWindow *window, GFile *file, PienaPageFunc then, gpointer data);
void piena_files_open_sample (PienaWindow *window);

/* Reads the page's file again, without asking. */
void piena_files_reload (PienaWindow *window, PienaPage *page);

/* Asks for a name if there is none or @as is set. @then gets NULL if it was not saved. */
void piena_files_save (PienaWindow *window, PienaPage *page, gboolean as, PienaPageFunc then, gpointer data);

/* Asks before changes are dropped. */
void piena_files_close (PienaWindow *window, PienaPage *page);

/* A filter for the files of every map format. */
GtkFileFilter *piena_files_make_filter (void);
