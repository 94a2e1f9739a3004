#include "render/art/outline.h"

/* In cells: a wall whose picture does not tell its thickness, and the most that one is believed. */
#define USUAL_THICKNESS 0.125
#define MAX_THICKNESS 0.375

/* A wall reaches at least so far into its cell, and so lies under a roof there. */
#define MIN_THICKNESS (1.0 / 256)

/* In map pixels. It keeps the centres of the outermost pixels inside an outline, and no others. */
#define MARGIN (1.0 / 64)

#define LEFT_EDGES (PIENA_EDGE_NW | PIENA_EDGE_SW)
#define RIGHT_EDGES (PIENA_EDGE_NE | PIENA_EDGE_SE)
#define BACK_EDGES (PIENA_EDGE_NW | PIENA_EDGE_NE)

static void
extend (PienaClip *outline, PienaPoint point, double margin)
{
  double values[] = { point.x, point.y + outline->slope * point.x, point.y - outline->slope * point.x,
                      point.y };

  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    {
      outline->bounds[2 * i] = MIN (outline->bounds[2 * i], values[i] - margin);
      outline->bounds[2 * i + 1] = MAX (outline->bounds[2 * i + 1], values[i] + margin);
    }
}

/* The sprite of @frame, and in @placement what takes its pixels to those of the tile art's box. */
static const PienaSprite *
place_frame (const PienaTileArt *tile_art, const PienaTileFrame *frame, PienaPlacement *placement)
{
  const PienaPlacement *own = &tile_art->placement;
  double x = tile_art->part.x / frame->sprite->pixels.width,
         y = tile_art->part.y / frame->sprite->pixels.height;

  *placement = frame->flipped
                   ? (PienaPlacement){ 1, 0, 0, 1, 0, 0 }
                   : (PienaPlacement){ own->xx * x,
                                       own->yx * x,
                                       own->xy * y,
                                       own->yy * y,
                                       own->x0 - (double) tile_art->left / (1 << PIENA_FINE_SHIFT),
                                       own->y0 - (double) tile_art->top / (1 << PIENA_FINE_SHIFT) };
  return frame->flipped ?: frame->sprite;
}

/* In map pixels, how far from its centre a pixel of @frame may show. */
static double
get_margin (const PienaTileArt *tile_art, const PienaTileFrame *frame)
{
  return frame->flipped ? MARGIN : MAX ((double) tile_art->width / frame->sprite->pixels.width, 0.5);
}

/* Extends @outline, which counts from the corner of the tile art's box, by the pixels of @frame. */
static void
extend_by_frame (PienaClip *outline, const PienaTileArt *tile_art, const PienaTileFrame *frame,
                 gboolean only_opaque)
{
  PienaPlacement placement;
  const PienaSprite *sprite = place_frame (tile_art, frame, &placement);
  double margin = only_opaque ? 0.5 : get_margin (tile_art, frame);

  for (int y = sprite->ink.y; y < sprite->ink.y + sprite->ink.height; y++)
    {
      const PienaSpriteRow *row = &sprite->rows[y];
      int start = only_opaque ? row->solid_start : row->start, end = only_opaque ? row->solid_end : row->end;

      for (int side = 0; side < 2 && start < end; side++)
        extend (outline,
                piena_placement_apply (&placement, PIENA_POINT (side ? end - 0.5 : start + 0.5, y + 0.5)),
                margin);
    }
}

/* Lowers `left_v` and `right_u` of @tile_art to the pixels of @frame on either side of its front corner. */
static void
measure_front_corner (PienaTileArt *tile_art, const PienaTileFrame *frame, const PienaGrid *grid)
{
  PienaPlacement placement;
  const PienaSprite *sprite = place_frame (tile_art, frame, &placement);
  double margin = get_margin (tile_art, frame), slope = tile_art->outline.slope;
  double corner = (tile_art->footprint.pie - tile_art->footprint.na) * grid->cell_width / 2.0
                  - (double) tile_art->left / (1 << PIENA_FINE_SHIFT);

  for (int y = sprite->ink.y; y < sprite->ink.y + sprite->ink.height; y++)
    for (int x = sprite->rows[y].start; x < sprite->rows[y].end; x++)
      {
        if (!piena_pixels_row (&sprite->pixels, y)[x])
          continue;

        PienaPoint centre = piena_placement_apply (&placement, PIENA_POINT (x + 0.5, y + 0.5));
        if (centre.x < corner)
          tile_art->left_v = MIN (tile_art->left_v, centre.y - slope * centre.x - margin);
        else
          tile_art->right_u = MIN (tile_art->right_u, centre.y + slope * centre.x - margin);
      }
}

static PienaClip
find_outline (const PienaTileArt *tile_art, const PienaGrid *grid, gboolean only_opaque)
{
  PienaClip outline = piena_clip_all (grid);

  for (guint i = 0; i < G_N_ELEMENTS (outline.bounds); i++)
    outline.bounds[i] = -outline.bounds[i];
  for (guint i = 0; i < tile_art->n_frames; i++)
    extend_by_frame (&outline, tile_art, &tile_art->frames[i], only_opaque);
  outline.y0 = floor (outline.y0);
  outline.y1 = ceil (outline.y1);
  return outline;
}

/* A wall of no thickness would end at two vertices of its footprint. How far its opaque pixels, which leave
 * out its shadow, reach past those tells how thick it is on either side. */
static void
measure_wall (PienaTileArt *tile_art, const PienaGrid *grid)
{
  PienaClip solid = find_outline (tile_art, grid, TRUE);
  PienaPoint corner = { (double) tile_art->left / (1 << PIENA_FINE_SHIFT),
                        (double) tile_art->top / (1 << PIENA_FINE_SHIFT) };
  PienaCell footprint = tile_art->footprint;
  guint edges = tile_art->edges;
  gboolean has_height = tile_art->element->height >= 0;

  /* In half cells from the footprint's top vertex. */
  double left = (solid.x0 + corner.x) * 2 / grid->cell_width,
         right = (solid.x1 + corner.x) * 2 / grid->cell_width;
  double top = (solid.y0 + corner.y) * 2 / grid->cell_height,
         bottom = (solid.y1 + corner.y) * 2 / grid->cell_height;
  double levels = tile_art->levels * grid->rise * 2 / grid->cell_height;
  int front = footprint.pie - footprint.na, far_end = MIN (footprint.pie, footprint.na);
  double outside =
      MAX (edges & LEFT_EDGES ? -footprint.na - left : 0, edges & RIGHT_EDGES ? right - footprint.pie : 0);
  double inside = USUAL_THICKNESS;

  if (!(edges & RIGHT_EDGES))
    inside = right - MAX (edges & PIENA_EDGE_NW ? 0 : front, edges & PIENA_EDGE_SW ? front : 0);
  else if (!(edges & LEFT_EDGES))
    inside = MIN (edges & PIENA_EDGE_NE ? 0 : front, edges & PIENA_EDGE_SE ? front : 0) - left;
  else if (edges == BACK_EDGES)
    inside = bottom - MAX (footprint.pie, footprint.na);
  else if (!(edges & BACK_EDGES) && has_height)
    inside = far_end - top - levels;

  tile_art->inside = isfinite (inside) ? CLAMP (inside, MIN_THICKNESS, MAX_THICKNESS) : USUAL_THICKNESS;
  tile_art->outside = CLAMP (outside, 0, MAX_THICKNESS);
  tile_art->flat = tile_art->element->height == 0;
  if (has_height || grid->rise <= 0 || !isfinite (top))
    return;

  /* The top of a wall in front is lower on the screen than that of a wall behind. */
  double rear = edges & BACK_EDGES ? -tile_art->outside : far_end - tile_art->inside;
  tile_art->levels = MAX (rear - top, 0) * grid->cell_height / 2 / grid->rise;
}

void
piena_tile_art_measure_outline (PienaTileArt *tile_art, const PienaGrid *grid)
{
  tile_art->outline = find_outline (tile_art, grid, FALSE);
  if (tile_art->edges)
    measure_wall (tile_art, grid);

  gboolean is_front_corner = tile_art->edges == (PIENA_EDGE_SW | PIENA_EDGE_SE);
  tile_art->left_v = tile_art->right_u = is_front_corner ? INFINITY : -INFINITY;
  for (guint i = 0; is_front_corner && i < tile_art->n_frames; i++)
    measure_front_corner (tile_art, &tile_art->frames[i], grid);
}
