#include "formats/tiled/mapping/tilesets.h"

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
