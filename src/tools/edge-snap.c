#include "tools/edge-snap.h"

#include "render/index/scene-state.h"

#include <math.h>
#include <stdlib.h>

/* In map pixels: how far a line may stray to either side, and the longest that is not left straight. */
#define MIN_STRAY 4
#define MAX_STRAY 32
#define MAX_LENGTH 1024

/* Pixels that a line may move sideways for each one forward. */
#define MAX_SIDESTEP 2

/* Pixels that are compared on each side of an edge. */
#define BLUR 2

/* The contrast at which following an edge costs half as much as crossing a plain area. */
#define FAIR_CONTRAST 120.0

/* What a pixel costs even on the sharpest edge, so that the shorter of two edges wins. */
#define LENGTH_COST 0.05

static PienaRaster
read_paintings (PienaScene *scene, PienaRect rect)
{
  const PienaSceneState *state = piena_scene_prepare (scene);
  g_autoptr (GArray) paintings = g_array_new (FALSE, FALSE, sizeof (PienaBlit));

  for (guint i = 0; i < state->layers->len; i++)
    {
      PienaBlit blit = { .tint = PIENA_WHITE };

      if (piena_scene_layer_place_image (state->layers->pdata[i], &blit))
        g_array_append_val (paintings, blit);
    }
  return piena_paintings_draw (paintings, piena_rect_grow (rect, BLUR + 1));
}

static int
get_difference (guint32 a, guint32 b)
{
  int sum = 0;

  for (int shift = 0; shift < 32; shift += 8)
    sum += abs ((int) (a >> shift & 0xff) - (int) (b >> shift & 0xff));
  return sum;
}

/* How much the colours differ across the pixel corner @point. The nearest pixels count most. */
static double
get_contrast (const PienaRaster *raster, PienaPoint point)
{
  const guint32 *pixel =
      piena_pixels_row (&raster->pixels, (int) point.y - raster->top) + ((int) point.x - raster->left);
  gssize down = (gssize) raster->pixels.stride;
  double across = 0, along = 0;

  for (int i = 0; i < BLUR; i++)
    {
      across += (double) get_difference (pixel[-1 - i], pixel[i]) / (1 + i);
      along += (double) get_difference (pixel[(-1 - i) * down], pixel[i * down]) / (1 + i);
    }
  return fmax (across, along);
}

static PienaPoint
snap_corner (PienaScene *scene, PienaPoint corner, int reach)
{
  PienaRaster raster =
      read_paintings (scene, piena_rect_grow (piena_rect_between (corner, corner), reach + 1));
  PienaPoint best = corner;
  double most = 0;

  for (int y = -reach; y <= reach; y++)
    for (int x = -reach; x <= reach; x++)
      {
        PienaPoint point = { corner.x + x, corner.y + y };
        double worth = get_contrast (&raster, point) / (reach + hypot (x, y));

        if (worth > most && hypot (x, y) <= reach)
          {
            most = worth;
            best = point;
          }
      }
  g_free (raster.pixels.data);
  return best;
}

/* The points beside the straight way between two corners. */
typedef struct
{
  PienaPoint from, step;
  int length, stray;
} Corridor;

/* @lane counts from 0 at one side to twice `stray` at the other. */
static PienaPoint
get_point (const Corridor *corridor, int position, int lane)
{
  int aside = lane - corridor->stray;

  return PIENA_POINT (round (corridor->from.x + corridor->step.x * position - corridor->step.y * aside),
                      round (corridor->from.y + corridor->step.y * position + corridor->step.x * aside));
}

/* For each point of @corridor, the lane before it on the cheapest way from the start. */
static guint8 *
find_ways (const Corridor *corridor, const PienaRaster *raster)
{
  int n_lanes = 2 * corridor->stray + 1;
  guint8 *previous = g_malloc0_n (corridor->length + 1, n_lanes);
  double costs[2][2 * MAX_STRAY + 1], distances[MAX_SIDESTEP + 1];

  for (int i = 0; i <= MAX_SIDESTEP; i++)
    distances[i] = hypot (1, i);
  for (guint lane = 0; lane < G_N_ELEMENTS (costs[0]); lane++)
    costs[0][lane] = costs[1][lane] = (int) lane == corridor->stray ? 0 : INFINITY;
  for (int position = 1; position <= corridor->length; position++)
    for (int lane = 0; lane < n_lanes; lane++)
      {
        const double *before = costs[(position - 1) % 2];
        double *cost = &costs[position % 2][lane];
        double toll =
            LENGTH_COST
            + FAIR_CONTRAST / (FAIR_CONTRAST + get_contrast (raster, get_point (corridor, position, lane)));

        *cost = INFINITY;
        for (int other = MAX (lane - MAX_SIDESTEP, 0); other <= MIN (lane + MAX_SIDESTEP, n_lanes - 1);
             other++)
          if (before[other] + toll * distances[abs (lane - other)] < *cost)
            {
              *cost = before[other] + toll * distances[abs (lane - other)];
              previous[position * n_lanes + lane] = other;
            }
      }
  return previous;
}

/* Appends the way from @from up to, and without, @to. */
static void
follow_edge (PienaScene *scene, PienaPoint from, PienaPoint to, GArray *line)
{
  double distance = hypot (to.x - from.x, to.y - from.y);

  if (distance < 2 || distance > MAX_LENGTH)
    {
      g_array_append_val (line, from);
      return;
    }

  /* A way is read from its end, so it is searched backwards. */
  int length = (int) ceil (distance);
  Corridor corridor = { to,
                        { (from.x - to.x) / length, (from.y - to.y) / length },
                        length,
                        CLAMP (length / 3, MIN_STRAY, MAX_STRAY) };
  PienaRaster raster =
      read_paintings (scene, piena_rect_grow (piena_rect_between (from, to), corridor.stray + 1));
  g_autofree guint8 *previous = find_ways (&corridor, &raster);

  for (int position = length, lane = corridor.stray; position > 0; position--)
    {
      PienaPoint point = get_point (&corridor, position, lane);

      g_array_append_val (line, point);
      lane = previous[position * (2 * corridor.stray + 1) + lane];
    }
  g_free (raster.pixels.data);
}

GArray *
piena_snap_to_edges (PienaScene *scene, const GArray *corners, int reach)
{
  GArray *line = g_array_new (FALSE, FALSE, sizeof (PienaPoint));
  g_autofree PienaPoint *snapped = g_new (PienaPoint, corners->len);

  for (guint i = 0; i < corners->len; i++)
    snapped[i] = snap_corner (scene, g_array_index (corners, PienaPoint, i), reach);
  for (guint i = 0; i < corners->len; i++)
    follow_edge (scene, snapped[i], snapped[(i + 1) % corners->len], line);
  return line;
}
