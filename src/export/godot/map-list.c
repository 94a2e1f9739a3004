#include "export/godot/map-list.h"

#include "base/links.h"
#include "export/bake/map-names.h"
#include "export/output/folder.h"

#include <string.h>

static void
free_map (gpointer data)
{
  PienaGodotMap *map = data;

  g_clear_object (&map->file);
  g_free (map->name);
  g_free (map);
}

GPtrArray *
piena_godot_maps_new (void)
{
  return g_ptr_array_new_with_free_func (free_map);
}

const PienaGodotMap *
piena_godot_maps_find (const GPtrArray *maps, GFile *file)
{
  g_autoptr (GFile) real = file ? piena_file_dup_real (file) : NULL;

  for (guint i = 0; real && i < maps->len; i++)
    {
      const PienaGodotMap *map = maps->pdata[i];

      if (map->file && g_file_equal (map->file, real))
        return map;
    }
  return NULL;
}

/* A game is also built on systems that forbid more characters than ours, and Godot passes over hidden
 * folders. */
static char *
dup_portable_path (const char *name)
{
  char *path = g_utf8_make_valid (name, -1);

  for (char *c = path; *c; c++)
    if (g_ascii_iscntrl (*c) || strchr ("\\:*?\"<>|%", *c) || (*c == '.' && (c == path || c[-1] == '/')))
      *c = '_';
  return path;
}

/* Those systems ignore the letter case of names. */
static gboolean
has_name (gconstpointer map, gconstpointer name)
{
  g_autofree char *a = g_utf8_casefold (((const PienaGodotMap *) map)->name, -1),
                  *b = g_utf8_casefold (name, -1);

  return g_str_equal (a, b);
}

const PienaGodotMap *
piena_godot_maps_ensure (GPtrArray *maps, GFile *file, GHashTable *project_maps)
{
  const PienaGodotMap *found = piena_godot_maps_find (maps, file);

  if (found)
    return found;

  PienaGodotMap *map = g_new (PienaGodotMap, 1);
  map->file = file ? piena_file_dup_real (file) : NULL;

  const char *in_project = file && project_maps ? g_hash_table_lookup (project_maps, map->file) : NULL;
  g_autofree char *own = file ? piena_export_dup_map_name (file) : NULL;
  g_autofree char *wanted = dup_portable_path (in_project ?: own ?: "");
  const char *stem = piena_is_plain_path (wanted) ? wanted : "map";

  map->name = g_strdup (stem);
  for (int n = 2; g_ptr_array_find_with_equal_func (maps, map->name, has_name, NULL); n++)
    {
      g_free (map->name);
      map->name = g_strdup_printf ("%s-%d", stem, n);
    }
  g_ptr_array_add (maps, map);
  return map;
}
