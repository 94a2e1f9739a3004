/* Making a map equal to another by edits, so that a reload can be undone. */
#pragma once

#include "edit/history/edit.h"

/* Gives the history's map all that @other holds, with the same ids. A palette whose key stays keeps its
 * object and its slot, and its revision if nothing in it differs. Layers keep their objects if the tree of
 * layers is the same. Needs an open transaction. FALSE if the map has no slot left for a palette; roll back
 * then. */
gboolean piena_edit_replace_map (PienaHistory *history, PienaMap *other);

/* Gives @palette the info and the elements of @other, in their order, changing only what differs. Needs an
 * open transaction. */
void piena_edit_replace_palette (PienaHistory *history, PienaPalette *palette, PienaPalette *other);
