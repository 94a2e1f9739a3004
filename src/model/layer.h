/* A layer of a map. A group is a GListModel of its PienaLayers, bottom first; other layers list nothing.
 *
 * The properties "name", "visible", "locked" and "opacity" are read-only. They notify when the map is
 * flushed, after its "changed" signal. */
#pragma once

#include "model/cells.h"
#include "model/object.h"

#define PIENA_MAX_LAYER_DEPTH 32 /* groups within groups */

typedef enum
{
  PIENA_LAYER_IMAGE,
  PIENA_LAYER_TILES,
  PIENA_LAYER_OBJECTS,
  PIENA_LAYER_WALK,
  PIENA_LAYER_GROUP,
} PienaLayerType;

typedef enum
{
  PIENA_SORT_PLAIN, /* whole pictures; cells by screen row, objects by their footprint's front vertex */
  PIENA_SORT_FILE,  /* objects in file order */
  PIENA_SORT_DEPTH, /* one scene with the neighbouring layers that are sorted so */
} PienaSort;

/* The cells of a walk layer. */
typedef enum
{
  PIENA_WALK_UNSET,
  PIENA_WALK_BLOCKED,
  PIENA_WALK_OPEN, /* whatever stands there; so are the next two */
  PIENA_WALK_SEE_THROUGH,
  PIENA_WALK_HIDDEN,
  PIENA_WALK_GROUND, /* open, unless what stands on it blocks */
} PienaWalk;

/* What makes a walk layer a region layer (region-layers.h). */
typedef struct
{
  gboolean enabled; /* its cells only say where the region is, and leave passability alone */
  char *kind;       /* that it gives its cells, such as "water"; or NULL */
  guint32 colour;   /* in which the editor shows it */
  int number;       /* that stands for it in exported grids */
  double cost;      /* how many times as long as usual it takes to cross a cell */
} PienaRegionInfo;

/* All of a layer but its contents. */
typedef struct
{
  char *name; /* never NULL */
  char *class_name;
  gboolean visible, locked;
  double opacity;
  PienaPoint offset; /* for an image layer, where its top left corner is */
  double level;      /* its contents stand that many levels above the ground */
  guint32 tint;
  char *blend; /* NULL for normal, or "add", "multiply", "screen", "overlay" and so on, as Tiled spells it */
  PienaSort sort;
  PienaImage *image; /* this and the next two are for image layers */
  PienaPoint scale;
  gboolean repeat_x, repeat_y;
  gboolean default_blocked; /* this and the next are for walk layers */
  PienaRegionInfo region;
  PienaLayerRules *rules; /* a tile or object layer with these fills itself (rule.h); or NULL */
  PienaProperties *properties;
  GVariant *extra;
} PienaLayerInfo;

/* Makes a copy that is free to change. */
PienaLayerInfo *piena_layer_info_copy (const PienaLayerInfo *info);

/* Frees @info and its members. */
void piena_layer_info_free (PienaLayerInfo *info);

/* What a layer and its groups come to together: offsets and levels add, opacities and tints multiply. */
typedef struct
{
  gboolean visible, locked;
  double opacity;
  PienaPoint offset;
  guint32 tint;
  double level;
} PienaLayerEffect;

#define PIENA_TYPE_LAYER (piena_layer_get_type ())
G_DECLARE_FINAL_TYPE (PienaLayer, piena_layer, PIENA, LAYER, GObject)

/* Makes an empty layer in no map. With @id 0, or one that is taken, it gets a free id on entering a map. */
PienaLayer *piena_layer_new (PienaLayerType type, guint id, const char *name);

/* Copies the layer with everything in it and the same ids. The copy is in no map. */
PienaLayer *piena_layer_copy (PienaLayer *self);

/* Its id, which no other layer of its map has. */
guint piena_layer_get_id (PienaLayer *self);

/* What kind of contents it holds. */
PienaLayerType piena_layer_get_layer_type (PienaLayer *self);

/* The map that it is in. Unowned; NULL while it is in none. */
PienaMap *piena_layer_get_map (PienaLayer *self);

/* The group that it is in, which for a top layer is the map's root. Unowned; NULL while it is in none. */
PienaLayer *piena_layer_get_parent (PienaLayer *self);

/* Its place in its group, from 0 at the bottom. */
guint piena_layer_get_position (PienaLayer *self);

/* All of it but its contents. Change that in place only while building a map that nothing observes yet. */
PienaLayerInfo *piena_layer_get_info (PienaLayer *self);

/* The cells of a tile or walk layer, else NULL. A tile's cell is the first of its footprint. Change them in
 * place only while building a map that nothing observes yet. */
PienaCells *piena_layer_get_cells (PienaLayer *self);

/* How it shows and whether it is locked, with its groups taken into account. */
PienaLayerEffect piena_layer_get_effect (PienaLayer *self);

/* The PienaLayers of a group, bottom first. Unowned, and empty for other layers. */
const GPtrArray *piena_layer_get_children (PienaLayer *self);

/* The PienaObjects of an object layer, in file order. Unowned, and empty for other layers. */
const GPtrArray *piena_layer_get_objects (PienaLayer *self);

/* Adds to @found, unowned and in no order, the objects whose `at` lies in @area. */
void piena_layer_find_objects (PienaLayer *self, PienaArea area, GPtrArray *found);

/* Its objects that are figures with a size, in no order. Unowned; NULL if it has none. */
const GPtrArray *piena_layer_get_figures (PienaLayer *self);

/* An `order` after every object's. */
gint64 piena_layer_next_order (PienaLayer *self);

/* For building and for the history: references @child and puts it in @group; -1 is the top. Objects that come
 * along with an id that is taken get a free one. */
void piena_layer_insert (PienaLayer *group, int position, PienaLayer *child);

/* For building and for the history: takes @child out of its group, which drops its reference. */
void piena_layer_remove (PienaLayer *child);

/* For the history: takes *@info, and leaves the old one there. */
void piena_layer_swap_info (PienaLayer *self, PienaLayerInfo **info);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaLayerInfo, piena_layer_info_free)
