/* Properties in the few types that all loaders know: string, int, float, bool, color and object. */
#pragma once

#include "export/bake/baked-map.h"
#include "formats/tiled/syntax/tree.h"

/* What the values of properties are counted from. */
typedef struct
{
  PienaTree *tree;
  const PienaBakedMap *baked;
  PienaCell first; /* the cell that becomes column 0, row 0 */
} PienaPlainProperties;

/* Gives @owner the @properties of something of the class @class_name, with that class's defaults. Members of
 * classes and lists become "name.member" and "name.0", a cell becomes "name.x" and "name.y", and a file its
 * name in the export. */
void piena_plain_properties_add (const PienaPlainProperties *self, PienaNode *owner, const char *class_name,
                                 const PienaProperties *properties);

/* Gives @owner the property @name, of Tiled's @type "int", "float", "bool" or "object". One of that name that
 * the user has set stays instead. */
void piena_plain_properties_add_number (PienaTree *tree, PienaNode *owner, const char *name, const char *type,
                                        double value);

/* Gives @owner the string property @name, unless @text is NULL or it has a property of that name. */
void piena_plain_properties_add_text (PienaTree *tree, PienaNode *owner, const char *name, const char *text);
