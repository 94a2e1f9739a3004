/* What the elements of a map put on the cells of one chunk, as the rules for walking see it. Heights are in
 * sublevels. */
#pragma once

#include "model/map.h"
#include "play/walk/walk-floor.h"

#define PIENA_NO_TOP G_MININT

/* An element's claim on one cell. Later covers lie over earlier ones. */
typedef struct
{
  int base, summit;
  int top;      /* at which one walks on it, or PIENA_NO_TOP */
  int storey;   /* the level of its layer */
  int previous; /* the cover before it on the same cell, or -1 */
  guint object; /* the id of the object that shows the element, or 0 */
  gint8 corners[4];
  guint16 kind;
  guint8 edges; /* PienaEdges on which it is a wall or a door; such a wall also covers the cell across them */
  guint8 passable : 1;
  guint8 grounded : 1; /* it has no z or level, so it is never overhead, even where it juts out from a hill */
  guint8 is_slope : 1;
  guint8 is_flooring : 1; /* its top is the floor of a storey */
  guint8 leads_out : 1;   /* it is part of stairs from a cellar up to the ground */
  guint8 is_ceiling : 1;  /* whoever is under it is indoors */
  guint8 is_built : 1;    /* it is a piece of a wall set or a roof set */
  guint8 is_door : 1;
  guint8 is_locked : 1;
} PienaCover;

/* Read `list` and `last` freely. */
typedef struct
{
  GArray *list;                /* PienaCover */
  int last[PIENA_CHUNK_CELLS]; /* each cell's latest cover, or -1 */

  GPtrArray *kinds;         /* interned names */
  GHashTable *kind_numbers; /* by name */
  GHashTable *locked;       /* the ids of the doors that are locked */
  GHashTable *shapeless;    /* if collision shapes are ignored, each element's copy without them; or NULL */
  PienaMap *map;
  PienaArea area;
} PienaCovers;

/* Sets up @self with no covers, kinds or locked doors. */
void piena_covers_init (PienaCovers *self);

/* Frees what @self holds. */
void piena_covers_clear (PienaCovers *self);

/* Drops the covers, and turns to the chunk @area of @map. */
void piena_covers_begin (PienaCovers *self, PienaMap *map, PienaArea area);

/* Adds the covers of the tiles or objects of @layer. */
void piena_covers_add_layer (PienaCovers *self, PienaLayer *layer);

/* Adds @cover to the cell at @offset in the chunk. */
void piena_covers_add (PienaCovers *self, guint offset, PienaCover cover);

/* The number that stands for the kind @name in covers and floors; 0 for NULL or an empty name. */
guint16 piena_covers_number_kind (PienaCovers *self, const char *name);

/* @levels in sublevels. */
int piena_to_sublevels (double levels);

/* Whether @element is a door where it is placed as a tile. Such a door is never locked. */
gboolean piena_element_is_door (const PienaElement *element, const PienaDefinitions *definitions);
