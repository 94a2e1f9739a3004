/* What only Tiled understands, as every format meets it in an `extra` (model/types.h). */
#pragma once

#include "formats/io.h"
#include "model/extra.h"

/* The member of an `extra` that holds what only Tiled understands. */
#define PIENA_EXTRA_TILED "tiled"

/* Returns the a{sv} that is the member @name of @extra, or NULL. @extra may be NULL. Free it. */
GVariant *piena_extra_dup_record (GVariant *extra, const char *name);

/* Returns @tiled, the value of PIENA_EXTRA_TILED as it stands in the file of @from, with its paths spelled
 * for the file of @to. Those are export targets, and the templates and file properties of collision shapes.
 * NULL stands for the model, where they are absolute. @tiled may be floating; free the result. */
GVariant *piena_extra_rebase (GVariant *tiled, const PienaIo *from, const PienaIo *to);
