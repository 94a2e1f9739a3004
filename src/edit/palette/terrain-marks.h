/* Setting up terrains: a palette's sets, the marks on its elements, and which combinations have no element
 * yet. Sets go by id, and terrains count from 1. The edits need an open transaction. */
#pragma once

#include "edit/history/edit.h"

#define PIENA_MAX_TERRAINS 255

/* The terrain set with the id @set. Unowned; NULL if there is none. */
PienaTerrainSet *piena_palette_info_find_set (const PienaPaletteInfo *info, guint set);

/* Whether sets of @type use that place of a PienaMarks. */
gboolean piena_marks_uses_place (PienaTerrainType type, int place);

/* Where one of the eight places of a PienaMarks lies on a cell, from its top vertex. */
PienaSpot piena_marks_place_spot (int place);

/* The place that sets of @type use and that is nearest to @spot, which counts from a cell's top vertex. */
int piena_marks_nearest_place (PienaTerrainType type, PienaSpot spot);

/* Adds an empty terrain set to @palette, and returns its id. */
guint piena_edit_add_terrain_set (PienaHistory *history, PienaPalette *palette, const char *name,
                                  PienaTerrainType type);

/* Returns the new terrain's number, or 0 if the set is full. It gets a colour of its own. */
guint piena_edit_add_terrain (PienaHistory *history, PienaPalette *palette, guint set, const char *name);

/* Removes a terrain set, and its marks from the elements. */
void piena_edit_remove_terrain_set (PienaHistory *history, PienaPalette *palette, guint set);

/* Removes one terrain of a set, and its marks from the elements. */
void piena_edit_remove_terrain (PienaHistory *history, PienaPalette *palette, guint set, guint terrain);

/* Marks a place of an element, or with -1 all that the set uses. @terrain 0 clears. The first element that is
 * all of one terrain comes to stand for it. */
void piena_edit_set_mark (PienaHistory *history, PienaPalette *palette, guint element, guint set, int place,
                          guint terrain);

/* Up to @limit PienaMarks that no element has, those with the fewest terrains first. Of more than two
 * terrains they are looked for only if the set has at most 65,536 combinations. @total gets how many were
 * found in all. Free the array. */
GArray *piena_palette_list_missing_marks (PienaPalette *palette, guint set, guint limit, guint *total);
