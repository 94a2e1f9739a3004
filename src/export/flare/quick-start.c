#include "export/flare/quick-start.h"

#include "formats/files.h"

#include <string.h>

/* Flare's start map leads on to the mod's first one. */
#define SAVED_GAME                                                                                           \
  "name=Piena\noption=male,head_short,images/portraits/male01.png\nspawn=maps/spawn.txt,0,0\n"

/* This mod only says where its games are saved. */
#define SAVE_SETTINGS "APPEND\nsave_prefix=" PIENA_FLARE_QUICK_MOD "\n"

static gboolean
add_text (GFile *scratch, const char *path, const char *text, GError **error)
{
  g_autoptr (GFile) file = g_file_resolve_relative_path (scratch, path), parent = g_file_get_parent (file);
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  return g_file_make_directory_with_parents (parent, NULL, error) && piena_write_file (file, bytes, error);
}

static gboolean
add_link (GFile *scratch, const char *name, const char *path, GError **error)
{
  g_autoptr (GFile) link =
      g_file_new_build_filename (g_file_peek_path (scratch), "flare", "mods", name, NULL);

  return g_file_make_symbolic_link (link, path, NULL, error);
}

/* The mod may require one of them. */
static void
link_own_mods (GFile *scratch)
{
  g_autofree char *mods = g_build_filename (g_get_user_data_dir (), "flare", "mods", NULL);
  g_autoptr (GDir) listing = g_dir_open (mods, 0, NULL);

  for (const char *name; listing && (name = g_dir_read_name (listing));)
    {
      g_autofree char *path = g_build_filename (mods, name, NULL);

      add_link (scratch, name, path, NULL);
    }
}

gboolean
piena_flare_prepare_quick_start (GFile *folder, GFile *scratch, GSubprocessLauncher *launcher, GError **error)
{
  if (!add_text (scratch, "flare/mods/" PIENA_FLARE_SAVES_MOD "/engine/misc.txt", SAVE_SETTINGS, error)
      || !add_text (scratch, "flare/saves/" PIENA_FLARE_QUICK_MOD "/1/avatar.txt", SAVED_GAME, error)
      || !add_link (scratch, PIENA_FLARE_QUICK_MOD, g_file_peek_path (folder), error))
    return FALSE;
  link_own_mods (scratch);
  g_subprocess_launcher_setenv (launcher, "XDG_DATA_HOME", g_file_peek_path (scratch), TRUE);
  return TRUE;
}
