/* A set of elements, inside a map or in a file that maps share. A GListModel of PienaElement, by rising id.
 * Each open map has its own copy of a shared palette. */
#pragma once

#include "model/element.h"

typedef enum
{
  PIENA_TERRAIN_CORNER,
  PIENA_TERRAIN_EDGE,
  PIENA_TERRAIN_MIXED,
} PienaTerrainType;

typedef struct
{
  char *name;
  guint32 colour;
  int element; /* the one that stands for it, or PIENA_NO_ELEMENT */
  double weight;
  PienaProperties *properties;
  GVariant *extra;
} PienaTerrain;

/* Terrains that join each other; elements carry the marks. */
typedef struct
{
  guint id; /* from 1 */
  char *name;
  PienaTerrainType type;
  GArray *terrains; /* PienaTerrain; marks count them from 1 */
  PienaProperties *properties;
  GVariant *extra;
} PienaTerrainSet;

/* A saved piece of a map: a small map that nobody changes, with copies of the elements that it uses. */
typedef struct
{
  char *name;
  PienaMap *map;
} PienaStamp;

/* All of a palette but its elements. The arrays are never NULL and own their items' members. */
typedef struct
{
  char *name;
  GFile *source;        /* the shared file (a palette or a Tiled tileset), or NULL if it is inside the map */
  gboolean missing;     /* the source could not be read; never write it */
  GArray *terrain_sets; /* PienaTerrainSet */
  GArray *stamps;       /* PienaStamp */
  PienaProperties *properties;
  GVariant *extra;           /* of the palette itself */
  GVariant *reference_extra; /* of the map's entry that names `source` */
} PienaPaletteInfo;

/* A deep copy, free to change. */
PienaPaletteInfo *piena_palette_info_copy (const PienaPaletteInfo *info);
void piena_palette_info_free (PienaPaletteInfo *info);

/* An array for a terrain set's `terrains`. */
GArray *piena_terrains_new (void);

#define PIENA_TYPE_PALETTE (piena_palette_get_type ())
G_DECLARE_FINAL_TYPE (PienaPalette, piena_palette, PIENA, PALETTE, GObject)

/* @key is lower-case letters: piena_map_dup_free_key() has one. */
PienaPalette *piena_palette_new (const char *key, const char *name);

/* Shares the elements, and is in no map. With a NULL @key it keeps the key. */
PienaPalette *piena_palette_copy (PienaPalette *self, const char *key);

const char *piena_palette_get_key (PienaPalette *self);

/* 0 until it has been in a map; then it stays the same. */
guint piena_palette_get_slot (PienaPalette *self);

/* Change it in place only while building a palette that nothing observes yet. */
PienaPaletteInfo *piena_palette_get_info (PienaPalette *self);

/* The name, or else the file's or the key, to show to people. Free it. */
char *piena_palette_dup_label (PienaPalette *self);

/* Names the contents: every swap gives a new one, and undo brings the old one back. */
guint piena_palette_get_revision (PienaPalette *self);
void piena_palette_set_revision (PienaPalette *self, guint revision);

guint piena_palette_count (PienaPalette *self);
PienaElement *piena_palette_get_nth (PienaPalette *self, guint position);
PienaElement *piena_palette_lookup (PienaPalette *self, guint id);

/* One more than the largest id. */
guint piena_palette_next_id (PienaPalette *self);

/* For building: takes @element, and replaces any with its id. */
void piena_palette_put (PienaPalette *self, PienaElement *element);

/* For the history: each takes what its last argument points to and leaves the old value there. An absent
 * element is NULL. */
void piena_palette_swap_element (PienaPalette *self, guint id, PienaElement **element);
void piena_palette_swap_info (PienaPalette *self, PienaPaletteInfo **info);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaPaletteInfo, piena_palette_info_free)
