/* Four pictures whose names differ in a facing are one thing. The compass and numbers are taken to run
 * clockwise, unless the pack's pictures show otherwise. */
#include "import/pack/likeness.h"
#include "import/pack/series.h"
#include "import/pack/steps.h"

#include <math.h>
#include <stdlib.h>

typedef struct
{
  PienaPackItem *items[4];
} Ring;

/* The last word, or the one before a frame's or a variant's number. */
static int
find_compass_word (const PienaPackItem *item)
{
  int last = item->name.n_words - 1 - (piena_series_find_number (item) >= 0);

  return piena_picture_name_get_direction (&item->name, last, FALSE) >= 0 ? last : -1;
}

/* N, E, S and W turn into each other, and so do NE, SE, SW and NW. */
static char *
dup_compass_key (const PienaPackItem *item)
{
  int position = find_compass_word (item);

  if (!piena_pack_item_is_free (item) || position < 0 || (item->element && !item->element->frames))
    return NULL;

  g_autofree char *words = piena_picture_name_dup_key (&item->name, position, -1, -1);
  return g_strdup_printf ("%s%d", words, piena_picture_name_get_direction (&item->name, position, FALSE) % 2);
}

/* The last word, or an angle before a frame's number, as in house/135/0. */
static int
find_number_word (const PienaPackItem *item)
{
  int last = item->name.n_words - 1, before = piena_picture_name_get_number (&item->name, last - 1);

  if (piena_series_find_number (item) < 0)
    return -1;
  if (before >= 0 && before % 45 == 0 && (before > 0 || item->name.first == last || item->element))
    return last - 1;
  return item->element ? -1 : last;
}

static char *
dup_number_key (const PienaPackItem *item)
{
  int position = find_number_word (item);

  return !piena_pack_item_is_free (item) || (item->element && !item->element->frames) || item->turns
                 || position < 0
             ? NULL
             : piena_picture_name_dup_key (&item->name, position, -1, -1);
}

static int
get_number (const GPtrArray *series, guint position)
{
  const PienaPackItem *item = series->pdata[position];

  return piena_picture_name_get_number (&item->name, find_number_word (item));
}

static int
compare_numbers (gconstpointer first, gconstpointer second)
{
  const PienaPackItem *a = *(PienaPackItem *const *) first, *b = *(PienaPackItem *const *) second;

  return piena_picture_name_get_number (&a->name, find_number_word (a))
         - piena_picture_name_get_number (&b->name, find_number_word (b));
}

/* Whether the sorted @series counts four or eight even steps: from 0 or 1, or round the circle in degrees. */
static gboolean
counts_facings (const GPtrArray *series)
{
  if (series->len != 4 && series->len != 8)
    return FALSE;

  int first = get_number (series, 0), step = get_number (series, 1) - first;
  for (guint i = 1; i < series->len; i++)
    if (get_number (series, i) != first + (int) i * step)
      return FALSE;
  return step == 360 / (int) series->len || (first <= 1 && (step == 1 || step == 8 / (int) series->len));
}

/* After half a turn, what was on the left is on the right. Four variants seldom look so, unless each is as
 * wide as the others; then only ground can tell, since half a turn puts its picture upside down. */
static gboolean
looks_turned (const GPtrArray *series)
{
  guint half = series->len / 2;
  const PienaPackItem *first = series->pdata[0];
  double slack = 2 + 0.04 * first->outline->bounds.width;
  gboolean all_alike = TRUE;

  for (guint i = 0; i < half; i++)
    {
      const PienaPackItem *a = series->pdata[i], *b = series->pdata[i + half];

      if (abs (a->outline->bounds.width - b->outline->bounds.width) > slack)
        return FALSE;
      for (int shift = 0; shift < 24; shift += 8)
        if (abs ((int) (a->outline->colour >> shift & 0xff) - (int) (b->outline->colour >> shift & 0xff))
            > 70)
          return FALSE;
    }
  for (guint i = 1; i < series->len; i++)
    {
      const PienaOutline *outline = piena_pack_item_at (series, i)->outline;

      all_alike &= piena_pack_items_share_canvas (first, series->pdata[i])
                   && hypot (outline->centre.x - first->outline->centre.x,
                             outline->centre.y - first->outline->centre.y)
                          < slack / 4;
    }
  if (all_alike && first->proposal.build == PIENA_BUILD_FLAT)
    {
      g_autoptr (PienaLikeness) likeness = piena_likeness_new (series);

      return piena_likeness_compare (likeness, 0, half, TRUE)
             < 0.6
                   * fmax (piena_likeness_compare (likeness, 0, half, FALSE),
                           piena_likeness_compare (likeness, 0, half / 2, FALSE));
    }
  if (get_number (series, 0) == 0)
    return TRUE;

  /* Variants are mostly counted from 1, so those must be lopsided, and each to the other side than its
   * opposite. */
  double lopsided = 0;
  for (guint i = 0; i < half; i++)
    {
      const PienaOutline *a = piena_pack_item_at (series, i)->outline,
                         *b = piena_pack_item_at (series, i + half)->outline;
      double left = a->centre.x - a->width / 2.0, right = b->centre.x - b->width / 2.0;

      if (fabs (left + right) > slack / 2)
        return FALSE;
      lopsided = fmax (lopsided, fabs (left - right));
    }
  return lopsided > 2 * slack;
}

/* 1 if the picture's centre goes round clockwise from facing to facing, -1 if the other way, and 0 if it
 * hardly moves or the canvases differ. */
static int
see_way (const Ring *ring)
{
  for (int i = 1; i < 4; i++)
    if (!piena_pack_items_share_canvas (ring->items[0], ring->items[i]))
      return 0;

  PienaPoint a = ring->items[0]->outline->centre, b = ring->items[1]->outline->centre;
  PienaPoint c = ring->items[2]->outline->centre, d = ring->items[3]->outline->centre;
  double area = (c.x - a.x) * (d.y - b.y) - (c.y - a.y) * (d.x - b.x);
  double least = pow (0.05 * ring->items[0]->outline->bounds.width, 2);
  return (area > least) - (area < -least);
}

/* A pack names all its facings one way, so those that show the way decide for the round ones too. */
static void
link_rings (const GArray *rings)
{
  int votes = 0;

  for (guint i = 0; i < rings->len; i++)
    votes += see_way (&g_array_index (rings, Ring, i));
  for (guint i = 0; i < rings->len; i++)
    for (int j = 0; j < 4; j++)
      g_array_index (rings, Ring, i).items[j]->turns =
          g_array_index (rings, Ring, i).items[(j + (votes < 0 ? 3 : 1)) % 4];
}

static void
find_by_compass (const GPtrArray *items)
{
  g_autoptr (GPtrArray) groups = piena_pack_items_group (items, dup_compass_key);
  g_autoptr (GArray) rings = g_array_new (FALSE, FALSE, sizeof (Ring));

  for (guint i = 0; i < groups->len; i++)
    {
      const GPtrArray *group = groups->pdata[i];
      Ring ring = { 0 };

      for (guint j = 0; j < group->len; j++)
        {
          PienaPackItem *item = group->pdata[j];

          ring.items[piena_picture_name_get_direction (&item->name, find_compass_word (item), FALSE) / 2] =
              item;
        }
      if (ring.items[0] && ring.items[1] && ring.items[2] && ring.items[3])
        g_array_append_val (rings, ring);
    }
  link_rings (rings);
}

static void
find_by_numbers (const GPtrArray *items)
{
  g_autoptr (GPtrArray) groups = piena_pack_items_group (items, dup_number_key);
  g_autoptr (GArray) rings = g_array_new (FALSE, FALSE, sizeof (Ring));
  g_autofree gboolean *turned = g_new0 (gboolean, groups->len + 1);
  guint n_turned = 0;

  for (guint i = 0; i < groups->len; i++)
    {
      GPtrArray *series = groups->pdata[i];

      g_ptr_array_sort (series, compare_numbers);
      turned[i] = counts_facings (series) && (get_number (series, 1) >= 45 || looks_turned (series));
      n_turned += turned[i];
    }
  for (guint i = 0; i < groups->len; i++)
    {
      const GPtrArray *series = groups->pdata[i];
      guint stride = series->len / 4;

      /* Where numbers are mostly facings, they are so for plain ground too. */
      if (!turned[i] && !(counts_facings (series) && n_turned >= 2 && 2 * n_turned > groups->len))
        continue;
      for (guint first = 0; first < stride; first++)
        {
          Ring ring;

          for (guint j = 0; j < 4; j++)
            ring.items[j] = series->pdata[first + j * stride];
          g_array_append_val (rings, ring);
        }
    }
  link_rings (rings);
}

void
piena_pack_find_facings (const GPtrArray *items)
{
  find_by_compass (items);
  find_by_numbers (items);
}
