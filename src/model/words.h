/* The starter art is in English in its files, and in the user's language on the screen. Results are unowned,
 * and NULL for NULL. */
#pragma once

#include <gio/gio.h>

/* The @name of an element, palette or terrain that comes from @file, which may be NULL. It is translated only
 * if that is starter art or a copy of it, since names that users gave are theirs. */
const char *piena_translate_name (const char *name, GFile *file);

/* A kind or a tag. Those that the starter art uses are a vocabulary for all art. */
const char *piena_translate_kind (const char *kind);

/* Returns the translated words for a PienaWalk that is set, such as "blocked". */
const char *piena_walk_label (guint walk);
