/* The objects of a map that match a search, as a GListModel of GtkStringObjects. A row's text is made only
 * when it is shown, so that the list can hold any number. */
#pragma once

#include "model/map.h"

#define PIENA_TYPE_OBJECT_LIST (piena_object_list_get_type ())
G_DECLARE_FINAL_TYPE (PienaObjectList, piena_object_list, PIENA, OBJECT_LIST, GObject)

/* Lists the objects of @map whose name, class, element, id or values matches @search, the top layer's first.
 * An empty search matches all. @map may be NULL. */
void piena_object_list_fill (PienaObjectList *self, PienaMap *map, const char *search);

/* Returns the object of the row at @position. Unowned. */
const PienaObject *piena_object_list_get (PienaObjectList *self, guint position);
