/* Art for another cell size: which size that is, and drawing it at the map's. */
#include "import/analysis/proposal.h"
#include "import/pack/pack.h"
#include "model/placement.h"

#include <math.h>
#include <stdlib.h>

#define MOST_SAMPLES 600
#define FEWEST_WITNESSES 3
#define NARROWEST_CELL 16 /* pixels; below that, any blob passes for a tile */

/* The width of cells that one picture suggests. */
typedef struct
{
  int width;
  gboolean is_clear; /* a block is not: it may be a house of several cells */
} Vote;

/* Smoothed edges add a pixel at either side, or take one away. */
static gboolean
is_about (int width, int other)
{
  return abs (width - other) <= 2;
}

static PienaBase
find_base (const PienaOutline *outline, int width, const PienaGrid *grid)
{
  PienaGrid own = piena_pack_art_grid (grid, width);

  return piena_find_base (outline, &own);
}

/* Ground and blocks are as wide as their cell. A thin wall reaches from the middle of its canvas to the
 * cell's side. */
static Vote
read_picture (const PienaPackPicture *picture, const PienaGrid *grid)
{
  g_autoptr (PienaOutline) outline = piena_outline_new (&picture->pixels);
  PienaRect bounds = outline->bounds;
  int reach = MAX (outline->width - 2 * bounds.x, 2 * (bounds.x + bounds.width) - outline->width);
  double height = (double) bounds.width * grid->cell_height / grid->cell_width;

  if (bounds.width < NARROWEST_CELL || reach > PIENA_MAX_CELL_SIZE)
    return (Vote){ 0 };

  PienaBase base = find_base (outline, bounds.width, grid);
  if (base.touching.pie > 0.9 && base.touching.na > 0.9 && bounds.height > 0.95 * height)
    return (Vote){ bounds.width, bounds.height < 1.56 * height };

  /* A fence through the cell's middle reaches less far, and so gives an odd width. */
  if (!is_about (reach, (reach + 16) / 32 * 32))
    return (Vote){ 0 };
  base = find_base (outline, reach, grid);
  double length = fmax (base.sides.pie, base.sides.na), thickness = fmin (base.sides.pie, base.sides.na);
  return (Vote){ length > 0.9 && length < 1.1 && thickness < 0.45 && bounds.width < 0.75 * reach ? reach : 0,
                 TRUE };
}

/* How many of the @votes are for about @width; an exact one counts a little more. */
static double
count_votes (const Vote *votes, guint n_votes, int width, gboolean only_clear)
{
  double count = 0;

  for (guint i = 0; i < n_votes; i++)
    if (is_about (votes[i].width, width) && (votes[i].is_clear || !only_clear))
      count += votes[i].width == width ? 1.001 : 1;
  return count;
}

int
piena_pack_guess_cell_width (const PienaPackPicture *pictures, guint n_pictures, const PienaGrid *grid)
{
  g_autofree Vote *votes = g_new (Vote, n_pictures + 1);
  guint count = 0;
  double most = 0;
  int best = 0;

  for (guint i = 0; i < n_pictures; i += 1 + n_pictures / MOST_SAMPLES)
    {
      votes[count] = read_picture (&pictures[i], grid);
      count += votes[count].width > 0;
    }
  for (guint i = 0; i < count; i++)
    if (count_votes (votes, count, votes[i].width, TRUE) >= FEWEST_WITNESSES
        && count_votes (votes, count, votes[i].width, FALSE) > most)
      {
        most = count_votes (votes, count, votes[i].width, FALSE);
        best = votes[i].width;
      }

  /* Beside tiles of the map's size, larger ones are ponds and squares. */
  double fitting = count_votes (votes, count, grid->cell_width, TRUE);
  if (fitting > 0 && 3 * fitting >= count_votes (votes, count, best, TRUE) && 8 * fitting >= most)
    return grid->cell_width;

  /* Roofs and upper storeys are a little narrower than the blocks that carry them. */
  int flat = best;
  for (guint i = 0; i < count; i++)
    if (votes[i].width > best + 2 && votes[i].width < 1.45 * flat
        && 2 * count_votes (votes, count, votes[i].width, FALSE) > most)
      best = votes[i].width;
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
