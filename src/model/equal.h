/* Whether two things hold the same, whoever made them. Tiles compare as numbers, so the palettes of both must
 * have the same slots. */
#pragma once

#include "model/map.h"

/* Whether both lists have the same properties in the same order, at any depth. Either may be NULL. */
gboolean piena_properties_equal (const PienaProperties *first, const PienaProperties *second);

/* Whether both elements agree in every member. Either may be NULL. */
gboolean piena_element_equal (const PienaElement *a, const PienaElement *b);

/* Whether both objects agree in every member but their place in the layer. Either may be NULL. */
gboolean piena_object_equal (const PienaObject *a, const PienaObject *b);

/* Whether both agree in all that a file stores, stamps included. */
gboolean piena_palette_info_equal (const PienaPaletteInfo *a, const PienaPaletteInfo *b);

/* Whether both agree in all that a file stores. */
gboolean piena_layer_info_equal (const PienaLayerInfo *a, const PienaLayerInfo *b);

/* Whether both agree in all that a file stores. */
gboolean piena_map_info_equal (const PienaMapInfo *a, const PienaMapInfo *b);

/* Whether both maps have the same grid, palettes, layers and contents. */
gboolean piena_map_equal (PienaMap *a, PienaMap *b);
