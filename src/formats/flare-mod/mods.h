/* Where the Flare engine finds its files. A path such as "images/tilesets/cave.png" counts from the folder
 * of a mod, and a mod may take any file from the mods that it requires. */
#pragma once

#include "formats/io.h"

/* The GFiles of mods' folders. A file in a later one replaces that in an earlier one. */
typedef GPtrArray PienaFlareMods;

/* Returns the folder of the mod that holds @file: the one above "maps", "images" and the like, or else the
 * file's own folder. */
GFile *piena_flare_dup_mod (GFile *file);

/* Returns the path by which Flare names @file. Free it. */
char *piena_flare_dup_path (GFile *file);

/* Returns the name of the mod that holds @file, or NULL if that has no settings.txt. Free it. */
char *piena_flare_dup_mod_name (GFile *file);

/* Lists the mod of `io->file`, last, and all that it requires. Those are looked for beside it and where Flare
 * is installed; one that is missing gives a warning. */
PienaFlareMods *piena_flare_mods_new (const PienaIo *io);

/* Returns the file at @path in the last of the first *@count mods that has one, and sets *@count to the
 * number of mods before that. NULL if none has it. */
GFile *piena_flare_mods_find_below (const PienaFlareMods *mods, const char *path, guint *count);

/* Whether any of the mods has a file at @path. */
gboolean piena_flare_mods_have (const PienaFlareMods *mods, const char *path);

/* Returns the file that Flare would take for @path. If there is none, it is where the last mod would have it.
 */
GFile *piena_flare_mods_resolve (const PienaFlareMods *mods, const char *path);
