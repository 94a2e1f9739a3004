/* The ways from one of Flare's definitions to its pictures, and back. */
#pragma once

#include "formats/flare-mod/lines.h"

/* Returns the picture that @line names as @path. Art that was copied out of its mod is found beside the
 * definition. */
GFile *piena_flare_resolve_picture (const PienaFlareMods *mods, const PienaFlareLine *line, const char *path);

/* Lists the GFiles in or below the folder @folder_name of the mod of @picture that name it after @key. */
GPtrArray *piena_flare_list_definitions (GFile *picture, const char *folder_name, const char *key);
