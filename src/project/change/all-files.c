#include "project/change/all-files.h"

#include "base/links.h"
#include "formats/format.h"
#include "project/map-files.h"

gboolean
piena_file_is_palette (GFile *file)
{
  return piena_format_for_palette (file) && !piena_format_for_map (file);
}

/* @seen holds the real paths of the palettes so far. */
static void
add_palettes (GFile *folder, GPtrArray *files, GHashTable *seen)
{
  g_autoptr (GFileEnumerator) children =
      g_file_enumerate_children (folder, "standard::name,standard::type", G_FILE_QUERY_INFO_NONE, NULL, NULL);
  GFileInfo *info;
  GFile *file;

  while (children && g_file_enumerator_iterate (children, &info, &file, NULL, NULL) && info)
    if (g_file_info_get_file_type (info) == G_FILE_TYPE_REGULAR && *g_file_info_get_name (info) != '.'
        && piena_file_is_palette (file) && g_hash_table_add (seen, piena_file_dup_real (file)))
      g_ptr_array_add (files, g_object_ref (file));
}

GPtrArray *
piena_folder_list_all_files (GFile *folder)
{
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GHashTable) seen =
      g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, NULL);
  GPtrArray *files = piena_folder_list_maps (folder, folders);

  for (guint i = 0; i < folders->len; i++)
    add_palettes (folders->pdata[i], files, seen);
  return files;
}
