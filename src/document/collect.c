#include "document/collect.h"

#include "edit/palette/art-references.h"
#include "formats/files.h"
#include "formats/tiled/mapping/templates.h"

#include <string.h>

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
  g_autoptr (GPtrArray) files = piena_map_list_files (map);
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

/* A copy of a template would name tilesets where they were; but its objects have all that it gives them. */
static guint
detach_templates (PienaHistory *history, PienaLayer *layer, GFile *home)
{
  const GPtrArray *objects = piena_layer_get_objects (layer);
  guint count = 0;

  for (guint i = 0; i < objects->len; i++)
    {
      const PienaProperty *template =
          piena_properties_find (((PienaObject *) objects->pdata[i])->properties, PIENA_TILED_TEMPLATE);

      if (!template || !template->file || g_file_has_prefix (template->file, home)
          || !g_file_query_exists (template->file, NULL))
        continue;

      PienaObject *object = piena_object_copy (objects->pdata[i]);
      piena_properties_set (&object->properties, PIENA_TILED_TEMPLATE, NULL);
      piena_edit_set_object (history, object);
      count++;
    }
  return count;
}

guint
piena_collection_apply (const PienaCollection *collection, PienaHistory *history)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (piena_history_get_map (history));
  g_autoptr (GFile) home = g_file_get_parent (collection->folder);
  guint count = 0;

  piena_edit_move_files (history, collection->places);
  for (guint i = 0; i < layers->len; i++)
    count += detach_templates (history, layers->pdata[i], home);
  return count;
}

void
piena_collection_free (PienaCollection *collection)
{
  g_object_unref (collection->folder);
  g_hash_table_unref (collection->places);
  g_ptr_array_unref (collection->missing);
  g_free (collection);
}
