/* Replaces the files of an earlier export by those of a new one, all or none. New files wait in a hidden
 * subfolder until they are committed; freeing them before that leaves no trace.
 *
 * A list in the folder says which files an export wrote. No other file is ever replaced or removed. */
#pragma once

#include <gio/gio.h>

#define PIENA_EXPORT_LIST "export-files.json"

typedef struct _PienaFolder PienaFolder;

/* Whether @location holds the export of a map with another name than @name, which is NULL for an untitled
 * map. */
gboolean piena_folder_holds_another (GFile *location, const char *name);

/* Begins an export into @location, which is made if it does not exist. @name is the map's, or NULL for an
 * untitled one. */
PienaFolder *piena_folder_new (GFile *location, const char *name, GError **error);

/* Frees the folder. Unless it was committed, the new files and the folders that were made for them are
 * removed. */
void piena_folder_free (PienaFolder *self);

/* Writes @bytes, which it takes, aside as the new file @name, which may lie in subfolders. NULL @bytes fail
 * with @error as it is, so that an encoder's result can be passed straight in. */
gboolean piena_folder_add (PienaFolder *self, const char *name, GBytes *bytes, GError **error);

/* Like piena_folder_add(), for a file that is the user's from then on, such as an example. It is written only
 * if the user has none of that name, and no later export replaces or removes it. */
gboolean piena_folder_add_once (PienaFolder *self, const char *name, GBytes *bytes, GError **error);

/* The folder that is exported into. Unowned. */
GFile *piena_folder_get_location (PienaFolder *self);

/* Whether the earlier export wrote a file called @name that is still there. */
gboolean piena_folder_has_earlier (PienaFolder *self, const char *name);

/* Makes the earlier export's file @name a file of this one, unless that adds a new one. NULL keeps them all.
 */
void piena_folder_keep (PienaFolder *self, const char *name);

/* Makes the folder one that belongs to no single map. If it was such a folder before, the earlier files stay,
 * except those whose names begin with @replaced. */
void piena_folder_share (PienaFolder *self, const char *replaced);

/* The lines that the earlier export noted under @topic; none if it did not. They may have been changed by
 * hand. Unowned. */
const char *const *piena_folder_get_note (PienaFolder *self, const char *topic);

/* Drops all that the earlier export noted. */
void piena_folder_forget_notes (PienaFolder *self);

/* Takes @lines, and leaves them in the list for the next export. */
void piena_folder_set_note (PienaFolder *self, const char *topic, GStrv lines);

/* Replaces the files of the earlier export with the new ones, all or none, and removes what killed exports
 * left behind. */
gboolean piena_folder_commit (PienaFolder *self, GError **error);

/* Whether @name is that of a visible file in the folder itself, on any system. */
gboolean piena_is_plain_file_name (const char *name);

/* Whether @path is such a name, or several between slashes. */
gboolean piena_is_plain_path (const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaFolder, piena_folder_free)
