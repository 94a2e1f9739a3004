/* Tells which files have changed in some folders, once they have been quiet for a moment: programs replace a
 * file in several steps. Hidden files, such as those that are being written, do not count. */
#pragma once

#include <gio/gio.h>

typedef struct _PienaWatch PienaWatch;

/* Gets a set of the GFiles that were written, made, moved or removed. It may free the watch. */
typedef void (*PienaWatchFunc) (GHashTable *changed, gpointer data);

/* Makes a watch of no folder. If there is a @filter, only the files that pass it count. */
PienaWatch *piena_watch_new (gboolean (*filter) (GFile *file), PienaWatchFunc func, gpointer data);

/* Stops watching, and frees @self. */
void piena_watch_free (PienaWatch *self);

/* Watches the GFiles in the set @folders, and no others. */
void piena_watch_set_folders (PienaWatch *self, GHashTable *folders);

/* Makes an empty set that owns its GFiles. */
GHashTable *piena_file_set_new (void);

/* Adds to @set the folder that holds @file, and the one that holds its target if it is a link. */
void piena_file_set_add_folder_of (GHashTable *set, GFile *file);

/* Whether @file, or a folder above it, is in @set. */
gboolean piena_file_set_covers (GHashTable *set, GFile *file);
