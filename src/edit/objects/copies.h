/* Adding copies of objects, so that each of their references names what the user means.
 *
 * A reference to something that is copied along follows it. One to something else stays within the same map.
 * In another map it would name a stranger, so it is cleared. */
#pragma once

#include "edit/history/edit.h"
#include "model/references.h"

/* Where copies come from. */
typedef struct
{
  gboolean same_map;
  PienaArea cells; /* that are copied with them, where they were; may be empty */
  PienaCell by;    /* how far all of it moves */
  PienaLayer *
      layer; /* a copy of their layer or group, or NULL: its properties follow, and parents outside it stay */
} PienaCopying;

/* Adds @objects, which are taken from the array: unshared copies, at their new places, whose `layer` says
 * where they go. Needs an open transaction.
 *
 * An object that was cut from this map gets its id back. Any other gets a new one, loses a parent that is not
 * copied, and gets a new name if its own would make a teleport or a route ambiguous. Returns the ids, as
 * guint, in the order of @objects; free the array. */
GArray *piena_edit_add_copies (PienaHistory *history, GPtrArray *objects, const PienaCopying *copying);

/* How many references of @objects, which are objects of @map, a copy in another map would lose, if the cells
 * of @cells were copied with them. */
guint piena_copies_count_cleared (PienaMap *map, const GPtrArray *objects, PienaArea cells);
