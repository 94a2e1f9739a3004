/* The scene of one map while it is written. A scene's file lists other files, then its own resources, then
 * its nodes, so each of those has a text to append to. */
#pragma once

#include "export/bake/baked-rooms.h"
#include "export/bake/planes.h"
#include "export/godot/map-list.h"
#include "export/godot/scene-text.h"
#include "export/output/atlas.h"
#include "export/output/settings.h"

/* Where all that an export replaces lies, apart from the user's own files. */
#define PIENA_GODOT_FOLDER "piena"

typedef struct
{
  const PienaBakedMap *baked;
  const PienaExportSettings *settings;
  const PienaIo *io;
  PienaFolder *folder;
  const GPtrArray *maps; /* PienaGodotMap: at least all that this one's teleports lead to */
  char *prefix;          /* the path of the map's folder in the export, with a slash at its end */

  PienaPlanes *planes;
  PienaBakedRooms *rooms;
  int lowest_level, highest_level; /* around 0 and all levels at which one can stand */

  GString *externals, *resources, *nodes;
  GHashTable *ids;        /* the id of each resource, by its path or its text */
  GHashTable *characters; /* the id of each one's SpriteFrames, by PienaTile */
  GHashTable *warned;     /* the PienaLayers whose blend mode has been reported */
  guint n_textures;       /* files that are no pages of the atlas */
  PienaAtlas *atlas;
  GArray *regions; /* private to the sprites */
} PienaGodotWriter;

/* Makes a writer for @map with nothing written, and no planes or rooms yet. Its arguments must outlive it. */
PienaGodotWriter *piena_godot_writer_new (const PienaBakedMap *baked, const PienaGodotMap *map,
                                          const GPtrArray *maps, const PienaExportSettings *settings,
                                          PienaFolder *folder, const PienaIo *io);

/* Frees the writer and what it has gathered. */
void piena_godot_writer_free (PienaGodotWriter *self);

/* Lists the file at @path from the map's folder, and returns how the scene refers to it. Unowned. */
const char *piena_godot_add_external (PienaGodotWriter *self, const char *type, const char *path);

/* Adds a resource of the class @type with the lines of @properties, and returns how the scene refers to it.
 * Equal resources are kept once. Unowned. */
const char *piena_godot_add_resource (PienaGodotWriter *self, const char *type, const char *properties);

/* Adds @surface to the export as a file of its own, and returns how the scene refers to it. Unowned; NULL on
 * failure. */
const char *piena_godot_add_texture (PienaGodotWriter *self, cairo_surface_t *surface, GError **error);

/* Gives the node that was begun last the script in the file @name of piena/scripts. */
void piena_godot_put_script (PienaGodotWriter *self, const char *name);

/* Where @spot lies in the scene for physics and navigation: on the map's picture at level 0. */
PienaPoint piena_godot_project (const PienaGodotWriter *self, PienaSpot spot);

/* The bit of the physics layer of the plane numbered @plane. The ground has the first, with which any body
 * collides unless it is told otherwise, and the others count down from the last. */
guint32 piena_godot_get_plane_bit (int plane);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaGodotWriter, piena_godot_writer_free)
