/* Finds and replaces the uses of elements, or of a class, in all the maps and prefabs of a project.
 *
 * An element of a shared palette is the same wherever that palette is. One that lies inside a map is the same
 * as those of other maps that have its name and its art. */
#pragma once

#include "edit/palette/palettes.h"
#include "project/change/change.h"
#include "project/loader.h"

/* What is looked for. A value (model/types.h). */
typedef struct
{
  char *class_name; /* or NULL, for elements */
  GFile *file;      /* of the map that has the elements */
  PienaMap *map;    /* a snapshot of that */
  GArray *tiles;    /* PienaTile, there */
} PienaUseQuery;

/* Makes a query for those @tiles of @document, which has a file. */
PienaUseQuery *piena_use_query_new_for_elements (PienaDocument *document, const GArray *tiles);

/* Makes a query for the objects that have the class @name, of their own or from their element. */
PienaUseQuery *piena_use_query_new_for_class (const char *name);

/* Drops a reference to @query. g_atomic_rc_box_acquire() adds one. */
void piena_use_query_unref (PienaUseQuery *query);

/* Counts the uses in @map, which is that of @file. Their cells are set to 1 in @cells, and the objects' ids
 * are added to
 * @objects. */
PienaUses piena_use_query_find (const PienaUseQuery *query, PienaMap *map, GFile *file, PienaCells *cells,
                                GArray *objects);

/* One object or cell that is a use. */
typedef struct
{
  guint object; /* its id, or 0 for a cell */
  char *label;  /* of the object, or NULL */
  PienaCell cell;
} PienaUsePlace;

/* The uses in one file. It owns its members. */
typedef struct
{
  GFile *file;
  PienaUses uses;
  GArray *places; /* PienaUsePlace: the first hundred objects, and then the first hundred cells */
  char *fault;    /* why it could not be read, or NULL */
} PienaFileUses;

/* Lists a PienaFileUses for each map or prefab of the project in @folder that has uses or cannot be read. For
 * any thread. NULL if it was cancelled; else free the array. */
GPtrArray *piena_use_query_search (const PienaUseQuery *query, GFile *folder, PienaLoader *loader,
                                   PienaProgress *progress, GError **error);

/* Puts the one element of @replacement in place of all uses of the elements of @query. A map that lacks it
 * gets its shared palette, or else a copy. It fails if that palette's file does not have the element yet. */
gboolean piena_project_change_replace_elements (PienaProjectChange *change, PienaUseQuery *query,
                                                PienaUseQuery *replacement, GError **error);

/* Gives all that has the class @name the class @new_name. The definitions and the values stay as they are. */
void piena_project_change_replace_class (PienaProjectChange *change, const char *name, const char *new_name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaUseQuery, piena_use_query_unref)
