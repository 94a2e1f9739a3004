/* Objects that refer to each other, and the clipboard, for tests of references. */
#pragma once

#include "edit/editor/editor.h"

/* A property of @type that holds @integer. */
PienaProperty *link_number (const char *name, PienaPropertyType type, gint64 integer);

/* A cell property that is set. */
PienaProperty *link_cell (const char *name, PienaCell cell);

/* The class property "deep", with the list "items", whose one item is @item, which it takes. */
PienaProperty *link_deep (PienaProperty *item);

/* The item of the property "deep" of @object. */
const PienaProperty *link_get_deep (const PienaObject *object);

/* An editor, with a history of its own, for @map. */
PienaEditor *link_open (PienaMap *map);

/* What is selected, as it comes back from the clipboard. */
PienaMap *link_copy (PienaEditor *editor, gboolean all_layers);

/* Pastes @fragment as one undo step. Returns the ids of its objects; free the array. */
GArray *link_paste (PienaEditor *editor, PienaMap *fragment, PienaCell by);

/* @map as a document has it after it was saved and opened again. */
PienaMap *link_reopen (PienaMap *map);
