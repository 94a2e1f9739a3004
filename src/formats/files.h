/* Reading files within a limit, and replacing them so that a failure or a kill leaves the old one whole.
 * GIO's own replacing does not: on a full disk, or through a link, it leaves a cut file. Errors name the
 * file. */
#pragma once

#include <gio/gio.h>

/* Returns the contents of @file. It refuses what is not a regular file, or is larger than
 * PIENA_MAX_FILE_SIZE. */
GBytes *piena_read_file (GFile *file, GCancellable *cancellable, GError **error);

/* The new contents of a file, kept in a temporary file beside it until they are committed. */
typedef struct _PienaOutput PienaOutput;

/* Begins new contents for @file. Symbolic links are followed, and the mode, the access control list and other
 * extended attributes are kept. A read-only file is refused. */
PienaOutput *piena_output_new (GFile *file, GError **error);

/* Appends @size bytes to the new contents. */
gboolean piena_output_write (PienaOutput *self, const void *data, gsize size, GError **error);

/* Ends the writing, and waits until the new contents are on the disk. To replace several files in step, sync
 * them all before committing the first. */
gboolean piena_output_sync (PienaOutput *self, GError **error);

/* Puts the new contents in the file's place, after syncing them if that has not been done. */
gboolean piena_output_commit (PienaOutput *self, GError **error);

/* Commits without waiting until the folder's new entry is on the disk. Committing a later output in the same
 * folder waits for both. */
gboolean piena_output_commit_lazily (PienaOutput *self, GError **error);

/* Frees the output. Contents that were not committed leave no trace. */
void piena_output_free (PienaOutput *self);

/* Replaces the contents of @file by @bytes, or leaves it as it is. */
gboolean piena_write_file (GFile *file, GBytes *bytes, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaOutput, piena_output_free)
