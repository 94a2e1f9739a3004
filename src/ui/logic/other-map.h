/* The maps that teleports lead to, which a page's canvas shows for a while in place of its own. */
#pragma once

#include "play/walk/walk-grid.h"
#include "ui/shell/window.h"

/* Gets a map that it may reference, or NULL and the reason. */
typedef void (*PienaOtherMapFunc) (PienaMap *map, const GError *error, gpointer data);

/* Gives @func a copy of the map in @file: as it is in its tab if it is open, and else read in a worker, with
 * its pictures put into @art. @func is always called, perhaps before this returns. */
void piena_other_map_load (PienaWindow *window, GFile *file, PienaArt *art, PienaOtherMapFunc func,
                           gpointer data);

/* Whether @file is that of the page's own map. A NULL @file is. */
gboolean piena_other_map_is_own (PienaPage *page, GFile *file);

/* Notes whether the canvas of @page shows another map than the page's own. */
void piena_other_map_set_shown (PienaPage *page, gboolean shown);

/* Whether the canvas of @page shows another map. Nothing that belongs to its own is drawn over that. */
gboolean piena_other_map_is_shown (PienaPage *page);

/* Notes that the canvas of @page shows the other map of @scene for picking a cell, and so with its
 * passability. piena_other_map_set_shown() ends that. */
void piena_other_map_show_passability (PienaPage *page, PienaScene *scene);

/* The walk grid of the other map whose passability is shown, with its scene in *@scene. Unowned; NULL if
 * there is none. */
PienaWalkGrid *piena_other_map_get_walk (PienaPage *page, PienaScene **scene);
