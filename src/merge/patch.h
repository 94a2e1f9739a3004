/* Gives a place in a file's JSON the other value of a change: to take theirs, or to take a change back. */
#pragma once

#include "merge/field-change.h"

/* Returns @text with the other value of @change at its place; free it. NULL if the thing that had the place
 * is gone. */
char *piena_patch_text (PienaTextSpan text, const PienaFieldChange *change);
