#include "document/collect.h"

#include "base/address.h"
#include "base/links.h"
#include "document/copies.h"
#include "edit/objects/references.h"
#include "edit/palette/art-references.h"
#include "formats/format.h"
#include "formats/prefabs.h"
#include "formats/tiled/mapping/templates.h"
#include "model/references.h"

#include <string.h>

/* A map or a palette that a property names. Its paths are relative, so it is written anew and not copied. */
typedef struct
{
  PienaMap *map;             /* for a palette, one that holds nothing else */
  const PienaFormat *format; /* NULL for a palette */
  GFile *place;              /* unowned */
  gboolean stays;            /* a prefab that lies in the folder, and is rewritten there */
} Linked;

typedef struct
{
  PienaCollection *collection;
  GFile *map_file, *home;
  GCancellable *cancellable;
  GHashTable *seen; /* GFile */
  GPtrArray *queue; /* GFile: those to collect, in the order in which they were met */
  GArray *linked;   /* Linked */
  PienaMap *map;
} Collector;

static GHashTable *
file_table_new (GDestroyNotify free_value)
{
  return g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, free_value);
}

PienaCollection *
piena_collection_new (GFile *folder)
{
  PienaCollection *collection = g_new (PienaCollection, 1);

  collection->folder = g_object_ref (folder);
  collection->places = file_table_new (g_object_unref);
  collection->missing = g_ptr_array_new_with_free_func (g_object_unref);
  return collection;
}

/* A file whose path could not be saved counts as lying outside, so that its copy gets a name that can. */
static gboolean
is_within (GFile *folder, GFile *file)
{
  g_autofree char *path = piena_file_dup_relative_path (folder, file);

  return path && !g_str_has_prefix (path, "../") && g_utf8_validate (path, -1, NULL);
}

/* The name of @file in @folder, in UTF-8. @tail goes before the extension, or in its place. */
static GFile *
renamed (GFile *folder, GFile *file, const char *tail, gboolean keep_extension)
{
  g_autofree char *bytes = g_file_get_basename (file), *name = g_utf8_make_valid (bytes, -1);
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

/* Enters a name for @file that is free, or with @may_reuse one that holds a copy of it. Returns it, unowned.
 */
static GFile *
choose_place (PienaCollection *collection, GFile *file, gboolean may_reuse)
{
  for (guint number = 1;; number++)
    {
      g_autofree char *tail = number > 1 ? g_strdup_printf ("-%u", number) : g_strdup ("");
      g_autoptr (GFile) place = renamed (collection->folder, file, tail, TRUE);
      gboolean exists =
          g_file_query_file_type (place, G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL) != G_FILE_TYPE_UNKNOWN;

      if (exists ? may_reuse && piena_file_is_copy (file, place)
                 : !g_hash_table_find (collection->places, is_place, place))
        {
          g_hash_table_insert (collection->places, g_object_ref (file), place);
          return g_steal_pointer (&place);
        }
    }
}

static PienaPalette *
find_palette (PienaMap *map, GFile *file)
{
  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    {
      PienaPalette *palette = piena_map_get_nth_palette (map, i);
      GFile *source = piena_palette_get_info (palette)->source;

      if (source && g_file_equal (source, file))
        return palette;
    }
  return NULL;
}

/* An address such as "game://intro" in a property is the game's business, but "C:/song.ogg" is a lost file.
 * A map shows without the definitions of its atlases, and a copy of one would name the wrong pictures.
 */
static gboolean
names_a_file (const PienaReference *reference)
{
  g_autofree char *text = PIENA_IS_ADDRESS (reference->file) ? g_file_get_parse_name (reference->file) : NULL;

  if (reference->type == PIENA_REFERENCE_ATLAS)
    return FALSE;
  return reference->type != PIENA_REFERENCE_FILE
         || (g_strcmp0 (reference->path, PIENA_TILED_TEMPLATE) != 0
             && (!text || !g_uri_peek_scheme (text) || text[1] == ':'));
}

static PienaReferenceAction
enqueue (PienaReference *reference, gpointer data)
{
  Collector *self = data;
  GFile *file = reference->file;

  if (!g_hash_table_contains (self->seen, file) && names_a_file (reference))
    {
      g_hash_table_add (self->seen, g_object_ref (file));

      /* A folder that holds the map cannot be brought into it. */
      if ((reference->type == PIENA_REFERENCE_PREFAB || !is_within (self->home, file))
          && !is_within (file, self->home) && !piena_file_is_same (file, self->map_file))
        g_ptr_array_add (self->queue, g_object_ref (file));
    }
  return PIENA_REFERENCE_KEEP;
}

/* Returns FALSE if @file is no map or palette that Piena reads. */
static gboolean
collect_linked (Collector *self, GFile *file)
{
  const PienaGrid *grid = piena_map_get_grid (self->map);
  const PienaIo io = { .file = file };
  Linked linked = { 0 };

  if (piena_format_for_map (file))
    linked.map = piena_load_map (&io, &linked.format, NULL);

  if (linked.map && linked.format->is_read_only)
    g_clear_object (&linked.map);

  g_autoptr (PienaPalette) palette =
      !linked.map && piena_format_for_palette (file) ? piena_load_palette ("a", grid, &io, NULL) : NULL;
  if (palette)
    {
      linked = (Linked){ .map = piena_map_new (grid) };
      piena_map_insert_palette (linked.map, -1, palette);
    }
  if (!linked.map)
    return FALSE;
  linked.stays = is_within (self->home, file);
  linked.place = linked.stays ? file : choose_place (self->collection, file, FALSE);
  g_array_append_val (self->linked, linked);
  piena_map_visit_references (linked.map, PIENA_REFERENCES_TO_FILES, enqueue, self);
  return TRUE;
}

static gboolean
collect_file (Collector *self, GFile *file, GError **error)
{
  PienaCollection *collection = self->collection;
  PienaPalette *palette = find_palette (self->map, file);
  GFileType type = g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL);

  /* The art of a prefab shows in the map, wherever the prefab itself lies. */
  if (is_within (self->home, file))
    {
      collect_linked (self, file);
      return TRUE;
    }
  if (palette ? piena_palette_get_info (palette)->missing
              : type != G_FILE_TYPE_REGULAR && type != G_FILE_TYPE_DIRECTORY)
    {
      g_ptr_array_add (collection->missing, g_object_ref (file));
      return TRUE;
    }
  if (!g_file_query_exists (collection->folder, NULL)
      && !g_file_make_directory (collection->folder, NULL, error))
    return FALSE;
  if (!palette && collect_linked (self, file))
    return TRUE;

  GFile *place = choose_place (collection, file, !palette);
  return palette || g_file_query_exists (place, NULL)
         || piena_file_copy (file, place, self->cancellable, error);
}

static gboolean
write_linked (const Linked *linked, const PienaCollection *collection, GError **error)
{
  g_autoptr (PienaHistory) history = piena_history_new (linked->map);
  const PienaIo io = { .file = linked->place };

  piena_history_begin (history, "");
  piena_collection_apply (collection, history);
  piena_history_commit (history);
  if (linked->stays && piena_history_count (history) == 0)
    return TRUE;
  return linked->format ? piena_save_map (linked->map, linked->format, &io, error)
                        : piena_save_palette (piena_map_get_nth_palette (linked->map, 0),
                                              piena_map_get_grid (linked->map), &io, error);
}

static void
clear_linked (gpointer linked)
{
  g_object_unref (((Linked *) linked)->map);
}

PienaCollection *
piena_collect_files (PienaMap *map, GFile *file, PienaProgress *progress, GError **error)
{
  g_autoptr (GFile) home = piena_file_dup_folder (file), folder = renamed (home, file, "-art", FALSE);
  g_autoptr (PienaCollection) collection = piena_collection_new (folder);
  g_autoptr (GHashTable) seen = file_table_new (NULL);
  g_autoptr (GPtrArray) queue = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GArray) linked = g_array_new (FALSE, FALSE, sizeof (Linked));
  Collector self = { collection, file,  home,   piena_progress_get_cancellable (progress),
                     seen,       queue, linked, map };

  g_array_set_clear_func (linked, clear_linked);
  piena_map_visit_references (map, PIENA_REFERENCES_TO_FILES, enqueue, &self);
  for (guint i = 0; i < queue->len; i++)
    if (!piena_progress_step (progress, (double) i / queue->len, error)
        || !collect_file (&self, queue->pdata[i], error))
      return NULL;
  /* From the end, so that a prefab is there before those that hold it. */
  for (guint i = linked->len; i-- > 0;)
    if (!write_linked (&g_array_index (linked, Linked, i), collection, error))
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

      if (!template || !template->file || is_within (home, template->file)
          || !g_file_query_exists (template->file, NULL))
        continue;

      PienaObject *object = piena_object_copy (objects->pdata[i]);
      piena_properties_set (&object->properties, PIENA_TILED_TEMPLATE, NULL);
      piena_edit_set_object (history, object);
      count++;
    }
  return count;
}

static PienaReferenceAction
leave_atlas (PienaReference *reference, gpointer home)
{
  if (is_within (home, reference->file))
    return PIENA_REFERENCE_KEEP;
  reference->file = NULL;
  return PIENA_REFERENCE_CHANGE;
}

guint
piena_collection_apply (const PienaCollection *collection, PienaHistory *history)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (piena_history_get_map (history));
  g_autoptr (GFile) home = g_file_get_parent (collection->folder);
  guint count = 0;

  piena_edit_move_files (history, collection->places);
  piena_edit_rewrite_references (history, PIENA_REFERENCE_ATLAS, leave_atlas, home);
  if (piena_load_prefabs (piena_history_get_map (history), &(PienaIo){ 0 }))
    piena_history_follow (history);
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
