/* Small pictures of maps, kept in the user's cache folder. Beside each is a list of the files that it was
 * drawn from, which tells whether it is still right. A failure needs no message: the picture is drawn again,
 * or an icon stands in for it. */
#pragma once

#include "ui/shell/page.h"

/* As widgets show one. The picture has twice as many pixels each way, for HiDPI screens. */
#define PIENA_THUMBNAIL_WIDTH 192
#define PIENA_THUMBNAIL_HEIGHT 108

/* Returns the path of the picture for the map at @uri, whether or not there is one. Free it. */
char *piena_thumbnail_cache_dup_path (const char *uri);

/* Stores a picture of the map of @page, which was just opened or saved. It takes only a moment, so that of a
 * huge map is coarse, and does not count as current. */
void piena_thumbnail_cache_store (PienaPage *page);

/* Returns the stored picture of the map in @file if it is current, or else NULL. For any thread. */
cairo_surface_t *piena_thumbnail_cache_read (GFile *file);

/* Draws @map, which was read from @file, stores the picture and returns it. For any thread. */
cairo_surface_t *piena_thumbnail_cache_draw (GFile *file, PienaMap *map, PienaArt *art);
