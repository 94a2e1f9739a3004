#include "formats/flare-mod/mods.h"

#include "formats/files.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define SETTINGS "settings.txt"
#define MAX_MODS 64

static gboolean
has_child (GFile *folder, const char *name)
{
  g_autoptr (GFile) child = g_file_get_child (folder, name);

  return g_file_query_exists (child, NULL);
}

static gboolean
is_folder_of_a_mod (GFile *folder)
{
  static const char *const names[] = { "maps",    "tilesetdefs", "animations", "images", "npcs",
                                       "enemies", "loot",        "scripts",    "music",  "cutscenes",
                                       "books",   "soundfx",     NULL };
  g_autofree char *name = g_file_get_basename (folder);

  return name && g_strv_contains (names, name);
}

GFile *
piena_flare_dup_mod (GFile *file)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autoptr (GFile) by_name = NULL, by_settings = NULL;

  while (folder)
    {
      g_autoptr (GFile) child = folder;

      folder = g_file_get_parent (child);
      if (!by_settings && has_child (child, SETTINGS))
        by_settings = g_object_ref (child);
      if (!folder || !is_folder_of_a_mod (child))
        continue;
      if (has_child (folder, SETTINGS))
        return g_steal_pointer (&folder);
      if (!by_name)
        by_name = g_object_ref (folder);
    }
  return g_steal_pointer (&by_name) ?: g_steal_pointer (&by_settings) ?: g_file_get_parent (file) ?: g_object_ref (file);
}

char *
piena_flare_dup_path (GFile *file)
{
  g_autoptr (GFile) mod = piena_flare_dup_mod (file);
  g_autofree char *path = g_file_get_relative_path (mod, file);

  return g_utf8_make_valid (path ?: "", -1);
}

char *
piena_flare_dup_mod_name (GFile *file)
{
  g_autoptr (GFile) mod = piena_flare_dup_mod (file);
  g_autofree char *name = has_child (mod, SETTINGS) ? g_file_get_basename (mod) : NULL;

  return name ? g_utf8_make_valid (name, -1) : NULL;
}

/* The folders in which the mods that @own requires may lie, the first choice first. */
static GPtrArray *
list_places (GFile *own)
{
  GPtrArray *places = g_ptr_array_new_with_free_func (g_object_unref);

  if (g_file_has_parent (own, NULL))
    g_ptr_array_add (places, g_file_get_parent (own));
  g_ptr_array_add (places, g_file_new_build_filename (g_get_user_data_dir (), "flare", "mods", NULL));
  for (const char *const *data = g_get_system_data_dirs (); *data; data++)
    {
      g_ptr_array_add (places, g_file_new_build_filename (*data, "flare", "mods", NULL));
      g_ptr_array_add (places, g_file_new_build_filename (*data, "games", "flare", "mods", NULL));
    }
  return places;
}

typedef struct
{
  const PienaIo *io;
  PienaFlareMods *mods;
  GPtrArray *places;
  GHashTable *seen; /* names */
} Search;

static void add_with_requirements (Search *search, GFile *mod);

static void
require (Search *search, const char *name)
{
  if (!*name || strchr (name, '/') || g_hash_table_size (search->seen) >= MAX_MODS
      || !g_hash_table_add (search->seen, g_strdup (name)))
    return;
  for (guint i = 0; i < search->places->len; i++)
    if (has_child (search->places->pdata[i], name))
      {
        g_autoptr (GFile) mod = g_file_get_child (search->places->pdata[i], name);

        add_with_requirements (search, mod);
        return;
      }
  piena_io_warn (search->io,
                 _ ("The Flare mod “%s” is required, but lies neither beside this one nor where Flare is "
                    "installed."),
                 name);
}

/* The line is "requires=NAME:MIN_VERSION:MAX_VERSION,NAME", with or without the versions. */
static void
add_with_requirements (Search *search, GFile *mod)
{
  g_autoptr (GFile) file = g_file_get_child (mod, SETTINGS);
  g_autoptr (GBytes) bytes = piena_read_file (file, NULL, NULL);
  g_autofree char *text =
      bytes ? g_utf8_make_valid (g_bytes_get_data (bytes, NULL) ?: "", (gssize) g_bytes_get_size (bytes))
            : g_strdup ("");
  g_autoptr (GRegex) pattern = g_regex_new ("^[\\s\\x{feff}]*requires\\s*=(.*)", G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (pattern, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *list = g_match_info_fetch (match, 1);
      g_auto (GStrv) names = g_strsplit_set (list, ",;", MAX_MODS);

      for (char **name = names; *name; name++)
        require (search, g_strstrip (g_strdelimit (*name, ":", '\0')));
    }
  g_ptr_array_add (search->mods, g_object_ref (mod));
}

PienaFlareMods *
piena_flare_mods_new (const PienaIo *io)
{
  g_autoptr (GFile) own = io->file ? piena_flare_dup_mod (io->file) : g_file_new_for_path ("/");
  g_autoptr (GPtrArray) places = list_places (own);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Search search = { io, g_ptr_array_new_with_free_func (g_object_unref), places, seen };

  g_hash_table_add (seen, g_file_get_basename (own) ?: g_strdup (""));
  add_with_requirements (&search, own);
  return search.mods;
}

static GFile *
resolve_in (GFile *mod, const char *path)
{
  g_autoptr (GFile) settings = g_file_get_child (mod, SETTINGS);

  return piena_io_resolve (&(PienaIo){ .file = settings }, path);
}

GFile *
piena_flare_mods_find_below (const PienaFlareMods *mods, const char *path, guint *count)
{
  while (*count > 0)
    {
      g_autoptr (GFile) file = resolve_in (mods->pdata[--*count], path);

      if (g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_REGULAR)
        return g_steal_pointer (&file);
    }
  return NULL;
}

gboolean
piena_flare_mods_have (const PienaFlareMods *mods, const char *path)
{
  g_autoptr (GFile) file = piena_flare_mods_find_below (mods, path, &(guint){ mods->len });

  return file != NULL;
}

GFile *
piena_flare_mods_resolve (const PienaFlareMods *mods, const char *path)
{
  return piena_flare_mods_find_below (mods, path, &(guint){ mods->len })
             ?: resolve_in (mods->pdata[mods->len - 1], path);
}
