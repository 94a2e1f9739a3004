#include "render/art/element-pictures.h"

#include "model/placement.h"
#include "render/art/decode.h"
#include "render/art/pixel-scan.h"

#include <math.h>

/* A larger placeholder is this one enlarged, whatever size a file declares. */
#define MAX_PLACEHOLDER_SIDE 512
#define PLACEHOLDER_FILL 0.96, 0.76, 0.78

/* Of a missing image layer whose size no file declares. */
#define UNKNOWN_SIZE PIENA_POINT (256, 256)

static PienaPoint
get_placeholder_size (const PienaElement *element, const PienaGrid *grid)
{
  if (!piena_rect_is_empty (element->rect))
    return PIENA_POINT (element->rect.width, element->rect.height);
  if (element->image && element->image->width > 0 && element->image->height > 0)
    return PIENA_POINT (element->image->width, element->image->height);

  double span = (element->footprint.pie + element->footprint.na) / 2.0;
  return PIENA_POINT (ceil (span * grid->cell_width),
                      ceil (span * grid->cell_height + fmax (element->height, 0) * grid->rise));
}

static cairo_surface_t *
make_blank (PienaPoint size)
{
  double shrink = fmin (1, MAX_PLACEHOLDER_SIDE / fmax (size.x, size.y));

  return cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) ceil (size.x * shrink),
                                     (int) ceil (size.y * shrink));
}

static void
stroke_placeholder (cairo_t *cr)
{
  cairo_set_source_rgb (cr, 0.75, 0.11, 0.16);
  cairo_set_line_width (cr, 1.5);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke (cr);
  cairo_surface_flush (cairo_get_target (cr));
}

/* The footprint's box, as tall as the picture allows, with a cross on its lid. */
static cairo_surface_t *
make_placeholder (const PienaElement *element, const PienaGrid *grid)
{
  cairo_surface_t *surface = make_blank (get_placeholder_size (element, grid));
  double width = cairo_image_surface_get_width (surface), height = cairo_image_surface_get_height (surface);
  g_autoptr (cairo_t) cr = cairo_create (surface);
  double share = (double) element->footprint.na / (element->footprint.pie + element->footprint.na);
  double depth = fmin (height, width * grid->cell_height / grid->cell_width), wall = height - depth;
  PienaPoint lid[] = {
    { width * share, 0 }, { width, depth * (1 - share) }, { width * (1 - share), depth }, { 0, depth * share }
  };

  cairo_move_to (cr, lid[0].x, lid[0].y);
  cairo_line_to (cr, lid[1].x, lid[1].y);
  for (int i = 1; i < 4; i++)
    cairo_line_to (cr, lid[i].x, lid[i].y + wall);
  cairo_line_to (cr, lid[3].x, lid[3].y);
  cairo_close_path (cr);
  cairo_clip_preserve (cr);
  cairo_set_source_rgba (cr, PLACEHOLDER_FILL, 0.85);
  cairo_fill_preserve (cr);

  for (int i = 1; i < 4; i++)
    cairo_line_to (cr, lid[i].x, lid[i].y);
  cairo_move_to (cr, lid[2].x, lid[2].y);
  cairo_rel_line_to (cr, 0, wall);
  for (int i = 0; i < 2; i++)
    {
      PienaPoint from = { (lid[i].x + lid[i + 1].x) / 2, (lid[i].y + lid[i + 1].y) / 2 };

      cairo_move_to (cr, (from.x + width / 2) / 2, (from.y + depth / 2) / 2);
      cairo_rel_line_to (cr, width / 2 - from.x, depth / 2 - from.y);
    }
  stroke_placeholder (cr);
  return surface;
}

/* A crossed frame, faint because the layer may lie over the map. */
static cairo_surface_t *
make_layer_placeholder (PienaPoint size)
{
  cairo_surface_t *surface = make_blank (size);
  double width = cairo_image_surface_get_width (surface), height = cairo_image_surface_get_height (surface);
  g_autoptr (cairo_t) cr = cairo_create (surface);

  cairo_rectangle (cr, 0, 0, width, height);
  cairo_set_source_rgba (cr, PLACEHOLDER_FILL, 0.3);
  cairo_fill_preserve (cr);
  cairo_line_to (cr, width, height);
  cairo_move_to (cr, width, 0);
  cairo_line_to (cr, 0, height);
  stroke_placeholder (cr);
  return surface;
}

static PienaRect
whole (cairo_surface_t *surface)
{
  return PIENA_RECT (0, 0, cairo_image_surface_get_width (surface), cairo_image_surface_get_height (surface));
}

const PienaImage *
piena_frame_get_picture (const PienaFrame *frame, const PienaElement *element, PienaPalette *palette,
                         PienaRect *rect)
{
  if (frame && frame->element < 0)
    {
      *rect = frame->rect;
      return frame->image ?: element->image;
    }

  const PienaElement *shown =
      (frame && palette ? piena_palette_lookup (palette, frame->element) : NULL) ?: element;
  *rect = shown->rect;
  return shown->image;
}

cairo_surface_t *
piena_art_dup_pixels (PienaArt *self, const PienaImage *image, PienaRect rect, const PienaElement *element,
                      const PienaGrid *grid, PienaRect *where)
{
  g_autoptr (cairo_surface_t) surface = image ? piena_art_dup_surface (self, image, NULL) : NULL;

  if (surface && (piena_rect_is_empty (rect) || piena_rect_overlaps (rect, whole (surface))))
    {
      *where = piena_rect_is_empty (rect) ? whole (surface) : rect;
      return g_steal_pointer (&surface);
    }

  cairo_surface_t *placeholder = make_placeholder (element, grid);
  *where = whole (placeholder);
  return placeholder;
}

cairo_surface_t *
piena_art_dup_layer_picture (PienaArt *self, const PienaImage *image, PienaPoint *size)
{
  cairo_surface_t *surface = piena_art_dup_surface (self, image, NULL);

  if (surface)
    {
      *size = PIENA_POINT (whole (surface).width, whole (surface).height);
      return surface;
    }
  *size = image->width > 0 && image->height > 0 ? PIENA_POINT (MIN (image->width, PIENA_MAX_PICTURE_SIDE),
                                                               MIN (image->height, PIENA_MAX_PICTURE_SIDE))
                                                : UNKNOWN_SIZE;
  return make_layer_placeholder (*size);
}

PienaRect
piena_art_get_part (PienaArt *self, const PienaElement *element, const PienaGrid *grid)
{
  if (!piena_rect_is_empty (element->rect))
    return element->rect;

  g_autoptr (cairo_surface_t) surface =
      element->image ? piena_art_dup_surface (self, element->image, NULL) : NULL;
  PienaPoint size = get_placeholder_size (element, grid);
  return surface ? whole (surface) : PIENA_RECT (0, 0, (int) size.x, (int) size.y);
}

/* Fills (0, 0) to the size of @part with the element's pixels. */
static void
paint_part (PienaArt *self, cairo_t *cr, const PienaElement *element, const PienaGrid *grid, PienaRect part)
{
  PienaRect where;
  g_autoptr (cairo_surface_t) surface =
      piena_art_dup_pixels (self, element->image, element->rect, element, grid, &where);
  PienaRect real = piena_rect_intersect (where, whole (surface));
  int stride = cairo_image_surface_get_stride (surface);
  /* A copy, so that neighbours in a sheet do not bleed in and no thread shares a Cairo source. */
  g_autoptr (cairo_surface_t) copy =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, real.width, real.height);

  if (cairo_surface_status (copy) != CAIRO_STATUS_SUCCESS)
    return;
  for (gsize y = 0; y < (gsize) real.height; y++)
    memcpy (cairo_image_surface_get_data (copy) + y * real.width * 4,
            cairo_image_surface_get_data (surface) + (y + real.y) * stride + real.x * 4, real.width * 4);
  cairo_surface_mark_dirty (copy);

  PienaPoint step = { 1, 0 };
  cairo_scale (cr, (double) part.width / where.width, (double) part.height / where.height);
  cairo_user_to_device_distance (cr, &step.x, &step.y);
  cairo_set_source_surface (cr, copy, real.x - where.x, real.y - where.y);
  cairo_pattern_set_filter (cairo_get_source (cr),
                            hypot (step.x, step.y) < 1 ? CAIRO_FILTER_GOOD : CAIRO_FILTER_NEAREST);
  cairo_paint (cr);
}

void
piena_art_draw_element (PienaArt *self, cairo_t *cr, const PienaElement *element, PienaTile flips,
                        const PienaGrid *grid)
{
  PienaRect part = piena_art_get_part (self, element, grid);
  PienaPlacement at = piena_placement_of_tile (element, flips, grid, PIENA_POINT (part.width, part.height));

  cairo_save (cr);
  cairo_transform (cr, &(cairo_matrix_t){ at.xx, at.yx, at.xy, at.yy, at.x0, at.y0 });
  paint_part (self, cr, element, grid, part);
  cairo_restore (cr);
}

/* Sheets often give a flat tile the frame of a tall tree. */
static PienaRect
visible_part (PienaArt *self, const PienaElement *element, const PienaGrid *grid, PienaRect part)
{
  PienaRect where;
  g_autoptr (cairo_surface_t) surface =
      piena_art_dup_pixels (self, element->image, element->rect, element, grid, &where);
  PienaPixels all = piena_pixels_of_surface (surface), pixels = piena_pixels_crop (&all, where);
  PienaRect visible = piena_pixels_get_bounds (&pixels, PIENA_FAINT_ALPHA);

  if (piena_rect_is_empty (visible) || where.width != part.width || where.height != part.height)
    return PIENA_RECT (0, 0, part.width, part.height);
  return visible;
}

cairo_surface_t *
piena_art_make_thumbnail (PienaArt *self, const PienaElement *element, int size)
{
  PienaGrid grid = piena_grid_make (64, 32, PIENA_SHAPE_INFINITE, 1, 1);
  PienaRect part = piena_art_get_part (self, element, &grid);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, size, size);
  g_autoptr (cairo_t) cr = cairo_create (surface);
  PienaRect shown = visible_part (self, element, &grid, part);
  double scale = fmin ((double) size / MAX (shown.width, shown.height),
                       fmax (1, (double) size / MAX (part.width, part.height)));

  /* Small pixel art grows by whole steps, so that its pixels stay square. */
  if (scale > 1)
    scale = floor (scale);
  cairo_translate (cr, floor (size / 2.0 - (shown.x + shown.width / 2.0) * scale),
                   floor (size / 2.0 - (shown.y + shown.height / 2.0) * scale));
  cairo_scale (cr, scale, scale);
  paint_part (self, cr, element, &grid, part);
  cairo_surface_flush (surface);
  return surface;
}
