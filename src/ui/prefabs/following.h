/* Makes the instances in a window's tabs follow their prefabs' files. The tabs share one PienaPrefab of each.
 */
#pragma once

#include "model/prefab.h"
#include "ui/shell/window.h"

/* Makes @window watch the prefabs of its tabs. */
void piena_prefab_following_attach (PienaWindow *window);

/* Returns the prefab in @file as it is now, for an instance in the map of @page. */
PienaPrefab *piena_page_load_prefab (PienaPage *page, GFile *file);
