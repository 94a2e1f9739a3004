/* Enters the objects that were read in their map, and deals with what a merge of two edits can leave behind.
 */
#pragma once

#include "formats/format.h"

/* An object that is in no map yet, with the id that its file gave it, or 0. */
typedef struct
{
  PienaLayer *layer;
  PienaObject *object;
} PienaLooseObject;

/* Takes the objects of @loose, which lists them in file order, into the map.
 *
 * Of objects that repeat an id, the first keeps it, unless something refers to it. Then nobody can know which
 * was meant: each gets a new id and a `former_id`, and the references have no target until someone chooses.
 * Parents that form a circle are dropped. Both come with a warning. */
void piena_settle_objects (PienaMap *map, const PienaIo *io, GArray *loose);
