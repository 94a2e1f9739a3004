#include "ui/art/chosen-elements.h"

#include "ui/shell/edits.h"

GPtrArray *
piena_page_list_elements (PienaPage *page)
{
  const GArray *tiles = piena_editor_get_tiles (piena_page_get_editor (page));
  GPtrArray *elements = g_ptr_array_sized_new (tiles->len);

  for (guint i = 0; i < tiles->len; i++)
    {
      PienaElement *element =
          piena_map_get_element (piena_page_get_map (page), g_array_index (tiles, PienaTile, i));

      if (element)
        g_ptr_array_add (elements, element);
    }
  return elements;
}

PienaElement *
piena_page_get_element (PienaPage *page)
{
  const GArray *tiles = piena_editor_get_tiles (piena_page_get_editor (page));

  return tiles->len ? piena_map_get_element (piena_page_get_map (page), g_array_index (tiles, PienaTile, 0))
                    : NULL;
}

PienaPalette *
piena_page_get_palette (PienaPage *page)
{
  const GArray *chosen = piena_editor_get_tiles (piena_page_get_editor (page));
  const PienaTile *tiles = (const PienaTile *) chosen->data;

  for (guint i = 1; i < chosen->len; i++)
    if (piena_tile_slot (tiles[i]) != piena_tile_slot (tiles[0]))
      return NULL;
  return chosen->len ? piena_map_get_palette (piena_page_get_map (page), tiles[0]) : NULL;
}

gboolean
piena_page_has_palette (PienaPage *page, PienaPalette *palette)
{
  return piena_map_find_palette (piena_page_get_map (page), piena_palette_get_key (palette)) == palette;
}

void
piena_page_change_elements (PienaPage *page, const char *label, const char *key, PienaElementChange change,
                            gconstpointer data)
{
  PienaHistory *history = piena_page_open_edit (page, label, PIENA_INTERRUPTING);

  if (!history)
    return;

  const GArray *tiles = piena_editor_get_tiles (piena_page_get_editor (page));
  g_autoptr (GBytes) chosen = g_bytes_new (tiles->data, tiles->len * sizeof (PienaTile));
  g_autofree char *run = key ? g_strdup_printf ("%s-%x", key, g_bytes_hash (chosen)) : NULL;

  piena_edit_change_elements (history, tiles, change, data);
  if (run)
    piena_history_commit_merging (history, run);
  else
    piena_history_commit (history);
}
