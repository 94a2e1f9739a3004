/* The files that an export is made from, for those who export again when one changes. For any thread. */
#pragma once

#include "formats/format.h"

/* Adds to the set @files the map or project in `io->file` and all that it needs: the project's file, maps and
 * tables, the maps that teleports lead to, and their palettes, prefabs and art. Adds to the set @folders
 * those that hold any of them, or may get a new map of the project. What cannot be read is listed without
 * what it names. */
void piena_export_list_inputs (const PienaIo *io, GHashTable *files, GHashTable *folders);
