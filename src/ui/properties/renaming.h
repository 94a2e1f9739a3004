/* Giving objects a name while it is being typed. */
#pragma once

#include "edit/history/history.h"

/* Gives the objects with these @ids, an array of guint, the @name, or none if that is empty. What names one
 * of them follows. If @before is not NULL, it is a copy of the map from before earlier letters of the name
 * were typed, and their changes are taken back first. Needs an open transaction. */
void piena_rename_objects (PienaHistory *history, const GArray *ids, const char *name, PienaMap *before);
