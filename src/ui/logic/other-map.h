/* The maps that teleports lead to, which a page's canvas shows for a while in place of its own. */
#pragma once

#include "ui/shell/window.h"

/* Gives @func a copy of the map in @file, or NULL and the reason: as it is in its tab if it is open, and else
 * read in a worker, with its pictures put into @art. It may be called at once. */
typedef void (*PienaOtherMapFunc) (PienaMap *map, const GError *error, gpointer data);
void piena_other_map_load (PienaWindow *window, GFile *file, PienaArt *art, PienaOtherMapFunc func,
                           gpointer data);

/* Whether @file is the page's own; NULL is. */
gboolean piena_other_map_is_own (PienaPage *page, GFile *file);

/* While another map shows, nothing that belongs to the page's own is drawn over it. */
void piena_other_map_set_shown (PienaPage *page, gboolean shown);
gboolean piena_other_map_is_shown (PienaPage *page);
