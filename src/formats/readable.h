/* The bytes of every save, with proof that they open again: they are read back before any file is touched. So
 * no writer needs to know every limit of its reader. A file whose path the format cannot hold is refused by
 * name, because it would come back as another file. */
#pragma once

#include "formats/format.h"

/* Returns the contents of a file in @format that holds @map, to be stored as `io->file`. */
GBytes *piena_write_readable_map (PienaMap *map, const PienaFormat *format, const PienaIo *io,
                                  GError **error);

/* Returns the contents of a file that holds @palette, in the format of the extension of `io->file`, or else
 * in Piena's own. */
GBytes *piena_write_readable_palette (PienaPalette *palette, const PienaGrid *grid, const PienaIo *io,
                                      GError **error);

/* Returns the contents of a draft: @map in Piena's own format, with copies of the shared PienaPalettes in
 * @copied. */
GBytes *piena_write_readable_draft (PienaMap *map, GPtrArray *copied, const PienaIo *io, GError **error);
