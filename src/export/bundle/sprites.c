#include "export/bundle/sprites.h"

#include "export/bake/baked-scene.h"
#include "play/world/poses.h"

/* Its offset counts from @origin. */
static void
put_frame (PienaBundleWriter *self, PienaJsonWriter *json, const PienaBakedFrame *frame, PienaPoint origin)
{
  piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
  if (frame->surface)
    {
      piena_json_put_int (json, "sprite", piena_atlas_add (self->atlas, frame->surface));
      piena_bundle_put_offset (self, json, PIENA_POINT (frame->rect.x - origin.x, frame->rect.y - origin.y));
    }
  piena_json_put_int (json, "ms", MAX (frame->duration, 0));
  piena_json_end (json);
}

static void
put_frames (PienaBundleWriter *self, PienaJsonWriter *json, const char *name, const GArray *frames,
            PienaPoint origin)
{
  piena_json_begin_array (json, name, PIENA_JSON_INLINE);
  for (guint i = 0; i < frames->len; i++)
    put_frame (self, json, &g_array_index (frames, PienaBakedFrame, i), origin);
  piena_json_end (json);
}

void
piena_bundle_put_art (PienaBundleWriter *self, PienaJsonWriter *json, const PienaBakedPiece *piece)
{
  piena_json_put_int (json, "sprite", piena_atlas_add (self->atlas, piece->surface));
  if (!piece->frames)
    return;

  PienaJsonWriter *animation = piena_json_writer_new_compact ();
  put_frames (self, animation, NULL, piece->frames, PIENA_POINT (piece->rect.x, piece->rect.y));
  piena_json_put_int (json, "animation", piena_value_table_add (&self->animations, animation));
}

static int
add_character (PienaBundleWriter *self, PienaTile tile)
{
  const PienaElement *element = piena_map_get_element (self->baked->map, tile);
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
          piena_bake_frames (self->baked->scene, mirrored ? tile | PIENA_FLIP_H : tile, walk);
      put_frames (self, character, piena_direction_name (direction), frames, PIENA_POINT (0, 0));
    }
  piena_json_end (character);
  piena_json_end (character);
  return piena_value_table_add (&self->characters, character);
}

void
piena_bundle_put_character (PienaBundleWriter *self, PienaTile tile)
{
  const PienaElement *element = piena_map_get_element (self->baked->map, tile);
  gpointer key = GUINT_TO_POINTER (tile & ~PIENA_FLIPS), number;

  if (!element || !piena_element_is_character (element))
    return;
  if (!g_hash_table_lookup_extended (self->character_numbers, key, NULL, &number))
    g_hash_table_insert (self->character_numbers, key,
                         number = GINT_TO_POINTER (add_character (self, tile & ~PIENA_FLIPS)));
  piena_json_put_int (self->json, "character", GPOINTER_TO_INT (number));
}

gboolean
piena_bundle_put_atlas (PienaBundleWriter *self, GError **error)
{
  PienaJsonWriter *json = self->json;
  g_autoptr (GArray) pages = piena_atlas_write (self->atlas, self->folder, self->io->progress, error);

  if (!pages)
    return FALSE;
  piena_json_begin_array (json, "atlases", PIENA_JSON_LINES);
  for (guint page = 0; page < pages->len; page++)
    {
      g_autofree char *name = piena_atlas_dup_page_name (page);
      PienaRect size = g_array_index (pages, PienaRect, page);

      piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
      piena_json_put_string (json, "file", name);
      piena_json_put_pair (json, "size", size.width, size.height);
      piena_json_end (json);
    }
  piena_json_end (json);

  piena_json_begin_array (json, "sprites", PIENA_JSON_LINES);
  for (guint i = 0; i < piena_atlas_count_sprites (self->atlas); i++)
    {
      int page;
      PienaRect rect = piena_atlas_get_sprite (self->atlas, i, &page);

      piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
      piena_json_put_int (json, "atlas", page);
      piena_json_put_ints (json, "rect", (const int[]){ rect.x, rect.y, rect.width, rect.height }, 4);
      piena_json_end (json);
    }
  piena_json_end (json);
  return TRUE;
}
