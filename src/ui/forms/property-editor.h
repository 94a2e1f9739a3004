/* Edits the properties of one thing, or of several at once, at any depth: first a form that is generated from
 * the fields of their class, then the custom properties. A value that differs between them looks mixed, and
 * what is entered reaches all. What is only inherited is dim. Changing it gives the thing a value of its own,
 * which is dropped again when it equals the inherited one. A bad value shows as it is, with the reason.
 *
 *   void edited (PienaPropertyEditor *editor)    the user changed something: store the sets' `own` lists */
#pragma once

#include "ui/forms/property-sets.h"
#include "ui/shell/page.h"

/* Which properties an editor shows. */
typedef enum
{
  PIENA_FORM_FIELDS = 1 << 0, /* the fields that the classes of all the things have */
  PIENA_FORM_CUSTOM = 1 << 1, /* the properties that are no field, and a button that adds one */
} PienaFormParts;

#define PIENA_TYPE_PROPERTY_EDITOR (piena_property_editor_get_type ())
G_DECLARE_FINAL_TYPE (PienaPropertyEditor, piena_property_editor, PIENA, PROPERTY_EDITOR, GtkBox)

/* Makes an empty editor for both parts. Cells and objects are picked on the map of @page; if that is NULL,
 * they are typed. */
GtkWidget *piena_property_editor_new (PienaPage *page);

/* Chooses what the editor shows, from the next showing on. */
void piena_property_editor_set_parts (PienaPropertyEditor *self, PienaFormParts parts);

/* References @definitions, which may be NULL, as the source of classes, enums and tables from the next
 * showing on. */
void piena_property_editor_set_definitions (PienaPropertyEditor *self, const PienaDefinitions *definitions);

/* Takes @sets, an array from piena_property_sets_new(), and shows it. Rows that still fit stay, with the
 * focus and what is being typed in them, so this may be called after every edit. */
void piena_property_editor_show (PienaPropertyEditor *self, GArray *sets);

/* Takes @sets as piena_property_editor_show() does, but shows only the control for @field, without a label.
 */
void piena_property_editor_show_field (PienaPropertyEditor *self, const PienaClassField *field, GArray *sets);

/* Shows only the control for @field, with @value, or with the field's default if that is NULL. */
void piena_property_editor_show_value (PienaPropertyEditor *self, const PienaClassField *field,
                                       const PienaProperty *value);

/* After piena_property_editor_show_value(): returns the value with the user's changes, or NULL for the
 * default. Unowned. */
PienaProperty *piena_property_editor_get_value (PienaPropertyEditor *self);

/* Returns the own properties of the set at @position, with the user's changes. Unowned; NULL for none. */
PienaProperties *piena_property_editor_get_own (PienaPropertyEditor *self, guint position);

/* During "edited": returns a text that is the same for each keystroke in one value, so that they can be one
 * undo step, and NULL for any other change. */
const char *piena_property_editor_get_merge_key (PienaPropertyEditor *self);

/* During "edited": returns the name, for people, of the field or property that was changed. Unowned. */
const char *piena_property_editor_get_edited_name (PienaPropertyEditor *self);

/* Whether the editor shows no field and no property. */
gboolean piena_property_editor_is_empty (PienaPropertyEditor *self);
