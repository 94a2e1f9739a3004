/* What the changes of classes and of enums share. Only src/project/change includes this. */
#pragma once

#include "project/change/change.h"
#include "project/change/value-rewrite.h"

/* A rewrite of all the project's values, with the names that it is about. It owns its members; those that it
 * does not need are NULL. */
typedef struct
{
  PienaValueRewrite rewrite;
  char *owner; /* the class of a field, or the enum of a value */
  char *name, *new_name;
  PienaProperty *(*convert) (const PienaProperty *value, gpointer data);
  gpointer data;
  GDestroyNotify free_data;
} PienaDefinitionEdit;

/* Adds an edit of all maps and palettes to @change, which owns it. It understands values by the definitions
 * that the change has so far. Give it its functions next. */
PienaDefinitionEdit *piena_definition_edit_add (PienaProjectChange *change, const char *owner,
                                                const char *name, const char *new_name);

/* Replaces *@name by a copy of @new_name, unless that is NULL. */
void piena_replace_name (char **name, const char *new_name);

/* Refuses @new_name if it is empty, or if it @is_taken. */
gboolean piena_check_new_name (const char *new_name, gboolean is_taken, GError **error);

/* Sets @error to a sentence for the user. Returns FALSE. */
gboolean piena_refuse (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);
