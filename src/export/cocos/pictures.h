/* The slices and the minimap of a Cocos map. */
#pragma once

#include "export/cocos/export.h"

/* Adds the pictures of the map, with all that stands on it but its characters, to the export's folder. */
gboolean piena_cocos_add_pictures (const PienaCocosExport *self, GError **error);
