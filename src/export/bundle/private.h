/* What the parts of a bundle's writer share. Each part adds its members to `json` and its files to `folder`.
 */
#pragma once

#include "export/bake/baked-scene.h"
#include "export/bundle/atlas.h"
#include "export/bundle/bundle.h"
#include "play/logic.h"

/* A list of JSON values, in which equal ones have one number. */
typedef struct
{
  GPtrArray *texts;
  GHashTable *numbers;
} PienaTable;

typedef struct
{
  PienaMap *map; /* without the layers that are left out */
  PienaArt *art;
  PienaScene *scene;
  PienaLogic *logic;
  const PienaExportSettings *settings;
  const PienaIo *io;

  PienaRect picture; /* the map pixels that the bundle's pixels count in */
  PienaStagger stagger;
  PienaIndex first; /* the least column and row of the grids */
  int columns, rows;

  PienaFolder *folder;
  PienaJsonWriter *json;
  GString *script; /* statements that give the player the grids that are CSV files */
  PienaAtlas *atlas;
  PienaTable tiles, animations, characters;
  GHashTable *character_numbers; /* by PienaTile */
} PienaExport;

/* bundle.c */

/* Takes @value, a compact writer with one value, and returns its number, from 0. */
int piena_table_add (PienaTable *table, PienaJsonWriter *value);

/* A position, and a distance, in map pixels as the bundle counts them. */
void piena_export_put_pixel (PienaExport *self, PienaJsonWriter *json, const char *name, PienaPoint point);
void piena_export_put_offset (PienaExport *self, PienaJsonWriter *json, PienaPoint distance);

/* grids.c */

/* Sets `stagger`, `first`, `columns` and `rows`. Fails if the grids would be too large. */
gboolean piena_export_measure_grid (PienaExport *self, GError **error);
gboolean piena_export_write_grids (PienaExport *self, GError **error);

/* Where @cell is in a grid as it is written; FALSE if outside. */
gboolean piena_export_locate (PienaExport *self, PienaCell cell, PienaIndex *index);

/* Writes the member @name with a number for each cell, or else the name of the CSV file @stem that has them.
 * @owner is the script's expression for the object that has the member. */
typedef double (*PienaGridFunc) (PienaExport *self, PienaCell cell, gpointer data);
gboolean piena_export_put_grid (PienaExport *self, const char *owner, const char *name, const char *stem,
                                PienaGridFunc func, gpointer data, GError **error);

/* objects.c */

void piena_export_write_objects (PienaExport *self);

/* The member "properties", unless there are none; those of @own replace their namesakes in @inherited. */
void piena_export_put_properties (PienaExport *self, PienaJsonWriter *json, const PienaProperties *inherited,
                                  const PienaProperties *own);

/* sprites.c */

/* The members that say what @cutout shows. */
void piena_export_put_art (PienaExport *self, PienaJsonWriter *json, const PienaBakedPiece *cutout);

/* The member "character", if the element of @tile is one. */
void piena_export_put_character (PienaExport *self, PienaTile tile);

/* slices.c */

/* The member "slices" of a layer. */
gboolean piena_export_bake_ground (PienaExport *self, GError **error);
gboolean piena_export_slice_image (PienaExport *self, PienaLayer *layer, GError **error);

/* The member "preview". */
gboolean piena_export_write_preview (PienaExport *self, GError **error);

/* layers.c */

gboolean piena_export_write_layers (PienaExport *self, GError **error);
