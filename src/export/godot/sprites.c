#include "export/godot/sprites.h"

#include "export/bake/baked-scene.h"
#include "export/godot/texture.h"
#include "play/world/poses.h"

#include <glib/gi18n-lib.h>

/* Godot's own multiplying ignores alpha. */
#define MULTIPLY_SHADER                                                                                      \
  "shader_type canvas_item; render_mode blend_mul;"                                                          \
  " void fragment() { COLOR = vec4(mix(vec3(1.0), COLOR.rgb, COLOR.a), 1.0); }"

/* An AtlasTexture, whose place is known only when the atlas is laid out. */
typedef struct
{
  int sprite;
  PienaRect margin; /* the clear pixels before it, and in all, which make it as large as its animation */
} Region;

/* Returns how the scene refers to the picture of @frame within @box. */
static const char *
add_region (PienaGodotWriter *self, const PienaBakedFrame *frame, PienaRect box)
{
  if (!frame->surface)
    return "null";

  PienaRect rect = frame->rect;
  Region region = { piena_atlas_add (self->atlas, frame->surface),
                    { rect.x - box.x, rect.y - box.y, box.width - rect.width, box.height - rect.height } };
  g_autofree char *key = g_strdup_printf ("%d %d %d %d %d", region.sprite, region.margin.x, region.margin.y,
                                          region.margin.width, region.margin.height);
  char *reference = g_hash_table_lookup (self->ids, key);
  if (reference)
    return reference;
  if (!self->regions)
    self->regions = g_array_new (FALSE, FALSE, sizeof (Region));
  reference = g_strdup_printf ("SubResource(\"Region_%u\")", self->regions->len);
  g_array_append_val (self->regions, region);
  g_hash_table_insert (self->ids, g_steal_pointer (&key), reference);
  return reference;
}

static PienaRect
get_box (const GArray *frames)
{
  PienaRect box = { 0 };

  for (guint i = 0; i < frames->len; i++)
    box = piena_rect_union (box, g_array_index (frames, PienaBakedFrame, i).rect);
  return box;
}

/* Durations count in those of the first frame, since Godot ignores them as an animation begins to autoplay.
 */
static void
append_animation (PienaGodotWriter *self, GString *text, const char *name, const PienaBakedFrame *frames,
                  guint count, PienaRect box)
{
  gboolean loops = TRUE;
  double unit = MAX (frames->duration, 1);

  g_string_append_printf (text, "{\"name\": &\"%s\", \"speed\": ", name);
  piena_godot_append_float (text, 1000 / unit);
  g_string_append (text, ", \"frames\": [");
  for (guint i = 0; loops && i < count; i++)
    {
      g_string_append_printf (text, "%s{\"texture\": %s, \"duration\": ", i ? ", " : "",
                              add_region (self, &frames[i], box));
      piena_godot_append_float (text, MAX (frames[i].duration, 1) / unit);
      g_string_append_c (text, '}');
      loops = frames[i].duration > 0 && count > 1;
    }
  g_string_append_printf (text, "], \"loop\": %s}", loops ? "true" : "false");
}

void
piena_godot_begin_sprite (PienaGodotWriter *self, const char *name, const char *parent,
                          const PienaBakedPiece *piece, PienaPoint position)
{
  PienaRect box = piece->frames ? get_box (piece->frames) : piece->rect;

  piena_godot_begin_node (self->nodes, name, piece->frames ? "AnimatedSprite2D" : "Sprite2D", parent);
  piena_godot_put_blend (self, piece->of.layer);
  piena_godot_put_point (self->nodes, "position", position);
  piena_godot_put (self->nodes, "centered", "false");
  piena_godot_put_point (self->nodes, "offset", PIENA_POINT (box.x - position.x, box.y - position.y));
  if (!piece->frames)
    {
      piena_godot_put (self->nodes, "texture", "%s",
                       add_region (self, &(PienaBakedFrame){ piece->surface, piece->rect }, box));
      return;
    }

  g_autoptr (GString) text = g_string_new ("animations = [");
  append_animation (self, text, "default", &g_array_index (piece->frames, PienaBakedFrame, 0),
                    piece->frames->len, box);
  piena_godot_put (self->nodes, "sprite_frames", "%s",
                   piena_godot_add_resource (self, "SpriteFrames", g_string_append (text, "]\n")->str));
  piena_godot_put_string (self->nodes, "autoplay", "default");
}

static const char *
add_character (PienaGodotWriter *self, PienaTile tile)
{
  const PienaElement *element = piena_map_get_element (self->baked->map, tile);
  g_autoptr (GString) text = g_string_new ("animations = [");

  for (PienaDirection direction = 0; direction < PIENA_N_DIRECTIONS; direction++)
    {
      gboolean mirrored;
      const GArray *walk = piena_element_get_walk (element, direction, &mirrored);

      if (!walk)
        return NULL;

      g_autoptr (GArray) frames =
          piena_bake_frames (self->baked->scene, mirrored ? tile | PIENA_FLIP_H : tile, walk);
      g_autofree char *standing = g_strconcat ("stand_", piena_direction_name (direction), NULL);
      g_autofree char *walking = g_strconcat ("walk_", piena_direction_name (direction), NULL);
      const PienaBakedFrame *first = &g_array_index (frames, PienaBakedFrame, 0);
      PienaRect ink = get_box (frames);
      int half_width = MAX (-ink.x, ink.x + ink.width), half_height = MAX (-ink.y, ink.y + ink.height);
      PienaRect box = { -half_width, -half_height, 2 * half_width, 2 * half_height };

      append_animation (self, g_string_append (text, direction ? ", " : ""), standing, first, 1, box);
      append_animation (self, g_string_append (text, ", "), walking, first + (frames->len > 1),
                        MAX (frames->len - 1, 1), box);
    }
  return piena_godot_add_resource (self, "SpriteFrames", g_string_append (text, "]\n")->str);
}

void
piena_godot_put_character (PienaGodotWriter *self, const char *key, PienaTile tile)
{
  gpointer plain = GUINT_TO_POINTER (tile & ~PIENA_FLIPS);

  if (!piena_map_get_element (self->baked->map, tile))
    return;
  if (!g_hash_table_contains (self->characters, plain))
    g_hash_table_insert (self->characters, plain, (gpointer) add_character (self, tile & ~PIENA_FLIPS));
  if (g_hash_table_lookup (self->characters, plain))
    piena_godot_put (self->nodes, key, "%s", (const char *) g_hash_table_lookup (self->characters, plain));
}

void
piena_godot_put_blend (PienaGodotWriter *self, PienaLayer *layer)
{
  const char *blend = layer ? piena_layer_get_info (layer)->blend : NULL;

  if (g_strcmp0 (blend, "add") == 0)
    piena_godot_put (self->nodes, "material", "%s",
                     piena_godot_add_resource (self, "CanvasItemMaterial", "blend_mode = 1\n"));
  else if (g_strcmp0 (blend, "multiply") == 0)
    {
      g_autofree char *shader = g_strdup_printf (
          "shader = %s\n", piena_godot_add_resource (self, "Shader", "code = \"" MULTIPLY_SHADER "\"\n"));

      piena_godot_put (self->nodes, "material", "%s",
                       piena_godot_add_resource (self, "ShaderMaterial", shader));
    }
  else if (blend && g_hash_table_add (self->warned, layer))
    piena_io_warn (self->io, _ ("Godot has no blend mode “%s”, so the layer “%s” is drawn without it."),
                   blend, piena_layer_get_info (layer)->name);
}

static void
put_rect (GString *text, const char *key, PienaRect rect)
{
  if (rect.width > 0 || rect.height > 0)
    piena_godot_put (text, key, "Rect2(%d, %d, %d, %d)", rect.x, rect.y, rect.width, rect.height);
}

gboolean
piena_godot_finish_sprites (PienaGodotWriter *self, PienaProgress *progress, GError **error)
{
  g_autoptr (GArray) pages = piena_atlas_write (self->atlas, self->folder, progress, error);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; pages && self->regions && i < self->regions->len; i++)
    {
      Region region = g_array_index (self->regions, Region, i);
      int page;
      PienaRect rect = piena_atlas_get_sprite (self->atlas, region.sprite, &page);
      g_autofree char *file = g_strdup_printf ("atlas-%d" PIENA_GODOT_TEXTURE_EXTENSION, page);

      g_string_append_printf (text, "\n[sub_resource type=\"AtlasTexture\" id=\"Region_%u\"]\n", i);
      piena_godot_put (text, "atlas", "%s", piena_godot_add_external (self, "Texture2D", file));
      put_rect (text, "region", rect);
      put_rect (text, "margin", region.margin);
    }
  g_string_prepend (self->resources, text->str);
  return pages != NULL;
}
