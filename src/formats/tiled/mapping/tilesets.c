#include "formats/tiled/mapping/tilesets.h"

#include "formats/tiled-extra.h"

void
piena_tiled_append_key (GString *text, guint number)
{
  if (number >= 26)
    piena_tiled_append_key (text, number / 26 - 1);
  g_string_append_c (text, 'a' + number % 26);
}

char *
piena_tiled_sum_animation (const PienaNode *tile)
{
  guint32 sum = 0;

  PIENA_FOR_NODES (frame, piena_node_find (tile, "animation"))
    sum = (sum * 31 + (guint32) CLAMP (piena_node_get_number (frame, "tileid", 0), 0, G_MAXINT)) * 31
          + (guint32) CLAMP (piena_node_get_number (frame, "duration", 0), 0, G_MAXINT) + 1;
  return g_strdup_printf ("%08x", sum);
}

const char *
piena_tiled_get_tile_class (const PienaElement *element)
{
  return element->class_name && *element->class_name ? element->class_name : element->kind;
}

PienaElement *
piena_tiled_copy_editable (const PienaElement *element, gboolean with_picture)
{
  GFile *file = with_picture && element->image && !piena_image_has_window (element->image)
                    ? element->image->file
                    : NULL;
  g_autoptr (PienaImage) image = file ? piena_image_new (file) : NULL;
  g_autoptr (GVariant) extras = piena_extra_dup_record (element->extra, PIENA_EXTRA_TILED);
  PienaElement *copy = piena_element_new (element->id, image);

  if (image)
    copy->rect = element->rect;
  copy->class_name = g_strdup (element->class_name);
  copy->kind = g_strdup (element->kind);
  copy->weight = element->weight;
  copy->frames = element->frames ? g_array_ref (element->frames) : NULL;
  copy->collision = element->collision ? g_array_ref (element->collision) : NULL;
  copy->marks = element->marks ? g_array_ref (element->marks) : NULL;
  copy->properties = piena_properties_ref (element->properties);
  piena_extra_set (&copy->extra, PIENA_EXTRA_TILED, extras);
  return copy;
}

gboolean
piena_tiled_has_original (PienaMap *map)
{
  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    {
      g_autoptr (GVariant) extras = piena_extra_dup_record (
          piena_palette_get_info (piena_map_get_nth_palette (map, i))->extra, PIENA_EXTRA_TILED);

      if (extras)
        return TRUE;
    }
  return FALSE;
}
