/* Makes objects of the events, enemies and NPCs of a Flare map. */
#pragma once

#include "formats/flare/keys.h"
#include "model/map.h"

#define PIENA_FLARE_CLASS_EVENT "event"
#define PIENA_FLARE_CLASS_ENEMY "enemy"

/* The click event of a teleport that has the key "hotspot", so that play uses it from beside, as Flare does.
 */
#define PIENA_FLARE_HOTSPOT "hotspot"

typedef struct _PienaFlareObjectReader PienaFlareObjectReader;

/* Begins to add objects to @map, the contents of `io->file`. All three must outlive the reader. */
PienaFlareObjectReader *piena_flare_object_reader_new (PienaMap *map, const PienaFlareMods *mods,
                                                       const PienaIo *io);

/* Frees the reader. */
void piena_flare_object_reader_free (PienaFlareObjectReader *self);

/* Adds the spawn that @line, with the key "hero_pos", places. */
gboolean piena_flare_read_spawn (PienaFlareObjectReader *self, const PienaFlareLine *line, GError **error);

/* Adds the object that @section describes. Its id follows those before it, which keeps the file's order. */
gboolean piena_flare_read_object (PienaFlareObjectReader *self, PienaFlareSection section, GError **error);

/* Reads a location, which is a cell and perhaps a size. The @area has at least one cell. */
gboolean piena_flare_parse_location (const char *text, PienaArea *area);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaFlareObjectReader, piena_flare_object_reader_free)
