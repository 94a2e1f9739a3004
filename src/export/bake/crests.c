#include "export/bake/crests.h"

#include "render/list/draw-list.h"

#include <math.h>

/* Whether the column on @cell overlaps lower ground behind it on the screen, or someone standing there. */
static gboolean
is_crest (const PienaSceneState *scene_state, PienaCellCursor *cursor, PienaCell cell, int level)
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
  PienaCell cell;
  int level;
  double depth;
  PienaRaster raster;
  const PienaTileArt *animated; /* the lowest ground on the cell that has frames, or NULL */
} Crest;

static void
draw_behind (const PienaPiece *piece, gpointer data)
{
  Crest *crest = data;

  if (piece->part == PIENA_PART_GROUND || piece->depth < crest->depth)
    piena_blit_draw (&piece->blit, &crest->raster);
  if (!crest->animated && piece->part == PIENA_PART_GROUND && piece->tile_art && piece->tile_art->n_frames > 1
      && piena_cell_equal (piece->cell, crest->cell))
    crest->animated = piece->tile_art;
}

/* Clears the pixels outside the column's top and cliff. */
static void
mask_column (const PienaSceneState *scene_state, const PienaRaster *raster, PienaCell cell, int level)
{
  const PienaGrid *grid = scene_state->grid;
  PienaCellCursor cursor = piena_heights_make_cursor (scene_state->heights);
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
static PienaBakedFrame
draw_crest (const PienaSceneState *scene_state, Crest *crest, GHashTable *surfaces)
{
  piena_pixels_fill (&crest->raster.pixels, 0);
  piena_draw_list_walk (scene_state,
                        &(PienaDrawQuery){ .raster = &crest->raster,
                                           .parts = PIENA_PART_GROUND | PIENA_PART_THINGS,
                                           .for_characters = TRUE },
                        draw_behind, crest);
  mask_column (scene_state, &crest->raster, crest->cell, crest->level);
  return piena_baked_frame_trim (&crest->raster, surfaces);
}

/* Without frames of its own, a crest would cover the water on a hill with a still picture. */
static GArray *
draw_frames (PienaScene *scene, Crest *crest, GHashTable *surfaces)
{
  GArray *frames = piena_baked_frames_new ();
  gint64 start = 0;

  for (guint i = 0; i < crest->animated->n_frames; i++)
    {
      piena_scene_set_time (scene, start + 1, (PienaRect){ 0 });

      PienaBakedFrame frame = draw_crest (piena_scene_prepare (scene), crest, surfaces);
      frame.duration = crest->animated->frames[i].duration;
      start += frame.duration;
      g_array_append_val (frames, frame);
    }
  piena_scene_set_time (scene, 0, (PienaRect){ 0 });
  return frames;
}

static void
add_crest (PienaScene *scene, PienaCellCursor *cursor, PienaCell cell, int level, GArray *pieces,
           GHashTable *surfaces)
{
  const PienaSceneState *scene_state = piena_scene_prepare (scene);
  PienaRect flat = piena_grid_area_bounds (scene_state->grid, PIENA_AREA (cell.pie, cell.na, 1, 1));
  int foot = MIN (piena_heights_get_foot (scene_state->heights, cursor, cell), level);
  PienaRect rect = piena_rect_between (
      PIENA_POINT (flat.x, flat.y - level * scene_state->grid->rise),
      PIENA_POINT (flat.x + flat.width, flat.y + flat.height - foot * scene_state->grid->rise));
  Crest crest = { cell, level, piena_cell_depth (cell.pie + cell.na, level), piena_blank_raster_new (rect),
                  NULL };
  PienaBakedFrame picture = draw_crest (scene_state, &crest, surfaces);
  GArray *frames = crest.animated ? draw_frames (scene, &crest, surfaces) : NULL;

  piena_baked_pieces_add (
      pieces, picture,
      (PienaBakedPiece){ .part = PIENA_PART_THINGS, .depth = crest.depth, .frames = frames });
  g_free (crest.raster.pixels.data);
}

gboolean
piena_bake_crests (PienaScene *scene, GArray *pieces, GHashTable *surfaces, PienaProgress *progress,
                   GError **error)
{
  const PienaSceneState *scene_state = piena_scene_prepare (scene);
  PienaCellCursor cursor = piena_heights_make_cursor (scene_state->heights);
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
          && !piena_progress_step (progress, (double) (cell.na - area.na) / area.n_na / 2, error))
        return FALSE;
      if (is_crest (scene_state, &cursor, cell, level) && piena_scene_state_find_ground (scene_state, cell))
        add_crest (scene, &cursor, cell, level, pieces, surfaces);
    }
  return TRUE;
}
