/* A project's shared palettes as their files hold them, each read once for all its maps. For any thread.
 *
 * A PienaPalette has a key and a slot in one map, so each map gets a copy; the copies share their elements.
 */
#pragma once

#include "formats/format.h"

typedef struct _PienaPaletteCache PienaPaletteCache;

/* Makes an empty cache. */
PienaPaletteCache *piena_palette_cache_new (void);

/* Adds a reference to @self. */
PienaPaletteCache *piena_palette_cache_ref (PienaPaletteCache *self);

/* Drops a reference to @self. */
void piena_palette_cache_unref (PienaPaletteCache *self);

/* Does what piena_load_palette() does, but reads the file only if it has changed since the last time. */
PienaPalette *piena_palette_cache_load (PienaPaletteCache *self, const char *key, const PienaGrid *grid,
                                        const PienaIo *io, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaPaletteCache, piena_palette_cache_unref)
