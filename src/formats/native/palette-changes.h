/* What one map changes in a shared palette without changing its file. A map saved for Tiled holds copies of
 * the palette's tiles, and what they are given in Tiled belongs to that map alone.
 *
 * The changes are the member "changes" of the palette's `reference_extra`. It holds, by element id or under
 * "palette", the members that differ (member-changes.h). Paths start at the
 * palette's file. All these functions are for a map that nothing observes yet. */
#pragma once

#include "model/palette.h"

#define PIENA_ENTRY_CHANGES "changes"

/* Gives the element of @palette that has the id of @after whatever differs between @before and @after, but
 * does not replace a member that @before lacks. If the palette is shared, that is noted among the changes.
 * Returns FALSE if it left such a member as it was. */
gboolean piena_palette_change_element (PienaPalette *palette, const PienaElement *before,
                                       const PienaElement *after);

/* Gives @palette the properties and terrain sets that differ between @before and @after, but does not replace
 * one that @before lacks. If the palette is shared, that is noted among the changes. */
void piena_palette_change_info (PienaPalette *palette, const PienaPaletteInfo *before,
                                const PienaPaletteInfo *after);

/* Gives the id that an element has in the palette's file as it is, from the id that the map knew it by. */
typedef guint (*PienaRenumberFunc) (guint id, gconstpointer data);

/* Makes the noted changes in a palette that was just read from its file, and forgets those that the file has
 * too. */
void piena_palette_apply_changes (PienaPalette *palette, PienaRenumberFunc renumber, gconstpointer data);

/* Returns the noted changes that no later edit has replaced, as an a{sv} to free; NULL if there are none. */
GVariant *piena_palette_dup_changes (PienaPalette *palette);
