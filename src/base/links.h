/* Paths that pass through symbolic links. GFile drops "name/.." from a path without asking the system, which
 * is wrong if the name is a link. These functions agree with the system, and resolve no more links than that
 * takes, so that paths keep the spelling that the user knows. Locations that are not local have no links. */
#pragma once

#include <gio/gio.h>

/* Returns the file that @file is a link to, whether or not that exists, or @file itself if it is no link. */
GFile *piena_file_follow_links (GFile *file);

/* Returns the folder that really holds @file, or NULL for the root. For a folder, that is where ".." leads.
 */
GFile *piena_file_dup_folder (GFile *file);

/* Returns the file that the relative or absolute @path names, starting from @folder. */
GFile *piena_file_resolve (GFile *folder, const char *path);

/* Returns the shortest relative path from @folder to @file, or NULL if they have no folder in common. */
char *piena_file_dup_relative_path (GFile *folder, GFile *file);

/* Returns the file that @path names on a command line, starting from the working folder. */
GFile *piena_file_new_for_argument (const char *path);

/* Returns @file with all links in its path resolved, so that each file has one spelling. Of a file that does
 * not exist, the folder is resolved. */
GFile *piena_file_dup_real (GFile *file);

/* Whether @a and @b name the same file, perhaps through links. */
gboolean piena_file_is_same (GFile *a, GFile *b);
