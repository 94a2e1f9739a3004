/* What the parts of a project know of each other. Only the files named project*.c include this. */
#pragma once

#include "project/project.h"
#include "project/watch.h"

struct _PienaProject
{
  GObject parent_instance;
  GFile *file, *folder;
  char *name;
  PienaPaletteCache *palettes;
  GPtrArray *documents; /* unowned; each references the project */
  PienaWatch *watch;

  PienaDefinitions *definitions;
  GError *fault;
  GPtrArray *warnings;
  GHashTable *versions; /* of the project's file and its tables when they were read, by GFile */

  /* The list of maps. `maps` is NULL until somebody asks for it. */
  GListStore *maps;
  GHashTable *entries; /* PienaIndexEntry, by the GFile without links */
  GPtrArray *folders;  /* that the last listing looked into */
  guint n_listings;    /* that were begun; the result of any but the last is dropped */

  /* Reading the maps. */
  GQueue stale; /* PienaIndexEntry */
  guint index_timer;
  PienaProgress *reading;
  GHashTable *changed_meanwhile; /* a set of the files that have changed since the reading began */
  gboolean is_indexing;
  GHashTable *named_folders; /* a set of those that hold the files which maps name */
};

typedef struct
{
  PienaProjectMap *map;
  GFile *real; /* its file without links */
  char *stamp; /* of that, when it was listed */
  gboolean is_stale;
} PienaIndexEntry;

/* Returns all PienaProjects of the process, unowned. */
const GSList *piena_projects_list (void);

/* Returns a reference to the one instance of the project whose own file is @file. */
PienaProject *piena_projects_obtain (GFile *file);

/* Watches the folders that the definitions and the index depend on, and no others. */
void piena_project_update_watch (PienaProject *self);

/* Reads the definitions again if their files have changed, and gives them to the open maps. */
void piena_project_update_definitions (PienaProject *self);

/* Gives each open document the project that it belongs to by now. */
void piena_projects_place_documents (void);

/* Gives the map of an open document the definitions of its project. */
void piena_document_take_definitions (PienaDocument *document);

/* Whether an edit is under way in any open document. */
gboolean piena_projects_are_busy (void);

/* Lists the folders again if they have been listed before: at once, or with @in_background in a worker. */
void piena_project_update_list (PienaProject *self, gboolean in_background);

/* Has the map of @entry read again. */
void piena_project_mark_stale (PienaProject *self, PienaIndexEntry *entry);

/* Has all maps read again. */
void piena_project_mark_all_stale (PienaProject *self);

/* Has those maps read again that are among the set of @changed files, or name one.
 */
void piena_project_mark_changed (PienaProject *self, GHashTable *changed);

/* Starts reading the stale maps after @delay milliseconds, and brings "indexing" up to date. */
void piena_project_schedule_index (PienaProject *self, guint delay);
