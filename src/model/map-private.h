/* The members of a map. Only src/model includes this. */
#pragma once

#include "model/layer-private.h"
#include "model/map.h"
#include "model/palette-private.h"

struct _PienaMap
{
  GObject parent_instance;
  PienaMapInfo *info;
  PienaLayer *root;
  PienaCells *elevation;
  GPtrArray *palettes;
  PienaPalette *slots[PIENA_MAX_SLOT + 1]; /* unowned */
  PienaDefinitions *definitions;
  GHashTable *prefabs; /* PienaPrefab by GFile, or NULL; shared between copies: replace it, never change it */
  PienaRegistry registry;
  char identity[37]; /* a UUID */
};
