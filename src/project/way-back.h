/* The way back of a teleport: another one, where it arrives, that leads to it. Arriving on a teleport does
 * not set it off, so the two do not send the player back and forth. */
#pragma once

#include "edit/editor/editor.h"

/* Whether @object of @map is a teleport that has been aimed somewhere. */
gboolean piena_object_can_have_way_back (const PienaObject *object, PienaMap *map);

/* Adds the way back of the teleport with @id in @origin to the map of @editor, to which that leads, as one
 * undo step. @origin_file is the file of @origin, or NULL if both are the same map. A teleport without a
 * target that lies there already is aimed instead. Returns the id of the way back; 0, with an error, if there
 * can be none. */
guint piena_add_way_back (PienaEditor *editor, PienaMap *origin, GFile *origin_file, guint id,
                          GError **error);
