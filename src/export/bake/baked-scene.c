#include "export/bake/baked-scene.h"

#include "export/bake/crests.h"
#include "export/bake/seams.h"
#include "render/list/draw-list.h"
#include "render/paint/order-patches.h"

/* The share of its cells that a tile of a surface covers at least. */
#define SURFACE_SHARE 0.75

/* Pixels a side, up to which slices are joined into one piece however much of it stays clear, and at all. */
#define SMALL_PIECE 128
#define MAX_JOINED_PIECE 512

typedef struct
{
  PienaProgress *progress;
  gboolean only_animated;
  GArray *baked;        /* PienaBakedPiece */
  GHashTable *surfaces; /* each picture once */
  GArray *pending;      /* PienaPiece: consecutive pieces of the draw list that make one baked piece */
  gboolean cancelled;
  PienaRect pending_rect; /* around the pending pieces */
  double pending_area;    /* of their own rectangles */
} Baker;

/* The blit of @piece with another @tile_frame of its tile art, or its own if that is NULL. */
static PienaBlit
blit_in_frame (const PienaPiece *piece, const PienaTileFrame *tile_frame)
{
  PienaBlit blit = piece->blit;

  if (!tile_frame)
    return blit;
  if (blit.flags & PIENA_BLIT_WARPED)
    {
      double x = (double) tile_frame->sprite->pixels.width / blit.sprite->pixels.width;
      double y = (double) tile_frame->sprite->pixels.height / blit.sprite->pixels.height;
      PienaPlacement warp = blit.warp;

      blit.sprite = tile_frame->sprite;
      blit.warp =
          (PienaPlacement){ warp.xx * x, warp.yx * y, warp.xy * x, warp.yy * y, warp.x0 * x, warp.y0 * y };
      return blit;
    }

  PienaTileArt in_frame = *piece->tile_art;
  in_frame.frame = tile_frame;
  piena_tile_art_place (&in_frame, piena_to_fine (blit.box.x) - in_frame.left,
                        piena_to_fine (blit.box.y) - in_frame.top, &blit);
  return blit;
}

static PienaBakedFrame
draw_pieces (GHashTable *surfaces, const PienaPiece *pieces, guint count, const PienaTileFrame *tile_frame)
{
  PienaRect rect = { 0 };

  for (guint i = 0; i < count; i++)
    {
      PienaBlit blit = blit_in_frame (&pieces[i], tile_frame);
      rect = piena_rect_union (rect, piena_blit_get_ink (&blit));
    }
  /* Only an object scaled up beyond reason is larger than any picture may be. */
  if (piena_rect_is_empty (rect) || MAX (rect.width, rect.height) > PIENA_MAX_PICTURE_SIDE)
    return (PienaBakedFrame){ 0 };

  PienaRaster raster = piena_blank_raster_new (rect);
  G_GNUC_UNUSED g_autofree guint32 *owned = raster.pixels.data;
  for (guint i = 0; i < count; i++)
    {
      PienaBlit blit = blit_in_frame (&pieces[i], tile_frame);
      piena_blit_draw (&blit, &raster);
    }
  return piena_baked_frame_trim (&raster, surfaces);
}

static gboolean
is_animated (const PienaPiece *piece)
{
  return piece->tile_art && piece->tile_art->n_frames > 1 && !piece->is_cliff;
}

/* A flat tile that leaves much of its cells clear is a decal, under which the ground shows anyway. */
static gboolean
is_surface (const PienaPiece *piece)
{
  const PienaTileArt *tile_art = piece->tile_art;
  const PienaSprite *sprite = tile_art->frames[0].sprite;
  const PienaGrid *grid = piena_map_get_grid (piece->scene_layer->tile_arts->map);
  double opaque = 0;

  if (piece->is_cliff || tile_art->element->piece == PIENA_SET_PIECE_ROOF)
    return TRUE;
  if (piece->object || !(tile_art->flat || tile_art->is_slope))
    return FALSE;
  for (int y = 0; y < sprite->pixels.height; y++)
    opaque += sprite->rows[y].solid_end - sprite->rows[y].solid_start;
  return opaque * tile_art->width / sprite->pixels.width * tile_art->height / sprite->pixels.height
         >= SURFACE_SHARE * tile_art->footprint.pie * tile_art->footprint.na * grid->cell_width
                * grid->cell_height / 2;
}

static void
flush_pending (Baker *baker)
{
  const PienaPiece *pieces = (const PienaPiece *) baker->pending->data;
  guint count = baker->pending->len;

  if (count == 0)
    return;

  PienaBakedPiece baked = { .part = pieces->part,
                            .depth = pieces->depth,
                            .of = piena_piece_get_hit (pieces),
                            .frames = is_animated (pieces) ? piena_baked_frames_new () : NULL,
                            .cells = { pieces->cell.pie, pieces->cell.na, pieces->tile_art->footprint.pie,
                                       pieces->tile_art->footprint.na },
                            .is_surface = is_surface (pieces),
                            .level = piena_piece_get_level (pieces),
                            .is_wall = pieces->tile_art->is_wall && !pieces->is_cliff,
                            .edge = pieces->edge };
  for (guint i = 0; baked.frames && i < pieces->tile_art->n_frames; i++)
    {
      PienaBakedFrame frame = draw_pieces (baker->surfaces, pieces, count, &pieces->tile_art->frames[i]);

      frame.duration = pieces->tile_art->frames[i].duration;
      g_array_append_val (baked.frames, frame);
    }
  piena_baked_pieces_add (baker->baked, draw_pieces (baker->surfaces, pieces, count, NULL), baked);
  g_array_set_size (baker->pending, 0);
  baker->pending_rect = (PienaRect){ 0 };
  baker->pending_area = 0;
}

static gboolean
belong_together (const PienaPiece *a, const PienaPiece *b)
{
  return a->scene_layer == b->scene_layer && a->object == b->object && piena_cell_equal (a->cell, b->cell)
         && a->depth == b->depth && a->part == b->part && a->is_cliff == b->is_cliff && a->edge == b->edge;
}

/* The two ends of a large building have one depth, and a piece with both would be mostly clear. */
static gboolean
is_worth_joining (const Baker *baker, PienaRect ink)
{
  PienaRect both = piena_rect_union (baker->pending_rect, ink);
  double area = (double) both.width * both.height;

  return area <= SMALL_PIECE * SMALL_PIECE
         || (both.width <= MAX (MAX_JOINED_PIECE, MAX (baker->pending_rect.width, ink.width))
             && area <= 1.25 * (baker->pending_area + (double) ink.width * ink.height));
}

static void
take_piece (const PienaPiece *piece, gpointer data)
{
  Baker *baker = data;

  if (baker->cancelled || (baker->only_animated && !is_animated (piece)))
    return;

  PienaRect ink = piece->tile_art ? piena_blit_get_ink (&piece->blit) : (PienaRect){ 0 };
  if (baker->pending->len > 0
      && (!belong_together (piece, &g_array_index (baker->pending, PienaPiece, 0))
          || !is_worth_joining (baker, ink)))
    {
      flush_pending (baker);
      baker->cancelled = g_cancellable_is_cancelled (piena_progress_get_cancellable (baker->progress));
    }
  baker->pending_rect = piena_rect_union (baker->pending_rect, ink);
  baker->pending_area += (double) ink.width * ink.height;
  if (piece->tile_art)
    g_array_append_val (baker->pending, *piece);
  else
    g_array_append_vals (baker->baked,
                         &(PienaBakedPiece){ .part = piece->part, .of = piena_piece_get_hit (piece) }, 1);
}

static void
take_order_patch (const PienaRaster *patch, double depth, gpointer data)
{
  Baker *baker = data;

  piena_baked_pieces_add (baker->baked, piena_baked_frame_trim (patch, baker->surfaces),
                          (PienaBakedPiece){ .part = PIENA_PART_THINGS, .depth = depth });
}

/* The sort is stable, which keeps the draw list's order. */
static int
compare_pieces (gconstpointer first, gconstpointer second)
{
  const PienaBakedPiece *a = first, *b = second;

  if (a->part != b->part)
    return (int) a->part - (int) b->part;
  return a->part == PIENA_PART_THINGS ? (a->depth > b->depth) - (a->depth < b->depth) : 0;
}

static GArray *
bake (PienaScene *scene, PienaParts parts, gboolean only_animated, PienaProgress *progress, GError **error)
{
  g_autoptr (GArray) baked = piena_baked_pieces_new ();
  g_autoptr (GHashTable) surfaces = piena_surface_set_new ();
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (PienaPiece));
  g_autoptr (PienaProgress) patching = piena_progress_new_part (progress, 0.7, 0.85);
  g_autoptr (PienaProgress) closing = piena_progress_new_part (progress, 0.85, 1);
  PienaRect bounds = piena_scene_get_bounds (scene);
  PienaRaster everything = piena_raster_of_rect (bounds);
  Baker baker = { progress, only_animated, baked, surfaces, pending, FALSE };

  if (parts & PIENA_PART_THINGS && !piena_bake_crests (scene, baked, surfaces, progress, error))
    return NULL;
  piena_draw_list_walk (
      piena_scene_prepare (scene),
      &(PienaDrawQuery){ .raster = &everything, .parts = parts, .for_characters = TRUE, .for_formula = TRUE },
      take_piece, &baker);
  flush_pending (&baker);
  if (parts & PIENA_PART_THINGS
      && !piena_order_patches_foreach (piena_scene_prepare (scene), bounds, take_order_patch, &baker,
                                       patching, error))
    return NULL;
  g_array_sort (baked, compare_pieces);
  if (!only_animated && !piena_close_seams (baked, surfaces, closing, error))
    return NULL;
  return piena_progress_step (progress, 1, error) ? g_steal_pointer (&baked) : NULL;
}

GArray *
piena_bake_pieces (PienaScene *scene, PienaParts parts, PienaProgress *progress, GError **error)
{
  return bake (scene, parts, FALSE, progress, error);
}

GArray *
piena_bake_animated_ground_pieces (PienaScene *scene, PienaProgress *progress, GError **error)
{
  return bake (scene, PIENA_PART_GROUND, TRUE, progress, error);
}

GArray *
piena_bake_frames (PienaScene *scene, PienaTile tile, const GArray *frames)
{
  const PienaSceneState *scene_state = piena_scene_prepare (scene);
  GArray *pictures = piena_baked_frames_new ();

  for (guint i = 0; i < frames->len; i++)
    {
      const PienaFrame *frame = &g_array_index (frames, PienaFrame, i);
      PienaPiece piece = { .blit.tint = PIENA_WHITE };

      piena_tile_art_place (piena_tile_art_table_get_for_actor (
                                scene_state->tile_arts, piena_map_get_element (scene_state->map, tile), frame,
                                piena_map_get_palette (scene_state->map, tile), tile),
                            0, piena_to_fine (scene_state->grid->cell_height / -2.0), &piece.blit);

      PienaBakedFrame picture = draw_pieces (NULL, &piece, 1, NULL);
      picture.duration = frame->duration;
      g_array_append_val (pictures, picture);
    }
  return pictures;
}
