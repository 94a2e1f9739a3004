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
  PIENA_FIELD_HEADING,
  PIENA_FIELD_TEXT,   /* char *, NULL when empty */
  PIENA_FIELD_NAME,   /* char *, never NULL */
  PIENA_FIELD_WORD,   /* char *, one of `words`; NULL for the first */
  PIENA_FIELD_INT,    /* int */
  PIENA_FIELD_NUMBER, /* double */
  PIENA_FIELD_FLAG,   /* gboolean */
  PIENA_FIELD_CHOICE, /* an enum */
  PIENA_FIELD_COLOUR, /* guint32 */
} PienaFieldType;

typedef struct
{
  PienaFieldType type;
  const char *label, *tooltip; /* untranslated */
  gsize offset, size;
  double min, max;
  const char *const *choices; /* untranslated */
  const char *const *words;

  /* Whether the field suits the map, the PienaLayer or the PienaObject; NULL for always. */
  gboolean (*applies) (gpointer subject);
} PienaField;

/* The table ends with a NULL label. */
const PienaField *piena_fields_of (PienaSubject subject);

/* The PienaMapInfo, PienaLayerInfo or PienaObject; NULL if there is none with @id. */
gconstpointer piena_subject_peek (PienaMap *map, PienaSubject subject, guint id);
PienaProperties *piena_subject_get_properties (PienaMap *map, PienaSubject subject, guint id);

/* A text field's value is `text`; any other's is `number`. */
typedef struct
{
  const char *text;
  double number;
} PienaFieldValue;

PienaFieldValue piena_field_get (const PienaField *field, gconstpointer record);

/* These need an open transaction. */
void piena_field_set (const PienaField *field, PienaHistory *history, PienaSubject subject, guint id,
                      PienaFieldValue value);
void piena_subject_set_properties (PienaHistory *history, PienaSubject subject, guint id,
                                   PienaProperties *properties);
