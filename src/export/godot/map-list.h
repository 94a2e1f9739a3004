/* The maps of one Godot export. Each has a folder of its own in piena/maps, named after it. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  GFile *file; /* without links; NULL for an untitled map */
  char *name;  /* of its folder, which may lie in subfolders */
} PienaGodotMap;

/* Makes an empty array of PienaGodotMaps. */
GPtrArray *piena_godot_maps_new (void);

/* The map in @file, which may be NULL. It is added to @maps if it is new. @project_maps are those of the
 * export's settings. Unowned. */
const PienaGodotMap *piena_godot_maps_ensure (GPtrArray *maps, GFile *file, GHashTable *project_maps);

/* The map in @file, or NULL if that is not among @maps. Unowned. */
const PienaGodotMap *piena_godot_maps_find (const GPtrArray *maps, GFile *file);
