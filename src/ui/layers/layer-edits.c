#include "ui/layers/layer-edits.h"

#include "edit/objects/references.h"
#include "ui/shell/edits.h"

#include <glib/gi18n.h>

/* Takes @info. */
static void
set_info (PienaPage *page, PienaLayer *layer, PienaLayerInfo *info, const char *label, const char *merge_key)
{
  /* A row may still be renaming a layer that an undo has just taken off the map. */
  PienaHistory *history =
      piena_layer_get_map (layer) ? piena_page_open_edit (page, label, PIENA_UNLESS_BUSY) : NULL;

  if (!history)
    {
      piena_layer_info_free (info);
      return;
    }
  piena_edit_update_layer (history, layer, info);
  piena_history_commit_merging (history, merge_key);
}

void
piena_page_toggle_layer_visible (PienaPage *page, PienaLayer *layer)
{
  PienaLayerInfo *info = piena_layer_info_copy (piena_layer_get_info (layer));

  info->visible = !info->visible;
  set_info (page, layer, info, info->visible ? _ ("Show Layer") : _ ("Hide Layer"), NULL);
}

void
piena_page_toggle_layer_locked (PienaPage *page, PienaLayer *layer)
{
  PienaLayerInfo *info = piena_layer_info_copy (piena_layer_get_info (layer));

  info->locked = !info->locked;
  set_info (page, layer, info, info->locked ? _ ("Lock Layer") : _ ("Unlock Layer"), NULL);
}

void
piena_page_rename_layer (PienaPage *page, PienaLayer *layer, const char *name)
{
  PienaLayerInfo *info = piena_layer_info_copy (piena_layer_get_info (layer));

  g_free (info->name);
  info->name = g_strdup (name);
  set_info (page, layer, info, _ ("Rename Layer"), NULL);
}

void
piena_page_set_layer_opacity (PienaPage *page, PienaLayer *layer, double opacity)
{
  PienaLayerInfo *info = piena_layer_info_copy (piena_layer_get_info (layer));
  g_autofree char *key = g_strdup_printf ("opacity %u", piena_layer_get_id (layer));

  info->opacity = opacity;
  set_info (page, layer, info, _ ("Change Layer Opacity"), key);
}
