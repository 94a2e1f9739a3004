#include "document/missing.h"

#include "document/palette-reread.h"
#include "edit/map/replace.h"
#include "edit/palette/art-references.h"
#include "formats/tiled/tiled.h"

#include <glib/gi18n-lib.h>

static gboolean
is_missing_palette (PienaPalette *palette, GFile *file)
{
  const PienaPaletteInfo *info = piena_palette_get_info (palette);

  return info->missing && info->source && g_file_equal (info->source, file);
}

static gboolean
names_missing_palette (PienaMap *map, GFile *file)
{
  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    if (is_missing_palette (piena_map_get_nth_palette (map, i), file))
      return TRUE;
  return FALSE;
}

GPtrArray *
piena_list_missing_files (PienaMap *map)
{
  g_autoptr (GPtrArray) files = piena_map_list_files (map);
  GPtrArray *missing = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < files->len; i++)
    if (names_missing_palette (map, files->pdata[i]) || !g_file_query_exists (files->pdata[i], NULL))
      g_ptr_array_add (missing, g_object_ref (files->pdata[i]));
  return missing;
}

/* Where @file is if it moved as @lost did, or NULL. */
static GFile *
follow_move (GFile *file, GFile *lost, GFile *found)
{
  g_autofree char *way = piena_io_relative (&(PienaIo){ .file = lost }, file);
  g_autofree char *name = g_file_get_basename (file);
  const char *paths[] = { way, name };

  for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      g_autoptr (GFile) place = piena_io_resolve (&(PienaIo){ .file = found }, paths[i]);

      if (!g_file_equal (place, found)
          && g_file_query_file_type (place, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_REGULAR)
        return g_steal_pointer (&place);
    }
  return NULL;
}

static gboolean
add_find (PienaFinds *finds, PienaMap *map, GFile *file, GFile *place, GError **error)
{
  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    {
      PienaPalette *palette = piena_map_get_nth_palette (map, i);

      if (!is_missing_palette (palette, file))
        continue;

      PienaPalette *read = piena_load_palette (piena_palette_get_key (palette), piena_map_get_grid (map),
                                               &(PienaIo){ .file = place }, error);
      if (!read)
        return FALSE;
      g_ptr_array_add (finds->palettes, read);
    }
  g_hash_table_insert (finds->places, g_object_ref (file), g_object_ref (place));
  return TRUE;
}

static gboolean
is_picture (GFile *file, PienaProgress *progress, GError **error)
{
  g_autoptr (PienaImage) image = piena_image_new (file);
  g_autoptr (cairo_surface_t) surface = piena_image_load (image, progress, error);

  return surface != NULL;
}

PienaFinds *
piena_locate_files (PienaMap *map, GFile *lost, GFile *found, PienaProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) missing = piena_list_missing_files (map);
  g_autoptr (PienaFinds) finds = g_new (PienaFinds, 1);

  finds->places =
      g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, g_object_unref);
  finds->palettes = g_ptr_array_new_with_free_func (g_object_unref);
  if ((!names_missing_palette (map, lost) && !is_picture (found, progress, error))
      || !add_find (finds, map, lost, found, error))
    return NULL;

  for (guint i = 0; i < missing->len; i++)
    {
      GFile *file = missing->pdata[i];
      g_autoptr (GFile) place = g_file_equal (file, lost) ? NULL : follow_move (file, lost, found);

      if (!piena_progress_step (progress, (double) i / missing->len, error))
        return NULL;

      /* A palette that cannot be read there stays on the list. */
      if (place)
        add_find (finds, map, file, place, NULL);
    }
  return g_steal_pointer (&finds);
}

static void
fill_palette (PienaHistory *history, PienaPalette *palette, PienaPalette *cut)
{
  PienaPaletteInfo *info = piena_palette_get_info (cut);

  g_clear_pointer (&info->reference_extra, g_variant_unref);
  info->reference_extra = piena_extra_ref (piena_palette_get_info (palette)->reference_extra);
  piena_edit_replace_palette (history, palette, cut);
}

static void
cut_pictures (PienaHistory *history, PienaMap *before)
{
  PienaMap *map = piena_history_get_map (history);

  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    {
      PienaPalette *palette = piena_map_get_nth_palette (map, i);
      g_autoptr (PienaPalette) cut = piena_tiled_cut_relinked_pictures (
          palette, piena_map_get_nth_palette (before, i), piena_map_get_grid (map));

      if (cut)
        fill_palette (history, palette, cut);
    }
}

static void
place_objects (PienaHistory *history)
{
  PienaMap *map = piena_history_get_map (history);
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint k = 0; k < objects->len; k++)
        {
          PienaObject *placed = piena_tiled_place_relinked_object (map, objects->pdata[k]);

          if (placed)
            piena_edit_set_object (history, placed);
        }
    }
}

void
piena_finds_apply (const PienaFinds *finds, PienaDocument *document)
{
  PienaHistory *history = piena_document_get_history (document);
  PienaMap *map = piena_document_get_map (document);
  g_autoptr (PienaMap) before = piena_map_copy (map);

  piena_history_begin (history, _ ("Locate Files"));
  piena_edit_move_files (history, finds->places);
  cut_pictures (history, before);
  for (guint i = 0; i < finds->palettes->len; i++)
    {
      PienaPalette *read = finds->palettes->pdata[i];
      PienaPalette *palette = piena_map_find_palette (map, piena_palette_get_key (read));

      if (!palette || !is_missing_palette (palette, piena_palette_get_info (read)->source))
        continue;

      gboolean renumbered;
      g_autoptr (PienaMap) found = piena_map_copy_with_palette (map, read, &renumbered, NULL);
      if (renumbered)
        piena_edit_replace_map (history, found);
      else
        piena_edit_replace_palette (history, palette,
                                    piena_map_find_palette (found, piena_palette_get_key (read)));
      piena_document_note_palette_read (document, palette);
    }
  place_objects (history);
  piena_history_commit (history);
}

void
piena_finds_free (PienaFinds *finds)
{
  g_hash_table_unref (finds->places);
  g_ptr_array_unref (finds->palettes);
  g_free (finds);
}
