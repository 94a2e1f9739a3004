#include "export/bake/flatten.h"

#include "export/bake/timeline.h"

static const GArray *
get_loop (const PienaBakedPiece *piece)
{
  for (guint i = 0; piece->frames && i < piece->frames->len; i++)
    if (g_array_index (piece->frames, PienaBakedFrame, i).duration <= 0)
      return NULL;
  return piece->frames;
}

static PienaBakedFrame
get_frame_at (const PienaBakedPiece *piece, gint64 milliseconds)
{
  const GArray *frames = get_loop (piece);

  for (guint i = 0; frames; i = (i + 1) % frames->len)
    if ((milliseconds -= g_array_index (frames, PienaBakedFrame, i).duration) < 0)
      return g_array_index (frames, PienaBakedFrame, i);
  return (PienaBakedFrame){ piece->surface, piece->rect };
}

PienaRect
piena_baked_piece_get_bounds (const PienaBakedPiece *piece)
{
  PienaRect rect = piece->rect;

  for (guint i = 0; piece->frames && i < piece->frames->len; i++)
    rect = piena_rect_union (rect, g_array_index (piece->frames, PienaBakedFrame, i).rect);
  return rect;
}

PienaRect
piena_flatten_get_bounds (const GPtrArray *pieces)
{
  PienaRect rect = { 0 };

  for (guint i = 0; i < pieces->len; i++)
    rect = piena_rect_union (rect, piena_baked_piece_get_bounds (pieces->pdata[i]));
  return rect;
}

GString *
piena_flatten_dup_key (const GPtrArray *pieces, int x, int y)
{
  GString *key = g_string_new (NULL);

  for (guint i = 0; i < pieces->len; i++)
    {
      const GArray *frames = get_loop (pieces->pdata[i]);

      for (guint j = 0; j < (frames ? frames->len : 1); j++)
        {
          PienaBakedFrame frame =
              frames ? g_array_index (frames, PienaBakedFrame, j) : get_frame_at (pieces->pdata[i], 0);

          g_string_append_printf (key, "%p,%d,%d,%d;", frame.surface, frame.surface ? frame.rect.x - x : 0,
                                  frame.surface ? frame.rect.y - y : 0, frame.duration);
        }
      g_string_append_c (key, '/');
    }
  return key;
}

GArray *
piena_flatten_dup_timeline (const GPtrArray *pieces)
{
  GArray *timeline = NULL;

  for (guint i = 0; i < pieces->len; i++)
    {
      const GArray *frames = get_loop (pieces->pdata[i]);

      if (frames && timeline)
        piena_timeline_merge (timeline, frames);
      else if (frames)
        timeline = piena_timeline_new (frames);
    }
  return timeline;
}

void
piena_flatten_paint (const GPtrArray *pieces, cairo_t *cr, int left, int top, gint64 milliseconds)
{
  for (guint i = 0; i < pieces->len; i++)
    {
      PienaBakedFrame frame = get_frame_at (pieces->pdata[i], milliseconds);

      if (!frame.surface)
        continue;
      cairo_set_source_surface (cr, frame.surface, left + frame.rect.x, top + frame.rect.y);
      cairo_paint (cr);
    }
}
