/* Names that the model's headers share.
 *
 * Images, properties, elements, objects and stamps are values: counted references that nobody changes once
 * they are shared. To edit one, copy it, change the copy and swap it in. That makes undo records and
 * snapshots for other threads cheap.
 *
 * Every `extra` member is NULL or an a{sv} of what a file held and Piena has no use for, as JSON sees it:
 * s, x, d, b, av, a{sv}, and () for null. It is written back unchanged. What only Tiled understands lies
 * under the key "tiled".
 *
 * A colour is 0xAARRGGBB; 0 means none. */
#pragma once

#include "base/grid.h"

#include <gio/gio.h>

typedef struct _PienaMap PienaMap;
typedef struct _PienaLayer PienaLayer;
typedef struct _PienaLayerRules PienaLayerRules;
typedef struct _PienaPalette PienaPalette;

/* What a tile cell or an object shows: three flips, a palette's slot in its map, and an element's id.
 * 0 is nothing. Slots exist only in memory; files name palettes by key. */
typedef guint32 PienaTile;

#define PIENA_FLIP_H 0x80000000u
#define PIENA_FLIP_V 0x40000000u
#define PIENA_FLIP_D 0x20000000u
#define PIENA_FLIPS (PIENA_FLIP_H | PIENA_FLIP_V | PIENA_FLIP_D)
#define PIENA_MAX_SLOT 511u
#define PIENA_MAX_ELEMENT_ID 0xfffffu

/* The tile, without flips, that shows an element of the palette in @slot. */
static inline PienaTile
piena_tile_make (guint slot, guint element_id)
{
  return slot << 20 | element_id;
}

/* The slot of the tile's palette in its map. */
static inline guint
piena_tile_slot (PienaTile tile)
{
  return tile >> 20 & PIENA_MAX_SLOT;
}

/* The id of the tile's element in its palette. */
static inline guint
piena_tile_id (PienaTile tile)
{
  return tile & PIENA_MAX_ELEMENT_ID;
}

/* Adds a reference to an `extra`, which may be NULL. */
static inline GVariant *
piena_extra_ref (GVariant *extra)
{
  return extra ? g_variant_ref (extra) : NULL;
}

/* The text that a map or palette was read from, for a format that saves by changing only what was edited.
 * Both are NULL if there is none. It is never stored. */
typedef struct
{
  GBytes *text;
  GFile *file;
} PienaOrigin;

/* Adds a reference to each member of @origin. */
static inline void
piena_origin_ref (PienaOrigin *origin)
{
  if (origin->text)
    g_bytes_ref (origin->text);
  if (origin->file)
    g_object_ref (origin->file);
}

/* Drops both members of @origin. */
static inline void
piena_origin_clear (PienaOrigin *origin)
{
  g_clear_pointer (&origin->text, g_bytes_unref);
  g_clear_object (&origin->file);
}

/* Exchanges two variables of one type. */
#define PIENA_SWAP(a, b)                                                                                     \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    __typeof__ (a) swapped = (a);                                                                            \
    (a) = (b);                                                                                               \
    (b) = swapped;                                                                                           \
  }                                                                                                          \
  G_STMT_END
