/* The one way to reach all that a map refers to: objects, elements, cells and files, whether a built-in field
 * or a property at any depth names them. Copying, resizing, renaming, collecting, checking and exporting use
 * it, so that none of them knows a property by name. References that are unset are not visited. */
#pragma once

#include "model/setters.h"

typedef enum
{
  PIENA_REFERENCE_OBJECT = 1 << 0, /* `id`: a parent or an object property */
  PIENA_REFERENCE_NAME = 1 << 1,   /* `name` of an object: a teleport's target or an NPC's route */
  PIENA_REFERENCE_ELEMENT =
      1 << 2,                    /* `tile`, without flips: on a cell or object, a frame, a cliff, a terrain */
  PIENA_REFERENCE_CELL = 1 << 3, /* `cell`: a cell property, or a teleport's target */
  PIENA_REFERENCE_PICTURE = 1 << 4, /* `file` of an element, a frame or an image layer */
  PIENA_REFERENCE_PALETTE = 1 << 5, /* `file` of a shared palette */
  PIENA_REFERENCE_FILE = 1 << 6,   /* `file` of a file property, or the `map` of an object or cell property */
  PIENA_REFERENCE_PREFAB = 1 << 7, /* `file` of an instance, or of what a rule puts down */
  PIENA_REFERENCE_ATLAS = 1 << 8, /* `file` of the definition that a picture is a frame of; NULL lets it go */

  PIENA_REFERENCES_TO_OBJECTS = PIENA_REFERENCE_OBJECT | PIENA_REFERENCE_NAME,
  PIENA_REFERENCES_TO_FILES = PIENA_REFERENCE_PICTURE | PIENA_REFERENCE_PALETTE | PIENA_REFERENCE_FILE
                              | PIENA_REFERENCE_PREFAB | PIENA_REFERENCE_ATLAS,
} PienaReferenceType;

/* What holds a reference. All are NULL for the map's own properties. */
typedef struct
{
  const PienaObject *object;
  PienaLayer *layer; /* also the layer of `object`, when a whole map is visited */
  const PienaElement *element;
  PienaPalette *palette; /* also the palette of `element` */
  const char *stamp; /* the name of the stamp that all this lies in, or NULL; stamps only show their files */
} PienaHolder;

/* Nothing in it is owned, and it lasts for one call. */
typedef struct
{
  PienaReferenceType type;
  PienaHolder holder;
  const char *path;     /* of its property, such as "lock.keys[2]"; NULL for a built-in field or a cell */
  gboolean is_built_in; /* a field, or a property to which a built-in class gives its meaning */
  GFile *map;           /* the other map that holds the object or cell, or NULL for this one */

  /* The target, as the type says. A tile layer shows each element once, with one `cell` that has it. */
  guint id;
  const char *name;
  PienaTile tile;
  PienaCell cell;
  GFile *file;
} PienaReference;

typedef enum
{
  PIENA_REFERENCE_KEEP,
  PIENA_REFERENCE_CHANGE, /* to the target that the function has put in the reference; that is copied. A name
                             may become an id: change `type` too */
  PIENA_REFERENCE_CLEAR,  /* it names nothing from now on; pictures, palettes and prefabs cannot be cleared */
} PienaReferenceAction;

typedef PienaReferenceAction (*PienaReferenceFunc) (PienaReference *reference, gpointer data);

/* Which references to visit, and what to call for each. */
typedef struct
{
  PienaReferenceType types;
  PienaReferenceFunc func;
  gpointer data;
} PienaVisitor;

/* Calls @func for each reference of @types in @map, in file order, and changes nothing whatever it returns. A
 * shared palette belongs to many maps, so the objects and cells that its properties name are left out. */
void piena_map_visit_references (PienaMap *map, PienaReferenceType types, PienaReferenceFunc func,
                                 gpointer data);

/* Visits @map in the same way, and hands each part that the visitor changes to @setters, with @target. NULL
 * @setters change the map itself, which must be one that nothing observes. Returns whether anything changed.
 */
gboolean piena_map_rewrite_references (PienaMap *map, const PienaVisitor *visitor,
                                       const PienaMapSetters *setters, gpointer target);

/* Visits the references of one object, which need not be in @map but has its element and class from there.
 * Returns a changed copy, or NULL if the visitor kept them all. */
PienaObject *piena_object_rewrite_references (const PienaObject *object, PienaMap *map,
                                              const PienaVisitor *visitor);

/* Visits the references of one element of @palette. Returns a changed copy, or NULL if the visitor kept them
 * all. */
PienaElement *piena_element_rewrite_references (const PienaElement *element, PienaPalette *palette,
                                                const PienaVisitor *visitor);
