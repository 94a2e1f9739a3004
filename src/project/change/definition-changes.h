/* Changes of a project's definitions that every use follows: in other definitions, and in the objects,
 * layers, maps, elements, terrains and stamps of all its files, at any depth.
 *
 * Each function adds to a change, starting from the definitions that it has so far, so several may be
 * combined. It returns FALSE, and adds nothing, if the thing does not exist or is built in, or if the new
 * name is empty or taken; the message is a sentence for the user. */
#pragma once

#include "project/change/change.h"

/* Gives the class @name the name @new_name. */
gboolean piena_project_change_rename_class (PienaProjectChange *change, const char *name,
                                            const char *new_name, GError **error);

/* Renames a field of the class @class_name, in the class that introduces it and all that extend that. */
gboolean piena_project_change_rename_field (PienaProjectChange *change, const char *class_name,
                                            const char *name, const char *new_name, GError **error);

/* Removes a field of the class @class_name, and its values wherever no field of that name is left. */
gboolean piena_project_change_remove_field (PienaProjectChange *change, const char *class_name,
                                            const char *name, GError **error);

/* Gives the enum @name the name @new_name. */
gboolean piena_project_change_rename_enum (PienaProjectChange *change, const char *name, const char *new_name,
                                           GError **error);

/* Renames a value of the enum @enum_name, in flags and defaults too. */
gboolean piena_project_change_rename_value (PienaProjectChange *change, const char *enum_name,
                                            const char *value, const char *new_value, GError **error);

/* Removes a value of the enum @enum_name. What had it inherits its value again, and flags and lists lose it.
 */
gboolean piena_project_change_remove_value (PienaProjectChange *change, const char *enum_name,
                                            const char *value, GError **error);

/* Gives the lookup table @name the name @new_name. Its file stays where it is. */
gboolean piena_project_change_rename_table (PienaProjectChange *change, const char *name,
                                            const char *new_name, GError **error);

/* Returns a new reference to what takes the place of @value, with the same name, or NULL to keep it. */
typedef PienaProperty *(*PienaConvertFunc) (const PienaProperty *value, gpointer data);

/* Has @func convert each value that the project's files hold for a field of the class @class_name, or of one
 * that extends it. It runs in workers. The definitions stay as they are: set the new ones afterwards. */
void piena_project_change_convert_field (PienaProjectChange *change, const char *class_name, const char *name,
                                         PienaConvertFunc func, gpointer data, GDestroyNotify free_data);
