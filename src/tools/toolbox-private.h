/* What the files of the toolbox share. */
#pragma once

#include "tools/parts.h"
#include "tools/toolbox.h"

struct _PienaToolbox
{
  GObject parent_instance;
  PienaToolContext context;
  const PienaTool *tool; /* the context's too, except while the secondary button picks */
  PienaButton button;    /* that is held; the gesture may have been refused or cancelled */
  gboolean dragging;
  gboolean inside;                /* the pointer is over the map's canvas */
  gboolean planned;               /* the plan and the preview are for this aim */
  gboolean used, used_for_things; /* since the tool was chosen; in its last gesture */
  gboolean all_blocked;           /* of the walk layer that was last current */

  /* The last click of a tool with a tolerance, for as long as the selection is what that made of it. */
  PienaPointer last_pick;
  PienaCells *before_pick; /* the selection before it; NULL if there is no such click */
};

/* Flushes the map and redraws the overlay. */
void piena_toolbox_show (PienaToolbox *self);

/* Takes the preview away and lets the tool make a new plan. FALSE if it cannot be used here. */
gboolean piena_toolbox_plan (PienaToolbox *self);

/* Shows the preview of a click where the pointer is. */
void piena_toolbox_hover (PienaToolbox *self);

/* Says that the plan and the preview are out of date. */
void piena_toolbox_invalidate (PienaToolbox *self);

/* Opens the transaction of a gesture, for which there must be a plan. */
void piena_toolbox_begin_gesture (PienaToolbox *self);

/* Commits the gesture that is under way. */
void piena_toolbox_end_gesture (PienaToolbox *self);

/* Makes the last click of a tool with a tolerance again, in place of the selection that it made. */
void piena_toolbox_repeat_pick (PienaToolbox *self);

/* The first of the chosen elements, or NULL. */
const PienaElement *piena_toolbox_get_chosen (PienaToolbox *self);

/* Makes the options follow the editor from now on. */
void piena_toolbox_follow_editor (PienaToolbox *self);
