/* Gives things the numbers that they had in the earlier export, so that a small edit changes little. A new
 * thing gets the lowest number that nothing had there. */
#pragma once

#include <glib.h>

typedef struct _PienaNumbering PienaNumbering;

/* Makes a numbering from the keys that piena_numbering_dup_keys() gave earlier. */
PienaNumbering *piena_numbering_new (const char *const *earlier);

/* Frees the numbering. */
void piena_numbering_free (PienaNumbering *self);

/* The number, from 0, of the thing that @key names. @key must not be empty. */
guint piena_numbering_get (PienaNumbering *self, const char *key);

/* Lists for each number up to the highest in use its key, or "" if nothing has it now. Free the list. */
GStrv piena_numbering_dup_keys (const PienaNumbering *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaNumbering, piena_numbering_free)
