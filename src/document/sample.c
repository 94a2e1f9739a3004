#include "document/sample.h"

#include "document/sample-words.h"
#include "document/starter.h"
#include "formats/files.h"
#include "formats/format.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#define FIRST_MAP "village.piena"
#define COPY_NAME "piena-sample"

static GFile *
dup_home (void)
{
  return g_file_new_build_filename (g_get_user_data_dir (), "piena", "samples", NULL);
}

/* Adds the paths of all files under @folder, relative to @top. Hidden files, which file managers leave, do
 * not count. */
static gboolean
list_files (GFile *top, GFile *folder, GPtrArray *paths, GError **error)
{
  g_autoptr (GFileEnumerator) children = g_file_enumerate_children (
      folder, "standard::name,standard::type", G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL, error);
  GFileInfo *info;
  GFile *child;

  while (children && g_file_enumerator_iterate (children, &info, &child, NULL, error))
    {
      if (!info)
        return TRUE;
      if (g_file_info_get_name (info)[0] == '.')
        continue;
      if (g_file_info_get_file_type (info) != G_FILE_TYPE_DIRECTORY)
        g_ptr_array_add (paths, g_file_get_relative_path (top, child));
      else if (!list_files (top, child, paths, error))
        break;
    }
  return FALSE;
}

/* Translators: the names of a storey of the sample's inn, and of a layer with flowers and pebbles. */
G_GNUC_UNUSED static const char *const own_layer_names[] = { N_ ("Upstairs"), N_ ("Countryside") };

/* The sample's other layers have the names that new ones get, so the catalogue has them. Returns whether any
 * name changed. */
static gboolean
translate_layers (PienaMap *map)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  gboolean changed = FALSE;

  for (guint i = 0; i < layers->len; i++)
    {
      PienaLayerInfo *info = piena_layer_get_info (layers->pdata[i]);
      g_autofree char *english = info->name;

      info->name = g_strdup (english && *english ? _ (english) : english);
      changed |= g_strcmp0 (info->name, english) != 0;
    }
  return changed;
}

/* What the copy of @file holds. */
static GBytes *
read_translated (GFile *file, GError **error)
{
  const PienaFormat *format = piena_format_for_map (file);
  const PienaIo io = { .file = file };
  g_autoptr (PienaMap) map = format ? piena_load_map (&io, NULL, NULL) : NULL;
  g_autoptr (GBytes) bytes = map && translate_layers (map) ? format->write_map (map, &io, error)
                                                           : piena_read_file (file, NULL, error);

  return bytes ? piena_sample_translate_words (file, bytes) : NULL;
}

static gboolean
is_unchanged (GFile *copy, const GPtrArray *paths, const GPtrArray *contents)
{
  g_autoptr (GPtrArray) present = g_ptr_array_new_with_free_func (g_free);
  gboolean same = list_files (copy, copy, present, NULL) && present->len == paths->len;

  for (guint i = 0; same && i < paths->len; i++)
    {
      g_autoptr (GFile) file = g_file_resolve_relative_path (copy, paths->pdata[i]);
      g_autoptr (GBytes) bytes = piena_read_file (file, NULL, NULL);

      same = bytes && g_bytes_equal (bytes, contents->pdata[i]);
    }
  return same;
}

static gboolean
make_folder (const char *path, GError **error)
{
  if (g_mkdir_with_parents (path, 0777) == 0)
    return TRUE;

  int cause = errno;
  g_autofree char *name = g_filename_display_name (path);
  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (cause), "%s: %s", name, g_strerror (cause));
  return FALSE;
}

/* Nothing is lost if this is cut short, as the next attempt makes another copy. */
static gboolean
write_copy (GFile *copy, const GPtrArray *paths, const GPtrArray *contents, GError **error)
{
  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *path = g_build_filename (g_file_peek_path (copy), paths->pdata[i], NULL);
      g_autofree char *folder = g_path_get_dirname (path);
      gsize size;
      const char *data = g_bytes_get_data (contents->pdata[i], &size);

      if (!make_folder (folder, error)
          || !g_file_set_contents_full (path, data, (gssize) size, G_FILE_SET_CONTENTS_NONE, 0666, error))
        return FALSE;
    }
  return TRUE;
}

static GFile *
find_or_make_copy (const GPtrArray *paths, const GPtrArray *contents, GError **error)
{
  static GMutex lock;
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&lock);
  g_autoptr (GFile) home = dup_home ();

  for (guint number = 1;; number++)
    {
      g_autofree char *name = number > 1 ? g_strdup_printf (COPY_NAME "-%u", number) : g_strdup (COPY_NAME);
      g_autoptr (GFile) copy = g_file_get_child (home, name);

      if (!g_file_query_exists (copy, NULL))
        return write_copy (copy, paths, contents, error) ? g_steal_pointer (&copy) : NULL;
      if (is_unchanged (copy, paths, contents))
        return g_steal_pointer (&copy);
    }
}

GFile *
piena_sample_dup_map (GError **error)
{
  g_autoptr (GFile) original = piena_starter_dup_file (NULL);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) contents = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);

  if (!list_files (original, original, paths, error))
    return NULL;
  for (guint i = 0; i < paths->len; i++)
    {
      g_autoptr (GFile) file = g_file_resolve_relative_path (original, paths->pdata[i]);
      GBytes *bytes = read_translated (file, error);

      if (!bytes)
        return NULL;
      g_ptr_array_add (contents, bytes);
    }

  g_autoptr (GFile) copy = find_or_make_copy (paths, contents, error);
  return copy ? g_file_get_child (copy, FIRST_MAP) : NULL;
}

gboolean
piena_sample_holds (GFile *file)
{
  g_autoptr (GFile) home = dup_home ();

  return g_file_has_prefix (file, home);
}

GFile *
piena_sample_dup_art_folder (PienaMap *map, GFile *file)
{
  g_autoptr (GFile) home = dup_home ();

  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    {
      GFile *source = piena_palette_get_info (piena_map_get_nth_palette (map, i))->source;
      g_autoptr (GFile) folder = source ? g_file_get_parent (source) : NULL;

      if (folder && g_file_has_parent (folder, home) && !g_file_has_prefix (file, folder))
        return g_steal_pointer (&folder);
    }
  return NULL;
}
