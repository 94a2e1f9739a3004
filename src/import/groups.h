/* Sorts the pieces of an import into groups, whose elements are made together. */
#pragma once

#include "import/atlas-elements.h"
#include "import/import-file.h"

typedef enum
{
  PIENA_GROUP_SHEET, /* the pieces of one picture */
  PIENA_GROUP_PACK,  /* the whole pictures of a folder */
  PIENA_GROUP_JOINT, /* whole pictures that the user has made one animation or character */
  PIENA_GROUP_ATLAS, /* the frames of a definition */
} PienaImportGroupType;

typedef struct
{
  PienaImportGroupType type;
  const PienaImportFile *first;
  char *name;
  GHashTable *members; /* the GFile of a picture → its position among the sources */
  PienaPictureList *list;
  PienaImportedAtlas atlas;
} PienaImportGroup;

/* Returns the PienaImportGroups of the PienaImportFiles @sources, which must outlive them. @problems gets a
 * sentence for each frame that cannot be had. */
GPtrArray *piena_import_list_groups (const GPtrArray *sources, GPtrArray *problems);

/* Whether all the pieces of @group make one element. */
gboolean piena_import_group_is_joined (const PienaImportGroup *group);
