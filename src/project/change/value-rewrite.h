/* Reaches every class name and every value of a field, at any depth, in a map or in the definitions'
 * defaults, and puts something else in its place. Renaming or removing a class, a field or an enum's value is
 * one such rewrite. */
#pragma once

#include "edit/history/edit.h"

typedef struct _PienaValueRewrite PienaValueRewrite;

/* Any function may be NULL. Those for values take @value, and return it, a new one in its place, or NULL to
 * remove it.
 * @field is NULL for a property that no class declares. Put this first in a struct to give the functions
 * more. */
struct _PienaValueRewrite
{
  PienaDefinitions *definitions; /* by which the values are understood */

  /* Returns the class that something of the class @name gets, or NULL if that stays. */
  const char *(*class_name) (const PienaValueRewrite *self, const char *name);

  /* Gets each whole value of something of the class @class_name, after all that lies within it. */
  PienaProperty *(*member) (const PienaValueRewrite *self, const char *class_name,
                            const PienaClassField *field, PienaProperty *value);

  /* Gets each value that is no list, also within lists, after all that lies within it. */
  PienaProperty *(*item) (const PienaValueRewrite *self, const PienaClassField *field, PienaProperty *value);
};

/* Rewrites the map's own values and those of its layers, objects, palettes, elements, terrains and stamps.
 * Needs an open transaction. It fails if something would get two values of one name; @file, which may be
 * NULL, is for that message. */
gboolean piena_edit_rewrite_values (PienaHistory *history, const PienaValueRewrite *rewrite, GFile *file,
                                    GError **error);

/* Returns a copy of the rewrite's definitions with the fields' defaults rewritten. Each class and field in it
 * is a copy, which may be changed until it is shared. */
PienaDefinitions *piena_definitions_rewrite_defaults (const PienaValueRewrite *rewrite);

/* Takes @value, and returns a copy that may be changed. */
PienaProperty *piena_property_unshare (PienaProperty *value);
