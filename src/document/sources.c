#include "document/sources.h"

#include "document/file-version.h"

static void
clear_source (gpointer data)
{
  PienaSource *source = data;

  g_clear_object (&source->file);
  g_free (source->version);
}

PienaSources *
piena_sources_new (void)
{
  PienaSources *sources = g_array_new (FALSE, FALSE, sizeof (PienaSource));

  g_array_set_clear_func (sources, clear_source);
  return sources;
}

void
piena_sources_add (PienaSources *sources, const PienaSource *source)
{
  PienaSource copy = { source->slot, source->file ? g_object_ref (source->file) : NULL, source->revision,
                       g_strdup (source->version) };

  g_array_append_val (sources, copy);
}

PienaSources *
piena_sources_copy (const PienaSources *sources)
{
  PienaSources *copy = piena_sources_new ();

  for (guint i = 0; i < sources->len; i++)
    piena_sources_add (copy, &g_array_index (sources, PienaSource, i));
  return copy;
}

PienaSource *
piena_sources_find (const PienaSources *sources, PienaPalette *palette)
{
  GFile *file = piena_palette_get_info (palette)->source;

  for (guint i = 0; file && i < sources->len; i++)
    {
      PienaSource *source = &g_array_index (sources, PienaSource, i);

      if (source->slot == piena_palette_get_slot (palette) && source->file
          && g_file_equal (source->file, file))
        return source;
    }
  return NULL;
}

void
piena_sources_set (PienaSources *sources, PienaPalette *palette, guint revision, const char *version)
{
  PienaSource *old = piena_sources_find (sources, palette);
  guint position = old ? old - (PienaSource *) sources->data : 0;

  piena_sources_add (sources,
                     &(PienaSource){ piena_palette_get_slot (palette),
                                     piena_palette_get_info (palette)->source, revision, (char *) version });
  if (old)
    g_array_remove_index_fast (sources, position);
}

static gboolean
has_entry (const PienaSources *sources, PienaPalette *palette)
{
  for (guint i = 0; i < sources->len; i++)
    if (g_array_index (sources, PienaSource, i).slot == piena_palette_get_slot (palette))
      return TRUE;
  return FALSE;
}

void
piena_sources_add_new_palettes (PienaSources *sources, PienaMap *map)
{
  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    {
      PienaPalette *palette = piena_map_get_nth_palette (map, i);
      const PienaPaletteInfo *info = piena_palette_get_info (palette);

      if (has_entry (sources, palette))
        continue;

      /* One inside the map is entered too: if it is given a file later, that has yet to be written. */
      g_autofree char *version = info->source ? piena_file_dup_version (info->source, NULL) : NULL;
      piena_sources_set (sources, palette,
                         version || info->missing ? piena_palette_get_revision (palette) : 0, version);
    }
}

gboolean
piena_sources_is_edited (const PienaSources *sources, PienaPalette *palette)
{
  const PienaPaletteInfo *info = piena_palette_get_info (palette);
  const PienaSource *source = piena_sources_find (sources, palette);

  return info->source && !info->missing
         && (!source || source->revision != piena_palette_get_revision (palette));
}
