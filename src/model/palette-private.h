/* The members of a palette. Only src/model includes this. */
#pragma once

#include "model/palette.h"
#include "model/registry.h"

struct _PienaPalette
{
  GObject parent_instance;
  PienaRegistry *registry; /* its map's; NULL while it is in none */
  char *key;
  guint slot, revision;
  PienaPaletteInfo *info;
  GPtrArray *elements; /* in the order that they show */
  GPtrArray *by_id;    /* the same, unowned, by rising id */
};

/* Whether new ids in @self come in runs, and are not counted. */
gboolean piena_palette_uses_runs (PienaPalette *self);
