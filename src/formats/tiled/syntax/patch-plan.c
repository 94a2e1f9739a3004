#include "formats/tiled/syntax/patch-plan.h"

#include "formats/tiled/syntax/pairing.h"
#include "formats/tiled/syntax/syntax.h"

#include <string.h>

/* What becomes of a thing of the original. From 0 on, it is the position of its edited version. */
enum
{
  FATE_KEPT = -1,
  FATE_REMOVED = -2,
  FATE_MOVED = -3,
};

static const PienaMarkup *
get (const GArray *list, int position)
{
  return position < 0 ? NULL : &g_array_index (list, PienaMarkup, position);
}

/* Reading skips these, so no edit can have removed them. */
static gboolean
is_foreign (const PienaMarkup *markup)
{
  g_autofree char *name = g_strndup (markup->name.start, markup->name.end - markup->name.start);
  const char *colon = strchr (name, ':');

  return markup->kind == PIENA_MARKUP_ELEMENT
             ? !piena_tiled_is_known_tag (colon ? colon + 1 : name)
             : markup->kind == PIENA_MARKUP_ATTRIBUTE && (colon || g_str_equal (name, "xmlns"));
}

/* Elements and items have an order that means something, but for properties, which Tiled sorts by name. */
static gboolean
is_ordered (const PienaMarkup *markup)
{
  return (markup->kind == PIENA_MARKUP_ELEMENT || markup->is_item)
         && !piena_markup_is (markup, "property", "properties");
}

static gboolean
are_equal (const PienaMarkup *a, const PienaMarkup *b)
{
  return piena_text_span_equal ((PienaTextSpan){ a->start, a->end }, (PienaTextSpan){ b->start, b->end });
}

/* Whether the original cuts a layer into other chunks than Piena does, so that their changes do not fit it.
 */
static gboolean
has_other_chunks (const GArray *original, const GArray *before, const int *own_of_old)
{
  for (guint i = 0; i < before->len && piena_markup_is (get (before, (int) i), "chunk", "chunks"); i++)
    {
      const PienaMarkup *own = get (original, own_of_old[i]), *old = get (before, (int) i);

      if (!own
          || !piena_text_span_equal (piena_markup_find_value (own, "width"),
                                     piena_markup_find_value (old, "width"))
          || !piena_text_span_equal (piena_markup_find_value (own, "height"),
                                     piena_markup_find_value (old, "height")))
        return TRUE;
    }
  return FALSE;
}

/* Adds the steps for what is new or moved, from @first on up to the next thing that stays in its place. */
static void
add_arrivals (GArray *steps, const PienaMarkupVersions *edited, guint count, const gboolean *stays,
              guint first)
{
  for (guint k = first; k < count && !stays[k]; k++)
    if (edited[k].after)
      g_array_append_vals (steps, &(PienaPatchStep){ .versions = edited[k] }, 1);
}

GArray *
piena_tiled_plan_patch (const PienaMarkup *parent, const GArray *original, const GArray *before,
                        const GArray *after)
{
  g_autofree int *own_of_old = piena_markup_pair (parent, original, before, PIENA_PAIR_SAME_MAP);

  if (before != original && has_other_chunks (original, before, own_of_old))
    return piena_tiled_plan_patch (parent, original, original, after);

  g_autofree int *old_of_new = piena_markup_pair (parent, before, after, PIENA_PAIR_EDITED);
  g_autofree int *own_of_new = NULL;
  g_autofree int *fates = g_new (int, original->len + 1);
  g_autofree gboolean *stays = g_new0 (gboolean, after->len + 1);
  g_autofree PienaMarkupVersions *edited = g_new0 (PienaMarkupVersions, after->len + 1);

  for (guint i = 0; i < original->len; i++)
    fates[i] = FATE_KEPT;
  for (guint i = 0; i < before->len; i++)
    if (own_of_old[i] >= 0)
      fates[own_of_old[i]] = FATE_REMOVED;

  for (int k = 0, last_old = -1; k < (int) after->len; k++)
    {
      const PienaMarkup *new = get (after, k), *old = get (before, old_of_new[k]);
      int own = old ? own_of_old[old_of_new[k]] : -1;

      /* The original may spell out what Piena leaves out, such as a default. The edit then changes that. */
      if (!old)
        {
          own_of_new = own_of_new ?: piena_markup_pair (parent, original, after, PIENA_PAIR_BY_KEY);
          own = own_of_new[k] >= 0 && fates[own_of_new[k]] == FATE_KEPT ? own_of_new[k] : -1;
        }
      /* And it may leave out what Piena prints, which stays so unless it was edited. No edit gives it a
       * "tiledversion". */
      if (own < 0
          && (old ? are_equal (old, new)
                  : piena_text_span_is (new->name, "tiledversion") && before == original))
        continue;
      edited[k] = (PienaMarkupVersions){ get (original, own), old ?: get (original, own), new };
      if (own < 0)
        continue;
      stays[k] = !old || !is_ordered (new) || old_of_new[k] > last_old;
      last_old = MAX (last_old, old_of_new[k]);
      fates[own] = stays[k] ? k : FATE_MOVED;
    }

  GArray *steps = g_array_sized_new (FALSE, FALSE, sizeof (PienaPatchStep), original->len);
  add_arrivals (steps, edited, after->len, stays, 0);
  for (guint i = 0; i < original->len; i++)
    {
      PienaPatchStep step = { .versions.original = get (original, (int) i) };

      if (fates[i] >= 0)
        step.versions = edited[fates[i]];
      step.is_removed = fates[i] == FATE_REMOVED && !is_foreign (step.versions.original);
      if (fates[i] != FATE_MOVED)
        g_array_append_val (steps, step);
      if (fates[i] >= 0)
        add_arrivals (steps, edited, after->len, stays, fates[i] + 1);
    }
  return steps;
}
