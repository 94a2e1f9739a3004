/* A bundle while it is written. Each part adds its members to `json` and its files to `folder`. */
#pragma once

#include "export/bake/baked-rooms.h"
#include "export/bake/blockers.h"
#include "export/output/atlas.h"
#include "export/output/grid-layout.h"
#include "export/output/numbering.h"
#include "formats/json/writer.h"

/* A list of JSON values, in which equal ones have one number. */
typedef struct
{
  const char *name;    /* of its member */
  const char *unused;  /* the value at a number that nothing has any more */
  GPtrArray *texts;    /* NULL there */
  GHashTable *numbers; /* by text */
  PienaNumbering *numbering;
} PienaValueTable;

typedef struct
{
  const PienaBakedMap *baked;
  const PienaExportSettings *settings;
  const PienaIo *io;
  PienaFolder *folder;
  PienaGridLayout layout;
  PienaBakedRooms *rooms; /* NULL until they are written */
  PienaBlockers *blockers;
  gboolean has_chunk_files; /* it is large, and each chunk holds its own pieces and scenery */
  GHashTable *chunks;       /* PienaBundleChunk by piena_chunk_key(), or NULL */
  GHashTable *standing;     /* the set of PienaTiles, without flips, of the objects among the pieces */

  PienaJsonWriter *json;
  GString *script; /* statements that give the web player the grids that are CSV files */
  PienaAtlas *atlas;
  PienaNumbering *sprites; /* by their keys in the atlas */
  PienaValueTable tiles, animations, characters;
  GHashTable *character_numbers; /* by PienaTile */
} PienaBundleWriter;

/* Makes a writer with nothing written and no layout yet. Its arguments must outlive it. */
PienaBundleWriter *piena_bundle_writer_new (const PienaBakedMap *baked, const PienaExportSettings *settings,
                                            PienaFolder *folder, const PienaIo *io);

/* Frees the writer and what it has gathered. */
void piena_bundle_writer_free (PienaBundleWriter *self);

/* Writes the map pixel @point as the bundle counts pixels: from a corner of the picture. */
void piena_bundle_put_pixel (PienaBundleWriter *self, const char *name, PienaPoint point);

/* Writes the map pixels @rect as the members "pixel" and "size". */
void piena_bundle_put_box (PienaBundleWriter *self, PienaRect rect);

/* Writes to the open array of @json a place as the three numbers Pie, Na and level. */
void piena_bundle_put_place_triple (PienaJsonWriter *json, PienaCell cell, double level);

/* Writes @distance, in map pixels, to @json as the member "offset", in the bundle's vertical direction. */
void piena_bundle_put_offset (PienaBundleWriter *self, PienaJsonWriter *json, PienaPoint distance);

/* Writes to @json the name that the element of @tile has in the map's file, such as "a12", as the member
 * @name. */
void piena_bundle_put_element_key (PienaBundleWriter *self, PienaJsonWriter *json, const char *name,
                                   PienaTile tile);

/* Adds the one value in @value, a compact writer that it frees, and returns the value's number, from 0. */
int piena_value_table_add (PienaValueTable *table, PienaJsonWriter *value);

/* Writes the values of @table as its member, and notes their numbers for the next export. */
void piena_bundle_put_table (PienaBundleWriter *self, const PienaValueTable *table);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaBundleWriter, piena_bundle_writer_free)
