/* Has an open map's elements follow their atlases when those are packed anew. */
#include "document/document-private.h"
#include "document/palette-follow.h"

PienaAtlasTable *
piena_document_list_atlases (PienaDocument *self)
{
  PienaAtlasTable *atlases = piena_atlas_table_new ();

  for (guint i = 0; i < piena_map_count_palettes (self->map); i++)
    piena_atlas_table_add_palette (atlases, piena_map_get_nth_palette (self->map, i));
  return atlases;
}

/* Reading the palette's file again would give the same, so the palette does not count as edited by this. */
static void
take_over (PienaDocument *self, PienaPalette *palette, PienaPalette *repacked)
{
  PienaSource *source =
      piena_sources_is_edited (self->sources, palette) ? NULL : piena_sources_find (self->sources, palette);

  piena_palette_follow (palette, repacked, self->history);
  if (source)
    source->revision = piena_palette_get_revision (palette);
}

void
piena_document_follow_atlases (PienaDocument *self, PienaAtlasTable *atlases, GPtrArray *warnings)
{
  gboolean changed = FALSE;

  for (guint i = 0; g_hash_table_size (atlases) && i < piena_map_count_palettes (self->map); i++)
    {
      PienaPalette *palette = piena_map_get_nth_palette (self->map, i);
      g_autoptr (PienaPalette) repacked = piena_palette_dup_repacked (
          palette, atlases, piena_map_get_grid (self->map), &(PienaIo){ .warnings = warnings });

      if (!repacked)
        continue;
      piena_history_end_preview (self->history);
      take_over (self, palette, repacked);
      changed = TRUE;
    }
  if (!changed)
    return;
  self->has_repacked = TRUE;
  piena_history_announce (self->history);
}
