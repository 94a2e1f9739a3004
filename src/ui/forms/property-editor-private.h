/* What the property editor shares with its rows (property-row.c) and their controls (property-control.c). */
#pragma once

#include "ui/forms/property-editor.h"

struct _PienaPropertyEditor
{
  GtkBox parent_instance;
  GtkGrid *grid;
  GtkWidget *origin_note, *adder, *name, *type, *add, *add_item;
  PienaPage *page;
  PienaDefinitions *definitions;
  PienaFormParts parts;
  PienaClassField *only; /* the one field that it shows, or NULL */
  GArray *sets;
  GPtrArray *fields; /* PienaClassField: those that all sets have */
  GPtrArray *rows;
  const char *class_name; /* of all the sets, which own it; or NULL */
  guint n_showings;
  char *edited_name, *merge_key;

  /* Of an editor for the members of a class or list. */
  PienaPropertyEditor *outer; /* unowned */
  gboolean is_list;           /* its members have no names */
  PienaClassField *item;      /* what each member of a field's list is, or NULL */
};

/* What edits a row's value. */
typedef enum
{
  PIENA_CONTROL_TEXT,
  PIENA_CONTROL_LINES,
  PIENA_CONTROL_INT,
  PIENA_CONTROL_FLOAT,
  PIENA_CONTROL_BOOL,
  PIENA_CONTROL_COLOUR,
  PIENA_CONTROL_FILE,
  PIENA_CONTROL_MENU,
  PIENA_CONTROL_SEARCH, /* this and all below need the whole width */
  PIENA_CONTROL_FLAGS,
  PIENA_CONTROL_CELL,
  PIENA_CONTROL_OBJECT,
  PIENA_CONTROL_ROUTE,
  PIENA_CONTROL_TARGET,
  PIENA_CONTROL_MEMBERS, /* an editor */
  PIENA_CONTROL_ITEMS,   /* an editor */
  PIENA_CONTROL_FOLDED,  /* a button that opens a class within itself */
  PIENA_CONTROL_UNLIKE, /* a button that makes lists or classes alike, since they cannot be edited together */
  PIENA_CONTROL_STORED, /* a label, for a single value where a list or class should be */
} PienaControl;

/* One property, or one field. */
typedef struct
{
  PienaPropertyEditor *editor;
  char *name; /* in a list, its number */
  guint position;
  PienaClassField *field; /* for a custom property, one that is made to suit its value */
  gboolean is_custom;
  gboolean is_unfolded;
  PienaControl control;
  GtkWidget *title, *value, *problem, *buttons, *remove;
  GtkWidget *up, *down;      /* in a list */
  GtkEventController *focus; /* of `title`, if that is an entry */

  /* What the sets have under the row's key. */
  GPtrArray *values;    /* PienaProperty for each set, or NULL where it has none */
  PienaProperty *first; /* of those that are not NULL; unowned */
  gboolean is_alike;    /* all sets have it, with one type */
  gboolean is_equal;    /* and with one value; or none has it */
  gboolean is_owned;    /* some set has it as its own */
  gboolean is_from_prefab, is_from_element, is_from_class; /* some set inherits it from there, or would */
} PienaPropertyRow;

/* Returns the set at @position. */
static inline PienaPropertySet *
piena_property_editor_get_set (PienaPropertyEditor *self, guint position)
{
  return &g_array_index (self->sets, PienaPropertySet, position);
}

/* Returns the key of the row's property in the sets. */
static inline PienaPropertyKey
piena_property_row_get_key (const PienaPropertyRow *row)
{
  return (PienaPropertyKey){ row->editor->is_list ? NULL : row->name, row->position };
}

/* Emits "edited" after what is called @name was changed in the sets, and takes @merge_key. Any row may be
 * gone afterwards. */
void piena_property_editor_report (PienaPropertyEditor *self, const char *name, char *merge_key);

/* Shows the sets again, as they are. */
void piena_property_editor_refresh (PienaPropertyEditor *self);

/* Returns the name of the class that the outermost things have, or NULL if they have several or none. */
const char *piena_property_editor_get_class (PienaPropertyEditor *self);

/* Makes the row for @key, without widgets yet. It @is_custom unless a field describes it. */
PienaPropertyRow *piena_property_row_new (PienaPropertyEditor *editor, PienaPropertyKey key,
                                          gboolean is_custom);

/* Takes a PienaPropertyRow out of its editor's grid, and frees it. */
void piena_property_row_free (gpointer data);

/* Shows what the sets have. @field is NULL for a custom property. The control stays unless the value needs
 * another kind. */
void piena_property_row_update (PienaPropertyRow *row, const PienaClassField *field);

/* Returns the row's name for people. Unowned. */
const char *piena_property_row_get_label (const PienaPropertyRow *row);

/* Makes a field that describes the custom property @value. */
PienaClassField *piena_class_field_new_for_custom (const PienaProperty *value,
                                                   const PienaDefinitions *definitions);

/* Whether the row is the target of teleports. */
gboolean piena_property_row_is_target (const PienaPropertyRow *row);

/* Returns the kind of control that suits the row's field and values. */
PienaControl piena_property_row_choose_control (const PienaPropertyRow *row);

/* Makes the row's `value` widget, of the kind in `control`. */
void piena_property_row_make_control (PienaPropertyRow *row);

/* Shows the row's values in its control. @label is its name for people. */
void piena_property_row_show_control (PienaPropertyRow *row, const char *label);

/* Returns why a value of the row is bad, or NULL. Free it. */
char *piena_property_row_check (const PienaPropertyRow *row);
