#include "export/bake/baked-scene.h"

#include "render/paint/painter.h"

typedef struct
{
  const PienaSceneState *scene_state;
  PienaProgress *progress;
  GArray *cutouts;
  GHashTable *surfaces; /* each picture once */
  GArray *pending;      /* PienaPiece: consecutive pieces that make one cutout */
  gboolean cancelled;
} Cutter;

static guint
surface_hash (gconstpointer surface)
{
  PienaPixels pixels = piena_pixels_of_surface ((cairo_surface_t *) surface);
  guint hash = pixels.width;

  for (int y = 0; y < pixels.height; y++)
    for (int x = y % 4; x < pixels.width; x += 4)
      hash = hash * 31 + piena_pixels_row (&pixels, y)[x];
  return hash;
}

static gboolean
surface_equal (gconstpointer first, gconstpointer second)
{
  PienaPixels a = piena_pixels_of_surface ((cairo_surface_t *) first),
              b = piena_pixels_of_surface ((cairo_surface_t *) second);

  return a.width == b.width && a.height == b.height && memcmp (a.data, b.data, a.stride * a.height * 4) == 0;
}

static void
cutout_clear (gpointer data)
{
  PienaBakedPiece *cutout = data;

  cairo_surface_destroy (cutout->surface);
  g_clear_pointer (&cutout->frames, g_array_unref);
}

static void
frame_clear (gpointer frame)
{
  cairo_surface_destroy (((PienaBakedFrame *) frame)->surface);
}

static GArray *
frames_new (void)
{
  GArray *frames = g_array_new (FALSE, FALSE, sizeof (PienaBakedFrame));

  g_array_set_clear_func (frames, frame_clear);
  return frames;
}

static PienaRaster
make_raster (PienaRect rect)
{
  PienaRaster raster = piena_raster_of_rect (rect);

  raster.pixels = piena_pixels_alloc (rect.width, rect.height);
  piena_pixels_fill (&raster.pixels, 0);
  return raster;
}

/* What is not transparent of @raster, which is freed. It shares an equal picture among @surfaces, if given.
 */
static PienaBakedFrame
trim (GHashTable *surfaces, PienaRaster raster)
{
  G_GNUC_UNUSED g_autofree guint32 *owned = raster.pixels.data;
  PienaRect ink = piena_pixels_get_ink (&raster.pixels);

  if (piena_rect_is_empty (ink))
    return (PienaBakedFrame){ 0 };

  g_autoptr (cairo_surface_t) surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, ink.width, ink.height);
  PienaPixels to = piena_pixels_of_surface (surface), from = piena_pixels_crop (&raster.pixels, ink);

  piena_pixels_copy (&to, &from);
  cairo_surface_mark_dirty (surface);

  cairo_surface_t *known = surfaces ? g_hash_table_lookup (surfaces, surface) : NULL;
  if (surfaces && !known)
    g_hash_table_add (surfaces, cairo_surface_reference (surface));
  return (PienaBakedFrame){ cairo_surface_reference (known ?: surface),
                            PIENA_RECT (raster.left + ink.x, raster.top + ink.y, ink.width, ink.height), 0 };
}

/* Takes @picture. */
static void
add_cutout (Cutter *cutter, PienaBakedFrame picture, PienaBakedPiece cutout)
{
  cutout.surface = picture.surface;
  cutout.rect = picture.rect;
  if (cutout.surface)
    g_array_append_val (cutter->cutouts, cutout);
}

/* Pieces */

/* The blit of @piece with another @pose of its tile art, or its own if that is NULL. */
static PienaBlit
blit_in_pose (const PienaPiece *piece, const PienaPose *pose)
{
  PienaBlit blit = piece->blit;

  if (!pose)
    return blit;
  if (blit.flags & PIENA_BLIT_WARPED)
    {
      double x = (double) pose->sprite->pixels.width / blit.sprite->pixels.width;
      double y = (double) pose->sprite->pixels.height / blit.sprite->pixels.height;
      PienaPlacement warp = blit.warp;

      blit.sprite = pose->sprite;
      blit.warp =
          (PienaPlacement){ warp.xx * x, warp.yx * y, warp.xy * x, warp.yy * y, warp.x0 * x, warp.y0 * y };
      return blit;
    }

  PienaTileArt posed = *piece->tile_art;
  posed.pose = pose;
  piena_tile_art_place (&posed, piena_to_fine (blit.box.x) - posed.left,
                        piena_to_fine (blit.box.y) - posed.top, &blit);
  return blit;
}

static PienaBakedFrame
draw_pieces (GHashTable *surfaces, const PienaPiece *pieces, guint count, const PienaPose *pose)
{
  PienaRect rect = { 0 };

  for (guint i = 0; i < count; i++)
    {
      PienaBlit blit = blit_in_pose (&pieces[i], pose);
      rect = piena_rect_union (rect, piena_blit_get_ink (&blit));
    }
  /* Only an object scaled up beyond reason is larger than any picture may be. */
  if (piena_rect_is_empty (rect) || MAX (rect.width, rect.height) > PIENA_MAX_PICTURE_SIDE)
    return (PienaBakedFrame){ 0 };

  PienaRaster raster = make_raster (rect);
  for (guint i = 0; i < count; i++)
    {
      PienaBlit blit = blit_in_pose (&pieces[i], pose);
      piena_blit_draw (&blit, &raster);
    }
  return trim (surfaces, raster);
}

static void
flush_pending (Cutter *cutter)
{
  const PienaPiece *pieces = (const PienaPiece *) cutter->pending->data;
  guint count = cutter->pending->len;

  if (count == 0)
    return;

  PienaBakedPiece cutout = { .part = pieces->part,
                             .depth = pieces->depth,
                             .of = piena_piece_get_hit (pieces) };
  PienaBakedFrame picture = draw_pieces (cutter->surfaces, pieces, count, NULL);
  const PienaTileArt *tile_art = pieces->tile_art;
  if (tile_art->n_poses > 1 && !pieces->is_cliff)
    cutout.frames = frames_new ();
  for (guint i = 0; cutout.frames && i < tile_art->n_poses; i++)
    {
      PienaBakedFrame frame = draw_pieces (cutter->surfaces, pieces, count, &tile_art->poses[i]);

      frame.duration = tile_art->poses[i].duration;
      g_array_append_val (cutout.frames, frame);
      /* One clear pixel stands for a piece that is blank now and shows later. */
      if (frame.surface && !picture.surface)
        picture = (PienaBakedFrame){ cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 1, 1),
                                     PIENA_RECT (frame.rect.x, frame.rect.y, 1, 1), 0 };
    }
  if (!picture.surface)
    cutout_clear (&cutout);
  add_cutout (cutter, picture, cutout);
  g_array_set_size (cutter->pending, 0);
}

static gboolean
belong_together (const PienaPiece *a, const PienaPiece *b)
{
  return a->scene_layer == b->scene_layer && a->object == b->object && piena_cell_equal (a->cell, b->cell)
         && a->depth == b->depth && a->part == b->part && a->is_cliff == b->is_cliff;
}

static void
take_piece (const PienaPiece *piece, gpointer data)
{
  Cutter *cutter = data;

  if (cutter->cancelled)
    return;
  if (cutter->pending->len > 0 && !belong_together (piece, &g_array_index (cutter->pending, PienaPiece, 0)))
    {
      flush_pending (cutter);
      cutter->cancelled = g_cancellable_is_cancelled (piena_progress_get_cancellable (cutter->progress));
    }
  if (piece->tile_art)
    g_array_append_val (cutter->pending, *piece);
  else
    g_array_append_vals (cutter->cutouts,
                         &(PienaBakedPiece){ .part = piece->part, .of = piena_piece_get_hit (piece) }, 1);
}

/* Crests */

/* Whether the column on @cell overlaps lower ground behind it on the screen, or someone standing there. */
static gboolean
is_crest (const PienaSceneState *scene_state, PienaCursor *cursor, PienaCell cell, int level)
{
  int row = cell.pie + cell.na;
  double rows_a_level = 2 * scene_state->grid->rise / scene_state->grid->cell_height;

  for (int back = 1; back - 2 < (level - scene_state->heights->all.low) * rows_a_level; back++)
    for (int strip = cell.pie - cell.na - 1; strip <= cell.pie - cell.na; strip++)
      {
        int drop = level
                   - piena_heights_get_level (scene_state->heights, cursor,
                                              piena_strip_get_cell (strip, row - back));

        if (drop > 0 && back - 2 < drop * rows_a_level)
          return TRUE;
      }
  return FALSE;
}

typedef struct
{
  PienaRaster raster;
  double depth;
} Crest;

static void
draw_behind (const PienaPiece *piece, gpointer data)
{
  const Crest *crest = data;

  if (piece->part == PIENA_PART_GROUND || piece->depth < crest->depth)
    piena_blit_draw (&piece->blit, &crest->raster);
}

/* Clears the pixels outside the column's top and cliff. */
static void
mask_column (const PienaSceneState *scene_state, const PienaRaster *raster, PienaCell cell, int level)
{
  const PienaGrid *grid = scene_state->grid;
  PienaCursor cursor = piena_heights_make_cursor (scene_state->heights);
  PienaPoint vertex = piena_grid_project (grid, piena_cell_spot (cell), 0);

  for (int x = 0; x < raster->pixels.width; x++)
    {
      double across = raster->left + x + 0.5 - vertex.x,
             slant = fabs (across) * grid->cell_height / grid->cell_width;
      PienaCell front = across < 0 ? PIENA_CELL (cell.pie, cell.na + 1) : PIENA_CELL (cell.pie + 1, cell.na);
      double top = vertex.y + slant - level * grid->rise;
      double bottom = vertex.y + grid->cell_height - slant
                      - piena_heights_get_level (scene_state->heights, &cursor, front) * grid->rise;

      for (int y = 0; y < raster->pixels.height; y++)
        if (raster->top + y + 0.5 < top || raster->top + y + 0.5 >= bottom)
          piena_pixels_row (&raster->pixels, y)[x] = 0;
    }
}

/* It shows all that is drawn there before its turn, so that drawing it again changes nothing but characters.
 */
static void
add_crest (Cutter *cutter, PienaCursor *cursor, PienaCell cell, int level)
{
  const PienaSceneState *scene_state = cutter->scene_state;
  PienaRect flat = piena_grid_area_bounds (scene_state->grid, PIENA_AREA (cell.pie, cell.na, 1, 1));
  int foot = MIN (piena_heights_get_foot (scene_state->heights, cursor, cell), level);
  PienaRect rect = piena_rect_between (
      PIENA_POINT (flat.x, flat.y - level * scene_state->grid->rise),
      PIENA_POINT (flat.x + flat.width, flat.y + flat.height - foot * scene_state->grid->rise));
  Crest crest = { make_raster (rect), piena_cell_depth (cell.pie + cell.na, level) };

  piena_list_walk (scene_state,
                   &(PienaQuery){ .raster = &crest.raster, .parts = PIENA_PART_GROUND | PIENA_PART_THINGS },
                   draw_behind, &crest);
  mask_column (scene_state, &crest.raster, cell, level);
  add_cutout (cutter, trim (cutter->surfaces, crest.raster),
              (PienaBakedPiece){ .part = PIENA_PART_THINGS, .depth = crest.depth });
}

static gboolean
add_crests (Cutter *cutter, GError **error)
{
  const PienaSceneState *scene_state = cutter->scene_state;
  PienaCursor cursor = piena_heights_make_cursor (scene_state->heights);
  int margin = (int) ceil ((scene_state->heights->all.high - scene_state->heights->all.low)
                           * scene_state->grid->rise / scene_state->grid->cell_height)
               + 2;
  PienaArea area = piena_cells_get_area (piena_map_get_elevation (scene_state->map));

  /* Level ground in front of a pit hides things too. */
  area = piena_area_is_empty (area) ? area : piena_area_grow (area, margin);
  PIENA_FOR_CELLS (cell, area)
    {
      int level = piena_heights_get_level (scene_state->heights, &cursor, cell);

      if (cell.pie == area.pie
          && !piena_progress_step (cutter->progress, (double) (cell.na - area.na) / area.n_na / 2, error))
        return FALSE;
      if (is_crest (scene_state, &cursor, cell, level) && piena_scene_state_find_ground (scene_state, cell))
        add_crest (cutter, &cursor, cell, level);
    }
  return TRUE;
}

/* The sort is stable, which keeps the draw list's order. */
static int
compare_cutouts (gconstpointer first, gconstpointer second)
{
  const PienaBakedPiece *a = first, *b = second;

  if (a->part != b->part)
    return (int) a->part - (int) b->part;
  return a->part == PIENA_PART_THINGS ? (a->depth > b->depth) - (a->depth < b->depth) : 0;
}

GArray *
piena_scene_cut (PienaScene *self, PienaParts parts, PienaProgress *progress, GError **error)
{
  g_autoptr (GArray) cutouts = g_array_new (FALSE, FALSE, sizeof (PienaBakedPiece));
  g_autoptr (GHashTable) surfaces =
      g_hash_table_new_full (surface_hash, surface_equal, (GDestroyNotify) cairo_surface_destroy, NULL);
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (PienaPiece));
  PienaRaster everything = piena_raster_of_rect (piena_scene_get_bounds (self));
  Cutter cutter = { piena_scene_prepare (self), progress, cutouts, surfaces, pending, FALSE };

  g_array_set_clear_func (cutouts, cutout_clear);
  if (parts & PIENA_PART_THINGS && !add_crests (&cutter, error))
    return NULL;
  piena_list_walk (cutter.scene_state, &(PienaQuery){ .raster = &everything, .parts = parts }, take_piece,
                   &cutter);
  flush_pending (&cutter);
  g_array_sort (cutouts, compare_cutouts);
  return piena_progress_step (progress, 1, error) ? g_steal_pointer (&cutouts) : NULL;
}

GArray *
piena_scene_cut_frames (PienaScene *self, PienaTile tile, const GArray *frames)
{
  const PienaSceneState *scene_state = piena_scene_prepare (self);
  GArray *pictures = frames_new ();

  for (guint i = 0; i < frames->len; i++)
    {
      const PienaFrame *frame = &g_array_index (frames, PienaFrame, i);
      PienaPiece piece = { .blit.tint = PIENA_WHITE };

      piena_tile_art_place (piena_tile_arts_get_posed (scene_state->tile_arts,
                                                       piena_map_get_element (scene_state->map, tile), frame,
                                                       piena_map_get_palette (scene_state->map, tile), tile),
                            0, piena_to_fine (scene_state->grid->cell_height / -2.0), &piece.blit);

      PienaBakedFrame picture = draw_pieces (NULL, &piece, 1, NULL);
      picture.duration = frame->duration;
      g_array_append_val (pictures, picture);
    }
  return pictures;
}
