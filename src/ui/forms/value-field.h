/* The base of the controls that each edit one value, which is not a list or a nested class.
 *
 *   void edited (PienaValueField *field)    the user changed the value */
#pragma once

#include "model/classes.h"

#include <gtk/gtk.h>

/* What a control is to show. Nothing in it is owned, and it lasts for one call. */
typedef struct
{
  const PienaClassField *field;
  const PienaDefinitions *definitions;
  const char *name;           /* for people */
  const GPtrArray *values;    /* the PienaProperty of each thing, or NULL where it has none */
  const PienaProperty *value; /* the first of them, or NULL; it may have any type */
  gboolean is_mixed;
  gboolean needs_clearing; /* going back to the inherited value is no way to empty it */
  guint holder;            /* the id of the one object that has it, or 0 */
} PienaShownValue;

#define PIENA_TYPE_VALUE_FIELD (piena_value_field_get_type ())
G_DECLARE_DERIVABLE_TYPE (PienaValueField, piena_value_field, PIENA, VALUE_FIELD, GtkBox)

struct _PienaValueFieldClass
{
  GtkBoxClass parent_class;

  void (*show) (PienaValueField *self, const PienaShownValue *shown);

  /* Returns a new value: what the last edit makes of @old, which may be NULL or have any type. */
  PienaProperty *(*read) (PienaValueField *self, const PienaProperty *old);
};

/* For subclasses: emits "edited". */
void piena_value_field_report (gpointer self);

/* Returns a value of @type to fill in: a copy of @old, which may be NULL, if that has the type. */
PienaProperty *piena_value_new_like (const PienaProperty *old, PienaPropertyType type);

/* Returns @value as a short text, whatever its type. Free it. */
char *piena_describe_stored_value (const PienaProperty *value);

/* Returns the dim word for a control that shows no value: that the values differ, that there is none, or else
 * the one that is stored, unless it @fits. Returns NULL if the control can show the value. Free it. */
char *piena_shown_value_dup_blank (const PienaShownValue *shown, gboolean fits);
