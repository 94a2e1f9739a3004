/* Writes the text form of Godot's scenes. Each piena_godot_put_*() appends the line of one property to the
 * node or resource that was begun last; each piena_godot_append_*() appends a bare value. */
#pragma once

#include "base/geometry.h"

/* Appends @value in quotes. Whatever it holds, Godot reads it as that text. */
void piena_godot_append_string (GString *text, const char *value);

/* Appends a number that Godot reads as a float even if it is whole. */
void piena_godot_append_float (GString *text, double value);

/* Appends a Color, given as 0xAARRGGBB. */
void piena_godot_append_colour (GString *text, guint32 colour);

/* Appends a Vector2i. */
void piena_godot_append_cell (GString *text, PienaCell cell);

/* Begins a node of the class @type, with a @name that piena_godot_dup_node_name() would leave as it is.
 * @parent is a path from the root, and NULL for the root itself. */
void piena_godot_begin_node (GString *text, const char *name, const char *type, const char *parent);

/* Replaces in @name what Godot does not allow in the name of a node. Free the result. */
char *piena_godot_dup_node_name (const char *name);

/* Writes a property whose value is made from @format, which must not receive the user's text. */
void piena_godot_put (GString *text, const char *key, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* Writes a String; nothing if @value is NULL or empty. */
void piena_godot_put_string (GString *text, const char *key, const char *value);

/* Writes a float. */
void piena_godot_put_float (GString *text, const char *key, double value);

/* Writes a Vector2. */
void piena_godot_put_point (GString *text, const char *key, PienaPoint point);

/* Writes @points, which are PienaPoints, as a PackedVector2Array. */
void piena_godot_put_points (GString *text, const char *key, const GArray *points);

/* Writes @numbers, which are ints, as a PackedInt32Array; nothing if there are none. */
void piena_godot_put_ints (GString *text, const char *key, const GArray *numbers);

/* Writes a PackedByteArray. */
void piena_godot_put_bytes (GString *text, const char *key, const GByteArray *bytes);

/* Adds @count numbers to @bytes, in 16 bits each with the low byte first. */
void piena_godot_pack_shorts (GByteArray *bytes, const int *numbers, guint count);
