#include "document/file-version.h"

#include <string.h>

#define BLOCK_SIZE (1 << 16)

char *
piena_file_dup_checksum (GFile *file)
{
  GFileType type = g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL);
  g_autoptr (GFileInputStream) stream = type == G_FILE_TYPE_SPECIAL ? NULL : g_file_read (file, NULL, NULL);
  g_autoptr (GChecksum) checksum = g_checksum_new (PIENA_VERSION_CHECKSUM);
  g_autofree guchar *block = g_malloc (BLOCK_SIZE);
  gssize size = -1;

  while (stream && (size = g_input_stream_read (G_INPUT_STREAM (stream), block, BLOCK_SIZE, NULL, NULL)) > 0)
    g_checksum_update (checksum, block, size);
  return size == 0 ? g_strdup (g_checksum_get_string (checksum)) : NULL;
}

char *
piena_file_dup_stamp (GFile *file)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_ETAG_VALUE "," G_FILE_ATTRIBUTE_STANDARD_SIZE,
                         G_FILE_QUERY_INFO_NONE, NULL, NULL);

  return info ? g_strdup_printf ("%s %" G_GUINT64_FORMAT,
                                 g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ETAG_VALUE) ?: "",
                                 g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_STANDARD_SIZE))
              : NULL;
}

/* A version is "TAG SIZE #CHECKSUM". The tag is a time; with the size, it saves reading a file that nobody
 * has written. The drafts of Piena 0.1 hold versions without a checksum. */
char *
piena_file_dup_version (GFile *file, const char *known)
{
  g_autofree char *stamp = piena_file_dup_stamp (file);

  if (!stamp)
    return NULL;

  g_autofree char *prefix = g_strconcat (stamp, " #", NULL);
  if (known && (g_str_has_prefix (known, prefix) || g_str_equal (known, stamp)))
    return g_strdup (known);

  g_autofree char *checksum = piena_file_dup_checksum (file);
  if (known && checksum && g_str_has_suffix (known, checksum))
    return g_strdup (known);
  return g_strconcat (prefix, checksum, NULL);
}

gboolean
piena_file_versions_match (const char *a, const char *b)
{
  return g_str_equal (strrchr (a, '#') ?: a, strrchr (b, '#') ?: b);
}
