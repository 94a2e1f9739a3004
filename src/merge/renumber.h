/* Makes versions of a map agree on what their keys and ids mean. Two things that the sides added under one
 * are told apart: one gets another, and the references of its side follow it. The maps are changed in place,
 * so nothing may observe them. */
#pragma once

#include "merge/flat-map.h"
#include "model/map.h"

/* Gives the palettes of @map the keys that they have in the first of the @count @models that has them, and
 * the others keys that no model uses. Tiled's files give keys by position, so there a key proves nothing. */
void piena_align_palette_keys (PienaMap *map, PienaMap *const *models, guint count);

/* Whether the palettes of @map have the keys that a file of Tiled's gives them if it names none. */
gboolean piena_map_has_keys_by_position (PienaMap *map);

/* Gives the palettes of @map those keys. */
void piena_map_give_keys_by_position (PienaMap *map);

/* Gives new ids to the elements and terrain sets of @map that @rival added too, differently, since @base.
 * With
 * @remembers, elements keep the old one as their `former_id`. Returns how many elements got one. */
guint piena_renumber_elements (PienaMap *map, PienaMap *rival, PienaMap *base, gboolean remembers);

/* Chooses a new id for each of @repeated, as its value there, and has the references in @map follow. */
void piena_renumber_references (PienaMap *map, PienaMap *rival, PienaMap *base, PienaRepeatedIds *repeated);

/* Returns the JSON of that map with the layers and objects themselves under their new ids. Free it. */
char *piena_renumber_text (PienaTextSpan map, const PienaRepeatedIds *repeated);
