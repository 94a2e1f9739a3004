/* A text field for the name of a class, with a button that lists the classes. */
#pragma once

#include "model/classes.h"

#include <gtk/gtk.h>

#define PIENA_TYPE_CLASS_ENTRY (piena_class_entry_get_type ())
G_DECLARE_FINAL_TYPE (PienaClassEntry, piena_class_entry, PIENA, CLASS_ENTRY, GtkBox)

/* Puts the button beside @entry, a GtkEntry without a parent. Choosing a class sets the entry's text. */
GtkWidget *piena_class_entry_new (GtkWidget *entry);

/* References @definitions, which may be NULL, as the classes to list. With @with_roles the built-in ones are
 * listed too. The button hides if there are none. */
void piena_class_entry_set_definitions (PienaClassEntry *self, const PienaDefinitions *definitions,
                                        gboolean with_roles);
