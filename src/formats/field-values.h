/* Plain JSON does not tell a file from a text, or an object's id from a number. The field that holds the
 * value does. */
#pragma once

#include "formats/io.h"

/* How a file spells a colour that is not opaque. */
typedef enum
{
  PIENA_ALPHA_LAST,  /* #rrggbbaa, as Piena does */
  PIENA_ALPHA_FIRST, /* #aarrggbb, as Tiled does */
} PienaAlphaPlace;

/* Returns a new reference to @value, or to a copy in which all that spells a value of @field has that type,
 * at any depth. The classes are `io->definitions`, and paths count from `io->file`. */
PienaProperty *piena_class_field_type_value (const PienaClassField *field, const PienaProperty *value,
                                             PienaAlphaPlace alpha, const PienaIo *io);

/* Makes @property, which has no file, into what @text names: a cell as in "3,4" or "cave.tmx#3,4", no cell as
 * in "", or an object of another map as in "cave.tmx#12". FALSE, with nothing changed, for any other text. */
gboolean piena_property_parse_place (PienaProperty *property, const char *text, const PienaIo *io);
