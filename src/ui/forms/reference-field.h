/* The control for a value that names a cell or an object: an entry, and buttons that pick on this map, pick
 * on another, and go to the target.
 *
 * A cell reads "3, 4". An object reads as its name, and one that is gone says so; typing a name, or "#" and
 * an id, chooses another. An empty text names nothing. What is typed counts once it is accepted or left. */
#pragma once

#include "ui/forms/value-field.h"
#include "ui/shell/page.h"

/* What a reference may name. */
typedef enum
{
  PIENA_REFERENCE_KIND_CELL,
  PIENA_REFERENCE_KIND_OBJECT,   /* by its id */
  PIENA_REFERENCE_KIND_ROUTE,    /* a line or polygon of the same map, by its name if that is enough */
  PIENA_REFERENCE_KIND_TELEPORT, /* a cell, or a marker by its name if that is enough */
} PienaReferenceKind;

#define PIENA_TYPE_REFERENCE_FIELD (piena_reference_field_get_type ())
G_DECLARE_FINAL_TYPE (PienaReferenceField, piena_reference_field, PIENA, REFERENCE_FIELD, PienaValueField)

/* Makes a field for a value in the map of @page. If that is NULL, targets can only be typed. */
GtkWidget *piena_reference_field_new (PienaPage *page, PienaReferenceKind aim);
