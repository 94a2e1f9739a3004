#include "formats/atlas/json-atlas.h"

#include "formats/atlas/aseprite.h"
#include "formats/files.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define DEFAULT_DURATION 100 /* milliseconds */
#define MAX_RELATED_PACKS 256

static gboolean
sniff (const char *text)
{
  return strstr (text, "\"frames\"") || strstr (text, "\"sourceSize\"");
}

/* @meta holds the name of the picture. */
static void
read_page (PienaJson *json, JsonNode *owner, JsonNode *meta, PienaAtlasPage page)
{
  g_autoptr (GArray) frames = piena_json_read_atlas_frames (json, owner);
  g_autofree char *fault = piena_atlas_page_open (&page, piena_json_get_string (json, meta, "image", NULL));

  if (fault)
    piena_json_fail (json, piena_json_get (json, meta, "image") ?: owner, PIENA_FORMAT_ERROR_BROKEN, "%s",
                     fault);
  else
    piena_aseprite_add_frames (json, meta, &page, frames);
}

static void
read_animation (PienaJson *json, JsonNode *names, const char *name, PienaAtlasDefinition *atlas)
{
  g_autoptr (GArray) steps = NULL;

  for (guint i = 0; i < piena_json_count (names) && piena_json_is_good (json); i++)
    {
      const char *frame_name = piena_json_get_string (json, piena_json_item (names, i), NULL, "");
      const PienaAtlasFrame *frame = piena_atlas_definition_find_frame (atlas, frame_name);

      if (frame)
        piena_atlas_steps_add (&steps, frame - piena_atlas_definition_get_frame (atlas, 0),
                               frame->duration ?: DEFAULT_DURATION);
      else
        piena_json_fail (json, piena_json_item (names, i), PIENA_FORMAT_ERROR_BROKEN,
                         _ ("The atlas has no frame “%.80s”."), frame_name);
    }
  if (steps && steps->len > 1)
    {
      PienaAtlasEntry *entry =
          piena_atlas_definition_add_entry (atlas, name, g_array_index (steps, PienaAtlasStep, 0).frame);

      entry->steps = g_steal_pointer (&steps);
    }
}

static void
read_animations (PienaJson *json, PienaAtlasDefinition *atlas)
{
  JsonNode *all = piena_json_get (json, piena_json_get_root (json), "animations"), *names;
  JsonObjectIter iter;
  const char *name;

  if (!piena_json_is (all, JSON_TYPE_OBJECT))
    return;
  json_object_iter_init_ordered (&iter, json_node_get_object (all));
  while (json_object_iter_next_ordered (&iter, &name, &names))
    read_animation (json, piena_json_get_array (json, names, NULL), name, atlas);
}

/* Each file of such a set lists all the others, so theirs are not followed. */
static void
read_related_pack (PienaJson *json, JsonNode *path, PienaAtlasDefinition *atlas, const PienaIo *io)
{
  g_autoptr (GFile) file = piena_io_resolve (io, piena_json_get_string (json, path, NULL, ""));
  PienaIo other_io = { .file = file, .progress = io->progress };
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = piena_read_file (file, piena_progress_get_cancellable (io->progress), &error);
  g_autoptr (PienaJson) other = bytes ? piena_json_parse (bytes, &other_io, &error) : NULL;

  if (other && !(io->file && g_file_equal (file, io->file)))
    {
      JsonNode *root = piena_json_get_object (other, piena_json_get_root (other), NULL);

      read_page (other, root, piena_json_get_object (other, root, "meta"),
                 (PienaAtlasPage){ .atlas = atlas, .io = &other_io });
      piena_json_check (other, &error);
    }
  if (error)
    piena_json_fail (json, path, PIENA_FORMAT_ERROR_BROKEN, "%s", error->message);
}

/* Games keep other things called frames in JSON too, such as how many a sheet has. */
static gboolean
is_atlas (JsonNode *root, const char *text)
{
  JsonObject *object = JSON_NODE_HOLDS_OBJECT (root) ? json_node_get_object (root) : NULL;

  return object && (json_object_has_member (object, "frames") || json_object_has_member (object, "textures"))
         && (json_object_has_member (object, "meta") || strstr (text, "\"frame\""));
}

static gboolean
read_atlas (PienaAtlasDefinition *atlas, const char *text, const PienaIo *io, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (PienaJson) json = piena_json_parse (bytes, io, error);

  if (!json)
    return FALSE;

  if (!is_atlas (piena_json_get_root (json), text))
    return piena_io_fail (io, error, PIENA_FORMAT_ERROR_UNSUPPORTED, 0, _ ("The atlas has no frames."));

  JsonNode *root = piena_json_get_root (json), *meta = piena_json_get_object (json, root, "meta");
  JsonNode *textures = piena_json_get_array (json, root, "textures");
  JsonNode *related = piena_json_get_array (json, meta, "related_multi_packs");
  PienaAtlasPage page = { .atlas = atlas, .io = io };

  if (!textures)
    read_page (json, root, meta, page);
  for (guint i = 0; i < piena_json_count (textures) && piena_json_is_good (json); i++)
    read_page (json, piena_json_item (textures, i), piena_json_item (textures, i), page);
  for (guint i = 0; i < MIN (piena_json_count (related), MAX_RELATED_PACKS) && piena_json_is_good (json); i++)
    read_related_pack (json, piena_json_item (related, i), atlas, io);
  read_animations (json, atlas);

  /* Aseprite writes a pivot only where the artist has put one. */
  if (!piena_json_get (json, meta, "slices"))
    piena_atlas_drop_default_pivots (atlas);
  return piena_json_check (json, error);
}

const PienaAtlasReader piena_json_atlas_reader = {
  .extensions = (const char *const[]){ ".json", NULL },
  .sniff = sniff,
  .read = read_atlas,
};
