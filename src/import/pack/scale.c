/* Art for another cell size: which size that is, and drawing it at the map's. */
#include "import/analysis/proposal.h"
#include "import/pack/pack.h"
#include "model/placement.h"

#include <math.h>
#include <stdlib.h>

#define MOST_SAMPLES 600
#define FEWEST_TILES 3

/* The width of @picture if it shows a square of ground, or else 0. A block would do as well, but cannot be
 * told from a house of several cells. */
static int
measure_tile (const PienaPackPicture *picture, const PienaGrid *grid)
{
  g_autoptr (PienaOutline) outline = piena_outline_new (&picture->pixels);

  if (outline->bounds.width < 8 || outline->bounds.width > PIENA_MAX_CELL_SIZE)
    return 0;

  PienaGrid own = piena_pack_art_grid (grid, outline->bounds.width);
  PienaBase base = piena_find_base (outline, &own);
  return base.touching.pie > 0.9 && base.touching.na > 0.9 && outline->bounds.height < 1.56 * own.cell_height
                 && outline->bounds.height > 0.95 * own.cell_height
             ? outline->bounds.width
             : 0;
}

/* Smoothed edges add a pixel at either side, or take one away. */
static gboolean
is_about (int width, int other)
{
  return abs (width - other) <= 2;
}

int
piena_pack_guess_cell_width (const PienaPackPicture *pictures, guint n_pictures, const PienaGrid *grid)
{
  g_autofree int *widths = g_new (int, n_pictures + 1);
  guint count = 0, most = 0, fitting = 0;
  int best = 0;

  for (guint i = 0; i < n_pictures; i += 1 + n_pictures / MOST_SAMPLES)
    count += (widths[count] = measure_tile (&pictures[i], grid)) > 0;
  for (guint i = 0; i < count; i++)
    {
      guint alike = 0, equal = 0;

      for (guint j = 0; j < count; j++)
        {
          alike += is_about (widths[i], widths[j]);
          equal += widths[i] == widths[j];
        }
      fitting += is_about (widths[i], grid->cell_width);
      if (alike >= FEWEST_TILES && alike + equal > most)
        {
          most = alike + equal;
          best = widths[i];
        }
    }

  /* Beside tiles of the map's size, larger ones are ponds and squares. */
  if (fitting && 4 * fitting >= count)
    return grid->cell_width;
  return is_about (best, (best + 8) / 16 * 16) ? (best + 8) / 16 * 16 : best + best % 2;
}

PienaGrid
piena_pack_art_grid (const PienaGrid *grid, int cell_width)
{
  PienaGrid scaled = *grid;
  double factor = (double) cell_width / grid->cell_width;

  scaled.cell_width = cell_width;
  scaled.cell_height = MAX (1, (int) round (grid->cell_height * factor));
  scaled.rise = grid->rise * factor;
  return scaled;
}

void
piena_element_scale (PienaElement *element, PienaPoint part, double factor)
{
  PienaPoint size = piena_element_get_size (element, part);

  if (factor == 1)
    return;
  element->size = PIENA_POINT (size.x * factor, size.y * factor);
  element->anchor = PIENA_POINT (element->anchor.x * factor, element->anchor.y * factor);
}
