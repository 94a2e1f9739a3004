/* A map with the starter art and all that editing it needs, worked by pointer events as a canvas would. */
#pragma once

#include "tools/toolbox.h"

/* Ids in the starter palette. */
enum
{
  GRASS = 0,
  DIRT = 6,
  ROAD = 9,
  WATER = 15,
  HOUSE = 31, /* 3×2 */
  OAK = 40,
  PINE = 43,
  FENCE = 66,
  WALL = 71,   /* 5×1 */
  BRIDGE = 73, /* 5×1, two levels high, with its deck at one */
  CRATE = 80,
  FARMER = 91,
};

typedef struct
{
  PienaMap *map;
  PienaLayer *ground, *things;
  PienaHistory *history;
  PienaEditor *editor;
  PienaScene *scene;
  PienaToolbox *toolbox;
  PienaPointer pointer; /* set its modifiers to hold keys */
} Desk;

/* Empty, with 64×32 cells. Every shape has the cells from (16, 0) to (39, 16). */
Desk *desk_new (PienaShape shape);
void desk_free (Desk *desk);

PienaTile desk_tile (Desk *desk, guint id);
void desk_choose (Desk *desk, const char *tool, guint id);

/* To the middle of the cell as it shows on the ground, or @levels above that. */
void desk_move (Desk *desk, int pie, int na);
void desk_move_above (Desk *desk, double pie, double na, double levels);
void desk_press (Desk *desk, PienaButton button);
gboolean desk_release (Desk *desk);
void desk_click (Desk *desk, int pie, int na);
void desk_drag (Desk *desk, PienaButton button, PienaCell from, PienaCell to);

/* These three look at the map without the preview. The id is -1 for an empty cell. */
int desk_ground_id (Desk *desk, int pie, int na);
const GPtrArray *desk_objects (Desk *desk, PienaLayer *layer);
PienaObject *desk_last_object (Desk *desk);

/* The map as it would be saved, with the preview. Free it. */
char *desk_dup_text (Desk *desk);

#define desk_set_option(desk, member, value)                                                                 \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    PienaToolOptions options = *piena_toolbox_get_options ((desk)->toolbox);                                 \
                                                                                                             \
    options.member = (value);                                                                                \
    piena_toolbox_set_options ((desk)->toolbox, &options);                                                   \
  }                                                                                                          \
  G_STMT_END

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Desk, desk_free)
