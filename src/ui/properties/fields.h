/* What the properties panel can show, as tables: each field is a member of the map's or a layer's info, or of
 * an object. */
#pragma once

#include "edit/editor/editor.h"

typedef enum
{
  PIENA_SUBJECT_MAP,
  PIENA_SUBJECT_LAYER,
  PIENA_SUBJECT_OBJECT,
} PienaSubject;

typedef enum
{
  PIENA_PANEL_FIELD_HEADING,
  PIENA_PANEL_FIELD_TEXT,   /* char *, NULL when empty */
  PIENA_PANEL_FIELD_CLASS,  /* such a text; the fields of that class follow it in the form */
  PIENA_PANEL_FIELD_NAME,   /* char *, never NULL */
  PIENA_PANEL_FIELD_WORD,   /* char *, one of `words`; NULL for the first */
  PIENA_PANEL_FIELD_INT,    /* int */
  PIENA_PANEL_FIELD_NUMBER, /* double */
  PIENA_PANEL_FIELD_FLAG,   /* gboolean */
  PIENA_PANEL_FIELD_CHOICE, /* an enum */
  PIENA_PANEL_FIELD_COLOUR, /* guint32 */
} PienaPanelFieldType;

typedef struct
{
  PienaPanelFieldType type;
  const char *label, *tooltip; /* untranslated */
  gsize offset, size;
  double min, max;
  const char *const *choices; /* untranslated */
  const char *const *words;

  /* Whether the field suits the map, the PienaLayer or the PienaObject; NULL for always. */
  gboolean (*applies) (gpointer subject);

  /* Other parts of the map follow a change. Values that are only passed on the way, as a name is typed or a
   * number is stepped, must then leave no trace, so each change starts from the map as it was before the
   * first. */
  gboolean has_followers;
} PienaPanelField;

/* A text field's value is `text`; any other's is `number`. */
typedef struct
{
  const char *text;
  double number;
} PienaPanelFieldValue;

/* Returns the fields of a kind of subject, in the order of the form. The table ends with a NULL label. */
const PienaPanelField *piena_panel_fields_of (PienaSubject subject);

/* Returns the PienaMapInfo, or the PienaLayerInfo or PienaObject with @id. NULL if there is none. */
gconstpointer piena_subject_peek (PienaMap *map, PienaSubject subject, guint id);

/* Returns the subject's own custom properties. Unowned; it must exist. */
PienaProperties *piena_subject_get_properties (PienaMap *map, PienaSubject subject, guint id);

/* Returns the name of the subject's own class, or NULL. Unowned; the subject must exist. */
const char *piena_subject_get_class (PienaMap *map, PienaSubject subject, guint id);

/* Replaces the subject's own custom properties by @properties, which are referenced. It needs an open
 * transaction, and does nothing if the subject is gone. */
void piena_subject_set_properties (PienaHistory *history, PienaSubject subject, guint id,
                                   PienaProperties *properties);

/* Whether the subject exists and has @field. */
gboolean piena_panel_field_applies (const PienaPanelField *field, PienaMap *map, PienaSubject subject,
                                    guint id);

/* Returns the value of @field in @record, which is a result of piena_subject_peek(). */
PienaPanelFieldValue piena_panel_field_get (const PienaPanelField *field, gconstpointer record);

/* Whether two values of one field are the same. */
gboolean piena_panel_field_values_equal (PienaPanelFieldValue a, PienaPanelFieldValue b);

/* Gives @value to each of the subjects with these @ids, an array of guint, that has @field. If the field has
 * followers and was changed just before, @before is a copy of the map from before that run of changes; else
 * it is NULL. It needs an open transaction. FALSE if the map cannot take that value; roll back then. */
gboolean piena_panel_field_set (const PienaPanelField *field, PienaHistory *history, PienaSubject subject,
                                const GArray *ids, PienaPanelFieldValue value, PienaMap *before,
                                GError **error);
