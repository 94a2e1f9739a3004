/* Opening, saving and closing maps, with the questions that go with it. */
#pragma once

#include "ui/shell/window.h"

/* Adds the File menu's commands to @window, lets it take dropped maps, and makes it ask before it closes. */
void piena_files_attach (PienaWindow *window);

/* Is called when opening or saving has ended. @page is NULL if that failed, which the user has been told. */
typedef void (*PienaPageFunc) (PienaWindow *window, PienaPage *page, gpointer data);

/* Opens @file in a new tab, or goes to the tab that has it. While a dialog is open, the current tab stays in
 * front. A project's file or folder opens that project, and gives no page. @then may be NULL. */
void piena_files_open (PienaWindow *window, GFile *file, PienaPageFunc then, gpointer data);

/* Opens the map in @file or goes to its tab, selects the object with that @id, and brings it into view. With
 * an
 * @id of 0 it only opens the map. */
void piena_files_show_object (PienaWindow *window, GFile *file, guint id);

/* Selects the object with that @id in @page, and brings it into view. */
void piena_page_show_object (PienaPage *page, guint id);

/* Makes @project the one that @window has opened, and lists it among the recent ones. */
void piena_files_show_project (PienaWindow *window, PienaProject *project);

/* Opens several files one after the other, so that their tabs are in this order. */
void piena_files_open_all (PienaWindow *window, GFile **files, guint n_files);

/* Opens a copy of the sample project, with its first map in a tab. */
void piena_files_open_sample (PienaWindow *window);

/* Makes the map of @page equal to its file, as one undo step and without asking. That is not done if the map
 * is edited or a dialog is opened while the file is read; @then, which may be NULL, gets no page in that
 * case. */
void piena_files_reload (PienaWindow *window, PienaPage *page, PienaPageFunc then, gpointer data);

/* Shows, above the map, the warnings that the last reading of its file gave. */
void piena_files_show_warnings (PienaPage *page);

/* Saves the map of @page, and asks for a file name first if it has none or @as is set. @then may be NULL. */
void piena_files_save (PienaWindow *window, PienaPage *page, gboolean as, PienaPageFunc then, gpointer data);

/* Closes the tab of @page, after asking whether to save any changes. */
void piena_files_close (PienaWindow *window, PienaPage *page);

/* Closes the tabs of the current project, asking about each unsaved one, and then the project. */
void piena_files_close_project (PienaWindow *window);

/* Returns a filter for the files of Piena's and Tiled's projects. */
GtkFileFilter *piena_files_make_project_filter (void);

/* Returns a filter for the files of every map format. */
GtkFileFilter *piena_files_make_filter (void);

/* Has the desktop open the file or folder at @uri in the program that suits it. */
void piena_files_launch (PienaWindow *window, const char *uri);

/* Returns the page that has @file open, or NULL. */
PienaPage *piena_files_find (PienaWindow *window, GFile *file);

/* Returns the folder of the current map's file, or else that of the current project, or NULL. */
GFile *piena_files_dup_folder (PienaWindow *window);

/* Returns the last part of the path of @file, in a form to show to people. Free it. */
char *piena_file_dup_name (GFile *file);

/* Handles the window's "close-request": it asks about each unsaved map in turn, and returns TRUE to keep the
 * window open until all are answered and all jobs have ended. */
gboolean piena_files_hold_window (PienaWindow *window);

/* Makes the first save of the untitled map in @page propose @folder. */
void piena_files_propose_folder (PienaPage *page, GFile *folder);

/* Shows the dialog that makes a new map. Saving that will propose @folder, unless that is NULL. */
void piena_new_map_dialog_present (PienaWindow *window, GFile *folder);
