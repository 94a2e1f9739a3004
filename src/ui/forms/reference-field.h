/* The field for a property that names a cell or an object: an entry, and a button that picks on the map.
 *
 * A cell reads "3, 4". An object reads as its name, and one that is gone says so; typing a name, or "#" and
 * an id, chooses another. An empty text names nothing. What is typed counts once it is accepted or left.
 *
 *   void edited (PienaReferenceField *field)    the user chose a target, or none */
#pragma once

#include "ui/shell/page.h"

#define PIENA_TYPE_REFERENCE_FIELD (piena_reference_field_get_type ())
G_DECLARE_FINAL_TYPE (PienaReferenceField, piena_reference_field, PIENA, REFERENCE_FIELD, GtkBox)

/* Makes a field for the targets in the map of @page. If that is NULL, they can only be typed. */
GtkWidget *piena_reference_field_new (PienaPage *page);

/* Shows the target of @property, a cell or object property, or that the targets are @mixed. The target lies
 * in the map in @file; NULL is the page's. */
void piena_reference_field_show (PienaReferenceField *self, const PienaProperty *property, gboolean mixed,
                                 GFile *file);

/* Sets the accessible names of the field's parts after the property called @name. */
void piena_reference_field_set_name (PienaReferenceField *self, const char *name);

/* Writes the field's target into @property, which is not shared yet. */
void piena_reference_field_read (PienaReferenceField *self, PienaProperty *property);

/* Returns words for the object @id of @map: its label, or that it is gone. A NULL @map gives just the id.
 * Free the result. */
char *piena_describe_target (PienaMap *map, gint64 id);

/* Returns the one object of @map that is called @name, or NULL if there is none or there are several. */
const PienaObject *piena_find_only_namesake (PienaMap *map, const char *name);
