/* A set of elements, inside a map or in a file that maps share. A GListModel of PienaElement, in the order
 * of their lines in the file. Each open map has its own copy of a shared palette.
 *
 * The properties "name" and "label" are read-only. They notify when the map is flushed, after its "changed"
 * signal. */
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
  GArray *rule_sets;    /* PienaRuleSet (rule.h), which the rule layers of all its maps can use */
  PienaProperties *properties;
  GVariant *extra;           /* of the palette itself */
  GVariant *reference_extra; /* of the map's entry that names `source` */
  gboolean counts_ids; /* `source` is a file of Tiled's, whose ids are counted whatever the map's policy is */
  guint next_id;       /* counted ids begin here or above: what its file remembers of deleted ones */
  PienaOrigin origin;
} PienaPaletteInfo;

/* Makes a deep copy that is free to change. */
PienaPaletteInfo *piena_palette_info_copy (const PienaPaletteInfo *info);

/* Frees @info and its members. */
void piena_palette_info_free (PienaPaletteInfo *info);

/* An array for a terrain set's `terrains`. */
GArray *piena_terrains_new (void);

#define PIENA_TYPE_PALETTE (piena_palette_get_type ())
G_DECLARE_FINAL_TYPE (PienaPalette, piena_palette, PIENA, PALETTE, GObject)

/* Makes an empty palette. @key is lower-case letters: piena_map_dup_free_key() has one. */
PienaPalette *piena_palette_new (const char *key, const char *name);

/* Makes a copy in no map that shares the elements. With a NULL @key it keeps the key. */
PienaPalette *piena_palette_copy (PienaPalette *self, const char *key);

/* The letters by which the map's file names it. */
const char *piena_palette_get_key (PienaPalette *self);

/* The number by which tiles name it. It is 0 until the palette has been in a map, and then stays the same. */
guint piena_palette_get_slot (PienaPalette *self);

/* All of it but its elements. Change that in place only while building a palette that nothing observes
 * yet. */
PienaPaletteInfo *piena_palette_get_info (PienaPalette *self);

/* The name, or else the file's or the key, to show to people. Free it. */
char *piena_palette_dup_label (PienaPalette *self);

/* A number that stands for its contents: every swap gives a new one, and undo brings the old one back. */
guint piena_palette_get_revision (PienaPalette *self);

/* For the history: gives the palette a revision that it had before. */
void piena_palette_set_revision (PienaPalette *self, guint revision);

/* How many elements it has. */
guint piena_palette_count (PienaPalette *self);

/* The element at @position in the palette's order. Unowned; NULL past the end. */
PienaElement *piena_palette_get_nth (PienaPalette *self, guint position);

/* The element at @position among the elements sorted by rising id. Unowned; NULL past the end. */
PienaElement *piena_palette_get_nth_by_id (PienaPalette *self, guint position);

/* The element with that id. Unowned; NULL if there is none. */
PienaElement *piena_palette_lookup (PienaPalette *self, guint id);

/* One more than the largest id that it has held. For files that count; an edit calls piena_palette_new_id().
 */
guint piena_palette_next_id (PienaPalette *self);

/* Whether @count more elements can get ids. */
gboolean piena_palette_has_room (PienaPalette *self, guint count);

/* An id for an element that is added next, by the policy of its map (model/ids.h). There must be room. */
guint piena_palette_new_id (PienaPalette *self);

/* For building: takes @element, and puts it in place of the one with its id, or else last. */
void piena_palette_put (PienaPalette *self, PienaElement *element);

/* For the history: takes *@element, and leaves there the one that had @id. An absent element is NULL. One
 * that is added goes to *@position, or last if that is past the end; *@position becomes where the change was.
 */
void piena_palette_swap_element (PienaPalette *self, guint id, PienaElement **element, guint *position);

/* For the history: takes *@info, and leaves the old one there. */
void piena_palette_swap_info (PienaPalette *self, PienaPaletteInfo **info);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaPaletteInfo, piena_palette_info_free)
