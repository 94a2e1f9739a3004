/* What the fields of the built-in classes have beyond other fields: translated words, rows that apply only
 * sometimes, and a teleport's target, which is kept in several properties. */
#pragma once

#include "ui/forms/property-sets.h"

/* Returns the name of @field for people. Unowned. */
const char *piena_class_field_get_label (const PienaClassField *field);

/* Returns the help of @field for people, or NULL. Unowned. */
const char *piena_class_field_get_help (const PienaClassField *field);

/* Returns the value of @type at @position as people read it. Unowned. */
const char *piena_enum_get_label (const PienaEnum *type, int position);

/* Whether @field matters to @set: an NPC's radius, for one, only does while it wanders. */
gboolean piena_class_field_matters (const PienaClassField *field, const PienaPropertySet *set);

/* Returns where the teleport @set leads, as a name, an object or a cell, whose `file` is the map if that is
 * another. Returns NULL if it has no value at all. */
PienaProperty *piena_teleport_dup_target (const PienaPropertySet *set);

/* Whether the property called @name is one of the two numbers that piena_teleport_dup_target() gives as a
 * cell. */
gboolean piena_teleport_target_covers (const PienaPropertySet *set, const char *name);

/* Makes the teleport @set lead to @target, a value like those of piena_teleport_dup_target(), which it takes.
 */
void piena_teleport_set_target (PienaPropertySet *set, PienaProperty *target);

/* Whether the teleport @set has a target that it does not inherit. */
gboolean piena_teleport_overrides_target (const PienaPropertySet *set);

/* Gives the teleport @set its inherited target again. Its map stays. */
void piena_teleport_reset_target (PienaPropertySet *set);
