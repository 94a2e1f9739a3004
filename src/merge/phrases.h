/* Changes and their values in a mapper's words. All texts are translated, and on one line. */
#pragma once

#include "merge/difference.h"

/* Sets *@from and *@to to what a cell was and is, given as rows spell it, or NULL if it is empty. Elements go
 * by their kinds where those differ. Free both. */
void piena_name_cell_change (const PienaComparison *maps, gboolean are_levels, const char *old,
                             const char *new, char **from, char **to);

/* Sets the `name` and the `text` of @difference from its other members. */
void piena_difference_find_words (PienaDifference *difference, const PienaComparison *maps);

/* Returns a few words for the value that @change shows, or with @is_other its other one. @map names elements
 * and layers, and may be NULL. Free it. */
char *piena_field_change_describe_value (const PienaFieldChange *change, gboolean is_other, PienaMap *map);
