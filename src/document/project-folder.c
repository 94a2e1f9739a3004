#include "document/project-folder.h"

#include "base/links.h"
#include "formats/csv/lookup-table.h"

#include <string.h>

static gboolean
comes_before (GFile *a, GFile *b)
{
  if (piena_file_is_tiled_project (a) != piena_file_is_tiled_project (b))
    return piena_file_is_tiled_project (b);

  g_autofree char *first = g_file_get_basename (a), *second = g_file_get_basename (b);
  return strcmp (first, second) < 0;
}

/* Hidden names are left out: other systems leave "._game.piena-project" beside the file. */
GFile *
piena_folder_find_project_file (GFile *folder)
{
  g_autoptr (GFileEnumerator) children = g_file_enumerate_children (
      folder, G_FILE_ATTRIBUTE_STANDARD_NAME, G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL, NULL);
  GFile *best = NULL, *child;
  GFileInfo *info;

  while (children && g_file_enumerator_iterate (children, &info, &child, NULL, NULL) && info)
    if (*g_file_info_get_name (info) != '.' && piena_file_is_project (child)
        && (!best || comes_before (child, best))
        && g_file_query_file_type (child, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_REGULAR)
      g_set_object (&best, child);
  return best;
}

static GFile *
find_above (GFile *file)
{
  for (GFile *next = g_file_get_parent (file); next;)
    {
      g_autoptr (GFile) folder = next;
      GFile *found = piena_folder_find_project_file (folder);

      if (found)
        return found;
      next = g_file_get_parent (folder);
    }
  return NULL;
}

GFile *
piena_file_find_project_file (GFile *file)
{
  GFile *found = find_above (file);
  g_autoptr (GFile) real = found ? NULL : piena_file_dup_real (file);

  return real && !g_file_equal (real, file) ? find_above (real) : found;
}

PienaDefinitions *
piena_definitions_read_tables (const PienaDefinitions *definitions)
{
  PienaDefinitions *copy = piena_definitions_copy (definitions);

  for (guint i = 0; i < copy->tables->len; i++)
    {
      g_autoptr (PienaLookupTable) unread = copy->tables->pdata[i];

      copy->tables->pdata[i] = piena_lookup_table_read (unread);
    }
  return copy;
}

PienaDefinitions *
piena_load_project_with_tables (const PienaIo *io, GError **error)
{
  g_autoptr (PienaDefinitions) definitions = piena_load_project (io, error);

  return definitions ? piena_definitions_read_tables (definitions) : NULL;
}
