#include "export/flare/quick-start.h"

#include "formats/files.h"

#include <string.h>

/* Flare's start map leads on to the mod's first one. */
#define SAVED_GAME                                                                                           \
  "name=Piena\noption=male,head_short,images/portraits/male01.png\nspawn=maps/spawn.txt,0,0\n"

#define PREFIX_KEY "\nsave_prefix="

/* The exported mod says in which folder its games are saved. */
static gboolean
add_saved_game (GFile *folder, GFile *scratch, GError **error)
{
  g_autoptr (GFile) settings = g_file_resolve_relative_path (folder, "engine/misc.txt");
  g_autofree char *text = NULL;

  if (!g_file_load_contents (settings, NULL, &text, NULL, NULL, error))
    return FALSE;

  const char *key = strstr (text, PREFIX_KEY), *value = key ? key + strlen (PREFIX_KEY) : "";
  g_autofree char *prefix = g_strndup (value, strcspn (value, "/\n"));
  g_autoptr (GFile) slot =
      g_file_new_build_filename (g_file_peek_path (scratch), "flare", "saves", prefix, "1", NULL),
                    avatar = g_file_get_child (slot, "avatar.txt");
  g_autoptr (GBytes) bytes = g_bytes_new_static (SAVED_GAME, strlen (SAVED_GAME));
  return g_file_make_directory_with_parents (slot, NULL, error) && piena_write_file (avatar, bytes, error);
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
  g_autoptr (GFile) mods = g_file_resolve_relative_path (scratch, "flare/mods");

  if (!g_file_make_directory_with_parents (mods, NULL, error) || !add_saved_game (folder, scratch, error)
      || !add_link (scratch, PIENA_FLARE_QUICK_MOD, g_file_peek_path (folder), error))
    return FALSE;
  link_own_mods (scratch);
  g_subprocess_launcher_setenv (launcher, "XDG_DATA_HOME", g_file_peek_path (scratch), TRUE);
  return TRUE;
}
