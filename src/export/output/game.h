/* An export that is being played in its engine's own program. For the main thread. */
#pragma once

#include "export/output/target.h"

typedef struct _PienaGame PienaGame;

/* Is called when a game has ended by itself. If that was a failure, @error has the end of what it printed. It
 * may free the game. */
typedef void (*PienaGameEndedFunc) (const GError *error, gpointer data);

/* Returns the words that start the engine of @target: those of @command, which are split as a shell would but
 * never expanded, or the engine's own program if @command is NULL or blank. It fails if that program is not
 * installed. Free the result. */
GStrv piena_game_dup_command (const PienaExportTarget *target, const char *command, GError **error);

/* Starts the export in @folder with @command, which piena_game_dup_command() gave for @target. */
PienaGame *piena_game_start (const PienaExportTarget *target, GStrv command, GFile *folder,
                             PienaGameEndedFunc ended, gpointer data, GError **error);

/* Ends the game and all that it started, if it still runs, and removes what was made for it. */
void piena_game_free (PienaGame *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaGame, piena_game_free)
