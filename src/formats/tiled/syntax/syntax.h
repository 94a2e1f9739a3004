/* Tiled's two syntaxes, XML and JSON, to and from the tree. The root's "type" is "map", "tileset" or
 * "template". */
#pragma once

#include "formats/tiled/syntax/tree.h"

/* In JSON, Tiled ignores the id of the group that holds a tile's shapes. One from XML is kept in this member.
 */
#define PIENA_TILED_SHAPES_ID "piena:id"

/* Whether @bytes begin as JSON does. */
gboolean piena_tiled_is_json (GBytes *bytes);

/* Parses @bytes in either syntax into a new tree, and fails unless its root is of @type. */
PienaTree *piena_tiled_parse (GBytes *bytes, const char *type, const PienaIo *io, GError **error);

/* Parses the XML in @bytes, and sets the root of @tree or its error. */
void piena_tiled_parse_xml (PienaTree *tree, GBytes *bytes);

/* Parses the JSON in @bytes, and sets the root of @tree or its error. */
void piena_tiled_parse_json (PienaTree *tree, GBytes *bytes);

/* Whether the parser reads XML elements called @tag. It skips all others, as Tiled does. */
gboolean piena_tiled_is_known_tag (const char *tag);

/* Prints @tree as a whole TMX or TSX file. If the file could not be read back, that sets the tree's error. */
GBytes *piena_tiled_print_xml (PienaTree *tree);

/* Prints @tree as a whole TMJ or TSJ file. If the file could not be read back, that sets the tree's error. */
GBytes *piena_tiled_print_json (PienaTree *tree);

/* For the printers: sets the tree's error and returns FALSE unless @text is UTF-8. */
gboolean piena_tiled_check_text (PienaTree *tree, const char *text);

/* The name under which the file holds the class of an object or a tile, which is "type" in the tree. It is
 * "class" if the root's version is 1.9, and "type" in all other versions. */
const char *piena_tiled_get_class_name (const PienaTree *tree);

/* The members that Tiled always writes in JSON for a @record in the member @holder, with the values that
 * they have if they are absent. The root's @holder is "". The list ends with a node without a name. */
const PienaNode *piena_tiled_get_defaults (const char *holder, const PienaNode *record);

/* Rewrites the old forms in a tileset's record: tiles by id from Tiled 1.1, and terrains from Tiled 1.4. */
void piena_tiled_upgrade_tileset (PienaTree *tree, PienaNode *tileset);
