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
void piena_shape_line_or_block (PienaToolContext *work, PienaCells *region);

/* A click for each corner, until a double click, a click on the first corner, or Enter. */
extern const PienaGesture piena_gesture_corners;

/* The brush drawn along the path. */
void piena_shape_line (PienaToolContext *work, PienaCells *region);

/* These may be hollow. The first two fit the block between the path's ends. */
void piena_shape_block (PienaToolContext *work, PienaCells *region);
void piena_shape_ellipse (PienaToolContext *work, PienaCells *region);
void piena_shape_polygon (PienaToolContext *work, PienaCells *region);

/* The cells like the one under the pointer: those joined to it, or all. */
void piena_shape_flood (PienaToolContext *work, PienaCells *region);
void piena_shape_same (PienaToolContext *work, PienaCells *region);

/* Paints whatever suits the layer and the chosen elements: tiles, things, a stamp, terrain or walk values. */
extern const PienaInk piena_ink_paint;
extern const PienaInk piena_ink_terrain;

/* Selects the marked cells; Shift adds them and Ctrl takes them away. */
extern const PienaInk piena_ink_select;

/* The `prepare` of inks that shape the ground. */
gboolean piena_prepare_elevation (PienaToolContext *work, GError **error);

/* The `prepare` of inks that always make objects of the chosen elements. */
gboolean piena_prepare_things (PienaToolContext *work, GError **error);

/* Whether an element stands on the ground, as a house or a tree does, or is ground itself. */
gboolean piena_tool_context_is_thing (PienaToolContext *work, const PienaElement *element);

/* Whether painting with it makes objects, on the layer that is current. */
gboolean piena_tool_context_goes_among_things (PienaToolContext *work, const PienaElement *element);

/* Cells painted from an object layer make their own layer current, so that the eraser finds them. */
void piena_finish_cells (PienaToolContext *work);

/* Plans to make objects of the plan's mix, held by the middle of their footprint. */
gboolean piena_tool_context_plan_things (PienaToolContext *work, GError **error);

/* Adds an object and marks its footprint. If it would collide, it is added only if @insist, and never on top
 * of its twin. */
void piena_tool_context_place (PienaToolContext *work, PienaTile tile, PienaSpot at, gboolean insist);

/* Things side by side along the path. */
void piena_tool_context_place_along (PienaToolContext *work);

/* A thing on each cell of @starts from which its footprint is free, level and within @ground. */
void piena_tool_context_place_over (PienaToolContext *work, const PienaCells *starts,
                                    const PienaCells *ground);

/* Marks the footprints of these objects where they are now and, with @warn, whether they collide with others.
 */
void piena_tool_context_mark_family (PienaToolContext *work, const GPtrArray *family, gboolean warn);

/* Hotspots and markers: the first plans one of @class_name, which may be NULL, and the last selects it. The
 * `apply` functions make an area between the path's ends, a point at its end, or a polygon or line through
 * it. */
gboolean piena_tool_context_plan_figure (PienaToolContext *work, const char *class_name, GError **error);
void piena_apply_area (PienaToolContext *work, const PienaCells *region);
void piena_apply_point (PienaToolContext *work, const PienaCells *region);
void piena_tool_context_add_outline (PienaToolContext *work, PienaFigure figure);
void piena_finish_figure (PienaToolContext *work);
