#include "project/change/uses.h"

#include "base/links.h"
#include "base/parallel.h"
#include "edit/objects/instances.h"
#include "edit/objects/references.h"
#include "model/adoption.h"
#include "project/change/all-files.h"
#include "project/change/definition-edit.h"

#include <glib/gi18n-lib.h>

#define MAX_PLACES 100 /* of objects, and of cells */

/* Queries */

PienaUseQuery *
piena_use_query_new_for_elements (PienaDocument *document, const GArray *tiles)
{
  PienaUseQuery *query = g_atomic_rc_box_new0 (PienaUseQuery);

  query->file = g_object_ref (piena_document_get_file (document));
  query->map = piena_history_copy_map (piena_document_get_history (document));
  query->tiles = g_array_copy ((GArray *) tiles);
  return query;
}

PienaUseQuery *
piena_use_query_new_for_class (const char *name)
{
  PienaUseQuery *query = g_atomic_rc_box_new0 (PienaUseQuery);

  query->class_name = g_strdup (name);
  return query;
}

static void
clear_query (gpointer data)
{
  PienaUseQuery *query = data;

  g_free (query->class_name);
  g_clear_object (&query->file);
  g_clear_object (&query->map);
  g_clear_pointer (&query->tiles, g_array_unref);
}

void
piena_use_query_unref (PienaUseQuery *query)
{
  g_atomic_rc_box_release_full (query, clear_query);
}

static void
add_tile (GArray *tiles, PienaPalette *palette, guint id)
{
  PienaTile tile = piena_tile_make (piena_palette_get_slot (palette), id);

  if (piena_palette_lookup (palette, id))
    g_array_append_val (tiles, tile);
}

/* Adds to @tiles the elements of @palette that are the @wanted one of the palette @home. */
static void
add_same (GArray *tiles, PienaPalette *palette, PienaPalette *home, const PienaElement *wanted,
          gboolean is_own_map)
{
  GFile *source = piena_palette_get_info (palette)->source,
        *home_source = piena_palette_get_info (home)->source;

  if (source && home_source
          ? piena_file_is_same (source, home_source)
          : is_own_map && g_str_equal (piena_palette_get_key (palette), piena_palette_get_key (home)))
    add_tile (tiles, palette, wanted->id);
  else if (!is_own_map && wanted->image && !(source && home_source))
    for (guint i = 0; i < piena_palette_count (palette); i++)
      {
        const PienaElement *element = piena_palette_get_nth (palette, i);

        if (g_strcmp0 (element->name, wanted->name) == 0 && piena_element_same_art (element, wanted))
          add_tile (tiles, palette, element->id);
      }
}

/* The query's elements as tiles of @map. */
static GArray *
list_tiles (const PienaUseQuery *query, PienaMap *map, GFile *file)
{
  GArray *tiles = g_array_new (FALSE, FALSE, sizeof (PienaTile));
  gboolean is_own_map = file && piena_file_is_same (file, query->file);

  for (guint i = 0; i < query->tiles->len; i++)
    {
      PienaTile tile = g_array_index (query->tiles, PienaTile, i);
      const PienaElement *wanted = piena_map_get_element (query->map, tile);

      for (guint j = 0; wanted && j < piena_map_count_palettes (map); j++)
        add_same (tiles, piena_map_get_nth_palette (map, j), piena_map_get_palette (query->map, tile), wanted,
                  is_own_map);
    }
  return tiles;
}

static gboolean
is_class (const char *name, const char *wanted)
{
  return name && g_ascii_strcasecmp (name, wanted) == 0;
}

PienaUses
piena_use_query_find (const PienaUseQuery *query, PienaMap *map, GFile *file, PienaCells *cells,
                      GArray *objects)
{
  if (!query->class_name)
    {
      g_autoptr (GArray) tiles = list_tiles (query, map, file);

      return tiles->len ? piena_map_find_uses (map, tiles, cells, objects) : (PienaUses){ 0 };
    }

  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  PienaUses uses = { 0 };
  for (guint i = 0; i < layers->len; i++)
    for (guint j = 0; j < piena_layer_get_objects (layers->pdata[i])->len; j++)
      {
        const PienaObject *object = piena_layer_get_objects (layers->pdata[i])->pdata[j];

        if (!is_class (piena_object_get_class (object, piena_map_get_element (map, object->tile)),
                       query->class_name))
          continue;
        uses.objects++;
        g_array_append_val (objects, object->id);
      }
  return uses;
}

/* Searching */

typedef struct
{
  const PienaUseQuery *query;
  PienaLoader *loader;
  PienaProgress *progress;
  GPtrArray *files;
  PienaFileUses **found; /* for each file, or NULL */
  int n_done;            /* atomic */
} Search;

static void
clear_place (gpointer data)
{
  g_free (((PienaUsePlace *) data)->label);
}

static void
file_uses_free (gpointer data)
{
  PienaFileUses *found = data;

  g_object_unref (found->file);
  g_array_unref (found->places);
  g_free (found->fault);
  g_free (found);
}

static void
add_cell (PienaCell cell, guint32 value, gpointer data)
{
  PienaFileUses *found = data;
  PienaUsePlace place = { .cell = cell };

  if (found->places->len < MIN (found->uses.objects, MAX_PLACES) + MAX_PLACES)
    g_array_append_val (found->places, place);
}

static void
search_file (guint index, gpointer data)
{
  Search *search = data;
  GFile *file = search->files->pdata[index];

  if (piena_file_is_palette (file)
      || !piena_progress_step (search->progress,
                               g_atomic_int_add (&search->n_done, 1) / (double) search->files->len, NULL))
    return;

  g_autoptr (GError) error = NULL;
  g_autoptr (PienaMap) map = piena_loader_load_map (search->loader, &(PienaIo){ .file = file }, &error);
  g_autoptr (PienaCells) cells = piena_cells_new ();
  g_autoptr (GArray) objects = g_array_new (FALSE, FALSE, sizeof (guint));
  PienaUses uses = map ? piena_use_query_find (search->query, map, file, cells, objects) : (PienaUses){ 0 };
  if (map && !uses.cells && !uses.objects)
    return;

  PienaFileUses *found = search->found[index] = g_new (PienaFileUses, 1);
  *found = (PienaFileUses){ g_object_ref (file), uses, g_array_new (FALSE, FALSE, sizeof (PienaUsePlace)),
                            map ? NULL : g_strdup (error->message) };
  g_array_set_clear_func (found->places, clear_place);
  for (guint i = 0; i < MIN (objects->len, MAX_PLACES); i++)
    {
      const PienaObject *object = piena_map_get_object (map, g_array_index (objects, guint, i));
      PienaUsePlace place = { object->id,
                              piena_object_dup_label (object, piena_map_get_element (map, object->tile)),
                              piena_object_get_cell (object) };

      g_array_append_val (found->places, place);
    }
  piena_cells_foreach (cells, add_cell, found);
}

GPtrArray *
piena_use_query_search (const PienaUseQuery *query, GFile *folder, PienaLoader *loader,
                        PienaProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) files = piena_folder_list_all_files (folder),
                        results = g_ptr_array_new_with_free_func (file_uses_free);
  g_autofree PienaFileUses **found = g_new0 (PienaFileUses *, files->len);

  piena_parallel_for (files->len, search_file, &(Search){ query, loader, progress, files, found, 0 });
  for (guint i = 0; i < files->len; i++)
    if (found[i])
      g_ptr_array_add (results, found[i]);
  return piena_progress_step (progress, 1, error) ? g_steal_pointer (&results) : NULL;
}

/* Replacing */

typedef struct
{
  PienaUseQuery *query, *replacement;
} Replacing;

static void
replacing_free (gpointer data)
{
  piena_use_query_unref (((Replacing *) data)->query);
  piena_use_query_unref (((Replacing *) data)->replacement);
  g_free (data);
}

static PienaTile
bring_replacement (const PienaUseQuery *replacement, PienaHistory *history, GFile *file)
{
  g_autoptr (GArray) own = list_tiles (replacement, piena_history_get_map (history), file);
  g_autoptr (GHashTable) known = g_hash_table_new (NULL, NULL);
  PienaMapChanger changer = piena_edit_get_changer (history);

  if (own->len > 0)
    return g_array_index (own, PienaTile, 0);
  return piena_map_adopt_tile (&changer, replacement->map, g_array_index (replacement->tiles, PienaTile, 0),
                               known);
}

static gboolean
has_uses (PienaMap *map, const GArray *tiles)
{
  PienaUses uses = piena_map_find_uses (map, tiles, NULL, NULL);

  return uses.cells || uses.objects;
}

/* The cells of an instance follow its prefab. */
static gboolean
replace_elements (PienaHistory *history, GFile *file, gpointer data, GError **error)
{
  const Replacing *replacing = data;
  PienaMap *map = piena_history_get_map (history);
  g_autoptr (GArray) tiles = list_tiles (replacing->query, map, file);

  if (!has_uses (map, tiles))
    return TRUE;
  piena_edit_lift_derived_cells (history);

  PienaTile replacement = bring_replacement (replacing->replacement, history, file);
  if (!replacement)
    return piena_refuse (error, _ ("A map can have at most %u palettes."), PIENA_MAX_SLOT);
  piena_edit_replace_uses (history, tiles, replacement);
  return TRUE;
}

gboolean
piena_project_change_replace_elements (PienaProjectChange *change, PienaUseQuery *query,
                                       PienaUseQuery *replacement, GError **error)
{
  PienaTile tile = g_array_index (replacement->tiles, PienaTile, 0);
  GFile *source = piena_palette_get_info (piena_map_get_palette (replacement->map, tile))->source;
  g_autoptr (PienaPalette) saved = source ? piena_load_palette ("a", piena_map_get_grid (replacement->map),
                                                                &(PienaIo){ .file = source }, NULL)
                                          : NULL;

  if (source && !(saved && piena_palette_lookup (saved, piena_tile_id (tile))))
    return piena_refuse (error, "%s",
                         _ ("The element is not in its palette’s file yet. Save the map, and try again."));

  Replacing replacing = { g_atomic_rc_box_acquire (query), g_atomic_rc_box_acquire (replacement) };
  piena_project_change_add_inherited_edit (change, replace_elements, g_memdup2 (&replacing, sizeof replacing),
                                           replacing_free);
  return TRUE;
}

static const char *
replace_class (const PienaValueRewrite *rewrite, const char *name)
{
  const PienaDefinitionEdit *edit = (const PienaDefinitionEdit *) rewrite;

  return is_class (name, edit->name) ? edit->new_name : NULL;
}

void
piena_project_change_replace_class (PienaProjectChange *change, const char *name, const char *new_name)
{
  piena_definition_edit_add (change, NULL, name, new_name)->rewrite.class_name = replace_class;
}
