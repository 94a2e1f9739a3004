#include "edit/palette/terrain-marks.h"

#include <math.h>
#include <string.h>

#define N_PLACES 8
#define MAX_COMBINATIONS 65536

PienaTerrainSet *
piena_palette_info_find_set (const PienaPaletteInfo *info, guint set)
{
  for (guint i = 0; i < info->terrain_sets->len; i++)
    if (g_array_index (info->terrain_sets, PienaTerrainSet, i).id == set)
      return &g_array_index (info->terrain_sets, PienaTerrainSet, i);
  return NULL;
}

gboolean
piena_marks_uses_place (PienaTerrainType type, int place)
{
  return type == PIENA_TERRAIN_MIXED || (place % 2 == 1) == (type == PIENA_TERRAIN_CORNER);
}

PienaSpot
piena_marks_place_spot (int place)
{
  static const PienaSpot spots[N_PLACES] = { { 0.5, 0 }, { 1, 0 }, { 1, 0.5 }, { 1, 1 },
                                             { 0.5, 1 }, { 0, 1 }, { 0, 0.5 }, { 0, 0 } };

  return spots[place];
}

int
piena_marks_nearest_place (PienaTerrainType type, PienaSpot spot)
{
  double least = INFINITY;
  int nearest = 0;

  for (int place = 0; place < N_PLACES; place++)
    {
      PienaSpot at = piena_marks_place_spot (place);
      double distance = hypot (at.pie - spot.pie, at.na - spot.na);

      if (piena_marks_uses_place (type, place) && distance < least)
        {
          least = distance;
          nearest = place;
        }
    }
  return nearest;
}

guint
piena_edit_add_terrain_set (PienaHistory *history, PienaPalette *palette, const char *name,
                            PienaTerrainType type)
{
  PienaPaletteInfo *info = piena_palette_info_copy (piena_palette_get_info (palette));
  PienaTerrainSet set = { .id = piena_map_new_terrain_set_id (piena_history_get_map (history), palette),
                          .name = g_strdup (name),
                          .type = type,
                          .terrains = piena_terrains_new () };

  g_array_append_val (info->terrain_sets, set);
  piena_edit_set_palette_info (history, palette, info);
  return set.id;
}

guint
piena_edit_add_terrain (PienaHistory *history, PienaPalette *palette, guint set, const char *name)
{
  static const guint32 colours[] = { 0xff33d17a, 0xff3584e4, 0xfff6d32d, 0xffe01b24,
                                     0xff9141ac, 0xffff7800, 0xff2ec7c9, 0xff986a44 };
  g_autoptr (PienaPaletteInfo) info = piena_palette_info_copy (piena_palette_get_info (palette));
  GArray *terrains = piena_palette_info_find_set (info, set)->terrains;
  guint number = terrains->len + 1;

  if (number > PIENA_MAX_TERRAINS)
    return 0;

  PienaTerrain terrain = { .name = g_strdup (name),
                           .colour = colours[terrains->len % G_N_ELEMENTS (colours)],
                           .element = PIENA_NO_ELEMENT,
                           .weight = 1 };
  g_array_append_val (terrains, terrain);
  piena_edit_set_palette_info (history, palette, g_steal_pointer (&info));
  return number;
}

static guint64
marks_key (const PienaMarks *marks)
{
  guint64 key;

  memcpy (&key, marks->terrains, sizeof key);
  return key;
}

static PienaMarks
marks_of (const PienaElement *element, guint set)
{
  const PienaMarks *marks = piena_element_get_marks (element, set);

  return marks ? *marks : (PienaMarks){ .set = set };
}

static int
compare_sets (gconstpointer a, gconstpointer b)
{
  return (int) ((const PienaMarks *) a)->set - (int) ((const PienaMarks *) b)->set;
}

static void
replace_marks (PienaHistory *history, PienaPalette *palette, const PienaElement *element, PienaMarks marks)
{
  PienaMarks old = marks_of (element, marks.set);

  if (marks_key (&old) == marks_key (&marks))
    return;

  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (PienaMarks));
  for (guint i = 0; element->marks && i < element->marks->len; i++)
    if (g_array_index (element->marks, PienaMarks, i).set != marks.set)
      g_array_append_val (all, g_array_index (element->marks, PienaMarks, i));
  if (marks_key (&marks))
    g_array_append_val (all, marks);
  g_array_sort (all, compare_sets);

  PienaElement *copy = piena_element_copy (element);
  g_clear_pointer (&copy->marks, g_array_unref);
  copy->marks = all->len ? g_steal_pointer (&all) : NULL;
  piena_edit_set_element (history, palette, copy);
}

void
piena_edit_remove_terrain_set (PienaHistory *history, PienaPalette *palette, guint set)
{
  PienaPaletteInfo *info = piena_palette_info_copy (piena_palette_get_info (palette));

  for (guint i = 0; i < piena_palette_count (palette); i++)
    replace_marks (history, palette, piena_palette_get_nth (palette, i), (PienaMarks){ .set = set });
  g_array_remove_index (info->terrain_sets, piena_palette_info_find_set (info, set)
                                                - (PienaTerrainSet *) info->terrain_sets->data);
  piena_edit_set_palette_info (history, palette, info);
}

void
piena_edit_remove_terrain (PienaHistory *history, PienaPalette *palette, guint set, guint terrain)
{
  PienaPaletteInfo *info = piena_palette_info_copy (piena_palette_get_info (palette));

  for (guint i = 0; i < piena_palette_count (palette); i++)
    {
      PienaMarks marks = marks_of (piena_palette_get_nth (palette, i), set);

      for (guint8 *mark = marks.terrains; mark < marks.terrains + N_PLACES; mark++)
        *mark = *mark == terrain ? 0 : *mark - (*mark > terrain);
      replace_marks (history, palette, piena_palette_get_nth (palette, i), marks);
    }
  g_array_remove_index (piena_palette_info_find_set (info, set)->terrains, terrain - 1);
  piena_edit_set_palette_info (history, palette, info);
}

void
piena_edit_set_mark (PienaHistory *history, PienaPalette *palette, guint element, guint set, int place,
                     guint terrain)
{
  g_autoptr (PienaPaletteInfo) info = piena_palette_info_copy (piena_palette_get_info (palette));
  const PienaTerrainSet *found = piena_palette_info_find_set (info, set);
  PienaMarks marks = marks_of (piena_palette_lookup (palette, element), set);
  gboolean pure = terrain != 0;

  for (int i = 0; i < N_PLACES; i++)
    if (piena_marks_uses_place (found->type, i))
      {
        if (place < 0 || place == i)
          marks.terrains[i] = terrain;
        pure &= marks.terrains[i] == terrain;
      }
  replace_marks (history, palette, piena_palette_lookup (palette, element), marks);
  if (pure && g_array_index (found->terrains, PienaTerrain, terrain - 1).element == PIENA_NO_ELEMENT)
    {
      g_array_index (found->terrains, PienaTerrain, terrain - 1).element = (int) element;
      piena_edit_set_palette_info (history, palette, g_steal_pointer (&info));
    }
}

typedef struct
{
  const PienaTerrainSet *set;
  GHashTable *present;
  GArray *missing;
  guint limit, total;
} Survey;

/* Goes through all ways to put @terrains on the places, and notes the absent ones with at least @least kinds.
 */
static void
survey_terrains (Survey *survey, const guint8 *terrains, guint n_terrains, guint least)
{
  guint count = (guint) pow (n_terrains, survey->set->type == PIENA_TERRAIN_MIXED ? 8 : 4);

  for (guint number = 0; number < count; number++)
    {
      PienaMarks marks = { .set = survey->set->id };
      guint kinds = 0;

      for (guint place = 0, rest = number; place < N_PLACES; place++)
        if (piena_marks_uses_place (survey->set->type, (int) place))
          {
            kinds += !memchr (marks.terrains, terrains[rest % n_terrains], N_PLACES);
            marks.terrains[place] = terrains[rest % n_terrains];
            rest /= n_terrains;
          }

      guint64 key = marks_key (&marks);
      if (kinds >= least && !g_hash_table_contains (survey->present, &key) && survey->total++ < survey->limit)
        g_array_append_val (survey->missing, marks);
    }
}

GArray *
piena_palette_list_missing_marks (PienaPalette *palette, guint set, guint limit, guint *total)
{
  g_autoptr (GHashTable) present = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  Survey survey = { piena_palette_info_find_set (piena_palette_get_info (palette), set), present,
                    g_array_new (FALSE, FALSE, sizeof (PienaMarks)), limit, 0 };
  guint count = MIN (survey.set->terrains->len, PIENA_MAX_TERRAINS);
  guint8 all[PIENA_MAX_TERRAINS];

  for (guint i = 0; i < piena_palette_count (palette); i++)
    {
      PienaMarks marks = marks_of (piena_palette_get_nth (palette, i), set);

      for (int place = 0; place < N_PLACES; place++)
        if (!piena_marks_uses_place (survey.set->type, place))
          marks.terrains[place] = 0;
      g_hash_table_add (present, g_memdup2 (marks.terrains, N_PLACES));
    }

  /* The only terrain of an edge set, such as a road, joins with none: 0. */
  gboolean is_lone = count == 1 && survey.set->type == PIENA_TERRAIN_EDGE;
  for (guint i = 0; i < count; i++)
    {
      all[i] = i + 1;
      survey_terrains (&survey, (guint8[]){ all[i], 0 }, is_lone ? 2 : 1, 1);
    }
  for (guint i = 0; i < count; i++)
    for (guint j = i + 1; j < count; j++)
      survey_terrains (&survey, (guint8[]){ all[i], all[j] }, 2, 2);
  if (pow (count, survey.set->type == PIENA_TERRAIN_MIXED ? 8 : 4) <= MAX_COMBINATIONS)
    survey_terrains (&survey, all, count, 3);
  *total = survey.total;
  return survey.missing;
}
