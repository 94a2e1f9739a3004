/* A map: a grid, palettes, a tree of layers, and elevation.
 *
 * Readers build one with the functions here. Once it is shown, every change goes through edit/history/edit.h.
 * Mutators collect what changed, and piena_map_flush() emits it in one signal:
 *
 *   void changed (PienaMap *map, const PienaChange *change)
 *
 * Any number of threads may read a map that none changes; a worker that outlives an event takes a copy. */
#pragma once

#include "model/change.h"
#include "model/classes.h"
#include "model/extra.h"
#include "model/ids.h"
#include "model/layer.h"
#include "model/palette.h"
#include "model/roles.h"

/* A cell to which two rows of a merged file gave different values. It is open for as long as the cell holds
 * `shown`: painting over it is a choice too. */
typedef struct
{
  guint layer; /* its id, or 0 for elevation */
  PienaCell cell;
  guint32 shown, other; /* `other` may be 0, for an empty cell */
} PienaConflict;

/* A cell that shows derived content (covered.h). */
typedef struct
{
  guint layer; /* its id, or 0 for elevation */
  guint owner; /* the id of the object that it is derived from */
  PienaCell cell;
  guint32 shown, covered; /* `covered` is what the user has put there, or 0 */
} PienaCoveredCell;

#define PIENA_MIN_CHARACTER_SCALE 0.05
#define PIENA_MAX_CHARACTER_SCALE 20
#define PIENA_DEFAULT_STEP_HEIGHT 1 /* of a map whose file gives none */
#define PIENA_NEW_STEP_HEIGHT 0.5   /* of a new map, in which a hill needs a slope */

/* All of a map but its palettes, layers and elevation. */
typedef struct
{
  PienaGrid grid;
  char *class_name;
  guint32 background;     /* the colour behind it in the editor */
  double character_scale; /* how many times their own size characters are drawn */
  double step_height;     /* levels that one can climb without a slope or stairs */
  GStrv solid;            /* how the user's game marks what blocks (solid.h), or NULL */
  PienaProperties *properties;
  GVariant *export_settings; /* a{sv} like an `extra`: the last export's, or NULL */
  GVariant *grid_extra;
  GVariant *extra;
  GArray *conflicts;     /* PienaConflict, or NULL; shared between copies: replace it, never change it */
  GArray *covered;       /* PienaCoveredCell, or NULL; shared like `conflicts` */
  GVariant *former_keys; /* a{sv}: for a palette's key, the one that it shared in a merged file; or NULL */
  PienaOrigin origin;
} PienaMapInfo;

/* Makes a copy that is free to change. */
PienaMapInfo *piena_map_info_copy (const PienaMapInfo *info);

/* Frees @info and its members. */
void piena_map_info_free (PienaMapInfo *info);

#define PIENA_TYPE_MAP (piena_map_get_type ())
G_DECLARE_FINAL_TYPE (PienaMap, piena_map, PIENA, MAP, GObject)

/* Makes a map without layers or palettes. */
PienaMap *piena_map_new (const PienaGrid *grid);

/* Makes a snapshot. It shares chunks, objects and elements, and has the same ids and slots. */
PienaMap *piena_map_copy (PienaMap *self);

/* All of it but its palettes, layers and elevation. Change that in place only while building a map that
 * nothing observes yet. */
PienaMapInfo *piena_map_get_info (PienaMap *self);

/* The level of each cell's ground, as gint32. Change it in place only while building a map that nothing
 * observes yet. */
PienaCells *piena_map_get_elevation (PienaMap *self);

/* Its grid. The pointer stays valid for as long as the map. */
const PienaGrid *piena_map_get_grid (PienaMap *self);

/* The level of the ground at @cell. */
int piena_map_get_level (PienaMap *self, PienaCell cell);

/* The grid's block of cells; for an infinite map, the block around all that it holds. */
PienaArea piena_map_get_area (PienaMap *self);

/* The group, with id 0, that holds the top layers. Unowned. */
PienaLayer *piena_map_get_root (PienaMap *self);

/* The layer with that id. Unowned; NULL if there is none. */
PienaLayer *piena_map_get_layer (PienaMap *self, guint id);

/* Every layer, unowned, bottom first, each group before its contents. Free the array. */
GPtrArray *piena_map_list_layers (PienaMap *self);

/* For building: a new layer on top of @group, or of the map if that is NULL. Unowned. */
PienaLayer *piena_map_add_layer (PienaMap *self, PienaLayer *group, PienaLayerType type, const char *name);

/* How many palettes it has. */
guint piena_map_count_palettes (PienaMap *self);

/* The palette at @position. Unowned; NULL past the end. */
PienaPalette *piena_map_get_nth_palette (PienaMap *self, guint position);

/* The palette with that key. Unowned; NULL if there is none. */
PienaPalette *piena_map_find_palette (PienaMap *self, const char *key);

/* The palette that @tile comes from. Unowned; NULL if there is none. */
PienaPalette *piena_map_get_palette (PienaMap *self, PienaTile tile);

/* The element that @tile shows. Unowned; NULL if the tile is 0 or its element is missing. */
PienaElement *piena_map_get_element (PienaMap *self, PienaTile tile);

/* A key that no palette has. Where ids are counted it is the first of "a" to "z", "aa" and so on; where they
 * come in runs, three random letters. Free it. */
char *piena_map_dup_free_key (PienaMap *self);

/* Adds a reference, and gives the palette a slot unless it has one; -1 is the end. FALSE if none is left. */
gboolean piena_map_insert_palette (PienaMap *self, int position, PienaPalette *palette);

/* Takes @palette out and drops its reference. Returns the position that it had. */
guint piena_map_remove_palette (PienaMap *self, PienaPalette *palette);

/* A number of cells that no side of any element's footprint exceeds, with its collision shapes. */
int piena_map_get_reach (PienaMap *self);

/* The object with that id. Unowned; NULL if there is none. */
PienaObject *piena_map_get_object (PienaMap *self, guint id);

/* How many objects it has, on all layers. */
guint piena_map_count_objects (PienaMap *self);

/* Adds to @found, unowned and in no order, the objects whose `parent` is @id. The first call builds an index,
 * so it counts as changing the map, and building must be over. */
void piena_map_find_children (PienaMap *self, guint id, GPtrArray *found);

/* The level that @object stands at: the ground's, its layer's and its own `z`. */
double piena_map_get_object_level (PienaMap *self, const PienaObject *object);

/* Adds to @found, unowned and in file order, the objects of @layer whose footprint or figure touches @area.
 */
void piena_map_find_objects (PienaMap *self, PienaLayer *layer, PienaArea area, GPtrArray *found);

/* Gives out an id that no object has, by the map's policy (model/ids.h). */
guint piena_map_new_object_id (PienaMap *self);

/* For building: takes @object and puts it last in @layer. If its id is 0 or taken it gets a free one; to keep
 * that from taking an id that the file uses later, raise the counters first. */
void piena_map_add_object (PienaMap *self, PienaLayer *layer, PienaObject *object);

/* What the map knows of the ids that it has held. A reader raises `object` and `layer` to its file's
 * counters.
 */
PienaCounters *piena_map_get_counters (PienaMap *self);

/* The definitions of the map's project. Unowned; NULL for a lone map. Snapshots share them. */
PienaDefinitions *piena_map_get_definitions (PienaMap *self);

/* References @definitions, which may be NULL, as those of the map's project. That is no edit of the map: the
 * caller flushes it. */
void piena_map_set_definitions (PienaMap *self, PienaDefinitions *definitions);

/* piena_object_resolve() with the element and the definitions that @object has in this map. */
PienaObject *piena_map_resolve_object (PienaMap *self, const PienaObject *object);

/* A text that tells this map and its snapshots from all other open maps, in any process. It is never stored.
 */
const char *piena_map_get_identity (PienaMap *self);

/* The palette that kept the key which @palette had too in a merged file, while nobody has said which of them
 * the map's cells and objects mean. Unowned; otherwise NULL. */
PienaPalette *piena_map_find_key_holder (PienaMap *self, PienaPalette *palette);

/* Gives out an id for a terrain set of @palette, by the map's policy. */
guint piena_map_new_terrain_set_id (PienaMap *self, PienaPalette *palette);

/* Sets how new ids are chosen. A map counts at first, so that reading a file gives the same ids every time.
 */
void piena_map_set_id_policy (PienaMap *self, PienaIdPolicy policy);

/* The PienaConflicts that nobody has settled yet. Free the array. */
GArray *piena_map_list_conflicts (PienaMap *self);

/* For the history: takes *@info, and leaves the old one there. */
void piena_map_swap_info (PienaMap *self, PienaMapInfo **info);

/* For the history: takes *@object, and leaves there the one that had @id. An absent object is NULL. */
void piena_map_swap_object (PienaMap *self, guint id, PienaObject **object);

/* For the history: takes *@chunk as the one that holds @cell, and leaves the old one there. An empty chunk is
 * NULL, and a NULL @layer means the elevation. */
void piena_map_swap_chunk (PienaMap *self, PienaLayer *layer, PienaCell cell, PienaChunk **chunk);

/* For the history: sets one cell of @layer, or of the elevation if that is NULL. */
void piena_map_set_cell (PienaMap *self, PienaLayer *layer, PienaCell cell, guint32 value);

/* The cells of @layer, or the elevation if that is NULL. Unowned. */
PienaCells *piena_map_get_cells (PienaMap *self, PienaLayer *layer);

/* Emits "changed" if anything has. */
void piena_map_flush (PienaMap *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaMapInfo, piena_map_info_free)
