#include "project/map-files.h"

#include "base/links.h"
#include "export/output/folder.h"
#include "formats/format.h"
#include "formats/project/project-file.h"

#include <string.h>

typedef struct
{
  GFile *file;
  char *key; /* to sort by */
} Found;

typedef struct
{
  GFile *root, *real_root;
  GQueue links;     /* GFiles that wait until all real folders are done, so that those give the names */
  GHashTable *seen; /* the real GFiles of folders and maps */
  GArray *found;
  GPtrArray *folders;
} Listing;

/* An extension that palettes have too, as ".json", may be a game's own data. */
static gboolean
has_map_name (GFile *file)
{
  return piena_format_for_map (file) && !piena_format_for_palette (file);
}

static void
add_map (Listing *self, GFile *file)
{
  g_autofree char *path = piena_folder_dup_path (self->root, file);
  g_autofree char *folded = g_utf8_casefold (path, -1);
  Found found = { g_object_ref (file), g_utf8_collate_key_for_filename (folded, -1) };

  g_array_append_val (self->found, found);
}

/* The GFileInfos of what is visible in @folder. Sets @is_apart if that is an export or a project. */
static GPtrArray *
list_children (GFile *folder, gboolean *is_apart)
{
  g_autoptr (GFileEnumerator) children =
      g_file_enumerate_children (folder, G_FILE_ATTRIBUTE_STANDARD_NAME "," G_FILE_ATTRIBUTE_STANDARD_TYPE,
                                 G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL, NULL);
  GPtrArray *infos = g_ptr_array_new_with_free_func (g_object_unref);
  GFileInfo *info;
  GFile *child;

  while (children && g_file_enumerator_iterate (children, &info, &child, NULL, NULL) && info)
    if (*g_file_info_get_name (info) != '.')
      {
        *is_apart |= g_file_info_get_file_type (info) != G_FILE_TYPE_DIRECTORY
                     && (piena_file_is_project (child)
                         || g_str_equal (g_file_info_get_name (info), PIENA_EXPORT_LIST));
        g_ptr_array_add (infos, g_object_ref (info));
      }
  return infos;
}

/* @real is @file without links. */
static void
visit (Listing *self, GFile *file, GFile *real, GFileType type)
{
  if ((type != G_FILE_TYPE_DIRECTORY && (type != G_FILE_TYPE_REGULAR || !has_map_name (file)))
      || g_hash_table_contains (self->seen, real))
    return;
  g_hash_table_add (self->seen, g_object_ref (real));
  if (type == G_FILE_TYPE_REGULAR)
    {
      add_map (self, file);
      return;
    }

  gboolean is_apart = FALSE;
  g_autoptr (GPtrArray) infos = list_children (file, &is_apart);

  if (self->folders)
    g_ptr_array_add (self->folders, g_object_ref (file));
  for (guint i = 0; i < infos->len && (!is_apart || file == self->root); i++)
    {
      g_autoptr (GFile) child = g_file_get_child (file, g_file_info_get_name (infos->pdata[i]));
      g_autoptr (GFile) real_child = g_file_get_child (real, g_file_info_get_name (infos->pdata[i]));

      if (g_file_info_get_file_type (infos->pdata[i]) == G_FILE_TYPE_SYMBOLIC_LINK)
        g_queue_push_tail (&self->links, g_steal_pointer (&child));
      else
        visit (self, child, real_child, g_file_info_get_file_type (infos->pdata[i]));
    }
}

static int
compare_found (gconstpointer first, gconstpointer second)
{
  const Found *a = first, *b = second;

  return strcmp (a->key, b->key) ?: g_strcmp0 (g_file_peek_path (a->file), g_file_peek_path (b->file));
}

GPtrArray *
piena_folder_list_maps (GFile *folder, GPtrArray *folders)
{
  g_autoptr (GFile) real_root = piena_file_dup_real (folder);
  g_autoptr (GHashTable) seen =
      g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, NULL);
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (Found));
  Listing self = { folder, real_root, G_QUEUE_INIT, seen, found, folders };
  GPtrArray *maps = g_ptr_array_new_with_free_func (g_object_unref);

  visit (&self, folder, real_root, G_FILE_TYPE_DIRECTORY);
  while (!g_queue_is_empty (&self.links))
    {
      g_autoptr (GFile) link = g_queue_pop_head (&self.links), real = piena_file_dup_real (link);

      if (!g_file_has_prefix (real_root, real))
        visit (&self, link, real, g_file_query_file_type (link, G_FILE_QUERY_INFO_NONE, NULL));
    }
  g_array_sort (found, compare_found);
  for (guint i = 0; i < found->len; i++)
    {
      g_ptr_array_add (maps, g_array_index (found, Found, i).file);
      g_free (g_array_index (found, Found, i).key);
    }
  return maps;
}

char *
piena_folder_dup_path (GFile *folder, GFile *file)
{
  g_autofree char *path = piena_file_dup_relative_path (folder, file);

  return path ? g_filename_display_name (path) : g_file_get_parse_name (file);
}

char *
piena_file_dup_stem (GFile *file)
{
  g_autofree char *name = g_file_get_basename (file);
  char *dot = strrchr (name, '.');

  if (dot && dot != name)
    *dot = '\0';
  return g_filename_display_name (name);
}
