#include "ui/overview/map-graph.h"

#include "base/graph-layout.h"
#include "model/instance.h"
#include "ui/files/files.h"

#include <glib/gi18n.h>
#include <math.h>

#define MARGIN 48
#define LISTED_NAMES 6

static void
clear_card (gpointer data)
{
  PienaMapCard *card = data;

  g_object_unref (card->map);
  g_ptr_array_unref (card->lost);
  g_ptr_array_unref (card->outside);
}

static void
add_name (GPtrArray *names, GFile *file)
{
  g_autofree char *name = piena_file_dup_name (file);

  if (!g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
    g_ptr_array_add (names, g_steal_pointer (&name));
}

/* @known gives 1 more than the number of the arrow for a pair of cards. */
static void
add_teleport (PienaMapGraph *self, GHashTable *known, guint from, guint to, gboolean is_broken)
{
  gint64 pair = (gint64) MIN (from, to) * self->cards->len + MAX (from, to);
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (known, &pair));

  if (!number)
    {
      g_array_append_vals (self->arrows, &(PienaMapArrow){ .cards = { MIN (from, to), MAX (from, to) } }, 1);
      number = self->arrows->len;
      g_hash_table_insert (known, g_memdup2 (&pair, sizeof pair), GUINT_TO_POINTER (number));
    }

  PienaMapArrow *arrow = &g_array_index (self->arrows, PienaMapArrow, number - 1);
  arrow->leads[to > from] = TRUE;
  arrow->broken[to > from] |= is_broken;
}

/* @numbers gives 1 more than the number of a map's card. */
static void
add_arrows (PienaMapGraph *self, PienaProject *project, GHashTable *numbers)
{
  g_autoptr (GHashTable) known = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);

  for (guint from = 0; from < self->cards->len; from++)
    {
      PienaMapCard *card = &g_array_index (self->cards, PienaMapCard, from);
      const PienaSummary *summary = piena_project_map_get_summary (card->map);

      self->n_unread += !summary;
      for (guint i = 0; summary && i < summary->links->len; i++)
        {
          const PienaSummaryLink *link = &g_array_index (summary->links, PienaSummaryLink, i);

          card->n_broken += link->is_teleport && link->is_broken;
          if (!link->is_teleport || !link->map)
            continue;

          guint to =
              GPOINTER_TO_UINT (g_hash_table_lookup (numbers, piena_project_find_map (project, link->map)));
          if (!to)
            add_name (link->is_broken ? card->lost : card->outside, link->map);
          else if (to - 1 != from)
            add_teleport (self, known, from, to - 1, link->is_broken);
        }
    }
}

static void
place_cards (PienaMapGraph *self)
{
  g_autofree PienaGraphLink *links = g_new (PienaGraphLink, self->arrows->len);

  for (guint i = 0; i < self->arrows->len; i++)
    {
      const PienaMapArrow *arrow = &g_array_index (self->arrows, PienaMapArrow, i);

      links[i] = (PienaGraphLink){ arrow->cards[0], arrow->cards[1] };
    }

  g_autofree PienaGraphSlot *slots = piena_graph_lay_out (self->cards->len, links, self->arrows->len);
  self->bounds = GRAPHENE_RECT_INIT (0, 0, PIENA_CARD_WIDTH, PIENA_CARD_HEIGHT);
  for (guint i = 0; i < self->cards->len; i++)
    {
      graphene_rect_t *box = &g_array_index (self->cards, PienaMapCard, i).box;

      *box = GRAPHENE_RECT_INIT (slots[i].column * PIENA_CARD_STEP_X, slots[i].row * PIENA_CARD_STEP_Y,
                                 PIENA_CARD_WIDTH, PIENA_CARD_HEIGHT);
      graphene_rect_union (&self->bounds, box, &self->bounds);
    }
  graphene_rect_inset (&self->bounds, -MARGIN, -MARGIN);
}

PienaMapGraph *
piena_map_graph_new (PienaProject *project)
{
  PienaMapGraph *self = g_new0 (PienaMapGraph, 1);
  GListModel *maps = project ? piena_project_get_maps (project) : NULL;
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL);

  self->cards = g_array_new (FALSE, FALSE, sizeof (PienaMapCard));
  self->arrows = g_array_new (FALSE, FALSE, sizeof (PienaMapArrow));
  g_array_set_clear_func (self->cards, clear_card);
  for (guint i = 0; maps && i < g_list_model_get_n_items (maps); i++)
    {
      g_autoptr (PienaProjectMap) map = g_list_model_get_item (maps, i);

      if (piena_file_is_prefab (piena_project_map_get_file (map)))
        continue;

      PienaMapCard card = { .map = g_object_ref (map),
                            .lost = g_ptr_array_new_with_free_func (g_free),
                            .outside = g_ptr_array_new_with_free_func (g_free) };
      g_array_append_val (self->cards, card);
      g_hash_table_insert (numbers, map, GUINT_TO_POINTER (self->cards->len));
    }
  add_arrows (self, project, numbers);
  place_cards (self);
  return self;
}

void
piena_map_graph_free (PienaMapGraph *self)
{
  g_array_unref (self->cards);
  g_array_unref (self->arrows);
  g_free (self);
}

const PienaMapCard *
piena_map_graph_get_card (const PienaMapGraph *self, guint number)
{
  return &g_array_index (self->cards, PienaMapCard, number);
}

int
piena_map_graph_pick (const PienaMapGraph *self, graphene_point_t point)
{
  for (guint i = 0; i < self->cards->len; i++)
    if (graphene_rect_contains_point (&piena_map_graph_get_card (self, i)->box, &point))
      return (int) i;
  return -1;
}

int
piena_map_graph_find (const PienaMapGraph *self, PienaProjectMap *map)
{
  for (guint i = 0; i < self->cards->len; i++)
    if (piena_map_graph_get_card (self, i)->map == map)
      return (int) i;
  return -1;
}

int
piena_map_graph_step (const PienaMapGraph *self, int from, int dx, int dy)
{
  graphene_point_t start = piena_map_graph_get_card (self, from)->box.origin;
  double least = INFINITY;
  int best = from;

  for (guint i = 0; i < self->cards->len; i++)
    {
      graphene_point_t at = piena_map_graph_get_card (self, i)->box.origin;
      double x = at.x - start.x, y = at.y - start.y;
      double ahead = x * dx + y * dy, cost = ahead + 2 * fabs (x * dy - y * dx);

      if (ahead > 0 && cost < least)
        {
          least = cost;
          best = (int) i;
        }
    }
  return best;
}

/* @sentence has a %s for the names. */
static void
append_names (GString *text, const char *sentence, const GPtrArray *names)
{
  g_autoptr (GString) list = g_string_new (NULL), whole = g_string_new (sentence);

  if (names->len == 0)
    return;
  for (guint i = 0; i < MIN (names->len, LISTED_NAMES + 1); i++)
    /* Translators: what stands between the names in a list. */
    g_string_append_printf (list, "%s%s", i ? _ (", ") : "",
                            i < LISTED_NAMES ? (const char *) names->pdata[i] : "…");
  g_string_replace (whole, "%s", list->str, 1);
  g_string_append_printf (text, " %s", whole->str);
}

static void
describe_card (const PienaMapGraph *self, guint number, GString *text)
{
  const PienaMapCard *card = piena_map_graph_get_card (self, number);
  const PienaSummary *summary = piena_project_map_get_summary (card->map);
  g_autoptr (GPtrArray) both = g_ptr_array_new (), to = g_ptr_array_new (), from = g_ptr_array_new (),
                        broken = g_ptr_array_new ();

  for (guint i = 0; i < self->arrows->len; i++)
    {
      const PienaMapArrow *arrow = &g_array_index (self->arrows, PienaMapArrow, i);
      int far = arrow->cards[0] == number;
      gpointer name =
          (gpointer) piena_project_map_get_name (piena_map_graph_get_card (self, arrow->cards[far])->map);

      if (arrow->cards[!far] != number)
        continue;
      g_ptr_array_add (!arrow->leads[far] ? from : arrow->leads[!far] ? both : to, name);
      if (arrow->broken[far])
        g_ptr_array_add (broken, name);
    }
  g_string_append_printf (text, "%s —", piena_project_map_get_path (card->map));

  gsize bare = text->len;
  append_names (text, _ ("Both ways with %s."), both);
  append_names (text, _ ("One way to %s."), to);
  append_names (text, _ ("One way from %s."), from);
  append_names (text, _ ("Out of the project to %s."), card->outside);
  append_names (text, _ ("Broken: its target is missing in %s."), broken);
  append_names (text, _ ("Broken: there is no %s."), card->lost);
  if (summary && summary->fault)
    g_string_append_printf (text, " %s", summary->fault);
  else if (text->len == bare)
    g_string_append_printf (text, " %s", _ ("No teleport links it with another map."));
}

char *
piena_map_graph_describe (const PienaMapGraph *self, int number)
{
  g_autoptr (GString) text = g_string_new (NULL);
  guint broken = 0;

  if (self->n_unread > 0)
    return g_strdup (_ ("Reading the maps…"));
  if (number >= 0)
    {
      describe_card (self, number, text);
      return g_utf8_make_valid (text->str, -1);
    }
  for (guint i = 0; i < self->cards->len; i++)
    broken += piena_map_graph_get_card (self, i)->n_broken;
  g_string_append_printf (text, ngettext ("%u map", "%u maps", self->cards->len), self->cards->len);
  g_string_append (text, "  ·  ");
  g_string_append_printf (text, ngettext ("%u link", "%u links", self->arrows->len), self->arrows->len);
  if (broken)
    {
      g_string_append (text, "  ·  ");
      g_string_append_printf (text, ngettext ("%u broken teleport", "%u broken teleports", broken), broken);
    }
  return g_strdup (text->str);
}
