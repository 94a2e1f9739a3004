/* What a project's index knows of one map, so that nobody need read it to find something. A value (see
 * model/types.h); its arrays are never NULL. */
#pragma once

#include "model/map.h"

/* An object that has a name or a class. Scenery is not listed. */
typedef struct
{
  guint id;
  char *name;       /* or NULL */
  char *class_name; /* its own or its element's; or NULL */
  PienaCell cell;
  char *folded_name, *folded_class; /* for searching; see fuzzy.h */
} PienaSummaryObject;

/* An element that cells or objects show. */
typedef struct
{
  GFile *palette; /* the shared file, or NULL for a palette inside the map */
  char *key;      /* of the palette in this map */
  guint id;
} PienaSummaryElement;

/* A teleport, or a property that names another map or something in one. */
typedef struct
{
  guint object; /* that holds it, or 0 */
  gboolean is_teleport;
  gboolean is_broken; /* a teleport whose map or target is missing, as far as the map has been checked */
  GFile *map;         /* NULL for a teleport within its own map */
  char *target_name;  /* of the object that it names, or NULL */
  guint target_id;    /* of the object that it names, or 0 */
} PienaSummaryLink;

typedef struct
{
  char *fault; /* why the map cannot be read, or NULL; it then has one error and nothing else */
  PienaGrid grid;
  GArray *objects;    /* PienaSummaryObject, in file order */
  GArray *elements;   /* PienaSummaryElement, each once */
  GPtrArray *classes; /* the names that objects, layers, nested values and the map itself have, each once */
  GArray *links;      /* PienaSummaryLink */
  GPtrArray *files;   /* GFile, each once: palettes, pictures, other maps and whatever else it names */
  guint n_pictures;   /* among those; they come last */
  guint n_errors, n_warnings;
} PienaSummary;

/* Describes @map, which has those PienaProblems; they may be NULL. */
PienaSummary *piena_summary_new (PienaMap *map, const GPtrArray *problems);

/* Describes a map that could not be read. */
PienaSummary *piena_summary_new_faulty (const GError *error);

/* Adds a reference to @summary. */
PienaSummary *piena_summary_ref (PienaSummary *summary);

/* Drops a reference to @summary. */
void piena_summary_unref (PienaSummary *summary);

/* Whether the map names @file in any way. */
gboolean piena_summary_names_file (const PienaSummary *summary, GFile *file);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaSummary, piena_summary_unref)
