/* Where one can walk in a map's scene: a collision body and a navigation region for each plane. */
#pragma once

#include "export/godot/writer.h"

/* Gives the writer its planes and its range of levels. It fails if Godot has too few physics layers for them.
 */
gboolean piena_godot_bake_planes (PienaGodotWriter *self, PienaProgress *progress, GError **error);

/* Adds the nodes "Planes" and "Navigation". */
gboolean piena_godot_put_walking (PienaGodotWriter *self, PienaProgress *progress, GError **error);

/* Appends @place of the baked map's own walk grid as a Vector3i: its cell and its plane. */
void piena_godot_append_place (const PienaGodotWriter *self, GString *text, PienaPlace place);
