/* Edits that keep references right, made with the visitor of model/references.h. Each needs an open
 * transaction, and none looks at locks: a reference on a locked layer has to follow too. */
#pragma once

#include "edit/history/edit.h"
#include "model/references.h"

/* The way for code in the model to change the map in the open transaction. */
PienaMapChanger piena_edit_get_changer (PienaHistory *history);

/* Calls @func for each reference of @types, and makes the changes that it asks for. Returns whether there
 * were any. */
gboolean piena_edit_rewrite_references (PienaHistory *history, PienaReferenceType types,
                                        PienaReferenceFunc func, gpointer data);

/* Frees the objects whose parent was in @before, a snapshot, and has been removed since. Other references to
 * what was removed stay, for Problems to report. */
void piena_edit_release_orphans (PienaHistory *history, PienaMap *before);

/* Gives the object a name, or none with NULL. The teleports and NPCs of this map that named it follow; if the
 * new name would not tell it from others, they take its id instead. */
void piena_edit_rename_object (PienaHistory *history, guint id, const char *name);

/* Takes @info in place of that of @layer. If the layer's name changes and exports leave it out, they go on
 * doing so. */
void piena_edit_update_layer (PienaHistory *history, PienaLayer *layer, PienaLayerInfo *info);

/* Settles a reference to the repeated id @former_id, so that it names @chosen. The reference is the one that
 * @holder, whose members are the map's own, has at @path, as model/references.h gives them. An object alone
 * is holder enough. Once nothing refers to the repeated id, those that had it forget it. */
void piena_edit_choose_object (PienaHistory *history, PienaHolder holder, const char *path, guint former_id,
                               guint chosen);

/* Settles which element a repeated id meant. @tile is the element that has a `former_id`. With @is_meant, it
 * takes the place of the element with that id wherever the map uses that. Either way it forgets the id. */
void piena_edit_choose_element (PienaHistory *history, PienaTile tile, gboolean is_meant);

/* Settles which palette a repeated key meant. @palette is the one that has a former key. With @is_meant, its
 * elements take the place of those with the same ids in the palette that kept the key. */
void piena_edit_choose_palette (PienaHistory *history, PienaPalette *palette, gboolean is_meant);

/* How many objects of @map have each name: a GHashTable from a copy of the name to GUINT_TO_POINTER (count).
 */
GHashTable *piena_map_count_names (PienaMap *map);

/* @stem, or the first of "@stem 2", "@stem 3" and so on, that is no key of @names. Free it. */
char *piena_names_dup_free (GHashTable *names, const char *stem);
