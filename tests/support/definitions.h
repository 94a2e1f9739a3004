/* Definitions and values as the text of their files, for tests. Apostrophes stand for quotation marks. */
#pragma once

#include "formats/project/project-file.h"
#include "model/values.h"
#include "support/bytes.h"
#include "support/fixtures.h"

/* Saves @text as @name with fixture_file(), and loads that project. */
PienaDefinitions *fixture_parse_project (const char *name, const char *text, GError **error);

/* The definitions of a .piena-project that has these @members besides its format. */
PienaDefinitions *fixture_definitions (const char *members);

/* The definitions of tests/data/version-2/game.piena-project, whose table has the rows "rat" and "dragon". */
PienaDefinitions *fixture_game_definitions (void);

/* A map of 8×8 cells with @definitions, saved as @name. It has these @members, and the @objects on a layer
 * with the id 1. */
PienaMap *fixture_project_map (const char *name, PienaDefinitions *definitions, const char *members,
                               const char *objects);

/* The properties that the JSON object @text gives in a map. */
PienaProperties *fixture_properties (const char *text);

/* @properties as a map's file spells them. Free the text. */
char *fixture_print_properties (const PienaProperties *properties);
