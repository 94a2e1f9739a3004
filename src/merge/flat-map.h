/* The flat form of a map's JSON, in which a thing that moves to another layer or group stays in one list. All
 * layers are in the outermost `layers` and all objects in an outermost `objects`, and each has the id of what
 * holds it, or 0, as its member PIENA_IN.
 *
 * A layer that some version lacks keeps the objects that come and go with it, so that removing it on one side
 * conflicts with changing them on the other. Its other objects leave their ids in its list. */
#pragma once

#include "merge/field-change.h"

#define PIENA_IN "@in"

/* The ids that both sides gave to different things, as sets. */
typedef struct
{
  GHashTable *layers, *objects;
} PienaRepeatedIds;

/* Sets each of @flat to the flat form of one of the @count maps in @texts; free them. With three, of which
 * the first is the base, it also fills @repeated unless that is NULL. FALSE if an id is missing or comes
 * twice in a map. */
gboolean piena_flatten_maps (const PienaTextSpan *texts, guint count, char **flat,
                             PienaRepeatedIds *repeated);

/* Returns the map whose flat form is @flat; free it. What has lost its holder goes back to the one that it
 * has in the flat form @earlier, which may be absent, and is added to @moves unless that is NULL. Other
 * objects whose layer is gone are dropped if @drops, and else go to another; NULL if there is none. */
char *piena_nest_map (PienaTextSpan flat, PienaTextSpan earlier, gboolean drops, GPtrArray *moves);
