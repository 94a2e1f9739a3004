#include "model/rings.h"

#include <math.h>
#include <string.h>

GPtrArray *
piena_rings_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
}

GArray *
piena_rings_add (GPtrArray *rings)
{
  GArray *ring = g_array_new (FALSE, FALSE, sizeof (PienaPoint));

  g_ptr_array_add (rings, ring);
  return ring;
}

/* Keeps long fractions and a negative zero out of the file. */
static double
tidy (double pixels)
{
  return round (pixels * 100) / 100 + 0.0;
}

GPtrArray *
piena_rings_transform (const GPtrArray *rings, PienaPoint scale, PienaPoint shift)
{
  GPtrArray *copy = piena_rings_new ();

  for (guint i = 0; i < rings->len; i++)
    {
      GArray *ring = g_array_copy (rings->pdata[i]);

      for (guint j = 0; j < ring->len; j++)
        {
          PienaPoint *corner = &g_array_index (ring, PienaPoint, j);

          *corner = PIENA_POINT (tidy (corner->x * scale.x + shift.x), tidy (corner->y * scale.y + shift.y));
        }
      g_ptr_array_add (copy, ring);
    }
  return copy;
}

gboolean
piena_rings_equal (const GPtrArray *a, const GPtrArray *b)
{
  if (a == b || !a || !b)
    return a == b;
  for (guint i = 0; i < MIN (a->len, b->len); i++)
    {
      const GArray *first = a->pdata[i], *second = b->pdata[i];

      if (first->len != second->len
          || (first->len > 0 && memcmp (first->data, second->data, first->len * sizeof (PienaPoint)) != 0))
        return FALSE;
    }
  return a->len == b->len;
}

PienaRect
piena_rings_get_bounds (const GPtrArray *rings)
{
  PienaPoint low = { INFINITY, INFINITY }, high = { -INFINITY, -INFINITY };

  for (guint i = 0; i < rings->len; i++)
    for (guint j = 0; j < ((const GArray *) rings->pdata[i])->len; j++)
      {
        PienaPoint corner = g_array_index ((const GArray *) rings->pdata[i], PienaPoint, j);

        low = PIENA_POINT (fmin (low.x, corner.x), fmin (low.y, corner.y));
        high = PIENA_POINT (fmax (high.x, corner.x), fmax (high.y, corner.y));
      }
  return isinf (low.x) ? PIENA_RECT (0, 0, 0, 0) : piena_rect_between (low, high);
}

/* Filling */

/* In each row that the edge crosses, flips the first pixel whose centre is to the right of it. */
static void
mark_crossings (PienaPoint a, PienaPoint b, PienaRect rect, guint8 *crossings)
{
  int first = (int) CLAMP (ceil (fmin (a.y, b.y) - 0.5) - rect.y, 0, rect.height);
  int end = (int) CLAMP (ceil (fmax (a.y, b.y) - 0.5) - rect.y, 0, rect.height);

  for (int row = first; row < end; row++)
    {
      double x = a.x + (b.x - a.x) * (rect.y + row + 0.5 - a.y) / (b.y - a.y);
      double column = fmax (ceil (x - 0.5) - rect.x, 0);

      if (column < rect.width)
        crossings[(gsize) row * rect.width + (int) column] ^= 1;
    }
}

void
piena_rings_fill (const GPtrArray *rings, PienaRect rect, guint8 *pixels, guint8 value)
{
  if (piena_rect_is_empty (rect))
    return;

  g_autofree guint8 *crossings = g_malloc0_n (rect.width, rect.height);
  for (guint i = 0; i < rings->len; i++)
    {
      const GArray *ring = rings->pdata[i];

      for (guint j = 0; j < ring->len; j++)
        mark_crossings (g_array_index (ring, PienaPoint, j),
                        g_array_index (ring, PienaPoint, (j + 1) % ring->len), rect, crossings);
    }
  for (gsize at = 0, row = 0; row < (gsize) rect.height; row++)
    for (int column = 0, inside = 0; column < rect.width; column++, at++)
      if (inside ^= crossings[at])
        pixels[at] = value;
}

/* Tracing */

typedef struct
{
  int x, y;
} Vector;

static inline gint64
cross (Vector a, Vector b)
{
  return (gint64) a.x * b.y - (gint64) a.y * b.x;
}

static inline gboolean
is_set (PienaRect rect, const guint8 *pixels, int x, int y)
{
  return x >= 0 && y >= 0 && x < rect.width && y < rect.height && pixels[(gsize) y * rect.width + x];
}

/* Whether the pixel on the right, or else the left, of the @step from the corner @at is set. */
static gboolean
is_set_beside (PienaRect rect, const guint8 *pixels, Vector at, Vector step, gboolean on_right)
{
  int side = on_right ? 1 : -1;

  return is_set (rect, pixels, at.x + (step.x - side * step.y - 1) / 2,
                 at.y + (step.y + side * step.x - 1) / 2);
}

/* Follows the border between pixels from the top left corner of the pixel @start, with the inside on its
 * right. Lists every corner, and the first again at the end. */
static GArray *
follow_border (PienaRect rect, const guint8 *pixels, Vector start, guint8 *followed)
{
  GArray *border = g_array_new (FALSE, FALSE, sizeof (Vector));
  Vector at = start, step = { 1, 0 };

  g_array_append_val (border, at);
  do
    {
      if (step.x == 1)
        followed[(gsize) at.y * rect.width + at.x] = TRUE;
      at = (Vector){ at.x + step.x, at.y + step.y };
      g_array_append_val (border, at);
      if (!is_set_beside (rect, pixels, at, step, TRUE))
        step = (Vector){ -step.y, step.x };
      else if (is_set_beside (rect, pixels, at, step, FALSE))
        step = (Vector){ step.y, -step.x };
    }
  while (at.x != start.x || at.y != start.y || step.x != 1);
  return border;
}

/* The farthest corner of @border to which a straight line from the one at @from passes between the same
 * pixels as the border does. The directions that still do so lie between `left` and `right`. */
static guint
find_shortcut (const GArray *border, guint from)
{
  const Vector *corners = (const Vector *) border->data;
  Vector left = { 0 }, right = { 0 };
  guint farthest = from + 1;

  for (guint i = from + 1; i < border->len; i++)
    {
      Vector step = { corners[i].x - corners[i - 1].x, corners[i].y - corners[i - 1].y };
      Vector way = { corners[i].x - corners[from].x, corners[i].y - corners[from].y };

      /* Twice the ways to the centres of the pixels on either side of this step. */
      Vector outside = { 2 * way.x - step.x + step.y, 2 * way.y - step.y - step.x };
      Vector inside = { 2 * way.x - step.x - step.y, 2 * way.y - step.y + step.x };

      if (i == from + 1 || cross (left, outside) > 0)
        left = outside;
      if (i == from + 1 || cross (inside, right) > 0)
        right = inside;
      if (cross (left, right) <= 0 || cross (outside, inside) <= 0)
        break;
      if (cross (left, way) > 0 && cross (way, right) > 0)
        farthest = i;
    }
  return farthest;
}

GPtrArray *
piena_rings_trace (PienaRect rect, const guint8 *pixels)
{
  GPtrArray *rings = piena_rings_new ();
  g_autofree guint8 *followed = g_malloc0_n (MAX (rect.width, 1), MAX (rect.height, 1));

  for (int y = 0; y < rect.height; y++)
    for (int x = 0; x < rect.width; x++)
      {
        if (!is_set (rect, pixels, x, y) || is_set (rect, pixels, x, y - 1)
            || followed[(gsize) y * rect.width + x])
          continue;

        g_autoptr (GArray) border = follow_border (rect, pixels, (Vector){ x, y }, followed);
        GArray *ring = piena_rings_add (rings);
        for (guint i = 0; i + 1 < border->len; i = find_shortcut (border, i))
          {
            Vector corner = g_array_index (border, Vector, i);

            g_array_append_vals (ring, &PIENA_POINT (rect.x + corner.x, rect.y + corner.y), 1);
          }
      }
  return rings;
}
