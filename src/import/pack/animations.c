/* Numbered pictures are as often variants, such as tree1 to tree5, as they are frames. They become an
 * animation only if their name or their look says so. */
#include "import/pack/likeness.h"
#include "import/pack/series.h"
#include "import/pack/steps.h"

#define ANIMATION_WORDS " anim animation animated frame loop 帧 "
#define MOVING_WORDS                                                                                         \
  " fire campfire bonfire flame torch candle smoke steam explosion spark sparkle splash flag fountain "      \
  "waterfall portal coin windmill spin glow effect work 火 烟 旗 泉 "
#define LIQUID_WORDS " water sea ocean wave lava 水 海 浪 "

static char *
dup_series_key (const PienaPackItem *item)
{
  int number = piena_series_find_number (item);

  if (!piena_pack_item_is_free (item) || item->element || number < 0)
    return NULL;

  g_autofree char *words = piena_picture_name_dup_key (&item->name, number, -1, -1);
  return g_strdup_printf ("%s%d %d", words, item->outline->width, item->outline->height);
}

static gboolean
counts_up (const GPtrArray *series)
{
  const PienaPackItem *first = series->pdata[0], *last = series->pdata[series->len - 1];

  return piena_picture_name_get_number (&last->name, piena_series_find_number (last))
             - piena_picture_name_get_number (&first->name, piena_series_find_number (first))
         == (int) series->len - 1;
}

static gboolean
is_animation (const GPtrArray *series, const char *pack_name)
{
  const PienaPackItem *first = series->pdata[0];
  g_auto (PienaPictureName) pack = { 0 };
  gboolean nameless = first->name.n_words == first->name.first + 1;

  if (series->len < 2 || !counts_up (series))
    return FALSE;
  if (first->picture->duration > 0)
    return TRUE;

  /* Files that are only numbered are named by their folder. */
  piena_picture_name_init (&pack, *first->name.folder || !pack_name ? first->name.title : pack_name);
  const PienaPictureName *name = nameless ? &pack : &first->name;
  if (piena_picture_name_has (name, ANIMATION_WORDS) && first->proposal.build != PIENA_BUILD_FLAT)
    return TRUE;
  if (series->len < 3)
    return FALSE;

  g_autoptr (PienaLikeness) likeness = piena_likeness_new (series);
  double step = 0;
  for (guint i = 0; i + 1 < series->len; i++)
    step += piena_likeness_compare (likeness, i, i + 1, FALSE) / (series->len - 1);

  /* The shores of a pond are numbered too, but differ far more than its ripples. */
  if (first->proposal.build == PIENA_BUILD_FLAT || piena_pack_item_fills_cell (first))
    return piena_picture_name_has (name, ANIMATION_WORDS MOVING_WORDS)
           || (piena_picture_name_has (name, LIQUID_WORDS) && step < 0.03);
  if (piena_picture_name_has (name, PIENA_ACTION_WORDS MOVING_WORDS))
    return step < 0.6;
  return piena_likeness_is_movement (likeness);
}

void
piena_pack_find_animations (const GPtrArray *items, const char *pack_name)
{
  g_autoptr (GPtrArray) groups = piena_pack_items_group (items, dup_series_key);

  for (guint i = 0; i < groups->len; i++)
    {
      GPtrArray *series = groups->pdata[i];

      piena_series_sort (series);
      if (!is_animation (series, pack_name))
        continue;

      PienaPackItem *owner = series->pdata[0];
      PienaElement *element =
          piena_series_start_element (owner, piena_series_find_number (owner), -1, -1, pack_name);
      element->frames = piena_frames_new ();
      for (guint j = 0; j < series->len; j++)
        piena_series_add_frame (element->frames, series->pdata[j], owner);
    }
}
