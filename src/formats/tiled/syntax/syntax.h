/* Tiled's two syntaxes, to and from the tree. The root's "type" is "map", "tileset" or "template". */
#pragma once

#include "formats/tiled/syntax/tree.h"

/* These set the tree's root, or its error. */
void piena_tiled_parse_xml (PienaTree *tree, GBytes *bytes);
void piena_tiled_parse_json (PienaTree *tree, GBytes *bytes);

GBytes *piena_tiled_print_xml (PienaTree *tree);
GBytes *piena_tiled_print_json (PienaTree *tree);

/* Whether @bytes begin as JSON does. */
gboolean piena_tiled_is_json (GBytes *bytes);

/* Parses either syntax, brings old forms up to date, and fails unless the root is of @type. */
PienaTree *piena_tiled_parse (GBytes *bytes, const char *type, const PienaIo *io, GError **error);

/* Brings a tileset's record up to date: tiles by id as of Tiled 1.1, and terrains as of 1.4. */
void piena_tiled_upgrade_tileset (PienaTree *tree, PienaNode *tileset);

/* Appends to @array a property for each member of the record @values, as JSON has them in a class and had
 * them everywhere until 1.2. A type that the record @types does not name follows from the value. */
void piena_tiled_list_properties (PienaTree *tree, PienaNode *array, const PienaNode *values,
                                  const PienaNode *types);

/* TMJ leaves the types of a class's members to the project's file. This member of a property notes those that
 * do not follow from the value. Tiled ignores it. */
#define PIENA_TILED_MEMBER_TYPES "piena:types"

/* In JSON, Tiled ignores the id of the group that holds a tile's shapes. One from XML is kept in this member.
 */
#define PIENA_TILED_SHAPES_ID "piena:id"

/* What JSON states of a @record in the member @holder, although XML has defaults for it. Ends with no name.
 */
const PienaNode *piena_tiled_get_defaults (const char *holder, const PienaNode *record);
