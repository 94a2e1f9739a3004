/* One thing's members as the native format spells them, in one line of JSON, for other formats to carry.
 *
 * Printing leaves out defaults and the members named in @except, which ends with NULL or is NULL and may name
 * members of `extra` too. It gives NULL if nothing is left. The name "image" stands for
 * all members that describe the picture.
 *
 * Parsing sets the members that @text has on a thing that is still being built, keeps the others, and adds
 * unknown ones to its `extra`. After a failure none is set. Ids, rows, objects, elements and layers are
 * never included. */
#pragma once

#include "formats/format.h"

char *piena_native_print_element (const PienaElement *element, const char *const *except, const PienaIo *io);
gboolean piena_native_parse_element (PienaElement *element, const char *text, const PienaIo *io,
                                     GError **error);

/* @map has the palettes that the member "element" names; if it is NULL, that member is left out. */
char *piena_native_print_object (const PienaObject *object, PienaMap *map, const char *const *except,
                                 const PienaIo *io);
gboolean piena_native_parse_object (PienaObject *object, PienaMap *map, const char *text, const PienaIo *io,
                                    GError **error);

char *piena_native_print_layer (const PienaLayerInfo *info, const char *const *except, const PienaIo *io);
gboolean piena_native_parse_layer (PienaLayerInfo *info, const char *text, const PienaIo *io, GError **error);

/* With its terrain sets and stamps, but not its source. */
char *piena_native_print_palette (const PienaPaletteInfo *info, const char *const *except, const PienaIo *io);
gboolean piena_native_parse_palette (PienaPaletteInfo *info, const char *text, const PienaIo *io,
                                     GError **error);

char *piena_native_print_map (const PienaMapInfo *info, const char *const *except, const PienaIo *io);
gboolean piena_native_parse_map (PienaMapInfo *info, const char *text, const PienaIo *io, GError **error);

/* The rows of a walk layer, or with @levels of the elevation, as a JSON array. Parsing adds to @cells. */
char *piena_native_print_rows (const PienaCells *cells, gboolean levels);
gboolean piena_native_parse_rows (PienaCells *cells, gboolean levels, const char *text, const PienaIo *io,
                                  GError **error);

/* The open conflicts of @map as a JSON array, or NULL if it has none. */
char *piena_native_print_conflicts (PienaMap *map);

/* Adds the conflicts of such an array to @map, which has its palettes, layers and cells already. */
gboolean piena_native_parse_conflicts (PienaMap *map, const char *text, const PienaIo *io, GError **error);
