#include "import/analysis/islands.h"

#include "import/analysis/outline.h"

#include <stdlib.h>

/* A box no longer than this is a speck, and joins what is no farther away. */
#define SPECK 4

#define PEBBLE 16       /* pixels */
#define MOST_PARTS 1024 /* of one island; more are a texture */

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

/* Without @shadows, what is dark and translucent does not count, and neither does a faint halo. */
static gboolean
shows (guint32 pixel, gboolean shadows)
{
  if (shadows || pixel >> 24 < 0x30)
    return shadows && pixel >> 24 >= PIENA_FAINT_ALPHA;
  return piena_pixel_is_solid (pixel) || !piena_pixel_is_dark (pixel);
}

static GArray *
find_connected (const PienaPixels *pixels, gboolean shadows)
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

          while (x < pixels->width && shows (piena_pixels_get (pixels, x, y), shadows))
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

static GArray *
find_boxes (const PienaPixels *pixels, gboolean shadows)
{
  GArray *array = find_connected (pixels, shadows);

  while (merge_boxes (array))
    ;
  for (guint i = array->len; i-- > 0;)
    if (is_speck (g_array_index (array, PienaRect, i)))
      g_array_remove_index (array, i);
  return array;
}

/* Adds @line to the box at @position if it shows anything and belongs to no other. */
static gboolean
take_line (const PienaPixels *pixels, GArray *boxes, guint position, PienaRect line)
{
  PienaPixels part = piena_pixels_crop (pixels, line);

  if (!piena_rect_overlaps (line, piena_pixels_get_rect (pixels))
      || piena_rect_is_empty (piena_pixels_get_bounds (&part, PIENA_FAINT_ALPHA)))
    return FALSE;
  for (guint i = 0; i < boxes->len; i++)
    if (piena_rect_overlaps (g_array_index (boxes, PienaRect, i), line))
      return FALSE;
  g_array_index (boxes, PienaRect, position) =
      piena_rect_union (g_array_index (boxes, PienaRect, position), line);
  return TRUE;
}

/* Grows the boxes by turns, so that each gets its own shadow and they meet where those do. */
static void
take_shadows (const PienaPixels *pixels, GArray *boxes)
{
  for (gboolean grown = TRUE; grown;)
    {
      grown = FALSE;
      for (guint i = 0; i < boxes->len; i++)
        {
          const PienaRect *box = &g_array_index (boxes, PienaRect, i);

          grown |= take_line (pixels, boxes, i, PIENA_RECT (box->x - 1, box->y, 1, box->height));
          grown |= take_line (pixels, boxes, i, PIENA_RECT (box->x + box->width, box->y, 1, box->height));
          grown |= take_line (pixels, boxes, i, PIENA_RECT (box->x, box->y - 1, box->width, 1));
          grown |= take_line (pixels, boxes, i, PIENA_RECT (box->x, box->y + box->height, box->width, 1));
        }
    }
}

/* Adds @island to @found or, if only shadows hold it together, its parts. Pebbles in a shadow stay with it.
 */
static void
add_parts (const PienaPixels *pixels, PienaRect island, GArray *found)
{
  PienaPixels part = piena_pixels_crop (pixels, island);
  g_autoptr (GArray) boxes = find_boxes (&part, FALSE);
  int longest = 0;

  for (guint i = 0; i < boxes->len; i++)
    longest = MAX (
        longest, MAX (g_array_index (boxes, PienaRect, i).width, g_array_index (boxes, PienaRect, i).height));
  for (guint i = boxes->len; i-- > 0;)
    if (MAX (g_array_index (boxes, PienaRect, i).width, g_array_index (boxes, PienaRect, i).height)
        < MIN (longest / 5, PEBBLE))
      g_array_remove_index (boxes, i);
  if (boxes->len < 2 || boxes->len > MOST_PARTS)
    {
      g_array_append_val (found, island);
      return;
    }
  take_shadows (&part, boxes);
  for (guint i = 0; i < boxes->len; i++)
    {
      PienaRect box = g_array_index (boxes, PienaRect, i);

      box.x += island.x;
      box.y += island.y;
      g_array_append_val (found, box);
    }
}

GArray *
piena_find_islands (const PienaPixels *pixels)
{
  g_autoptr (GArray) joined = find_boxes (pixels, TRUE);
  GArray *array = g_array_new (FALSE, FALSE, sizeof (PienaRect));

  for (guint i = 0; i < joined->len; i++)
    add_parts (pixels, g_array_index (joined, PienaRect, i), array);
  g_array_sort (array, compare_tops);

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
