/* Runs the editing tools on one map. It takes plain events in map pixels, and knows nothing of the toolkit.
 *
 * Signals, without parameters: "tool-changed"; "options-changed"; "overlay-changed", after which the overlay
 * and the hint may differ. */
#pragma once

#include "edit/objects/objects.h"
#include "tools/tool.h"

typedef enum
{
  PIENA_KEY_ESCAPE,
  PIENA_KEY_ENTER,
  PIENA_KEY_BACKSPACE,
  PIENA_KEY_LEFT,
  PIENA_KEY_RIGHT,
  PIENA_KEY_UP,
  PIENA_KEY_DOWN,
} PienaKey;

#define PIENA_TYPE_TOOLBOX (piena_toolbox_get_type ())
G_DECLARE_FINAL_TYPE (PienaToolbox, piena_toolbox, PIENA, TOOLBOX, GObject)

/* Makes the toolbox of one map, with the brush as its tool. */
PienaToolbox *piena_toolbox_new (PienaEditor *editor, PienaScene *scene);

/* The id of the current tool, such as "brush". */
const char *piena_toolbox_get_tool_id (PienaToolbox *self);

/* Chooses the tool with that id, and cancels any gesture. */
void piena_toolbox_set_tool_id (PienaToolbox *self, const char *id);

/* The current tool. */
const PienaTool *piena_toolbox_get_tool (PienaToolbox *self);

/* Whether a gesture is under way: a button is held, or a polygon or line has corners. */
gboolean piena_toolbox_is_under_way (PienaToolbox *self);

/* The options that all tools share. Tools change them too: the picker takes a walk value, and the terrain
 * follows the chosen element. */
const PienaToolOptions *piena_toolbox_get_options (PienaToolbox *self);

/* Copies @options as those of all tools. */
void piena_toolbox_set_options (PienaToolbox *self, const PienaToolOptions *options);

/* The level of the storey that the tools work on. */
double piena_toolbox_get_level (PienaToolbox *self);

/* The spot of that storey that shows at @point. */
PienaSpot piena_toolbox_pick_spot (PienaToolbox *self, PienaPoint point);

/* A button was pressed: begins a gesture. It flushes the map. */
void piena_toolbox_press (PienaToolbox *self, const PienaPointer *pointer);

/* The pointer has moved, with or without a button, or the modifiers have changed: updates the gesture or the
 * preview. It flushes the map. */
void piena_toolbox_motion (PienaToolbox *self, const PienaPointer *pointer);

/* A button was released: ends the gesture. TRUE if the canvas should show its context menu. */
gboolean piena_toolbox_release (PienaToolbox *self, const PienaPointer *pointer);

/* The pointer has left: takes the preview away. */
void piena_toolbox_leave (PienaToolbox *self);

/* Rolls back the gesture under way, and the preview. */
void piena_toolbox_cancel (PienaToolbox *self);

/* Handles a key. FALSE if the tool has no use for it. */
gboolean piena_toolbox_key (PienaToolbox *self, PienaKey key, PienaModifiers modifiers);

/* Draws the selection, footprints and handles. @cr is in map pixels; @visible is what the canvas shows. */
void piena_toolbox_draw (PienaToolbox *self, cairo_t *cr, PienaRect visible, double zoom);

/* A translated sentence for the status bar: how to use the tool, or why it cannot be used here. */
const char *piena_toolbox_get_hint (PienaToolbox *self);

/* Changes the tool, its options and the layer as far as it takes to paint with the chosen elements. */
void piena_toolbox_take_up_elements (PienaToolbox *self);

/* Chooses the tool that places objects of the class @name. */
void piena_toolbox_take_up_class (PienaToolbox *self, const char *name);

/* Flips what the tool paints with or, for a tool that paints nothing, the selection. */
gboolean piena_toolbox_flip (PienaToolbox *self, PienaMirror mirror, GError **error);

/* Turns what the tool paints with or, for a tool that paints nothing, the selection, by that many @quarters
 * clockwise. */
gboolean piena_toolbox_turn (PienaToolbox *self, int quarters, GError **error);

/* Objects alone are put down at the pointer, or where they were if it is elsewhere, and selected. Anything
 * with cells becomes the brush's stamp, to be put down by a click. */
gboolean piena_toolbox_paste (PienaToolbox *self, PienaMap *fragment, GError **error);
