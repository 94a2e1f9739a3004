#include "formats/atlas/flare-pictures.h"

#include "formats/files.h"

#include <string.h>

#define PICTURES "images/"
#define MAX_DEPTH 8

GFile *
piena_flare_resolve_picture (const PienaFlareMods *mods, const PienaFlareLine *line, const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autoptr (GFile) beside = piena_io_resolve (&(PienaIo){ .file = line->file }, name);

  return !piena_flare_mods_have (mods, path) && g_file_query_exists (beside, NULL)
             ? g_steal_pointer (&beside)
             : piena_flare_mods_resolve (mods, path);
}

static void
add_if_it_has (GFile *file, const char *line, GPtrArray *found)
{
  g_autoptr (GBytes) bytes = piena_read_file (file, NULL, NULL);
  g_autofree char *text =
      bytes ? g_strndup (g_bytes_get_data (bytes, NULL) ?: "", g_bytes_get_size (bytes)) : NULL;

  if (text && piena_flare_has_line (text, line))
    g_ptr_array_add (found, g_object_ref (file));
}

static void
search (GFile *folder, const char *line, guint depth, GPtrArray *found)
{
  g_autoptr (GFileEnumerator) children = g_file_enumerate_children (
      folder, G_FILE_ATTRIBUTE_STANDARD_NAME "," G_FILE_ATTRIBUTE_STANDARD_TYPE, 0, NULL, NULL);
  GFileInfo *info;
  GFile *child;

  while (children && g_file_enumerator_iterate (children, &info, &child, NULL, NULL) && info)
    if (g_file_info_get_file_type (info) == G_FILE_TYPE_DIRECTORY && depth < MAX_DEPTH)
      search (child, line, depth + 1, found);
    else if (g_str_has_suffix (g_file_info_get_name (info), ".txt"))
      add_if_it_has (child, line, found);
}

static int
compare_files (gconstpointer first, gconstpointer second)
{
  return g_strcmp0 (g_file_peek_path (*(GFile *const *) first), g_file_peek_path (*(GFile *const *) second));
}

GPtrArray *
piena_flare_list_definitions (GFile *picture, const char *folder_name, const char *key)
{
  GPtrArray *found = g_ptr_array_new_with_free_func (g_object_unref);
  g_autofree char *path = piena_flare_dup_path (picture), *line = g_strconcat (key, "=", path, NULL);
  const char *extension = strrchr (path, '.');

  if (!g_str_has_prefix (path, PICTURES) || !extension)
    return found;

  /* Most definitions are named as their picture is, which spares reading all the others. */
  const char *stem = path + strlen (PICTURES);
  g_autofree char *name = g_strdup_printf ("%.*s.txt", (int) (extension - stem), stem);
  g_autoptr (GFile) mod = piena_flare_dup_mod (picture), folder = g_file_get_child (mod, folder_name),
                    namesake = g_file_resolve_relative_path (folder, name);
  add_if_it_has (namesake, line, found);
  if (found->len == 0)
    search (folder, line, 0, found);
  g_ptr_array_sort (found, compare_files);
  return found;
}
