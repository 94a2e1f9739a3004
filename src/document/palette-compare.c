#include "document/palette-compare.h"

#include "model/equal.h"
#include "model/references.h"

gboolean
piena_palette_reads_alike (PienaPalette *palette, const PienaGrid *one, const PienaGrid *other)
{
  return !piena_palette_get_info (palette)->counts_ids
         || (one->cell_width == other->cell_width && one->cell_height == other->cell_height
             && (one->stagger == PIENA_STAGGER_NONE) == (other->stagger == PIENA_STAGGER_NONE));
}

/* The info of @contents, with the members that belong to the map of @palette. It owns nothing. */
static PienaPaletteInfo
view_info (PienaPalette *contents, PienaPalette *palette)
{
  PienaPaletteInfo info = *piena_palette_get_info (contents);

  info.source = piena_palette_get_info (palette)->source;
  info.reference_extra = piena_palette_get_info (palette)->reference_extra;
  return info;
}

gboolean
piena_palette_has_same_info (PienaPalette *a, PienaPalette *b)
{
  PienaPaletteInfo info = view_info (b, a);

  return piena_palette_info_equal (piena_palette_get_info (a), &info);
}

gboolean
piena_palette_has_same_contents (PienaPalette *a, PienaPalette *b)
{
  if (piena_palette_count (a) != piena_palette_count (b))
    return FALSE;
  for (guint i = 0; i < piena_palette_count (a); i++)
    if (!piena_element_equal (piena_palette_get_nth (a, i), piena_palette_get_nth (b, i)))
      return FALSE;
  return piena_palette_has_same_info (a, b);
}

PienaPalette *
piena_palette_copy_with_changes (PienaPalette *palette, PienaPalette *before, PienaPalette *after)
{
  PienaPalette *copy = piena_palette_new (piena_palette_get_key (palette), NULL);
  PienaPaletteInfo view = view_info (piena_palette_has_same_info (before, after) ? palette : after, palette);
  g_autoptr (PienaPaletteInfo) info = piena_palette_info_copy (&view);

  piena_palette_swap_info (copy, &info);
  for (guint i = 0; i < piena_palette_count (after); i++)
    {
      PienaElement *element = piena_palette_get_nth (after, i);

      if (piena_element_equal (element, piena_palette_lookup (before, element->id)))
        element = piena_palette_lookup (palette, element->id);
      if (element)
        piena_palette_put (copy, g_object_ref (element));
    }
  for (guint i = 0; i < piena_palette_count (palette); i++)
    {
      PienaElement *element = piena_palette_get_nth (palette, i);

      if (!piena_palette_lookup (before, element->id) && !piena_palette_lookup (after, element->id))
        piena_palette_put (copy, g_object_ref (element));
    }
  return copy;
}

static PienaReferenceAction
clear_if_shown (PienaReference *reference, gpointer data)
{
  PienaTile *wanted = data;

  if (!reference->holder.palette && reference->tile == *wanted)
    *wanted = 0;
  return PIENA_REFERENCE_KEEP;
}

gboolean
piena_map_shows_element (PienaMap *map, PienaTile tile)
{
  piena_map_visit_references (map, PIENA_REFERENCE_ELEMENT, clear_if_shown, &tile);
  return tile == 0;
}
