/* Values to paint with, one of which is chosen for each cell: by weight, and the same again for the same
 * seed. */
#pragma once

#include "edit/history/edit.h"

typedef struct _PienaMix PienaMix;

/* Makes an empty mix, whose choices depend on @seed. */
PienaMix *piena_mix_new (guint32 seed);

/* Frees the mix. */
void piena_mix_free (PienaMix *mix);

/* Adds a value to choose from. One that weighs 0 is chosen only if all do. */
void piena_mix_add (PienaMix *mix, guint32 value, double weight);

/* Removes all values from the mix. */
void piena_mix_clear (PienaMix *mix);

/* The value for @cell; 0 from an empty mix. */
guint32 piena_mix_choose (const PienaMix *mix, PienaCell cell);

/* The PienaTiles, with the flips of @tile, of its element and that element's variants: those in its palette
 * with the same name, kind, footprint and terrain marks. Free the array. */
GArray *piena_map_list_variants (PienaMap *map, PienaTile tile);

/* Sets the cells of @region, which must be on the grid; a NULL @mix clears them. A NULL @layer is the
 * elevation. */
void piena_edit_paint (PienaHistory *history, PienaLayer *layer, const PienaCells *region,
                       const PienaMix *mix);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaMix, piena_mix_free)
