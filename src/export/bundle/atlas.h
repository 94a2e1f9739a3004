/* Packs sprites into as few pictures as it can. Equal pixels are kept once. */
#pragma once

#include "export/output/folder.h"
#include "formats/json/writer.h"
#include "render/art/art.h"

typedef struct _PienaAtlas PienaAtlas;

/* A page is at most @size pixels a side, unless one sprite alone is larger. Each sprite is surrounded by
 * @padding pixels that repeat its edge, so that smooth scaling draws in nothing of its neighbours. */
PienaAtlas *piena_atlas_new (int size, int padding);
void piena_atlas_free (PienaAtlas *self);

/* References @surface, an ARGB32 image surface, and returns the number of its sprite, from 0. */
int piena_atlas_add (PienaAtlas *self, cairo_surface_t *surface);

/* Adds the pages to @folder, and writes the members "atlases" and "sprites". */
gboolean piena_atlas_write (PienaAtlas *self, PienaJsonWriter *json, PienaFolder *folder,
                            PienaProgress *progress, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaAtlas, piena_atlas_free)
