/* Finds art that a part of a scene needs and cannot have. */
#include "render/list/draw-list.h"
#include "render/scene.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  PienaScene *scene;
  PienaRect rect;
  GHashTable *checked; /* PienaTileArtTable */
  GError *error;
} Search;

static void
check_tile (Search *search, const PienaTileArt *tile_art)
{
  PienaPalette *palette = piena_map_get_palette (piena_scene_get_map (search->scene), tile_art->tile);
  const PienaElement *element = tile_art->element;
  PienaRect part;

  if (tile_art->missing)
    {
      g_set_error (&search->error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                   _ ("The map shows element %u, which no palette holds."), element->id);
      return;
    }

  const PienaFrame *frame =
      element->frames && element->frames->len > 0
          ? &g_array_index (element->frames, PienaFrame, tile_art->frame - tile_art->frames)
          : NULL;
  const PienaImage *image = piena_frame_get_picture (frame, element, palette, &part);
  if (!piena_art_check_picture (piena_scene_get_art (search->scene), image, part, &search->error))
    {
      g_autofree char *label = piena_element_dup_label (element);
      g_prefix_error (&search->error, _ ("“%s” cannot be shown. "), label);
    }
}

static void
check_piece (const PienaPiece *piece, gpointer data)
{
  Search *search = data;
  const PienaTileArt *tile_art =
      piece->is_cliff && piece->tile_art->cliff ? piece->tile_art->cliff : piece->tile_art;

  if (search->error || !piena_rect_overlaps (piece->blit.box, search->rect))
    return;
  if (!tile_art)
    piena_art_check_image (piena_scene_get_art (search->scene),
                           piena_layer_get_info (piece->scene_layer->layer)->image, &search->error);
  else if (!tile_art->mask_strips && g_hash_table_add (search->checked, (gpointer) tile_art))
    check_tile (search, tile_art);
}

gboolean
piena_scene_check_art (PienaScene *self, PienaRect rect, GError **error)
{
  g_autoptr (GHashTable) checked = g_hash_table_new (NULL, NULL);
  Search search = { self, rect, checked, NULL };
  PienaRaster raster = piena_raster_of_rect (rect);

  piena_draw_list_walk (piena_scene_prepare (self),
                        &(PienaDrawQuery){ .raster = &raster, .parts = PIENA_PART_ALL }, check_piece,
                        &search);
  if (search.error)
    g_propagate_error (error, search.error);
  return !search.error;
}
