#include "document/starter.h"

#include "base/links.h"
#include "base/paths.h"
#include "document/project-folder.h"
#include "edit/palette/art-references.h"
#include "formats/files.h"
#include "formats/format.h"

#define COPY_NAME "starter-art"

GFile *
piena_starter_dup_file (const char *name)
{
  g_autofree char *path = piena_data_path ("starter");

  return g_file_new_build_filename (path, name, NULL);
}

static gboolean
uses_folder (PienaMap *map, GFile *folder)
{
  g_autoptr (GPtrArray) files = piena_map_list_files (map);

  for (guint i = 0; i < files->len; i++)
    if (g_file_has_parent (files->pdata[i], folder))
      return TRUE;
  return FALSE;
}

/* The rest of the folder is the sample project. */
static gboolean
is_art (GFile *file)
{
  g_autofree char *name = g_file_get_basename (file);

  return g_str_has_suffix (name, ".png") || g_str_has_suffix (name, ".piena-palette")
         || g_str_equal (name, "LICENSE.txt");
}

/* The contents of its art's files, by GFile. */
static GHashTable *
read_folder (GFile *folder, GError **error)
{
  g_autoptr (GHashTable) files = g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal,
                                                        g_object_unref, (GDestroyNotify) g_bytes_unref);
  g_autoptr (GFileEnumerator) children =
      g_file_enumerate_children (folder, G_FILE_ATTRIBUTE_STANDARD_NAME, G_FILE_QUERY_INFO_NONE, NULL, error);
  GFile *child;

  while (children && g_file_enumerator_iterate (children, NULL, &child, NULL, error))
    {
      if (!child)
        return g_steal_pointer (&files);
      if (!is_art (child))
        continue;

      GBytes *contents = piena_read_file (child, NULL, error);
      if (!contents)
        break;
      g_hash_table_insert (files, g_object_ref (child), contents);
    }
  return NULL;
}

static GFile *
place_in (GFile *folder, GFile *file)
{
  g_autofree char *name = g_file_get_basename (file);

  return g_file_get_child (folder, name);
}

static gboolean
exists (GFile *file)
{
  return g_file_query_file_type (file, G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL) != G_FILE_TYPE_UNKNOWN;
}

/* An earlier release wrote the same palette in an earlier version of the format. */
static gboolean
saves_as (GFile *file, GBytes *contents)
{
  const PienaFormat *format = piena_format_for_palette (file);
  const PienaGrid grid = piena_grid_make (64, 32, PIENA_SHAPE_INFINITE, 0, 0);
  const PienaIo io = { .file = file };
  g_autoptr (PienaPalette) palette = format ? piena_load_palette ("a", &grid, &io, NULL) : NULL;
  g_autoptr (GBytes) saved = palette ? format->write_palette (palette, &grid, &io, NULL) : NULL;

  return saved && g_bytes_equal (saved, contents);
}

static gboolean
agrees (GFile *folder, GHashTable *files)
{
  GHashTableIter iter;
  gpointer file, contents;

  g_hash_table_iter_init (&iter, files);
  while (g_hash_table_iter_next (&iter, &file, &contents))
    {
      g_autoptr (GFile) place = place_in (folder, file);
      g_autoptr (GBytes) there = piena_read_file (place, NULL, NULL);

      if (there ? !g_bytes_equal (there, contents) && !saves_as (place, contents) : exists (place))
        return FALSE;
    }
  return g_file_query_file_type (folder, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_DIRECTORY;
}

static GFile *
choose_folder (GFile *home, GHashTable *files, gboolean edited)
{
  for (guint number = 1;; number++)
    {
      g_autofree char *name = number > 1 ? g_strdup_printf (COPY_NAME "-%u", number) : g_strdup (COPY_NAME);
      g_autoptr (GFile) folder = g_file_get_child (home, name);

      if (!exists (folder) || (!edited && agrees (folder, files)))
        return g_steal_pointer (&folder);
    }
}

/* The maps of a project share one copy, in whichever folder they are. */
static GFile *
dup_home (GFile *map)
{
  g_autoptr (GFile) project = piena_file_find_project_file (map);

  return project ? g_file_get_parent (project) : piena_file_dup_folder (map);
}

gboolean
piena_starter_copy (PienaMap *map, GFile *starter, GFile *file, GFile *earlier, gboolean edited,
                    PienaCollection **copy, GError **error)
{
  g_autoptr (GFile) home = dup_home (file);

  if (!home || g_file_equal (home, starter) || !uses_folder (map, starter))
    return TRUE;

  g_autoptr (GHashTable) files = read_folder (starter, error);
  if (!files)
    return FALSE;

  g_autoptr (GFile) folder = earlier && g_file_has_parent (earlier, home)
                                 ? g_object_ref (earlier)
                                 : choose_folder (home, files, edited);
  g_autoptr (PienaCollection) made = piena_collection_new (folder);
  if (!exists (made->folder) && !g_file_make_directory (made->folder, NULL, error))
    return FALSE;

  GHashTableIter iter;
  gpointer original, contents;
  g_hash_table_iter_init (&iter, files);
  while (g_hash_table_iter_next (&iter, &original, &contents))
    {
      GFile *place = place_in (made->folder, original);

      g_hash_table_insert (made->places, g_object_ref (original), place);
      if (!exists (place) && !piena_write_file (place, contents, error))
        return FALSE;
    }
  *copy = g_steal_pointer (&made);
  return TRUE;
}

void
piena_starter_use_copy (PienaMap *map, const PienaCollection *copy)
{
  g_autoptr (PienaHistory) forgotten = piena_history_new (map);

  piena_history_begin (forgotten, "");
  piena_edit_move_files (forgotten, copy->places);
  piena_history_commit (forgotten);
}
