#include "import/analysis/sheet.h"

#include <math.h>
#include <stdlib.h>

#define MIN_FRAME 8
#define MAX_GUTTER 16

/* Halving the frames gains ln 2, which must not pay for cutting through a seventh of the art. */
#define COST_OF_CUTTING 5.0

/* A little under what two cleanly parted pieces score. */
#define SHEET_SCORE 0.6

/* What lies on each column, or on each row. */
typedef struct
{
  int length;
  int cell;      /* the map's cell size along this axis */
  double favour; /* for frames of just that size */
  int *filled;   /* how many of the lines before this one show anything */
  int *joined;   /* how many pixels go on, in much the same colour, from the line before */
  double usual;  /* the mean of `joined` over the lines that show anything */
} Axis;

static gboolean
goes_on (guint32 a, guint32 b)
{
  int difference = 0;

  if (a >> 24 < 0x40 || b >> 24 < 0x40)
    return FALSE;
  for (int shift = 0; shift < 32; shift += 8)
    difference += abs ((int) (a >> shift & 0xff) - (int) (b >> shift & 0xff));
  return difference < 40;
}

static void
finish_axis (Axis *axis)
{
  double sum = 0;

  for (int i = 0; i < axis->length; i++)
    {
      axis->filled[i + 1] += axis->filled[i];
      sum += axis->joined[i];
    }
  axis->usual = fmax (1, sum / MAX (1, axis->filled[axis->length]));
}

static void
measure (const PienaPixels *pixels, Axis *columns, Axis *rows)
{
  for (int y = 0; y < pixels->height; y++)
    for (int x = 0; x < pixels->width; x++)
      {
        guint32 pixel = piena_pixels_get (pixels, x, y);

        if (pixel >> 24 < PIENA_FAINT_ALPHA)
          continue;
        columns->filled[x + 1] = rows->filled[y + 1] = 1;
        columns->joined[x] += x > 0 && goes_on (pixel, piena_pixels_get (pixels, x - 1, y));
        rows->joined[y] += y > 0 && goes_on (pixel, piena_pixels_get (pixels, x, y - 1));
      }
  finish_axis (columns);
  finish_axis (rows);
}

static gboolean
shows (const Axis *axis, int from, int to)
{
  return axis->filled[MIN (to, axis->length)] > axis->filled[MIN (from, axis->length)];
}

/* More pieces are better, and lines through art worse. Margins and gutters must be empty. */
static double
score_frames (const Axis *axis, int size, int margin, int spacing)
{
  int pieces = 0, cuts = 0, start = margin;
  double joined = 0;

  if (shows (axis, 0, margin))
    return -INFINITY;
  for (; start + size <= axis->length; start += size + spacing)
    {
      if (shows (axis, start + size, start + size + spacing))
        return -INFINITY;
      if (!shows (axis, start, start + size))
        continue;
      if (pieces++)
        {
          cuts++;
          joined += axis->joined[start];
        }
    }
  if (!pieces || shows (axis, start + 1, axis->length))
    return -INFINITY;
  return log (pieces) - COST_OF_CUTTING * joined / MAX (1, cuts) / axis->usual;
}

/* What artists tend to do. It mostly decides between grids that part the art equally well. */
static double
score_habit (const Axis *axis, int size, int left_over)
{
  return (size == axis->cell ? axis->favour : 0) + (size % axis->cell == 0 ? 0.1 : 0)
         + (size % 8 == 0 ? 0.02 : 0) - (left_over ? 0.01 : 0);
}

static double
best_size (const Axis *axis, int margin, int spacing, int *best, double *evidence)
{
  double best_score = -INFINITY;
  int room = axis->length - 2 * margin + spacing;

  for (int size = axis->length - 2 * margin; size >= MIN (MIN_FRAME, axis->length); size--)
    {
      int left_over = room % (size + spacing);

      /* Packers may leave a gutter after the last frame, or a stray line. */
      if (left_over > 1 && left_over != spacing)
        continue;

      double score = score_frames (axis, size, margin, spacing);
      double total = score + score_habit (axis, size, left_over);
      if (total > best_score)
        {
          best_score = total;
          *best = size;
        }
      *evidence = fmax (*evidence, score);
    }
  return best_score;
}

gboolean
piena_sheet_guess (const PienaPixels *pixels, const PienaGrid *grid, PienaSheet *sheet)
{
  int width = pixels->width, height = pixels->height;
  g_autofree int *across = g_new0 (int, 2 * width + 1), *down = g_new0 (int, 2 * height + 1);
  /* Blocks of the cell's width often touch, and run on in one colour. */
  Axis columns = { width, grid->cell_width, 1, across + width, across, 0 };
  Axis rows = { height, grid->cell_height, 0, down + height, down, 0 };
  double best_score = -INFINITY, best_evidence = 0;

  measure (pixels, &columns, &rows);
  for (int margin = 0; margin <= MAX_GUTTER; margin++)
    for (int spacing = 0; spacing <= MAX_GUTTER; spacing++)
      {
        PienaSheet tried = { 0, 0, margin, spacing };
        double evidence_across = 0, evidence_down = 0;
        double score = best_size (&columns, margin, spacing, &tried.width, &evidence_across)
                       + best_size (&rows, margin, spacing, &tried.height, &evidence_down);

        /* Some wide gutter fits by chance between most sparse pictures. */
        score -= margin || spacing ? 0.05 + 0.005 * (margin + spacing) : 0;
        if (score > best_score)
          {
            best_score = score;
            best_evidence = evidence_across + evidence_down;
            *sheet = tried;
          }
      }

  /* A few flowers within one cell are parted as cleanly as a sheet's frames. */
  if (best_evidence > SHEET_SCORE && (width > 1.5 * grid->cell_width || height > 1.5 * grid->cell_height))
    return TRUE;
  *sheet = (PienaSheet){ MIN (width, grid->cell_width), MIN (height, grid->cell_height), 0, 0 };
  return FALSE;
}

GArray *
piena_sheet_cut (const PienaPixels *pixels, const PienaSheet *sheet)
{
  g_return_val_if_fail (sheet->width > 0 && sheet->height > 0 && sheet->spacing >= 0, NULL);

  GArray *frames = g_array_new (FALSE, FALSE, sizeof (PienaRect));

  for (int y = sheet->margin; y + sheet->height <= pixels->height; y += sheet->height + sheet->spacing)
    for (int x = sheet->margin; x + sheet->width <= pixels->width; x += sheet->width + sheet->spacing)
      {
        PienaRect frame = { x, y, sheet->width, sheet->height };
        PienaPixels part = piena_pixels_crop (pixels, frame);

        if (!piena_rect_is_empty (piena_pixels_get_bounds (&part, PIENA_FAINT_ALPHA)))
          g_array_append_val (frames, frame);
      }
  return frames;
}
