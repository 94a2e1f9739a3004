#include "formats/cocos/pictures.h"

#include <glib/gi18n-lib.h>

#define LEVELS_UP 3       /* from "assets/resources/map/data" to "assets" */
#define MAX_NEIGHBOURS 64 /* folders that are looked into on each level */

static GFile *
find_in (GFile *folder, const char *name)
{
  static const char *const endings[] = { "/slices", ".jpg", ".png" };

  for (guint i = 0; i < G_N_ELEMENTS (endings); i++)
    {
      g_autofree char *path = g_strconcat (name, endings[i], NULL);
      g_autoptr (GFile) beside = g_file_get_child (folder, "map.json");
      g_autoptr (GFile) file = piena_io_resolve (&(PienaIo){ .file = beside }, path);

      if (g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL)
          == (i == 0 ? G_FILE_TYPE_DIRECTORY : G_FILE_TYPE_REGULAR))
        return g_steal_pointer (&file);
    }
  return NULL;
}

static GFile *
find_below (GFile *folder, const char *name)
{
  GFile *found = find_in (folder, name), *child;
  g_autoptr (GFileEnumerator) children =
      found ? NULL
            : g_file_enumerate_children (folder, "standard::name,standard::type", G_FILE_QUERY_INFO_NONE,
                                         NULL, NULL);
  GFileInfo *info;

  for (int n_folders = 0; !found && children && n_folders < MAX_NEIGHBOURS
                          && g_file_enumerator_iterate (children, &info, &child, NULL, NULL) && info;)
    if (g_file_info_get_file_type (info) == G_FILE_TYPE_DIRECTORY)
      {
        found = find_in (child, name);
        n_folders++;
      }
  return found;
}

/* Outside the "assets" of a project, a folder of that name nearby may belong to another game. */
static GFile *
find_in_assets (GFile *folder, const char *name, int levels, gboolean *is_in_assets)
{
  g_autofree char *own_name = g_file_get_basename (folder);
  g_autoptr (GFile) parent = g_file_get_parent (folder);

  *is_in_assets = g_strcmp0 (own_name, "assets") == 0;

  GFile *above =
      !*is_in_assets && parent && levels > 0 ? find_in_assets (parent, name, levels - 1, is_in_assets) : NULL;
  return above ?: *is_in_assets ? find_below (folder, name) : NULL;
}

PienaImage *
piena_cocos_find_background (const char *name, int width, int height, const PienaIo *io)
{
  g_autoptr (GFile) folder = io->file ? g_file_get_parent (io->file) : NULL;
  gboolean is_in_assets;
  g_autoptr (GFile) found =
      folder ? find_in (folder, name) ?: find_in_assets (folder, name, LEVELS_UP, &is_in_assets) : NULL;
  g_autofree char *path = g_strconcat (name, "/slices", NULL);
  g_autoptr (GFile) expected = found ? NULL : piena_io_resolve (io, path);
  PienaImage *image = piena_image_new (found ?: expected);

  if (!found || g_file_query_file_type (found, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_DIRECTORY)
    image->slices =
        (PienaSliceOrder){ .is_sliced = TRUE, .from_bottom = TRUE, .width = width, .height = height };
  image->width = width;
  image->height = height;
  if (!found)
    piena_io_warn (io, _ ("The folder “%s” with the map’s background was not found beside it."), path);
  return image;
}
