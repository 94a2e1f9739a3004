/* The maps and projects used last, in the list that the whole desktop shares. */
#pragma once

#include "ui/shell/page.h"

typedef enum
{
  PIENA_RECENT_MAPS,
  PIENA_RECENT_PROJECTS,
} PienaRecentKind;

/* Puts the file of @page at the top of the recent files, and stores its thumbnail. Does nothing for an
 * untitled map. */
void piena_recent_add (PienaPage *page);

/* Puts the file of @project at the top of the recent files. */
void piena_recent_add_project (PienaProject *project);

/* Keeps a file that could not be opened or saved out of the recent files, where GTK's file chooser puts
 * whatever is chosen. A map that was listed for an earlier success stays. */
void piena_recent_keep_out (GFile *file);

/* Returns a GtkRecentInfo for each of at most @most recent files of one @kind that still exist, newest first.
 */
GPtrArray *piena_recent_list (PienaRecentKind kind, guint most);

/* Returns the name to show for a recent file. Free it. */
char *piena_recent_dup_name (GtkRecentInfo *info, PienaRecentKind kind);

/* Returns a new menu of the recent files of one @kind, which keeps itself up to date. */
GMenuModel *piena_recent_make_menu (PienaRecentKind kind);
