/* Keyboard shortcuts that work on every keyboard layout and do not disturb input methods. */
#pragma once

#include <gtk/gtk.h>

/* Returns the Latin key that lies under a letter of another script, such as GDK_KEY_w for the Russian "ц".
 * Any other @keyval is returned as it is. */
guint piena_key_to_latin (guint keyval, guint keycode);

/* Offers the key that @controller is handling to the input method of the focused text field, and returns
 * whether that used it, as it does with Escape while a word is being composed. A handler in the capture phase
 * asks this before it uses a key. */
gboolean piena_input_method_takes_key (GtkEventController *controller);

/* Adds an empty set of shortcuts to @widget, which owns it. With GTK_PHASE_CAPTURE they come before the
 * focused widget, though after its input method; with GTK_PHASE_BUBBLE they get the keys that it leaves. */
GtkShortcutController *piena_shortcuts_new (GtkWidget *widget, GtkPropagationPhase phase);

/* Makes each of @keys, such as "<Control>y <Control><Shift>z", run @action. Takes @action. @arguments may be
 * NULL. */
void piena_shortcuts_add (GtkShortcutController *shortcuts, const char *keys, GtkShortcutAction *action,
                          GVariant *arguments);

/* Returns the first of @keys as people read it, such as "Ctrl+Z". Free it. */
char *piena_keys_dup_label (const char *keys);
