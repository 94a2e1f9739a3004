/* A thing at a position. With an element it is a building, tree or character; without one it is a hotspot or
 * a marker. A value (see types.h). */
#pragma once

#include "model/building.h"
#include "model/element.h"
#include "model/instance.h"

#define PIENA_MAX_ID G_MAXINT32 /* of objects and layers */

/* Parts (derived.h) come first in their layer, by their owner's id: their `order` lies below this. */
#define PIENA_END_OF_PART_ORDERS (-((gint64) 1 << 40))

/* Built-in classes. What they need beyond an object's members is in its properties. */
#define PIENA_CLASS_SPAWN "spawn"
#define PIENA_CLASS_NPC "npc"
#define PIENA_CLASS_TELEPORT "teleport"
#define PIENA_CLASS_DOOR "door"
#define PIENA_CLASS_LEVER "lever"

/* What an object without an element looks like. */
typedef enum
{
  PIENA_FIGURE_POINT,
  PIENA_FIGURE_AREA, /* this and the next two lie on the ground, from `at`, and have `size` */
  PIENA_FIGURE_ELLIPSE,
  PIENA_FIGURE_CAPSULE,
  PIENA_FIGURE_POLYGON, /* this and the next have `points` */
  PIENA_FIGURE_POLYLINE,
  PIENA_FIGURE_TEXT, /* upright, in a box of `size` pixels */
} PienaFigure;

typedef enum
{
  PIENA_EVENT_ENTER,
  PIENA_EVENT_LEAVE,
  PIENA_EVENT_CLICK,
  PIENA_N_EVENTS,
} PienaEvent;

typedef enum
{
  PIENA_INTERACTIVE_INHERIT, /* as its element says; a hotspot reacts if it has an event or is a teleport */
  PIENA_INTERACTIVE_NO,
  PIENA_INTERACTIVE_YES,
} PienaInteractive;

/* What makes an object a mask (masks.h). */
typedef struct
{
  GPtrArray
      *outline; /* rings.h, from piena_object_get_mask_origin(); shared like `points`; NULL for no mask */
  guint8 half_through; /* whoever is behind it shows faintly */
  guint8 blocks;       /* nobody can walk on the cells that it stands on */
} PienaObjectMask;

/* Pointers are NULL when unset. `points` is shared between copies: replace it, never change it. */
struct _PienaObject
{
  gatomicrefcount refs;
  guint id;        /* from 1, unique in the map */
  guint former_id; /* an id that it shared with other objects in a merged file, or 0 */
  guint layer;     /* the id of its layer */
  guint parent;    /* the id of the object that it moves with, or 0; `at` is not relative to it */
  gint64 order;    /* its place in the layer: larger is later in the file; unique there */
  PienaTile tile;
  guint8 figure;      /* PienaFigure */
  guint8 interactive; /* PienaInteractive */
  guint8 own_class;   /* its class is the user's own, even if a built-in one has that name */
  guint8 role;        /* a PienaRole that it inherits; only the result of piena_object_resolve() has one */
  guint8 visible;
  guint8 upright; /* `size` is in pixels, and the area, ellipse or capsule is aligned with the screen */
  PienaSpot at;   /* the footprint's first cell, or the figure's origin */
  double z;       /* levels above the ground at the cell of `at` */
  PienaSpot size; /* cells; for text and upright figures `pie` is the width and `na` the height in pixels */
  GArray *points; /* PienaSpot, from `at` */
  PienaPoint offset, scale; /* of the picture; see placement.h */
  double rotation;          /* degrees, clockwise on the screen, about `at` */
  double opacity;
  char *name, *class_name;
  char *text; /* its font and colour are in `extra`, under "tiled" and "text" */
  char *events[PIENA_N_EVENTS];
  PienaProperties *properties;
  GVariant *extra;
  PienaBuilding building; /* it is a room, a corridor or a wall, unless the type is NONE */
  PienaObjectMask mask;
  PienaPrefabInstance *instance; /* it is an instance of a prefab */
  PienaPart *part;               /* it is derived from another object */
};

/* Makes a visible point, with no id or layer. */
PienaObject *piena_object_new (void);

/* Makes a copy that may be changed until it is shared. */
PienaObject *piena_object_copy (const PienaObject *object);

/* Adds a reference to @object, which may be NULL. */
PienaObject *piena_object_ref (PienaObject *object);

/* Drops a reference to @object, which may be NULL. */
void piena_object_unref (PienaObject *object);

/* Gives the unshared @object the figure of a polygon around @area, which counts from its `at`. */
void piena_object_set_block (PienaObject *object, PienaArea area);

/* Whether @object, which may be NULL, is a mask. */
static inline gboolean
piena_object_is_mask (const PienaObject *object)
{
  return object && object->mask.outline && !object->tile && !object->instance;
}

/* The cell whose top vertex is nearest to @at; halfway between two, the one behind. */
PienaCell piena_spot_nearest_cell (PienaSpot at);

/* Below, @element is what the object's tile names, or NULL. */

/* The cells that its footprint or figure touches; a point touches one. */
PienaArea piena_object_get_area (const PienaObject *object, const PienaElement *element,
                                 const PienaGrid *grid);

/* Whether @spot lies in the footprint or figure. Points and polylines hold the cells of their points. A
 * mask holds the cells that its base runs through, and the ground behind a base that bends. */
gboolean piena_object_contains (const PienaObject *object, const PienaElement *element, const PienaGrid *grid,
                                PienaSpot spot);

/* The footprint or figure as a polygon of PienaSpots on the lattice, turned as it shows; curves are
 * approximated, and a point has one corner. Free the array. */
GArray *piena_object_get_outline (const PienaObject *object, const PienaElement *element,
                                  const PienaGrid *grid);

/* The cell that it stands on: for an object with an element, the first cell of the footprint, which is the
 * one nearest to `at`; for any other, the cell that holds `at`. */
PienaCell piena_object_get_cell (const PienaObject *object);

/* The name, or else the prefab's or the element's, the class or the id, to show to people. Free it. */
char *piena_object_dup_label (const PienaObject *object, const PienaElement *element);

/* "enter", "leave" or "click", as files spell it. */
const char *piena_event_name (PienaEvent event);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaObject, piena_object_unref)
