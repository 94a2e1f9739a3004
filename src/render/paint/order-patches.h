/* A game sorts all standing things by depth, so that characters can walk among them. In a scene with no layer
 * sorted that way, this can swap two pictures that overlap. A patch holds the pixels that undo such a swap,
 * so that the game still shows the scenery as the layers draw it. */
#pragma once

#include "model/progress.h"
#include "render/index/scene-state.h"

/* @patch has one sample a map pixel, and is valid only during the call. */
typedef void (*PienaOrderPatchFunc) (const PienaRaster *patch, double depth, gpointer data);

/* Calls @func for each patch that the map pixels @bounds need. A patch is to be drawn right after the things
 * of its depth. A scene with a layer sorted by depth needs none. It fails only by being cancelled. */
gboolean piena_order_patches_foreach (const PienaSceneState *state, PienaRect bounds,
                                      PienaOrderPatchFunc func, gpointer data, PienaProgress *progress,
                                      GError **error);
