/* What an export calls the files that a map's properties name. A game never opens a map's own file, so
 * another map goes by a name without the extension; two different maps never share that name. */
#pragma once

#include "formats/format.h"

typedef struct _PienaMapNames PienaMapNames;

/* Names the maps that the properties of @map refer to. @file is the map's own file, or NULL. */
PienaMapNames *piena_map_names_new (PienaMap *map, GFile *file);

/* Makes the maps of a project go by the names in @names, whose keys are their GFiles without links. @names
 * may be NULL, and must outlive @self. */
void piena_map_names_use (PienaMapNames *self, GHashTable *names);

/* Frees the names. */
void piena_map_names_free (PienaMapNames *self);

/* The path of the map in @file from the exported map's folder. It has no extension, unless another map
 * differs only by that. Unowned; NULL if @file is not a map. */
const char *piena_map_names_get_path (const PienaMapNames *self, GFile *file);

/* What the export calls @file: for a map, its short name if no other map has that, and else its path; for any
 * other file, its path from the exported map's folder. Free it. */
char *piena_map_names_dup_name (const PienaMapNames *self, GFile *file);

/* The path from the folder that this map is exported to, to that of the map in @file. NULL unless both are
 * in one project's export. Free it. */
char *piena_map_names_dup_folder (const PienaMapNames *self, GFile *file);

/* The short name of the map in @file: the file's name without folder and extension. Free it. */
char *piena_export_dup_map_name (GFile *file);
