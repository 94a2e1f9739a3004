/* What the parts of the class editor share: the definitions of the window's project, the way to change them,
 * and a line of text that says what came of a change.
 *
 * Signal: "changed", when the parts should show the definitions anew. */
#pragma once

#include "project/change/change.h"
#include "ui/shell/window.h"

#define PIENA_TYPE_CLASS_EDITING (piena_class_editing_get_type ())
G_DECLARE_FINAL_TYPE (PienaClassEditing, piena_class_editing, PIENA, CLASS_EDITING, GObject)

/* Makes the shared state for @window, with @message as its line of text. */
PienaClassEditing *piena_class_editing_new (PienaWindow *window, GtkLabel *message);

/* Returns the window that holds the editor, or NULL once that is gone. */
PienaWindow *piena_class_editing_get_window (PienaClassEditing *self);

/* Returns the definitions that are shown. Unowned; never NULL. */
const PienaDefinitions *piena_class_editing_get_definitions (PienaClassEditing *self);

/* Emits "changed" at once. Otherwise that waits until the control that made a change has finished. */
void piena_class_editing_refresh (PienaClassEditing *self);

/* Shows @text in the line of text, until the next change. */
void piena_class_editing_say (PienaClassEditing *self, const char *text);

/* Shows why a change was not made, unless @error is NULL. Returns FALSE. */
gboolean piena_class_editing_refuse (PienaClassEditing *self, const GError *error);

/* Returns a new change that the Edit menu will call @label. NULL, after saying why, if none can be made now.
 */
PienaProjectChange *piena_class_editing_begin (PienaClassEditing *self, const char *label);

/* Takes @change and applies it, after showing the files that it touches. */
void piena_class_editing_apply (PienaClassEditing *self, PienaProjectChange *change);

/* Makes @definitions the project's, as a step called @label. It joins the step before if that had the same
 * @key, which may be NULL. Returns FALSE, after saying why, if that cannot be done. */
gboolean piena_class_editing_commit (PienaClassEditing *self, const char *label,
                                     PienaDefinitions *definitions, const char *key);
