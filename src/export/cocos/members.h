/* The names of the members of a Cocos map, which a preset may change, and the user's properties among them.
 */
#pragma once

#include "export/cocos/export.h"
#include "formats/json/writer.h"

#define PIENA_COCOS_MEMBERS "members" /* the option that holds the new names, by the usual ones */

/* Fails unless all that @settings rename are members, and get texts that differ. */
gboolean piena_cocos_check_members (const PienaExportSettings *settings, GError **error);

/* What the export calls the member that is usually called @name. */
const char *piena_cocos_member (const PienaCocosExport *self, const char *name);

/* What the export calls the map in @file. Free it. */
char *piena_cocos_dup_map_name (const PienaCocosExport *self, GFile *file);

/* Writes @properties as members of the open object, except those among @passed_over, which ends with NULL.
 * One that has the name of a member in @written is left out with a warning. */
void piena_cocos_put_properties (const PienaCocosExport *self, PienaJsonWriter *json,
                                 const PienaProperties *properties, const char *const *passed_over,
                                 const char *const *written);
