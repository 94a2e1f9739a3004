#include "play/check/facings.h"

#include "model/facings.h"

#include <glib/gi18n-lib.h>

static void
report (GPtrArray *problems, PienaPalette *palette, const PienaElement *element, char *message)
{
  PienaProblem *problem = piena_problems_add (problems, PIENA_PROBLEM_BAD_FACING, FALSE, NULL, message);

  problem->palette = piena_palette_get_slot (palette);
  problem->element = (int) element->id;
}

/* Adds @element and all that follow it to @seen, so that each ring or chain is reported once. */
static void
check_element (GPtrArray *problems, PienaPalette *palette, const PienaElement *element, GHashTable *seen)
{
  const PienaElement *ring[PIENA_MAX_FACINGS];
  guint count = piena_palette_get_ring (palette, element, ring);
  g_autofree char *label = piena_element_dup_label (element);
  gboolean is_dangling = FALSE, turns_footprint = TRUE;

  for (const PienaElement *at = element;
       at && g_hash_table_add (seen, (gpointer) at) && at->turns != PIENA_NO_ELEMENT;)
    is_dangling = !(at = piena_palette_lookup (palette, at->turns));
  for (guint i = 0; i < count; i++)
    turns_footprint &= piena_cell_equal (ring[(i + 1) % count]->footprint,
                                         piena_element_get_footprint (ring[i], PIENA_FLIP_H));
  if (count == 0 && !is_dangling)
    report (problems, palette, element,
            g_strdup_printf (_ ("Four quarter turns do not lead the element “%s” back to itself."), label));
  else if (!turns_footprint)
    report (problems, palette, element,
            g_strdup_printf (
                _ ("The facings of the element “%s” do not have each other’s footprints, turned."), label));
}

void
piena_check_facings (PienaMap *map, GPtrArray *problems)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  const PienaElement *element;
  PienaPalette *palette;

  for (guint i = 0; (palette = piena_map_get_nth_palette (map, i)); i++)
    for (guint j = 0; (element = piena_palette_get_nth (palette, j)); j++)
      if (element->turns != PIENA_NO_ELEMENT && !g_hash_table_contains (seen, element))
        check_element (problems, palette, element, seen);
}
