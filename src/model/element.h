/* One piece of art with its meaning. A value (see types.h); it is a GObject so that a palette can list it. */
#pragma once

#include "model/image.h"
#include "model/properties.h"

#define PIENA_MAX_FOOTPRINT 64           /* cells a side */
#define PIENA_MAX_COLLISION_CORNERS 1024 /* in all shapes of one element */
#define PIENA_NO_ELEMENT (-1)

/* Clockwise on the screen. */
typedef enum
{
  PIENA_DIRECTION_N,
  PIENA_DIRECTION_NE,
  PIENA_DIRECTION_E,
  PIENA_DIRECTION_SE,
  PIENA_DIRECTION_S,
  PIENA_DIRECTION_SW,
  PIENA_DIRECTION_W,
  PIENA_DIRECTION_NW,
  PIENA_N_DIRECTIONS,
} PienaDirection;

/* The edges of a cell, clockwise on the screen. SE is shared with (pie + 1, na), and SW with (pie, na + 1).
 */
typedef enum
{
  PIENA_EDGE_NE = 1 << 0,
  PIENA_EDGE_SE = 1 << 1,
  PIENA_EDGE_SW = 1 << 2,
  PIENA_EDGE_NW = 1 << 3,
} PienaEdges;

/* What an element is in a wall set or a roof set. A set is the elements of one palette that have the same
 * `set_name`. The piece that fits best is used, flipped if need be, so a set may lack any. */
typedef enum
{
  PIENA_SET_PIECE_NONE,
  PIENA_SET_PIECE_WALL, /* on its `edges`, of which a corner has two; without any it fills its cell */
  PIENA_SET_PIECE_DOOR, /* this and the next take the place of a straight wall */
  PIENA_SET_PIECE_WINDOW,
  PIENA_SET_PIECE_FLOOR, /* what rooms with these walls get at first */
  PIENA_SET_PIECE_ROOF,  /* one cell that slopes down to its `faces`; flat without any */
  PIENA_SET_PIECE_GABLE, /* a wall on one edge, under a roof with the same `faces`; a whole one without any */
} PienaSetPiece;

/* A picture of an animation; it is scaled into the box of the element's own picture. */
typedef struct
{
  int element;       /* shows that element of the same palette, or PIENA_NO_ELEMENT */
  PienaImage *image; /* NULL for the element's own */
  PienaRect rect;    /* empty for the whole image */
  int duration;      /* milliseconds; 0 halts there */
} PienaFrame;

/* Which terrain lies at each side of a ground element, from 1; 0 is unset. Clockwise on the screen: the upper
 * right edge, the right vertex, and so on to the top vertex. Odd places are corners. */
typedef struct
{
  guint set; /* the terrain set's id */
  guint8 terrains[8];
} PienaMarks;

#define PIENA_TYPE_ELEMENT (piena_element_get_type ())
G_DECLARE_FINAL_TYPE (PienaElement, piena_element, PIENA, ELEMENT, GObject)

/* Pointers are NULL when unset. Arrays are shared between copies: replace them, never change them. */
struct _PienaElement
{
  GObject parent_instance;

  guint id;
  int former_id; /* an id that it shared with another element in a merged file, or PIENA_NO_ELEMENT */
  char *name;
  PienaImage *image;
  PienaRect rect; /* the part of the image, in its pixels; empty for all of it */
  gboolean has_anchor;
  PienaPoint anchor;     /* from the part's top left, in pixels as drawn */
  PienaPoint size;       /* the size that it is drawn at; 0 for the part's own */
  PienaCell footprint;   /* cells along Pie and Na */
  double height;         /* levels; negative for what the picture shows above the footprint */
  gboolean flips_in_box; /* flips keep the picture's box, as Tiled's do, and not its anchor */
  char *kind;
  char *class_name; /* what its objects inherit, with its properties */
  gboolean passable;
  GArray *exceptions; /* PienaCell: the footprint's cells that have the opposite passability */
  GArray *top;        /* double: levels at which one walks on it; one, or one a cell with NAN for none */
  double slope[4];    /* levels at the footprint's top, right, bottom and left vertex, if one walks up it */
  GArray *collision;  /* GArray * of PienaSpot: polygons on the ground, from the footprint's top vertex */
  gboolean interactive;
  GStrv tags;
  double weight;  /* how often it is chosen among variants */
  int cliff;      /* the element that shows a level of cliff below it, or PIENA_NO_ELEMENT */
  int turns;      /* the element that shows it after a quarter turn clockwise, or PIENA_NO_ELEMENT */
  int open;       /* the element that shows this door open or this lever pulled, or PIENA_NO_ELEMENT */
  guint edges;    /* PienaEdges: it is a wall on those edges of its cell */
  GArray *marks;  /* PienaMarks */
  GArray *frames; /* PienaFrame */
  GArray *directions[PIENA_N_DIRECTIONS]; /* PienaFrame: standing, then the walk */
  char *set_name;                         /* of the wall set or roof set that it is a piece of */
  PienaSetPiece piece;
  guint joins; /* PienaEdges: the directions in which a wall goes on from this piece */
  guint faces; /* 1 << PienaDirection for each: where a full-cell wall has floor, or where a roof is lower */
  PienaProperties *properties;
  GVariant *extra;
};

/* One passable cell, with the default anchor and height. @image is referenced, and may be NULL. */
PienaElement *piena_element_new (guint id, PienaImage *image);

/* Makes a copy that may be changed until it is shared. */
PienaElement *piena_element_copy (const PienaElement *element);

/* An array for `frames` or `directions`, which owns its frames' images. */
GArray *piena_frames_new (void);

/* An array for `collision`, which owns its polygons. An element with an empty one has lost its shapes, and
 * one with NULL never had any: only the first takes the shapes from a tile of Tiled's. */
GArray *piena_collision_new (void);

/* Whether both show the same pixels on the same cells, whatever palettes they are in. */
gboolean piena_element_same_art (const PienaElement *a, const PienaElement *b);

/* Whether it has frames for directions, or is of the kind "character". */
gboolean piena_element_is_character (const PienaElement *element);

/* The name, or else the picture's or the id, to show to people. Free it. */
char *piena_element_dup_label (const PienaElement *element);

/* The cells along Pie and Na that it covers when placed with @flips, which may be a whole tile: PIENA_FLIP_H
 * turns a×b into b×a. A NULL element covers one cell. */
PienaCell piena_element_get_footprint (const PienaElement *element, PienaTile flips);

/* The cells that it can block when placed with @flips, counted from the footprint's first cell: the
 * footprint, and more where a collision shape reaches out of that. */
PienaArea piena_element_get_ground (const PienaElement *element, PienaTile flips);

/* Whether one of its collision shapes covers the centre of a cell. @within counts from the first cell of the
 * footprint as it is placed with @flips, and may lie outside it. */
gboolean piena_element_collides (const PienaElement *element, PienaTile flips, PienaCell within);

/* Whether one can walk through a cell of its footprint, which no collision shape may cover. @within counts
 * from the first cell of the footprint as it is placed with @flips. A NULL element is passable. */
gboolean piena_element_is_passable (const PienaElement *element, PienaTile flips, PienaCell within);

/* The edges on which it is a wall when placed with @flips: PIENA_FLIP_H swaps east and west. A NULL element
 * has none. */
PienaEdges piena_element_get_edges (const PienaElement *element, PienaTile flips);

/* Whether it is a ramp or a flight of stairs: one of the levels in its `slope` is not 0. That replaces `top`.
 */
gboolean piena_element_is_slope (const PienaElement *element);

/* Makes the unshared @element a straight slope that rises by @levels toward the one edge @toward. */
void piena_element_set_slope (PienaElement *element, PienaEdges toward, double levels);

/* The edge toward which a straight slope rises when placed with @flips; 0 for a corner, or if it is no slope.
 */
PienaEdges piena_element_get_uphill (const PienaElement *element, PienaTile flips);

/* The levels above its base of a slope's surface at @within, which counts from the top vertex of the
 * footprint as it is placed with @flips. */
double piena_element_get_slope_at (const PienaElement *element, PienaTile flips, PienaSpot within);

/* The levels above its base at which one walks on a cell of its footprint, or NAN; on a slope, at the cell's
 * centre. @within counts from the first cell of the footprint as it is placed with @flips. */
double piena_element_get_top (const PienaElement *element, PienaTile flips, PienaCell within);

/* Its marks in the terrain set with the id @set, or NULL if it has none. */
const PienaMarks *piena_element_get_marks (const PienaElement *element, guint set);

/* "n", "ne" and so on, as files spell it. */
const char *piena_direction_name (PienaDirection direction);

/* "ne", "se", "sw" or "nw", as files spell the one edge @edge. */
const char *piena_edge_name (PienaEdges edge);

/* The edge that @name spells, in any letter case, or 0. */
PienaEdges piena_edge_from_name (const char *name);
