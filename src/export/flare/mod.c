#include "export/flare/mod.h"

#include "base/links.h"

#include <string.h>

#define MAPS "maps/"
#define EXTENSION ".txt"
#define START_MAP MAPS "spawn" EXTENSION /* which the engine loads for a new game */
#define MAX_NAME_LENGTH 40               /* characters of a folder's or file's name */

/* Flare's own mod with a hero, menus and fonts. */
#define BASE_MOD "fantasycore"
#define BASE_GAME "flare-game"

static void
map_free (gpointer data)
{
  PienaModMap *map = data;

  g_clear_object (&map->file);
  g_free (map->path);
  g_clear_pointer (&map->index, piena_object_index_free);
  g_clear_pointer (&map->collision, piena_cells_free);
  g_clear_object (&map->result);
  g_free (map);
}

PienaMod *
piena_mod_new (void)
{
  PienaMod *self = g_new0 (PienaMod, 1);

  self->maps = g_ptr_array_new_with_free_func (map_free);
  self->required = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
piena_mod_free (PienaMod *self)
{
  g_ptr_array_unref (self->maps);
  g_ptr_array_unref (self->required);
  g_free (self->game);
  g_free (self);
}

PienaModMap *
piena_mod_find_map (const PienaMod *self, GFile *file)
{
  g_autoptr (GFile) real = piena_file_dup_real (file);

  for (guint i = 0; i < self->maps->len; i++)
    {
      PienaModMap *map = self->maps->pdata[i];

      if (map->file && g_file_equal (map->file, real))
        return map;
    }
  return NULL;
}

void
piena_mod_add_map (PienaMod *self, GFile *file)
{
  if (file && piena_mod_find_map (self, file))
    return;

  PienaModMap *map = g_new0 (PienaModMap, 1);
  map->file = file ? piena_file_dup_real (file) : NULL;
  g_ptr_array_add (self->maps, map);
}

char *
piena_flare_dup_word (const char *text)
{
  char *word = g_strdup (text);

  for (char *c = word; *c; c++)
    if (g_ascii_iscntrl (*c) || strchr (",;: \\", *c))
      *c = '_';
  return word;
}

/* Some systems take names that differ only in letter case for one. */
static gboolean
is_taken (const PienaMod *self, const char *path)
{
  for (guint i = 0; i < self->maps->len; i++)
    {
      const PienaModMap *map = self->maps->pdata[i];

      if (map->path && g_ascii_strcasecmp (map->path, path) == 0)
        return TRUE;
    }
  return FALSE;
}

static char *
dup_safe_stem (const char *path)
{
  g_autofree char *word = piena_flare_dup_word (path);

  if (g_str_has_suffix (word, EXTENSION))
    word[strlen (word) - strlen (EXTENSION)] = '\0';

  g_auto (GStrv) names = g_strsplit (word, "/", -1);
  for (char **name = names; *name; name++)
    {
      g_autofree char *whole = *name,
                      *cut = g_utf8_substring (whole, 0, MIN (g_utf8_strlen (whole, -1), MAX_NAME_LENGTH));

      *name = g_strconcat (piena_is_plain_file_name (cut) ? "" : "_", cut, NULL);
    }
  return g_strjoinv ("/", names);
}

void
piena_mod_name_map (PienaMod *self, PienaModMap *map, const char *wanted)
{
  g_autofree char *stem = dup_safe_stem (wanted);
  char *path = piena_is_plain_path (wanted) && !strpbrk (wanted, ",;") && g_str_has_suffix (wanted, EXTENSION)
                   ? g_strdup (wanted)
                   : g_strconcat (stem, EXTENSION, NULL);
  gboolean may_start = map->file && g_str_has_suffix (g_file_peek_path (map->file) ?: "", "/" START_MAP);

  for (guint i = 2; is_taken (self, path) || (g_str_equal (path, START_MAP) && !may_start); i++)
    {
      g_free (path);
      path = g_strdup_printf ("%s_%u" EXTENSION, stem, i);
    }
  map->path = path;
}

char *
piena_mod_map_dup_name (const PienaModMap *map)
{
  return dup_safe_stem (map->path + (g_str_has_prefix (map->path, MAPS) ? strlen (MAPS) : 0));
}

void
piena_mod_require (PienaMod *self, const char *name)
{
  if (name && !strpbrk (name, "\r\n")
      && !g_ptr_array_find_with_equal_func (self->required, name, g_str_equal, NULL))
    g_ptr_array_add (self->required, g_strdup (name));
}

G_GNUC_PRINTF (4, 5)
static gboolean
add_text (PienaFolder *folder, const char *name, GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return piena_folder_add (folder, name, g_bytes_new_take (text, strlen (text)), error);
}

/* The base mod leaves these to each game, and without them the hero can neither live nor walk. */
static gboolean
add_hero (PienaFolder *folder, GError **error)
{
  return add_text (
      folder, "engine/stats.txt", error,
      "stat=hp,100\nspeed=4\nsfx_step=cloth\n\n[render_layers]\nINCLUDE engine/hero_layers.txt\n");
}

static gboolean
add_start_map (const PienaMod *self, PienaFolder *folder, GError **error)
{
  return is_taken (self, START_MAP)
         || add_text (folder, START_MAP, error,
                      "[header]\nwidth=1\nheight=1\nhero_pos=0,0\n\n"
                      "[event]\ntype=event\nlocation=0,0,1,1\nactivate=on_load\nintermap=%s\n",
                      ((const PienaModMap *) self->maps->pdata[0])->path);
}

gboolean
piena_mod_write_settings (const PienaMod *self, PienaFolder *folder, GError **error)
{
  const PienaModMap *first = self->maps->pdata[0];
  const PienaGrid *grid = piena_map_get_grid (first->result);
  g_autofree char *name = piena_mod_map_dup_name (first);
  g_autoptr (GString) required = g_string_new (self->required->len ? NULL : BASE_MOD);

  for (guint i = 0; i < self->required->len; i++)
    g_string_append_printf (required, "%s%s", i ? "," : "", (const char *) self->required->pdata[i]);
  g_strdelimit (name, "/", '_');
  return add_text (folder, "settings.txt", error, "description=%s\nrequires=%s\ngame=%s\n", name,
                   required->str, self->game ?: BASE_GAME)
         && add_text (folder, "engine/gameplay.txt", error, "APPEND\n\nenable_playgame=1\n")
         && add_text (folder, "engine/misc.txt", error, "APPEND\n\nsave_prefix=%s\n", name)
         && add_text (folder, "engine/tileset_config.txt", error, "orientation=isometric\ntile_size=%d,%d\n",
                      grid->cell_width, grid->cell_height)
         && (self->required->len > 0 || add_hero (folder, error)) && add_start_map (self, folder, error);
}
