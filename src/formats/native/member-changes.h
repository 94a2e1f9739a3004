/* Differences between the members of two elements or palettes, in the JSON of a .piena file. *Changes* are an
 * object with the members that differ, and null for one that is removed. Within "properties", "marks" and
 * "tiled" they again hold only what differs. Numbers that agree in Tiled's six digits count as equal. */
#pragma once

#include <json-glib/json-glib.h>

/* Returns the changes from @before to @after that @target still needs, without those that would replace a
 * member of @target which @before lacks. @target is NULL if it is not known. Free them. */
JsonObject *piena_changes_find (JsonObject *before, JsonObject *after, JsonObject *target);

/* Makes @changes in @target. With @keep_nulls, @target is a set of earlier changes. */
void piena_changes_merge (JsonObject *target, JsonObject *changes, gboolean keep_nulls);

/* Returns those of @changes that are @made in @current already, or else those that are not. Free them. */
JsonObject *piena_changes_filter (JsonObject *changes, JsonObject *current, gboolean made);

/* Returns a new reference to the object in the member @name of @owner, or a new empty object. */
JsonObject *piena_changes_dup_part (JsonObject *owner, const char *name);

/* Makes @object the member @name of @owner, or removes that member if @object is empty. */
void piena_changes_set_part (JsonObject *owner, const char *name, JsonObject *object);
