#include "ui/problems/problem-choices.h"

#include "edit/cells/conflicts.h"
#include "edit/objects/references.h"
#include "merge/sites.h"

#include <glib/gi18n.h>

#define MAX_CANDIDATES 12 /* any others are picked in the properties panel */

/* NULL if it is gone. */
static char *
dup_candidate_label (const PienaProblem *problem, guint position, PienaMap *map)
{
  guint id = g_array_index (problem->candidates, guint, position);

  if (problem->type == PIENA_PROBLEM_REPEATED_ELEMENT_ID)
    {
      const PienaElement *element = piena_map_get_element (map, id);
      g_autofree char *label = element ? piena_element_dup_label (element) : NULL;

      return label ? g_strdup_printf (_ ("Use “%s”"), label) : NULL;
    }

  const PienaObject *object = piena_map_get_object (map, id);
  g_autofree char *label =
      object ? piena_object_dup_label (object, piena_map_get_element (map, object->tile)) : NULL;
  return label ? g_strdup_printf (_ ("Use “%s” at (%d, %d)"), label, piena_object_get_cell (object).pie,
                                  piena_object_get_cell (object).na)
               : NULL;
}

static char *
dup_side_label (const PienaProblem *problem, gboolean is_other, PienaMap *map)
{
  g_autofree char *values = piena_conflict_site_describe_side (
      &(PienaConflictSite){ problem->conflicts, problem->fields }, is_other, map);

  /* Translators: %s says what one version has, such as "Grass, Water". */
  return g_strdup_printf (is_other ? _ ("Take the Other Side: %s") : _ ("Keep This Side: %s"), values);
}

/* Of two palettes that had one key, the one that got another; NULL for other problems. */
static PienaPalette *
find_later_palette (const PienaProblem *problem, PienaMap *map)
{
  return problem->type == PIENA_PROBLEM_REPEATED_PALETTE_KEY
             ? piena_map_find_palette (map, problem->target_name)
             : NULL;
}

static char *
dup_palette_label (PienaPalette *palette)
{
  g_autofree char *label = palette ? piena_palette_dup_label (palette) : NULL;

  return label ? g_strdup_printf (_ ("Use “%s”"), label) : NULL;
}

GPtrArray *
piena_problem_list_choices (const PienaProblem *problem, PienaMap *map)
{
  GPtrArray *labels = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; problem->candidates && i < MIN (problem->candidates->len, MAX_CANDIDATES); i++)
    g_ptr_array_add (labels, dup_candidate_label (problem, i, map));
  for (int is_other = 0; (problem->conflicts || problem->fields) && is_other < 2; is_other++)
    g_ptr_array_add (labels, dup_side_label (problem, is_other, map));
  if (find_later_palette (problem, map))
    {
      PienaPalette *later = find_later_palette (problem, map);

      g_ptr_array_add (labels, dup_palette_label (piena_map_find_key_holder (map, later)));
      g_ptr_array_add (labels, dup_palette_label (later));
    }
  return labels;
}

/* The name cannot tell them apart, so the id takes its place. */
static void
choose_namesake (const PienaProblem *problem, guint chosen, PienaHistory *history)
{
  const PienaObject *holder = piena_map_get_object (piena_history_get_map (history), problem->object);

  if (!holder)
    return;

  PienaObject *object = piena_object_copy (holder);
  PienaProperty *property = piena_property_new (problem->property, PIENA_PROPERTY_OBJECT);
  property->integer = chosen;
  piena_properties_set (&object->properties, problem->property, property);
  piena_edit_set_object (history, object);
}

static PienaHolder
find_holder (const PienaProblem *problem, PienaMap *map)
{
  PienaPalette *palette =
      problem->palette ? piena_map_get_palette (map, piena_tile_make (problem->palette, 0)) : NULL;

  return (PienaHolder){
    .object = piena_map_get_object (map, problem->object),
    .layer = problem->layer ? piena_map_get_layer (map, problem->layer) : NULL,
    .element = palette && problem->element != PIENA_NO_ELEMENT
                   ? piena_palette_lookup (palette, (guint) problem->element)
                   : NULL,
    .palette = palette,
  };
}

void
piena_problem_choose (const PienaProblem *problem, guint position, PienaHistory *history)
{
  PienaPalette *palette = find_later_palette (problem, piena_history_get_map (history));

  if (palette)
    piena_edit_choose_palette (history, palette, position == 1);
  if (problem->conflicts)
    piena_edit_settle_conflicts (history, problem->conflicts, position == 1);
  if (!problem->candidates)
    return;

  g_autofree char *label = dup_candidate_label (problem, position, piena_history_get_map (history));
  guint chosen = g_array_index (problem->candidates, guint, position);
  if (!label)
    return;
  if (problem->type == PIENA_PROBLEM_REPEATED_ELEMENT_ID)
    for (guint i = 0; i < problem->candidates->len; i++)
      piena_edit_choose_element (history, g_array_index (problem->candidates, PienaTile, i), i == position);
  else if (problem->type == PIENA_PROBLEM_SHARED_NAME)
    choose_namesake (problem, chosen, history);
  else
    piena_edit_choose_object (history, find_holder (problem, piena_history_get_map (history)),
                              problem->property, problem->target_id, chosen);
}
