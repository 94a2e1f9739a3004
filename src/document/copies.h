/* Copies files of any size, and whole folders, without overwriting anything. */
#pragma once

#include <gio/gio.h>

/* Whether @copy holds what @original does: the same bytes, or for a folder, all of its files. */
gboolean piena_file_is_copy (GFile *original, GFile *copy);

/* Copies the file or folder @original to @copy, which does not exist. No file is left half written. Inside a
 * folder, links to folders and what is not a regular file are left out. */
gboolean piena_file_copy (GFile *original, GFile *copy, GCancellable *cancellable, GError **error);
