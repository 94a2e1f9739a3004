/* The gestures, shapes and inks that several tools share. */
#pragma once

#include "tools/work.h"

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
void piena_shape_line_or_block (PienaWork *work, PienaCells *region);

/* A click for each corner, until a double click, a click on the first corner, or Enter. */
extern const PienaGesture piena_gesture_corners;

/* The brush drawn along the path. */
void piena_shape_line (PienaWork *work, PienaCells *region);

/* These may be hollow. The first two fit the block between the path's ends. */
void piena_shape_block (PienaWork *work, PienaCells *region);
void piena_shape_ellipse (PienaWork *work, PienaCells *region);
void piena_shape_polygon (PienaWork *work, PienaCells *region);

/* The cells like the one under the pointer: those joined to it, or all. */
void piena_shape_flood (PienaWork *work, PienaCells *region);
void piena_shape_same (PienaWork *work, PienaCells *region);

/* Paints whatever suits the layer and the chosen elements: tiles, things, a stamp, terrain or walk values. */
extern const PienaInk piena_ink_paint;
extern const PienaInk piena_ink_terrain;

/* Selects the marked cells; Shift adds them and Ctrl takes them away. */
extern const PienaInk piena_ink_select;

/* The `prepare` of inks that shape the ground. */
gboolean piena_prepare_elevation (PienaWork *work, GError **error);

/* The `prepare` of inks that always make objects of the chosen elements. */
gboolean piena_prepare_things (PienaWork *work, GError **error);

/* Whether an element stands on the ground, as a house or a tree does, or is ground itself. */
gboolean piena_work_is_thing (PienaWork *work, const PienaElement *element);

/* Whether painting with it makes objects, on the layer that is current. */
gboolean piena_work_goes_among_things (PienaWork *work, const PienaElement *element);

/* Cells painted from an object layer make their own layer current, so that the eraser finds them. */
void piena_finish_cells (PienaWork *work);

/* Plans to make objects of the plan's mix, held by the middle of their footprint. */
gboolean piena_work_plan_things (PienaWork *work, GError **error);

/* Adds an object and marks its footprint. If it would collide, it is added only if @insist, and never on top
 * of its twin. */
void piena_work_place (PienaWork *work, PienaTile tile, PienaSpot at, gboolean insist);

/* Things side by side along the path. */
void piena_work_place_along (PienaWork *work);

/* A thing on each cell of @starts from which its footprint is free, level and within @ground. */
void piena_work_place_over (PienaWork *work, const PienaCells *starts, const PienaCells *ground);

/* Marks the footprints of these objects where they are now and, with @warn, whether they collide with others.
 */
void piena_work_mark_family (PienaWork *work, const GPtrArray *family, gboolean warn);

/* Hotspots and markers: the first plans one of @class_name, which may be NULL, and the last selects it. The
 * `apply` functions make an area between the path's ends, a point at its end, or a polygon or line through
 * it. */
gboolean piena_work_plan_figure (PienaWork *work, const char *class_name, GError **error);
void piena_apply_area (PienaWork *work, const PienaCells *region);
void piena_apply_point (PienaWork *work, const PienaCells *region);
void piena_work_add_outline (PienaWork *work, PienaFigure figure);
void piena_finish_figure (PienaWork *work);
