/* A palette while the tilesets that it was written as are read. */
#pragma once

#include "model/palette.h"

typedef struct
{
  PienaPalette *palette;     /* receives the elements that the tilesets define */
  gboolean is_shared;        /* the palette has a file, and the map's tilesets are copies of that */
  gboolean has_sheet;        /* its original is cut from a sheet */
  PienaPaletteInfo *written; /* a shared palette's properties and terrain sets as Piena wrote them, or NULL */
  GHashTable *moved_ids;     /* for an id that metadata knows an element by, the other id that it has got */
  guint n_original;          /* how many elements, at the palette's start, are tiles of its original */
  GArray *order;             /* guint: the elements' ids in Piena's order, or NULL */
  GPtrArray *arrangements; /* for each tileset that has an order of its own, a GArray of its elements' ids */
} PienaPaletteBuilder;

/* Begins to fill @palette, and adds a reference to it. */
PienaPaletteBuilder *piena_palette_builder_new (PienaPalette *palette);

/* Frees the builder, and drops its reference to the palette. */
void piena_palette_builder_free (PienaPaletteBuilder *self);

/* Notes that the element which metadata knows as @written_id has got @id. */
void piena_palette_builder_move_id (PienaPaletteBuilder *self, guint written_id, guint id);

/* Returns the id of the element that metadata knows as @written_id. */
guint piena_palette_builder_find_id (const PienaPaletteBuilder *self, guint written_id);

/* Replaces *@element by one whose cliff and frames name other elements by the ids that those have got. */
void piena_palette_builder_update_element (const PienaPaletteBuilder *self, PienaElement **element);

/* Puts the elements in order, once all are there: as Piena noted it, or else the original's tiles and then
 * the rest by id. Among themselves, the tiles of a tileset stay as they are arranged in Tiled. */
void piena_palette_builder_finish (PienaPaletteBuilder *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaPaletteBuilder, piena_palette_builder_free)
