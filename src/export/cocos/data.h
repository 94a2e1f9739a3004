/* The JSON file of a Cocos map. */
#pragma once

#include "export/cocos/export.h"

/* Adds the data file of the map to the export's folder. */
gboolean piena_cocos_add_data (const PienaCocosExport *self, GError **error);
