#include "edit/editor/stamps.h"

#include "edit/editor/fragment-targets.h"
#include "edit/palette/palettes.h"

#include <glib/gi18n-lib.h>

static PienaPalette *
find_inside (PienaMap *map)
{
  PienaPalette *palette;

  for (guint i = 0; (palette = piena_map_get_nth_palette (map, i)); i++)
    if (!piena_palette_get_info (palette)->source)
      break;
  return palette;
}

gboolean
piena_stamps_save (PienaHistory *history, PienaPalette *palette, const char *name, PienaMap *fragment,
                   GError **error)
{
  piena_history_begin (history, _ ("Save Stamp"));
  palette = palette ?: find_inside (piena_history_get_map (history)) ?: piena_edit_new_palette (history, _ ("Stamps"), error);
  if (palette)
    {
      PienaPaletteInfo *info = piena_palette_info_copy (piena_palette_get_info (palette));
      PienaStamp stamp = { g_strdup (name), piena_fragment_copy_for_keeping (fragment) };

      for (guint i = info->stamps->len; i-- > 0;)
        if (g_strcmp0 (g_array_index (info->stamps, PienaStamp, i).name, name) == 0)
          g_array_remove_index (info->stamps, i);
      g_array_append_val (info->stamps, stamp);
      piena_edit_set_palette_info (history, palette, info);
    }
  piena_history_commit (history);
  return palette != NULL;
}

void
piena_stamps_delete (PienaHistory *history, PienaPalette *palette, guint position)
{
  piena_history_begin (history, _ ("Delete Stamp"));

  PienaPaletteInfo *info = piena_palette_info_copy (piena_palette_get_info (palette));
  g_array_remove_index (info->stamps, position);
  piena_edit_set_palette_info (history, palette, info);
  piena_history_commit (history);
}
