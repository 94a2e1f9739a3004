/* The maps of a mod that is being exported, and the files that belong to none of them. */
#pragma once

#include "export/output/folder.h"
#include "formats/io.h"
#include "play/index/object-index.h"

/* One map on its way into the mod. */
typedef struct
{
  GFile *file;             /* without links; NULL for an untitled map */
  char *path;              /* in the mod, such as "maps/village.txt"; this and the rest wait for its turn */
  PienaObjectIndex *index; /* of the map, without the layers that are left out */
  PienaArea area;          /* the cells that become Flare's, the first its (0,0) */
  PienaCells *collision;   /* Flare's number for each of those */
  PienaMap *result;        /* what formats/flare writes */
} PienaModMap;

typedef struct
{
  GPtrArray *maps;     /* PienaModMap; the game starts in the first */
  GPtrArray *required; /* the names of the mods that its maps came from or lead to */
  char *game;          /* the one that those belong to, or NULL */
} PienaMod;

/* Makes a mod without maps. */
PienaMod *piena_mod_new (void);

/* Frees the mod and its maps. */
void piena_mod_free (PienaMod *self);

/* The map of the mod that comes from @file. Unowned; NULL if there is none. */
PienaModMap *piena_mod_find_map (const PienaMod *self, GFile *file);

/* Adds the map in @file, which is NULL for an untitled one, unless the mod has it. */
void piena_mod_add_map (PienaMod *self, GFile *file);

/* Gives @map the path @wanted, or one like it that Flare can name and no other map has. */
void piena_mod_name_map (PienaMod *self, PienaModMap *map, const char *wanted);

/* The path of @map without "maps/" and ".txt". Free it. */
char *piena_mod_map_dup_name (const PienaModMap *map);

/* Notes that the mod needs the one called @name, which may be NULL. */
void piena_mod_require (PienaMod *self, const char *name);

/* Adds to @folder the settings that make the mod a game which starts in its first map. */
gboolean piena_mod_write_settings (const PienaMod *self, PienaFolder *folder, GError **error);

/* Returns @text as one item of one of Flare's lists. Free it. */
char *piena_flare_dup_word (const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaMod, piena_mod_free)
