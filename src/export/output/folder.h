/* Replaces the files of an earlier export by those of a new one, all or none. New files wait in a hidden
 * subfolder until they are committed; freeing them before that leaves no trace.
 *
 * A list in the folder says which files an export wrote. No other file is ever replaced or removed. */
#pragma once

#include <gio/gio.h>

#define PIENA_EXPORT_LIST "export-files.json"

typedef struct _PienaFolder PienaFolder;

/* Whether the export in @location is of a bundle with another name. */
gboolean piena_folder_holds_another (GFile *location, const char *name);

/* For the bundle called @name, which is NULL here and above for an untitled map's. Makes @location if it does
 * not exist. */
PienaFolder *piena_folder_new (GFile *location, const char *name, GError **error);
void piena_folder_free (PienaFolder *self);

/* Takes @bytes; NULL fails with @error as it is, so that an encoder's result can be passed straight in. */
gboolean piena_folder_add (PienaFolder *self, const char *name, GBytes *bytes, GError **error);
gboolean piena_folder_commit (PienaFolder *self, GError **error);

/* Whether @name is that of a visible file in the folder itself, on any system. */
gboolean piena_is_plain_file_name (const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaFolder, piena_folder_free)
