/* Starts Flare inside an exported mod, past its menus. No option names a map, but a saved game does. */
#pragma once

#include <gio/gio.h>

/* The name under which Flare is told to load the export. That brings the mods that it requires. */
#define PIENA_FLARE_QUICK_MOD "piena_game"

/* The `prepare` of a PienaEngine. It makes @scratch Flare's data folder, with the mod in @folder, the user's
 * own mods and one saved game. The user's own saved games stay out of reach. */
gboolean piena_flare_prepare_quick_start (GFile *folder, GFile *scratch, GSubprocessLauncher *launcher,
                                          GError **error);
