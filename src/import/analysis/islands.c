#include "import/analysis/islands.h"

/* A box no longer than this is a speck, and joins what is no farther away. */
#define SPECK 4

/* Pixels side by side in one row. */
typedef struct
{
  int from, to;
  guint leader;  /* towards the run that stands for its island */
  PienaRect box; /* of the island, in that run */
} Run;

static guint
find_leader (Run *runs, guint at)
{
  while (runs[at].leader != at)
    at = runs[at].leader = runs[runs[at].leader].leader;
  return at;
}

static void
join (Run *runs, guint a, guint b)
{
  a = find_leader (runs, a);
  b = find_leader (runs, b);
  runs[b].leader = a;
  runs[a].box = piena_rect_union (runs[a].box, runs[b].box);
}

static GArray *
find_connected (const PienaPixels *pixels)
{
  g_autoptr (GArray) runs = g_array_new (FALSE, FALSE, sizeof (Run));
  GArray *boxes = g_array_new (FALSE, FALSE, sizeof (PienaRect));
  guint above = 0;

  for (int y = 0; y < pixels->height; y++)
    {
      guint row = runs->len;

      for (int x = 0; x < pixels->width; x++)
        {
          int from = x;

          while (x < pixels->width && piena_pixels_alpha (pixels, x, y) >= PIENA_FAINT_ALPHA)
            x++;
          if (x == from)
            continue;

          Run run = { from, x, runs->len, { from, y, x - from, 1 } };
          g_array_append_val (runs, run);
          while (above < row && g_array_index (runs, Run, above).to < from)
            above++;
          for (guint i = above; i < row && g_array_index (runs, Run, i).from <= x; i++)
            join (&g_array_index (runs, Run, 0), i, run.leader);
        }
      above = row;
    }
  for (guint i = 0; i < runs->len; i++)
    if (g_array_index (runs, Run, i).leader == i)
      g_array_append_val (boxes, g_array_index (runs, Run, i).box);
  return boxes;
}

static gboolean
is_speck (PienaRect box)
{
  return box.width <= SPECK && box.height <= SPECK;
}

static int
compare_tops (gconstpointer a, gconstpointer b)
{
  return ((const PienaRect *) a)->y - ((const PienaRect *) b)->y;
}

static int
compare_lefts (gconstpointer a, gconstpointer b)
{
  return ((const PienaRect *) a)->x - ((const PienaRect *) b)->x;
}

/* One sweep from the top. A box that grew may reach others, so repeat it while it returns TRUE. */
static gboolean
merge_boxes (GArray *array)
{
  PienaRect *boxes = (PienaRect *) array->data;
  guint kept = 0, before = array->len;

  g_array_sort (array, compare_tops);
  for (guint i = 0; i < before; i++)
    {
      PienaRect box = boxes[i];

      if (piena_rect_is_empty (box))
        continue;
      for (guint j = i + 1; j < before && boxes[j].y < box.y + box.height + SPECK; j++)
        if (!piena_rect_is_empty (boxes[j])
            && piena_rect_overlaps (piena_rect_grow (box, is_speck (box) || is_speck (boxes[j]) ? SPECK : 0),
                                    boxes[j]))
          {
            box = piena_rect_union (box, boxes[j]);
            boxes[j].width = 0;
          }
      boxes[kept++] = box;
    }
  g_array_set_size (array, kept);
  return kept < before;
}

GArray *
piena_find_islands (const PienaPixels *pixels)
{
  GArray *array = find_connected (pixels);

  while (merge_boxes (array))
    ;
  for (guint i = array->len; i-- > 0;)
    if (is_speck (g_array_index (array, PienaRect, i)))
      g_array_remove_index (array, i);

  /* A row is what begins above the foot of the highest box left. */
  PienaRect *boxes = (PienaRect *) array->data;
  for (guint first = 0, end = 0; first < array->len; first = end)
    {
      while (end < array->len && boxes[end].y < boxes[first].y + boxes[first].height)
        end++;
      qsort (boxes + first, end - first, sizeof *boxes, compare_lefts);
    }
  return array;
}
