/* Starts Flare inside an exported mod, past its menus. No option names a map, but a saved game does. */
#pragma once

#include <gio/gio.h>

/* The mods that Flare is told to load: the export, which brings those that it requires, and one more. */
#define PIENA_FLARE_QUICK_MOD "piena_game"
#define PIENA_FLARE_SAVES_MOD "piena_saves"

/* The `prepare` of a PienaEngine. It makes @scratch Flare's data folder, with the mod in @folder, the user's
 * own mods and one saved game. The user's own saved games stay out of reach. */
gboolean piena_flare_prepare_quick_start (GFile *folder, GFile *scratch, GSubprocessLauncher *launcher,
                                          GError **error);
