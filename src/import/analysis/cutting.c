/* Some grid parts almost any sprite, between two posts or where its colour changes. So a picture is cut only
 * if it is also laid out as sheets are: from the top left on, in frames that do not run into each other. */
#include "import/analysis/cutting.h"

#include "import/analysis/islands.h"
#include "import/analysis/outline.h"

/* So many separate things of some size are a sheet, wherever they lie. */
#define MANY_THINGS 6

static guint
count_things (const PienaPixels *pixels, int width, int height)
{
  g_autoptr (GArray) islands = piena_find_islands (pixels);
  guint count = 0;

  for (guint i = 0; i < islands->len; i++)
    count += g_array_index (islands, PienaRect, i).width >= width
             && g_array_index (islands, PienaRect, i).height >= height;
  return count;
}

static int
count_solid (const PienaPixels *pixels, PienaRect line)
{
  int count = 0;

  for (int y = line.y; y < line.y + line.height; y++)
    for (int x = line.x; x < line.x + line.width; x++)
      count += piena_pixel_is_solid (piena_pixels_get (pixels, x, y));
  return count;
}

/* How much of the picture lies on the lines between frames, as a share of what lies on a line through their
 * middles. Tiles that touch are narrow there, and a sprite that is cut through is not. */
static double
measure_crossing (const PienaPixels *pixels, const PienaSheet *sheet, gboolean columns)
{
  int size = columns ? sheet->width : sheet->height, length = columns ? pixels->width : pixels->height;
  int between = 0, within = 0;

  for (int start = sheet->margin + size + sheet->spacing; start + size <= length;
       start += size + sheet->spacing)
    {
      int at[] = { start - 1, start, start - sheet->spacing - size / 2, start + size / 2 }, counts[4];

      for (int i = 0; i < 4; i++)
        counts[i] = count_solid (pixels, columns ? PIENA_RECT (at[i], 0, 1, pixels->height)
                                                 : PIENA_RECT (0, at[i], pixels->width, 1));
      between += MIN (counts[0], counts[1]);
      within += (counts[2] + counts[3]) / 2;
    }
  return (double) between / MAX (1, within);
}

/* Takes back the cuts of @sheet across or down that a sheet would not have, and says whether any are left. */
static gboolean
keep_true_cuts (const PienaPixels *pixels, const PienaOutline *outline, PienaSheet *sheet,
                const PienaGrid *grid)
{
  int width = pixels->width - 2 * sheet->margin, height = pixels->height - 2 * sheet->margin;

  PienaRect bounds = outline->bounds;

  if (piena_pixels_are_opaque (pixels))
    return TRUE;

  /* Frames that hang together are tiles, which fill much of a sheet. A mast with its wires does not. */
  if (4.0 * (double) outline->count < (double) bounds.width * bounds.height
      && count_things (pixels, 1, 1) == 1)
    return FALSE;

  /* Tall blocks of the cell's width touch along most of their sides. */
  double most = sheet->width == grid->cell_width && pixels->width > 2 * sheet->width ? 0.92 : 0.7;
  if (measure_crossing (pixels, sheet, TRUE) >= most)
    sheet->width = width;
  if (measure_crossing (pixels, sheet, FALSE) >= 0.7)
    sheet->height = height;
  if (2 * sheet->width > width && 2 * sheet->height > height)
    return FALSE;
  if (bounds.x < sheet->margin + sheet->width && bounds.y < sheet->margin + sheet->height)
    return TRUE;
  return 2 * bounds.width > pixels->width
         && count_things (pixels, sheet->width / 4, sheet->height / 4) >= MANY_THINGS;
}

static gboolean
ends_in_facing (const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);

  return g_regex_match_simple ("[-_ ]([NS][EW]?|[EW]|(north|south)-?(east|west)?|east|west)$", valid,
                               G_REGEX_CASELESS, 0);
}

PienaCutMode
piena_guess_cut (const PienaPixels *pixels, const char *name, const PienaGrid *grid, PienaSheet *sheet)
{
  g_autoptr (PienaOutline) outline = piena_outline_new (pixels);
  PienaRect bounds = outline->bounds;
  PienaSheet guess;

  *sheet =
      (PienaSheet){ MIN (pixels->width, grid->cell_width), MIN (pixels->height, grid->cell_height), 0, 0 };

  /* A sprite on a roomy canvas, or one facing of a thing that has several parts. A strip of frames may be
   * named by its facing too. */
  gboolean roomy =
      3 * bounds.y > pixels->height || (4 * bounds.x > pixels->width && 4 * bounds.y > pixels->height);
  guint most_parts =
      ends_in_facing (name) || 2 * bounds.width <= pixels->width || pixels->width <= grid->cell_width
          ? 2 * MANY_THINGS
          : 3;
  if ((roomy || ends_in_facing (name)) && pixels->width < 2 * pixels->height
      && count_things (pixels, pixels->width / 16, pixels->height / 16) <= (roomy ? most_parts : 3))
    return PIENA_CUT_WHOLE;

  if (piena_sheet_guess (pixels, grid, &guess) && keep_true_cuts (pixels, outline, &guess, grid))
    {
      *sheet = guess;
      return PIENA_CUT_GRID;
    }
  return count_things (pixels, (grid->cell_width + 1) / 2, (grid->cell_height + 1) / 2) > 1
             ? PIENA_CUT_ISLANDS
             : PIENA_CUT_WHOLE;
}
