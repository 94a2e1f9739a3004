#include "export/bundle/sprites.h"

#include "export/bake/baked-scene.h"
#include "play/world/poses.h"

static guint
add_sprite (PienaBundleWriter *self, cairo_surface_t *surface)
{
  return piena_numbering_get (self->sprites,
                              piena_atlas_get_key (self->atlas, piena_atlas_add (self->atlas, surface)));
}

/* Its offset counts from @origin. */
static void
put_frame (PienaBundleWriter *self, PienaJsonWriter *json, const PienaBakedFrame *frame, PienaPoint origin)
{
  piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
  if (frame->surface)
    {
      piena_json_put_int (json, "sprite", add_sprite (self, frame->surface));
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
  piena_json_put_int (json, "sprite", add_sprite (self, piece->surface));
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

/* The project's atlas is put in place at once. It only gains sprites, so the other bundles stay whole. */
static GArray *
write_shared_pages (PienaBundleWriter *self, GError **error)
{
  g_autoptr (PienaFolder) folder = piena_folder_new (self->settings->project_folder, NULL, error);

  if (!folder)
    return NULL;
  for (guint i = 0; i < piena_atlas_count_sprites (self->atlas); i++)
    g_hash_table_add (self->settings->project_sprites, g_strdup (piena_atlas_get_key (self->atlas, i)));
  piena_folder_keep (folder, NULL);
  piena_atlas_share (self->atlas, folder, NULL);

  g_autoptr (GArray) pages = piena_atlas_write (self->atlas, folder, self->io->progress, error);
  return pages && piena_folder_commit (folder, error) ? g_steal_pointer (&pages) : NULL;
}

static GArray *
write_own_pages (PienaBundleWriter *self, GError **error)
{
  piena_atlas_recall (self->atlas, self->folder);
  return piena_atlas_write (self->atlas, self->folder, self->io->progress, error);
}

static char *
dup_page_path (PienaBundleWriter *self, guint page)
{
  g_autofree char *name = piena_atlas_dup_page_name (page);
  GFile *top = self->settings->project_folder;
  g_autofree char *down =
      top ? g_file_get_relative_path (top, piena_folder_get_location (self->folder)) : NULL;
  GString *path = g_string_new (name);

  for (const char *slash = down; slash; slash = strchr (slash + 1, '/'))
    g_string_prepend (path, "../");
  return g_string_free (path, FALSE);
}

/* Lists those of @pages that this map uses. Returns for each page its position in that list; free that. */
static int *
put_pages (PienaBundleWriter *self, const GArray *pages)
{
  g_autofree gboolean *is_used = g_new0 (gboolean, pages->len);
  int *positions = g_new0 (int, pages->len), count = 0;

  for (guint i = 0; i < piena_atlas_count_sprites (self->atlas); i++)
    {
      int page;

      piena_atlas_get_sprite (self->atlas, i, &page);
      is_used[page] = TRUE;
    }
  piena_json_begin_array (self->json, "atlases", PIENA_JSON_LINES);
  for (guint page = 0; page < pages->len; page++)
    {
      g_autofree char *path = dup_page_path (self, page);
      PienaRect size = g_array_index (pages, PienaRect, page);

      if (!is_used[page])
        continue;
      positions[page] = count++;
      piena_json_begin_object (self->json, NULL, PIENA_JSON_INLINE);
      piena_json_put_string (self->json, "file", path);
      piena_json_put_pair (self->json, "size", size.width, size.height);
      piena_json_end (self->json);
    }
  piena_json_end (self->json);
  return positions;
}

static void
put_sprites (PienaBundleWriter *self, const int *positions)
{
  GStrv keys = piena_numbering_dup_keys (self->sprites);
  g_autofree guint *in_atlas = g_new0 (guint, g_strv_length (keys));

  for (guint i = 0; i < piena_atlas_count_sprites (self->atlas); i++)
    in_atlas[piena_numbering_get (self->sprites, piena_atlas_get_key (self->atlas, i))] = i;
  piena_json_begin_array (self->json, "sprites", PIENA_JSON_LINES);
  for (guint i = 0; keys[i]; i++)
    {
      int page;
      PienaRect rect = piena_atlas_get_sprite (self->atlas, in_atlas[i], &page);

      /* A game that cuts out every sprite finds nothing odd about an unused one. */
      if (!*keys[i])
        rect = PIENA_RECT (0, 0, 1, 1);
      piena_json_begin_object (self->json, NULL, PIENA_JSON_INLINE);
      piena_json_put_int (self->json, "atlas", *keys[i] ? positions[page] : 0);
      piena_json_put_ints (self->json, "rect", (const int[]){ rect.x, rect.y, rect.width, rect.height }, 4);
      if (!*keys[i])
        piena_json_put_bool (self->json, "unused", TRUE);
      piena_json_end (self->json);
    }
  piena_json_end (self->json);
  piena_folder_set_note (self->folder, "sprites", keys);
}

gboolean
piena_bundle_put_atlas (PienaBundleWriter *self, GError **error)
{
  g_autoptr (GArray) pages =
      (self->settings->project_folder ? write_shared_pages : write_own_pages) (self, error);

  if (!pages)
    return FALSE;

  g_autofree int *positions = put_pages (self, pages);
  put_sprites (self, positions);
  return TRUE;
}
