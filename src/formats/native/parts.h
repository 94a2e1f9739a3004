/* The parts of a native file, one to a source file. Faults go to the reader's `json`. */
#pragma once

#include "formats/native/record.h"

extern const PienaSchema piena_element_schema, piena_object_schema, piena_layer_schema, piena_palette_schema,
    piena_map_schema;

extern const PienaCodec piena_codec_frames, piena_codec_directions;
extern const PienaCodec piena_codec_texts; /* GStrv */

extern const PienaCodec piena_codec_element, /* PienaTile */
    piena_codec_mask,                        /* PienaObjectMask */
    piena_codec_faces,                       /* guint, with a bit for each PienaDirection */
    piena_codec_building;                    /* PienaBuilding */

/* Takes @array; an empty one is stored as NULL. */
void piena_replace_array (GArray **place, GArray *array);

/* Reads a reference such as "b12:h" and moves *@text past it; 0 if there is none. A key that no palette has
 * gets an empty one. */
PienaTile piena_read_reference (PienaNativeReader *reader, const char **text);

/* Appends how files name @tile of @palette, such as "b12:h". */
void piena_append_reference (GString *text, PienaPalette *palette, PienaTile tile);

typedef enum
{
  PIENA_ROWS_OF_TILES,
  PIENA_ROWS_OF_WALKS,
  PIENA_ROWS_OF_LEVELS,
} PienaRowsKind;

/* The kind of rows that @layer has, or with NULL the elevation. */
PienaRowsKind piena_layer_get_rows_kind (PienaLayer *layer);

typedef struct
{
  JsonNode *rows;
  PienaRowsKind kind;
  PienaCells *cells;
  PienaLayer *layer; /* that has the cells; NULL for the elevation, or if they are in no map */
} PienaRows;

/* Reads all the PienaRows of a map together, so that too many cells are refused before any is stored. */
void piena_read_rows (PienaNativeReader *reader, const GArray *all);

/* Writes @cells as an array of rows. */
void piena_write_rows (PienaNativeWriter *writer, const char *name, const PienaCells *cells,
                       PienaRowsKind kind);

/* Reads a text that holds one cell of a row. */
guint32 piena_read_cell (PienaNativeReader *reader, PienaRowsKind kind, JsonNode *node);

/* Writes one cell of a row as a text. */
void piena_write_cell (PienaNativeWriter *writer, const char *name, PienaRowsKind kind, guint32 value);

/* Notes in a map that is being read that a row gave @other to @cell, unless the cell holds that. */
void piena_add_conflict (PienaMap *map, PienaLayer *layer, PienaCell cell, guint32 other);

/* Reads the member "conflicts", once the map has its layers and cells. */
void piena_read_conflicts (PienaNativeReader *reader, JsonNode *list);

/* Writes an array of PienaConflicts. */
void piena_write_conflicts (PienaNativeWriter *writer, const char *name, const GArray *conflicts);

/* Sets the members that @node has on @object; @others are those that the caller handles. */
void piena_read_object (PienaNativeReader *reader, JsonNode *node, PienaObject *object,
                        const char *const *others);

/* The names of the members that make an object an instance; it ends with NULL. */
extern const char *const piena_prefab_instance_members[];

/* Reads the instance that the object @node is; NULL if it names no prefab. */
PienaPrefabInstance *piena_read_instance (PienaNativeReader *reader, JsonNode *node);

/* Writes the members of an instance into the open object. */
void piena_write_instance (PienaNativeWriter *writer, const PienaPrefabInstance *instance);

/* Links the contents of the reader's map, which are all there, to their instances as @node says. */
void piena_read_links (PienaNativeReader *reader, JsonNode *node);

/* Writes how the contents of the writer's map are derived. FALSE, and nothing, if it has no instances. */
gboolean piena_write_links (PienaNativeWriter *writer, const char *name);

extern const PienaCodec piena_codec_rule_sets; /* a palette's GArray of them */

/* Reads the rules of the layer @node; NULL if it has none. */
PienaLayerRules *piena_read_layer_rules (PienaNativeReader *reader, JsonNode *node);

/* Writes @rules into the open object of their layer. The exceptions that have a tile in @painted, which may
 * be NULL, go without saying. */
void piena_write_layer_rules (PienaNativeWriter *writer, const PienaLayerRules *rules,
                              const PienaCells *painted);

/* Makes exceptions of the tiles that the rule layers of a map were read with, as those were painted by hand.
 */
void piena_settle_rule_layers (PienaMap *map);

/* Reads the tree of layers with its objects into the reader's map, and adds to @rows what the layers' cells
 * are to be read from. */
void piena_read_layers (PienaNativeReader *reader, JsonNode *layers, GArray *rows);

/* Writes the member "layers" with all that @group holds. */
void piena_write_layers (PienaNativeWriter *writer, PienaLayer *group);

/* Reads a palette's own members and elements; @others are the members that the caller handles. */
void piena_read_palette_body (PienaNativeReader *reader, JsonNode *node, PienaPalette *palette,
                              const char *const *others);

/* Writes a palette's own members and elements, but none of @others, into the open object. */
void piena_write_palette_body (PienaNativeWriter *writer, PienaPalette *palette, const char *const *others);

/* Reads a map or stamp; @others are the members that the caller handles. It gives a map even if it fails. */
PienaMap *piena_read_map_body (PienaNativeReader *reader, JsonNode *node, const char *const *others);

/* Writes a map or stamp, but none of @others, into the open object. */
void piena_write_map_body (PienaNativeWriter *writer, PienaMap *whole, const char *const *others);

#define PIENA_MAP_PARTS "palettes", "elevation", "layers", "conflicts", "derived"
