#include "project/palette-cache.h"

#include "document/file-version.h"
#include "document/palette-compare.h"
#include "formats/atlas/repack.h"

struct _PienaPaletteCache
{
  GMutex lock; /* held while reading too, so that maps which are read together wait for the one reading */
  GPtrArray *entries;
};

typedef struct
{
  PienaPalette *palette;
  PienaGrid grid;
  PienaDefinitions *definitions; /* that a tileset was read with */
  char *stamp, *art_stamp;
  PienaAtlasTable *atlases;
  GPtrArray *warnings;
} Entry;

static void
entry_free (gpointer data)
{
  Entry *entry = data;

  g_clear_object (&entry->palette);
  g_ptr_array_unref (entry->warnings);
  piena_definitions_unref (entry->definitions);
  g_free (entry->stamp);
  g_free (entry->art_stamp);
  g_clear_pointer (&entry->atlases, g_hash_table_unref);
  g_free (entry);
}

PienaPaletteCache *
piena_palette_cache_new (void)
{
  PienaPaletteCache *self = g_atomic_rc_box_new0 (PienaPaletteCache);

  g_mutex_init (&self->lock);
  self->entries = g_ptr_array_new_with_free_func (entry_free);
  return self;
}

PienaPaletteCache *
piena_palette_cache_ref (PienaPaletteCache *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_cache (gpointer data)
{
  PienaPaletteCache *self = data;

  g_mutex_clear (&self->lock);
  g_ptr_array_unref (self->entries);
}

void
piena_palette_cache_unref (PienaPaletteCache *self)
{
  g_atomic_rc_box_release_full (self, clear_cache);
}

/* The tiles of a Tiled sheet depend on the size of its picture. */
static char *
dup_sheet_stamp (PienaPalette *palette)
{
  const PienaElement *first = piena_palette_get_nth_by_id (palette, 0);

  return piena_palette_get_info (palette)->counts_ids && first && first->image && first->image->file
             ? piena_file_dup_stamp (first->image->file)
             : NULL;
}

/* Changes when a file does that reading the palette has looked into. */
static char *
dup_art_stamp (const Entry *entry)
{
  g_autofree char *sheet = dup_sheet_stamp (entry->palette);
  GString *stamp = g_string_new (sheet);
  GHashTableIter iter;
  gpointer file;

  g_hash_table_iter_init (&iter, entry->atlases);
  while (g_hash_table_iter_next (&iter, &file, NULL))
    {
      g_autofree char *own = piena_file_dup_stamp (file);

      g_string_append_printf (stamp, " %s", own ?: "");
    }
  return g_string_free (stamp, FALSE);
}

/* An entry that is out of date is removed. */
static Entry *
find_entry (PienaPaletteCache *self, const PienaIo *io, const char *stamp, const PienaGrid *grid)
{
  for (guint i = 0; i < self->entries->len; i++)
    {
      Entry *entry = self->entries->pdata[i];

      if (!g_file_equal (piena_palette_get_info (entry->palette)->source, io->file)
          || !piena_palette_reads_alike (entry->palette, &entry->grid, grid))
        continue;

      g_autofree char *art_stamp = dup_art_stamp (entry);
      if (g_strcmp0 (stamp, entry->stamp) == 0 && g_strcmp0 (art_stamp, entry->art_stamp) == 0
          && (entry->definitions == io->definitions || !piena_palette_get_info (entry->palette)->counts_ids))
        return entry;
      g_ptr_array_remove_index_fast (self->entries, i);
      break;
    }
  return NULL;
}

static Entry *
read_entry (PienaPaletteCache *self, const PienaIo *io, const char *stamp, const PienaGrid *grid,
            GError **error)
{
  Entry *entry = g_new0 (Entry, 1);
  PienaIo own = *io;

  own.warnings = entry->warnings = g_ptr_array_new_with_free_func (g_free);
  own.loader = NULL;
  entry->palette = piena_load_palette ("a", grid, &own, error);
  if (!entry->palette)
    {
      entry_free (entry);
      return NULL;
    }
  entry->grid = *grid;
  entry->definitions = piena_definitions_ref (io->definitions);
  entry->stamp = g_strdup (stamp);
  entry->atlases = piena_atlas_table_new ();
  piena_atlas_table_add_palette (entry->atlases, entry->palette);
  entry->art_stamp = dup_art_stamp (entry);
  g_ptr_array_add (self->entries, entry);
  return entry;
}

PienaPalette *
piena_palette_cache_load (PienaPaletteCache *self, const char *key, const PienaGrid *grid, const PienaIo *io,
                          GError **error)
{
  g_autofree char *stamp = piena_file_dup_stamp (io->file);

  g_mutex_lock (&self->lock);

  const Entry *entry = find_entry (self, io, stamp, grid) ?: read_entry (self, io, stamp, grid, error);
  PienaPalette *palette = entry ? piena_palette_copy (entry->palette, key) : NULL;

  for (guint i = 0; entry && i < entry->warnings->len; i++)
    piena_io_warn (io, "%s", (const char *) entry->warnings->pdata[i]);
  g_mutex_unlock (&self->lock);
  return palette;
}
