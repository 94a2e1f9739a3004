/* Piena's own format, .piena and .piena-palette, which holds all of the model. docs/format.md describes it.
 */
#pragma once

#include "formats/format.h"

#define PIENA_NATIVE_VERSION 2

extern const PienaFormat piena_native_format;

/* How files spell a PienaShape and a PienaLayerType; both end with NULL. */
extern const char *const piena_native_shapes[], *const piena_native_layer_types[];

/* Writes a piece of a map for the clipboard. It stands alone: paths are absolute, and every palette's
 * elements are in it, also those of a palette with a `source`. */
GBytes *piena_native_write_fragment (PienaMap *map, GError **error);

/* Reads a piece of a map from the clipboard. It opens no other file. */
PienaMap *piena_native_read_fragment (GBytes *bytes, GError **error);

/* Writes a map for a draft, with copies of the shared PienaPalettes that @copied lists. */
GBytes *piena_native_write_with_copies (PienaMap *map, GPtrArray *copied, const PienaIo *io, GError **error);

/* Reads a map from a draft, and adds to @copied, unowned, the shared PienaPalettes that came as copies. */
PienaMap *piena_native_read_with_copies (GBytes *bytes, GPtrArray *copied, const PienaIo *io, GError **error);
