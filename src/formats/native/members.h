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

/* Prints the members of an element. */
char *piena_native_print_element (const PienaElement *element, const char *const *except, const PienaIo *io);

/* Sets the members of an element that @text has. */
gboolean piena_native_parse_element (PienaElement *element, const char *text, const PienaIo *io,
                                     GError **error);

/* Prints the members of an object. @map has the palette of its element; if it is NULL, the member "element"
 * is left out. */
char *piena_native_print_object (const PienaObject *object, PienaMap *map, const char *const *except,
                                 const PienaIo *io);

/* Sets the members of an object that @text has. @map has the palette of its element, or is NULL. */
gboolean piena_native_parse_object (PienaObject *object, PienaMap *map, const char *text, const PienaIo *io,
                                    GError **error);

/* Prints the members of a layer. */
char *piena_native_print_layer (const PienaLayerInfo *info, const char *const *except, const PienaIo *io);

/* Sets the members of a layer that @text has. */
gboolean piena_native_parse_layer (PienaLayerInfo *info, const char *text, const PienaIo *io, GError **error);

/* Prints the members of a palette, with its terrain sets and stamps but not its source. */
char *piena_native_print_palette (const PienaPaletteInfo *info, const char *const *except, const PienaIo *io);

/* Sets the members of a palette that @text has. */
gboolean piena_native_parse_palette (PienaPaletteInfo *info, const char *text, const PienaIo *io,
                                     GError **error);

/* Prints the map's own members. */
char *piena_native_print_map (const PienaMapInfo *info, const char *const *except, const PienaIo *io);

/* Sets those of the map's own members that @text has. */
gboolean piena_native_parse_map (PienaMapInfo *info, const char *text, const PienaIo *io, GError **error);

/* Prints the rows of a walk layer, or with @levels of the elevation, as a JSON array. */
char *piena_native_print_rows (const PienaCells *cells, gboolean levels);

/* Adds to @cells the rows of a walk layer, or with @levels of the elevation. */
gboolean piena_native_parse_rows (PienaCells *cells, gboolean levels, const char *text, const PienaIo *io,
                                  GError **error);

/* The open conflicts of @map as a JSON array, or NULL if it has none. */
char *piena_native_print_conflicts (PienaMap *map);

/* Adds the conflicts of such an array to @map, which has its palettes, layers and cells already. */
gboolean piena_native_parse_conflicts (PienaMap *map, const char *text, const PienaIo *io, GError **error);

/* How the contents of @map are derived from its instances, as a JSON object; NULL if it has none. */
char *piena_native_print_links (PienaMap *map, const PienaIo *io);

/* Links the contents of @map, which are all there, to their instances as such an object says. */
gboolean piena_native_parse_links (PienaMap *map, const char *text, const PienaIo *io, GError **error);

/* The rule layers of @map with the results that they have, as a JSON array; NULL if it has none. */
char *piena_native_print_rule_layers (PienaMap *map, const PienaIo *io);

/* Gives the layers of @map, whose contents are all there and have moved by @shift, the rules of such an
 * array. Results that differ from those in it become exceptions. */
gboolean piena_native_parse_rule_layers (PienaMap *map, const char *text, PienaCell shift, const PienaIo *io,
                                         GError **error);
