/* The maps used last, in the list that the whole desktop shares, and their thumbnails. */
#pragma once

#include "ui/shell/page.h"

#define PIENA_THUMBNAIL_WIDTH 192
#define PIENA_THUMBNAIL_HEIGHT 108

/* Does nothing for an untitled map. */
void piena_recent_add (PienaPage *page);

/* GtkRecentInfos, newest first, without files that are gone. */
GPtrArray *piena_recent_list (guint most);

/* NULL if there is none. */
GdkTexture *piena_recent_dup_thumbnail (const char *uri);

/* Keeps itself up to date. */
GMenuModel *piena_recent_make_menu (void);
