/* No number orders things that cover several cells. But within one column of the screen, half a cell wide,
 * they lie one behind the other; so each is drawn after the one behind it in every column that it covers. */
#include "formats/tiled/write/object-order.h"

#include <math.h>

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

typedef struct
{
  PienaObject *object;
  PienaCell footprint;
  double front, level;
  guint first_behind; /* the first strip, from 1, whose thing must be drawn before this one */
  gboolean seen;
} Thing;

/* Where a thing crosses a column. */
typedef struct
{
  int column;
  double back; /* what stands on a larger thing has its back edge nearer */
  guint thing;
  guint next_behind;
} Strip;

static int
compare_things (gconstpointer first, gconstpointer second, gpointer by_depth)
{
  const Thing *a = first, *b = second;

  if (!a->object->tile || !b->object->tile)
    return COMPARE (!a->object->tile, !b->object->tile) ?: COMPARE (a->object->order, b->object->order);
  if (a->front != b->front || !by_depth)
    return COMPARE (a->front, b->front) ?: COMPARE (a->object->order, b->object->order);
  return COMPARE (a->level, b->level) ?: COMPARE (a->object->at.pie, b->object->at.pie) ?: COMPARE (a->object->id, b->object->id);
}

static int
compare_strips (gconstpointer first, gconstpointer second)
{
  const Strip *a = first, *b = second;

  return COMPARE (a->column, b->column) ?: COMPARE (a->back, b->back) ?: COMPARE (a->thing, b->thing);
}

static GArray *
cut_strips (GArray *things)
{
  GArray *strips = g_array_new (FALSE, FALSE, sizeof (Strip));

  for (guint i = 0; i < things->len; i++)
    {
      const Thing *thing = &g_array_index (things, Thing, i);
      PienaSpot at = thing->object->at;
      int left = floor (at.pie - at.na - thing->footprint.na + 0.5);

      for (int k = 0; thing->object->tile && k < thing->footprint.pie + thing->footprint.na; k++)
        {
          double middle = left + k + 0.5;
          Strip strip = { left + k, fmax (2 * at.pie - middle, 2 * at.na + middle), i, 0 };

          g_array_append_val (strips, strip);
        }
    }
  g_array_sort (strips, compare_strips);

  for (guint i = 1; i < strips->len; i++)
    {
      Strip *behind = &g_array_index (strips, Strip, i - 1);
      Thing *thing = &g_array_index (things, Thing, behind[1].thing);

      if (behind->column == behind[1].column)
        {
          behind->next_behind = thing->first_behind;
          thing->first_behind = i;
        }
    }
  return strips;
}

/* Adds the thing at @start after all that lies behind it. A column may be very long, so it does not recurse.
 */
static void
add_with_those_behind (GArray *things, const GArray *strips, guint start, GArray *stack, GPtrArray *sorted)
{
  g_array_index (things, Thing, start).seen = TRUE;
  g_array_append_val (stack, start);
  while (stack->len > 0)
    {
      Thing *thing = &g_array_index (things, Thing, g_array_index (stack, guint, stack->len - 1));

      if (!thing->first_behind)
        {
          g_ptr_array_add (sorted, thing->object);
          g_array_set_size (stack, stack->len - 1);
          continue;
        }

      const Strip *strip = &g_array_index (strips, Strip, thing->first_behind - 1);
      Thing *behind = &g_array_index (things, Thing, strip->thing);
      thing->first_behind = strip->next_behind;
      if (!behind->seen)
        g_array_append_val (stack, strip->thing);
      behind->seen = TRUE;
    }
}

GPtrArray *
piena_tiled_sort_objects (PienaMap *map, PienaLayer *layer)
{
  const GPtrArray *objects = piena_layer_get_objects (layer);
  gboolean by_depth = piena_layer_get_info (layer)->sort == PIENA_SORT_DEPTH;
  g_autoptr (GArray) things = g_array_sized_new (FALSE, FALSE, sizeof (Thing), objects->len);
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (guint));
  GPtrArray *sorted = g_ptr_array_sized_new (objects->len);

  for (guint i = 0; i < objects->len; i++)
    {
      PienaObject *object = objects->pdata[i];
      PienaCell footprint =
          piena_element_get_footprint (piena_map_get_element (map, object->tile), object->tile);
      Thing thing = { .object = object,
                      .footprint = footprint,
                      .front = object->at.pie + object->at.na + footprint.pie + footprint.na,
                      .level = piena_map_get_object_level (map, object) };

      g_array_append_val (things, thing);
    }
  g_array_sort_with_data (things, compare_things, GINT_TO_POINTER (by_depth));

  g_autoptr (GArray) strips = by_depth ? cut_strips (things) : NULL;
  for (guint i = 0; i < things->len; i++)
    if (!g_array_index (things, Thing, i).seen)
      add_with_those_behind (things, strips, i, stack, sorted);
  return sorted;
}
