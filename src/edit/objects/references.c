#include "edit/objects/references.h"

static void
set_map_info (gpointer history, PienaMapInfo *info)
{
  piena_edit_set_map_info (history, info);
}

static void
set_layer_info (gpointer history, PienaLayer *layer, PienaLayerInfo *info)
{
  piena_edit_set_layer_info (history, layer, info);
}

static void
set_chunk (gpointer history, PienaLayer *layer, PienaCell cell, PienaChunk *chunk)
{
  piena_edit_set_chunk (history, layer, cell, chunk);
  piena_chunk_unref (chunk);
}

static void
set_object (gpointer history, PienaObject *object)
{
  piena_edit_set_object (history, object);
}

static void
set_palette_info (gpointer history, PienaPalette *palette, PienaPaletteInfo *info)
{
  piena_edit_set_palette_info (history, palette, info);
}

static void
set_element (gpointer history, PienaPalette *palette, PienaElement *element)
{
  piena_edit_set_element (history, palette, element);
}

static void
remove_object (gpointer history, guint id)
{
  piena_edit_remove_object (history, id);
}

static void
insert_layer (gpointer history, PienaLayer *group, int position, PienaLayer *layer)
{
  piena_edit_insert_layer (history, group, position, layer);
}

static void
add_palette (gpointer history, PienaPalette *palette)
{
  piena_edit_insert_palette (history, -1, palette);
}

static const PienaMapSetters setters = { set_map_info,  set_layer_info,   set_chunk,
                                         set_object,    set_palette_info, set_element,
                                         remove_object, insert_layer,     add_palette };

PienaMapChanger
piena_edit_get_changer (PienaHistory *history)
{
  return (PienaMapChanger){ piena_history_get_map (history), &setters, history };
}

gboolean
piena_edit_rewrite_references (PienaHistory *history, PienaReferenceType types, PienaReferenceFunc func,
                               gpointer data)
{
  if (types & (PIENA_REFERENCE_ELEMENT | PIENA_REFERENCES_TO_FILES))
    piena_history_mark_wholesale (history);
  return piena_map_rewrite_references (piena_history_get_map (history), &(PienaVisitor){ types, func, data },
                                       &setters, history);
}

static PienaReferenceAction
release_orphan (PienaReference *reference, gpointer data)
{
  PienaMap **maps = data; /* before and now */

  return !reference->path && piena_map_get_object (maps[0], reference->id)
                 && !piena_map_get_object (maps[1], reference->id)
             ? PIENA_REFERENCE_CLEAR
             : PIENA_REFERENCE_KEEP;
}

void
piena_edit_release_orphans (PienaHistory *history, PienaMap *before)
{
  PienaMap *maps[] = { before, piena_history_get_map (history) };

  piena_edit_rewrite_references (history, PIENA_REFERENCE_OBJECT, release_orphan, maps);
}

/* Names */

GHashTable *
piena_map_count_names (PienaMap *map)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  GHashTable *names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = 0; j < objects->len; j++)
        {
          const char *name = ((PienaObject *) objects->pdata[j])->name;

          if (name && *name)
            g_hash_table_insert (names, g_strdup (name),
                                 GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (names, name)) + 1));
        }
    }
  return names;
}

char *
piena_names_dup_free (GHashTable *names, const char *stem)
{
  char *name = g_strdup (stem);

  for (guint number = 2; g_hash_table_contains (names, name); number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s %u", stem, number);
    }
  return name;
}

typedef struct
{
  const PienaObject *old;
  const char *name; /* NULL to name it by its id */
} Renaming;

static PienaReferenceAction
follow_name (PienaReference *reference, gpointer data)
{
  const Renaming *renaming = data;

  if (reference->map || !g_str_equal (reference->name, renaming->old->name))
    return PIENA_REFERENCE_KEEP;
  reference->type = renaming->name ? PIENA_REFERENCE_NAME : PIENA_REFERENCE_OBJECT;
  reference->name = renaming->name;
  reference->id = renaming->old->id;
  return PIENA_REFERENCE_CHANGE;
}

void
piena_edit_rename_object (PienaHistory *history, guint id, const char *name)
{
  PienaMap *map = piena_history_get_map (history);
  g_autoptr (PienaObject) old = piena_object_ref (piena_map_get_object (map, id));

  name = name && *name ? name : NULL;
  if (!old || g_strcmp0 (old->name, name) == 0)
    return;

  g_autoptr (GHashTable) names = piena_map_count_names (map);
  PienaObject *object = piena_object_copy (old);
  g_free (object->name);
  object->name = g_strdup (name);
  piena_edit_set_object (history, object);

  /* What names several objects stays with the others: renaming is how one tells them apart. */
  if (old->name && GPOINTER_TO_UINT (g_hash_table_lookup (names, old->name)) == 1)
    piena_edit_rewrite_references (
        history, PIENA_REFERENCE_NAME, follow_name,
        &(Renaming){ old, name && !g_hash_table_contains (names, name) ? name : NULL });
}

static gboolean
has_layer_called (PienaMap *map, const char *name)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);

  for (guint i = 0; i < layers->len; i++)
    if (g_str_equal (piena_layer_get_info (layers->pdata[i])->name, name))
      return TRUE;
  return FALSE;
}

void
piena_edit_update_layer (PienaHistory *history, PienaLayer *layer, PienaLayerInfo *info)
{
  PienaMap *map = piena_history_get_map (history);
  GVariant *settings = piena_map_get_info (map)->export_settings;
  g_autoptr (GVariant) omitted =
      settings ? g_variant_lookup_value (settings, "omit_layers", G_VARIANT_TYPE ("av")) : NULL;
  g_autoptr (GVariant) old_name =
      g_variant_ref_sink (g_variant_new_string (piena_layer_get_info (layer)->name));
  g_auto (GVariantBuilder) names = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("av"));
  gboolean follows = FALSE;

  piena_edit_set_layer_info (history, layer, info);
  for (gsize i = 0; omitted && i < g_variant_n_children (omitted); i++)
    {
      g_autoptr (GVariant) name = NULL;

      g_variant_get_child (omitted, i, "v", &name);
      if (g_variant_equal (name, old_name)
          && !g_str_equal (info->name, g_variant_get_string (old_name, NULL)))
        {
          follows = TRUE;
          g_variant_builder_add (&names, "v", g_variant_new_string (info->name));
          if (!has_layer_called (map, g_variant_get_string (old_name, NULL)))
            continue;
        }
      g_variant_builder_add (&names, "v", name);
    }
  if (!follows)
    return;

  PienaMapInfo *changed = piena_map_info_copy (piena_map_get_info (map));
  piena_extra_set (&changed->export_settings, "omit_layers", g_variant_builder_end (&names));
  piena_edit_set_map_info (history, changed);
}

/* What a merge repeated */

typedef struct
{
  PienaHolder holder;
  guint former_id, chosen;
  const char *path;
  gboolean is_still_named;
} Choice;

static gboolean
is_same_holder (PienaHolder a, PienaHolder b)
{
  return a.object || b.object ? a.object == b.object
                              : a.layer == b.layer && a.palette == b.palette && a.element == b.element;
}

static PienaReferenceAction
choose_object (PienaReference *reference, gpointer data)
{
  Choice *choice = data;

  if (reference->map || reference->id != choice->former_id)
    return PIENA_REFERENCE_KEEP;
  if (!is_same_holder (reference->holder, choice->holder) || g_strcmp0 (reference->path, choice->path) != 0)
    {
      choice->is_still_named = TRUE;
      return PIENA_REFERENCE_KEEP;
    }
  reference->id = choice->chosen;
  return PIENA_REFERENCE_CHANGE;
}

void
piena_edit_choose_object (PienaHistory *history, PienaHolder holder, const char *path, guint former_id,
                          guint chosen)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (piena_history_get_map (history));
  Choice choice = { holder, former_id, chosen, path, FALSE };

  piena_edit_rewrite_references (history, PIENA_REFERENCE_OBJECT, choose_object, &choice);
  for (guint i = 0; !choice.is_still_named && i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = 0; j < objects->len; j++)
        if (((PienaObject *) objects->pdata[j])->former_id == former_id)
          {
            PienaObject *object = piena_object_copy (objects->pdata[j]);

            object->former_id = 0;
            piena_edit_set_object (history, object);
          }
    }
}

static PienaReferenceAction
choose_element (PienaReference *reference, gpointer data)
{
  const PienaTile *tiles = data; /* the one that kept the id, and the one that was meant */

  if (reference->holder.palette || reference->tile != tiles[0])
    return PIENA_REFERENCE_KEEP;
  reference->tile = tiles[1];
  return PIENA_REFERENCE_CHANGE;
}

void
piena_edit_choose_element (PienaHistory *history, PienaTile tile, gboolean is_meant)
{
  PienaMap *map = piena_history_get_map (history);
  const PienaElement *old = piena_map_get_element (map, tile);

  if (!old || old->former_id == PIENA_NO_ELEMENT)
    return;

  PienaTile tiles[] = { piena_tile_make (piena_tile_slot (tile), (guint) old->former_id),
                        tile & ~PIENA_FLIPS };
  PienaElement *element = piena_element_copy (old);
  element->former_id = PIENA_NO_ELEMENT;
  piena_edit_set_element (history, piena_map_get_palette (map, tile), element);
  if (is_meant)
    piena_edit_rewrite_references (history, PIENA_REFERENCE_ELEMENT, choose_element, tiles);
}

static PienaReferenceAction
choose_palette (PienaReference *reference, gpointer data)
{
  PienaPalette **palettes = data; /* the one that kept the key, and the one that was meant */
  guint id = piena_tile_id (reference->tile);

  if (reference->holder.palette || piena_tile_slot (reference->tile) != piena_palette_get_slot (palettes[0])
      || !piena_palette_lookup (palettes[1], id))
    return PIENA_REFERENCE_KEEP;
  reference->tile = piena_tile_make (piena_palette_get_slot (palettes[1]), id);
  return PIENA_REFERENCE_CHANGE;
}

void
piena_edit_choose_palette (PienaHistory *history, PienaPalette *palette, gboolean is_meant)
{
  PienaMap *map = piena_history_get_map (history);
  PienaPalette *palettes[] = { piena_map_find_key_holder (map, palette), palette };

  if (!palettes[0])
    return;

  PienaMapInfo *info = piena_map_info_copy (piena_map_get_info (map));
  piena_extra_set (&info->former_keys, piena_palette_get_key (palette), NULL);
  piena_edit_set_map_info (history, info);
  if (is_meant)
    piena_edit_rewrite_references (history, PIENA_REFERENCE_ELEMENT, choose_palette, palettes);
}
