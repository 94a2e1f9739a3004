#include "edit/palette/art-references.h"

#include "edit/palette/elements.h"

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

static GFile *
note_file (GFile *file, gpointer data)
{
  Listing *listing = data;

  if (!g_hash_table_contains (listing->seen, file))
    {
      g_hash_table_add (listing->seen, file);
      g_ptr_array_add (listing->files, g_object_ref (file));
    }
  return NULL;
}

GPtrArray *
piena_map_list_files (PienaMap *map)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_file_hash, (GEqualFunc) g_file_equal);
  Listing listing = { g_ptr_array_new_with_free_func (g_object_unref), seen };
  g_autoptr (PienaMap) copy = piena_map_copy_references (map);
  g_autoptr (PienaHistory) history = piena_history_new (copy);

  piena_history_begin (history, "");
  move_map (history, &(Mover){ note_file, &listing });
  piena_history_rollback (history);
  return listing.files;
}

static GFile *
look_up_place (GFile *file, gpointer places)
{
  return g_hash_table_lookup (places, file);
}

void
piena_edit_move_files (PienaHistory *history, GHashTable *places)
{
  move_map (history, &(Mover){ look_up_place, places });
}
