/* Edits the custom properties of one thing, or of several at once, at any depth. A value that differs between
 * them, or that only some have, looks mixed, and what is entered reaches all. What is only inherited is dim,
 * and changing it gives the thing a value of its own.
 *
 *   void edited (PienaPropertyEditor *editor)    the user changed something: store the sets' `own` lists */
#pragma once

#include "ui/properties/property-sets.h"
#include "ui/shell/page.h"

#define PIENA_TYPE_PROPERTY_EDITOR (piena_property_editor_get_type ())
G_DECLARE_FINAL_TYPE (PienaPropertyEditor, piena_property_editor, PIENA, PROPERTY_EDITOR, GtkBox)

/* Makes an empty editor. Cells and objects are picked on the map of @page; if that is NULL, they are typed.
 */
GtkWidget *piena_property_editor_new (PienaPage *page);

/* Takes @sets, an array from piena_property_sets_new(), and shows it. Rows that still fit stay, with the
 * focus and what is being typed in them, so this may be called after every edit. */
void piena_property_editor_show (PienaPropertyEditor *self, GArray *sets);

/* Returns the own properties of the set at @position, with the user's changes. Unowned; NULL for none. */
PienaProperties *piena_property_editor_get_own (PienaPropertyEditor *self, guint position);

/* During "edited": returns a text that is the same for each keystroke in one value, so that they can be one
 * undo step, and NULL for any other change. */
const char *piena_property_editor_get_merge_key (PienaPropertyEditor *self);
