/* A palette's terrain sets and the terrains of one, to edit and to choose from.
 *
 *   void chosen (PienaTerrainList *list)    the user chose another set */
#pragma once

#include "ui/shell/page.h"

#define PIENA_TYPE_TERRAIN_LIST (piena_terrain_list_get_type ())
G_DECLARE_FINAL_TYPE (PienaTerrainList, piena_terrain_list, PIENA, TERRAIN_LIST, GtkBox)

/* Shows the terrain sets of @palette, which is in the map of @page. */
void piena_terrain_list_refresh (PienaTerrainList *self, PienaPage *page, PienaPalette *palette);

/* Returns the chosen set, which is valid until the next edit; NULL if the palette has no set. */
const PienaTerrainSet *piena_terrain_list_get_set (PienaTerrainList *self);

/* Returns the number of the chosen terrain, from 1; 0 stands for the eraser. */
guint piena_terrain_list_get_terrain (PienaTerrainList *self);
