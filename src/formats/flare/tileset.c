#include "formats/flare/tileset.h"

#include "formats/atlas/flare.h"
#include "formats/flare/keys.h"

static void
add_numbers (GChecksum *sum, const double *numbers, gsize count)
{
  for (gsize i = 0; i < count; i++)
    {
      char text[G_ASCII_DTOSTR_BUF_SIZE];

      g_checksum_update (sum, (const guchar *) g_ascii_formatd (text, sizeof text, "%.3f", numbers[i] + 0.0),
                         -1);
    }
}

/* The folder is left out, so that moving the mod changes nothing. */
static void
add_picture (GChecksum *sum, const PienaImage *image, PienaRect rect)
{
  g_autofree char *name = image && image->file ? g_file_get_basename (image->file) : NULL;

  g_checksum_update (sum, (const guchar *) (name ?: ""), -1);
  add_numbers (sum, (double[]){ rect.x, rect.y, rect.width, rect.height }, 4);
}

static char *
dup_checksum (PienaPalette *palette)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_MD5);

  for (guint i = 0; i < piena_palette_count (palette); i++)
    {
      const PienaElement *element = piena_palette_get_nth_by_id (palette, i);

      add_numbers (sum,
                   (double[]){ element->id, element->anchor.x, element->anchor.y, element->size.x,
                               element->size.y, element->footprint.pie, element->footprint.na },
                   7);
      add_picture (sum, element->image, element->rect);
      for (guint j = 0; element->frames && j < element->frames->len; j++)
        {
          const PienaFrame *frame = &g_array_index (element->frames, PienaFrame, j);

          add_picture (sum, frame->image ?: element->image, frame->rect);
          add_numbers (sum, &(double){ frame->duration }, 1);
        }
    }
  return g_strdup (g_checksum_get_string (sum));
}

void
piena_flare_mark_tileset (PienaMap *map, PienaPalette *palette, const char *path)
{
  g_autofree char *checksum = dup_checksum (palette);

  piena_flare_set_note (&piena_map_get_info (map)->extra, PIENA_FLARE_NOTE_TILESET, path);
  piena_flare_set_note (&piena_palette_get_info (palette)->extra, PIENA_FLARE_NOTE_TILESET, path);
  piena_flare_set_note (&piena_palette_get_info (palette)->extra, PIENA_FLARE_NOTE_CHECKSUM, checksum);
}

PienaPalette *
piena_flare_get_tileset (PienaMap *map)
{
  const char *path = piena_flare_get_note (piena_map_get_info (map)->extra, PIENA_FLARE_NOTE_TILESET);

  for (guint i = 0; path && i < piena_map_count_palettes (map); i++)
    {
      PienaPalette *palette = piena_map_get_nth_palette (map, i);

      if (g_strcmp0 (piena_flare_get_note (piena_palette_get_info (palette)->extra, PIENA_FLARE_NOTE_TILESET),
                     path)
          == 0)
        return palette;
    }
  return NULL;
}

gboolean
piena_flare_tileset_is_changed (PienaPalette *tileset)
{
  g_autofree char *checksum = dup_checksum (tileset);

  return g_strcmp0 (piena_flare_get_note (piena_palette_get_info (tileset)->extra, PIENA_FLARE_NOTE_CHECKSUM),
                    checksum)
         != 0;
}

guint
piena_flare_get_tile_number (PienaPalette *tileset, PienaTile tile)
{
  return tileset && piena_tile_slot (tile) == piena_palette_get_slot (tileset)
                 && piena_tile_id (tile) <= PIENA_FLARE_MAX_TILE
             ? piena_tile_id (tile)
             : 0;
}
