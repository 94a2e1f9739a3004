#include "import/import.h"

#include "edit/map/background.h"
#include "edit/palette/palettes.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define ATTRIBUTES "standard::name,standard::type,standard::is-hidden,standard::is-symlink"

/* "tile2" before "tile10", and the same in every locale, since the order becomes that of the palette. */
static int
compare_names (gconstpointer first, gconstpointer second)
{
  g_autofree char *a = g_file_get_parse_name (*(GFile *const *) first);
  g_autofree char *b = g_file_get_parse_name (*(GFile *const *) second);
  g_autofree char *key_a = g_utf8_casefold (a, -1);
  g_autofree char *key_b = g_utf8_casefold (b, -1);

  return strverscmp (key_a, key_b) ?: strcmp (a, b);
}

/* Links to folders are not followed, since they may lead in a circle. */
static gboolean
list_folder (GFile *folder, GPtrArray *found, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFileEnumerator) children =
      g_file_enumerate_children (folder, ATTRIBUTES, G_FILE_QUERY_INFO_NONE, cancellable, error);
  GFileInfo *info;
  GFile *child;

  while (children && g_file_enumerator_iterate (children, &info, &child, cancellable, error))
    {
      if (!info || found->len > PIENA_MAX_IMPORT_FILES)
        return TRUE;
      if (g_file_info_get_is_hidden (info))
        continue;
      if (g_file_info_get_file_type (info) == G_FILE_TYPE_REGULAR && piena_file_is_picture (child))
        g_ptr_array_add (found, g_object_ref (child));
      if (g_file_info_get_file_type (info) == G_FILE_TYPE_DIRECTORY && !g_file_info_get_is_symlink (info)
          && !list_folder (child, found, cancellable, error))
        return FALSE;
    }
  return FALSE;
}

GPtrArray *
piena_import_read_files (const GPtrArray *files, GFile *map_file, const PienaGrid *grid,
                         PienaProgress *progress, GError **error)
{
  GCancellable *cancellable = piena_progress_get_cancellable (progress);
  g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_import_file_unref);

  for (guint i = 0; i < files->len; i++)
    if (g_file_query_file_type (files->pdata[i], G_FILE_QUERY_INFO_NONE, cancellable)
        != G_FILE_TYPE_DIRECTORY)
      g_ptr_array_add (found, g_object_ref (files->pdata[i]));
    else if (!list_folder (files->pdata[i], found, cancellable, error))
      return NULL;
  if (found->len > PIENA_MAX_IMPORT_FILES)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                   _ ("There are more than %d pictures. Add them a folder at a time."),
                   PIENA_MAX_IMPORT_FILES);
      return NULL;
    }

  g_ptr_array_sort (found, compare_names);
  for (guint i = 0; i < found->len; i++)
    {
      if (i > 0 && g_file_equal (found->pdata[i], found->pdata[i - 1]))
        continue;

      g_autoptr (PienaProgress) part =
          piena_progress_new_part (progress, (double) i / found->len, (i + 1.0) / found->len);
      PienaImportFile *source = piena_import_file_read (found->pdata[i], map_file, grid, part, error);
      if (!source)
        return NULL;
      g_ptr_array_add (sources, source);
    }
  return g_steal_pointer (&sources);
}

GArray *
piena_import_apply (PienaHistory *history, PienaArt *art, const GPtrArray *sources, PienaPalette *palette,
                    const char *name, GError **error)
{
  g_autoptr (GPtrArray) elements = g_ptr_array_new ();
  GArray *tiles = NULL;

  for (guint i = 0; i < sources->len; i++)
    g_ptr_array_extend (elements, ((PienaImportFile *) sources->pdata[i])->elements, NULL, NULL);

  piena_history_begin (history, elements->len ? _ ("Add Art") : _ ("Add Background"));
  for (guint i = 0; i < sources->len; i++)
    {
      const PienaImportFile *source = sources->pdata[i];

      if (!source->problem && source->cut.use != PIENA_USE_NOTHING)
        piena_art_set_surface (art, source->image, source->surface);
      if (!source->problem && source->cut.use == PIENA_USE_BACKGROUND)
        piena_edit_add_background (history, source->image, source->name,
                                   PIENA_POINT (cairo_image_surface_get_width (source->surface),
                                                cairo_image_surface_get_height (source->surface)));
    }
  if (!elements->len)
    tiles = g_array_new (FALSE, FALSE, sizeof (PienaTile));
  else if ((palette = palette ?: piena_edit_new_palette (history, name, error)))
    tiles = piena_edit_add_elements (history, palette, elements, error);

  if (tiles)
    piena_history_commit (history);
  else
    piena_history_rollback (history);
  return tiles;
}
