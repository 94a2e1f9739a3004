/* The values of one enum, as a list that is edited in place. */
#pragma once

#include "ui/classes/editing.h"

#define PIENA_TYPE_VALUE_LIST (piena_value_list_get_type ())
G_DECLARE_FINAL_TYPE (PienaValueList, piena_value_list, PIENA, VALUE_LIST, GtkBox)

/* Makes a list that edits through @editing, which must outlive it. */
PienaValueList *piena_value_list_new (PienaClassEditing *editing);

/* Shows the values of @type, which may be NULL. */
void piena_value_list_show (PienaValueList *self, const PienaEnum *type);

/* Gives the focus to the field that adds a value. */
void piena_value_list_focus (PienaValueList *self);
