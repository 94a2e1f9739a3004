#include "ui/art/chosen-elements.h"

PienaErrand *
piena_errand_new (PienaWindow *window, PienaPage *page, gpointer data, GDestroyNotify free_data)
{
  PienaErrand errand = { g_object_ref (window), page ? g_object_ref (page) : NULL, data, free_data };

  return g_memdup2 (&errand, sizeof errand);
}

void
piena_errand_free (gpointer data)
{
  PienaErrand *errand = data;

  if (errand->data && errand->free_data)
    errand->free_data (errand->data);
  g_clear_object (&errand->page);
  g_object_unref (errand->window);
  g_free (errand);
}

static void
quieten (PienaPage *page)
{
  piena_canvas_set_mode (piena_page_get_canvas (page), NULL, NULL);
  piena_toolbox_cancel (piena_page_get_toolbox (page));
}

gboolean
piena_errand_resume (const PienaErrand *errand)
{
  if (!piena_window_has_page (errand->window, errand->page))
    return FALSE;
  piena_window_set_page (errand->window, errand->page);
  quieten (errand->page);
  return TRUE;
}

PienaHistory *
piena_page_begin_edit (PienaPage *page, const char *label)
{
  quieten (page);
  piena_history_begin (piena_page_get_history (page), label);
  return piena_page_get_history (page);
}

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

void
piena_page_change_elements (PienaPage *page, const char *label, const char *key, PienaElementChange change,
                            gconstpointer data)
{
  PienaHistory *history = piena_page_begin_edit (page, label);
  const GArray *tiles = piena_editor_get_tiles (piena_page_get_editor (page));
  g_autoptr (GBytes) chosen = g_bytes_new (tiles->data, tiles->len * sizeof (PienaTile));
  g_autofree char *run = key ? g_strdup_printf ("%s-%x", key, g_bytes_hash (chosen)) : NULL;

  piena_edit_change_elements (history, tiles, change, data);
  if (run)
    piena_history_commit_merging (history, run);
  else
    piena_history_commit (history);
}
