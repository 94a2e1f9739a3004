/* One map on its way to Cocos. */
#pragma once

#include "export/bake/baked-map.h"
#include "export/cocos/options.h"
#include "export/output/folder.h"

typedef struct
{
  const PienaBakedMap *baked;
  const PienaExportSettings *settings;
  const PienaIo *io;
  PienaFolder *folder;
  const char *name;  /* of its files */
  GHashTable *names; /* those of a project's maps, by their GFiles without links; or NULL */
  PienaNodeGrid nodes;
  gboolean has_own_nodes; /* they are those that it was read with */
} PienaCocosExport;
