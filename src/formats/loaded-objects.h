/* Enters the objects that were read in their map, and repairs what a merge of two edits can leave behind. */
#pragma once

#include "formats/format.h"

/* An object that is in no map yet, with the id that its file gave it, or 0. */
typedef struct
{
  PienaLayer *layer;
  PienaObject *object;
} PienaLooseObject;

/* Takes the objects of @loose, which lists them in file order, into the map. Repeated ids, and parents that
 * are missing or form a circle, are repaired with a warning. */
void piena_settle_objects (PienaMap *map, const PienaIo *io, GArray *loose);
