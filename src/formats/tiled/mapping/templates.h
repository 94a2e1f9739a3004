/* Object templates. In the model an instance has all that it inherits, and names its template in the file
 * property "piena:template", so that the path stays valid wherever the map is saved. */
#pragma once

#include "formats/tiled/syntax/tree.h"

#define PIENA_TILED_TEMPLATE "piena:template"

/* Among an instance's extras: what it states although its template has the same. That stays as it is when
 * the template changes. */
#define PIENA_TILED_OVERRIDES "overrides"

typedef struct
{
  GFile *file;
  PienaTree *tree;   /* NULL if it cannot be read */
  PienaNode *object; /* NULL if it cannot be read */
  PienaProperties *properties;
  GFile *tileset;  /* NULL unless it is a tile object */
  guint32 tile;    /* its id in that tileset, with the flips */
  guint32 map_gid; /* for the map's reader to set */
} PienaTemplate;

/* Makes an empty cache of PienaTemplates, by the path that a map has for them. */
GHashTable *piena_templates_new (void);

/* Returns the template at @path, which is read when it is first asked for. If that fails the template is
 * empty, and with @warn the tree gets a warning. */
PienaTemplate *piena_templates_get (GHashTable *templates, PienaTree *tree, const char *path, gboolean warn);

/* Gives the record of an instance the members that it inherits, and notes those that it overrides with the
 * same value. Returns all its properties. */
PienaProperties *piena_template_apply (const PienaTemplate *template, PienaTree *tree, PienaNode *instance);

/* Removes from the complete record of an instance what it inherits, except the overrides noted in its
 * @extras. */
void piena_template_subtract (const PienaTemplate *template, PienaTree *tree, PienaNode *instance,
                              PienaNode *extras, gboolean has_same_tile);
