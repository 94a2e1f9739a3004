#include "import/analysis/outline.h"

static void
trace (const PienaPixels *pixels, gboolean faint_too, PienaOutline *outline)
{
  guint64 sums[4] = { 0 };
  PienaPoint sum = { 0, 0 };

  for (int y = 0; y < pixels->height; y++)
    {
      const guint32 *row = pixels->data + y * pixels->stride;

      for (int x = 0; x < pixels->width; x++)
        {
          if (row[x] >> 24 < PIENA_FAINT_ALPHA || (!faint_too && !piena_pixel_is_solid (row[x])))
            continue;
          if (!outline->bottom[x])
            outline->top[x] = y;
          outline->bottom[x] = y + 1;
          outline->count++;
          sum.x += x + 0.5;
          sum.y += y + 0.5;
          for (int i = 0; i < 4; i++)
            sums[i] += row[x] >> 8 * i & 0xff;
        }
    }
  if (!outline->count)
    return;
  for (int x = 0; x < pixels->width; x++)
    if (outline->bottom[x])
      outline->bounds = piena_rect_union (
          outline->bounds, PIENA_RECT (x, outline->top[x], 1, outline->bottom[x] - outline->top[x]));
  for (int i = 0; i < 4 && sums[3]; i++)
    outline->colour |= (guint32) (sums[i] * 0xff / sums[3]) << 8 * i;
  outline->centre = PIENA_POINT (sum.x / (double) outline->count, sum.y / (double) outline->count);
}

PienaOutline *
piena_outline_new (const PienaPixels *pixels)
{
  PienaOutline *outline = g_new0 (PienaOutline, 1);

  outline->width = pixels->width;
  outline->height = pixels->height;
  outline->top = g_new0 (int, 2 * pixels->width + 1);
  outline->bottom = outline->top + pixels->width;
  trace (pixels, FALSE, outline);
  if (!outline->count)
    trace (pixels, TRUE, outline);
  return outline;
}

void
piena_outline_free (PienaOutline *outline)
{
  g_free (outline->top);
  g_free (outline);
}
