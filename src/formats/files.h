/* Reading files within a limit, and replacing them so that a failure or a kill leaves the old one whole.
 * GIO's own replacing does not: on a full disk, or through a link, it leaves a cut file. Errors name the
 * file. */
#pragma once

#include <gio/gio.h>

/* Refuses what is not a regular file, or is larger than PIENA_MAX_FILE_SIZE. */
GBytes *piena_read_file (GFile *file, GCancellable *cancellable, GError **error);

/* The new contents of a file. They take its place on committing; freeing them before that leaves no trace.
 * Symbolic links are followed, and the mode is kept. A read-only file is refused. */
typedef struct _PienaOutput PienaOutput;

PienaOutput *piena_output_new (GFile *file, GError **error);
gboolean piena_output_write (PienaOutput *self, const void *data, gsize size, GError **error);
gboolean piena_output_commit (PienaOutput *self, GError **error);
void piena_output_free (PienaOutput *self);

/* All of that in one call. */
gboolean piena_write_file (GFile *file, GBytes *bytes, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaOutput, piena_output_free)
