#include "project/search.h"

#include "project/fuzzy.h"

#include <string.h>

#define MAP_BONUS 20 /* a map comes before an object that matches as well */

typedef struct
{
  GPtrArray *words;
  int *path_scores; /* for each word, in the map that is being searched */
  guint limit;
  int threshold; /* no result with this score or less can be among the best */
  GArray *found; /* PienaSearchHits that own nothing yet */
} Search;

static int
compare_scores (gconstpointer a, gconstpointer b)
{
  return ((const PienaSearchHit *) b)->score - ((const PienaSearchHit *) a)->score;
}

/* The sort is stable, so equal results stay in the order of the maps. */
static void
keep_best (Search *self)
{
  g_array_sort (self->found, compare_scores);
  if (self->found->len <= self->limit)
    return;
  self->threshold = g_array_index (self->found, PienaSearchHit, self->limit).score;
  g_array_set_size (self->found, self->limit);
}

static void
add_result (Search *self, PienaSearchHit result)
{
  if (result.score <= self->threshold)
    return;
  g_array_append_val (self->found, result);
  if (self->found->len / 2 > self->limit)
    keep_best (self);
}

static int
score_map (Search *self, PienaProjectMap *map)
{
  g_autofree char *name = piena_fuzzy_fold (piena_project_map_get_name (map));
  g_autofree char *path = piena_fuzzy_fold (piena_project_map_get_path (map));
  char *extension = strrchr (path, '.');
  int total = MAP_BONUS;
  gboolean has_all = TRUE;

  for (guint i = 0; i < self->words->len; i++)
    {
      const char *word = self->words->pdata[i];

      /* The letters of ".piena" would match every map, unless the word asks for an extension. */
      if (extension)
        *extension = strchr (word, '.') ? '.' : '\0';

      int in_name = piena_fuzzy_score (name, word), in_path = piena_fuzzy_score (path, word) * 3 / 4;
      self->path_scores[i] = MAX (in_name, in_path);
      total += self->path_scores[i];
      has_all = has_all && self->path_scores[i];
    }
  return has_all ? total : 0;
}

static int
score_object (const Search *self, const PienaSummaryObject *object)
{
  gboolean is_named = FALSE;
  int total = 0;

  for (guint i = 0; i < self->words->len; i++)
    {
      int in_name = piena_fuzzy_score (object->folded_name, self->words->pdata[i]);
      int in_class = piena_fuzzy_score (object->folded_class, self->words->pdata[i]) / 2;
      int own = MAX (in_name, in_class), best = MAX (own, self->path_scores[i] / 2);

      if (!best)
        return 0;
      is_named = is_named || own;
      total += best;
    }
  return is_named ? total : 0;
}

static GPtrArray *
split_words (const char *query)
{
  g_autofree char *folded = piena_fuzzy_fold (query);
  g_auto (GStrv) parts = g_strsplit_set (folded, " \t\r\n", -1);
  GPtrArray *words = g_ptr_array_new_with_free_func (g_free);

  for (char **part = parts; *part; part++)
    if (**part)
      g_ptr_array_add (words, g_strdup (*part));
  return words;
}

static void
clear_result (gpointer data)
{
  PienaSearchHit *result = data;

  g_object_unref (result->map);
  g_clear_pointer (&result->summary, piena_summary_unref);
}

GArray *
piena_search_maps (GListModel *maps, const char *query, guint limit)
{
  g_autoptr (GPtrArray) words = split_words (query);
  g_autofree int *path_scores = g_new0 (int, words->len + 1);
  Search self = { words, path_scores, limit, 0, g_array_new (FALSE, FALSE, sizeof (PienaSearchHit)) };

  for (guint i = 0; i < g_list_model_get_n_items (maps); i++)
    {
      g_autoptr (PienaProjectMap) map = g_list_model_get_item (maps, i);
      PienaSummary *summary = words->len ? piena_project_map_get_summary (map) : NULL;

      add_result (&self, (PienaSearchHit){ map, NULL, NULL, score_map (&self, map) });
      for (guint k = 0; summary && k < summary->objects->len; k++)
        {
          const PienaSummaryObject *object = &g_array_index (summary->objects, PienaSummaryObject, k);

          add_result (&self, (PienaSearchHit){ map, summary, object, score_object (&self, object) });
        }
    }
  keep_best (&self);
  for (guint i = 0; i < self.found->len; i++)
    {
      PienaSearchHit *result = &g_array_index (self.found, PienaSearchHit, i);

      g_object_ref (result->map);
      if (result->summary)
        piena_summary_ref (result->summary);
    }
  g_array_set_clear_func (self.found, clear_result);
  return self.found;
}
