#include "edit/palette/art-references.h"

#include "edit/objects/references.h"

PienaMap *
piena_map_copy_references (PienaMap *map)
{
  PienaMap *copy = piena_map_new (piena_map_get_grid (map));
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);

  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    {
      g_autoptr (PienaPalette) palette = piena_palette_copy (piena_map_get_nth_palette (map, i), NULL);

      piena_map_insert_palette (copy, -1, palette);
    }
  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_layer_type (layers->pdata[i]) == PIENA_LAYER_IMAGE)
      {
        g_autoptr (PienaLayer) layer = piena_layer_copy (layers->pdata[i]);

        piena_layer_insert (piena_map_get_root (copy), -1, layer);
      }
  return copy;
}

typedef struct
{
  GPtrArray *files;
  GHashTable *seen;
} Listing;

static PienaReferenceAction
note_file (PienaReference *reference, gpointer data)
{
  Listing *listing = data;

  if (!g_hash_table_contains (listing->seen, reference->file))
    {
      g_hash_table_add (listing->seen, reference->file);
      g_ptr_array_add (listing->files, g_object_ref (reference->file));
    }
  return PIENA_REFERENCE_KEEP;
}

GPtrArray *
piena_map_list_files (PienaMap *map)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_file_hash, (GEqualFunc) g_file_equal);
  Listing listing = { g_ptr_array_new_with_free_func (g_object_unref), seen };

  piena_map_visit_references (map, PIENA_REFERENCE_PICTURE | PIENA_REFERENCE_PALETTE, note_file, &listing);
  return listing.files;
}

static PienaReferenceAction
move_file (PienaReference *reference, gpointer places)
{
  reference->file = g_hash_table_lookup (places, reference->file);
  return reference->file ? PIENA_REFERENCE_CHANGE : PIENA_REFERENCE_KEEP;
}

void
piena_edit_move_files (PienaHistory *history, GHashTable *places)
{
  piena_edit_rewrite_references (history, PIENA_REFERENCES_TO_FILES, move_file, places);
}
