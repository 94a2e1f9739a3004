/* What a scene knows about one layer that has something to draw: how it shows, and where its pictures lie. */
#pragma once

#include "render/artwork.h"
#include "render/relief.h"

/* An object, and the map pixels around its picture or figure. */
typedef struct
{
  PienaRect box;
  PienaObject *object;
  PienaArtwork *artwork; /* NULL for a figure */
} PienaEntry;

typedef struct
{
  PienaLayer *layer;
  PienaLayerType type;
  PienaArtworks *artworks;
  const PienaRelief *relief;
  PienaPoint offset;

  /* The scene sets these. */
  PienaSort sort;
  guint position; /* among the visible strata, from the bottom */
  guint32 tint;   /* premultiplied, with opacity and dimming */
  cairo_operator_t blend;

  PienaRect overhang; /* from a cell's top vertex, around whatever has stood on a cell; it only grows */
  PienaArea area;     /* around the chunks that have held something */
  int reach;          /* the longest footprint so far */
  guint n_figures, n_off_lattice;

  /* Private. */
  GHashTable *chunks; /* chunk key → PienaRect for tiles, or a bucket of entries */
  GHashTable *stale;  /* chunk keys */
  PienaRect bounds;
  gboolean bounds_stale;
  cairo_surface_t *surface; /* of an image layer */
  PienaPoint image_size;    /* that it stands for */
} PienaStratum;

/* Indexes all of @layer as it is now. */
PienaStratum *piena_stratum_new (PienaLayer *layer, PienaArtworks *artworks, const PienaRelief *relief);
void piena_stratum_free (PienaStratum *self);

/* Takes note that tiles in @area, or the ground under them, have changed. The refresh does the work. */
void piena_stratum_touch (PienaStratum *self, PienaArea area);
void piena_stratum_refresh (PienaStratum *self);

/* Around all that it draws, figures included. */
PienaRect piena_stratum_get_bounds (PienaStratum *self);

/* Around whatever may stand on @area at @levels. */
PienaRect piena_stratum_get_reach (const PienaStratum *self, PienaArea area, PienaLevels levels);

/* Both return the object's box; removing finds it by its id and place. */
PienaRect piena_stratum_add_object (PienaStratum *self, PienaObject *object);
PienaRect piena_stratum_remove_object (PienaStratum *self, const PienaObject *object);

/* Visit, in no order, the entries whose box meets @rect, or whose footprint's first cell lies in @area. */
typedef void (*PienaEntryFunc) (const PienaEntry *entry, gpointer data);
void piena_stratum_foreach_in_rect (const PienaStratum *self, PienaRect rect, PienaEntryFunc func,
                                    gpointer data);
void piena_stratum_foreach_in_area (const PienaStratum *self, PienaArea area, PienaEntryFunc func,
                                    gpointer data);

/* Sets the sprite, box and warp of @blit for an image layer. FALSE if it has no picture. */
gboolean piena_stratum_place_image (const PienaStratum *self, PienaBlit *blit);

/* Where the top vertex of @object shows in a layer with @offset, and the map pixels around the object. */
PienaPoint piena_object_get_vertex (const PienaObject *object, PienaMap *map, PienaPoint offset);
PienaRect piena_object_get_box (const PienaObject *object, PienaArtworks *artworks, PienaPoint offset);

/* Whether it stands on the ground between cells. */
static inline gboolean
piena_object_is_off_lattice (const PienaObject *object)
{
  return object->tile && object->z <= 0
         && (object->at.pie != (int) object->at.pie || object->at.na != (int) object->at.na);
}
