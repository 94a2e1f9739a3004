/* The maps used last, in the list that the whole desktop shares, and their thumbnails. */
#pragma once

#include "ui/shell/page.h"

#define PIENA_THUMBNAIL_WIDTH 192
#define PIENA_THUMBNAIL_HEIGHT 108

/* Puts the file of @page at the top of the recent files, and stores its thumbnail. Does nothing for an
 * untitled map. */
void piena_recent_add (PienaPage *page);

/* Keeps a file that could not be opened or saved out of the recent files, where GTK's file chooser puts
 * whatever is chosen. A map that was listed for an earlier success stays. */
void piena_recent_keep_out (GFile *file);

/* Returns a GtkRecentInfo for each of at most @most recent maps that still exist, newest first. */
GPtrArray *piena_recent_list (guint most);

/* Returns the stored thumbnail of the map at @uri, or NULL. */
GdkTexture *piena_recent_dup_thumbnail (const char *uri);

/* Returns a new menu of the recent maps, which keeps itself up to date. */
GMenuModel *piena_recent_make_menu (void);
