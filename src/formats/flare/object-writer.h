/* Writes the objects of a map as Flare's events, enemies and NPCs. */
#pragma once

#include "formats/flare/losses.h"

/* Lists all PienaObjects of @map, unowned, in the order of their sections. Free the array. */
GPtrArray *piena_flare_list_objects (PienaMap *map);

/* Whether @property of @object, which is resolved, says where a teleport leads, and so is no key itself. */
gboolean piena_flare_is_target (const PienaObject *object, const PienaProperty *property);

/* Whether the teleport @object leads where it does only as a stand-in for Flare's choice of a random map. */
gboolean piena_flare_is_random_link (const PienaObject *object);

/* Gives the cell that @teleport of @map leads to, which for a target that is an object has to be looked up.
 * FALSE if it names none. */
gboolean piena_flare_find_target (PienaMap *map, const PienaObject *teleport, const PienaIo *io,
                                  PienaCell *cell);

/* The name of the @event of @object, or NULL if it has none or that only stands for one of its keys. */
const char *piena_flare_get_named_event (const PienaObject *object, PienaEvent event);

/* Appends to @out the section for the object of @map that has @id, unless it is mere scenery. Returns what
 * the section cannot hold. */
PienaFlareLosses piena_flare_put_object (GString *out, PienaMap *map, guint id, const PienaIo *io);
