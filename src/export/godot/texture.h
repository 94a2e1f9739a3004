/* Pictures as resources of Godot's own, with the PNG inside. Only its editor can import a PNG file, while the
 * editor, a bare runtime and an exported game all load a resource as it is. */
#pragma once

#include <cairo.h>
#include <glib.h>

#define PIENA_GODOT_TEXTURE_EXTENSION ".tres"

/* Returns the file of an ARGB32 image surface that is not empty. */
GBytes *piena_godot_encode_texture (cairo_surface_t *surface);
