#include "export/output/staging.h"

#include <fcntl.h>
#include <string.h>
#include <sys/file.h>

#define HIDDEN_PREFIX ".piena-"

int
piena_staging_lock (GFile *location)
{
  const char *path = g_file_peek_path (location);
  int lock = path ? open (path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;

  if (lock >= 0)
    flock (lock, LOCK_SH);
  return lock;
}

GFile *
piena_staging_make_folder (GFile *location, GError **error)
{
  g_autofree char *unique = g_uuid_string_random ();
  g_autofree char *name = g_strconcat (HIDDEN_PREFIX, unique, NULL);
  g_autoptr (GFile) folder = g_file_get_child (location, name);

  return g_file_make_directory (folder, NULL, error) ? g_steal_pointer (&folder) : NULL;
}

static GFileEnumerator *
list_children (GFile *folder)
{
  return g_file_enumerate_children (folder, G_FILE_ATTRIBUTE_STANDARD_NAME "," G_FILE_ATTRIBUTE_STANDARD_TYPE,
                                    G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL, NULL);
}

void
piena_staging_delete_folder (GFile *folder)
{
  g_autoptr (GFileEnumerator) children = list_children (folder);
  GFileInfo *info;
  GFile *child;

  while (children && g_file_enumerator_iterate (children, &info, &child, NULL, NULL) && info)
    if (g_file_info_get_file_type (info) == G_FILE_TYPE_DIRECTORY)
      piena_staging_delete_folder (child);
    else
      g_file_delete (child, NULL, NULL);
  g_file_delete (folder, NULL, NULL);
}

void
piena_staging_delete_leftovers (GFile *location, int lock)
{
  g_autoptr (GFileEnumerator) children =
      lock >= 0 && flock (lock, LOCK_EX | LOCK_NB) == 0 ? list_children (location) : NULL;
  GFileInfo *info;
  GFile *child;

  while (children && g_file_enumerator_iterate (children, &info, &child, NULL, NULL) && info)
    {
      const char *name = g_file_info_get_name (info);

      if (g_file_info_get_file_type (info) != G_FILE_TYPE_DIRECTORY || !g_str_has_prefix (name, HIDDEN_PREFIX)
          || !g_uuid_string_is_valid (name + strlen (HIDDEN_PREFIX)))
        continue;

      piena_staging_delete_folder (child);
    }
  if (children)
    flock (lock, LOCK_UN);
}
