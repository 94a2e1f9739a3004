#include "render/raster/clip.h"

#include "render/raster/pixels.h"

PienaRect
piena_clip_rect (const PienaClip *clip, PienaRect rect)
{
  double x0 = MAX (clip->x0, rect.x), x1 = MIN (clip->x1, rect.x + rect.width);
  double y0 = MAX (MAX (clip->u0 - clip->slope * x1, clip->v0 + clip->slope * x0), MAX (clip->y0, rect.y));
  double y1 = MIN (MIN (clip->u1 - clip->slope * x0, clip->v1 + clip->slope * x1),
                   MIN (clip->y1, rect.y + rect.height));

  if (x0 >= x1 || y0 >= y1)
    return PIENA_RECT (0, 0, 0, 0);

  int x = piena_round_down (x0), y = piena_round_down (y0);
  return PIENA_RECT (x, y, piena_round_up (x1) - x, piena_round_up (y1) - y);
}

PienaClip
piena_clip_move (const PienaClip *clip, PienaPoint offset)
{
  double u = offset.y + clip->slope * offset.x, v = offset.y - clip->slope * offset.x;

  return (PienaClip){ .bounds = { clip->x0 + offset.x, clip->x1 + offset.x, clip->u0 + u, clip->u1 + u,
                                  clip->v0 + v, clip->v1 + v, clip->y0 + offset.y, clip->y1 + offset.y },
                      .slope = clip->slope };
}

PienaClip
piena_clip_intersect (const PienaClip *a, const PienaClip *b)
{
  PienaClip both = { .slope = a->slope };

  for (guint i = 0; i < G_N_ELEMENTS (both.bounds); i += 2)
    {
      both.bounds[i] = MAX (a->bounds[i], b->bounds[i]);
      both.bounds[i + 1] = MIN (a->bounds[i + 1], b->bounds[i + 1]);
    }
  return both;
}

PienaClip
piena_clip_intersect_rect (const PienaClip *clip, PienaRect rect)
{
  PienaClip both = *clip;

  both.x0 = MAX (both.x0, rect.x);
  both.x1 = MIN (both.x1, rect.x + rect.width);
  both.y0 = MAX (both.y0, rect.y);
  both.y1 = MIN (both.y1, rect.y + rect.height);
  return both;
}

/* Each lower bound on y must lie under each upper one, and every such pair confines m x to one side. */
gboolean
piena_clip_is_empty (const PienaClip *clip)
{
  double from = MAX (MAX (clip->slope * clip->x0, (clip->u0 - clip->v1) / 2),
                     MAX (clip->u0 - clip->y1, clip->y0 - clip->v1));
  double to = MIN (MIN (clip->slope * clip->x1, (clip->u1 - clip->v0) / 2),
                   MIN (clip->u1 - clip->y0, clip->y1 - clip->v0));

  return from >= to || clip->u0 >= clip->u1 || clip->v0 >= clip->v1 || clip->y0 >= clip->y1;
}

void
piena_clip_subtract (PienaClip clip, const PienaClip *hole, PienaRect rect, GArray *parts)
{
  for (guint i = 0; i < G_N_ELEMENTS (clip.bounds); i++)
    {
      gboolean is_upper = i & 1;
      double line = hole->bounds[i];
      PienaClip outside = clip;

      if (is_upper ? line >= clip.bounds[i] : line <= clip.bounds[i])
        continue;
      outside.bounds[i ^ 1] = is_upper ? MAX (line, clip.bounds[i ^ 1]) : MIN (line, clip.bounds[i ^ 1]);
      clip.bounds[i] = line;

      PienaClip seen = piena_clip_intersect_rect (&outside, rect);
      if (!piena_clip_is_empty (&seen))
        g_array_append_val (parts, outside);
    }
}
