#include "export/bake/timeline.h"

#define MAX_FRAMES 256

GArray *
piena_timeline_new (const GArray *frames)
{
  GArray *timeline = g_array_new (FALSE, FALSE, sizeof (int));

  for (guint i = 0; i < frames->len; i++)
    {
      int duration = MAX (g_array_index (frames, PienaBakedFrame, i).duration, 0);

      g_array_append_val (timeline, duration);
      if (duration == 0)
        break;
    }
  return timeline;
}

gboolean
piena_timeline_matches (const GArray *timeline, const GArray *frames)
{
  for (guint i = 0; i < MIN (timeline->len, frames->len); i++)
    if (g_array_index (timeline, int, i) != g_array_index (frames, PienaBakedFrame, i).duration)
      return FALSE;
  return timeline->len == frames->len;
}

static gboolean
halts (const GArray *timeline)
{
  return g_array_index (timeline, int, timeline->len - 1) == 0;
}

/* A place in a timeline: the frame, and the milliseconds that it has left. */
typedef struct
{
  const GArray *timeline;
  guint frame;
  int left;
} Clock;

/* TRUE if it has just come round to its start. */
static gboolean
advance (Clock *clock, int milliseconds)
{
  if (clock->left == 0 || (clock->left -= milliseconds) > 0)
    return FALSE;
  clock->frame = (clock->frame + 1) % clock->timeline->len;
  clock->left = g_array_index (clock->timeline, int, clock->frame);
  return clock->frame == 0;
}

void
piena_timeline_merge (GArray *timeline, const GArray *frames)
{
  g_autoptr (GArray) other = piena_timeline_new (frames);
  g_autoptr (GArray) merged = g_array_new (FALSE, FALSE, sizeof (int));
  Clock a = { timeline, 0, g_array_index (timeline, int, 0) },
        b = { other, 0, g_array_index (other, int, 0) };

  while (halts (timeline) == halts (other) && merged->len < MAX_FRAMES)
    {
      int step = a.left && b.left ? MIN (a.left, b.left) : MAX (a.left, b.left);
      gboolean a_came_round = advance (&a, step), b_came_round = advance (&b, step);

      g_array_append_val (merged, step);
      if (step == 0 || (a_came_round && b_came_round))
        {
          g_array_set_size (timeline, 0);
          g_array_append_vals (timeline, merged->data, merged->len);
          return;
        }
    }
}
