#include "document/palette-reread.h"

#include "edit/map/replace.h"
#include "formats/native/palette-entry.h"

PienaMap *
piena_map_copy_with_palette (PienaMap *map, PienaPalette *read, gboolean *renumbered, GPtrArray *warnings)
{
  PienaMap *copy = piena_map_copy (map);
  PienaPalette *palette = piena_map_find_palette (copy, piena_palette_get_key (read));
  g_autoptr (PienaPalette) contents = piena_palette_copy (read, NULL);
  g_autoptr (PienaHistory) forgotten = piena_history_new (copy);
  PienaPaletteInfo *info = piena_palette_get_info (contents);

  g_clear_pointer (&info->reference_extra, g_variant_unref);
  info->reference_extra = piena_palette_dup_entry (palette);
  piena_history_begin (forgotten, "");
  piena_edit_replace_palette (forgotten, palette, contents);
  *renumbered = piena_map_follow_sources (copy, &(PienaIo){ .warnings = warnings });

  /* The other shared palettes were not read again, so they stay as they are. */
  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    {
      PienaPalette *other = piena_map_get_nth_palette (copy, i);

      if (other != palette && piena_palette_get_info (other)->source)
        piena_edit_replace_palette (forgotten, other, piena_map_get_nth_palette (map, i));
    }
  piena_history_commit (forgotten);
  return copy;
}
