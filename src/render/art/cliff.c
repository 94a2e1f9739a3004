#include "render/art/cliff.h"

/* The light comes from the left, and each level darkens towards its foot so that levels can be counted. */
#define LEFT_LIGHT 0.74
#define RIGHT_LIGHT 0.54
#define FOOT_SHADOW 0.12

/* Where cells do not fall on whole pixels, faces reach a pixel farther so that rounding opens no gap. */
static int
get_slack (const PienaGrid *grid)
{
  return grid->cell_width % 2 || grid->cell_height % 2 || grid->rise != floor (grid->rise);
}

PienaRect
piena_cliff_get_box (const PienaGrid *grid)
{
  int half = (grid->cell_width + 1) / 2, top = (int) floor (grid->cell_height / 2.0 - grid->rise) - 1;

  return PIENA_RECT (-half, top, 2 * half, grid->cell_height + get_slack (grid) - top);
}

static guint32
sample (const PienaBlit *ground, PienaPoint point)
{
  guint32 pixel = 0;
  PienaRaster raster = piena_raster_of_rect (PIENA_RECT ((int) floor (point.x), (int) floor (point.y), 1, 1));

  raster.pixels.data = &pixel;
  piena_blit_draw (ground, &raster);
  return piena_pixel_over (pixel, piena_sprite_get_colours (ground->sprite, PIENA_MAX_REDUCTION)->data[0]);
}

PienaSprite *
piena_cliff_shade (const PienaBlit *ground, const PienaGrid *grid)
{
  PienaRect box = piena_cliff_get_box (grid);
  PienaPixels pixels = piena_pixels_alloc (box.width, box.height);

  piena_pixels_fill (&pixels, 0);
  for (int x = 0; x < box.width; x++)
    {
      /* From 0 at the side vertex to 1 at the front one. */
      double along = fmax (0, 1 - fabs (box.x + x + 0.5) / (grid->cell_width / 2.0));
      double foot = grid->cell_height * (1 + along) / 2;
      gboolean left = box.x + x < 0;

      for (int y = 0; y < box.height; y++)
        {
          double height = foot - (box.y + y + 0.5);

          /* It begins a pixel under the tile above, whose edge may be soft. */
          if (height <= -get_slack (grid) || height > grid->rise + 1)
            continue;

          double down = CLAMP (1 - height / fmax (grid->rise, 1), 0, 1);
          double side = 0.1 + 0.8 * along, inward = 0.9 - 0.6 * down;
          PienaSpot spot = left ? PIENA_SPOT (side, inward) : PIENA_SPOT (inward, side);
          double light = (left ? LEFT_LIGHT : RIGHT_LIGHT) * (1 - FOOT_SHADOW * down);

          piena_pixels_row (&pixels, y)[x] =
              0xff000000u
              | piena_pixel_scale (sample (ground, piena_grid_project (grid, spot, 0)),
                                   (guint32) (255 * light));
        }
    }
  return piena_sprite_new (pixels);
}
