/* The gestures, shapes and inks that several tools share. */
#pragma once

#include "tools/context.h"

/* The path is the pointer's spot. */
extern const PienaGesture piena_gesture_click;

/* The path is the stretch just covered; with Shift it starts where the last stroke ended. */
extern const PienaGesture piena_gesture_stroke;

/* The path runs from the press to the pointer; with Shift, as far along Pie as along Na, or along only one.
 */
extern const PienaGesture piena_gesture_span;

/* These go together: a stroke of the brush or, if Ctrl is held at the press, a block from there to the
 * pointer. */
extern const PienaGesture piena_gesture_stroke_or_span;

/* The cells of a brush stroke or of a block, for piena_gesture_stroke_or_span. */
void piena_shape_line_or_block (PienaToolContext *context, PienaCells *region);

/* The path is all that the pointer has covered since the press, and is applied anew as it grows. */
extern const PienaGesture piena_gesture_freehand;

/* A click for each corner, until a double click, a click on the first corner, or Enter. */
extern const PienaGesture piena_gesture_corners;

/* The brush drawn along the path. */
void piena_shape_line (PienaToolContext *context, PienaCells *region);

/* The block between the path's ends, or its outline if the options say hollow. */
void piena_shape_block (PienaToolContext *context, PienaCells *region);

/* The ellipse that fits the block between the path's ends, or its outline if the options say hollow. */
void piena_shape_ellipse (PienaToolContext *context, PienaCells *region);

/* The polygon whose corners are the path, or its outline if the options say hollow. */
void piena_shape_polygon (PienaToolContext *context, PienaCells *region);

/* The cells that are like the one under the pointer and joined to it. */
void piena_shape_flood (PienaToolContext *context, PienaCells *region);

/* All cells that are like the one under the pointer. */
void piena_shape_same (PienaToolContext *context, PienaCells *region);

/* Paints whatever suits the layer and the chosen elements: tiles, things, a stamp, terrain or walk values. */
extern const PienaInk piena_ink_paint;
extern const PienaInk piena_ink_terrain;

/* Selects the marked cells; Shift adds them and Ctrl takes them away. */
extern const PienaInk piena_ink_select;

/* The `prepare` of inks that shape the ground. */
gboolean piena_prepare_elevation (PienaToolContext *context, GError **error);

/* The `prepare` of inks that always make objects of the chosen elements. */
gboolean piena_prepare_things (PienaToolContext *context, GError **error);

/* Whether the picture of @element hides what lies at @spot of its footprint, @level levels above its base. */
gboolean piena_tool_context_is_opaque (PienaToolContext *context, const PienaElement *element, PienaSpot spot,
                                       double level);

/* Whether an element stands on the ground, as a house or a tree does, or is ground itself. */
gboolean piena_tool_context_is_thing (PienaToolContext *context, const PienaElement *element);

/* Whether painting with it makes objects, on the layer that is current. */
gboolean piena_tool_context_goes_among_things (PienaToolContext *context, const PienaElement *element);

/* Cells painted from an object layer make their own layer current, so that the eraser finds them. */
void piena_finish_cells (PienaToolContext *context);

/* For `prepare`: says that the tool will place the chosen elements as objects, each held by the middle of its
 * footprint. */
gboolean piena_tool_context_plan_things (PienaToolContext *context, GError **error);

/* Adds an object and marks its footprint. If it would collide, it is added only if @insist, and never on top
 * of its twin. */
void piena_tool_context_place (PienaToolContext *context, PienaTile tile, PienaSpot at, gboolean insist);

/* The same for an object that stands @z levels above the floor, wherever the pointer aims. */
void piena_tool_context_place_raised (PienaToolContext *context, PienaTile tile, PienaSpot at, double z,
                                      gboolean insist);

/* Things side by side along the path. */
void piena_tool_context_place_along (PienaToolContext *context);

/* A thing on each cell of @starts from which its footprint is free, level and within @ground. */
void piena_tool_context_place_over (PienaToolContext *context, const PienaCells *starts,
                                    const PienaCells *ground);

/* Marks the footprints of these objects where they are now and, with @warn, whether they collide with others.
 */
void piena_tool_context_mark_family (PienaToolContext *context, const GPtrArray *family, gboolean warn);

/* For `prepare`: says that the tool will draw a hotspot or, with a @class_name, a marker. */
gboolean piena_tool_context_plan_figure (PienaToolContext *context, const char *class_name, GError **error);

/* The `apply` that adds an area between the path's ends. */
void piena_apply_area (PienaToolContext *context, const PienaCells *region);

/* The `apply` that adds a point at the path's end. */
void piena_apply_point (PienaToolContext *context, const PienaCells *region);

/* Adds a polygon or a line whose corners are the path. */
void piena_tool_context_add_outline (PienaToolContext *context, PienaFigure figure);

/* The `finish` that selects the hotspot or marker that was added. */
void piena_finish_figure (PienaToolContext *context);
