/* How a scene is shown, apart from what its map says. All 0 is the plain picture. */
#pragma once

#include <glib.h>

typedef struct
{
  gboolean smooth;   /* interpolates enlarged art */
  guint32 grid;      /* the colour of the grid, which lies on the ground and not across roofs; 0 for none */
  gboolean shapes;   /* shows hotspots, markers and text */
  guint focus_layer; /* the id of the layer outside which all is dimmed, or 0 */
  gboolean cutaway;  /* hides what is above `cutaway_level` */
  int cutaway_level;
} PienaDisplayOptions;
