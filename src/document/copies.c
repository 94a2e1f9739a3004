#include "document/copies.h"

#include "document/file-version.h"
#include "formats/files.h"

#define BLOCK_SIZE (1 << 20)

static gboolean
is_folder (GFile *file)
{
  return g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_DIRECTORY;
}

/* The names of what is copied from @folder. A link to a folder could lead in a circle. */
static GPtrArray *
list_names (GFile *folder, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GFileEnumerator) children = g_file_enumerate_children (
      folder, "standard::name,standard::type,standard::is-symlink", G_FILE_QUERY_INFO_NONE, NULL, error);
  GFileInfo *info;

  while (children && g_file_enumerator_iterate (children, &info, NULL, NULL, error))
    {
      if (!info)
        return g_steal_pointer (&names);

      GFileType type = g_file_info_get_file_type (info);
      if (type == G_FILE_TYPE_REGULAR
          || (type == G_FILE_TYPE_DIRECTORY
              && !g_file_info_get_attribute_boolean (info, "standard::is-symlink")))
        g_ptr_array_add (names, g_strdup (g_file_info_get_name (info)));
    }
  return NULL;
}

gboolean
piena_file_is_copy (GFile *original, GFile *copy)
{
  if (!is_folder (original))
    {
      g_autofree char *theirs = piena_file_dup_checksum (copy);
      g_autofree char *ours = theirs ? piena_file_dup_checksum (original) : NULL;

      return ours && g_str_equal (ours, theirs);
    }

  g_autoptr (GPtrArray) names = is_folder (copy) ? list_names (original, NULL) : NULL;
  gboolean same = names != NULL;
  for (guint i = 0; same && i < names->len; i++)
    {
      g_autoptr (GFile) from = g_file_get_child (original, names->pdata[i]);
      g_autoptr (GFile) to = g_file_get_child (copy, names->pdata[i]);

      same = piena_file_is_copy (from, to);
    }
  return same;
}

static gboolean
copy_bytes (GFile *original, GFile *copy, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFileInputStream) stream = g_file_read (original, cancellable, error);
  g_autoptr (PienaOutput) output = stream ? piena_output_new (copy, error) : NULL;
  g_autofree char *block = g_malloc (BLOCK_SIZE);

  while (output)
    {
      gssize size = g_input_stream_read (G_INPUT_STREAM (stream), block, BLOCK_SIZE, cancellable, error);

      if (size == 0)
        return piena_output_commit (output, error);
      if (size < 0 || !piena_output_write (output, block, size, error))
        break;
    }
  return FALSE;
}

gboolean
piena_file_copy (GFile *original, GFile *copy, GCancellable *cancellable, GError **error)
{
  if (!is_folder (original))
    return copy_bytes (original, copy, cancellable, error);

  g_autoptr (GPtrArray) names = list_names (original, error);
  gboolean copied = names && g_file_make_directory (copy, cancellable, error);
  for (guint i = 0; copied && i < names->len; i++)
    {
      g_autoptr (GFile) from = g_file_get_child (original, names->pdata[i]);
      g_autoptr (GFile) to = g_file_get_child (copy, names->pdata[i]);

      copied = piena_file_copy (from, to, cancellable, error);
    }
  return copied;
}
