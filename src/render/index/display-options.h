/* How a scene is shown, apart from what its map says. All 0 is the plain picture. */
#pragma once

#include "render/index/interior.h"

typedef struct
{
  gboolean smooth;   /* interpolates enlarged art */
  guint32 grid;      /* the colour of the grid, which lies on the ground and not across roofs; 0 for none */
  gboolean shapes;   /* shows hotspots, markers and text */
  guint focus_layer; /* the id of the layer outside which all is dimmed, or 0 */
  gboolean cutaway;  /* hides what is above `cutaway_level` */
  int cutaway_level;

  double storey;           /* the level of the storey that has the grid; layers below it are darkened */
  gboolean hides_above;    /* hides the layers above that storey */
  PienaInterior *interior; /* the building that is opened for play, or NULL; the scene keeps a reference */
} PienaDisplayOptions;

/* Whether two sets of options give the same picture outside their interiors. */
static inline gboolean
piena_display_options_equal_outside (const PienaDisplayOptions *a, const PienaDisplayOptions *b)
{
  return a->smooth == b->smooth && a->grid == b->grid && a->shapes == b->shapes
         && a->focus_layer == b->focus_layer && a->cutaway == b->cutaway
         && a->cutaway_level == b->cutaway_level && a->storey == b->storey
         && a->hides_above == b->hides_above;
}
