/* From cutouts to a bundle's sprites, animations and characters. */
#include "export/bundle/private.h"

#include "play/poses.h"

/* Its offset counts from @origin. */
static void
put_frame (PienaExport *self, PienaJsonWriter *json, const PienaBakedFrame *frame, PienaPoint origin)
{
  piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
  if (frame->surface)
    {
      piena_json_put_int (json, "sprite", piena_atlas_add (self->atlas, frame->surface));
      piena_export_put_offset (self, json, PIENA_POINT (frame->rect.x - origin.x, frame->rect.y - origin.y));
    }
  piena_json_put_int (json, "ms", MAX (frame->duration, 0));
  piena_json_end (json);
}

static void
put_frames (PienaExport *self, PienaJsonWriter *json, const char *name, const GArray *frames,
            PienaPoint origin)
{
  piena_json_begin_array (json, name, PIENA_JSON_INLINE);
  for (guint i = 0; i < frames->len; i++)
    put_frame (self, json, &g_array_index (frames, PienaBakedFrame, i), origin);
  piena_json_end (json);
}

void
piena_export_put_art (PienaExport *self, PienaJsonWriter *json, const PienaBakedPiece *cutout)
{
  piena_json_put_int (json, "sprite", piena_atlas_add (self->atlas, cutout->surface));
  if (!cutout->frames)
    return;

  PienaJsonWriter *animation = piena_json_writer_new_compact ();
  put_frames (self, animation, NULL, cutout->frames, PIENA_POINT (cutout->rect.x, cutout->rect.y));
  piena_json_put_int (json, "animation", piena_table_add (&self->animations, animation));
}

static int
add_character (PienaExport *self, PienaTile tile)
{
  const PienaElement *element = piena_map_get_element (self->map, tile);
  PienaJsonWriter *character = piena_json_writer_new_compact ();

  piena_json_begin_object (character, NULL, PIENA_JSON_INLINE);
  piena_json_put_string (character, "name", element->name);
  piena_json_begin_object (character, "directions", PIENA_JSON_INLINE);
  for (PienaDirection direction = 0; direction < PIENA_N_DIRECTIONS; direction++)
    {
      gboolean mirrored;
      const GArray *walk = piena_element_get_walk (element, direction, &mirrored);

      if (!walk)
        continue;

      g_autoptr (GArray) frames =
          piena_scene_cut_frames (self->scene, mirrored ? tile | PIENA_FLIP_H : tile, walk);
      put_frames (self, character, piena_direction_name (direction), frames, PIENA_POINT (0, 0));
    }
  piena_json_end (character);
  piena_json_end (character);
  return piena_table_add (&self->characters, character);
}

void
piena_export_put_character (PienaExport *self, PienaTile tile)
{
  const PienaElement *element = piena_map_get_element (self->map, tile);
  gpointer key = GUINT_TO_POINTER (tile & ~PIENA_FLIPS), number;

  if (!element || !piena_element_is_character (element))
    return;
  if (!g_hash_table_lookup_extended (self->character_numbers, key, NULL, &number))
    g_hash_table_insert (self->character_numbers, key,
                         number = GINT_TO_POINTER (add_character (self, tile & ~PIENA_FLIPS)));
  piena_json_put_int (self->json, "character", GPOINTER_TO_INT (number));
}
