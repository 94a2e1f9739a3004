/* Finds the cells on which a map's painted background has about the same colour, as those of a road. */
#pragma once

#include "render/scene.h"

#define PIENA_MAX_TOLERANCE 100

/* Whether the map of @scene has a visible image layer with a picture. */
gboolean piena_scene_has_painting (PienaScene *scene);

/* The region that is reached from @cell over cells whose mean colour in the visible image
 * layers differs from that of @cell by at most @tolerance. From black to white is PIENA_MAX_TOLERANCE. Cells
 * that the paintings leave bare are never in it. Where two touch only at a corner, a third joins them, so
 * that all of it can be walked. Free it. */
PienaCells *piena_flood_by_colour (PienaScene *scene, PienaCell cell, int tolerance);
