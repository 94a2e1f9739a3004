#include "formats/files.h"

#include "base/links.h"
#include "formats/io.h"
#include "formats/permissions.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#define READ_STEP (1 << 20)

struct _PienaOutput
{
  GFile *file;
  char *target, *temporary; /* for a local file */
  int descriptor;
  GOutputStream *remote; /* for any other, whose back end does the replacing */
};

static gboolean
is_readable (GFile *file, GCancellable *cancellable, gsize *size, GError **error)
{
  const PienaIo io = { .file = file };
  g_autoptr (GError) cause = NULL;
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_STANDARD_TYPE "," G_FILE_ATTRIBUTE_STANDARD_SIZE,
                         G_FILE_QUERY_INFO_NONE, cancellable, &cause);

  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    {
      g_autofree char *name = g_file_get_parse_name (file);
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "%s: %s", name, _ ("There is no such file."));
      return FALSE;
    }
  /* Some locations can be read but not asked about; for the others, reading gives the reason. */
  if (!info)
    return TRUE;

  GFileType type = g_file_info_get_attribute_uint32 (info, G_FILE_ATTRIBUTE_STANDARD_TYPE);
  if (type == G_FILE_TYPE_DIRECTORY || type == G_FILE_TYPE_SPECIAL)
    return piena_io_fail (&io, error, PIENA_FORMAT_ERROR_UNSUPPORTED, 0,
                          _ ("This is a folder or a device, not a file."));
  *size = g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_STANDARD_SIZE);
  return TRUE;
}

GBytes *
piena_read_file (GFile *file, GCancellable *cancellable, GError **error)
{
  gsize size = 0;

  if (!is_readable (file, cancellable, &size, error))
    return NULL;

  g_autoptr (GFileInputStream) stream = g_file_read (file, cancellable, error);
  if (!stream)
    return NULL;

  /* The size is only a hint: some locations give none. */
  g_autoptr (GByteArray) data = g_byte_array_new ();
  for (gsize step = size + 1; size <= PIENA_MAX_FILE_SIZE; step = READ_STEP)
    {
      gsize old = data->len, got;

      g_byte_array_set_size (data, old + step);
      if (!g_input_stream_read_all (G_INPUT_STREAM (stream), data->data + old, step, &got, cancellable,
                                    error))
        {
          g_autofree char *name = g_file_get_parse_name (file);
          g_prefix_error (error, "%s: ", name);
          return NULL;
        }
      size = old + got;
      g_byte_array_set_size (data, size);
      if (got < step && size <= PIENA_MAX_FILE_SIZE)
        return g_byte_array_free_to_bytes (g_steal_pointer (&data));
    }
  piena_io_fail (&(PienaIo){ .file = file }, error, PIENA_FORMAT_ERROR_LIMIT, 0,
                 _ ("The file is larger than the limit of %d MiB."), PIENA_MAX_FILE_SIZE >> 20);
  return NULL;
}

static gboolean
fail (PienaOutput *self, GIOErrorEnum code, const char *cause, GError **error)
{
  g_autofree char *name = g_file_get_parse_name (self->file);

  g_set_error (error, G_IO_ERROR, code, _ ("%s cannot be written: %s"), name, cause);
  return FALSE;
}

static gboolean
fail_with_errno (PienaOutput *self, GError **error)
{
  int number = errno;

  return fail (self, g_io_error_from_errno (number),
               number == ENOENT ? _ ("Its folder does not exist") : g_strerror (number), error);
}

static gboolean
open_temporary (PienaOutput *self, GError **error)
{
  g_autoptr (GFile) target = piena_file_follow_links (self->file);
  GStatBuf old;

  self->target = g_file_get_path (target);

  gboolean exists = g_stat (self->target, &old) == 0;
  if (!exists && errno != ENOENT)
    return fail_with_errno (self, error);
  if (exists && !S_ISREG (old.st_mode))
    return fail (self, G_IO_ERROR_NOT_REGULAR_FILE, _ ("It is a folder or a device"), error);
  if (exists && (!(old.st_mode & 0222) || g_access (self->target, W_OK) != 0))
    return fail (self, G_IO_ERROR_PERMISSION_DENIED, _ ("It is read-only"), error);

  g_autofree char *folder = g_path_get_dirname (self->target);
  g_autofree char *path = g_build_filename (folder, ".piena-XXXXXX", NULL);
  self->descriptor = g_mkstemp_full (path, O_WRONLY | O_CLOEXEC, exists ? 0600 : 0666);
  if (self->descriptor < 0)
    return fail_with_errno (self, error);
  self->temporary = g_steal_pointer (&path);
  return !exists || piena_copy_permissions (self->target, self->descriptor) || fail_with_errno (self, error);
}

PienaOutput *
piena_output_new (GFile *file, GError **error)
{
  g_autoptr (PienaOutput) self = g_new0 (PienaOutput, 1);
  g_autoptr (GError) cause = NULL;

  self->file = g_object_ref (file);
  self->descriptor = -1;
  if (g_file_is_native (file))
    return open_temporary (self, error) ? g_steal_pointer (&self) : NULL;

  self->remote = (GOutputStream *) g_file_replace (file, NULL, FALSE, G_FILE_CREATE_NONE, NULL, &cause);
  if (self->remote)
    return g_steal_pointer (&self);
  fail (self, cause->code, cause->message, error);
  return NULL;
}

gboolean
piena_output_write (PienaOutput *self, const void *data, gsize size, GError **error)
{
  if (self->remote)
    return g_output_stream_write_all (self->remote, data, size, NULL, NULL, error);

  for (gsize done = 0; done < size;)
    {
      gssize written = write (self->descriptor, (const char *) data + done, size - done);

      if (written < 0 && errno != EINTR)
        return fail_with_errno (self, error);
      done += MAX (written, 0);
    }
  return TRUE;
}

/* Network file systems may report a failed write only when the file is closed. */
gboolean
piena_output_sync (PienaOutput *self, GError **error)
{
  if (self->remote)
    return g_output_stream_flush (self->remote, NULL, error);
  if (self->descriptor < 0)
    return TRUE;
  return (fsync (self->descriptor) == 0 && close (g_steal_fd (&self->descriptor)) == 0)
         || fail_with_errno (self, error);
}

gboolean
piena_output_commit_lazily (PienaOutput *self, GError **error)
{
  if (self->remote)
    return g_output_stream_close (self->remote, NULL, error);

  if (!piena_output_sync (self, error))
    return FALSE;
  if (g_rename (self->temporary, self->target) != 0)
    return fail_with_errno (self, error);
  g_clear_pointer (&self->temporary, g_free);
  return TRUE;
}

gboolean
piena_output_commit (PienaOutput *self, GError **error)
{
  if (!piena_output_commit_lazily (self, error))
    return FALSE;
  if (self->remote)
    return TRUE;

  /* Syncing the folder makes the new name outlast a power cut. */
  g_autofree char *folder = g_path_get_dirname (self->target);
  int descriptor = g_open (folder, O_RDONLY | O_CLOEXEC, 0);
  if (descriptor >= 0)
    {
      fsync (descriptor);
      close (descriptor);
    }
  return TRUE;
}

void
piena_output_free (PienaOutput *self)
{
  if (self->remote)
    {
      /* A cancelled close tells the back end to keep the old file. */
      g_autoptr (GCancellable) cancelled = g_cancellable_new ();

      g_cancellable_cancel (cancelled);
      g_output_stream_close (self->remote, cancelled, NULL);
      g_object_unref (self->remote);
    }
  if (self->descriptor >= 0)
    close (self->descriptor);
  if (self->temporary)
    g_unlink (self->temporary);
  g_free (self->temporary);
  g_free (self->target);
  g_object_unref (self->file);
  g_free (self);
}

gboolean
piena_write_file (GFile *file, GBytes *bytes, GError **error)
{
  g_autoptr (PienaOutput) output = piena_output_new (file, error);

  return output
         && piena_output_write (output, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), error)
         && piena_output_commit (output, error);
}
