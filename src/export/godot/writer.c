#include "export/godot/writer.h"

#include "export/godot/texture.h"

#include <string.h>

PienaGodotWriter *
piena_godot_writer_new (const PienaBakedMap *baked, const PienaGodotMap *map, const GPtrArray *maps,
                        const PienaExportSettings *settings, PienaFolder *folder, const PienaIo *io)
{
  PienaGodotWriter *self = g_new (PienaGodotWriter, 1);

  *self = (PienaGodotWriter){ baked, settings, io, folder, maps };
  self->prefix = g_strconcat (PIENA_GODOT_FOLDER "/maps/", map->name, "/", NULL);
  self->externals = g_string_new (NULL);
  self->resources = g_string_new (NULL);
  self->nodes = g_string_new (NULL);
  self->ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->characters = g_hash_table_new (NULL, NULL);
  self->warned = g_hash_table_new (NULL, NULL);
  self->atlas = piena_atlas_new (settings->atlas_size, 1);
  piena_atlas_set_prefix (self->atlas, self->prefix);
  piena_atlas_set_format (self->atlas, PIENA_GODOT_TEXTURE_EXTENSION, piena_godot_encode_texture);
  return self;
}

void
piena_godot_writer_free (PienaGodotWriter *self)
{
  g_free (self->prefix);
  g_clear_pointer (&self->planes, piena_planes_free);
  g_clear_pointer (&self->rooms, piena_baked_rooms_free);
  g_string_free (self->externals, TRUE);
  g_string_free (self->resources, TRUE);
  g_string_free (self->nodes, TRUE);
  g_hash_table_unref (self->ids);
  g_hash_table_unref (self->characters);
  g_hash_table_unref (self->warned);
  piena_atlas_free (self->atlas);
  g_clear_pointer (&self->regions, g_array_unref);
  g_free (self);
}

const char *
piena_godot_add_external (PienaGodotWriter *self, const char *type, const char *path)
{
  char *reference = g_hash_table_lookup (self->ids, path);
  guint id = g_hash_table_size (self->ids);

  if (reference)
    return reference;
  g_string_append_printf (self->externals, "[ext_resource type=\"%s\" path=\"%s\" id=\"%u\"]\n", type, path,
                          id);
  reference = g_strdup_printf ("ExtResource(\"%u\")", id);
  g_hash_table_insert (self->ids, g_strdup (path), reference);
  return reference;
}

const char *
piena_godot_add_resource (PienaGodotWriter *self, const char *type, const char *properties)
{
  g_autofree char *key = g_strconcat (type, "\n", properties, NULL);
  char *reference = g_hash_table_lookup (self->ids, key);
  guint id = g_hash_table_size (self->ids);

  if (reference)
    return reference;
  g_string_append_printf (self->resources, "\n[sub_resource type=\"%s\" id=\"%s_%u\"]\n", type, type, id);
  g_string_append (self->resources, properties);
  reference = g_strdup_printf ("SubResource(\"%s_%u\")", type, id);
  g_hash_table_insert (self->ids, g_steal_pointer (&key), reference);
  return reference;
}

const char *
piena_godot_add_texture (PienaGodotWriter *self, cairo_surface_t *surface, GError **error)
{
  g_autofree char *path =
      g_strdup_printf ("%stexture-%u" PIENA_GODOT_TEXTURE_EXTENSION, self->prefix, self->n_textures++);

  return piena_folder_add (self->folder, path, piena_godot_encode_texture (surface), error)
             ? piena_godot_add_external (self, "Texture2D", path + strlen (self->prefix))
             : NULL;
}

/* Paths are relative, so that the folder may lie anywhere in a project. */
void
piena_godot_put_script (PienaGodotWriter *self, const char *name)
{
  g_autoptr (GString) path = g_string_new (NULL);

  for (const char *c = self->prefix + sizeof PIENA_GODOT_FOLDER; *c; c++)
    g_string_append (path, *c == '/' ? "../" : "");
  g_string_append_printf (path, "scripts/%s", name);
  piena_godot_put (self->nodes, "script", "%s", piena_godot_add_external (self, "Script", path->str));
}

PienaPoint
piena_godot_project (const PienaGodotWriter *self, PienaSpot spot)
{
  return piena_grid_project (piena_map_get_grid (self->baked->map), spot, 0);
}

guint32
piena_godot_get_plane_bit (int plane)
{
  return 1u << (32 - plane) % 32;
}
