/* Packs sprites into as few pictures as it can. Equal pixels are kept once. */
#pragma once

#include "export/output/folder.h"
#include "render/art/art.h"

typedef struct _PienaAtlas PienaAtlas;

/* Makes an empty atlas. A page is at most @size pixels a side, unless one sprite alone is larger. Each sprite
 * is surrounded by @padding pixels that repeat its edge, so that smooth scaling draws in nothing of its
 * neighbours. */
PienaAtlas *piena_atlas_new (int size, int padding);

/* Frees the atlas and drops its references to the sprites. */
void piena_atlas_free (PienaAtlas *self);

/* Puts @prefix, which may name subfolders, before the names under which the pages are written. */
void piena_atlas_set_prefix (PienaAtlas *self, const char *prefix);

/* Has the pages written by @encode, with @extension in place of ".png". The extension is not copied. */
void piena_atlas_set_format (PienaAtlas *self, const char *extension,
                             GBytes *(*encode) (cairo_surface_t *page));

/* Adds @surface, an ARGB32 image surface that it references, and returns the number of its sprite, from 0. */
int piena_atlas_add (PienaAtlas *self, cairo_surface_t *surface);

/* Once all sprites are added, leaves those that the earlier export into @folder had where they were. */
void piena_atlas_recall (PienaAtlas *self, PienaFolder *folder);

/* Once all sprites are added, makes them part of the atlas in @folder that several maps share. The sprites
 * that are there already stay, unless @wanted is a set of keys that lacks theirs. */
void piena_atlas_share (PienaAtlas *self, PienaFolder *folder, GHashTable *wanted);

/* Lays the sprites out and adds the pages to @folder. Returns a PienaRect with the size of each page; free
 * the array. Only in an atlas that was recalled or shared may a page be empty, and then it has no file. */
GArray *piena_atlas_write (PienaAtlas *self, PienaFolder *folder, PienaProgress *progress, GError **error);

/* The name of the file that holds the page numbered @page. Free it. */
char *piena_atlas_dup_page_name (guint page);

/* Counts the different sprites that were added. */
guint piena_atlas_count_sprites (const PienaAtlas *self);

/* A short text that stands for the pixels of a sprite, in every export. Unowned. */
const char *piena_atlas_get_key (const PienaAtlas *self, guint number);

/* Where a sprite lies on its page once the atlas is written. Sets @page to the number of that page. */
PienaRect piena_atlas_get_sprite (const PienaAtlas *self, guint number, int *page);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaAtlas, piena_atlas_free)
