#include "document/collect.h"

#include "edit/elements.h"
#include "formats/files.h"

#include <string.h>

/* Returns the file to name in place of @file, unowned, or NULL to keep it. */
typedef struct
{
  GFile *(*func) (GFile *file, gpointer data);
  gpointer data;
} Mover;

static gboolean
move_image (PienaImage **image, const Mover *mover)
{
  GFile *place = *image && (*image)->file ? mover->func ((*image)->file, mover->data) : NULL;

  if (!place)
    return FALSE;

  g_autoptr (PienaImage) old = *image;
  *image = piena_image_copy (old);
  g_set_object (&(*image)->file, place);
  return TRUE;
}

static gboolean
move_frames (GArray **frames, const Mover *mover)
{
  gboolean moved = FALSE;

  /* Splicing nothing gives an array of our own. */
  piena_frames_splice (frames, 0, 0, NULL, 0);
  for (guint i = 0; *frames && i < (*frames)->len; i++)
    moved |= move_image (&g_array_index (*frames, PienaFrame, i).image, mover);
  return moved;
}

/* A copy of @element if any of its pictures moves, else NULL. */
static PienaElement *
move_element (const PienaElement *element, const Mover *mover)
{
  g_autoptr (PienaElement) copy = piena_element_copy (element);
  gboolean moved = move_image (&copy->image, mover);

  moved |= move_frames (&copy->frames, mover);
  for (int direction = 0; direction < PIENA_N_DIRECTIONS; direction++)
    moved |= move_frames (&copy->directions[direction], mover);
  return moved ? g_steal_pointer (&copy) : NULL;
}

static gboolean move_map (PienaHistory *history, const Mover *mover);

static gboolean
move_stamps (PienaPaletteInfo *info, const Mover *mover)
{
  gboolean moved = FALSE;

  for (guint i = 0; i < info->stamps->len; i++)
    {
      PienaStamp *stamp = &g_array_index (info->stamps, PienaStamp, i);
      g_autoptr (PienaMap) copy = piena_map_copy (stamp->map);
      g_autoptr (PienaHistory) history = piena_history_new (copy);

      piena_history_begin (history, "");
      moved |= move_map (history, mover);
      piena_history_commit (history);
      g_set_object (&stamp->map, copy);
    }
  return moved;
}

static gboolean
move_palette (PienaHistory *history, PienaPalette *palette, const Mover *mover)
{
  g_autoptr (PienaPaletteInfo) info = piena_palette_info_copy (piena_palette_get_info (palette));
  GFile *place = info->source ? mover->func (info->source, mover->data) : NULL;
  gboolean moved = move_stamps (info, mover) || place;

  if (place)
    g_set_object (&info->source, place);
  if (moved)
    piena_edit_set_palette_info (history, palette, g_steal_pointer (&info));
  for (guint i = 0; i < piena_palette_count (palette); i++)
    {
      PienaElement *element = move_element (piena_palette_get_nth (palette, i), mover);

      if (element)
        piena_edit_set_element (history, palette, element);
      moved |= element != NULL;
    }
  return moved;
}

static gboolean
move_map (PienaHistory *history, const Mover *mover)
{
  PienaMap *map = piena_history_get_map (history);
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  gboolean moved = FALSE;

  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    moved |= move_palette (history, piena_map_get_nth_palette (map, i), mover);
  for (guint i = 0; i < layers->len; i++)
    {
      g_autoptr (PienaLayerInfo) info = piena_layer_info_copy (piena_layer_get_info (layers->pdata[i]));

      if (!move_image (&info->image, mover))
        continue;
      piena_edit_set_layer_info (history, layers->pdata[i], g_steal_pointer (&info));
      moved = TRUE;
    }
  return moved;
}

static GFile *
note_file (GFile *file, gpointer files)
{
  if (!g_ptr_array_find_with_equal_func (files, file, (GEqualFunc) g_file_equal, NULL))
    g_ptr_array_add (files, g_object_ref (file));
  return NULL;
}

GPtrArray *
piena_collect_list_files (PienaMap *map)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (PienaMap) copy = piena_map_copy (map);
  g_autoptr (PienaHistory) history = piena_history_new (copy);

  piena_history_begin (history, "");
  move_map (history, &(Mover){ note_file, files });
  piena_history_rollback (history);
  return files;
}

/* @tail goes before the extension, or in its place. */
static GFile *
renamed (GFile *folder, GFile *file, const char *tail, gboolean keep_extension)
{
  g_autofree char *name = g_file_get_basename (file);
  const char *extension = strrchr (name, '.') ?: name + strlen (name);
  g_autofree char *result =
      g_strdup_printf ("%.*s%s%s", (int) (extension - name), name, tail, keep_extension ? extension : "");

  return g_file_get_child (folder, result);
}

static gboolean
is_place (gpointer key, gpointer value, gpointer place)
{
  return g_file_equal (value, place);
}

/* A name that is free, or that has just @contents. */
static GFile *
find_place (const PienaCollection *collection, GFile *file, GBytes *contents)
{
  for (guint number = 1;; number++)
    {
      g_autofree char *tail = number > 1 ? g_strdup_printf ("-%u", number) : g_strdup ("");
      g_autoptr (GFile) place = renamed (collection->folder, file, tail, TRUE);
      g_autoptr (GBytes) there = contents ? piena_read_file (place, NULL, NULL) : NULL;

      if (there ? g_bytes_equal (there, contents)
                : !g_file_query_exists (place, NULL)
                      && !g_hash_table_find (collection->places, is_place, place))
        return g_steal_pointer (&place);
    }
}

static const PienaPaletteInfo *
find_palette (PienaMap *map, GFile *file)
{
  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    {
      const PienaPaletteInfo *info = piena_palette_get_info (piena_map_get_nth_palette (map, i));

      if (info->source && g_file_equal (info->source, file))
        return info;
    }
  return NULL;
}

static gboolean
collect_file (PienaCollection *collection, PienaMap *map, GFile *file, GError **error)
{
  const PienaPaletteInfo *palette = find_palette (map, file);
  g_autoptr (GBytes) contents = NULL;

  if (palette ? palette->missing : !g_file_query_exists (file, NULL))
    {
      g_ptr_array_add (collection->missing, g_object_ref (file));
      return TRUE;
    }
  if (!g_file_query_exists (collection->folder, NULL)
      && !g_file_make_directory (collection->folder, NULL, error))
    return FALSE;
  if (!palette)
    {
      contents = piena_read_file (file, NULL, error);
      if (!contents)
        return FALSE;
    }

  GFile *place = find_place (collection, file, contents);
  g_hash_table_insert (collection->places, g_object_ref (file), place);
  return palette || g_file_query_exists (place, NULL) || piena_write_file (place, contents, error);
}

PienaCollection *
piena_collect_files (PienaMap *map, GFile *file, PienaProgress *progress, GError **error)
{
  g_autoptr (GFile) home = g_file_get_parent (file);
  g_autoptr (GPtrArray) files = piena_collect_list_files (map);
  g_autoptr (PienaCollection) collection = g_new0 (PienaCollection, 1);

  collection->folder = renamed (home, file, "-art", FALSE);
  collection->places =
      g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, g_object_unref);
  collection->missing = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < files->len; i++)
    if (!piena_progress_step (progress, (double) i / files->len, error)
        || (!g_file_has_prefix (files->pdata[i], home)
            && !collect_file (collection, map, files->pdata[i], error)))
      return NULL;
  return g_steal_pointer (&collection);
}

static GFile *
look_up_place (GFile *file, gpointer places)
{
  return g_hash_table_lookup (places, file);
}

void
piena_collection_apply (const PienaCollection *collection, PienaHistory *history)
{
  move_map (history, &(Mover){ look_up_place, collection->places });
}

void
piena_collection_free (PienaCollection *collection)
{
  g_object_unref (collection->folder);
  g_hash_table_unref (collection->places);
  g_ptr_array_unref (collection->missing);
  g_free (collection);
}
