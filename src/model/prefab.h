/* A prefab as it was read from its file: a small map that instances show. A value (types.h), which any number
 * of maps and threads may share. formats/prefabs.h reads them. */
#pragma once

#include "model/map.h"

#define PIENA_MAX_PREFAB_SIZE 65536 /* cells and objects together */

/* A cell of a prefab that holds something. */
typedef struct
{
  PienaLayer *layer; /* NULL for the elevation */
  PienaCell cell, footprint;
  guint32 value;
} PienaPrefabCell;

typedef struct
{
  GFile *file;
  PienaMap *map;       /* with its own instances derived; NULL if it cannot be used */
  char *fault;         /* a translated sentence on what is wrong with it or with one in it, or NULL */
  gboolean has_circle; /* it or one in it contains itself */
  GPtrArray *files;    /* the GFiles that it was read from: its own, and those of its prefabs and palettes */
  char *version;       /* what those files were like then, for formats/prefabs.h */
  GPtrArray *layers;   /* the PienaLayers that hold something, bottom first */
  GPtrArray *objects;  /* all PienaObjects but the instances in it, in file order */
  GArray *cells;       /* PienaPrefabCell, layer by layer */
  PienaArea area;      /* the block around all that it holds; never empty */
} PienaPrefab;

/* Makes the prefab of @file, which references @map. Nobody may change the map afterwards. With a NULL @map,
 * set `fault`. */
PienaPrefab *piena_prefab_new (GFile *file, PienaMap *map);

/* Adds a reference to @prefab. */
PienaPrefab *piena_prefab_ref (PienaPrefab *prefab);

/* Drops a reference to @prefab. */
void piena_prefab_unref (PienaPrefab *prefab);

/* Whether @prefab is the one in @file or contains it, at any depth. */
gboolean piena_prefab_involves (const PienaPrefab *prefab, GFile *file);

/* What the instances of @map show for @file. Unowned; NULL if the map has not been given it. */
PienaPrefab *piena_map_get_prefab (PienaMap *map, GFile *file);

/* References @prefab as what the instances of @map show for its file. That is no edit, and they change only
 * when they are next derived. Snapshots share it. */
void piena_map_set_prefab (PienaMap *map, PienaPrefab *prefab);

/* Gives @map those prefabs of @other that it has not been given. */
void piena_map_share_prefabs (PienaMap *map, PienaMap *other);

/* Whether @map has been given any prefab. */
gboolean piena_map_has_prefabs (PienaMap *map);

/* The objects of @map that are instances, unowned and in file order. Free the array. */
GPtrArray *piena_map_list_instances (PienaMap *map);

/* The GFile of the prefab that each instance of @map names, and of each that its rules put down. Free the
 * array. */
GPtrArray *piena_map_list_named_prefabs (PienaMap *map);

/* The GFiles of the prefabs that @map names, and all those that they were read from. Free the
 * array. */
GPtrArray *piena_map_list_prefab_files (PienaMap *map);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaPrefab, piena_prefab_unref)
