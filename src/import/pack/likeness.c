#include "import/pack/likeness.h"

#include <math.h>

#define SIDE 12
#define CHANNELS 4

typedef struct
{
  float cells[SIDE * SIDE][CHANNELS];
} Miniature;

struct _PienaLikeness
{
  guint count;
  Miniature *miniatures;
};

static void
shrink (const PienaPixels *pixels, PienaRect box, Miniature *miniature)
{
  PienaRect part = piena_rect_intersect (box, piena_pixels_get_rect (pixels));

  for (int y = part.y; y < part.y + part.height; y++)
    for (int x = part.x; x < part.x + part.width; x++)
      {
        guint32 pixel = piena_pixels_get (pixels, x, y);
        float *cell =
            miniature->cells[(y - box.y) * SIDE / box.height * SIDE + (x - box.x) * SIDE / box.width];

        for (int i = 0; pixel && i < CHANNELS; i++)
          cell[i] += (float) (pixel >> 8 * i & 0xff);
      }
}

PienaLikeness *
piena_likeness_new (const GPtrArray *items)
{
  PienaLikeness *self = g_new (PienaLikeness, 1);
  PienaRect box = { 0 };

  self->count = items->len;
  self->miniatures = g_new0 (Miniature, items->len);
  for (guint i = 0; i < items->len; i++)
    box = piena_rect_union (box, piena_pack_item_at (items, i)->outline->bounds);
  for (guint i = 0; i < items->len; i++)
    shrink (&piena_pack_item_at (items, i)->picture->pixels, box, &self->miniatures[i]);
  return self;
}

void
piena_likeness_free (PienaLikeness *self)
{
  g_free (self->miniatures);
  g_free (self);
}

double
piena_likeness_compare (const PienaLikeness *self, guint a, guint b, gboolean half_turn)
{
  double difference = 0, sum = 0;

  for (int cell = 0; cell < SIDE * SIDE; cell++)
    for (int i = 0; i < CHANNELS; i++)
      {
        double first = self->miniatures[a].cells[cell][i];
        double second = self->miniatures[b].cells[half_turn ? SIDE * SIDE - 1 - cell : cell][i];

        difference += fabs (first - second);
        sum += first + second;
      }
  return sum > 0 ? difference / sum : 0;
}

gboolean
piena_likeness_is_movement (const PienaLikeness *self)
{
  double near = 0, far = 0, largest = 0;

  if (self->count < 4)
    return FALSE;

  /* Not half the series on, where a walk comes back to the same pose with the other leg. */
  guint stride = MAX (2, self->count / 4);
  for (guint i = 0; i + 1 < self->count; i++)
    {
      double step = piena_likeness_compare (self, i, i + 1, FALSE);

      near += step / (self->count - 1);
      largest = fmax (largest, step);
    }
  for (guint i = 0; i + stride < self->count; i++)
    far += piena_likeness_compare (self, i, i + stride, FALSE) / (self->count - stride);
  return near < 0.3 && near < 0.75 * far && largest < 2.2 * near;
}
